//! A chart as a Mermaid `stateDiagram-v2`.
//!
//! Mermaid moves a state into the last box whose body mentions it. So the rules' arrows all come
//! at the top level, after the boxes.
//!
//! Regions are boxes too. Mermaid's own `--` divider gives them no name, and with it Mermaid 11
//! fails to lay out some nested charts.

use core::fmt::{self, Formatter};

use super::Diagram;
use super::figure::{self, Label, Node, Scope};
use super::landings::Landings;
use super::name::Name;
use super::text::{self, Escaped, Indent, Markup, Text};
use crate::chart::{Chart, Kind};

/// Only innermost states are filled, or they would not stand out from the boxes around them.
const HIGHLIGHTS: &str = "    classDef active fill:#ffe08a,stroke:#b45309,stroke-width:2px,color:#1f2937
    classDef around stroke:#b45309,stroke-width:2px
";

pub(super) fn write(diagram: &Diagram, f: &mut Formatter) -> fmt::Result {
    let chart = diagram.chart;
    let indent = Indent(1);
    writeln!(f, "stateDiagram-v2")?;
    write_contents(chart, &Landings::of(chart), None, indent, f)?;

    for arrow in figure::arrows(chart) {
        write!(f, "{indent}{}", Name(chart, arrow.tail))?;
        write_head(chart, arrow.head, arrow.label, f)?;
    }

    let mut highlighted = (0..chart.states().len()).filter(|state| diagram.highlighted.contains(*state)).peekable();
    if highlighted.peek().is_some() {
        f.write_str(HIGHLIGHTS)?;
    }
    highlighted.map(Some).try_for_each(|holder| {
        let class = if figure::holds_states(chart, holder) { "around" } else { "active" };
        writeln!(f, "{indent}class {} {class}", Name(chart, Node::Box(holder)))
    })
}

fn write_box(chart: &Chart, landings: &Landings, holder: Scope, indent: Indent, f: &mut Formatter) -> fmt::Result {
    let node = Node::Box(holder);
    if !figure::holds_states(chart, holder) {
        write_node(chart, node, indent, f)?;
        return write_details(chart, holder, node, indent, f);
    }
    writeln!(f, "{indent}state \"{}\" as {} {{", escaped(Text::Title(chart, node)), Name(chart, node))?;
    write_contents(chart, landings, holder, indent.deeper(), f)?;
    writeln!(f, "{indent}}}")
}

fn write_contents(chart: &Chart, landings: &Landings, holder: Scope, indent: Indent, f: &mut Formatter) -> fmt::Result {
    // A node keeps the shape that it has when it is first mentioned.
    figure::start_waypoints(chart, holder).try_for_each(|node| write_node(chart, node, indent, f))?;
    // This comes before the boxes, so that an initial state that lies deeper is moved on into its own.
    if let Some((head, label)) = figure::start(chart, holder) {
        write!(f, "{indent}[*]")?;
        write_head(chart, head, label, f)?;
    }
    for child in chart.children(holder) {
        write_box(chart, landings, Some(child), indent, f)?;
        if chart.kind(child) == Some(Kind::Final) {
            writeln!(f, "{indent}{} --> [*]", Name(chart, Node::Box(Some(child))))?;
        }
    }

    // A box that holds states can hold no text, so its details go to its "any state".
    let any = Node::Any(holder);
    let mut waypoints = figure::waypoints(chart, holder).peekable();
    if waypoints.next_if_eq(&any).is_some() || text::details(chart, holder).next().is_some() {
        write_node(chart, any, indent, f)?;
        write_details(chart, holder, any, indent, f)?;
    }
    waypoints.chain(landings.histories(holder)).try_for_each(|node| write_node(chart, node, indent, f))
}

/// Writes all of an arrow that follows its tail.
fn write_head(chart: &Chart, head: Node, label: Option<Label>, f: &mut Formatter) -> fmt::Result {
    write!(f, " --> {}", Name(chart, head))?;
    if let Some(label) = label {
        write!(f, " : {}", escaped(Text::Label(label)))?;
    }
    writeln!(f)
}

fn write_node(chart: &Chart, node: Node, indent: Indent, f: &mut Formatter) -> fmt::Result {
    let name = Name(chart, node);
    match node {
        Node::Fork(..) => writeln!(f, "{indent}state {name} <<fork>>"),
        Node::Pick(_) | Node::Turn(_) => writeln!(f, "{indent}state {name} <<choice>>"),
        _ => writeln!(f, "{indent}state \"{}\" as {name}", escaped(Text::Title(chart, node))),
    }
}

fn write_details(chart: &Chart, holder: Scope, node: Node, indent: Indent, f: &mut Formatter) -> fmt::Result {
    text::details(chart, holder).try_for_each(|line| writeln!(f, "{indent}{} : {}", Name(chart, node), escaped(line)))
}

fn escaped(text: Text<'_>) -> Escaped<'_> {
    Escaped(Markup::Mermaid, text)
}
