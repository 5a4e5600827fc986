//! Goes through a part's text: each item gets its origin, and its types and patterns the part's names.

use super::scope::Scope;
use crate::diagnostics::{Diagnostics, Origin};
use crate::syntax::{
    Attr, Branch, Cond, Pick, Raise, Response, Rule, Rust, State, StatePath, Statement, Trigger, is_word,
    split_at_commas, text,
};

struct Localizing<'l> {
    origin: Origin,
    scope: &'l mut Scope,
}

/// The part's own lint levels go on each of its items, as the using state has others too.
pub fn part(root: &mut State, origin: Origin, scope: &mut Scope, sink: &mut Diagnostics) {
    let (mut levels, others): (Vec<_>, Vec<_>) =
        std::mem::take(&mut root.attrs).into_iter().partition(|attr| attr.name == "fsm" || attr.name == "allow");
    for attr in others.iter().filter(|attr| !attr.is_doc()) {
        let help = "put it on the state or the machine that uses the part";
        sink.error(attr.place.within(origin), format!("`#[{}]` cannot stand on a part", attr.name), help);
    }
    // `timed` is no level, and reaches the user as a flag.
    levels.retain_mut(|attr| {
        let Some(options) = attr.arguments.clone().filter(|_| attr.has_option("timed")) else { return true };
        let others = Vec::from_iter(split_at_commas(options).into_iter().filter(|it| !is_word(it.first(), "timed")));
        attr.set_arguments(quote::quote!(#(#(#others)*),*));
        !others.is_empty()
    });
    let allows = Vec::from_iter(levels.iter().filter(|attr| attr.name == "allow").cloned());
    let inherit = |attrs: &mut Vec<Attr>, outer: &[Attr]| drop(attrs.splice(0..0, outer.iter().cloned()));
    root.children.iter_mut().for_each(|child| inherit(&mut child.attrs, &levels));
    root.rules.iter_mut().for_each(|rule| inherit(&mut rule.attrs, &levels));
    root.hooks.iter_mut().for_each(|hook| inherit(&mut hook.attrs, &allows));
    root.fields.iter_mut().for_each(|field| inherit(&mut field.attrs, &allows));
    Localizing { origin, scope }.state(root);
}

impl Localizing<'_> {
    fn state(&mut self, state: &mut State) {
        state.mark.origin = self.origin;
        state.attrs.iter_mut().for_each(|attr| self.scope.derives(attr));
        for field in &mut state.fields {
            field.ty.place.origin = self.origin;
            field.ty.tokens = self.scope.ty(&field.ty);
            field.default.iter_mut().for_each(|default| self.code(default));
        }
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
        state.lock.iter_mut().chain(&mut state.cooldown).for_each(|time| self.number(time));
        state.stack.iter_mut().for_each(|(place, _)| place.origin = self.origin);
        state.part.iter_mut().flat_map(|used| &mut used.values).for_each(|(_, value)| self.code(value));
        state.rules.iter_mut().for_each(|rule| self.rule(rule));
        state.children.iter_mut().for_each(|child| self.state(child));
    }

    fn rule(&mut self, rule: &mut Rule) {
        (rule.mark.origin, rule.place.origin, rule.head.origin) = (self.origin, self.origin, self.origin);
        match &mut rule.trigger {
            Trigger::Input(pattern) => {
                pattern.place.origin = self.origin;
                pattern.text = text::as_written(std::mem::take(&mut pattern.text), pattern.place);
                self.scope.pattern(&mut pattern.pat);
            }
            Trigger::After(time) | Trigger::Every(time) => self.number(time),
            Trigger::Update | Trigger::Done | Trigger::Always => {}
        }
        if let Response::Defer(Some(time)) = &mut rule.response {
            self.number(time);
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
        branch.weight.iter_mut().for_each(|weight| self.number(weight));
        branch.cond.iter_mut().for_each(|cond| self.cond(cond));
        branch.guard.iter_mut().chain(&mut branch.action).for_each(|code| self.code(code));
        for destination in branch.target.iter_mut().flat_map(|target| &mut target.destinations) {
            self.path(&mut destination.name);
            destination.history.iter_mut().flat_map(|it| &mut it.otherwise).for_each(|state| self.path(state));
            destination.values.iter_mut().for_each(|(_, value)| self.code(value));
        }
        self.raises(&mut branch.raises);
    }

    fn raises(&self, raises: &mut [Raise]) {
        raises.iter_mut().flat_map(|raise| &mut raise.payload).for_each(|(_, payload)| self.code(payload));
    }

    fn cond(&self, cond: &mut Cond) {
        cond.names_mut().into_iter().for_each(|state| self.path(state));
    }

    fn path(&self, path: &mut StatePath) {
        path.place.origin = self.origin;
    }

    /// A time or a weight. A constant that is given as a literal is as good as that literal.
    fn number(&self, number: &mut Rust) {
        if let Some(literal) = self.scope.literal_for(number) {
            *number = Rust::new(literal.tokens.clone(), number.place);
        }
        self.code(number);
    }

    fn code(&self, code: &mut Rust) {
        code.place.origin = self.origin;
        if code.broken && self.origin != Origin::CHART {
            code.tokens = quote::quote!((|| loop {})());
        }
        *code = self.scope.with_associated(code);
    }
}
