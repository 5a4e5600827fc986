//! What the runtime needs to know of a chart to write and to migrate its saves.

use fsm_compiler::lower::{Candidate, Clock};
use fsm_compiler::model::{Depth, FieldId, Further, Id, Model, StateId};
use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::fields::{Field, Reading};
use super::labels;
use crate::storage::Storage;
use crate::tokens::{none, number, some, units};

/// What the runtime calls a state.
pub fn numbered(state: StateId) -> Literal {
    number(state.index())
}

pub fn save_module(storage: &Storage) -> TokenStream {
    let hidden = &storage.runtime.hidden;
    quote!(#hidden::save)
}

pub fn described(storage: &Storage) -> TokenStream {
    let (model, save, machine) = (storage.model, save_module(storage), storage.machine_type());
    let rows = model.states.ids().map(|state| row(storage, state));
    let defers = storage.program.keepers.iter().map(|keeper| {
        let (state, label) = (numbered(model[keeper.rule].source), labels::of_defer(model, keeper.rule));
        let shape = units(labels::shape_of_inputs(model, keeper.rule));
        quote!(Defer { state: #state, label: #label, shape: #shape })
    });
    let header = storage.header(&quote!(#save::Described for #machine), &Further::default(), &[]);
    quote! {
        #header {
            const TABLES: &'static #save::Tables = &#save::Tables {
                chart: Self::CHART,
                rows: { #[allow(unused_imports)] use #save::{Clock, Data, Field, Lack, Remembers, Row}; &[#(#rows),*] },
                defers: { #[allow(unused_imports)] use #save::Defer; &[#(#defers),*] },
            };
        }
    }
}

fn row(storage: &Storage, state: StateId) -> TokenStream {
    let (model, this, depth) = (storage.model, &storage.model[state], storage.program.stack_depths[state]);
    let name = &this.own_name;
    let mut row = quote!(Row::new(#name));
    let mut add_list = |method: TokenStream, items: Vec<TokenStream>| {
        row.extend((!items.is_empty()).then(|| quote!(.#method(&[#(#items),*]))));
    };
    add_list(quote!(was), this.former.was.iter().map(|old| quote!(#old)).collect());
    add_list(quote!(removed), this.former.removed.iter().map(|old| quote!(#old)).collect());
    add_list(quote!(clocks), clocks(storage, state));
    if !model.picks_start(state) {
        let values = this.initial.iter().flat_map(|initial| &initial.arms).flat_map(|arm| &arm.values);
        add_list(quote!(gives), values.map(|value| place(model, value.field)).collect());
    }
    row.extend(this.has_data().then(|| data(model, state)));
    row.extend((depth > 0).then(|| number(depth)).map(|depth| quote!(.stack(#depth))));
    row.extend(this.memory.map(|depth| match depth {
        Depth::Shallow => quote!(.remembers(Remembers::Child)),
        Depth::Deep => quote!(.remembers(Remembers::Innermost)),
    }));
    row
}

/// A field's place among those of its state.
pub fn position(model: &Model, field: FieldId) -> usize {
    field.index() - model[model[field].state].fields.start.index()
}

fn place(model: &Model, field: FieldId) -> TokenStream {
    let (state, nth) = (numbered(model[field].state), number(position(model, field)));
    quote!((#state, #nth))
}

fn clocks(storage: &Storage, state: StateId) -> Vec<TokenStream> {
    let mut labels = labels::of_timers(storage.model, state).into_iter();
    let each = labels::clocks(storage.model, state).into_iter().map(|clock| {
        let full = storage.full_time(clock).map_or_else(none, |full| some(&units(full)));
        match clock {
            Clock::Lock(_) => quote!(Clock::Lock(#full)),
            Clock::Age(_) => quote!(Clock::Age),
            Clock::Timer(rule) => {
                let (label, Candidate { can_wait, can_be_spent, .. }) = (labels.next(), &storage.program[rule]);
                quote!(Clock::Timer { label: #label, full: #full, can_wait: #can_wait, can_be_spent: #can_be_spent })
            }
            Clock::Cooldown(of) => {
                let of = numbered(of);
                quote!(Clock::Cooldown { of: #of, full: #full })
            }
        }
    });
    each.collect()
}

fn data(model: &Model, state: StateId) -> TokenStream {
    let reading = Reading::new(model, state);
    let Reading { name, fields, denies_unknown_fields, is_whole } = &reading;
    let keys = fields.iter().filter(|field| !field.is_skipped).map(|field| &field.keys[0]);
    let fields = fields.iter().enumerate().map(|(nth, Field { id, keys, default, with, is_skipped })| {
        let (name, has_default) = (&model[*id].name, model[*id].default.is_some());
        let lack = match (default, with) {
            // Asking for the first field reads them all.
            _ if *is_whole => (nth > 0).then(|| quote!(Nothing)),
            _ if *is_skipped => Some(quote!(Skipped)),
            (Some(_), _) => Some(quote!(Default)),
            (None, with) => with.as_ref().map(|_| quote!(Nothing)),
        };
        let read = (lack.is_some() || keys != std::slice::from_ref(name))
            .then(|| lack.unwrap_or(quote!(ByType)))
            .map(|lack| quote!(.read(&[#(#keys),*], Lack::#lack)));
        quote!(Field::new(#name, #has_default) #read)
    });
    let shape = units(reading.shape(model));
    quote! {
        .data(&Data {
            name: #name,
            keys: &[#(#keys),*],
            fields: &[#(#fields),*],
            shape: #shape,
            denies_unknown_fields: #denies_unknown_fields,
            is_read_whole: #is_whole,
        })
    }
}
