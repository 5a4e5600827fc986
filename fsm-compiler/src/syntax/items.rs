//! What stands in a state's braces. Rules, hooks and settings have files of their own.

use proc_macro2::{Delimiter, Ident, Span, TokenTree};

use super::attrs::is_off;
use super::cursor::Cursor;
use super::{
    Attr, Claim, Extension, HookKind, Kind, MAX_DEPTH, MAX_STATES, Mark, Parsed, Parser, State, Statement, plain_name,
};
use crate::diagnostics::{Place, nearest};

/// The words with which an item can begin.
const ITEMS: [&str; 25] = [
    "state", "region", "overlay", "final", "on", "force", "always", "after", "every", "ignore", "defer", "enter",
    "exit", "update", "pause", "resume", "trace", "initial", "lock", "stack", "assert", "context", "inputs", "clock",
    "cooldown",
];

pub(super) fn at_item(input: &Cursor) -> bool {
    input.peek_word(0).is_some_and(|word| ITEMS.contains(&word)) || input.at_symbol("#")
}

/// Whether `in Strike {` comes next.
pub(super) fn at_extension(input: &Cursor) -> bool {
    let mut last = 1;
    while input.peek_char(last + 1) == Some(':') && input.peek_char(last + 2) == Some(':') {
        last += 3;
    }
    input.peek_word(0) == Some("in") && input.at_group(last + 1, Delimiter::Brace)
}

