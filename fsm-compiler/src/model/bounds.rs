//! What can be told of a trait bound from its tokens.

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::{GenericArgument, PathArguments, TypeParamBound};

/// Traits that are known to have no associated types.
const WITHOUT_TYPES: &str = "Any AsMut AsRef Borrow BorrowMut Clone Copy Debug Default Deserialize DeserializeOwned \
    Display Eq Extend From FromIterator Hash Into Ord PartialEq PartialOrd Send Serialize Sized Sync Unpin";

/// Whether `T::Item` could come from this bound of `T`.
pub fn may_have_types(bound: &TokenStream) -> bool {
    let Ok(TypeParamBound::Trait(bound)) = syn::parse2(bound.clone()) else { return false };
    bound.path.segments.last().is_some_and(|last| WITHOUT_TYPES.split(' ').all(|known| last.ident != known))
}

/// The bound without what it asks of associated types, but for what it `keeps`: `Iterator` for `Iterator<Item = T>`.
pub fn narrowed(bound: &TokenStream, keeps: &dyn Fn(&TokenStream) -> bool) -> TokenStream {
    let Ok(TypeParamBound::Trait(mut parsed)) = syn::parse2(bound.clone()) else { return bound.clone() };
    if let Some(PathArguments::AngleBracketed(list)) = parsed.path.segments.last_mut().map(|it| &mut it.arguments) {
        let is_kept = |argument: &GenericArgument| {
            !matches!(argument, GenericArgument::AssocType(_) | GenericArgument::Constraint(_))
                || keeps(&argument.to_token_stream())
        };
        list.args = std::mem::take(&mut list.args).into_iter().filter(is_kept).collect();
    }
    parsed.into_token_stream()
}
