//! What stands in a state's braces: states, hooks, settings and claims. Rules have a file of their own.

use proc_macro2::{Delimiter, Ident, Span, TokenTree};

use super::cursor::Cursor;
use super::{
    Attr, Claim, Context, Hook, HookKind, Inputs, Kind, MAX_DEPTH, MAX_STATES, Parsed, Parser, Rust, State, Statement,
};
use crate::diagnostics::{Place, nearest};

/// The words with which an item can begin.
const ITEMS: [&str; 24] = [
    "state", "region", "overlay", "final", "on", "force", "always", "after", "every", "ignore", "defer", "enter",
    "exit", "update", "pause", "resume", "trace", "initial", "lock", "stack", "assert", "context", "inputs", "clock",
];

pub(super) fn at_item(input: &Cursor) -> bool {
    input.peek_word(0).is_some_and(|word| ITEMS.contains(&word)) || input.at_symbol("#")
}

impl Parser<'_> {
    /// Everything after the name of a state or of the machine.
    pub(super) fn state_body(
        &mut self,
        input: &mut Cursor,
        attrs: Vec<Attr>,
        kind: Kind,
        name: Ident,
        depth: usize,
    ) -> State {
        let fields = input.group(Delimiter::Parenthesis).map(|group| self.fields(&group)).unwrap_or_default();
        let mut state = State { attrs, fields, ..State::empty(kind, name) };
        if let Some(body) = input.group(Delimiter::Brace) {
            self.items(&mut Cursor::inside(&body), &mut state, depth);
            input.symbol(";");
        } else if kind == Kind::Machine {
            self.expected(input, "`{`", "put the machine's states in braces; it cannot have generic parameters");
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
            if self.item(input, attrs, state, depth).is_err() {
                self.skip_item(input, start);
            }
        }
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
            return self.unknown_item(input, attrs, state, depth);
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
                    let cause = format!("`{word}` is a setting of the whole machine");
                    self.diagnostics.error(keyword, cause, "move it out of this state, into the machine's own braces");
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
        if self.states > MAX_STATES || depth == MAX_DEPTH {
            self.too_large = true;
            let cause = match depth {
                MAX_DEPTH => format!("states may nest {MAX_DEPTH} deep, and `{name}` is deeper"),
                _ => format!("a machine may have 10,000 states, and `{name}` is one more"),
            };
            return Err(self.diagnostics.error(&name, cause, "split it into several machines"));
        }
        parent.children.push(self.state_body(input, attrs, kind, name, depth + 1));
        Ok(())
    }

    fn only_docs(&mut self, attrs: &[Attr], word: &str) {
        for attr in attrs.iter().filter(|attr| !attr.is_doc()) {
            self.diagnostics.error(attr.place, format!("this `{word}` takes no attribute"), "remove it");
        }
    }

    fn set_once<T>(&mut self, slot: Option<T>, value: T, word: &str, keyword: Span) -> Option<T> {
        if slot.is_some() {
            self.diagnostics.error(keyword, format!("`{word}` is given twice"), "keep one of them");
        }
        slot.or(Some(value))
    }

    fn setting(&mut self, input: &mut Cursor, attrs: Vec<Attr>, word: &str, keyword: Span) -> Parsed<()> {
        if word == "inputs"
            && input.at_group(1, Delimiter::Brace)
            && let Some(colon) = input.symbol(":")
        {
            self.diagnostics.error(colon, "a list of inputs takes no `:`", "remove it");
        }
        if word == "inputs"
            && let Some(list) = input.group(Delimiter::Brace)
        {
            let (old, variants) = (self.settings.inputs.take(), self.variants(&list));
            self.settings.inputs = self.set_once(old, Inputs::Generated { attrs, variants }, word, keyword);
            return self.end_of_item(input);
        }
        self.only_docs(&attrs, word);
        match word {
            "context" => {
                let name = self.context_name(input, keyword)?;
                let (old, ty) = (self.settings.context.take(), self.context_type(input));
                self.settings.context = self.set_once(old, Context { name, ty }, word, keyword);
            }
            "inputs" => {
                if input.symbol(":").is_none() {
                    let help = "write `inputs { Jump, Hit(u32) }`, or `inputs: Key;` for an enum of your own";
                    return Err(self.expected(input, "`{` or `:`", help));
                }
                let (old, ty) = (self.settings.inputs.take(), self.enum_name(input));
                self.settings.inputs = self.set_once(old, Inputs::Existing(ty), word, keyword);
            }
            _ => {
                self.settings.ticks = self.set_once(self.settings.ticks, keyword, word, keyword);
                if input.symbol(":").and_then(|_| input.word("ticks")).is_none() {
                    let help = "write `clock: ticks;`, or leave it out to count in `Duration`s";
                    return Err(self.expected(input, "`: ticks`", help));
                }
            }
        }
        self.end_of_item(input)
    }

    /// Takes `name:`. A context without one still gets its type, so that the methods have their parameter.
    fn context_name(&mut self, input: &mut Cursor, keyword: Span) -> Parsed<Ident> {
        const HELP: &str = "write `context world: World;`, with a name and a type";
        if input.peek_word(0).is_some() && input.peek_char(1) == Some(':') && input.peek_char(2) != Some(':') {
            let name = self.name(input, "the context's name")?;
            input.bump();
            return Ok(name);
        }
        let error = self.diagnostics.error(keyword, "the context needs a name and a type", HELP);
        input.symbol(":");
        let is_type = |word: &str| word.starts_with(char::is_uppercase) || matches!(word, "impl" | "dyn");
        if input.peek_word(0).is_some_and(is_type) { Ok(Ident::new("_context", keyword)) } else { Err(error) }
    }

    /// `initial`, `lock`, `stack` or `assert`.
    fn property(&mut self, input: &mut Cursor, word: &str, keyword: Span, state: &mut State) -> Parsed<()> {
        if let Some(colon) = input.symbol(":") {
            self.diagnostics.error(colon, format!("`{word}` takes no `:`"), "remove it");
        }
        match word {
            "initial" => {
                let name = self.name(input, "a state's name")?;
                state.initial = self.set_once(state.initial.take(), name, word, keyword);
            }
            "lock" => {
                let time = self.time(input)?;
                state.lock = self.set_once(state.lock.take(), time, word, keyword);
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
            return Ok(Statement::Reachable(self.name(input, "a state's name")?));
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
        let from = self.name(input, "a state's name")?;
        input.word("to").ok_or_else(|| self.expected(input, "`to`", HELP))?;
        Ok(Statement::NeverFrom(from, self.name(input, "a state's name")?))
    }

    fn hook(&mut self, input: &mut Cursor, attrs: Vec<Attr>, kind: HookKind, state: &mut State) -> Parsed<()> {
        let (keyword, word) = (input.last_span(), kind.word());
        let (list, body) = (input.group(Delimiter::Parenthesis), input.group(Delimiter::Brace));
        let example =
            [(HookKind::Update, "dt"), (HookKind::Trace, "event")].into_iter().find(|(other, _)| *other == kind);
        let parameter = match (example, &list) {
            (None, Some(list)) => {
                let help = format!("write `{word} {{ … }}`: the context and the states' data go by their own names");
                self.diagnostics.error(list.span(), format!("`{word}` takes no parameter"), help);
                None
            }
            (Some((_, example)), _) if list.is_some() || body.is_some() => {
                let mut inside = list.as_ref().map(Cursor::inside).filter(|inside| inside.peek(1).is_none());
                let name = inside
                    .as_mut()
                    .and_then(Cursor::ident)
                    .filter(|name| name == "_" || !super::is_keyword(&name.to_string()));
                if name.is_none() || body.is_none() {
                    let help =
                        format!("write `{word}({example}) {{ … }}`, or `{word};` for a method of the `Hooks` trait");
                    self.diagnostics.error(keyword, format!("`{word}` needs one parameter's name and a body"), help);
                }
                name.or(Some(Ident::new(example, keyword)))
            }
            _ => None,
        };
        let mut raises = self.raises(input)?;
        if let Some(raise) = raises.first().filter(|_| !matches!(kind, HookKind::Enter | HookKind::Exit)) {
            let help = "raise it from a rule, or from `enter` or `exit`";
            self.diagnostics.error(&raise.variant, format!("`{word}` cannot raise an input"), help);
            raises.clear();
        }
        if state.hooks.iter().any(|hook| hook.kind == kind) {
            self.diagnostics.error(
                keyword,
                format!("`{}` has a second `{word}` hook", state.name),
                "join them into one",
            );
        } else {
            state.hooks.push(Hook { attrs, kind, keyword, parameter, body: body.map(Rust::group), raises });
        }
        self.end_of_item(input)
    }
}
