//! A scene as an SVG file that needs nothing else.

use std::fmt::{self, Display, Formatter};

use merman_layout_elk::Point;

use super::layout::{LABEL_PADDING, Layout, Rect, Route};
use super::scene::{Arrow, Form, PADDING, Scene, Shape, TITLE_HEIGHT};
use super::words::{LINE_HEIGHT, Phrase, Title, visible};
use crate::description::{Kind, Round, Subject};

const LIGHT: &str = include_str!("light.css");
const DARK: &str = include_str!("dark.css");
const MARGIN: f64 = 20.0;
const CORNER: f64 = 7.0;
const HEAD_LENGTH: f64 = 7.5;
const LEGEND: &str = "A state tries its rules of one colour by number,\nand timers too if they fall due together.";

/// Where a picture will stand.
#[derive(Clone, Copy)]
pub enum Setting<'s> {
    /// In a file of its own.
    Alone,
    /// In a page that has the [`styles`], with the class `marked` on some rules.
    InPage(&'s dyn Fn(Subject) -> bool),
}

/// For the pictures in a page. The dark rules go inside a block that has this head.
pub fn styles(when_dark: &str) -> String {
    format!(":where(svg.chart) {{\n{LIGHT}}}\n{when_dark} {{\n:where(svg.chart) {{\n{DARK}}}\n}}\n")
}

pub struct Svg<'s> {
    pub scene: &'s Scene,
    pub layout: &'s Layout,
    pub setting: Setting<'s>,
}

impl Display for Svg<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let (scene, layout, inner) = (self.scene, self.layout, self.layout.bounds());
        let legend = Phrase {
            lines: LEGEND
                .lines()
                .filter(|_| scene.phrases().any(|it| it.number.is_some()))
                .map(str::to_owned)
                .collect(),
            ..Phrase::default()
        };
        let (x, y) = (inner.x - MARGIN, inner.y - MARGIN - TITLE_HEIGHT);
        let width = (inner.width.max(scene.title.width()).max(legend.width()) + 2.0 * MARGIN).ceil();
        let height = (inner.height + 2.0 * MARGIN + 1.5 * legend.height() + TITLE_HEIGHT).ceil();
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" class="chart" viewBox="{x:.1} {y:.1} {width} {height}" width="{width}" height="{height}">"#
        )?;
        if let Setting::Alone = self.setting {
            writeln!(f, "<title>{}</title>", escaped(&scene.title.name))?;
            writeln!(f, "<style>\n{LIGHT}@media (prefers-color-scheme: dark) {{\n{DARK}}}\n</style>")?;
        }
        rect("paper", Rect { x, y, width, height }, 0.0, f)?;
        title(&scene.title, inner.x, y + MARGIN / 2.0, f)?;

        let (shapes, arrows) = (scene.shapes.iter().zip(&layout.shapes), scene.arrows.iter().zip(&layout.routes));
        shapes.clone().try_for_each(|(it, at)| self.shape(it, *at, f))?;
        arrows.clone().try_for_each(|(it, route)| self.arrow(it, route, f))?;
        for (group, at) in shapes.filter(|(shape, _)| matches!(shape.form, Form::Group(_))) {
            let (width, gap) = (group.title.width(), layout.gap_for_title(*at, group.title.width()));
            write!(f, r#"<g class="title"{}>"#, self.of_state(group))?;
            if gap.is_none() {
                rect(
                    "plate cover",
                    Rect {
                        x: at.x + PADDING / 2.0,
                        y: at.y + 5.0,
                        width: width + PADDING,
                        height: TITLE_HEIGHT - 10.0,
                    },
                    4.0,
                    f,
                )?;
            }
            title(&group.title, gap.unwrap_or(at.x + PADDING), at.y, f)?;
            writeln!(f, "</g>")?;
        }
        for (label, at) in arrows.filter_map(|(arrow, route)| arrow.label.as_ref().zip(route.label)) {
            self.phrase(label, Some(at), at.x + LABEL_PADDING, at.y + LABEL_PADDING, f)?;
        }
        self.phrase(&legend, None, inner.x, inner.y + inner.height + LINE_HEIGHT, f)?;
        writeln!(f, "</svg>")
    }
}

