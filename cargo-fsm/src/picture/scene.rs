//! The shapes and arrows of a picture, with their words and sizes.

use std::collections::HashMap;

use anyhow::{Context, Result};
use fsm_runtime::__private::figure::{self, Label, Landings, Node, Owner, Text};
use fsm_runtime::chart::{Branch, Chart, Pick, Rule};

use super::words::{LINE_HEIGHT, Phrase, Title};
use crate::description::{Description, Kind, Round, Scope, Subject};

/// Around the text in a box.
pub const PADDING: f64 = 10.0;
pub const TITLE_HEIGHT: f64 = 30.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Leaf(Kind),
    /// A state that holds states.
    Group(Kind),
    /// What a group, or the machine, says besides its arrows.
    Note,
    Start,
    Pick,
    Fork,
    Turn,
    History,
    /// "any state" and "covered state".
    StandIn,
}

#[derive(Clone)]
pub struct Shape {
    pub form: Form,
    pub state: Option<usize>,
    /// The group around it, which comes before it.
    pub parent: Option<usize>,
    pub title: Title,
    pub details: Vec<Phrase>,
    pub tooltip: Option<String>,
}

#[derive(Clone)]
pub struct Arrow {
    pub tail: usize,
    pub head: usize,
    pub label: Option<Phrase>,
    pub subject: Option<Subject>,
    pub uses_stack: bool,
    pub is_backward: bool,
}

#[derive(Default)]
pub struct Scene {
    pub title: Title,
    pub shapes: Vec<Shape>,
    pub arrows: Vec<Arrow>,
}

impl Shape {
    fn bare(form: Form, parent: Option<usize>) -> Self {
        Self { form, state: None, parent, title: Title::default(), details: Vec::new(), tooltip: None }
    }

    /// A group's is that of its title.
    pub fn size(&self) -> (f64, f64) {
        let width = self.details.iter().map(Phrase::width).fold(self.title.width(), f64::max) + 2.0 * PADDING;
        let details =
            self.details.iter().map(Phrase::height).sum::<f64>() + if self.details.is_empty() { 0.0 } else { PADDING };
        match self.form {
            Form::Leaf(_) => (width.max(60.0) + PADDING, TITLE_HEIGHT + details),
            Form::Group(_) => (width, TITLE_HEIGHT),
            Form::Note => (width, details),
            // The layout keeps arrows 12 units from a corner.
            Form::Start => (24.0, 12.0),
            Form::Pick | Form::History => (30.0, 30.0),
            Form::Fork => (44.0, 5.0),
            Form::Turn => (30.0, 14.0),
            Form::StandIn => (width, LINE_HEIGHT + PADDING),
        }
    }
}

struct Builder<'b> {
    description: &'b Description,
    chart: &'b Chart,
    landings: Landings,
    rules: HashMap<*const Rule, usize>,
    /// Each with its place from one, if it is one of several arms of a `match`.
    branches: HashMap<*const Branch, (Subject, Option<usize>)>,
    /// How many rules a state tries on one occasion.
    rivals: HashMap<(Scope, Round), usize>,
    places: HashMap<Node, usize>,
    scene: Scene,
}

impl Scene {
    pub fn new(description: &Description) -> Result<Self> {
        let chart = &super::chart(description);
        let mut builder = Builder::new(description, chart);
        builder.scene.title = builder.title(None);
        builder.add_contents(None, None);
        let starts = figure::holders(chart).filter_map(|holder| {
            let (head, label) = figure::start(chart, holder)?;
            Some(figure::Arrow { tail: Node::Start(holder), head, label, uses_stack: false, is_backward: false })
        });
        for figure::Arrow { tail, head, label, uses_stack, is_backward } in starts.chain(figure::arrows(chart)) {
            let place = |node| builder.places.get(&node).copied().context("an arrow ends at nothing");
            let label = label.map(|it| builder.phrase(Text::Label(it)));
            let subject = match tail {
                Node::Turn(rule) => Some(Subject::Rule(rule, None)),
                Node::Fork(Owner::Rule(rule), branch) => Some(Subject::Rule(rule, branch)),
                Node::Fork(Owner::Initial(scope), arm) => arm.map(|arm| Subject::Arm(scope, arm)),
                _ => label.as_ref().and_then(|label| label.subject),
            };
            let (tail, head) = (place(tail)?, place(head)?);
            builder.scene.add_arrow(Arrow { tail, head, label, subject, uses_stack, is_backward });
        }
        Ok(builder.scene)
    }

    /// The layout would squeeze a loop flat, so one goes out to a turn and back.
    fn add_arrow(&mut self, mut arrow: Arrow) {
        if arrow.tail == arrow.head {
            let turn = self.shapes.len();
            self.shapes.push(Shape::bare(Form::Turn, self.shapes[arrow.tail].parent));
            self.arrows.push(Arrow { tail: turn, label: None, is_backward: true, ..arrow });
            (arrow.head, arrow.is_backward) = (turn, false);
        }
        self.arrows.push(arrow);
    }

    pub fn phrases(&self) -> impl Iterator<Item = &Phrase> {
        self.shapes.iter().flat_map(|shape| &shape.details).chain(self.arrows.iter().flat_map(|arrow| &arrow.label))
    }
}

