//! The names by which a chart's code knows the context and the states' data.
//!
//! Mostly a variable has one name, and generated code binds it by that. A part's code has names of its
//! own, and states may share one. Those are *aliases*, bound just before the code that uses them.

use std::collections::{BTreeSet, HashMap, HashSet};

use proc_macro2::{Ident, TokenStream};
use quote::format_ident;

use super::Resolver;
use super::code::{Role, Site};
use crate::diagnostics::{Origin, Reported};
use crate::expand::module;
use crate::model::names::snake_case;
use crate::model::{CodeId, Id, Loan, ROOT, Source, StateId, Table, Variable, VariableName, identifier};
use crate::syntax::{Rust, plain_name};

/// What names mean across the whole chart.
#[derive(Default)]
pub(super) struct Scopes {
    /// By their own names.
    variables: HashMap<String, Variable>,
    /// What the code in a state calls its data, if it has any.
    data_names: Table<StateId, Option<String>>,
    /// The states of each such name.
    pub states_with_data: HashMap<String, Vec<StateId>>,
    /// The names that patterns bind, and the aliases.
    pub bindings: BTreeSet<String>,
    /// The variables whose names some code uses for something else.
    ambiguous: HashSet<Variable>,
    /// The modules through which the parts' code imports, by their text.
    modules: HashMap<String, Ident>,
    /// The defaults and payloads, which may be written out inside any rule, each with the names in it.
    pub roaming: Vec<(CodeId, BTreeSet<String>)>,
}

impl Scopes {
    /// Settles what can be known only once all code has been seen.
    pub fn finish(self, source: &mut Source) {
        for (name, variable) in &self.variables {
            if let Some(known) = source.names.variables.get_mut(variable) {
                known.is_ambiguous = self.ambiguous.contains(variable) || self.bindings.contains(name);
            }
        }
        for (id, names) in self.roaming {
            let is_taken = |name: &String| self.variables.contains_key(name) || self.bindings.contains(name);
            source.code[id].is_closed = !names.iter().any(is_taken) && source.code[id].queries.is_empty();
        }
        source.names.bindings = Vec::from_iter(self.bindings);
    }
}

/// `Move` is `r#move`.
fn data_name(state: &Ident) -> Ident {
    identifier(&snake_case(&plain_name(state)), state.span())
}

impl Resolver<'_, '_> {
    pub(super) fn name_variables(&mut self) {
        if let Some(context) = &self.syntax.settings.context {
            self.add_variable(Variable::Context, context.name.clone());
        }
        for state in self.model.states.ids() {
            let short = self.model[state].has_data().then(|| data_name(&self.declarations[state].name));
            self.scopes.data_names.push(short.as_ref().map(plain_name));
            let Some(short) = short else { continue };
            self.scopes.states_with_data.entry(plain_name(&short)).or_default().push(state);
            let (this, mut name) = (&self.model[state], data_name(&self.model.source.states[state].ident));
            let other =
                match self.scopes.variables.get(&plain_name(&short)).filter(|_| this.mark.origin == Origin::CHART) {
                    Some(Variable::Context) => Some("the context"),
                    Some(Variable::Data(ROOT)) => Some("the machine's own data"),
                    // Otherwise their methods clash too, which is reported with the other items.
                    Some(Variable::Data(other)) if name == short => {
                        (snake_case(&self.model[*other].name) != snake_case(&this.name)).then_some("another state's")
                    }
                    _ => None,
                };
            if let Some(other) = other {
                let cause = format!("the data of `{}` goes by the name `{short}`, and so does {other}", this.path);
                self.diagnostics.error(self.model.place_of(state), cause, "rename one of them");
            }
            if self.scopes.variables.contains_key(&plain_name(&name)) {
                name = format_ident!("{name}_again_{}", state.index());
            }
            if this.mark.origin != Origin::CHART {
                // A part's hygiene would let its code see this name, where it means something else.
                name.set_span(proc_macro2::Span::call_site());
            }
            self.add_variable(Variable::Data(state), name);
        }
    }

    fn add_variable(&mut self, variable: Variable, ident: Ident) {
        self.scopes.variables.insert(plain_name(&ident), variable);
        self.model.source.names.variables.insert(variable, VariableName { ident, is_ambiguous: false });
    }

