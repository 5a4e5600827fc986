//! The room for kept inputs, and the table that tells the runtime where each item has its parts.

use proc_macro2::TokenStream;
use quote::quote;

use super::emitter::Emitter;
use super::time::units;
use super::{Plan, none, number, option_of, some};
use crate::model::{Response, Round, Rule, RuleId, Time};

impl<'p> Plan<'p> {
    pub fn defer_number(&self, id: RuleId) -> usize {
        self.defers.partition_point(|other| *other < id)
    }

    fn defer_rules(&self) -> impl Iterator<Item = &'p Rule<'p>> + Clone {
        self.defers.iter().map(|id| &self.model.rules[*id])
    }

    /// The type of the ages, which must be able to exceed every limit.
    pub fn age_type(&self) -> TokenStream {
        let mut limits = self.defer_rules().filter_map(limit);
        self.count_type(limits.try_fold(0, |longest: u64, time| Some(longest.max(time.fixed?.checked_add(1)?))))
    }

    /// Each item's row, and how many inputs, ages and limits they need.
    fn kept_rows(&self) -> (Vec<TokenStream>, [usize; 3]) {
        let (hidden, inputs, mut counts) = (&self.hidden, &self.names.input_path, [0; 3]);
        let timed: Vec<_> = self.defer_rules().filter(|rule| limit(rule).is_some()).filter_map(Rule::pattern).collect();
        let rows = self.defer_rules().filter_map(|rule| {
            let mut next = |kind: usize| {
                counts[kind] += 1;
                number(counts[kind] - 1)
            };
            let pattern = rule.pattern()?;
            let input = match pattern.unit_variant().map(|variant| &self.model.inputs.variants[variant].ident) {
                Some(variant) => quote!(Unit(|| #inputs::#variant)),
                None => [next(0)].map(|at| quote!(At(#at))).into_iter().collect(),
            };
            let age = if timed.iter().any(|timed| timed.overlaps(pattern)) { some(next(1)) } else { none() };
            let limit = match limit(rule).map(|time| time.fixed.map(units)) {
                None => quote!(Exit),
                Some(Some(units)) => quote!(Fixed(#units)),
                Some(None) => [next(2)].map(|at| quote!(At(#at))).into_iter().collect(),
            };
            Some(quote!(#hidden::Defer { input: #hidden::Store::#input, age: #age, limit: #hidden::Limit::#limit }))
        });
        (rows.collect(), counts)
    }

    /// The type that ranks the items: it has two flags, and must count them all in its other bits.
    pub fn mark_type(&self) -> TokenStream {
        if self.defers.len() < 1 << 6 { quote!(u8) } else { quote!(u16) }
    }

    pub fn kept_type(&self) -> TokenStream {
        let hidden = &self.hidden;
        let inputs = &self.names.input_type;
        let age = self.age_type();
        let items = number(self.defers.len());
        let [stored, ages, limits] = self.kept_rows().1;
        let place = option_of(inputs);
        let count = number(stored);
        let ages = number(ages);
        let limits = number(limits);
        let room = if stored == 0 { quote!(()) } else { quote!([#place; #count]) };
        let mark = self.mark_type();
        quote!(#hidden::Kept<#room, #age, #mark, #items, #ages, #limits>)
    }

    /// The associated constant `DEFER_ITEMS`.
    pub fn defer_table(&self) -> Option<TokenStream> {
        let (hidden, inputs, items, (rows, _)) =
            (&self.hidden, &self.names.input_type, number(self.defers.len()), self.kept_rows());
        (!rows.is_empty())
            .then(|| quote!(const DEFER_ITEMS: &'static [#hidden::Defer<#inputs>; #items] = &[#(#rows),*];))
    }

    /// Whether a kept input must be offered after every slice. If no guard looks at it and no call
    /// can stop halfway, its answer changes only with a state or with the end of a lock.
    pub fn retries_kept(&self) -> bool {
        let is_kept = |rule: &Rule| {
            self.defer_rules()
                .filter_map(Rule::pattern)
                .any(|kept| rule.pattern().is_some_and(|own| own.overlaps(kept)))
        };
        let can_overrun = self.queue > 0 || self.has_rules(Round::Always);
        !self.defers.is_empty()
            && (can_overrun || self.model.rules.iter().any(|rule| rule.guard().is_some() && is_kept(rule)))
    }
}

fn limit<'r>(rule: &'r Rule) -> Option<&'r Time<'r>> {
    if let Response::Defer(time) = &rule.response { time.as_ref() } else { None }
}

impl Emitter<'_> {
    /// The arms that evaluate each `for` that is an expression, by its item's number.
    pub fn limit_arms(&mut self) -> TokenStream {
        let plan = self.plan;
        let arms = plan.defer_rules().enumerate().filter_map(|(item, rule)| {
            let time = limit(rule).filter(|time| time.fixed.is_none())?;
            let evaluate =
                |emitter: &mut Self| some(emitter.evaluate(&format!("time_to_keep_{item}"), rule.source, time.written));
            let (body, item) = (self.in_state(rule.source, &none(), evaluate), number(item));
            Some(quote!(#item => { #body }))
        });
        arms.collect()
    }
}
