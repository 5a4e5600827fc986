//! Compiles a chart, with the answers that the macro gets from rustc.

use std::rc::Rc;

use fsm_compiler::diagnostics::Place;
use fsm_compiler::lower::Program;
use fsm_compiler::{Given, Needs, Part};
use proc_macro2::TokenStream;

use super::scopes::{Meaning, ScopeId};
use super::walk::path_of;
use super::{ChartId, Sources};
use crate::messages::Message;

#[derive(Default)]
pub struct Compiled {
    pub program: Option<Program>,
    /// In it, or in a part that it uses.
    pub has_mistakes: bool,
    /// Why it has no program, though it may have no mistakes.
    pub hidden: Option<String>,
    part: Option<Part>,
    messages: Vec<Message>,
    uses: Vec<ChartId>,
}

impl Sources<'_> {
    pub fn compile(&mut self, chart: ChartId) -> Rc<Compiled> {
        if let Some(Some(compiled)) = self.compiled.get(&chart) {
            return compiled.clone();
        }
        self.compiled.insert(chart, None);
        let (call, mut given, mut done) = (self.calls[chart].clone(), Given::default(), Compiled::default());
        let config = &self.project.crates[self.scopes[call.scope].krate].config;
        loop {
            match fsm_compiler::compile(call.tokens.clone(), &given) {
                Err(Needs::Conditions(predicates)) => {
                    given.conditions = predicates.iter().map(|it| config.holds(it)).collect()
                }
                Err(Needs::Parts(paths)) => {
                    given.parts = paths.iter().filter_map(|path| self.part(call.scope, path, &mut done)).collect();
                    if given.parts.len() < paths.len() {
                        break;
                    }
                }
                Ok(compiled) => {
                    // The compiler puts a message about the whole chart where the macro is called.
                    let placed = |message: Message| {
                        let place = message.place.filter(|place| self.files.locate(*place).is_some());
                        Message { place: place.or(Some(call.span.into())), ..message }
                    };
                    done.messages.extend(compiled.diagnostics.iter().filter_map(Message::of).map(placed));
                    done.has_mistakes |= done.messages.iter().any(|message| message.is_error);
                    (done.program, done.part) = (compiled.program, compiled.part.map(|declared| declared.part));
                    break;
                }
            }
        }
        let done = Rc::new(done);
        self.compiled.insert(chart, Some(done.clone()));
        done
    }

    /// Notes in the `user` what goes wrong.
    fn part(&mut self, scope: ScopeId, path: &TokenStream, user: &mut Compiled) -> Option<Part> {
        let names = syn::parse2(path.clone()).map(|path| path_of(&path)).unwrap_or_default();
        let (cause, help) = match self.macro_at(scope, &names) {
            Some(Meaning::Part(chart)) if matches!(self.compiled.get(&chart), Some(None)) => (
                format!("the part `{}` uses itself, through this one", names.join("::")),
                "it would have states without end; go back to it with a rule",
            ),
            Some(Meaning::Part(chart)) => {
                let compiled = self.compile(chart);
                user.uses.push(chart);
                user.has_mistakes |= compiled.has_mistakes;
                user.hidden = user.hidden.take().or(compiled.hidden.clone());
                return compiled.part.clone();
            }
            _ if names.last().is_some_and(|name| self.may_hide_part(name)) => {
                user.hidden = Some(format!("its part `{}` is declared inside a macro", names.join("::")));
                return None;
            }
            _ => (
                format!("cannot find the part `{}`", names.join("::")),
                "import it with `use`, and check its `cfg` and its `pub`; an import that a macro writes cannot be seen",
            ),
        };
        let spans = || path.clone().into_iter().map(|tree| tree.span());
        let place = spans().next().zip(spans().last()).map(|(start, end)| Place { end, ..start.into() });
        user.messages.push(Message { is_error: true, place, cause, help: help.to_owned() });
        user.has_mistakes = true;
        None
    }

    /// Those of a compiled chart and of its parts, each once.
    pub fn print_messages(&mut self, chart: ChartId) {
        if self.told.insert(chart) {
            let compiled = self.compile(chart);
            compiled.uses.iter().for_each(|part| self.print_messages(*part));
            compiled.messages.iter().for_each(|message| message.print(&self.files));
        }
    }
}
