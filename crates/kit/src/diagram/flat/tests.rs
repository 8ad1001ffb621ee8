use std::sync::Arc;

use bevy_math::{Rect, Vec2, vec2};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

use super::*;
use crate::{
    canvas::{Canvas, Placement, Shape},
    diagram::{Diagram, dot, mermaid},
    machine::{Arrow, Ignored, MachineView},
    palette::Ink,
};

const CORNER: Vec2 = vec2(30.0, 50.0);

fn chart(name: &str, states: &[&str], arrows: &[(usize, &str, usize)]) -> Chart {
    let arrow = |&(from, words, to): &(_, &str, _)| Arrow { from, to, condition: words.into() };
    Chart {
        name: name.into(),
        states: states.iter().map(|&state| state.into()).collect(),
        arrows: arrows.iter().map(arrow).collect(),
        statechart: None,
    }
}

fn door() -> Chart {
    let arrows = [(0, "pull", 1), (1, "push", 0), (1, "draught", 0), (0, "kick", 2)];
    chart("door", &["Shut", "Open", "Broken"], &arrows)
}

fn running(chart: &Chart) -> MachineView {
    MachineView {
        active: Vec::new(),
        counts: Vec::new(),
        object: None,
        chart: Arc::new(chart.clone()),
        state: Some(1),
        age: 95,
        last_arrow: Some(0),
        ignored: Some(Ignored { condition: "a signal with a great many words".into(), age: 3 }),
    }
}

fn picture(view: &MachineView, size: Vec2) -> Canvas {
    let mut canvas = Canvas::new(vec2(1280.0, 720.0), Placement::IDENTITY);
    Diagram::new(&view.chart, size).draw(&mut canvas, CORNER, view);
    canvas
}

fn words_in(canvas: &Canvas, ink: Ink) -> Vec<&str> {
    canvas.texts().filter(|(.., pen)| pen.ink == ink).map(|(text, ..)| text).collect()
}

/// Everything that makes a picture hard to read, judged from its marks alone.
fn clashes(canvas: &Canvas, chart: &Chart, size: Vec2) -> Vec<String> {
    let meet = |a: Rect, b: Rect| !a.intersect(b).is_empty();
    let bounds = Rect::from_corners(CORNER, CORNER + size).inflate(1.0);
    let nodes: Vec<_> = (canvas.marks().iter().filter(|mark| mark.pen.ink == Ink::Glass))
        .filter_map(|mark| match mark.shape {
            Shape::Panel { area, corner } => Some((area, corner)),
            _ => None,
        })
        .collect();
    assert_eq!(nodes.len(), chart.states.len());

    let mut found = Vec::new();
    let texts: Vec<_> = canvas.texts().collect();
    for (index, &(text, area, _)) in texts.iter().enumerate() {
        let belongs_in_node = chart.states.iter().any(|name| name == text) || text == "1.5 s";
        let in_nodes = nodes.iter().filter(|(node, _)| meet(*node, area)).count();
        if in_nodes != usize::from(belongs_in_node) {
            found.push(format!("{text:?} meets {in_nodes} states"));
        }
        let covered = texts[..index].iter().filter(|other| meet(other.1, area));
        found.extend(covered.map(|other| format!("{text:?} covers {:?}", other.0)));
        if bounds.union(area) != bounds {
            found.push(format!("{text:?} leaves the box"));
        }
    }
    for mark in canvas.marks() {
        let Shape::Line { from, to } = mark.shape else { continue };
        for at in (0..=40).map(|step| from.lerp(to, step as f32 / 40.0)) {
            let inside =
                |&(node, corner): &(Rect, f32)| geometry::clearance(at, node, corner) < -1.0;
            if nodes.iter().any(inside) || !bounds.contains(at) {
                found.push(format!("a line is astray at {at}"));
            }
        }
    }
    found
}

fn any_chart() -> impl Strategy<Value = Chart> {
    const NAMES: &[&str] =
        &["Up", "Won", "Playing", "GetReady", "LostALife", "MoveRightDown", "WaitCollisionLeft2"];
    const WORDS: &[&str] =
        &["fire", "x ≥ 150", "collision", "no meteor left", "the ship touches a meteor"];
    (2..=7usize).prop_flat_map(|states| {
        let arrows = prop::collection::vec((0..states, select(WORDS), 0..states), 1..=12);
        (prop::collection::vec(select(NAMES), states), arrows)
            .prop_map(|(names, arrows)| chart("flow", &names, &arrows))
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        max_shrink_iters: 50,
        ..ProptestConfig::default()
    })]

    #[test]
    fn nothing_covers_anything_else(chart in any_chart(), width in 300..700, height in 160..420) {
        let size = vec2(width as f32, height as f32);
        let canvas = picture(&running(&chart), size);
        prop_assert_eq!(clashes(&canvas, &chart, size), Vec::<String>::new());
        let shown: Vec<_> = canvas.texts().flat_map(|(text, ..)| text.split(' ')).collect();
        for word in chart.arrows.iter().flat_map(|arrow| arrow.condition.split(' ')) {
            prop_assert!(shown.contains(&word), "{word} is missing");
        }
    }
}

