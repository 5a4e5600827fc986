//! `Serialize` and `Deserialize` for the machine, in the runtime's save format.

use std::collections::BTreeSet;

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use super::derives::Derive;
use super::emitter::{Emitter, Frame};
use super::layout::Slot;
use super::time::units;
use super::visit::{Layers, Visit};
use super::{Plan, none, number, some};
use crate::model::{Depth, ROOT, Rule, StateId, Trigger};

/// Room for a few states too many, so that the error can say which they are.
const SPARE_STATES: usize = 2;

/// Appends ` #2`, ` #3` to labels that are the same.
fn numbered(labels: Vec<String>) -> Vec<String> {
    let nth =
        |(index, label): (usize, &String)| match labels[..index].iter().filter(|earlier| *earlier == label).count() {
            0 => label.clone(),
            earlier => format!("{label} #{}", earlier + 1),
        };
    labels.iter().enumerate().map(nth).collect()
}

impl Plan<'_> {
    /// What a save calls a state's clocks. These labels are part of the format.
    ///
    /// The time is left out unless it is needed to tell two apart, so a timer can be tuned.
    fn clock_labels(&self, state: StateId) -> Vec<(Slot, String)> {
        let label = |clock: Slot, with_time: bool| {
            let Slot::Timer(id) = clock else { return "lock".to_owned() };
            let rule = &self.model.rules[id];
            let mut label = if matches!(rule.trigger, Trigger::After(_)) { "after" } else { "every" }.to_owned();
            label.extend(
                rule.time().filter(|_| with_time).map(|time| format!(" {}", time.written.text().replace(' ', ""))),
            );
            label.extend(rule.decl.target.as_ref().map(|target| format!(" => {}", target.text())));
            label
        };
        let clocks = self.clocks_of(state);
        let short: Vec<_> = clocks.iter().map(|clock| label(*clock, false)).collect();
        let is_shared = |own: &String| short.iter().filter(|other| *other == own).count() > 1;
        let labels =
            numbered(clocks.iter().zip(&short).map(|(clock, short)| label(*clock, is_shared(short))).collect());
        clocks.into_iter().zip(labels).collect()
    }

    /// What a save calls the `defer` items: `Jumping: defer Jump`. These too are part of the format.
    fn defer_labels(&self) -> Vec<String> {
        let label = |rule: &Rule| {
            let cases = rule.pattern().into_iter().flat_map(|pattern| &pattern.cases);
            let names: BTreeSet<_> =
                cases.map(|case| case.variant.map_or("_", |id| &self.model.inputs.variants[id].name)).collect();
            let state = if rule.source == ROOT { String::new() } else { format!("{}: ", self.model[rule.source].name) };
            format!("{state}defer {}", Vec::from_iter(names).join(" | "))
        };
        numbered(self.defers.iter().map(|id| label(&self.model.rules[*id])).collect())
    }

    fn remembering(&self) -> Vec<StateId> {
        self.model.ids().filter(|state| self.model[*state].memory.is_some()).collect()
    }

    /// The most states that can be active or paused at once inside a state.
    fn most_states(&self, state: StateId) -> usize {
        let model = self.model;
        let with_itself = |child| self.most_states(child).saturating_add(1);
        if model[state].parallel {
            return model[state].children.iter().copied().map(with_itself).fold(0, usize::saturating_add);
        }
        let base = model.base_children(state).map(with_itself).max();
        let overlay = model.overlays(state).map(with_itself).max();
        base.unwrap_or(0).saturating_add(overlay.unwrap_or(0).saturating_mul(model[state].stack))
    }

    fn deserialize(&self) -> TokenStream {
        let (model, names, hidden) = (self.model, &self.names, &self.hidden);
        let machine = &names.machine;
        let ids = &names.state_id;
        let saved = &names.saved_data;
        let save = quote!(#hidden::save);
        let with_data: Vec<_> = model.ids().filter(|state| !model[*state].fields.is_empty()).collect();
        let (variants, types): (Vec<_>, Vec<_>) =
            with_data.iter().map(|state| (&model[*state].ident, names.data_type(*state))).unzip();
        let own_data =
            if model[ROOT].fields.is_empty() { quote!(#save::NoData) } else { self.slot_type(Slot::Data(ROOT)) };
        let input = if self.defers.is_empty() { quote!(#save::NoData) } else { names.input_type.clone() };
        let clocks: BTreeSet<_> =
            model.subtree(ROOT).flat_map(|state| self.clock_labels(state)).map(|(_, label)| label).collect();
        let (defers, remembering) = (self.defer_labels(), self.remembering());
        let sizes = [
            self.most_states(ROOT).saturating_add(SPARE_STATES),
            model.subtree(ROOT).map(|state| self.clocks_of(state).len()).max().unwrap_or(0),
            remembering.len(),
            remembering.iter().map(|state| model.width(*state)).max().unwrap_or(0),
            defers.len(),
        ];
        let sizes = sizes.map(number);
        let histories = remembering.iter().map(|state| self.id(*state));
        let clocks = clocks.iter();
        let fields = self.load_fields(ROOT);
        let result = quote!(::core::result::Result);
        let lints = self.lints();
        let fields =
            fields.iter().map(|(slot, value)| (names.field(*slot), value)).map(|(name, value)| quote!(#name: #value));
        quote! {
            enum #saved { #(#variants(#types)),* }
            impl #save::Load for #saved {
                type Machine = #machine;
                type OwnData = #own_data;
                type Input = #input;
                const CLOCKS: &'static [&'static str] = &[#(#clocks),*];
                const DEFERS: &'static [&'static str] = &[#(#defers),*];
                const HISTORIES: &'static [#ids] = &[#(#histories),*];
                #[allow(unreachable_patterns)]
                fn record<'de, _Map: #save::serde::de::MapAccess<'de>, const _CLOCKS: usize>(
                    state: #ids,
                    map: &mut _Map,
                ) -> #result<#save::Record<Self, Self, _CLOCKS>, _Map::Error> {
                    match state {
                        #(#ids::#variants => #save::Record::read(map, Self::#variants),)*
                        _ => #save::Record::read_without_data(map),
                    }
                }
            }
            #lints
            impl<'de> #save::serde::Deserialize<'de> for #machine {
                fn deserialize<_Source: #save::serde::Deserializer<'de>>(
                    source: _Source,
                ) -> #result<Self, _Source::Error> {
                    #save::deserialize::<#saved, _Source, #(#sizes),*>(source, |save| {
                        let part = #save::Part::MACHINE;
                        #result::Ok(Self { #(#fields),* })
                    })
                }
            }
        }
    }

    /// The value of each field of a state's variant, from `save` and the state's `part`.
    fn load_fields(&self, state: StateId) -> Vec<(Slot, TokenStream)> {
        let (model, this, saved) = (self.model, &self.model[state], &self.names.saved_data);
        let mut fields = Vec::new();
        if !this.fields.is_empty() {
            let (variant, found, none) = (&this.ident, some(quote!(data)), none());
            let of_state = quote!(save.data(part, |data| match data { #saved::#variant(data) => #found, _ => #none })?);
            fields.push((Slot::Data(state), if state == ROOT { quote!(save.own_data()?) } else { of_state }));
        }
        for (clock, label) in self.clock_labels(state) {
            let method = if self.is_wrapped(clock) { quote!(timer) } else { quote!(countdown) };
            let full = self
                .time_of(clock)
                .and_then(|time| time.fixed)
                .map(units)
                .map_or(quote!(u128::MAX), |full| quote!(#full));
            fields.push((clock, quote!(save.#method(part, #label, #full)?)));
        }
        if !this.parallel && !this.children.is_empty() {
            let arms = self.load_arms(model.base_children(state));
            fields.push((self.layout.node_inside(state), quote!(match save.child(part)? { #arms })));
        }
        if this.stack > 0 {
            let arms = self.load_arms(model.overlays(state));
            fields.push((
                Slot::Stack(state),
                quote!(save.stack(part, |save, overlay| ::core::result::Result::Ok(match overlay { #arms }))?),
            ));
        }
        for &region in this.children.iter().filter(|_| this.parallel) {
            let (id, inner) = (self.id(region), self.load_fields(region));
            fields.extend(
                inner.into_iter().map(|(slot, value)| (slot, quote!({ let part = save.region(part, #id)?; #value }))),
            );
        }
        if state == ROOT {
            fields.extend(self.remembering().into_iter().enumerate().map(|(index, state)| {
                let (index, deep) = (number(index), model[state].memory == Some(Depth::Deep));
                (Slot::Memory(state), quote!(save.history(#index, #deep)?))
            }));
            fields.extend((!self.defers.is_empty()).then(|| (Slot::Kept, self.load_kept())));
        }
        fields
    }

    fn load_arms(&self, states: impl Iterator<Item = StateId>) -> TokenStream {
        let arms = states.map(|state| {
            let id = self.id(state);
            let node = self.names.node(self.layout.node_of(state));
            let variant = &self.model[state].ident;
            let fields = self.load_fields(state);
            let names = fields.iter().map(|(slot, _)| self.names.field(*slot));
            let values = fields.iter().map(|(_, value)| value);
            let value = if self.layout.is_flattened(state) {
                quote!(#(#values)*)
            } else {
                quote!(#node::#variant { #(#names: #values),* })
            };
            quote!((#id, part) => #value,)
        });
        quote!(#(#arms)* (_, part) => return save.impossible(part),)
    }

    fn load_kept(&self) -> TokenStream {
        let patterns = self
            .defers
            .iter()
            .filter_map(|id| self.model.rules[*id].pattern())
            .map(|pattern| self.qualified(&pattern.erased));
        let items = (0..self.defers.len()).map(number);
        quote! {
            save.kept(Self::DEFER_ITEMS, |item, input| match item {
                #(#items => ::core::matches!(*input, #patterns),)*
                _ => false
            })?
        }
    }
}

impl Emitter<'_> {
    pub fn save_impls(&mut self) -> TokenStream {
        let plan = self.plan;
        let serialize = plan.derives.find("Serialize").map(|derive| plan.if_derived(derive, self.serialize()));
        let deserialize = plan.derives.find("Deserialize").map(|derive| plan.if_derived(derive, plan.deserialize()));
        quote!(#serialize #deserialize)
    }

    fn serialize(&mut self) -> TokenStream {
        let plan = self.plan;
        let hidden = &plan.hidden;
        let machine = &plan.names.machine;
        let paused = &plan.names.locals.paused;
        let (save, sink) = (quote!(#hidden::save), &plan.names.locals.see);
        let record = |emitter: &mut Self, state: StateId| {
            let has_data = !plan.model[state].fields.is_empty();
            let data = if has_data {
                some(emitter.reference(Slot::Data(state), false))
            } else {
                quote!(::core::option::Option::<&()>::None)
            };
            let (readings, labels): (Vec<_>, Vec<_>) =
                plan.clock_labels(state).into_iter().map(|(clock, label)| (emitter.reading(clock), label)).unzip();
            let id = (state != ROOT).then(|| plan.id(state));
            let clocks = quote!(&[#((#labels, #readings)),*]);
            if id.is_some() {
                quote!(#sink.state(#id, #paused, #data, #clocks);)
            } else {
                quote!(#sink.machine(#data, #clocks);)
            }
        };
        let visit = Visit {
            layers: Layers::BottomUp,
            last_region_first: false,
            weight: &|_| 1,
            around: &|emitter, chain, inside| {
                chain.iter().rev().map(|state| record(emitter, *state)).chain([inside]).collect()
            },
        };
        let (states, _) = self.function(Frame::QUERY, |emitter| emitter.visit(ROOT, &visit));
        let histories = plan.remembering().into_iter().map(|state| {
            let (id, memory) = (plan.id(state), plan.names.field(Slot::Memory(state)));
            quote!(#sink.history(#id, &self.#memory);)
        });
        let kept = (!plan.defers.is_empty()).then(|| {
            let (kept, labels) = (plan.names.field(Slot::Kept), plan.defer_labels());
            quote!(#sink.kept(&self.#kept, Self::DEFER_ITEMS, [#(#labels),*]);)
        });
        quote! {
            impl #save::Store for #machine {
                fn store(&self, #sink: &mut #save::Sink<'_, impl #save::Output, Self>) {
                    let #paused = false;
                    #states
                    #(#histories)*
                    #kept
                }
            }
            impl #save::serde::Serialize for #machine {
                fn serialize<_Sink: #save::serde::Serializer>(
                    &self,
                    sink: _Sink,
                ) -> ::core::result::Result<_Sink::Ok, _Sink::Error> {
                    #save::serialize(self, sink)
                }
            }
        }
    }
}

impl Plan<'_> {
    /// Stands in for a derive: under its `cfg`, and with an error on it if the runtime has no serde.
    fn if_derived(&self, derive: &Derive, impls: TokenStream) -> TokenStream {
        let (hidden, path, only_if) = (&self.hidden, &derive.path, derive.only_if.iter());
        let message = "saving needs the runtime's `serde` feature\n\
                       help: add `features = [\"serde\"]` to `fsm-runtime` in Cargo.toml";
        let error = quote_spanned!(derive.place.end=> ::core::compile_error!(#message););
        // The import keeps the user's own from being reported as unused.
        quote! {
            #(#[cfg(#only_if)])*
            const _: () = {
                #[allow(unused_imports)]
                use #path as _;
                #hidden::if_serde!({ #impls } else { #error });
            };
        }
    }
}
