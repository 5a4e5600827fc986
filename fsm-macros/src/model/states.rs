//! Builds the state tree, and resolves what each state says about itself.

use proc_macro2::Ident;
use quote::format_ident;

use super::{Builder, Hook, Host, ROOT, State, StateId};
use crate::syntax::{self, Cond, HookKind, Kind, Statement, plain_name};

impl<'a> Builder<'a, '_> {
    pub(super) fn add_state(&mut self, decl: &'a syntax::State, kind: Kind, parent: Option<StateId>) -> StateId {
        let id = self.model.states.len();
        let mut ident = decl.name.clone();
        if parent.is_some() && *self.by_name.entry(plain_name(&ident)).or_insert(id) != id {
            let help = "rename one: state names are unique in a machine, at any depth";
            self.broken::<()>(&ident, format!("the state `{ident}` is declared twice"), help);
            ident = format_ident!("{ident}Again{id}");
        } else if parent.is_some() && ident == "ALL" {
            self.diagnostics.error(
                &ident,
                format!("`{}StateId::ALL` is the list of all states", self.model[ROOT].name),
                "rename this state",
            );
            ident = format_ident!("AllAgain");
        }
        let inherited = parent.map(|parent| self.model[parent].lints).unwrap_or_default();
        let host = if parent.is_some() { Host::State { has_fields: !decl.fields.is_empty() } } else { Host::Machine };
        let lints = self.read_attrs(&decl.attrs, host, inherited);
        let fields = self.fields(decl);
        let kinds = self.kinds_of_children(decl);
        let (children, hooks, rules, initial, start, lock, stack, memory) = Default::default();
        let name = plain_name(&ident);
        let end = id + 1;
        let parallel = kinds.first() == Some(&Kind::Region);
        self.model.states.push(State {
            decl,
            ident,
            name,
            kind,
            parent,
            children,
            end,
            parallel,
            fields,
            hooks,
            rules,
            initial,
            start,
            lock,
            stack,
            memory,
            lints,
        });
        let children = decl.children.iter().zip(kinds).map(|(child, kind)| self.add_state(child, kind, Some(id)));
        self.model.states[id].children = children.collect();
        self.model.states[id].end = self.model.states.len();
        id
    }

    fn fields(&mut self, decl: &'a syntax::State) -> Vec<&'a syntax::Field> {
        let mut fields: Vec<&syntax::Field> = Vec::new();
        for field in &decl.fields {
            self.refuse_cfg(&field.attrs);
            if fields.iter().any(|earlier| earlier.name == field.name) {
                self.diagnostics.error(
                    &field.name,
                    format!("the field `{}` is declared twice", field.name),
                    "rename one",
                );
            } else {
                fields.push(field);
            }
        }
        fields
    }

    /// The children's kinds. A child that cannot be what it says becomes a plain state.
    fn kinds_of_children(&mut self, decl: &syntax::State) -> Vec<Kind> {
        let parent = &decl.name;
        let mut kinds: Vec<_> = decl.children.iter().map(|child| child.kind).collect();
        let Some(first) = decl.children.first() else { return kinds };
        if let Some(odd) =
            decl.children.iter().find(|child| (child.kind == Kind::Region) != (first.kind == Kind::Region))
        {
            let help = "put each state inside a region, or the regions inside a state of their own";
            self.broken::<()>(&odd.name, format!("`{parent}` holds both states and regions"), help);
            kinds.iter_mut().filter(|kind| **kind == Kind::Region).for_each(|kind| *kind = Kind::State);
        }
        if kinds.iter().all(|kind| *kind == Kind::Overlay) {
            if self.model.syntax.lost.is_none() {
                let help = format!("add a `state` to `{parent}`, beside the overlay");
                self.broken::<()>(&first.name, format!("the overlay `{}` has nothing to cover", first.name), help);
            }
            kinds[0] = Kind::State;
        }
        for (child, kind) in decl.children.iter().zip(&mut kinds).filter(|(child, _)| child.kind == Kind::Final) {
            let help = format!("remove it, or declare `state {}`", child.name);
            if let Some(inner) = child.children.first() {
                self.broken::<()>(&inner.name, format!("the final state `{}` cannot hold states", child.name), help);
                *kind = Kind::State;
            } else if let Some(rule) = child.rules.first() {
                self.broken::<()>(rule.head, format!("the final state `{}` cannot have rules", child.name), help);
                *kind = Kind::State;
            }
        }
        kinds
    }

    pub(super) fn state_named(&mut self, ident: &Ident) -> Option<StateId> {
        let name = plain_name(ident);
        if let Some(state) = self.by_name.get(&name) {
            return Some(*state);
        } else if self.is_lost(&name) {
            return None;
        }
        let help = if name == self.model[ROOT].name {
            "that is the machine; name one of its states".to_owned()
        } else {
            self.diagnostics.suggest(&name, "states", self.model.states[1..].iter().map(|state| state.name.as_str()))
        };
        self.broken(ident, format!("there is no state `{name}`"), help)
    }

    /// Reports every unknown name in the condition.
    pub(super) fn cond(&mut self, cond: &Cond) -> Option<Cond<StateId>> {
        let mut each = |parts: &[Cond]| {
            parts.iter().map(|part| self.cond(part)).collect::<Vec<_>>().into_iter().collect::<Option<_>>()
        };
        match cond {
            Cond::All(parts) => each(parts).map(Cond::All),
            Cond::Any(parts) => each(parts).map(Cond::Any),
            Cond::Not(inner) => self.cond(inner).map(Box::new).map(Cond::Not),
            Cond::In(name) => self.state_named(name).map(Cond::In),
        }
    }

    /// Resolves everything in a state but its rules, which need this done for all states.
    pub(super) fn resolve_state(&mut self, id: StateId) {
        let decl = self.model[id].decl;
        self.model.states[id].initial = decl.initial.as_ref().and_then(|name| self.start_inside(id, name, "initial"));
        self.model.states[id].start = self.model.usual_start(id);
        self.model.states[id].hooks = decl.hooks.iter().filter_map(|hook| self.hook(id, hook)).collect();
        self.model.states[id].lock = match &decl.lock {
            Some(time) if id == ROOT => self.broken(
                time.place,
                "the machine itself is never exited, so it cannot be locked",
                "move `lock` into a state",
            ),
            lock => lock.as_ref().map(|time| self.time(time)),
        };
        for claim in &decl.claims {
            let statement = match &claim.statement {
                Statement::Never(cond) => self.cond(cond).map(Statement::Never),
                Statement::Reachable(state) => self.state_named(state).map(Statement::Reachable),
                Statement::NeverFrom(from, to) => {
                    self.state_named(from).zip(self.state_named(to)).map(|(from, to)| Statement::NeverFrom(from, to))
                }
            };
            self.model.claims.extend(statement.map(|statement| (claim.place, statement)));
        }
    }

    /// The state that an `initial` or an `else` names, at which `outer` starts.
    pub(super) fn start_inside(&mut self, outer: StateId, name: &Ident, word: &str) -> Option<StateId> {
        let state = self.state_named(name)?;
        let (model, outer_name) = (&self.model, &self.model[outer].name);
        let (cause, help) = if !model.strictly_contains(outer, state) {
            (
                format!("`{name}` is not inside `{outer_name}`"),
                format!("`{word}` names one of the states that it holds"),
            )
        } else if model.is_region(state) {
            (
                format!("`{word}` cannot name the region `{name}`"),
                "all regions are entered; name a state in one".to_owned(),
            )
        } else if let Some(overlay) = model.between(state, outer).find(|state| model.is_overlay(*state)) {
            let cause =
                format!("`{word}` cannot enter the overlay `{}`, which would cover nothing", model[overlay].name);
            (cause, "name a state that is no overlay, and `push` from there".to_owned())
        } else {
            return Some(state);
        };
        self.broken(name, cause, help)
    }

    fn hook(&mut self, state: StateId, decl: &'a syntax::Hook) -> Option<Hook<'a>> {
        self.read_attrs(&decl.attrs, Host::Hook, self.model[state].lints);
        let word = decl.kind.word();
        let (cause, help) = if decl.kind == HookKind::Trace && state != ROOT {
            (
                "`trace` stands only in the machine".to_owned(),
                "move it there: it gets the events of every state".to_owned(),
            )
        } else if matches!(decl.kind, HookKind::Pause | HookKind::Resume) && state == ROOT {
            (
                format!("the machine itself is never paused, so `{word}` would never run"),
                "move it into a state".to_owned(),
            )
        } else if decl.is_bare() && self.model.syntax.settings.context.is_none() {
            if self.is_lost("context") {
                return None;
            }
            let cause = format!("a bare `{word};` is a method of the context, and this machine has no context");
            (cause, "add `context world: World;`, or give the hook a body".to_owned())
        } else {
            return Some(Hook { decl, raises: self.raises(&decl.raises) });
        };
        self.diagnostics.error(decl.keyword, cause, help);
        None
    }
}
