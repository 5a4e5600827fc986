//! A chart in Graphviz's DOT language.
//!
//! A state that holds states is a cluster. An edge cannot end at a cluster, so it runs to the
//! start dot at the top, or from an unseen point at the bottom, and is cut off at the border.

use core::fmt::{self, Formatter};
use core::iter::successors;

use super::Diagram;
use super::figure::{self, Arrow, Label, Node, Scope};
use super::landings::Landings;
use super::name::Name;
use super::text::{self, Escaped, Indent, Markup, Text};
use crate::chart::{Chart, Kind};

const DEFAULTS: &str = r##"    graph [fontname="Arial", fontsize=12, compound=true, labelloc=t, ranksep=0.3, pad=0.2]
    node [fontname="Arial", fontsize=12, shape=box, color="#475569", fillcolor="#475569"]
    edge [fontname="Arial", fontsize=10, color="#475569", arrowsize=0.7]
"##;

pub(super) fn write(diagram: &Diagram, f: &mut Formatter) -> fmt::Result {
    let chart = diagram.chart;
    write!(f, "digraph {{\n{DEFAULTS}{}", Indent(1))?;
    write_label(chart, None, f)?;
    writeln!(f)?;
    write_contents(diagram, &Landings::of(chart), None, Indent(1), f)?;
    for holder in figure::holders(chart) {
        if let Some((head, label)) = figure::start(chart, holder) {
            write_edge(chart, Node::Start(holder), head, f)?;
            write_edge_label(label, f)?;
            writeln!(f, "weight=4]")?;
        }
    }
    figure::arrows(chart).try_for_each(|arrow| write_arrow(chart, &arrow, f))?;
    writeln!(f, "}}")
}

fn write_contents(
    diagram: &Diagram,
    landings: &Landings,
    holder: Scope,
    indent: Indent,
    f: &mut Formatter,
) -> fmt::Result {
    let chart = diagram.chart;
    let start = if figure::start(chart, holder).is_some() { "width=0.14" } else { "style=invis" };
    writeln!(f, "{indent}{} [shape=point, {start}]", Name(chart, Node::Start(holder)))?;
    chart.children(holder).try_for_each(|child| write_state(diagram, landings, child, indent, f))?;

    let waypoints = figure::start_waypoints(chart, holder).chain(figure::waypoints(chart, holder));
    for node in waypoints.chain(landings.histories(holder)) {
        let shape = match node {
            Node::Pick(_) => {
                "shape=diamond, style=filled, fillcolor=\"#cbd5e1\", fixedsize=true, width=0.3, height=0.3"
            }
            Node::Fork(..) => "style=filled, fixedsize=true, width=0.6, height=0.06",
            Node::Turn(_) => "shape=diamond, style=solid, fixedsize=true, width=0.18, height=0.18",
            Node::History(_) | Node::DeepHistory(_) => "shape=circle, style=solid, fixedsize=true, width=0.34",
            _ => "style=\"rounded,dotted\", fontsize=10, height=0.3",
        };
        writeln!(f, "{indent}{} [{shape}, label=\"{}\"]", Name(chart, node), Text::Title(chart, node))?;
    }
    if holder.is_some() { write_struts(chart, landings, holder, indent, f) } else { Ok(()) }
}

/// Unseen edges that hold a cluster's anchors at its top and bottom. With `rank=min` and `rank=max`
/// in their place, dot drops a label now and then.
fn write_struts(chart: &Chart, landings: &Landings, holder: Scope, indent: Indent, f: &mut Formatter) -> fmt::Result {
    let mut strut = |top, bottom| writeln!(f, "{indent}{} -> {} [style=invis]", Name(chart, top), Name(chart, bottom));
    for region in chart.children(holder).filter(|child| chart.kind(*child) == Some(Kind::Region)) {
        strut(Node::Start(holder), anchor(chart, Node::Box(Some(region)), Node::Start))?;
    }
    if landings.has_arrow_below(holder) {
        let last_state = successors(holder, |state| chart.children(Some(*state)).last()).last();
        for lowest in figure::waypoints(chart, holder).filter(|node| *node != Node::Any(holder)) {
            strut(lowest, Node::End(holder))?;
        }
        strut(Node::Box(last_state), Node::End(holder))?;
        writeln!(f, "{indent}{} [shape=point, style=invis, width=0]", Name(chart, Node::End(holder)))?;
    }
    Ok(())
}

