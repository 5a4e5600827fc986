//! The room for kept inputs, and the table that tells the runtime where each `defer` item has its parts.

use fsm_compiler::lower::Program;
use fsm_compiler::model::Amount;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::count::count_type;
use super::derives::{STANDARD, unshown_on_inputs};
use crate::tokens::{Runtime, none, number, option_of, some, units};

pub struct KeptRoom {
    pub ty: TokenStream,
    /// The type of the ages, which must be able to exceed every limit.
    pub age_type: TokenStream,
    /// The type that names an item in the line of kept inputs: it has two flags, and must count them all in its other bits.
    pub ticket_type: TokenStream,
    /// The associated constant `__DEFER_ITEMS`.
    pub table: Option<TokenStream>,
    /// An error for each of the machine's derives that the stored inputs lack.
    pub checks: TokenStream,
}

impl KeptRoom {
    pub fn new(program: &Program, runtime: &Runtime) -> Self {
        let (model, hidden, names) = (&program.model, &runtime.hidden, &program.model.source.names);
        let (inputs, path) = (&names.input_type, &names.input_path);
        let (mut stored, mut ages, mut limits, mut longest) = (0, 0, 0, Some(0_u64));
        let next = |count: &mut usize| number(std::mem::replace(count, *count + 1));
        // rustc is slow to check many closures, so the items of one variant share theirs.
        let (mut rows, mut makers, mut is_made) = (Vec::new(), TokenStream::new(), model.variants.filled(false));
        for keeper in &program.keepers {
            let rule = &model[keeper.rule];
            let input = match rule.pattern().and_then(|pattern| pattern.unit) {
                Some(variant) => {
                    let (ident, maker) =
                        (&model.source.variants[variant].ident, format_ident!("__make_{}", model[variant].name));
                    if !std::mem::replace(&mut is_made[variant], true) {
                        makers.extend(quote!(let #maker: fn() -> #inputs = || #path::#ident;));
                    }
                    [quote!(Unit(#maker))]
                }
                None => [next(&mut stored)].map(|at| quote!(At(#at))),
            };
            let age = if keeper.needs_age { some(&next(&mut ages)) } else { none() };
            let limit = match rule.time_to_keep().map(|time| time.amount) {
                None => [quote!(Exit)],
                Some(Amount::Fixed(time)) => [units(time)].map(|time| quote!(Fixed(#time))),
                Some(Amount::Computed(_)) => [next(&mut limits)].map(|at| quote!(At(#at))),
            };
            if let Some(time) = rule.time_to_keep() {
                longest = longest.zip(time.fixed().and_then(|time| time.checked_add(1))).map(|(a, b)| a.max(b));
            }
            rows.push(quote!(#hidden::Defer { input: #hidden::Store::#(#input)*, age: #age, limit: #hidden::Limit::#(#limit)* }));
        }

        let (place, count) = (option_of(inputs), number(stored));
        let mut room = if stored == 0 { quote!(()) } else { quote!([#place; #count]) };
        // With no room, the derives find nothing wrong, and the one error is ours.
        let (holds, checks) = unshown_on_inputs(model, runtime, if stored == 0 { &[] } else { &STANDARD });
        if !holds.is_empty() {
            room = quote!(<#hidden::If<{ #(#holds)&&* }> as #hidden::Pick<#room>>::Picked);
        }
        let age_type = count_type(model, runtime, longest);
        let ticket_type = if rows.len() < 1 << 6 { quote!(u8) } else { quote!(u16) };
        let [items, ages, limits] = [rows.len(), ages, limits].map(number);
        Self {
            ty: quote!(#hidden::Kept<#room, #age_type, #ticket_type, #items, #ages, #limits>),
            table: (!rows.is_empty())
                .then(|| quote!(const __DEFER_ITEMS: [#hidden::Defer<#inputs>; #items] = { #makers [#(#rows),*] };)),
            age_type,
            ticket_type,
            checks,
        }
    }
}
