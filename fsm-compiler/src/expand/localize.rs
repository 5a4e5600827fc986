//! Goes through a part's text: each item gets its origin, and its types and patterns the part's names.

use proc_macro2::{Ident, Span, TokenTree};
use quote::{ToTokens, quote};
use syn::Pat;

use super::constants::{Constant, Value};
use super::scope::{Scope, with_heads};
use super::{serde_attrs, times};
use crate::diagnostics::{Diagnostics, Origin, Place};
use crate::syntax::{
    Attr, Branch, Cond, Field, Pick, Raise, Response, Rule, Rust, State, StatePath, Statement, Trigger, is_word,
    plain_name, rewrite, split_at_commas, text,
};

/// What a part's text needs to know of the machine.
#[derive(Clone, Copy)]
pub struct Surroundings {
    /// `None` while there is no machine.
    pub counts_ticks: Option<bool>,
    /// If only rustc can tell that the machine lacks an input: the use, at which it is to say so.
    pub inputs_at: Option<Span>,
}

struct Localizing<'l> {
    origin: Origin,
    scope: &'l mut Scope,
    surroundings: Surroundings,
    sink: &'l mut Diagnostics,
}

/// The part's own lint levels go on each of its items, as the using state has others too.
pub fn part(root: &mut State, origin: Origin, scope: &mut Scope, surroundings: Surroundings, sink: &mut Diagnostics) {
    let (mut levels, others): (Vec<_>, Vec<_>) =
        std::mem::take(&mut root.attrs).into_iter().partition(|attr| attr.name == "fsm" || attr.name == "allow");
    for attr in others.iter().filter(|attr| !attr.is_doc()) {
        let help = "put it on the state or the machine that uses the part";
        sink.error(attr.place.within(origin), format!("`#[{}]` cannot stand on a part", attr.name), help);
    }
    // These are no levels. `timed` reaches the user as a flag, and `removed` stays on the root.
    levels.retain_mut(|attr| {
        let options = attr.arguments.clone().filter(|_| attr.name == "fsm").map(split_at_commas).unwrap_or_default();
        let named = |words: &[&str]| {
            options.iter().cloned().partition::<Vec<_>, _>(|it| words.iter().any(|word| is_word(it.first(), word)))
        };
        for was in named(&["was"]).0 {
            let (place, help) = (Place::from(was[0].span()).within(origin), "put it on the state that uses the part");
            sink.error(place, "a save has no part's name, so `was` cannot stand on one", help);
        }
        root.attrs.extend(attr.with_only(&named(&["removed"]).0));
        options.is_empty() || attr.with_only(&named(&["timed", "was", "removed"]).1).map(|rest| *attr = rest).is_some()
    });
    let allows = Vec::from_iter(levels.iter().filter(|attr| attr.name == "allow").cloned());
    let inherit = |attrs: &mut Vec<Attr>, outer: &[Attr]| drop(attrs.splice(0..0, outer.iter().cloned()));
    root.children.iter_mut().for_each(|child| inherit(&mut child.attrs, &levels));
    root.rules.iter_mut().for_each(|rule| inherit(&mut rule.attrs, &levels));
    root.hooks.iter_mut().for_each(|hook| inherit(&mut hook.attrs, &allows));
    root.fields.iter_mut().for_each(|field| inherit(&mut field.attrs, &allows));
    Localizing { origin, scope, surroundings, sink }.state(root);
}

