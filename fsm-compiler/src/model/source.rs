//! The side tables of a model: spans, and the user's own tokens.

use std::collections::HashSet;

use proc_macro2::{Ident, Span, TokenStream};

use super::pattern::{Atom, WrittenPattern};
use super::{AtomId, Attributes, Code, CodeId, FieldId, Model, Names, RuleId, StateId, Table, VariantId};
use crate::diagnostics::Place;
use crate::syntax::HookKind;

#[derive(Default)]
pub struct Source {
    pub visibility: TokenStream,
    /// The same visibility, as seen from one module further in.
    pub inner_visibility: TokenStream,
    pub context: Option<ContextType>,
    pub inputs: InputEnum,
    pub names: Names,
    pub states: Table<StateId, StateSource>,
    pub rules: Table<RuleId, RuleSource>,
    pub fields: Table<FieldId, FieldSource>,
    pub variants: Table<VariantId, VariantSource>,
    pub code: Table<CodeId, Code>,
    pub(crate) atoms: Table<AtomId, Atom>,
    /// Each state's name where a claim writes it.
    pub claimed: Vec<Ident>,
}

/// The context's type, with each `impl Trait` replaced by a parameter.
pub struct ContextType {
    pub ty: TokenStream,
    /// The parameters in angle brackets; empty if there are none.
    pub generics: TokenStream,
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
    pub hooks: Vec<HookSource>,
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
    /// The names in its condition, of its targets and of its values, each in written order.
    pub cond_names: Vec<Ident>,
    pub target_names: Vec<Ident>,
    pub value_names: Vec<Ident>,
}

pub struct FieldSource {
    pub ident: Ident,
    pub ty: TokenStream,
    pub attributes: Attributes,
}

pub struct VariantSource {
    pub ident: Ident,
    /// `None` under `inputs: Type`.
    pub declared: Option<DeclaredVariant>,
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
}

impl StateSource {
    pub fn hook(&self, kind: HookKind) -> Option<&HookSource> {
        self.hooks.iter().find(|hook| hook.kind == kind)
    }
}

impl Model {
    /// The `#[allow]`s for code that repeats the patterns of these rules.
    pub fn allows_of(&self, rules: impl Iterator<Item = RuleId>) -> TokenStream {
        let (each, mut seen) = (rules.map(|rule| &self.source.rules[rule].allows), HashSet::new());
        each.filter(|allows| !allows.is_empty() && seen.insert(allows.to_string())).cloned().collect()
    }
}
