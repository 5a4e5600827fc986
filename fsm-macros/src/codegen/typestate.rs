//! T
impl super::Plan<'_> {
    pub fn typestate(&self) -> Option<proc_macro2::TokenStream> {
        None
    }
}
