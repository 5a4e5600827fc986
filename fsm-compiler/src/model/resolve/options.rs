//! `#[fsm(…)]`, and which other attributes may stand where.

use std::ops::RangeInclusive;

use proc_macro2::TokenTree;
use quote::quote_spanned;

use super::Resolver;
use crate::model::options::LINT_NAMES;
use crate::model::{Derive, HookKind, Level, Lint, Lints};
use crate::syntax::{Attr, Inputs, is_path, is_symbol, split_at_commas};

/// What attributes stand on.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Host {
    Machine,
    State { has_fields: bool },
    Input,
    Rule,
    Hook,
}

impl Resolver<'_, '_> {
    /// Returns the lint levels, and refuses attributes that would have nothing to go on.
    pub(super) fn read_attrs(&mut self, attrs: &[Attr], host: Host, inherited: Lints) -> Lints {
        let mut levels = [None; LINT_NAMES.len()];
        for attr in attrs.iter().filter(|attr| !matches!(attr.name.as_str(), "doc" | "allow")) {
            let help = match (attr.name.as_str(), host) {
                ("fsm", Host::Hook) => "put it on the state",
                ("fsm", _) => {
                    let options = split_at_commas(attr.arguments.clone().unwrap_or_default());
                    if options.is_empty() {
                        self.diagnostics.error(attr.place, "`fsm` needs an option", "write `#[fsm(allow(dead_end))]`");
                    }
                    options.iter().for_each(|option| self.option(option, host, &mut levels));
                    continue;
                }
                ("serde", Host::State { has_fields: false }) => {
                    "it is about a state's fields, and this one has none; if the state is renamed, write `#[fsm(was = \"Old\")]`"
                }
                (_, Host::State { has_fields: false }) => {
                    "a state's attributes go on its data, and this one has no fields"
                }
                (_, Host::Rule | Host::Hook) => "only doc comments, `#[allow(…)]` and `#[fsm(…)]` can",
                _ => continue,
            };
            self.diagnostics.error(attr.place, format!("`#[{}]` cannot stand here", attr.name), help);
        }
        let [named @ .., all] = levels;
        // A chart that denies all warnings still compiles when a release adds one.
        let all = |lint| all.filter(|level| lint != Lint::NoEffect as usize || matches!(level, Level::Allow));
        Lints(std::array::from_fn(|lint| named[lint].or(all(lint)).unwrap_or(inherited.0[lint])))
    }

    fn option(&mut self, option: &[TokenTree], host: Host, levels: &mut [Option<Level>; LINT_NAMES.len()]) {
        const OPTIONS: [&str; 14] = [
            "allow",
            "deny",
            "exhaustive",
            "typestate",
            "timed",
            "start_in",
            "explain",
            "nested",
            "bevy",
            "derive_states",
            "max_steps",
            "queue",
            "was",
            "removed",
        ];
        let [first, rest @ ..] = option else { return };
        let (name, span) = (first.to_string(), first.span());
        let (cause, help) = match (name.as_str(), rest) {
            ("allow" | "deny", [TokenTree::Group(list)]) => {
                for lint in split_at_commas(list.stream()) {
                    let written: String = lint.iter().map(TokenTree::to_string).collect();
                    match LINT_NAMES.iter().position(|known| *known == written) {
                        Some(lint) => levels[lint] = Some(if name == "allow" { Level::Allow } else { Level::Deny }),
                        None => {
                            let help = self.diagnostics.suggest(&written, "names", LINT_NAMES.into_iter());
                            self.broken::<()>(lint[0].span(), format!("there is no warning called `{written}`"), help);
                        }
                    }
                }
                return;
            }
            ("allow" | "deny", _) => (format!("`{name}` needs a list"), format!("write `{name}(dead_end)`")),
            (name, _) if !OPTIONS.contains(&name) => {
                (format!("there is no option `{name}`"), self.diagnostics.suggest(name, "options", OPTIONS.into_iter()))
            }
            ("timed", []) | ("was" | "removed", _) if matches!(host, Host::Machine | Host::State { .. }) => return,
            ("timed", []) | ("was" | "removed", _) => {
                (format!("`{name}` is about a state or the machine"), "move it there".to_owned())
            }
            _ if host != Host::Machine && name != "timed" => {
                (format!("`{name}` is about the whole machine"), "move it there".to_owned())
            }
            ("exhaustive" | "typestate", []) => match &self.syntax.settings.inputs {
                Some(Inputs::Existing(ty)) => (
                    format!("`{name}` needs to see the variants, which `inputs: {}` hides", ty.text()),
                    "declare them here with `inputs { … }`".to_owned(),
                ),
                _ if name == "exhaustive" => return self.model.options.exhaustive = true,
                _ => return self.model.options.typestate = true,
            },
            ("derive_states", [TokenTree::Group(list)])
                if split_at_commas(list.stream()).iter().all(|it| is_path(it)) =>
            {
                let derives = split_at_commas(list.stream()).into_iter().map(Derive::new);
                return self.model.options.derive_states.get_or_insert_default().extend(derives);
            }
            ("derive_states", _) => (
                "`derive_states` needs a list of traits".to_owned(),
                "write `derive_states(serde::Serialize)`".to_owned(),
            ),
            ("bevy", []) => return self.model.options.bevy = Some(quote_spanned!(span=> ::fsm_bevy)),
            ("bevy", [equals, path @ ..]) if is_symbol(Some(equals), '=') && is_path(path) => {
                return self.model.options.bevy = Some(path.iter().cloned().collect());
            }
            ("bevy", _) => (
                "`bevy` takes only the path of the crate `fsm-bevy`".to_owned(),
                "write `#[fsm(bevy)]`, or `#[fsm(bevy = my_name_for_it)]`".to_owned(),
            ),
            ("nested", []) => return self.model.options.nested = true,
            ("start_in", []) => return self.model.options.start_in = true,
            ("explain", []) if self.syntax.root.hooks.iter().any(|hook| hook.kind == HookKind::Trace) => {
                return self.model.options.explain = true;
            }
            ("explain", []) if self.is_lost("trace") => return,
            ("explain", []) => (
                "`explain` tells the `trace` hook, and this machine has none".to_owned(),
                "add one, such as `trace(event) { println!(\"{event}\") }`".to_owned(),
            ),
            ("exhaustive" | "typestate" | "timed" | "start_in" | "explain" | "nested", _) => {
                (format!("`{name}` takes no value"), format!("write `#[fsm({name})]`"))
            }
            _ => {
                let options = &mut self.model.options;
                let (limit, range) = match name.as_str() {
                    "queue" => (&mut options.queue, 1..=4096),
                    _ => (&mut options.max_steps, 1..=u32::MAX as usize),
                };
                if let Some(number) = number_in(rest, &range) {
                    return *limit = number;
                }
                (format!("`{name}` needs a number from 1 to {}", range.end()), format!("write `{name} = {limit}`"))
            }
        };
        self.diagnostics.error(span, cause, help);
    }
}

/// The `N` of `= N`.
fn number_in(tokens: &[TokenTree], range: &RangeInclusive<usize>) -> Option<usize> {
    let [TokenTree::Punct(equals), TokenTree::Literal(literal)] = tokens else { return None };
    let syn::Lit::Int(number) = syn::Lit::new(literal.clone()) else { return None };
    number.base10_parse().ok().filter(|number| equals.as_char() == '=' && range.contains(number))
}
