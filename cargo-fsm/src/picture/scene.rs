//! The shapes and arrows of a picture, with their words and sizes.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use fsm_compiler::lower::{Program, Round};
use fsm_compiler::model::{Kind, ROOT, RuleId, StateId};
use fsm_runtime::__private::figure::{self, Label, Landings, Node, Text};
use fsm_runtime::chart::{Branch, Chart, Pick, Rule};

use super::words::{LINE_HEIGHT, Phrase, Title};
use super::{index, part_of, rank};
use crate::source::Files;

/// The layout's time grows faster than these, and a larger picture cannot be read.
const MAX_STATES: usize = 1000;
const MAX_BRANCHES: usize = 2500;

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

pub struct Shape {
    pub form: Form,
    /// The group around it, which comes before it.
    pub parent: Option<usize>,
    pub title: Title,
    pub details: Vec<Phrase>,
    pub tooltip: Option<String>,
}

pub struct Arrow {
    pub tail: usize,
    pub head: usize,
    pub label: Option<Phrase>,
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
    program: &'b Program,
    files: &'b Files,
    chart: &'b Chart,
    landings: Landings,
    rules: HashMap<*const Rule, RuleId>,
    /// The place of each arm in its `match`, from one.
    arms: HashMap<*const Branch, usize>,
    places: HashMap<Node, usize>,
    scene: Scene,
}

impl Scene {
    pub fn new(program: &Program, files: &Files) -> Result<Self> {
        let (model, chart) = (&program.model, &super::chart(program));
        ensure!(
            model.ids().len() <= MAX_STATES && model.branches.ids().len() <= MAX_BRANCHES,
            "this chart is too large for SVG, which takes {MAX_STATES} states and {MAX_BRANCHES} rules and branches\nhelp: use another `--format`"
        );
        let rules = chart.rules().iter().map(std::ptr::from_ref).zip(model.rules.ids()).collect();
        let matches =
            chart.rules().iter().filter(|rule| matches!(rule.pick(), Some(Pick::Match(_)))).map(Rule::branches);
        let matches = matches.chain(figure::holders(chart).map(|holder| chart.initial_branches(holder)));
        let arms = matches
            .filter(|arms| arms.len() > 1)
            .flat_map(|arms| arms.iter().map(std::ptr::from_ref).zip(1..))
            .collect();
        let (landings, places, scene) = (Landings::of(chart), HashMap::new(), Self::default());
        let mut builder = Builder { program, files, chart, landings, rules, arms, places, scene };
        builder.scene.title = builder.title(ROOT);
        builder.add_contents(ROOT, None);
        let starts = figure::holders(chart).filter_map(|holder| {
            let (head, label) = figure::start(chart, holder)?;
            Some(figure::Arrow { tail: Node::Start(holder), head, label, uses_stack: false, is_backward: false })
        });
        for arrow in starts.chain(figure::arrows(chart)) {
            let place = |node| builder.places.get(&node).copied().context("an arrow ends at nothing");
            let (tail, head, label) =
                (place(arrow.tail)?, place(arrow.head)?, arrow.label.map(|it| builder.phrase(Text::Label(it))));
            builder.scene.add_arrow(Arrow {
                tail,
                head,
                label,
                uses_stack: arrow.uses_stack,
                is_backward: arrow.is_backward,
            });
        }
        Ok(builder.scene)
    }

    /// The layout would squeeze a loop flat, so one goes out to a turn and back.
    fn add_arrow(&mut self, mut arrow: Arrow) {
        if arrow.tail == arrow.head {
            let (turn, parent) = (self.shapes.len(), self.shapes[arrow.tail].parent);
            self.shapes.push(Shape {
                form: Form::Turn,
                parent,
                title: Title::default(),
                details: Vec::new(),
                tooltip: None,
            });
            self.arrows.push(Arrow { tail: turn, label: None, is_backward: true, ..arrow });
            (arrow.head, arrow.is_backward) = (turn, false);
        }
        self.arrows.push(arrow);
    }

    pub fn phrases(&self) -> impl Iterator<Item = &Phrase> {
        self.shapes.iter().flat_map(|shape| &shape.details).chain(self.arrows.iter().flat_map(|arrow| &arrow.label))
    }
}

impl Builder<'_> {
    fn add_contents(&mut self, state: StateId, parent: Option<usize>) {
        let (chart, holder, details) = (self.chart, index(state), self.details(state));
        if figure::start(chart, holder).is_some() {
            self.add_waypoint(Node::Start(holder), parent);
        }
        if !details.is_empty() {
            self.scene.shapes.push(Shape { form: Form::Note, parent, title: Title::default(), details, tooltip: None });
        }
        self.program.model[state].children.iter().for_each(|child| self.add_state(*child, parent));
        let waypoints = figure::start_waypoints(chart, holder).chain(figure::waypoints(chart, holder));
        Vec::from_iter(waypoints.chain(self.landings.histories(holder)))
            .into_iter()
            .for_each(|node| self.add_waypoint(node, parent));
    }

    fn add_state(&mut self, state: StateId, parent: Option<usize>) {
        let (model, place) = (&self.program.model, self.scene.shapes.len());
        let (kind, is_leaf) = (model[state].kind, model[state].children.is_empty());
        let (form, details) =
            if is_leaf { (Form::Leaf(kind), self.details(state)) } else { (Form::Group(kind), Vec::new()) };
        let tooltip = Some(format!("{}\n{}", model[state].path, self.files.line_of(model.place_of(state).start)));
        self.places.insert(Node::Box(index(state)), place);
        self.scene.shapes.push(Shape { form, parent, title: self.title(state), details, tooltip });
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
        self.scene.shapes.push(Shape { form, parent, title, details: Vec::new(), tooltip: None });
    }

    fn title(&self, state: StateId) -> Title {
        let model = &self.program.model;
        let mut aside = String::from_iter(part_of(model, state).map(|part| format!(": {part}")));
        aside.push_str(match model[state].kind {
            Kind::Region => " region",
            Kind::Overlay => " overlay",
            Kind::State | Kind::Final | Kind::Machine => "",
        });
        Title { name: model[state].own_name.clone(), aside }
    }

    fn details(&self, state: StateId) -> Vec<Phrase> {
        let model = &self.program.model;
        let fields =
            model[state].fields.map(|field| Phrase::new(&format!("{}: {}", model[field].name, model[field].type_text)));
        fields.chain(figure::details(self.chart, index(state)).map(|text| self.phrase(text))).collect()
    }

    fn phrase(&self, text: Text) -> Phrase {
        let phrase = Phrase::new(&text.to_string());
        match text {
            Text::Inner(rule) | Text::Label(Label::Rule(rule)) => {
                let (id, model) = (self.rules[&std::ptr::from_ref(rule)], &self.program.model);
                let ((rank, rivals), line) =
                    (rank(self.program, id), self.files.line_of(model.source.rules[id].head.start));
                let (number, tooltip) =
                    ((rivals > 1).then_some(rank + 1), Some(format!("{}\n{line}", model[id].text.whole())));
                Phrase { round: Some(self.program[id].round), number, tooltip, ..phrase }
            }
            Text::Label(Label::Branch(arm)) => {
                Phrase { number: self.arms.get(&std::ptr::from_ref(arm)).copied(), ..phrase }
            }
            Text::Item("lock" | "cooldown", _) => Phrase { round: Some(Round::Timer), ..phrase },
            _ => phrase,
        }
    }
}