impl Parser<'_> {
    pub(super) fn mark(&mut self) -> Mark {
        self.marks += 1;
        Mark { nth: self.marks, ..Mark::default() }
    }

    /// Everything after the name of a state or of the machine.
    pub(super) fn state_body(
        &mut self,
        input: &mut Cursor,
        attrs: Vec<Attr>,
        kind: Kind,
        name: Ident,
        depth: usize,
    ) -> State {
        let (is_part, is_timed) = (depth == 0 && self.is_part, attrs.iter().any(|attr| attr.has_option("timed")));
        let mut state = State { attrs, is_timed, mark: self.mark(), ..State::empty(kind, name) };
        match self.generics(input) {
            Some((generics, _)) if kind == Kind::Machine => self.settings.generics = generics,
            Some((_, place)) => {
                let help = if self.is_part {
                    "give the part a `const` field, or ask the context"
                } else {
                    "declare them on the machine"
                };
                self.diagnostics.error(place, "only a machine has generic parameters", help);
            }
            None => {}
        }
        state.fields =
            input.group(Delimiter::Parenthesis).map(|group| self.fields(&group, is_part)).unwrap_or_default();
        if let Some(colon) = input.symbol(":") {
            state.part = self.part_use(input).ok();
            if is_part {
                let help = format!("use the other in a state of this one: `part {} {{ state Inner: …; }}`", state.name);
                self.diagnostics.error(colon, "a part uses another only in one of its states", help);
            }
            if is_part || state.part.is_none() {
                state.part = None;
                self.lose_part();
                while !input.is_empty() && !input.at_group(0, Delimiter::Brace) && !input.at_symbol(";") {
                    input.bump();
                }
            }
        }
        if kind == Kind::Machine {
            self.settings.generics.where_clause = self.where_clause(input);
        }
        if let Some(body) = input.group(Delimiter::Brace) {
            self.items(&mut Cursor::inside(&body), &mut state, depth);
            input.symbol(";");
        } else if depth == 0 && state.part.is_none() {
            self.expected(input, "`{`", "put the states in braces");
            self.lost.get_or_insert_default();
        } else if self.end_of_item(input).is_err() {
            self.skip_item(input, input.position());
        }
        state
    }

    fn items(&mut self, input: &mut Cursor, state: &mut State, depth: usize) {
        while !input.is_empty() && !self.too_large {
            let attrs = self.attrs(input);
            let start = input.position();
            let item = if is_off(&attrs) { Self::item_that_is_off } else { Self::item };
            if item(self, input, attrs, state, depth).is_err() {
                self.skip_item(input, start);
            }
        }
    }

    /// It must parse, as in Rust. Nothing is left of it but the names of its states.
    fn item_that_is_off(&mut self, input: &mut Cursor, _: Vec<Attr>, state: &mut State, depth: usize) -> Parsed<()> {
        let (settings, states, uses) = (std::mem::take(&mut self.settings), self.states, self.uses.len());
        self.settings.generics = settings.generics.clone();
        let parsed = self.item(input, Vec::new(), &mut State::empty(state.kind, state.name.clone()), depth);
        (self.settings, self.states) = (settings, states);
        self.uses.truncate(uses);
        parsed
    }

    fn skip_item(&mut self, input: &mut Cursor, start: usize) {
        while !input.is_empty() && input.symbol(";").is_none() {
            if input.position() > start && at_item(input) && (input.after_block() || input.peek_word(1).is_some()) {
                break;
            }
            input.bump();
        }
        self.lose(input.since(start));
    }

    pub(super) fn end_of_item(&mut self, input: &mut Cursor) -> Parsed<()> {
        if input.symbol(";").is_some() {
            return Ok(());
        }
        if let Some(comma) = input.symbol(",") {
            self.diagnostics.error(comma, "items are not separated by commas", "end the item with `;`");
        } else if input.after_block() {
        } else if input.is_empty() || at_item(input) {
            self.diagnostics.error(input.last_span(), "missing `;` after this", "end the item with `;`");
        } else {
            return Err(self.expected(input, "`;`", "end the item with `;`"));
        }
        Ok(())
    }

    fn item(&mut self, input: &mut Cursor, attrs: Vec<Attr>, state: &mut State, depth: usize) -> Parsed<()> {
        let Some(word) = input.peek_word(0).and_then(|word| ITEMS.into_iter().find(|item| *item == word)) else {
            return match input.peek_word(0) {
                Some("use") if depth > 0 && self.is_part => {
                    Err(self.expected(input, "a state, a rule or a hook", "move `use` into the part's own braces"))
                }
                Some("use") => self.imports(input),
                _ if at_extension(input) => self.extension(input, &attrs, state, depth),
                _ => self.unknown_item(input, attrs, state, depth),
            };
        };
        if matches!(word, "on" | "force" | "always" | "after" | "every" | "ignore" | "defer") {
            if word != "on"
                || !matches!(input.peek_word(1), Some("enter" | "exit" | "entry"))
                || !input.at_group(2, Delimiter::Brace)
            {
                return self.rule(input, attrs).map(|rule| state.rules.push(rule));
            }
            input.bump();
            let hook = if input.peek_word(0) == Some("exit") { "exit" } else { "enter" };
            self.diagnostics.error(input.last_span(), "a hook has no `on`", format!("write `{hook} {{ … }}`"));
            input.mend(hook);
            return self.item(input, attrs, state, depth);
        }
        input.bump();
        let keyword = input.last_span();
        match word {
            "state" => self.child(input, attrs, Kind::State, state, depth),
            "region" => self.child(input, attrs, Kind::Region, state, depth),
            "overlay" => self.child(input, attrs, Kind::Overlay, state, depth),
            "final" => self.child(input, attrs, Kind::Final, state, depth),
            "context" | "inputs" | "clock" => {
                if depth > 0 {
                    let whole = if self.is_part { "part" } else { "machine" };
                    let help = format!("move it out of this state, into the {whole}'s own braces");
                    self.diagnostics.error(keyword, format!("`{word}` is a setting of the whole {whole}"), help);
                }
                self.setting(input, attrs, word, keyword)
            }
            _ => match HookKind::ALL.into_iter().find(|kind| kind.word() == word) {
                Some(kind) => self.hook(input, attrs, kind, state),
                None => {
                    self.only_docs(&attrs, word);
                    self.property(input, word, keyword, state)
                }
            },
        }
    }

    /// Names the word that is missing or misspelt.
    fn unknown_item(&mut self, input: &mut Cursor, attrs: Vec<Attr>, state: &mut State, depth: usize) -> Parsed<()> {
        const HELP: &str = "an item begins with a word such as `state`, `on`, `after` or `enter`";
        let (Some(word), Some(span)) = (input.peek_word(0).map(str::to_owned), input.peek_span()) else {
            return Err(self.expected(input, "a state, a rule or a hook", HELP));
        };
        if word.starts_with(char::is_uppercase) || word == "_" {
            let after = if matches!(input.peek(1), Some(TokenTree::Group(_))) { 2 } else { 1 };
            let goes_on = matches!(input.peek_word(after), Some("if" | "in" | "do" | "raise"))
                || matches!(input.peek_char(after), Some('=' | '-' | '|'));
            if goes_on {
                self.diagnostics.error(span, "a rule for an input begins with `on`", format!("write `on {word}`"));
                return self.rule(input, attrs).map(|rule| state.rules.push(rule));
            }
            if input.peek_word(1).is_none() && word != "_" {
                self.diagnostics.error(span, "a state begins with `state`", format!("write `state {word}`"));
                return self.child(input, attrs, Kind::State, state, depth);
            }
        }
        let near = nearest(&word, ITEMS.into_iter());
        let is_field = input.peek_char(1) == Some(':') && input.peek_char(2) != Some(':');
        // What these declare is used in the rest of the crate, so it must not get lost.
        let declares = |near: &&str| match *near {
            "state" | "region" | "overlay" | "final" | "context" => input.peek_word(1).is_some(),
            "inputs" => is_field || input.at_group(1, Delimiter::Brace),
            _ => false,
        };
        if let Some(meant) = near.filter(declares) {
            self.expected(input, "a state, a rule or a hook", &format!("did you mean `{meant}`?"));
            input.mend(meant);
            return self.item(input, attrs, state, depth);
        }
        let help = match (word.as_str(), near) {
            ("pub", _) => "remove it: all that is generated has the machine's visibility".to_owned(),
            ("entry", _) => "did you mean `enter`?".to_owned(),
            _ if input.peek_char(1) == Some('=') => format!("a rule for an input begins with `on`: write `on {word}`"),
            (_, Some(near)) if !is_field || near == "clock" => format!("did you mean `{near}`?"),
            _ if is_field => format!("fields go in parentheses after the name: `{}({word}: …)`", state.name),
            _ => HELP.to_owned(),
        };
        Err(self.expected(input, "a state, a rule or a hook", &help))
    }

    fn child(
        &mut self,
        input: &mut Cursor,
        attrs: Vec<Attr>,
        kind: Kind,
        parent: &mut State,
        depth: usize,
    ) -> Parsed<()> {
        if kind == Kind::Final
            && input.peek_word(1).is_some()
            && let Some(extra) = input.word("state")
        {
            self.diagnostics.error(extra, "`final` stands in place of `state`", "remove `state`");
        }
        let name = self.name(input, "a state's name")?;
        self.states += 1;
        self.check_size(&name, depth)?;
        self.homes.add(plain_name(&name), Some(&self.parent));
        let outer = self.parent.len();
        self.parent.extend(["::", &plain_name(&name)]);
        parent.children.push(self.state_body(input, attrs, kind, name, depth + 1));
        self.parent.truncate(outer);
        Ok(())
    }

    /// `in Strike { … }`.
    fn extension(&mut self, input: &mut Cursor, attrs: &[Attr], state: &mut State, depth: usize) -> Parsed<()> {
        self.only_docs(attrs, "in");
        input.bump();
        let target = self.path(input, "a state's name")?;
        self.check_size(target.last(), depth)?;
        let (mut body, outer) = (State::empty(Kind::State, target.last().clone()), self.parent.len());
        self.parent.push_str(&format!("::{target}"));
        if let Some(block) = input.group(Delimiter::Brace) {
            self.items(&mut Cursor::inside(&block), &mut body, depth + 1);
        }
        self.parent.truncate(outer);
        state.extensions.push(Extension { target, body });
        self.end_of_item(input)
    }

    fn check_size(&mut self, name: &Ident, depth: usize) -> Parsed<()> {
        if self.states > MAX_STATES || depth == MAX_DEPTH {
            self.too_large = true;
            let cause = match depth {
                MAX_DEPTH => format!("states may nest {MAX_DEPTH} deep, and `{name}` is deeper"),
                _ => format!("a machine may have 10,000 states, and `{name}` is one more"),
            };
            return Err(self.diagnostics.error(name, cause, "split it into several machines"));
        }
        Ok(())
    }

    pub(super) fn only_docs(&mut self, attrs: &[Attr], word: &str) {
        for attr in attrs.iter().filter(|attr| !attr.is_doc() && attr.name != "cfg") {
            self.diagnostics.error(attr.place, format!("this `{word}` takes no attribute"), "remove it");
        }
    }

    pub(super) fn set_once<T>(&mut self, slot: Option<T>, value: T, word: &str, keyword: Span) -> Option<T> {
        if slot.is_some() {
            self.diagnostics.error(keyword, format!("`{word}` is given twice"), "keep one of them");
        }
        slot.or(Some(value))
    }

    /// `initial`, `lock`, `cooldown`, `stack` or `assert`.
    fn property(&mut self, input: &mut Cursor, word: &str, keyword: Span, state: &mut State) -> Parsed<()> {
        if let Some(colon) = input.symbol(":") {
            self.diagnostics.error(colon, format!("`{word}` takes no `:`"), "remove it");
        }
        match word {
            "initial" => {
                let initial = self.initial(input)?;
                state.initial = self.set_once(state.initial.take(), initial, word, keyword);
            }
            "lock" => {
                let time = self.time(input)?;
                state.lock = self.set_once(state.lock.take(), time, word, keyword);
            }
            "cooldown" => {
                let time = self.time(input)?;
                state.cooldown = self.set_once(state.cooldown.take(), time, word, keyword);
            }
            "stack" => {
                let depth = match input.peek(0) {
                    Some(TokenTree::Literal(literal)) => syn::Lit::new(literal.clone()),
                    _ => syn::Lit::Bool(syn::LitBool::new(false, keyword)),
                };
                let syn::Lit::Int(depth) = depth else {
                    return Err(self.expected(
                        input,
                        "a whole number",
                        "write how many overlays may be stacked: `stack 4;`",
                    ));
                };
                input.bump();
                let stack = (Place::from(keyword).to(input.last_span()), depth.base10_parse().unwrap_or(usize::MAX));
                state.stack = self.set_once(state.stack.take(), stack, word, keyword);
            }
            _ => {
                let statement = self.statement(input)?;
                state.claims.push(Claim { place: Place::from(keyword).to(input.last_span()), statement });
            }
        }
        self.end_of_item(input)
    }

    fn statement(&mut self, input: &mut Cursor) -> Parsed<Statement> {
        const HELP: &str = "write `assert never A & B;`, `assert never from A to B;` or `assert reachable A;`";
        if input.word("reachable").is_some() {
            return Ok(Statement::Reachable(self.path(input, "a state's name")?));
        }
        if input.word("never").is_none() {
            let error = self.expected(input, "`never` or `reachable`", HELP);
            // Here it begins no rule.
            input.word("always");
            return Err(error);
        }
        if input.word("from").is_none() {
            return Ok(Statement::Never(self.cond(input, 0)?));
        }
        let from = self.path(input, "a state's name")?;
        input.word("to").ok_or_else(|| self.expected(input, "`to`", HELP))?;
        Ok(Statement::NeverFrom(from, self.path(input, "a state's name")?))
    }
}
