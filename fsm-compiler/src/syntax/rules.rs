//! Rules, `ignore` and `defer`, with their targets and conditions.

use proc_macro2::{Delimiter, Group, TokenTree};
use quote::quote;

use super::cursor::Cursor;
use super::items::{at_extension, at_item};
use super::{
    Attr, Branch, Cond, Destination, History, MAX_DEPTH, Parsed, Parser, Raise, Response, Rule, Rust, StatePath,
    Target, Trigger, Verb,
};
use crate::diagnostics::Reported;

const ORDER: &str = "a rule reads `on Input in State if guard => Target do { … } raise Input;`";

impl Parser<'_> {
    pub(super) fn rule(&mut self, input: &mut Cursor, attrs: Vec<Attr>) -> Parsed<Rule> {
        let start = input.position();
        let force = input.word("force");
        let (trigger, response) = self.trigger(input, force.is_some())?;
        let head = input.place_since(start);
        let ((cond, guard, pick, branches), mark) = (Default::default(), self.mark());
        let mut rule = Rule { attrs, mark, place: head, head, force, trigger, cond, guard, response, pick, branches };
        let mut only = Branch::empty(mark, head);
        self.clauses(input, &mut rule, &mut only)?;
        if rule.pick.is_none() && matches!(rule.response, Response::Fire) {
            rule.branches.push(only);
        }
        rule.place = input.place_since(start);
        self.end_of_item(input)?;
        Ok(rule)
    }

    fn trigger(&mut self, input: &mut Cursor, forced: bool) -> Parsed<(Trigger, Response)> {
        let trigger = if input.word("always").is_some() {
            Trigger::Always
        } else if input.word("after").is_some() {
            Trigger::After(self.time(input)?)
        } else if input.word("every").is_some() {
            Trigger::Every(self.time(input)?)
        } else if input.word("ignore").is_some() {
            return Ok((Trigger::Input(self.pattern(input)?), Response::Ignore));
        } else if input.word("defer").is_some() {
            let pattern = self.pattern(input)?;
            let time = input.word("for").map(|_| self.time(input)).transpose()?;
            return Ok((Trigger::Input(pattern), Response::Defer(time)));
        } else if input.word("on").is_none() && forced {
            return Err(self.expected(input, "`on`", "write `force on Input => Target;`"));
        } else if input.word("update").is_some() {
            Trigger::Update
        } else if input.word("done").is_some() {
            Trigger::Done
        } else {
            Trigger::Input(self.pattern(input)?)
        };
        Ok((trigger, Response::Fire))
    }

    pub(super) fn time(&mut self, input: &mut Cursor) -> Parsed<Rust> {
        let time = self.expression(input, "a time");
        let Some(unit) = ["s", "ms", "us"].into_iter().find(|unit| input.word(unit).is_some()) else { return Ok(time) };
        let (place, help) = (time.place.to(input.last_span()), format!("write `{}{unit}`", time.text()));
        Err(self.diagnostics.error(place, "a unit follows its number with no space", help))
    }

    /// Takes the clauses in any order, so that one out of place is the only mistake reported.
    fn clauses(&mut self, input: &mut Cursor, rule: &mut Rule, only: &mut Branch) -> Parsed<()> {
        const CLAUSES: [&str; 5] = ["an `in` condition", "an `if` guard", "the target", "`do`", "`raise`"];
        let (mut seen, mut last) = ([false; CLAUSES.len()], 0);
        loop {
            let is_over = input.after_block() && at_extension(input);
            let Some(keyword) = input.peek_span().filter(|_| !is_over) else { return Ok(()) };
            let clause = if input.word("in").is_some() {
                rule.cond = Some(self.cond(input, 0)?);
                0
            } else if input.word("if").is_some() {
                rule.guard = Some(self.guard(input)?);
                1
            } else if input.symbol("=>").is_some() {
                self.after_arrow(input, rule, only)?;
                2
            } else if let Some(arrow) = input.symbol("->") {
                self.diagnostics.error(arrow, "a rule's arrow is `=>`, not `->`", "write `=>`");
                self.after_arrow(input, rule, only)?;
                2
            } else if input.word("do").is_some() {
                only.action = Some(self.action(input)?);
                3
            } else if let Some(block) = input.group(Delimiter::Brace) {
                return Err(self.stray_block(&block));
            } else if input.peek_word(0) == Some("raise") {
                only.raises = self.raises(input)?;
                4
            } else if let Some(slip) = self.slip(input, rule, only) {
                return Err(slip);
            } else {
                return Ok(());
            };
            if clause > 1 && !matches!(rule.response, Response::Fire) {
                let cause = "`ignore` and `defer` have no target, `do` or `raise`";
                return Err(self.diagnostics.error(keyword, cause, "remove it, or write a rule with `on`"));
            } else if let Some(pick) = rule.pick.as_ref().filter(|_| only.action.is_some() || !only.raises.is_empty()) {
                let cause = format!("a rule with `{}` has no `do` or `raise` of its own", pick.word());
                return Err(self.diagnostics.error(keyword, cause, "write it in each branch, after the target"));
            } else if seen[clause] {
                return Err(self.diagnostics.error(
                    keyword,
                    format!("this rule has {} already", CLAUSES[clause]),
                    ORDER,
                ));
            } else if clause < last {
                self.diagnostics.error(keyword, format!("{} goes before {}", CLAUSES[clause], CLAUSES[last]), ORDER);
            }
            (seen[clause], last) = (true, last.max(clause));
        }
    }

    fn after_arrow(&mut self, input: &mut Cursor, rule: &mut Rule, only: &mut Branch) -> Parsed<()> {
        match self.pick(input)? {
            Some((pick, branches)) => (rule.pick, rule.branches) = (Some(pick), branches),
            None => only.target = Some(self.target(input)?),
        }
        Ok(())
    }

    /// The block after `do`.
    pub(super) fn action(&mut self, input: &mut Cursor) -> Parsed<Rust> {
        input
            .group(Delimiter::Brace)
            .map(Rust::group)
            .ok_or_else(|| self.expected(input, "a block", "write `do { … }`"))
    }

    /// Names the likely mistakes where a rule could end, but goes on.
    fn slip(&mut self, input: &Cursor, rule: &Rule, only: &Branch) -> Option<Reported> {
        let is_name = |ahead| input.peek_word(ahead).is_some_and(|word| word.starts_with(char::is_uppercase));
        let is_bare = rule.pick.is_none() && only.target.is_none() && only.action.is_none() && only.raises.is_empty();
        let has_inputs = is_bare && matches!(rule.trigger, Trigger::Input(_)) && rule.guard.is_none();
        let wants_target = is_bare && matches!(rule.response, Response::Fire);
        let is_pop = only.target.as_ref().is_some_and(|target| target.verb == Verb::Pop);
        let (cause, help) = match (input.peek_char(0), input.peek_word(0)) {
            (Some(','), _) if has_inputs && is_name(1) => ("alternatives are not joined with `,`", "write `Up | Down`"),
            (Some('.'), _) if rule.cond.is_some() && is_bare => ("`in` takes only states", "test a value with `if`"),
            (Some('=' | ':'), _) if wants_target => ("a rule's arrow is `=>`", "write `=> State`"),
            (_, Some(_)) if wants_target && is_name(0) => ("a target needs `=>` before it", "write `=> State`"),
            (_, Some(_)) if is_pop && is_name(0) => ("`pop` returns to whatever was covered", "remove the name"),
            (_, Some("else")) => ("a rule has no `else`", "write a second rule below this one, with no condition"),
            (_, Some("for")) => ("only `defer` takes `for`", "write it right after the input: `defer Jump for 150ms`"),
            _ => return None,
        };
        Some(self.diagnostics.error(input.peek_span()?, cause, help))
    }

    pub(super) fn stray_block(&mut self, block: &Group) -> Reported {
        let inside = Cursor::inside(block);
        if inside.peek_char(1) == Some(':') && inside.peek_char(2) != Some(':') {
            self.diagnostics.error(block.span(), "a target's values go in parentheses", "write `Target(speed: 3.0)`")
        } else {
            self.missing_do(block.span())
        }
    }

    pub(super) fn raises(&mut self, input: &mut Cursor) -> Parsed<Vec<Raise>> {
        let mut raises = Vec::new();
        while input.word("raise").is_some() {
            // A `macro_rules!` passes `Hit(3)` as one invisible group.
            let mut fragment = input.group(Delimiter::None).as_ref().map(Cursor::inside);
            let is_fragment = fragment.is_some();
            let input = fragment.as_mut().unwrap_or(&mut *input);
            let variant = self.name(input, "an input")?;
            if input.at_symbol("::") {
                let help = format!("remove `{variant}::`");
                return Err(self.diagnostics.error(&variant, "an input is written without its enum", help));
            }
            let payload = input.group(Delimiter::Parenthesis).or_else(|| input.group(Delimiter::Brace));
            if is_fragment && !input.is_empty() {
                return Err(self.expected(
                    input,
                    "the end of the input",
                    "write a variant with its payload, such as `Hit(3)`",
                ));
            } else if let Some(payload) = &payload {
                let whole = Rust::new(quote!(#variant #payload), payload.span().into());
                if self.checked::<syn::Expr>(whole, "a payload", "write it as for any enum").broken {
                    self.lose(TokenTree::from(variant).into());
                    continue;
                }
            }
            raises.push(Raise { variant, payload: payload.map(|group| (group.delimiter(), Rust::group(group))) });
        }
        Ok(raises)
    }

    pub(super) fn target(&mut self, input: &mut Cursor) -> Parsed<Target> {
        let start = input.position();
        let verbs = [("reenter", Verb::Reenter), ("push", Verb::Push), ("pop", Verb::Pop)];
        let verb = verbs.into_iter().find_map(|(word, verb)| input.word(word).map(|_| verb)).unwrap_or(Verb::Go);
        let mut destinations = Vec::new();
        if verb == Verb::Pop {
            return Ok(Target { place: input.place_since(start), verb, destinations });
        }
        loop {
            destinations.push(self.destination(input)?);
            let Some(and) = input.symbol("&") else { break };
            if verb == Verb::Push {
                return Err(self.diagnostics.error(
                    and,
                    "`push` takes one overlay",
                    "push the others by rules of their own",
                ));
            }
        }
        Ok(Target { place: input.place_since(start), verb, destinations })
    }

    fn destination(&mut self, input: &mut Cursor) -> Parsed<Destination> {
        // The next item's first word is no target: the user has not typed one yet.
        let is_next_item = at_item(input)
            && input.peek_word(0) != Some("cooldown")
            && (input.peek_word(1).is_some() || input.at_group(1, Delimiter::Brace));
        if is_next_item || input.peek_word(0).map_or(!input.at_group(0, Delimiter::None), |word| word == "do") {
            let help = "name a state; a rule that only acts has no `=>`: `on Input do { … }`";
            return Err(self.expected(input, "a target", help));
        }
        let deep = input.word("deep").is_some();
        if input.word("history").is_some() {
            let name = self.path(input, "a state's name")?;
            let otherwise = input.word("else").map(|_| self.path(input, "a state's name")).transpose()?;
            if let Some(values) = input.group(Delimiter::Parenthesis) {
                let help = "give the fields defaults: history starts data afresh from them";
                return Err(self.diagnostics.error(values.span(), "`history` takes no values", help));
            }
            return Ok(Destination {
                name,
                values: Vec::new(),
                intact: true,
                history: Some(History { deep, otherwise }),
            });
        } else if deep {
            return Err(self.expected(input, "`history`", "write `deep history State`"));
        }
        self.plain_destination(input, "a target")
    }

    /// A state, perhaps with values.
    pub(super) fn plain_destination(&mut self, input: &mut Cursor, what: &str) -> Parsed<Destination> {
        let name = self.path(input, what)?;
        if let Some(dot) = input.symbol(".") {
            return Err(self.diagnostics.error(
                dot,
                "the names in a path are joined with `::`",
                format!("write `{name}::…`"),
            ));
        }
        let errors = self.diagnostics.error_count();
        let values = input.group(Delimiter::Parenthesis).map(|group| self.values(&group)).unwrap_or_default();
        Ok(Destination { name, values, intact: errors == self.diagnostics.error_count(), history: None })
    }

    pub(super) fn path(&mut self, input: &mut Cursor, what: &str) -> Parsed<StatePath> {
        // A `macro_rules!` passes a `$path` as one invisible group.
        if let Some(fragment) = input.group(Delimiter::None) {
            let inside = &mut Cursor::inside(&fragment);
            let path = self.path(inside, what)?;
            return if inside.is_empty() {
                Ok(path)
            } else {
                Err(self.expected(inside, "`::`", "write `Scout::Walk`"))
            };
        }
        let (start, mut segments) = (input.position(), vec![self.name(input, what)?]);
        while input.symbol("::").is_some() {
            segments.push(self.name(input, "a state's name")?);
        }
        Ok(StatePath { segments, place: input.place_since(start) })
    }

    pub(super) fn cond(&mut self, input: &mut Cursor, depth: usize) -> Parsed<Cond> {
        self.joined(input, "|", "||", Cond::Any, |parser, input| {
            parser.joined(input, "&", "&&", Cond::All, |parser, input| parser.cond_operand(input, depth))
        })
    }

    fn joined(
        &mut self,
        input: &mut Cursor,
        symbol: &str,
        doubled: &str,
        join: fn(Vec<Cond>) -> Cond,
        operand: impl Fn(&mut Self, &mut Cursor) -> Parsed<Cond>,
    ) -> Parsed<Cond> {
        let mut parts = vec![operand(self, input)?];
        loop {
            if let Some(slip) = input.symbol(doubled) {
                self.diagnostics.error(
                    slip,
                    format!("states are not joined with `{doubled}`"),
                    format!("write `{symbol}`"),
                );
            } else if input.symbol(symbol).is_none() {
                return Ok(if parts.len() == 1 { parts.remove(0) } else { join(parts) });
            }
            parts.push(operand(self, input)?);
        }
    }

    fn cond_operand(&mut self, input: &mut Cursor, depth: usize) -> Parsed<Cond> {
        let negated = input.symbol("!").is_some();
        let group =
            (!negated).then(|| input.group(Delimiter::Parenthesis).or_else(|| input.group(Delimiter::None))).flatten();
        if !negated && group.is_none() {
            return self.path(input, "a state's name").map(Cond::In);
        }
        // `!(…)` is one level, not two.
        let depth = depth + usize::from(!negated || !input.at_group(0, Delimiter::Parenthesis));
        if depth > MAX_DEPTH {
            let cause = format!("conditions may nest {MAX_DEPTH} deep, and this is deeper");
            return Err(self.diagnostics.error(input.last_span(), cause, "write it with fewer `!` and parentheses"));
        }
        let Some(group) = group else { return Ok(Cond::Not(Box::new(self.cond_operand(input, depth)?))) };
        let inside = &mut Cursor::inside(&group);
        let cond = self.cond(inside, depth)?;
        if inside.is_empty() { Ok(cond) } else { Err(self.expected(inside, "`&` or `|`", "join the states' names")) }
    }
}
