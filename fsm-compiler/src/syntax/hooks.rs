//! Hooks.

use proc_macro2::{Delimiter, Ident};

use super::cursor::Cursor;
use super::{Attr, Hook, HookKind, Parsed, Parser, Rust, State};

impl Parser<'_> {
    pub(super) fn hook(
        &mut self,
        input: &mut Cursor,
        attrs: Vec<Attr>,
        kind: HookKind,
        state: &mut State,
    ) -> Parsed<()> {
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
        if self.is_part && kind == HookKind::Trace {
            self.diagnostics.error(
                keyword,
                "`trace` stands only in the machine",
                "move it there: it gets the events of every state",
            );
        } else if self.is_part && body.is_none() && raises.is_empty() {
            let cause = format!("a bare `{word};` is a method of a machine's `Hooks` trait, and a part has none");
            self.diagnostics.error(
                keyword,
                cause,
                format!("give it a body, or write it in the machine: `in {} {{ {word}; }}`", state.name),
            );
        } else if state.hooks.iter().any(|hook| hook.kind == kind) {
            self.diagnostics.error(
                keyword,
                format!("`{}` has a second `{word}` hook", state.name),
                "join them into one",
            );
        } else {
            state.hooks.push(Hook {
                attrs,
                kind,
                keyword: keyword.into(),
                parameter,
                body: body.map(Rust::group),
                raises,
            });
        }
        self.end_of_item(input)
    }
}
