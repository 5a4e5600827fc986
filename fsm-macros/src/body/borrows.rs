//! Keeps track of what the code being written borrows.
//!
//! Code is written from the inside out. Naming a slot marks it as used; the pattern or the helper
//! function around that code then binds just the slots that were. So nothing in an expansion is
//! bound or passed without need.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};

use fsm_compiler::lower::{Moment, Sweep};
use fsm_compiler::model::{CodeId, Depth, ROOT, StateId};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};

use crate::storage::{Fresh, Slot, Storage, Variant};
use crate::tokens::some;

/// One function that is being written.
pub struct Body<'p> {
    pub storage: &'p Storage<'p>,
    pub helpers: &'p Helpers<'p>,
    /// Whether there is a `self`. In a helper function the machine's fields are parameters.
    is_method: bool,
    pub has_mutable_context: bool,
    /// Whether states are bound by `&mut`.
    pub binds_mutably: bool,
    /// Whether it is `update`, and has seen that no timer falls due.
    pub is_usual_frame: bool,
    /// The slots that are local values, as their states are being entered.
    pub owned: BTreeSet<Slot>,
    used: BTreeSet<Slot>,
    /// The variants of flat enums that the code is written for.
    known: Vec<&'p Variant>,
    /// The variables that carry what a rule's tests have found to its firing, with their first values.
    locals: Vec<(Ident, TokenStream)>,
}

/// The machine's private functions. Each is written when it is first called.
pub struct Helpers<'p> {
    pub storage: &'p Storage<'p>,
    /// `None` for one that had nothing to do.
    known: RefCell<HashMap<HelperKey, Option<Signature>>>,
    names: RefCell<Fresh>,
    code: RefCell<TokenStream>,
}

/// A helper function's name, and the slots that it takes.
type Signature = (Ident, Vec<Slot>);

/// What a helper function is for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum HelperKey {
    Code(CodeId),
    Sweep(Sweep),
    Unlocked(StateId),
    IsPaused(StateId),
    /// With whether it looks to the end of the slice.
    Look(StateId, bool),
    Recall(StateId, Depth),
    Start(StateId),
    Report(Moment),
}

/// A helper function, but for the slots that it borrows.
#[derive(Default)]
pub struct Helper {
    /// What to call it, if that is free.
    pub name: String,
    pub attributes: TokenStream,
    /// Its last parameters, with their types.
    pub extra: Option<TokenStream>,
    pub result: Option<TokenStream>,
    pub body: TokenStream,
    /// Whether even a debug build should inline it.
    pub is_tiny: bool,
}

impl<'p> Helpers<'p> {
    pub fn new(storage: &'p Storage<'p>) -> Self {
        Self { storage, known: RefCell::default(), names: RefCell::default(), code: RefCell::default() }
    }

