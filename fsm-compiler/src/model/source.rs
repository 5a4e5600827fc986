//! The side tables of a model: spans, and the user's own tokens.

use std::collections::{HashMap, HashSet};

use proc_macro2::{Ident, Span, TokenStream};

use super::pattern::{Atom, WrittenPattern};
use super::{
    AtomId, Attributes, Bound, BranchId, Code, CodeId, FieldId, Further, Generics, Model, Names, RuleId, StateId,
    Table, VariantId,
};
use crate::diagnostics::Place;
use crate::syntax::HookKind;

#[derive(Default)]
pub struct Source {
    pub visibility: TokenStream,
    /// The same visibility, as seen from one module further in.
    pub inner_visibility: TokenStream,
    pub generics: Generics,
    pub context: Option<ContextType>,
    pub inputs: InputEnum,
    /// Whether an input may borrow.
    pub inputs_borrow: bool,
    /// The lifetimes that a generated input enum has of its own.
    pub input_lifetimes: Vec<TokenStream>,
    /// What the code of the parts needs beside the machine, and in its `impl`.
    pub part_items: TokenStream,
    pub part_constants: TokenStream,
    pub names: Names,
    pub states: Table<StateId, StateSource>,
    pub rules: Table<RuleId, RuleSource>,
    pub branches: Table<BranchId, BranchSource>,
    pub fields: Table<FieldId, FieldSource>,
    pub variants: Table<VariantId, VariantSource>,
    pub code: Table<CodeId, Code>,
    /// For each value, its field's name where it is written.
    pub value_names: HashMap<CodeId, Ident>,
    pub(crate) atoms: Table<AtomId, Atom>,
    /// Each state's Rust name, at the place where a claim, a query or an `initial` names the state.
    pub claimed: Vec<Ident>,
}

/// The context's type, with each `impl Trait` replaced by a parameter.
pub struct ContextType {
    pub ty: TokenStream,
    pub parameters: Further,
}

#[derive(Default)]
pub enum InputEnum {
    /// The chart has no `inputs`, or names a type that cannot be used, so that an enum must stand in.
    #[default]
    Unwritten,
    Declared(Box<Attributes>),
    /// `inputs: Type`.
    Existing,
}

pub struct StateSource {
    pub ident: Ident,
    pub attributes: Attributes,
    /// One for each of the state's hooks.
    pub hooks: Vec<HookSource>,
    /// One for each arm of its `initial`.
    pub arms: Vec<BranchSource>,
}

pub struct HookSource {
    pub kind: HookKind,
    pub keyword: Span,
    /// The name of `dt`, or of the traced event.
    pub parameter: Option<Ident>,
    pub attributes: Attributes,
}

pub struct RuleSource {
    /// The whole item, without its attributes.
    pub place: Place,
    /// From its first word to the end of its trigger.
    pub head: Place,
    pub attributes: Attributes,
    /// Its own `#[allow]`s and those of the states around it, but for the machine's.
    pub allows: TokenStream,
    pub pattern: Option<WrittenPattern>,
    /// The Rust names of the states in its conditions, each where it is written.
    pub cond_names: Vec<Ident>,
}

pub struct BranchSource {
    /// What stands before its `=>`.
    pub head: Place,
    /// Its last token.
    pub end: Span,
    /// An arm's.
    pub pattern: Option<TokenStream>,
    /// The names of that pattern which its code reads.
    pub passed: Vec<Bound>,
    /// The Rust names of its targets, each where it is written.
    pub target_names: Vec<Ident>,
}

pub struct FieldSource {
    pub ident: Ident,
    /// Its name's.
    pub place: Place,
    pub ty: TokenStream,
    pub attributes: Attributes,
}

pub struct VariantSource {
    pub ident: Ident,
    /// `None` under `inputs: Type`.
    pub declared: Option<DeclaredVariant>,
    /// Where inputs borrow and a `defer` keeps this one: how to build it anew, without the lifetime.
    pub kept: Option<KeptVariant>,
}

pub struct KeptVariant {
    /// Where the `defer` names it.
    pub span: Span,
    /// Its fields, which may have no names.
    pub fields: Vec<Option<Ident>>,
}

pub struct DeclaredVariant {
    pub attributes: Attributes,
    pub fields: Vec<PayloadField>,
    pub discriminant: Option<TokenStream>,
}

pub struct PayloadField {
    pub attributes: Attributes,
    pub name: Option<Ident>,
    pub ty: TokenStream,
    /// The same as it was written.
    pub type_text: String,
}

impl Model {
    /// The `#[allow]`s of a state and of those around it. The machine's own stand on all that is generated.
    pub fn allows_in(&self, state: StateId) -> TokenStream {
        self.between(state, super::ROOT).map(|state| self.source.states[state].attributes.allows.clone()).collect()
    }

    /// The `#[allow]`s for code that repeats the patterns of these rules.
    pub fn allows_of(&self, rules: impl Iterator<Item = RuleId>) -> TokenStream {
        distinct(rules.map(|rule| &self.source.rules[rule].allows))
    }

    /// The `#[allow]`s for code that repeats the types of all fields.
    pub fn allows_of_data(&self) -> TokenStream {
        let of_states =
            self.states.ids().filter(|state| self[*state].has_data()).map(|it| &self.source.states[it].attributes);
        distinct(of_states.chain(self.source.fields.values().map(|it| &it.attributes)).map(|it| &it.allows))
    }
}

fn distinct<'a>(each: impl Iterator<Item = &'a TokenStream>) -> TokenStream {
    let mut seen = HashSet::new();
    each.filter(|allows| !allows.is_empty() && seen.insert(allows.to_string())).cloned().collect()
}