impl<'b> Builder<'b> {
    fn new(description: &'b Description, chart: &'b Chart) -> Self {
        let (mut branches, mut rivals) = (HashMap::new(), HashMap::new());
        let mut add = |all: &'static [Branch], is_match: bool, subject: &dyn Fn(usize) -> Subject| {
            for (nth, branch) in all.iter().enumerate() {
                let number = (is_match && all.len() > 1).then_some(nth + 1);
                branches.insert(std::ptr::from_ref(branch), (subject(nth), number));
            }
        };
        for (index, rule) in chart.rules().iter().enumerate() {
            add(rule.branches(), matches!(rule.pick(), Some(Pick::Match(_))), &|nth| Subject::Rule(index, Some(nth)));
        }
        for holder in figure::holders(chart) {
            add(chart.initial_branches(holder), true, &|nth| Subject::Arm(holder, nth));
        }
        description.rules.iter().for_each(|rule| *rivals.entry((rule.source, rule.round)).or_default() += 1);
        let rules = chart.rules().iter().map(std::ptr::from_ref).zip(0..).collect();
        let (landings, places, scene) = (Landings::of(chart), HashMap::new(), Scene::default());
        Self { description, chart, landings, rules, branches, rivals, places, scene }
    }

    fn add_contents(&mut self, holder: Scope, parent: Option<usize>) {
        let (chart, details) = (self.chart, self.details(holder));
        if figure::start(chart, holder).is_some() {
            self.add_waypoint(Node::Start(holder), parent);
        }
        if !details.is_empty() {
            self.scene.shapes.push(Shape { details, ..Shape::bare(Form::Note, parent) });
        }
        chart.children(holder).for_each(|child| self.add_state(child, parent));
        let waypoints = figure::start_waypoints(chart, holder).chain(figure::waypoints(chart, holder));
        Vec::from_iter(waypoints.chain(self.landings.histories(holder)))
            .into_iter()
            .for_each(|node| self.add_waypoint(node, parent));
    }

    fn add_state(&mut self, index: usize, parent: Option<usize>) {
        let (this, state, place) = (&self.description.states[index], Some(index), self.scene.shapes.len());
        let is_leaf = self.chart.children(state).next().is_none();
        let (form, details) =
            if is_leaf { (Form::Leaf(this.kind), self.details(state)) } else { (Form::Group(this.kind), Vec::new()) };
        let tooltip = Some(format!("{}\n{}", this.path, this.location));
        self.places.insert(Node::Box(state), place);
        self.scene.shapes.push(Shape { form, state, parent, title: self.title(state), details, tooltip });
        if !is_leaf {
            self.add_contents(state, Some(place));
        }
    }

    fn add_waypoint(&mut self, node: Node, parent: Option<usize>) {
        let form = match node {
            Node::Pick(_) => Form::Pick,
            Node::Fork(..) => Form::Fork,
            Node::Turn(_) => Form::Turn,
            Node::History(_) | Node::DeepHistory(_) => Form::History,
            Node::Any(_) | Node::Covered(_) => Form::StandIn,
            Node::Start(_) | Node::End(_) | Node::Box(_) => Form::Start,
        };
        let title = Title { name: String::new(), aside: Text::Title(self.chart, node).to_string() };
        self.places.insert(node, self.scene.shapes.len());
        self.scene.shapes.push(Shape { title, ..Shape::bare(form, parent) });
    }

    fn title(&self, scope: Scope) -> Title {
        let this = self.description.holder(scope);
        let mut aside = String::from_iter(this.part.iter().map(|part| format!(": {part}")));
        match this.kind {
            // The layout may put regions in any order, and they take their turns in the written one.
            Kind::Region => {
                let earlier = self.chart.children(this.parent).take_while(|other| Some(*other) != scope);
                let regions = earlier.filter(|other| self.description.states[*other].kind == Kind::Region);
                aside.push_str(&format!(" region {}", regions.count() + 1));
            }
            Kind::Overlay => aside.push_str(" overlay"),
            Kind::State | Kind::Final | Kind::Machine => {}
        }
        Title { name: this.own_name.clone(), aside }
    }

    fn details(&self, scope: Scope) -> Vec<Phrase> {
        let this = self.description.holder(scope);
        let values = this.part_values.iter().map(|it| Phrase::new(&format!("{} = {}", it.name, it.value)));
        let fields = this.fields.iter().filter(|field| this.part_values.iter().all(|it| it.name != field.name));
        let fields = fields.map(|field| Phrase::new(&format!("{}: {}", field.name, field.r#type)));
        values.chain(fields).chain(figure::details(self.chart, scope).map(|text| self.phrase(text))).collect()
    }

    fn phrase(&self, text: Text) -> Phrase {
        let phrase = Phrase::new(&text.to_string());
        match text {
            Text::Inner(rule) | Text::Label(Label::Rule(rule)) => {
                let index = self.rules[&std::ptr::from_ref(rule)];
                let (rule, subject) = (&self.description.rules[index], Some(Subject::Rule(index, None)));
                let number = (self.rivals[&(rule.source, rule.round)] > 1).then_some(rule.order);
                let tooltip = Some(format!("{}\n{}", rule.text, rule.location));
                Phrase { round: Some(rule.round), number, tooltip, subject, ..phrase }
            }
            Text::Label(Label::Branch(branch)) => {
                let (subject, number) = self.branches[&std::ptr::from_ref(branch)];
                let tooltip =
                    Some(format!("{}\n{}", self.description.text(subject), self.description.written(subject).0));
                Phrase { number, tooltip, subject: Some(subject), ..phrase }
            }
            Text::Item("lock" | "cooldown", _) => Phrase { round: Some(Round::Timer), ..phrase },
            _ => phrase,
        }
    }
}