fn write_state(diagram: &Diagram, landings: &Landings, state: usize, indent: Indent, f: &mut Formatter) -> fmt::Result {
    let (chart, holder) = (diagram.chart, Some(state));
    let name = Name(chart, Node::Box(holder));
    let is_cluster = figure::holds_states(chart, holder);
    if is_cluster {
        // A cluster inherits from the one around it, so each says all that any may change.
        write!(f, "{indent}subgraph cluster_{name} {{\n{}graph [labeljust=l, margin=12, ", indent.deeper())?;
    } else {
        write!(f, "{indent}{name} [")?;
    }

    write_label(chart, holder, f)?;
    let kind = chart.kind(state);
    let style = if kind == Some(Kind::Region) { "dashed,filled" } else { "rounded,filled" };
    let is_highlighted = diagram.highlighted.contains(state);
    let (border, width) = if is_highlighted { ("#b45309", 2) } else { ("#475569", 1) };
    let fill = match (is_highlighted, is_cluster, kind) {
        (true, true, _) => "#fffdf5",
        (true, false, _) => "#ffe08a",
        (false, true, Some(Kind::Overlay)) => "#faf5ff",
        (false, false, Some(Kind::Overlay)) => "#eedcff",
        (false, _, Some(Kind::Region)) => "#ffffff",
        (false, true, _) => "#f8fafc",
        (false, false, _) => "#e8eefc",
    };
    write!(f, ", style=\"{style}\", color=\"{border}\", penwidth={width}, fillcolor=\"{fill}\"")?;
    if kind == Some(Kind::Final) {
        write!(f, ", peripheries=2")?;
    }
    writeln!(f, "]")?;

    if is_cluster {
        write_contents(diagram, landings, holder, indent.deeper(), f)?;
        writeln!(f, "{indent}}}")?;
    }
    Ok(())
}

fn write_label(chart: &Chart, holder: Scope, f: &mut Formatter) -> fmt::Result {
    let title = escaped(Text::Title(chart, Node::Box(holder)));
    let mut details = text::details(chart, holder).map(escaped).peekable();
    if details.peek().is_none() {
        return write!(f, "label=<<b>{title}</b>>");
    }
    let align = if holder.is_some() && figure::holds_states(chart, holder) { "left" } else { "center" };
    write!(f, r#"label=<<table border="0" cellspacing="0" cellpadding="1">"#)?;
    write!(f, r#"<tr><td align="{align}"><b>{title}</b></td></tr>"#)?;
    for line in details {
        write!(f, r#"<tr><td align="left" balign="left"><font point-size="10">{line}</font></td></tr>"#)?;
    }
    write!(f, "</table>>")
}

fn write_arrow(chart: &Chart, arrow: &Arrow, f: &mut Formatter) -> fmt::Result {
    // Every edge runs downwards, which keeps the states in written order.
    if arrow.is_backward {
        write_edge(chart, arrow.head, arrow.tail, f)?;
        write!(f, "dir=back, ")?;
    } else {
        write_edge(chart, arrow.tail, arrow.head, f)?;
    }
    write_edge_label(arrow.label, f)?;
    let style = if arrow.uses_stack { "dashed" } else { "solid" };
    writeln!(f, "style={style}]")
}

fn write_edge_label(label: Option<Label>, f: &mut Formatter) -> fmt::Result {
    let Some(label) = label.map(Text::Label).map(escaped) else { return Ok(()) };
    // The table keeps the text clear of its own line, and legible where it crosses a border.
    write!(f, r#"label=<<table border="0"><tr><td bgcolor="white" balign="left">{label}</td></tr></table>>, "#)
}

/// Writes an edge as far as its first attributes, and leaves their list open.
fn write_edge(chart: &Chart, tail: Node, head: Node, f: &mut Formatter) -> fmt::Result {
    let (from, to) = (anchor(chart, tail, Node::End), anchor(chart, head, Node::Start));
    write!(f, "{}{} -> {} [", Indent(1), Name(chart, from), Name(chart, to))?;
    for (attribute, node, anchor) in [("ltail", tail, from), ("lhead", head, to)] {
        if anchor != node {
            write!(f, "{attribute}=cluster_{}, ", Name(chart, node))?;
        }
    }
    Ok(())
}

/// The node that stands in for `node` at the end of an edge.
fn anchor(chart: &Chart, node: Node, in_cluster: fn(Scope) -> Node) -> Node {
    match node {
        Node::Box(holder) if figure::holds_states(chart, holder) => in_cluster(holder),
        _ => node,
    }
}

fn escaped(text: Text<'_>) -> Escaped<'_> {
    Escaped(Markup::Dot, text)
}