impl Svg<'_> {
    /// The attribute by which a page knows a state.
    fn of_state(&self, shape: &Shape) -> String {
        let state = shape.state.filter(|_| matches!(self.setting, Setting::InPage(_)));
        state.map(|state| format!(r#" data-state="{state}""#)).unwrap_or_default()
    }

    /// The class of something, and the attributes by which a page knows its rule.
    fn of_rule(&self, class: &str, subject: Option<Subject>) -> String {
        let (Setting::InPage(is_marked), Some(subject)) = (self.setting, subject) else {
            return format!(r#"class="{class}""#);
        };
        let data = match subject {
            Subject::Rule(rule, None) => format!(r#" data-rule="{rule}""#),
            Subject::Rule(rule, Some(branch)) => format!(r#" data-rule="{rule}" data-branch="{branch}""#),
            Subject::Arm(..) => String::new(),
        };
        format!(r#"class="{class}{}"{data}"#, if is_marked(subject) { " marked" } else { "" })
    }

    fn shape(&self, shape: &Shape, at: Rect, f: &mut Formatter) -> fmt::Result {
        let class = match shape.form {
            Form::Leaf(Kind::Overlay) => "state overlay",
            Form::Leaf(Kind::Region) => "state region",
            Form::Leaf(_) => "state",
            Form::Group(Kind::Region) => "group region",
            Form::Group(Kind::Overlay) => "group overlay",
            Form::Group(_) => "group",
            Form::Note => "note",
            Form::StandIn => "stand-in",
            Form::Start | Form::Pick | Form::Fork | Form::Turn | Form::History => "waypoint",
        };
        writeln!(f, r#"<g class="{class}"{}>"#, self.of_state(shape))?;
        tooltip(shape.tooltip.as_deref(), f)?;
        let (radius, x, y) = (at.height / 2.0, at.x + at.width / 2.0, at.y + at.height / 2.0);
        match shape.form {
            Form::Leaf(_) | Form::Group(_) | Form::StandIn => rect("box", at, CORNER + 1.0, f)?,
            Form::Note => rect("box", at, 2.0, f)?,
            Form::Fork => rect("solid", at, 1.5, f)?,
            Form::Start => writeln!(f, r#"<circle class="solid" cx="{x:.1}" cy="{y:.1}" r="{radius}"/>"#)?,
            Form::History => writeln!(f, r#"<circle class="box" cx="{x:.1}" cy="{y:.1}" r="{radius}"/>"#)?,
            Form::Pick | Form::Turn => {
                writeln!(
                    f,
                    r#"<path class="box" d="M{:.1} {y:.1} l{radius} -{radius} {radius} {radius} -{radius} {radius} Z"/>"#,
                    x - radius
                )?;
            }
        }
        if shape.form == Form::Leaf(Kind::Final) {
            rect(
                "rim",
                Rect { x: at.x + 3.0, y: at.y + 3.0, width: at.width - 6.0, height: at.height - 6.0 },
                CORNER - 2.0,
                f,
            )?;
        }
        match shape.form {
            Form::Leaf(_) => title(&shape.title, x - shape.title.width() / 2.0, at.y, f)?,
            Form::History | Form::StandIn => {
                title(&shape.title, x - shape.title.width() / 2.0, y - TITLE_HEIGHT / 2.0, f)?
            }
            _ => {}
        }
        let mut top = at.y + if shape.form == Form::Note { PADDING / 2.0 } else { TITLE_HEIGHT };
        for detail in &shape.details {
            self.phrase(detail, None, at.x + PADDING, top, f)?;
            top += detail.height();
        }
        writeln!(f, "</g>")
    }

    /// A label has a `plate` behind it.
    fn phrase(&self, phrase: &Phrase, plate: Option<Rect>, x: f64, top: f64, f: &mut Formatter) -> fmt::Result {
        write!(f, "<g {}>", self.of_rule(&format!("phrase{}", class_of(phrase.round)), phrase.subject))?;
        tooltip(phrase.tooltip.as_deref(), f)?;
        plate.map_or(Ok(()), |at| rect("plate label", at, 4.0, f))?;
        if let Some(number) = phrase.number {
            rect("badge", Rect { x, y: top + 1.0, width: 15.0, height: 13.0 }, 6.5, f)?;
            write!(f, r#"<text class="number" x="{:.1}" y="{:.1}">{number}</text>"#, x + 7.5, top + 10.7)?;
        }
        for (nth, line) in phrase.lines.iter().enumerate() {
            let (x, y) = (x + phrase.indent(), top + 11.3 + LINE_HEIGHT * nth as f64);
            write!(f, r#"<text x="{x:.1}" y="{y:.1}">{}</text>"#, escaped(line))?;
        }
        writeln!(f, "</g>")
    }

    fn arrow(&self, arrow: &Arrow, route: &Route, f: &mut Formatter) -> fmt::Result {
        let mut points = route.points.clone();
        points.dedup_by(|one, other| distance(*one, *other) < 0.5);
        for end in [arrow.tail, arrow.head] {
            touch(&mut points, self.scene.shapes[end].form, self.layout.shapes[end]);
            points.reverse();
        }
        let [first, .., tip] = points[..] else { return Ok(()) };
        let (stack, round) =
            (if arrow.uses_stack { " stack" } else { "" }, class_of(arrow.label.as_ref().and_then(|it| it.round)));
        write!(
            f,
            r#"<g {}><path class="line" d="M{}"#,
            self.of_rule(&format!("arrow{stack}{round}"), arrow.subject),
            Xy(first)
        )?;
        for turn in points.windows(3) {
            let radius = CORNER.min(distance(turn[0], turn[1]) / 2.0).min(distance(turn[1], turn[2]) / 2.0);
            write!(
                f,
                " L{} Q{} {}",
                Xy(towards(turn[1], turn[0], radius)),
                Xy(turn[1]),
                Xy(towards(turn[1], turn[2], radius))
            )?;
        }
        let base = towards(tip, points[points.len() - 2], HEAD_LENGTH);
        let wing = |side: f64| Xy(Point { x: base.x + side * (tip.y - base.y), y: base.y - side * (tip.x - base.x) });
        let end = Xy(towards(tip, base, 2.0));
        writeln!(f, r#" L{end}"/><path class="head" d="M{} L{} L{} Z"/></g>"#, Xy(tip), wing(0.45), wing(-0.45))
    }
}

/// The layout takes every shape for a rectangle. This moves the first point on to the outline of one that is not.
fn touch(points: &mut [Point], form: Form, at: Rect) {
    let (radius, centre) = (at.height / 2.0, Point { x: at.x + at.width / 2.0, y: at.y + at.height / 2.0 });
    let [end, next, ..] = points else { return };
    let is_upright = (end.x - next.x).abs() < (end.y - next.y).abs();
    let (aside, half) = if is_upright { (end.x - centre.x, radius) } else { (end.y - centre.y, at.width / 2.0) };
    let aside = aside.abs().min(radius);
    let reach = match form {
        Form::Pick | Form::Turn => radius - aside,
        Form::Start | Form::History => (radius * radius - aside * aside).sqrt(),
        _ => return,
    };
    *end = towards(*end, *next, reach - half);
}

fn title(title: &Title, x: f64, top: f64, f: &mut Formatter) -> fmt::Result {
    let (name, aside, y) = (escaped(&title.name), escaped(&title.aside), top + TITLE_HEIGHT / 2.0 + 4.0);
    writeln!(
        f,
        r#"<text x="{x:.1}" y="{y:.1}"><tspan class="name">{name}</tspan><tspan class="aside">{aside}</tspan></text>"#
    )
}

fn tooltip(text: Option<&str>, f: &mut Formatter) -> fmt::Result {
    text.map_or(Ok(()), |text| write!(f, "<title>{}</title>", escaped(text)))
}

fn rect(class: &str, Rect { x, y, width, height }: Rect, radius: f64, f: &mut Formatter) -> fmt::Result {
    writeln!(
        f,
        r#"<rect class="{class}" x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" rx="{radius}"/>"#
    )
}

fn class_of(round: Option<Round>) -> &'static str {
    match round {
        None | Some(Round::Input) => "",
        Some(Round::Timer) => " timer",
        Some(Round::Always) => " always",
        Some(Round::Update) => " update",
    }
}

fn escaped(text: &str) -> String {
    html_escape::encode_text(&visible(text)).into_owned()
}

fn distance(one: Point, other: Point) -> f64 {
    (one.x - other.x).hypot(one.y - other.y)
}

fn towards(from: Point, to: Point, length: f64) -> Point {
    let share = length / distance(from, to).max(f64::EPSILON);
    Point { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) }
}

struct Xy(Point);

impl Display for Xy {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{:.1} {:.1}", self.0.x, self.0.y)
    }
}