    /// Begins a method that takes `&mut self`, or else `&self`, and the context likewise.
    pub fn method(&'p self, is_mutable: bool) -> Body<'p> {
        Body { is_method: true, ..self.function(is_mutable) }
    }

    /// Begins a function that has no `self`.
    pub fn function(&'p self, is_mutable: bool) -> Body<'p> {
        let (owned, used, known, locals) = Default::default();
        Body {
            storage: self.storage,
            helpers: self,
            is_method: false,
            has_mutable_context: is_mutable,
            binds_mutably: is_mutable,
            is_usual_frame: false,
            owned,
            used,
            known,
            locals,
        }
    }

    /// A name for a private function that no other has.
    pub fn name(&self, wanted: &str) -> Ident {
        self.names.borrow_mut().take(&format!("__{wanted}"))
    }

    pub fn add(&self, function: TokenStream) {
        self.code.borrow_mut().extend(function);
    }

    pub fn take(&self) -> TokenStream {
        self.code.take()
    }

    fn declare(
        &'p self,
        key: HelperKey,
        is_mutable: bool,
        write: &mut dyn FnMut(&mut Body<'p>) -> Helper,
    ) -> Option<(Ident, Vec<Slot>)> {
        if let Some(known) = self.known.borrow().get(&key) {
            return known.clone();
        }
        let (storage, mut inside) = (self.storage, self.function(is_mutable));
        let Helper { name, attributes, extra, result, body, is_tiny } = write(&mut inside);
        let declared = (!body.is_empty()).then(|| {
            let (name, borrow, result) = (self.name(&name), inside.borrow(), result.iter());
            let parameters = inside.used.iter().map(|slot| {
                let (name, ty) = (storage.names.slot(*slot), storage.slot_type(*slot));
                quote!(#name: #borrow #ty)
            });
            let parameters = parameters.chain(extra);
            let generics = storage.generics().filter(|_| inside.uses(Slot::Context));
            let inline = if is_tiny { quote!(#[inline(always)]) } else { quote!(#[inline]) };
            let is_long = (inside.used.len() > 5).then(|| quote!(#[allow(clippy::too_many_arguments)]));
            self.add(
                quote!(#attributes #is_long #inline fn #name #generics(#(#parameters),*) #(-> #result)* { #body }),
            );
            (name, Vec::from_iter(inside.used.iter().copied()))
        });
        self.known.borrow_mut().insert(key, declared.clone());
        declared
    }
}

impl<'p> Body<'p> {
    pub fn uses(&self, slot: Slot) -> bool {
        self.used.contains(&slot)
    }

    #[cfg(feature = "serde")]
    pub fn used(&self) -> impl Iterator<Item = Slot> {
        self.used.iter().copied()
    }

    /// Asks for a variable that all of the function can see.
    pub fn local(&mut self, name: Ident, value: TokenStream) -> Ident {
        if self.locals.iter().all(|(other, _)| *other != name) {
            self.locals.push((name.clone(), value));
        }
        name
    }

    /// The `let`s of those that have been asked for.
    pub fn declare_locals(&mut self) -> TokenStream {
        self.locals.drain(..).map(|(name, value)| quote!(let mut #name = #value;)).collect()
    }

    /// The function's parameter for the context, once its body has been written.
    pub fn context_parameter(&self) -> Option<TokenStream> {
        self.storage.context_parameter(self.has_mutable_context, self.uses(Slot::Context))
    }

    /// The context as an argument, with its comma; nothing for a machine without one.
    pub fn context_argument(&mut self) -> Option<TokenStream> {
        self.storage.model.source.context.as_ref().map(|_| self.path(Slot::Context)).map(|name| quote!(#name,))
    }

    fn is_field(&self, slot: Slot) -> bool {
        self.is_method && !self.owned.contains(&slot) && self.storage.layout.home(slot) == Some(ROOT)
    }

    /// Whether the slot's variable is a reference, and not a field of `self` or a local value.
    pub fn is_reference(&self, slot: Slot) -> bool {
        !self.owned.contains(&slot) && !self.is_field(slot)
    }

    /// The slot as the receiver of a method, or before a field.
    pub fn path(&mut self, slot: Slot) -> TokenStream {
        self.used.insert(slot);
        if self.is_field(slot) {
            let field = self.storage.names.field(slot);
            return quote!(self.#field);
        }
        self.storage.names.slot(slot).to_token_stream()
    }

    /// The slot as a place, to copy from or assign to.
    pub fn place(&mut self, slot: Slot) -> TokenStream {
        let path = self.path(slot);
        if self.is_reference(slot) { quote!(*#path) } else { path }
    }

    pub fn reference(&mut self, slot: Slot, is_mutable: bool) -> TokenStream {
        let (path, mutable) = (self.path(slot), is_mutable.then(|| quote!(mut)));
        if self.is_reference(slot) { path } else { quote!(&#mutable #path) }
    }

    pub fn assign(&mut self, slot: Slot, value: &TokenStream) -> TokenStream {
        let place = self.place(slot);
        quote!(#place = #value;)
    }

    /// `&` or `&mut`, as states are bound here.
    pub fn borrow(&self) -> TokenStream {
        if self.binds_mutably { quote!(&mut) } else { quote!(&) }
    }

    /// Writes some code with states bound by `&mut` or by `&`.
    pub fn binding(&mut self, mutably: bool, write: &mut dyn FnMut(&mut Self) -> TokenStream) -> TokenStream {
        let outer = std::mem::replace(&mut self.binds_mutably, mutably);
        let code = write(self);
        self.binds_mutably = outer;
        code
    }

    /// An enum of the storage, as what a `match` looks at.
    pub fn scrutinee(&mut self, node: Slot) -> TokenStream {
        let Storage { model, names, .. } = self.storage;
        match node {
            Slot::Inside(state) if *names.node(node) == model.source.names.states[state].state_enum => self.place(node),
            _ => self.reference(node, self.binds_mutably),
        }
    }

    /// Writes code that has bindings of its own. Returns the slots that it used and that are `local` to it.
    pub fn scoped(&mut self, local: &dyn Fn(Slot) -> bool, write: &mut dyn FnMut(&mut Self)) -> Vec<Slot> {
        let outer = std::mem::take(&mut self.used);
        write(self);
        let (own, passed_on): (Vec<_>, Vec<_>) =
            std::mem::replace(&mut self.used, outer).into_iter().partition(|it| local(*it));
        self.used.extend(passed_on);
        own
    }

    /// The variant of a flat enum, if the code is written for just one.
    pub fn known(&self, node: Slot) -> Option<&'p Variant> {
        self.known.iter().rev().find(|variant| variant.node == node).copied()
    }

    fn knowing(&mut self, variant: &'p Variant, write: &mut dyn FnMut(&mut Self) -> TokenStream) -> TokenStream {
        let outer = self.known.len();
        self.known.extend(self.storage.layout.is_flat(variant.node).then_some(variant));
        let code = write(self);
        self.known.truncate(outer);
        code
    }

    /// Writes code for where a variant has matched. Returns the pattern, and the code.
    pub fn in_variant(
        &mut self,
        variant: &'p Variant,
        write: &mut dyn FnMut(&mut Self) -> TokenStream,
    ) -> (TokenStream, TokenStream) {
        let mut code = TokenStream::new();
        let bound =
            self.scoped(&|slot| variant.fields.contains(&slot), &mut |body| code = body.knowing(variant, write));
        (self.storage.pattern(variant, &bound), code)
    }

    /// Writes code for where a state is known to be active, and binds nothing. In a flat enum it is written
    /// for each variant, and is told that one's innermost state.
    pub fn where_active(
        &mut self,
        state: StateId,
        write: &mut dyn FnMut(&mut Self, StateId) -> TokenStream,
    ) -> TokenStream {
        let (storage, outcome) = (self.storage, &self.storage.runtime.outcome);
        let variants = if storage.layout.is_in_flat(state) { storage.layout.variants_of(state) } else { Vec::new() };
        let mut write_for =
            |body: &mut Self, variant: &'p Variant| body.knowing(variant, &mut |body| write(body, variant.top()));
        let (first, mut arms) = (variants.first().copied(), TokenStream::new());
        match first {
            None => return write(self, state),
            Some(only) if variants.len() == 1 => return write_for(self, only),
            Some(_) => {}
        }
        for variant in variants {
            let (pattern, code) = (storage.pattern(variant, &[]), write_for(self, variant));
            arms.extend(quote!(#pattern => { #code }));
        }
        self.binding(false, &mut |body| {
            let (node, mut bound) = (storage.layout.node_of(state), TokenStream::new());
            let place = body.lets_around(state, &quote!(#outcome::Ignored), &mut bound, &mut |body| body.place(node));
            quote!(#bound match #place { #arms _ => {} })
        })
    }

    /// Writes code that uses an active state and its ancestors, after the `let`s that borrow them
    /// from the machine. These cannot fail; `otherwise` only says so without a panic.
    pub fn in_state(
        &mut self,
        state: StateId,
        otherwise: &TokenStream,
        write: &mut dyn FnMut(&mut Self) -> TokenStream,
    ) -> TokenStream {
        let mut lets = TokenStream::new();
        let code = self.lets_around(state, otherwise, &mut lets, write);
        quote!(#lets #code)
    }

    fn lets_around(
        &mut self,
        state: StateId,
        otherwise: &TokenStream,
        lets: &mut TokenStream,
        write: &mut dyn FnMut(&mut Self) -> TokenStream,
    ) -> TokenStream {
        let (storage, layout, outer) = (self.storage, &self.storage.layout, std::mem::take(&mut self.used));
        let (code, mut state) = (write(self), layout.holder(state));
        while let (node @ (Slot::Inside(owner) | Slot::Top(owner)), false) = (layout.node_of(state), state == ROOT) {
            let is_here = |slot: &Slot| layout.home(*slot).is_some_and(|it| it != ROOT && layout.node_of(it) == node);
            let bound = Vec::from_iter(self.used.iter().copied().filter(is_here));
            if !bound.is_empty() {
                self.used.retain(|slot| !bound.contains(slot));
                let variants = self.known(node).map_or_else(|| layout.variants_of(state), |known| vec![known]);
                let (patterns, node) = (storage.patterns(&variants, &bound), self.scrutinee(node));
                let pattern = if variants.len() > 1 { quote!((#patterns)) } else { patterns };
                *lets = quote!(let #pattern = #node else { return #otherwise }; #lets);
            }
            if node == Slot::Top(owner) && self.used.remove(&node) {
                let (top, borrow, stack) =
                    (some(storage.names.slot(node)), self.borrow(), self.path(Slot::Stack(owner)));
                *lets = quote!(let #top = #borrow #stack.top else { return #otherwise }; #lets);
            }
            state = layout.holder(owner);
        }
        self.used.extend(outer);
        code
    }

    /// Calls a helper function, which borrows by `&mut` or else by `&`. `None` if it has nothing to do.
    pub fn call(
        &mut self,
        key: HelperKey,
        is_mutable: bool,
        extra: Option<TokenStream>,
        write: &mut dyn FnMut(&mut Self) -> Helper,
    ) -> Option<TokenStream> {
        let (name, slots) = self.helpers.declare(key, is_mutable, write)?;
        let arguments = slots.into_iter().map(|slot| self.reference(slot, is_mutable)).chain(extra);
        Some(quote!(Self::#name(#(#arguments),*)))
    }
}
