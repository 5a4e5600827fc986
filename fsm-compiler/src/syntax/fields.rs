//! Lists with commas: a state's fields, a target's values, and the inputs.

use proc_macro2::{Delimiter, Group, Ident, TokenTree};

use super::attrs::is_off;
use super::cursor::Cursor;
use super::{Attr, Field, Parsed, Parser, PayloadField, Rust, Variant};

impl Parser<'_> {
    /// Parses each element after its attributes, and carries on at the next comma after a broken one.
    fn list<T>(
        &mut self,
        group: &Group,
        element: impl FnMut(&mut Self, &mut Cursor, Vec<Attr>) -> Parsed<T>,
    ) -> Vec<T> {
        self.separated(group, false, element)
    }

    /// The same. Those that `are_arms` need no comma after a block.
    pub(super) fn separated<T>(
        &mut self,
        group: &Group,
        are_arms: bool,
        mut element: impl FnMut(&mut Self, &mut Cursor, Vec<Attr>) -> Parsed<T>,
    ) -> Vec<T> {
        let (input, mut elements) = (&mut Cursor::inside(group), Vec::new());
        while !input.is_empty() {
            let start = input.position();
            let attrs = self.attrs(input);
            let is_on = !is_off(&attrs);
            // An element that took no token has been reported, and trying again would never end.
            if let Some(parsed) = element(self, input, attrs).ok().filter(|_| input.position() > start) {
                elements.extend(is_on.then_some(parsed));
                if input.is_empty() || input.symbol(",").is_some() || (are_arms && input.after_block()) {
                    continue;
                }
                self.expected(input, "`,`", "put a comma between the items of this list");
                if input.symbol(";").is_some() || input.peek_word(0).is_some() || input.at_symbol("#") {
                    continue;
                }
            }
            while !input.is_empty() && input.symbol(",").is_none() {
                input.bump();
            }
            self.lose(input.since(start));
        }
        elements
    }

    fn typed_name(&mut self, input: &mut Cursor) -> Parsed<(Ident, Rust)> {
        if let Some(keyword) = input.word("pub") {
            self.diagnostics.error(keyword, "these fields are public already", "remove `pub`");
            input.group(Delimiter::Parenthesis);
        }
        let name = self.name(input, "a field's name")?;
        if input.at_symbol("::") || input.symbol(":").is_none() {
            let help = "write each field like `speed: f32`";
            return Err(self.diagnostics.error(&name, "a field needs a name and a type", help));
        }
        Ok((name, self.ty(input)))
    }

    fn field_attrs(&mut self, attrs: Vec<Attr>) -> Vec<Attr> {
        let (ours, others): (Vec<_>, _) = attrs.into_iter().partition(|attr| attr.name == "fsm");
        for attr in ours {
            self.diagnostics.error(attr.place, "`#[fsm]` cannot stand on a field", "put it on the state or the input");
        }
        others
    }

    pub(super) fn fields(&mut self, group: &Group, are_a_parts: bool) -> Vec<Field> {
        self.list(group, |parser, input, attrs| {
            let (attrs, constant) = (parser.field_attrs(attrs), input.word("const"));
            if let Some(keyword) = constant.filter(|_| !are_a_parts) {
                let help = "remove `const`, or declare a Rust constant beside the machine";
                parser.diagnostics.error(keyword, "only a part has `const` fields", help);
            }
            let (name, ty) = parser.typed_name(input)?;
            let default = input.symbol("=").map(|_| parser.expression(input, "a default"));
            Ok(Field { attrs, is_const: constant.is_some() && are_a_parts, name, ty, default })
        })
    }

    pub(super) fn values(&mut self, group: &Group) -> Vec<(Ident, Rust)> {
        self.list(group, |parser, input, attrs| {
            parser.only_docs(&attrs, "value");
            let stands_alone = input.peek(1).is_none() || input.peek_char(1) == Some(',');
            let is_labelled = matches!(input.peek_char(1), Some(':' | '=')) && input.peek_char(2) != input.peek_char(1);
            if input.peek_word(0).is_none_or(super::is_keyword) || !(stands_alone || is_labelled) {
                return Err(parser.expected(
                    input,
                    "a field's name",
                    "name the field that each value sets: `(speed: 3.0)`",
                ));
            }
            let name = parser.name(input, "a field's name")?;
            if let Some(equals) = input.symbol("=") {
                parser.diagnostics.error(equals, "a value follows a `:`", format!("write `{name}: …`"));
            } else if input.symbol(":").is_none() {
                let value = Rust::new(TokenTree::from(name.clone()).into(), (&name).into());
                return Ok((name, value));
            }
            Ok((name, parser.expression(input, "a value")))
        })
    }

    pub(super) fn variants(&mut self, group: &Group) -> Vec<Variant> {
        self.list(group, |parser, input, attrs| {
            let name = parser.name(input, "an input's name")?;
            let payload = input.group(Delimiter::Parenthesis).or_else(|| input.group(Delimiter::Brace));
            let payload = payload.map(|group| (group.delimiter(), parser.payload(&group)));
            let discriminant = input.symbol("=").map(|_| parser.expression(input, "a discriminant"));
            Ok(Variant { attrs, name, payload, discriminant })
        })
    }

    fn payload(&mut self, group: &Group) -> Vec<PayloadField> {
        self.list(group, |parser, input, attrs| {
            let attrs = parser.field_attrs(attrs);
            if group.delimiter() == Delimiter::Parenthesis {
                return Ok(PayloadField { attrs, name: None, ty: parser.ty(input) });
            }
            let (name, ty) = parser.typed_name(input)?;
            Ok(PayloadField { attrs, name: Some(name), ty })
        })
    }
}
