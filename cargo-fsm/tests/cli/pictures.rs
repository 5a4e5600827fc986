//! What an SVG shows, and that nothing in it hides anything.

use fastrand::Rng;
use roxmltree::{Document, Node};

use crate::project::{Project, chart};

fn has_class(node: Node, class: &str) -> bool {
    node.attribute("class").is_some_and(|classes| classes.split(' ').any(|it| it == class))
}

/// The words of each rule, branch and setting, with its number first.
fn phrases(svg: &Document) -> Vec<String> {
    let words = |phrase: Node| {
        Vec::from_iter(phrase.children().filter(|it| it.has_tag_name("text")).filter_map(|it| Some(it.text()?.trim())))
            .join(" ")
    };
    svg.descendants().filter(|node| has_class(*node, "phrase")).map(words).collect()
}

/// Left, top, right and bottom.
fn corners(rect: Node) -> [f64; 4] {
    let [x, y, width, height] =
        ["x", "y", "width", "height"].map(|key| rect.attribute(key).unwrap().parse::<f64>().unwrap());
    [x, y, x + width, y + height]
}

fn assert_nothing_overlaps(svg: &Document, chart: &str) {
    let is_solid = |rect: &Node| {
        has_class(*rect, "label") || has_class(*rect, "box") && !has_class(rect.parent().unwrap(), "group")
    };
    let rects =
        Vec::from_iter(svg.descendants().filter(|node| node.has_tag_name("rect")).filter(is_solid).map(corners));
    let paper = corners(svg.descendants().find(|node| has_class(*node, "paper")).unwrap());
    assert!(!rects.is_empty());
    for (nth, one) in rects.iter().enumerate() {
        assert!(
            (0..2).all(|axis| paper[axis] <= one[axis] && one[axis + 2] <= paper[axis + 2]),
            "{one:?} is cut off in {chart}"
        );
        let overlaps =
            |other: &&[f64; 4]| (0..2).all(|axis| one[axis] < other[axis + 2] && other[axis] < one[axis + 2]);
        assert_eq!(rects[..nth].iter().find(overlaps), None, "{one:?} overlaps it in {chart}");
    }
}

#[test]
fn a_picture_has_each_figure_and_keeps_text_as_text() {
    let text = Project::new(include_str!("charts/ogre.rs")).output("draw Ogre");
    let svg = Document::parse(&text).unwrap();
    let (phrases, count) = (phrases(&svg), |class| svg.descendants().filter(|node| has_class(*node, class)).count());
    for phrase in [
        "health: u8",
        "cooldown 5s",
        "defer Spot for 150ms",
        "1 in Furious",
        "else",
        "2 _ «stay»",
        "after 1s «pop»",
        r#"always if world.rage > 5 && "<b>&" != "]]>\u{1}""#,
    ] {
        assert!(phrases.iter().any(|it| it == phrase), "{phrase} is not among {phrases:?}");
    }
    assert_eq!(["region", "overlay", "rim", "stack"].map(count), [2, 1, 3, 2]);
    assert!(svg.descendants().any(|node| node.text() == Some("on Sleep in !Furious => Asleep\nsrc/lib.rs:34")));
    assert_nothing_overlaps(&svg, "the ogre");
}

#[test]
fn rules_are_numbered_as_they_are_tried() {
    let text = "machine M { inputs { X } state A { on X if one() => B; always if f() => B; force on X if two() => B; } state B; }";
    let phrases = phrases(&Document::parse(&Project::new(&chart(text)).output("draw M")).unwrap());
    assert_eq!(phrases[..3], ["2 on X if one()", "always if f()", "1 force on X if two()"]);
}

#[test]
fn regions_are_numbered_as_they_are_written() {
    let text = "machine M {
        region Body { state Up { region Legs { state Walk; } region Arms { state Wave; } } }
        region Mind { state Calm; }
    }";
    let text = Project::new(&chart(text)).output("draw M");
    let svg = Document::parse(&text).unwrap();
    let asides = svg.descendants().filter(|node| has_class(*node, "aside") && node.text().is_some());
    let titles = asides.map(|aside| [aside.prev_sibling().unwrap(), aside].map(|it| it.text().unwrap()).concat());
    assert_eq!(Vec::from_iter(titles), ["Body region 1", "Legs region 1", "Arms region 2", "Mind region 2"]);
}

#[test]
fn characters_that_xml_forbids_are_spelt_out() {
    let text = Project::new(&chart("machine M { state A { always if f(\"\u{1}\u{ffff}\") => B; } state B; }"))
        .output("draw M");
    assert_eq!(phrases(&Document::parse(&text).unwrap())[0], r#"always if f("\u{1}\u{ffff}")"#);
}

/// A state with up to three levels in it. Each `@` is for a target.
fn random_state(rng: &mut Rng, count: &mut usize, depth: usize) -> String {
    let (name, rules) = (
        *count,
        [
            "on Go if # => @;",
            "after 1s if # => reenter @;",
            "on Go if # => random(r) { 1 => @, 2 => @, 1 => stay };",
            "ignore Go if #;",
        ],
    );
    *count += 1;
    let rules = String::from_iter(
        (0..rng.usize(..4)).map(|_| rules[rng.usize(..rules.len())].replace('#', &"g".repeat(rng.usize(1..50)))),
    );
    let children = if depth < 3 && rng.usize(..3) == 0 { rng.usize(1..4) } else { 0 };
    let inside = String::from_iter((0..children).map(|_| random_state(rng, count, depth + 1)));
    format!("state S{name} {{ {rules} {inside} }}\n")
}

#[test]
fn nothing_overlaps_in_random_charts() {
    let project = Project::new("");
    for seed in 0..30 {
        let (rng, mut regions) = (&mut Rng::with_seed(seed), Vec::new());
        let mut count = 0;
        for region in 0..rng.usize(1..4) {
            let (first, states) =
                (count, String::from_iter((0..rng.usize(1..5)).map(|_| random_state(rng, &mut count, 0))));
            let aimed =
                states.split_inclusive('@').map(|piece| piece.replace('@', &format!("S{}", rng.usize(first..count))));
            regions.push(format!("region R{region} {{ {} }}", String::from_iter(aimed)));
        }
        let source = chart(&format!("machine M {{ inputs {{ Go }} {} }}", regions.concat()));
        let text = project.file("src/lib.rs", &source).output("draw M");
        let svg = Document::parse(&text).unwrap();
        let is_rule = |phrase: &&String| ["on Go", "after 1s", "ignore Go"].iter().any(|it| phrase.contains(it));
        assert_eq!(phrases(&svg).iter().filter(is_rule).count(), source.matches(" if ").count(), "{source}");
        assert_nothing_overlaps(&svg, &source);
    }
}