impl Localizing<'_> {
    fn state(&mut self, state: &mut State) {
        state.mark.origin = self.origin;
        state.attrs.iter_mut().for_each(|attr| self.scope.derives(attr));
        state.attrs.iter_mut().for_each(|attr| serde_attrs::localize(attr, self.scope));
        state.fields.iter_mut().for_each(|field| self.field(field));
        for hook in &mut state.hooks {
            hook.keyword.origin = self.origin;
            hook.body.iter_mut().for_each(|body| self.code(body));
            self.raises(&mut hook.raises);
        }
        for claim in &mut state.claims {
            claim.place.origin = self.origin;
            match &mut claim.statement {
                Statement::Never(cond) => self.cond(cond),
                Statement::NeverFrom(from, to) => [from, to].into_iter().for_each(|state| self.path(state)),
                Statement::Reachable(state) => self.path(state),
            }
        }
        for extension in &mut state.extensions {
            self.path(&mut extension.target);
            self.state(&mut extension.body);
        }
        if let Some(initial) = &mut state.initial {
            initial.place.origin = self.origin;
            initial.scrutinee.iter_mut().for_each(|code| self.code(code));
            initial.arms.iter_mut().for_each(|arm| self.branch(arm));
        }
        state.lock.iter_mut().chain(&mut state.cooldown).for_each(|time| self.time(time));
        state.stack.iter_mut().for_each(|(place, _)| place.origin = self.origin);
        state.part.iter_mut().flat_map(|used| &mut used.values).for_each(|(_, value)| self.code(value));
        state.rules.iter_mut().for_each(|rule| self.rule(rule));
        state.children.iter_mut().for_each(|child| self.state(child));
    }

    fn field(&mut self, field: &mut Field) {
        field.attrs.iter_mut().for_each(|attr| serde_attrs::localize(attr, self.scope));
        field.ty.place.origin = self.origin;
        if let Some(name) = self.constant_in(&field.ty, |constant| matches!(constant.value, Value::Generic)) {
            let cause = format!("`{name}` is computed from a generic parameter, so Rust does not allow it in a type");
            let help = format!("give `{name}` a parameter by itself, or a value that depends on none");
            let error = self.sink.error(field.ty.place, cause, help).into_token_stream();
            // An error in a broken part is not shown again, and what stands for it then is no type.
            field.ty.tokens = if syn::parse2::<syn::Type>(error.clone()).is_ok() { error } else { quote!(()) };
            field.default.iter_mut().for_each(|default| default.broken = true);
        } else {
            field.ty.rewrite_as(self.scope.ty(&field.ty));
        }
        field.default.iter_mut().for_each(|default| self.code(default));
    }

    /// The first constant of some kind that the tokens name.
    fn constant_in(&self, tokens: &impl ToTokens, is_wanted: fn(&Constant) -> bool) -> Option<Ident> {
        let mut found = None;
        if self.scope.constants.iter().any(is_wanted) {
            with_heads(&tokens.to_token_stream(), &mut |name, _| {
                found = found.take().or_else(|| self.scope.constant(name).is_some_and(is_wanted).then(|| name.clone()));
                None
            });
        }
        found
    }

    fn rule(&mut self, rule: &mut Rule) {
        (rule.mark.origin, rule.place.origin, rule.head.origin) = (self.origin, self.origin, self.origin);
        match &mut rule.trigger {
            Trigger::Input(pattern) => {
                pattern.place.origin = self.origin;
                pattern.text = text::as_written(std::mem::take(&mut pattern.text), pattern.place);
                self.scope.pattern(&mut pattern.pat);
                self.surroundings.inputs_at.into_iter().for_each(|used| move_inputs(&mut pattern.pat, used));
            }
            Trigger::After(time) | Trigger::Every(time) => self.time(time),
            Trigger::Update | Trigger::Done | Trigger::Always => {}
        }
        if let Response::Defer(Some(time)) = &mut rule.response {
            self.time(time);
        }
        rule.cond.iter_mut().for_each(|cond| self.cond(cond));
        rule.guard.iter_mut().for_each(|code| self.code(code));
        if let Some(Pick::Match(code) | Pick::Random(code)) = &mut rule.pick {
            self.code(code);
        }
        rule.branches.iter_mut().for_each(|branch| self.branch(branch));
    }

    fn branch(&mut self, branch: &mut Branch) {
        (branch.mark.origin, branch.head.origin) = (self.origin, self.origin);
        if let Some(pattern) = &mut branch.pattern {
            pattern.text = text::as_written(std::mem::take(&mut pattern.text), branch.head);
            self.scope.whole_pattern(&mut pattern.pat);
        }
        branch.weight.iter_mut().for_each(|weight| self.weight(weight));
        branch.cond.iter_mut().for_each(|cond| self.cond(cond));
        branch.guard.iter_mut().chain(&mut branch.action).for_each(|code| self.code(code));
        for destination in branch.target.iter_mut().flat_map(|target| &mut target.destinations) {
            self.path(&mut destination.name);
            destination.history.iter_mut().flat_map(|it| &mut it.otherwise).for_each(|state| self.path(state));
            destination.values.iter_mut().for_each(|(_, value)| self.code(value));
        }
        self.raises(&mut branch.raises);
    }

    fn raises(&mut self, raises: &mut [Raise]) {
        if let Some(used) = self.surroundings.inputs_at {
            raises.iter_mut().for_each(|raise| raise.variant.set_span(used));
        }
        raises.iter_mut().flat_map(|raise| &mut raise.payload).for_each(|(_, payload)| self.code(payload));
    }

    fn cond(&self, cond: &mut Cond) {
        cond.names_mut().into_iter().for_each(|state| self.path(state));
    }

    fn path(&self, path: &mut StatePath) {
        path.place.origin = self.origin;
    }

    /// A constant that is given as a literal is as good as that literal.
    fn weight(&mut self, weight: &mut Rust) {
        let constant = weight
            .lone()
            .and_then(|it| if let TokenTree::Ident(name) = it { self.scope.constant(&name) } else { None });
        if let Some(Constant { number_type: Some("f32"), value: Value::Literal(literal), .. }) = constant {
            *weight = weight.replaced_by(literal.to_token_stream());
        }
        self.code(weight);
    }

    fn time(&mut self, time: &mut Rust) {
        time.place.origin = self.origin;
        times::write_out_constant(time, self.scope, self.surroundings.counts_ticks, self.sink);
        self.code(time);
    }

    fn code(&mut self, code: &mut Rust) {
        code.place.origin = self.origin;
        if code.broken && self.origin != Origin::CHART {
            code.tokens = quote!((|| loop {})());
            return;
        }
        *code = self.scope.with_associated(code);
        self.check_format_strings(code);
    }

    /// A name in a string cannot be written out, and would quietly mean the generic parameter of that name.
    fn check_format_strings(&mut self, code: &Rust) {
        let is_hidden = |Constant { name, value, .. }: &&Constant| match value {
            Value::Parameter(parameter) => parameter != name && self.scope.is_parameter(name),
            Value::Generic => self.scope.is_parameter(name),
            _ => code.parameters.contains(&plain_name(name)),
        };
        for Constant { name, .. } in self.scope.constants.iter().filter(|_| code.expands).filter(is_hidden) {
            let mut is_captured = false;
            rewrite(&code.tokens, &mut |_, rest| {
                let literal @ TokenTree::Literal(_) = rest.first()? else { return None };
                is_captured |= Rust::new(literal.to_token_stream(), code.place).mentions(&plain_name(name));
                None
            });
            if is_captured {
                let cause =
                    format!("in a format string, `{name}` would be the machine's parameter, not the part's constant");
                self.sink.error(
                    code.place,
                    cause,
                    format!("pass it as an argument, as in `format!(\"{{}}\", {name})`"),
                );
            }
        }
    }
}

/// Gives the names of a pattern's inputs another span.
fn move_inputs(pat: &mut Pat, span: Span) {
    match pat {
        Pat::Ident(syn::PatIdent { subpat: Some((_, pat)), .. }) | Pat::Paren(syn::PatParen { pat, .. }) => {
            move_inputs(pat, span)
        }
        Pat::Ident(pat) => pat.ident.set_span(span),
        Pat::TupleStruct(syn::PatTupleStruct { path, .. }) | Pat::Struct(syn::PatStruct { path, .. }) => {
            path.segments.iter_mut().for_each(|segment| segment.ident.set_span(span));
        }
        Pat::Or(pat) => pat.cases.iter_mut().for_each(|case| move_inputs(case, span)),
        _ => {}
    }
}
