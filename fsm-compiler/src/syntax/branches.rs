//! `match`, `random` and `best` with their branches, and `initial`.

use proc_macro2::{Delimiter, Group, TokenTree};

use super::cursor::Cursor;
use super::scan::skip_fragment;
use super::{Branch, Initial, Parsed, Parser, Pick, Rust, Target, Verb};

const ARM: &str = "write each arm like `Ok(level) => Playing(level),`";
const OPTION: &str = "write each option like `3 if ai.is_near() => Slam,`";

/// Reads one piece of a branch into it.
type Piece<'p> = fn(&mut Parser<'p>, &mut Cursor, &mut Branch) -> Parsed<()>;

impl<'p> Parser<'p> {
    /// `None` if a plain target comes next, which may be a state that is called `random` or `best`.
    pub(super) fn pick(&mut self, input: &mut Cursor) -> Parsed<Option<(Pick, Vec<Branch>)>> {
        let has_roll = input.at_group(1, Delimiter::Parenthesis);
        let has_options = input.at_group(1 + usize::from(has_roll), Delimiter::Brace);
        if input.word("match").is_some() {
            let (scrutinee, arms) = self.scrutinee(input)?;
            return Ok(Some((Pick::Match(scrutinee), self.branches(&arms, Self::arm, Self::consequence)?)));
        }
        let Some(keyword) = has_options.then(|| input.word("random").or_else(|| input.word("best"))).flatten() else {
            return Ok(None);
        };
        let is_random = input.trees_since(input.position() - 1).any(|word| word.to_string() == "random");
        let pick = match (input.group(Delimiter::Parenthesis), is_random) {
            (Some(roll), true) => Pick::Random(self.roll(&roll)?),
            (None, false) => Pick::Best,
            (None, true) => {
                let help = "give it an `f32` from 0 to 1, out of your own generator: `random(world.roll()) { … }`";
                return Err(self.diagnostics.error(keyword, "`random` needs a roll", help));
            }
            (Some(roll), false) => {
                return Err(self.diagnostics.error(
                    roll.span(),
                    "`best` takes no roll",
                    "remove it, or write `random`",
                ));
            }
        };
        let options = input.group(Delimiter::Brace).ok_or_else(|| self.expected(input, "`{`", OPTION))?;
        Ok(Some((pick, self.branches(&options, Self::option, Self::consequence)?)))
    }

    /// What follows the word `initial`.
    pub(super) fn initial(&mut self, input: &mut Cursor) -> Parsed<Initial> {
        let start = input.position();
        if input.word("match").is_some() {
            let (scrutinee, arms) = self.scrutinee(input)?;
            let arms = self.branches(&arms, Self::arm, Self::start)?;
            return Ok(Initial { place: input.place_since(start), scrutinee: Some(scrutinee), arms });
        }
        let mut only = Branch::empty(self.mark(), input.last_span().into());
        self.start(input, &mut only)?;
        Ok(Initial { place: input.place_since(start), scrutinee: None, arms: vec![only] })
    }

    /// The expression after `match`, and the arms.
    fn scrutinee(&mut self, input: &mut Cursor) -> Parsed<(Rust, Group)> {
        let (start, keyword) = (input.position(), input.last_span());
        skip_fragment(input, false);
        let mut trees = Vec::from_iter(input.trees_since(start).cloned());
        match trees.pop() {
            Some(TokenTree::Group(arms)) if arms.delimiter() == Delimiter::Brace && !trees.is_empty() => {
                let expression = &mut Cursor::new(trees.into_iter().collect(), keyword);
                Ok((self.expression(expression, "an expression"), arms))
            }
            _ => {
                let help = "write it like `match world.load() { Ok(level) => Playing(level), Err(_) => Failed }`";
                Err(self.diagnostics.error(keyword, "`match` needs an expression, and arms in braces", help))
            }
        }
    }

    fn roll(&mut self, group: &Group) -> Parsed<Rust> {
        let inside = &mut Cursor::inside(group);
        let roll = self.expression(inside, "a roll");
        inside.symbol(",");
        if inside.is_empty() { Ok(roll) } else { Err(self.expected(inside, "`)`", "`random` takes one roll")) }
    }

