//! No label or arrow covers another, in any chart.

use glam::{Vec2, vec2};
use glass_chart::{
    Arrow, Description, State, Statechart,
    layout::{ADVANCE, Area, Layout, WORDS_SIZE},
};

use crate::random::chart;

fn overlap(a: Area, b: Area) -> bool {
    a.min.cmplt(b.max).all() && b.min.cmplt(a.max).all()
}

fn segments(points: &[Vec2]) -> impl Iterator<Item = Area> {
    points.windows(2).map(|pair| Area { min: pair[0].min(pair[1]), max: pair[0].max(pair[1]) })
}

fn check(chart: &Statechart, layout: &Layout) -> Result<(), String> {
    let ensure = |holds: bool, what: &str| if holds { Ok(()) } else { Err(what.to_owned()) };
    let area = |state: glass_chart::StateId| layout.states[state.index()].area;
    let whole = Area { min: Vec2::ZERO, max: layout.size };
    let mut words = Vec::new();
    for state in chart.states() {
        let outer = chart.parent(state).map_or(whole, area);
        ensure(
            outer.contains(area(state).min) && outer.contains(area(state).max),
            "a state sticks out",
        )?;
        let mut siblings = chart.children(chart.parent(state)).filter(|other| *other != state);
        ensure(siblings.all(|other| !overlap(area(state), area(other))), "two states overlap")?;
        let placed = &layout.states[state.index()];
        for text in placed.notes.iter().map(|note| &note.text).chain([&placed.name]) {
            let width = text.words.chars().count() as f32 * WORDS_SIZE * ADVANCE;
            words.push(Area { min: text.left - vec2(0.0, 7.0), max: text.left + vec2(width, 7.0) });
        }
    }
    for (index, wire) in layout.wires.iter().enumerate() {
        let source = chart.source(wire.arrow);
        for (state, at) in
            [(source, wire.points[0]), (wire.target, wire.points[wire.points.len() - 1])]
        {
            let is_on_border =
                area(state).grown(0.1).contains(at) && !area(state).grown(-0.1).contains(at);
            ensure(is_on_border, "an arrow misses its state")?;
        }
        for state in chart.states() {
            let may_enter = chart.is_inside(source, state) || chart.is_inside(wire.target, state);
            let inside = area(state).grown(-0.1);
            ensure(
                may_enter || segments(&wire.points).all(|it| !overlap(it, inside)),
                "an arrow covers a state",
            )?;
            let holds_label = inside.contains(wire.label.min) && inside.contains(wire.label.max);
            ensure(
                !overlap(wire.label, inside) || (may_enter && holds_label),
                "a label covers a state",
            )?;
        }
        for segment in segments(&wire.points) {
            ensure(segment.size().min_element() < 0.1, "an arrow slants")?;
            ensure(
                whole.contains(segment.min) && whole.contains(segment.max),
                "an arrow sticks out",
            )?;
            ensure(
                words.iter().all(|it| !overlap(segment, *it)),
                "an arrow covers a state's words",
            )?;
        }
        for (_, other) in layout.wires.iter().enumerate().filter(|(other, _)| *other != index) {
            ensure(!overlap(wire.label, other.label), "two labels overlap")?;
            for theirs in segments(&other.points) {
                ensure(!overlap(wire.label, theirs.grown(1.0)), "an arrow covers a label")?;
                let is_level = |it: Area| it.size().x > it.size().y;
                let mut parallel =
                    segments(&wire.points).filter(|it| is_level(*it) == is_level(theirs));
                ensure(
                    parallel.all(|it| !overlap(it.grown(2.0), theirs.grown(2.0))),
                    "two arrows run together",
                )?;
            }
        }
    }
    Ok(())
}

#[test]
fn nothing_covers_anything_in_random_charts() {
    for seed in 0..300 {
        let chart = chart(seed);
        let room = [vec2(400.0, 600.0), vec2(1200.0, 300.0), vec2(800.0, 800.0)][seed as usize % 3];
        assert_eq!(check(&chart, &Layout::new(&chart, room)), Ok(()), "seed {seed}");
    }
}

#[test]
fn a_loop_of_four_is_a_square_of_straight_arrows_and_a_planted_clash_is_found() {
    let mut description = Description::new("guard");
    for (from, to) in [("A", "B"), ("B", "C"), ("C", "D"), ("D", "A")] {
        description = description.state(State::new(from).arrow(Arrow::on("edge").to(to)));
    }
    let chart = Statechart::new(description).unwrap();
    let mut layout = Layout::new(&chart, vec2(400.0, 400.0));
    assert!(layout.wires.iter().all(|wire| wire.points.len() == 2));
    layout.wires[0].label = layout.wires[1].label;
    assert!(check(&chart, &layout).is_err());
}
