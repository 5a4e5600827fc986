//! Keeps track of what the code being written borrows.
//!
//! Code is written from the inside out. Naming a slot marks it as used; the pattern or the helper
//! function around that code then binds just the slots that were. So nothing in an expansion is
//! bound or passed without need.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};

use super::layout::Slot;
use super::{Plan, some};
use crate::model::{ROOT, RuleId, StateId};

pub struct Emitter<'p> {
    pub plan: &'p Plan<'p>,
    pub frame: Frame,
    used: BTreeSet<Slot>,
    /// Each helper function that was asked for, and its parameters; `None` if it had nothing to do.
    helpers: HashMap<String, Option<Parameters>>,
    helper_code: TokenStream,
    /// The variants of the enum of rules: one for each way in which a rule can be chosen.
    pub rule_names: BTreeMap<(RuleId, usize), Ident>,
}

/// What kind of function is being written.
#[derive(Clone, Default)]
pub struct Frame {
    /// Whether there is a `self`. In a helper function the machine's fields are parameters.
    pub is_method: bool,
    /// Whether states are bound by `&mut`.
    pub mutable: bool,
    /// Whether the context is a `&`.
    pub shared_context: bool,
    /// The slots that are local values, as their states are being entered.
    pub owned: BTreeSet<Slot>,
    /// The only states that can be active, in a part of a split `match`.
    pub window: Option<std::ops::Range<StateId>>,
    /// The rule that is being fired.
    pub rule: Option<RuleId>,
}

impl Frame {
    pub const METHOD: Self = Self::of_kind(true, true);
    pub const QUERY: Self = Self::of_kind(true, false);
    pub const HELPER: Self = Self::of_kind(false, true);

    const fn of_kind(is_method: bool, mutable: bool) -> Self {
        Self { is_method, mutable, shared_context: !mutable, owned: BTreeSet::new(), window: None, rule: None }
    }
}

#[derive(Clone)]
struct Parameters {
    slots: Vec<Slot>,
    mutable: bool,
}

/// A helper function, but for its name and the slots that it borrows.
#[derive(Default)]
pub struct Helper {
    pub body: TokenStream,
    pub result: Option<TokenStream>,
    /// A last parameter, with its type.
    pub extra: Option<TokenStream>,
    /// Whether even a debug build should inline it.
    pub is_tiny: bool,
}

#[derive(PartialEq)]
pub enum Access {
    Field,
    Local,
    Reference,
}

impl<'p> Emitter<'p> {
    pub fn new(plan: &'p Plan) -> Self {
        let (used, helpers, helper_code, rule_names) = Default::default();
        Self { plan, frame: Frame::METHOD, used, helpers, helper_code, rule_names }
    }

    pub fn access(&self, slot: Slot) -> Access {
        if self.frame.owned.contains(&slot) {
            Access::Local
        } else if self.frame.is_method && self.plan.layout.home(slot) == Some(ROOT) {
            Access::Field
        } else {
            Access::Reference
        }
    }

