//! Where each shape, arrow and label stands. The layered algorithm of ELK decides it.

use std::collections::{BTreeSet, HashMap};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use merman_layout_elk::{self as elk, Point};

use super::scene::{Arrow, Form, PADDING, Scene, Shape, TITLE_HEIGHT};
use crate::description::Kind;

/// Around the text of a label.
pub const LABEL_PADDING: f64 = 3.0;

#[derive(Clone, Copy, Default)]
pub struct Rect {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

pub struct Route {
    pub points: Vec<Point>,
    pub label: Option<Rect>,
}

/// In the order of the scene.
pub struct Layout {
    pub shapes: Vec<Rect>,
    pub routes: Vec<Route>,
}

struct Deadline(Instant);

impl elk::WorkControl for Deadline {
    fn check(&mut self, _: usize) -> Result<(), elk::WorkError> {
        if Instant::now() < self.0 { Ok(()) } else { Err(elk::WorkError::Interrupted) }
    }

    fn charge(&mut self, units: usize) -> Result<(), elk::WorkError> {
        self.check(units)
    }
}

impl Layout {
    pub fn of(scene: &Scene, deadline: Instant) -> Result<Self> {
        let (nodes, edges) = (scene.shapes.iter().enumerate().map(node), scene.arrows.iter().enumerate().map(edge));
        let graph =
            elk::Graph { id: "chart".into(), nodes: nodes.collect(), edges: edges.collect(), ..Default::default() };
        let result = elk::layout_with_work_control(&graph, &mut Deadline(deadline));
        ensure!(
            result.is_ok() || Instant::now() < deadline,
            "gave up laying this chart out, as its arrows cross too often\nhelp: use another `--format`, or group its states"
        );
        let result = result.context("could not lay the chart out")?;
        let nodes = HashMap::<_, _>::from_iter(result.nodes.iter().map(|node| (&node.id, node)));
        let edges = HashMap::<_, _>::from_iter(result.edges.iter().map(|edge| (&edge.id, edge)));
        let shapes = graph.nodes.iter().map(|node| {
            let &&elk::NodeLayout { x, y, width, height, .. } = nodes.get(&node.id)?;
            Some(Rect { x: x - width / 2.0, y: y - height / 2.0, width, height })
        });
        let routes = graph.edges.iter().zip(&scene.arrows).map(|(edge, arrow)| {
            let edge = edges.get(&edge.id).filter(|edge| edge.points.len() > 1)?;
            let label = edge.labels.first().map(|it| Rect { x: it.x, y: it.y, width: it.width, height: it.height });
            let mut points = edge.points.clone();
            if arrow.is_backward {
                points.reverse();
            }
            Some(Route { points, label })
        });
        let lost = "the layout has left something out";
        let (shapes, routes) =
            (shapes.collect::<Option<_>>().context(lost)?, routes.collect::<Option<_>>().context(lost)?);
        let mut layout = Self { shapes, routes };
        let regions = (0..scene.shapes.len()).filter(|shape| scene.shapes[*shape].form == Form::Group(Kind::Region));
        for parallel in BTreeSet::from_iter(regions.clone().map(|region| scene.shapes[region].parent)) {
            layout.line_up(scene, &Vec::from_iter(regions.clone().filter(|it| scene.shapes[*it].parent == parallel)));
        }
        Ok(layout)
    }

    /// Gives regions that stand side by side one top and one height, unless an arrow leads into or out of one.
    fn line_up(&mut self, scene: &Scene, regions: &[usize]) {
        let region_of = |shape: usize| {
            std::iter::successors(Some(shape), |it| scene.shapes[*it].parent).find(|it| regions.contains(it))
        };
        let tallest =
            regions.iter().map(|region| self.shapes[*region]).max_by(|one, other| one.height.total_cmp(&other.height));
        let is_beside = |tallest: &Rect, region: Rect| region.y >= tallest.y && region.y < tallest.y + tallest.height;
        let tallest = tallest.filter(|tallest| regions.iter().all(|region| is_beside(tallest, self.shapes[*region])));
        let Some(tallest) = tallest.filter(|_| scene.arrows.iter().all(|it| region_of(it.tail) == region_of(it.head)))
        else {
            return;
        };
        let before = self.shapes.clone();
        let rise = |shape| region_of(shape).map_or(0.0, |region| before[region].y - tallest.y);
        self.shapes.iter_mut().enumerate().for_each(|(shape, at)| at.y -= rise(shape));
        for (route, arrow) in self.routes.iter_mut().zip(&scene.arrows) {
            let heights =
                route.points.iter_mut().map(|point| &mut point.y).chain(route.label.as_mut().map(|it| &mut it.y));
            heights.for_each(|y| *y -= rise(arrow.tail));
        }
        regions.iter().for_each(|region| self.shapes[*region].height = tallest.height);
    }

