//! `context`, `inputs` and `clock`.

use proc_macro2::{Delimiter, Ident, Span};

use super::cursor::Cursor;
use super::{Attr, Context, Inputs, Parsed, Parser};

impl Parser<'_> {
    pub(super) fn setting(&mut self, input: &mut Cursor, attrs: Vec<Attr>, word: &str, keyword: Span) -> Parsed<()> {
        if self.is_part {
            return self.part_setting(input, &attrs, word, keyword);
        }
        let lifetimes = if word == "inputs" { self.lifetimes(input) } else { Vec::new() };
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
            self.settings.inputs = self.set_once(old, Inputs::Generated { attrs, lifetimes, variants }, word, keyword);
            return self.end_of_item(input);
        }
        self.only_docs(&attrs, word);
        match word {
            "context" => {
                let name = self.context_name(input, keyword)?;
                let (old, ty) = (self.settings.context.take(), Some(self.context_type(input)));
                self.settings.context = self.set_once(old, Context { name, ty }, word, keyword);
            }
            "inputs" => {
                if let Some(lifetime) = lifetimes.first() {
                    let help = "write `inputs: Event<'_>;`";
                    self.diagnostics.error(&lifetime.ident, "an enum that exists needs no lifetime declared", help);
                }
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

    fn part_setting(&mut self, input: &mut Cursor, attrs: &[Attr], word: &str, keyword: Span) -> Parsed<()> {
        if word != "context" {
            let cause = format!("a part has no `{word}`: it takes the machine's");
            return Err(self.diagnostics.error(keyword, cause, "remove it"));
        }
        self.only_docs(attrs, word);
        let (old, name) = (self.settings.context.take(), self.name(input, "the context's name")?);
        if let Some(colon) = input.symbol(":") {
            let (place, help) = (colon.to(self.ty(input).place), format!("write `context {name};`"));
            self.diagnostics.error(place, "a part only names the context: its type is the machine's", help);
        }
        self.settings.context = self.set_once(old, Context { name, ty: None }, word, keyword);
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
}
