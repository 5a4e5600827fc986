//! The report as one page that needs nothing else.

use super::tally::{Covered, Tally};
use super::text::{summary, total, way_to};
use crate::description::Subject;
use crate::picture::{self, Scene, Setting, visible};

pub fn report(tally: &Tally) -> String {
    let (of_charts, own) = (picture::styles("@media (prefers-color-scheme: dark)"), include_str!("report.css"));
    let links = tally.machines.iter().enumerate().map(|(nth, machine)| {
        let (name, share) = (escaped(&machine.description.machine.name), machine.share);
        let (fired, all, words) = (share.fired, share.all, escaped(&summary(machine)));
        format!(r##"<tr><th><a href="#m{nth}">{name}</a><td><meter value="{fired}" max="{all}"></meter><td>{words}"##)
    });
    let unseen = tally.unseen.iter().map(|reason| format!("<p>{}.</p>", escaped(reason)));
    let (links, unseen) = (String::from_iter(links), String::from_iter(unseen));
    let (sections, total) = (String::from_iter(tally.machines.iter().enumerate().map(section)), total(tally));
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>What the tests miss</title>\n\
         <style>\n{of_charts}{own}</style>\n<h1>What the tests miss</h1>\n<p>{total} The others are \
         <mark>marked</mark>.</p>\n<table class=\"machines\">{links}</table>\n{unseen}{sections}</html>\n"
    )
}

fn section((nth, machine): (usize, &Covered)) -> String {
    let chart = &machine.description;
    let is_marked = |subject| match subject {
        Subject::Rule(rule, None) if chart.rules[rule].pick.is_some() => {
            (0..chart.rules[rule].branches.len()).all(|nth| machine.unfired.contains(&Subject::Rule(rule, Some(nth))))
        }
        _ => machine.unfired.contains(&subject),
    };
    let picture = Scene::new(chart).and_then(|scene| picture::svg(&scene, Setting::InPage(&is_marked)));
    let picture = picture.unwrap_or_else(|error| escaped(error.to_string().lines().next().unwrap_or_default()));
    let rows = machine.gaps.iter().map(|gap| {
        let (source, place) =
            (&chart.holder(chart.source(gap.subject)).path, machine.shown(chart.written(gap.subject).0));
        let [place, source, text] = [&place, source, &chart.text(gap.subject)].map(|it| escaped(it));
        let way = Vec::from_iter(way_to(gap).iter().map(|line| with_code(line))).join("<br>");
        format!("<tr><td>{place}<td>{source}<td><code>{text}</code><td>{way}\n")
    });
    let head = "<tr><th>Where<th>State<th>Never fired<th>How to get there";
    let table = (!machine.gaps.is_empty())
        .then(|| format!("<table class=\"gaps\">{head}\n{}</table>", String::from_iter(rows)));
    format!(
        "<section id=\"m{nth}\">\n<h2>{} <small>{}</small></h2>\n<p>{}.</p>\n{}\n<figure>{picture}</figure>\n</section>\n",
        escaped(&chart.machine.name),
        escaped(&machine.shown(&chart.machine.location)),
        escaped(&summary(machine)),
        table.unwrap_or_default()
    )
}

/// What is between backticks becomes code.
fn with_code(text: &str) -> String {
    let pieces = text.split('`').map(escaped).enumerate();
    pieces.map(|(nth, piece)| if nth % 2 == 1 { format!("<code>{piece}</code>") } else { piece }).collect()
}

fn escaped(text: &str) -> String {
    html_escape::encode_text(&visible(text)).into_owned()
}