    /// One broken branch breaks them all, as rustc would find a `match` without it incomplete.
    fn branches(&mut self, group: &Group, head: Piece<'p>, tail: Piece<'p>) -> Parsed<Vec<Branch>> {
        let errors = self.diagnostics.error_count();
        let branches = self.separated(group, true, |parser, input, attrs| {
            parser.only_docs(&attrs, "branch");
            let (start, mut branch) = (input.position(), Branch::empty(parser.mark(), group.span().into()));
            head(parser, input, &mut branch)?;
            branch.guard = input.word("if").map(|_| parser.guard(input)).transpose()?;
            branch.head = input.place_since(start);
            let help = if branch.weight.is_some() { OPTION } else { ARM };
            input.symbol("=>").ok_or_else(|| parser.expected(input, "`=>`", help))?;
            tail(parser, input, &mut branch).map(|()| Branch { end: input.last_span(), ..branch })
        });
        if errors < self.diagnostics.error_count() {
            return Err(self.diagnostics.last_error());
        } else if branches.is_empty() {
            return Err(self.diagnostics.error(group.span(), "there is no branch to pick", "add one, or remove this"));
        }
        Ok(branches)
    }

    fn arm(&mut self, input: &mut Cursor, branch: &mut Branch) -> Parsed<()> {
        let start = input.position();
        let at_clause = |input: &Cursor| input.at_symbol("=>") || matches!(input.peek_word(0), Some("if" | "in"));
        while !(input.is_empty() || input.at_symbol(",") || at_clause(input)) {
            input.bump();
        }
        if input.position() == start {
            return Err(self.expected(input, "a pattern", ARM));
        }
        branch.pattern = Some(self.parsed_pattern(input.since(start), input.place_since(start), ARM)?);
        match input.word("in") {
            Some(keyword) => Err(self.diagnostics.error(keyword, "an arm has no `in`", "write `if self.is(State)`")),
            None => Ok(()),
        }
    }

    fn option(&mut self, input: &mut Cursor, branch: &mut Branch) -> Parsed<()> {
        if let Some(wildcard) = input.word("_") {
            let help = "give it a number; for a last resort, write a second rule below this one";
            return Err(self.diagnostics.error(wildcard, "an option begins with its weight", help));
        }
        branch.weight = Some(self.expression(input, "a weight"));
        branch.cond = input.word("in").map(|_| self.cond(input, 0)).transpose()?;
        Ok(())
    }

    /// What follows the `=>` of a rule's branch.
    fn consequence(&mut self, input: &mut Cursor, branch: &mut Branch) -> Parsed<()> {
        let start = input.position();
        if input.at_group(0, Delimiter::Brace) || matches!(input.peek_word(0), Some("do" | "raise")) {
            return Err(self.expected(input, "a target or `stay`", "a branch that only acts reads `stay do { … }`"));
        } else if self.pick_comes(input) {
            skip_fragment(input, false);
            let help = "match on a tuple of both, or lead to a state whose `always` picks further";
            return Err(self.diagnostics.error(input.place_since(start), "a branch cannot pick again", help));
        } else if input.word("stay").is_none() {
            branch.target = Some(self.target(input)?);
        }
        if let Some(block) = input.group(Delimiter::Brace) {
            return Err(self.stray_block(&block));
        }
        branch.action = input.word("do").map(|_| self.action(input)).transpose()?;
        branch.raises = self.raises(input)?;
        Ok(())
    }

    fn pick_comes(&self, input: &Cursor) -> bool {
        let has_options = input.at_group(1, Delimiter::Brace) || input.at_group(2, Delimiter::Brace);
        input.peek_word(0).is_some_and(|word| word == "match" || (matches!(word, "random" | "best") && has_options))
    }

    /// The states that an `initial` names, or one of its arms.
    fn start(&mut self, input: &mut Cursor, branch: &mut Branch) -> Parsed<()> {
        let (start, mut destinations) = (input.position(), Vec::new());
        let is_verb = matches!(input.peek_word(0), Some("history" | "deep" | "push" | "reenter"));
        if (is_verb && input.peek_word(1).is_some())
            || (branch.pattern.is_some() && input.peek_word(0) == Some("stay"))
            || self.pick_comes(input)
        {
            let help = "`initial` takes states with their values, or one `match` over those";
            let error = self.expected(input, "a state's name", help);
            skip_fragment(input, false);
            return Err(error);
        }
        while destinations.is_empty() || input.symbol("&").is_some() {
            destinations.push(self.plain_destination(input, "a state's name")?);
        }
        branch.target = Some(Target { place: input.place_since(start), verb: Verb::Go, destinations });
        match input.word("do").or_else(|| input.word("raise")) {
            Some(word) => {
                Err(self.diagnostics.error(word, "`initial` has no `do` or `raise`", "write it in an `enter` hook"))
            }
            None => Ok(()),
        }
    }
}
