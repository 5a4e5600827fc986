//! T
impl super::Emitter<'_> {
    pub fn save_impls(&mut self) -> Option<proc_macro2::TokenStream> {
        None
    }
}