#[test]
fn the_search_for_clashes_finds_planted_ones() {
    let size = vec2(400.0, 300.0);
    let mut canvas = picture(&running(&door()), size);
    let (_, shut, pen) = canvas.texts().find(|(text, ..)| *text == "Shut").unwrap();
    canvas.text(shut.center(), 15.0, pen, "stray");
    canvas.line(shut.min, shut.max, pen);
    let found = clashes(&canvas, &door(), size).join("\n");
    for clash in ["meets 1 states", "covers \"Shut\"", "astray"] {
        assert!(found.contains(clash), "{clash} is not in {found}");
    }
}

#[test]
fn the_active_state_its_age_and_the_last_row_are_lit() {
    let view = MachineView { state: Some(0), last_arrow: Some(2), ..running(&door()) };
    let canvas = picture(&view, vec2(500.0, 300.0));
    assert_eq!(words_in(&canvas, Ink::Yellow).join(" "), "Shut or draught");
    assert!(words_in(&canvas, Ink::Text).contains(&"1.5 s"));
    assert!(words_in(&picture(&MachineView::idle(view.chart), Vec2::ONE), Ink::Yellow).is_empty());
}

#[test]
fn an_ignored_signal_is_named_for_a_while() {
    let shown = |age| {
        let ignored = Some(Ignored { condition: "pull".into(), age });
        let canvas = picture(&MachineView { ignored, ..running(&door()) }, vec2(400.0, 300.0));
        words_in(&canvas, Ink::Orange).concat()
    };
    assert_eq!(shown(0), "× ignored: pull");
    assert_eq!(shown(600), "");
}

#[test]
fn only_a_final_state_has_a_double_outline() {
    let canvas = picture(&running(&door()), vec2(400.0, 300.0));
    let outlines = |name| {
        let (_, area, _) = canvas.texts().find(|(text, ..)| *text == name).unwrap();
        let around =
            |shape| matches!(shape, Shape::Frame { area: rim, .. } if rim.contains(area.center()));
        canvas.marks().iter().filter(|mark| around(mark.shape)).count()
    };
    assert_eq!(["Shut", "Open", "Broken"].map(outlines), [1, 1, 2]);
}

#[test]
fn a_ring_of_long_names_stays_legible_at_the_height_it_asks_for() {
    let names = ["Right", "WaitCollisionRight", "Left", "WaitCollisionLeft", "Circle", "WaitLeft2"];
    let arrows: Vec<_> = (0..6).map(|state| (state, "collision", (state + 1) % 6)).collect();
    let ring = chart("ring", &names, &arrows);
    let canvas = picture(&running(&ring), vec2(400.0, Diagram::height_for(&ring, 400.0)));
    assert!(canvas.texts().all(|(_, area, _)| area.height() >= 12.0));
}

#[test]
fn any_box_and_any_machine_give_a_finite_picture() {
    let many: Vec<_> = (0..30).map(|state| (state, "next", (state * 7 + 1) % 30)).collect();
    let charts = [door(), chart("lone", &["Only"], &[]), chart("big", &["State"; 30], &many)];
    for chart in &charts {
        for side in [f32::NAN, -5.0, 0.0, 1.0, 400.0, f32::INFINITY] {
            let canvas = picture(&running(chart), vec2(side, 300.0));
            assert!(!format!("{:?}", canvas.marks()).contains("NaN"), "{} at {side}", chart.name);
            assert!(Diagram::height_for(chart, side).is_finite());
        }
    }
}

#[test]
fn mermaid_has_every_row_and_marks_the_ends() {
    let expected = "stateDiagram-v2
    [*] --> Shut
    Shut --> Open : pull
    Shut --> Broken : kick
    Open --> Shut : push
    Open --> Shut : draught
    Broken --> [*]
";
    assert_eq!(mermaid(&[door()]), expected);
}

#[test]
fn awkward_words_are_escaped_and_machines_share_no_state() {
    let odd = chart("a \"b\"", &["Open", "Note", "Level(2)"], &[(0, "x < 1; \"y\"\n\\ & #", 1)]);
    let text = mermaid(&[door(), odd.clone()]);
    for line in [
        "state \"a #34;b#34;\" as m1 {",
        "state \"Open\" as m0s1",
        "state \"Open\" as m1s0",
        "state \"Level(2)\" as m1s2",
        "m1s0 --> m1s1 : x #60; 1#59; #34;y#34; #92; #38; #35;",
    ] {
        assert!(text.lines().any(|written| written.trim() == line), "{line} is not in {text}");
    }
    let text = dot(&[door(), odd]);
    for line in [
        r#"label="a \"b\"";"#,
        r#"m0s2 [label="Broken", peripheries=2];"#,
        r#"m1s0 -> m1s1 [label="x < 1; \"y\" \\ &amp; #"];"#,
    ] {
        assert!(text.lines().any(|written| written.trim() == line), "{line} is not in {text}");
    }
}