    /// What code sees under each name, with the token that gives the name. Of two, the first counts.
    fn in_sight(&self, site: Site, written: &Rust) -> Vec<(String, Variable, &Ident)> {
        let (text, mut seen) = (&self.texts[site.origin.0], Vec::new());
        let context = text.context.as_ref().filter(|_| self.syntax.settings.context.is_some());
        seen.extend(context.map(|name| (plain_name(name), Variable::Context, name)));
        let user = site.origin.nth_use().map(|nth| self.model.uses[nth].user);
        for state in self.model.lineage(site.state).take_while(|state| Some(*state) != user) {
            let name = self.scopes.data_names[state].as_ref().filter(|name| written.mentions(name));
            seen.extend(name.map(|name| (name.clone(), Variable::Data(state), &self.declarations[state].name)));
        }
        if let Some(((part, _), user)) =
            text.part.as_ref().zip(user).filter(|(_, user)| text.has_data && self.model[*user].has_data())
        {
            seen.push((plain_name(&data_name(part)), Variable::Data(user), part));
        }
        seen
    }

    /// Refuses code in an `in` that names the context, if the data of the part's state goes by that name too.
    pub(super) fn name_clash(&mut self, written: &Rust, site: Site) -> Option<Reported> {
        let in_sight = self.in_sight(site, written);
        let (name, ..) = in_sight.first().filter(|it| it.1 == Variable::Context && !site.bound.contains(&it.0))?;
        let state = in_sight.iter().find_map(|(other, variable, _)| match variable {
            Variable::Data(state) if other == name => Some(&self.model[*state]),
            _ => None,
        });
        let state =
            state.filter(|it| it.mark.origin != site.origin && self.model.is_within(it.mark.origin, site.origin))?;
        let cause = format!("the data of `{}` goes by the name `{name}`, and so does the context", state.path);
        Some(self.diagnostics.error(written.hygiene_of(name), cause, "rename one of them"))
    }

    pub(super) fn names_of(&self, loans: &[Loan]) -> Vec<String> {
        let names = &self.model.source.names.variables;
        loans.iter().map(|it| plain_name(it.alias.as_ref().unwrap_or(&names[&it.variable].ident))).collect()
    }

    /// What brings a part's imports and constants into scope for a piece of its code.
    pub(super) fn prefix(&mut self, written: &Rust, lent: &[String], site: Site) -> TokenStream {
        let locals = Vec::from_iter(site.bound.iter().filter(|name| written.mentions(name)).chain(lent));
        self.texts[site.origin.0].scope.prefix(written, &locals, &mut |items| {
            let next = format_ident!("__imports_{}_{}", self.model[ROOT].name, self.scopes.modules.len());
            // The same text may name another crate in another part.
            let known = self.scopes.modules.entry(format!("{} {items}", self.atoms.part));
            known
                .or_insert_with(|| {
                    self.model.source.part_items.extend(module(&next, &items));
                    next
                })
                .clone()
        })
    }

    /// Outermost data first, and the context last.
    pub(super) fn loans(&mut self, written: &Rust, role: Role, site: Site) -> Vec<Loan> {
        let (in_sight, mut loans, mut aliases, mut ambiguous) =
            (self.in_sight(site, written), Vec::new(), Vec::new(), Vec::new());
        for name in &written.names {
            let meant = in_sight.iter().find(|(other, ..)| other == name && !site.bound.contains(name));
            let is_lent = |variable: Variable| match (role, variable) {
                (Role::Default, Variable::Data(state)) => {
                    state != site.state && self.mentions(written, name, state).are_of_data(written)
                }
                _ => true,
            };
            let lent = meant
                .filter(|(_, variable, _)| is_lent(*variable))
                .map(|(_, it, token)| (*it, role.may_change(*it), token));
            let owner = self.scopes.variables.get(name).copied();
            let Some((variable, is_mutable, token)) = lent else {
                ambiguous.extend(owner);
                continue;
            };
            // An `initial match` is lent a `&` where the states that it enters still need the `&mut`.
            if (role == Role::StartScrutinee && !is_mutable)
                || (role == Role::Default && !is_mutable && written.passes_on(name))
            {
                ambiguous.push(variable);
            }
            let declared_in =
                if let Variable::Data(state) = variable { self.model[state].mark.origin } else { Origin::CHART };
            let is_own_name = owner == Some(variable) && site.origin == Origin::CHART && declared_in == Origin::CHART;
            let alias = (!is_own_name).then(|| {
                // An `in` names the data of a part's state, whose token has the part's hygiene.
                let is_foreign = declared_in != site.origin && self.model.is_within(declared_in, site.origin);
                identifier(
                    name,
                    if is_foreign { token.span().resolved_at(written.hygiene_of(name)) } else { token.span() },
                )
            });
            aliases.extend(alias.as_ref().map(|_| name.clone()));
            let (is_only_receiver, may_go_unused) =
                (!written.passes_on(name), written.expands || written.may_rebind(name));
            loans.push(Loan { variable, alias, is_mutable, is_only_receiver, may_go_unused });
        }
        self.scopes.ambiguous.extend(ambiguous);
        self.scopes.bindings.extend(aliases);
        loans.sort_by_key(|loan| loan.variable);
        loans
    }
}