    /// The rectangle around all of it.
    pub fn bounds(&self) -> Rect {
        let rects = self.shapes.iter().chain(self.routes.iter().flat_map(|route| &route.label));
        let corners = rects.flat_map(|it| [(it.x, it.y), (it.x + it.width, it.y + it.height)]);
        let points = corners.chain(self.routes.iter().flat_map(|route| &route.points).map(|point| (point.x, point.y)));
        let around = |[left, top, right, bottom]: [f64; 4], (x, y): (f64, f64)| {
            [left.min(x), top.min(y), right.max(x), bottom.max(y)]
        };
        let first = self.shapes.first().copied().unwrap_or_default();
        let [x, y, right, bottom] = points.fold([first.x, first.y, first.x, first.y], around);
        Rect { x, y, width: right - x, height: bottom - y }
    }

    /// Where a group's title begins: as far left as no arrow runs through it. `None` if there is no such gap.
    pub fn gap_for_title(&self, group: Rect, width: f64) -> Option<f64> {
        let middle = group.y + TITLE_HEIGHT / 2.0;
        let legs = self.routes.iter().flat_map(|route| route.points.windows(2));
        let crossings = legs.filter(|leg| (leg[0].y < middle) != (leg[1].y < middle)).map(|leg| leg[0].x);
        let mut walls = Vec::from_iter(crossings.filter(|x| (group.x..group.x + group.width).contains(x)));
        walls.extend([group.x, group.x + group.width]);
        walls.sort_by(f64::total_cmp);
        walls
            .windows(2)
            .find(|gap| gap[1] - gap[0] >= width + PADDING)
            .map(|gap| gap[0] + PADDING.min((gap[1] - gap[0] - width) / 2.0))
    }
}

fn node((id, shape): (usize, &Shape)) -> elk::Node {
    let ((width, height), is_group) = (shape.size(), matches!(shape.form, Form::Group(_)));
    elk::Node {
        id: id.to_string(),
        kind: if is_group { elk::NodeKind::Group } else { elk::NodeKind::Leaf },
        label_text: None,
        container: elk::ContainerNodeOptions::default(),
        width,
        height,
        parent: shape.parent.map(|parent| parent.to_string()),
        direction: None,
        hierarchy_handling: None,
        layer_constraint: None,
        port_alignment: matches!(shape.form, Form::Start | Form::Pick | Form::Turn | Form::History)
            .then_some(elk::PortAlignment::Center),
        label: is_group.then_some(elk::Label { width, height: height - PADDING }),
    }
}

/// One that leads back is laid out the other way round, so that states stand in their written order.
fn edge((id, arrow): (usize, &Arrow)) -> elk::Edge {
    let (source, target) = if arrow.is_backward { (arrow.head, arrow.tail) } else { (arrow.tail, arrow.head) };
    let label = arrow.label.as_ref();
    elk::Edge {
        id: format!("arrow {id}"),
        source: source.to_string(),
        target: target.to_string(),
        label: label.map(|it| elk::Label {
            width: it.width() + 2.0 * LABEL_PADDING,
            height: it.height() + 2.0 * LABEL_PADDING,
        }),
        terminal_labels: Vec::new(),
        minlen: 1,
        inside_self_loops_yo: false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::description::Description;
    use crate::source::Files;

    #[test]
    fn a_layout_stops_at_its_deadline() {
        let tokens = "machine M { state A { after 1s => B; } state B; }".parse().unwrap();
        let program = fsm_compiler::compile(tokens, &Default::default()).ok().unwrap().program.unwrap();
        let layout =
            Layout::of(&Scene::new(&Description::of(&program, &Files::default()).unwrap()).unwrap(), Instant::now());
        assert!(layout.err().unwrap().to_string().starts_with("gave up"));
    }
}