    /// The slot as the receiver of a method, or before a field.
    pub fn path(&mut self, slot: Slot) -> TokenStream {
        self.used.insert(slot);
        if self.access(slot) == Access::Field {
            let field = self.plan.names.field(slot);
            return quote!(self.#field);
        }
        self.plan.names.slot(slot).to_token_stream()
    }

    /// The slot as a place, to copy from or assign to.
    pub fn place(&mut self, slot: Slot) -> TokenStream {
        let path = self.path(slot);
        if self.access(slot) == Access::Reference { quote!(*#path) } else { path }
    }

    pub fn reference(&mut self, slot: Slot, mutable: bool) -> TokenStream {
        let path = self.path(slot);
        match self.access(slot) {
            Access::Reference => path,
            _ if mutable => quote!(&mut #path),
            _ => quote!(&#path),
        }
    }

    /// `&` or `&mut`, as states are bound here.
    pub fn borrow(&self) -> TokenStream {
        if self.frame.mutable { quote!(&mut) } else { quote!(&) }
    }

    /// An enum of the storage, as what a `match` looks at.
    pub fn scrutinee(&mut self, node: Slot) -> TokenStream {
        match node {
            Slot::Inside(state) if self.plan.names.node(node) == self.plan.names.state_enum(state) => self.place(node),
            _ => self.reference(node, self.frame.mutable),
        }
    }

    /// Writes code that has bindings of its own. Returns the slots that it used and that are `local` to it.
    pub fn scoped<T>(&mut self, local: impl Fn(Slot) -> bool, write: impl FnOnce(&mut Self) -> T) -> (T, Vec<Slot>) {
        let outer = std::mem::take(&mut self.used);
        let code = write(self);
        let (own, passed_on): (Vec<_>, Vec<_>) =
            std::mem::replace(&mut self.used, outer).into_iter().partition(|slot| local(*slot));
        self.used.extend(passed_on);
        (code, own)
    }

    /// Writes the body of a function. Returns it with the slots that it used.
    pub fn function<T>(&mut self, frame: Frame, write: impl FnOnce(&mut Self) -> T) -> (T, Vec<Slot>) {
        let outer = std::mem::replace(&mut self.frame, frame);
        let written = self.scoped(|_| true, write);
        self.frame = outer;
        written
    }

    /// Writes code for where a state's variant has matched. Returns the pattern with it.
    pub fn in_variant<T>(&mut self, state: StateId, write: impl FnOnce(&mut Self) -> T) -> (TokenStream, T) {
        let plan = self.plan;
        let (code, bound) = self.scoped(|slot| plan.layout.home(slot) == Some(state), write);
        (plan.pattern(state, &bound), code)
    }

    /// Writes code that uses an active state and its ancestors, after the `let`s that borrow them
    /// from the machine. These cannot fail; `otherwise` only says so without a panic.
    pub fn in_state(
        &mut self,
        state: StateId,
        otherwise: &TokenStream,
        write: impl FnOnce(&mut Self) -> TokenStream,
    ) -> TokenStream {
        let (plan, outer) = (self.plan, std::mem::take(&mut self.used));
        let mut code = write(self);
        for state in plan.model.between(state, ROOT) {
            let bound: Vec<_> =
                self.used.iter().copied().filter(|slot| plan.layout.home(*slot) == Some(state)).collect();
            if !bound.is_empty() {
                self.used.retain(|slot| !bound.contains(slot));
                let pattern = plan.pattern(state, &bound);
                let node = self.scrutinee(plan.layout.node_of(state));
                code = quote!(let #pattern = #node else { return #otherwise }; #code);
            }
            let owner = plan.model.parent(state);
            if plan.model.is_overlay(state) && self.used.remove(&Slot::Top(owner)) {
                let top = some(plan.names.slot(Slot::Top(owner)));
                let borrow = self.borrow();
                let stack = self.path(Slot::Stack(owner));
                code = quote!(let #top = #borrow #stack.top else { return #otherwise }; #code);
            }
        }
        self.used.extend(outer);
        code
    }

    /// Calls a helper function, which is written on first use. `None` if it has nothing to do.
    pub fn call(
        &mut self,
        name: &Ident,
        frame: Frame,
        extra: Option<TokenStream>,
        write: impl FnOnce(&mut Self) -> Helper,
    ) -> Option<TokenStream> {
        let Parameters { slots, mutable } = self.declare(name, frame, write)?;
        let arguments = slots.into_iter().map(|slot| self.reference(slot, mutable)).chain(extra);
        Some(quote!(Self::#name(#(#arguments),*)))
    }

    fn declare(&mut self, name: &Ident, frame: Frame, write: impl FnOnce(&mut Self) -> Helper) -> Option<Parameters> {
        let key = name.to_string();
        if let Some(known) = self.helpers.get(&key) {
            return known.clone();
        }
        let (plan, mutable) = (self.plan, frame.mutable);
        let (Helper { body, result, extra, is_tiny }, slots) = self.function(frame, write);
        let parameters = (!body.is_empty()).then_some(Parameters { slots, mutable });
        if let Some(Parameters { slots, .. }) = &parameters {
            let borrow = if mutable { quote!(&mut) } else { quote!(&) };
            let declared = slots.iter().map(|slot| {
                let (name, ty) = (plan.names.slot(*slot), plan.slot_type(*slot));
                quote!(#name: #borrow #ty)
            });
            let (declared, result) = (declared.chain(extra), result.iter());
            let generics = slots.contains(&Slot::Context).then(|| plan.generics());
            let inline = if is_tiny { quote!(#[inline(always)]) } else { quote!(#[inline]) };
            self.helper_code.extend(quote!(#inline fn #name #generics(#(#declared),*) #(-> #result)* { #body }));
        }
        self.helpers.insert(key, parameters.clone());
        parameters
    }

    pub fn add_method(&mut self, method: TokenStream) {
        self.helper_code.extend(method);
    }

    pub fn helpers(&mut self) -> TokenStream {
        std::mem::take(&mut self.helper_code)
    }
}

impl Plan<'_> {
    /// Matches a state in its enum, and binds some of its variant's fields.
    pub fn pattern(&self, state: StateId, bound: &[Slot]) -> TokenStream {
        if self.layout.is_flattened(state) {
            let variants = self.layout.variants_of(state).into_iter().map(|variant| self.pattern(variant, &[]));
            return quote!(#(#variants)|*);
        }
        let node = self.names.node(self.layout.node_of(state));
        let variant = &self.model[state].ident;
        let fields = self.layout.fields(state);
        if fields.is_empty() {
            return quote!(#node::#variant);
        }
        let rest = (bound.len() < fields.len()).then(|| quote!(..));
        let bound = bound.iter().map(|slot| self.names.slot(*slot));
        quote!(#node::#variant { #(#bound,)* #rest })
    }
}
