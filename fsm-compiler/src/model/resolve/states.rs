//! Builds the state tree, and resolves what each state says about itself.

use std::collections::BTreeSet;

use proc_macro2::Ident;

use super::Resolver;
use super::code::{Role, Site};
use super::options::Host;
use crate::diagnostics::{Origin, Place};
use crate::model::{
    self, Attributes, Below, Claim, Field, FieldId, FieldSource, Hook, HookSource, Ids, ROOT, State, StateId,
    StateSource,
};
use crate::syntax::{self, Cond, HookKind, Kind, StatePath, Statement, plain_name};

/// A stack is stored inline, so a huge one would only overflow the real stack.
pub const MAX_STACK: usize = 1024;

impl<'a> Resolver<'a, '_> {
    pub(super) fn add_state(&mut self, decl: &'a syntax::State, kind: Kind, parent: Option<StateId>) -> StateId {
        let id = self.declarations.push(decl);
        self.read(decl.mark.origin);
        let (ident, path) =
            parent.map_or_else(|| (decl.name.clone(), plain_name(&decl.name)), |it| self.name_state(id, decl, it));
        if let Some(nth) = decl.brought.and_then(Origin::nth_use) {
            self.model.uses[nth].user = id;
        }
        let inherited = parent.map(|parent| self.model[parent].lints).unwrap_or_default();
        let host = if parent.is_some() { Host::State { has_fields: !decl.fields.is_empty() } } else { Host::Machine };
        let lints = self.read_attrs(&decl.attrs, host, inherited);
        let (fields, former) = (self.fields(id, decl), self.former_names(decl, parent));
        self.read(Origin::CHART);
        let kinds = self.kinds_of_children(decl);
        self.model.options.timed |= decl.is_timed;
        self.model.states.push(State {
            name: plain_name(&ident),
            path,
            own_name: plain_name(&decl.name),
            former,
            mark: decl.mark,
            kind,
            parent,
            children: Vec::new(),
            end: id,
            is_parallel: kinds.first() == Some(&Kind::Region),
            fields,
            rules: Ids::new(0, 0),
            hooks: Vec::new(),
            initial: None,
            start: Below::These(Vec::new()),
            lock: None,
            cooldown: None,
            is_timed: decl.is_timed || parent.is_some_and(|parent| self.model[parent].is_timed),
            stack_limit: None,
            memory: None,
            lints,
            has_stack: kinds.contains(&Kind::Overlay),
            locks_inside: 0,
            pushed_by: Vec::new(),
            lost_a_rule: false,
            lost_its_initial: false,
        });
        self.model.source.states.push(StateSource {
            ident,
            attributes: Attributes::of(&decl.attrs),
            hooks: Vec::new(),
            arms: Vec::new(),
        });
        for (index, written) in decl.children.iter().enumerate() {
            let child = self.add_state(written, kinds[index], Some(id));
            self.model.states[id].children.push(child);
            self.model.states[id].locks_inside += self.model[child].locks_inside + usize::from(written.lock.is_some());
        }
        self.model.states[id].end = self.model.states.next_id();
        // Only a query can ask for the machine's own time.
        self.model.states[id].is_timed &= id != ROOT;
        id
    }

    fn fields(&mut self, state: StateId, decl: &syntax::State) -> Ids<FieldId> {
        let start = self.model.fields.next_id();
        for (index, syntax::Field { attrs, name, ty, .. }) in decl.fields.iter().enumerate() {
            let place = Place::from(name).within(ty.place.origin);
            if decl.fields[..index].iter().any(|earlier| plain_name(&earlier.name) == plain_name(name)) {
                self.diagnostics.error(place, format!("the field `{name}` is declared twice"), "rename one");
            } else {
                self.model.fields.push(Field { name: plain_name(name), type_text: ty.text(), state, default: None });
                let written = FieldSource {
                    ident: name.clone(),
                    place,
                    ty: ty.tokens.clone(),
                    attributes: Attributes::of(attrs),
                };
                self.model.source.fields.push(written);
            }
        }
        Ids { start, end: self.model.fields.next_id() }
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
            self.broken::<()>(odd.place(), format!("`{parent}` holds both states and regions"), help);
            kinds.iter_mut().filter(|kind| **kind == Kind::Region).for_each(|kind| *kind = Kind::State);
        }
        if kinds.iter().all(|kind| *kind == Kind::Overlay) {
            if self.syntax.lost.is_none() {
                let help = format!("add a `state` to `{parent}`, beside the overlay");
                self.broken::<()>(first.place(), format!("the overlay `{}` has nothing to cover", first.name), help);
            }
            kinds[0] = Kind::State;
        }
        for (child, kind) in decl.children.iter().zip(&mut kinds).filter(|(child, _)| child.kind == Kind::Final) {
            let help = format!("remove it, or declare `state {}`", child.name);
            if let Some(inner) = child.children.first() {
                self.broken::<()>(inner.place(), format!("the final state `{}` cannot hold states", child.name), help);
                *kind = Kind::State;
            } else if let Some(rule) = child.rules.first() {
                self.broken::<()>(rule.head, format!("the final state `{}` cannot have rules", child.name), help);
                *kind = Kind::State;
            }
        }
        kinds
    }

    /// Reports every unknown name in the condition. Adds a mention of each state to `mentions`.
    pub(super) fn cond(&mut self, cond: &Cond, site: StateId, mentions: &mut Vec<Ident>) -> Option<model::Cond> {
        let mut each = |parts: &[Cond]| {
            parts
                .iter()
                .map(|part| self.cond(part, site, mentions))
                .collect::<Vec<_>>()
                .into_iter()
                .collect::<Option<_>>()
        };
        match cond {
            Cond::All(parts) => each(parts).map(Cond::All),
            Cond::Any(parts) => each(parts).map(Cond::Any),
            Cond::Not(inner) => self.cond(inner, site, mentions).map(Box::new).map(Cond::Not),
            Cond::In(path) => self.mentioned(path, site, mentions).map(Cond::In),
        }
    }

    pub(super) fn mentioned(&mut self, path: &StatePath, site: StateId, mentions: &mut Vec<Ident>) -> Option<StateId> {
        self.state_named(path, site)
            .inspect(|state| mentions.extend((*state != ROOT).then(|| self.mention(*state, path))))
    }

    /// The site of an item of a state, which is then being read.
    pub(super) fn site_of<'s>(&mut self, item: Place, site: Site<'s>) -> Site<'s> {
        self.read(item.origin);
        Site { origin: item.origin, ..site }
    }

    /// Resolves everything in a state but its `initial` and its rules, which need this done for all states.
    pub(super) fn resolve_state(&mut self, id: StateId) {
        let decl = self.declarations[id];
        let site =
            Site { state: id, origin: decl.mark.origin, bound: &BTreeSet::new(), allows: &self.model.allows_in(id) };
        for field in self.model[id].fields {
            let written = decl.fields.iter().find(|written| plain_name(&written.name) == self.model[field].name);
            let Some(default) = written.and_then(|written| written.default.as_ref()) else { continue };
            let mut allows = site.allows.clone();
            allows.extend(self.model.source.fields[field].attributes.allows.clone());
            let site = self.site_of(default.place, Site { allows: &allows, ..site });
            self.model.fields[field].default = Some(self.code(default, Role::Default, site));
        }
        self.read(Origin::CHART);

        self.model.states[id].stack_limit = self.stack_limit(id);
        for hook in &decl.hooks {
            let site = self.site_of(hook.keyword, site);
            self.add_hook(hook, site);
        }
        if let Some(time) = &decl.lock {
            let site = self.site_of(time.place, site);
            self.model.states[id].lock = match id {
                ROOT => self.broken(
                    time.place,
                    "the machine itself is never exited, so it cannot be locked",
                    "move `lock` into a state",
                ),
                _ => Some(self.time(time, site)),
            };
        }
        if let Some(time) = &decl.cooldown {
            let (site, cause) =
                (self.site_of(time.place, site), "the machine itself is never exited, so it has no cooldown");
            self.model.states[id].cooldown = match id {
                ROOT => self.broken(time.place, cause, "move `cooldown` into a state"),
                _ => Some(self.time(time, site)),
            };
        }
        self.read(Origin::CHART);
        decl.claims.iter().for_each(|claim| self.add_claim(claim, id));
    }

    fn add_claim(&mut self, claim: &syntax::Claim, site: StateId) {
        let names = &mut Vec::new();
        let statement = match &claim.statement {
            Statement::Never(cond) => self.cond(cond, site, names).map(Statement::Never),
            Statement::Reachable(state) => self.mentioned(state, site, names).map(Statement::Reachable),
            Statement::NeverFrom(from, to) => {
                let both = self.mentioned(from, site, names).zip(self.mentioned(to, site, names));
                both.map(|(from, to)| Statement::NeverFrom(from, to))
            }
        };
        if let Some(statement) = statement {
            self.model.claims.push(Claim { statement, place: claim.place });
            self.model.source.claimed.append(names);
        }
    }

    fn stack_limit(&mut self, owner: StateId) -> Option<usize> {
        let (place, limit) = self.declarations[owner].stack?;
        if !self.model.has_stack(owner) {
            let cause = format!("`{}` has no overlay, so it has no stack", self.model[owner].path);
            let help = "write `stack` in the state whose children the overlays are";
            return if self.model.is_whole { self.broken(place, cause, help) } else { None };
        } else if !(1..=MAX_STACK).contains(&limit) {
            self.broken::<()>(place, format!("a stack holds 1 to {MAX_STACK} overlays"), "write `stack 4;`");
            return Some(1);
        }
        Some(limit)
    }

    /// The state that an `initial` or an `else` names, at which `outer` starts.
    pub(super) fn start_inside(&mut self, outer: StateId, name: &StatePath, word: &str) -> Option<StateId> {
        let state = self.state_named(name, outer)?;
        let (model, outer_name) = (&self.model, &self.model[outer].path);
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
                format!("`{word}` cannot enter the overlay `{}`, which would cover nothing", model[overlay].path);
            (cause, "name a state that is no overlay, and `push` from there".to_owned())
        } else {
            return Some(state);
        };
        self.broken(name.place, cause, help)
    }

    fn add_hook(&mut self, decl: &syntax::Hook, site: Site) {
        let state = site.state;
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
        } else if decl.is_bare() && self.syntax.settings.context.is_none() {
            if self.is_lost("context") {
                return;
            }
            let cause = format!("a bare `{word};` is a method of the context, and this machine has no context");
            (cause, "add `context world: World;`, or give the hook a body".to_owned())
        } else {
            let (kind, attributes) = (decl.kind, Attributes::of(&decl.attrs));
            let mut allows = site.allows.clone();
            allows.extend(attributes.allows.clone());
            let site = Site { bound: &decl.parameter.iter().map(plain_name).collect(), allows: &allows, ..site };
            let body = decl.body.as_ref().map(|body| self.code(body, Role::Block, site));
            let hook = Hook { kind, body, raises: self.raises(&decl.raises, site), is_bare: decl.is_bare() };
            self.model.states[state].hooks.push(hook);
            let written =
                HookSource { kind, keyword: decl.keyword.start, parameter: decl.parameter.clone(), attributes };
            return self.model.source.states[state].hooks.push(written);
        };
        self.diagnostics.error(decl.keyword, cause, help);
    }
}
