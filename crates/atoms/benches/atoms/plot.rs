//! Time against atoms, on logarithmic axes, as SVG.

use std::fmt::Write;

use glass_kit::{canvas::grouped, prelude::ops::log10};

pub struct Curve {
    pub name: &'static str,
    pub colour: &'static str,
    /// Atoms, and milliseconds a tick.
    pub points: Vec<(u32, f64)>,
}

pub fn svg(curves: &[Curve]) -> String {
    const INK: &str = "#9aa8c7";
    let x = |atoms: u32| 80.0 + (log10(atoms as f32) - 3.0) * 140.0;
    let y = |ms: f64| 215.0 - log10(ms as f32) * 55.0;
    let mut svg = String::from(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 760 440' font-family='monospace' \
         font-size='13'>\n<rect width='760' height='440' rx='10' fill='#0a0e1a'/>\n",
    );
    let mut add = |element: String| writeln!(svg, "{element}").expect("a string takes any text");
    let text = |x: f32, y: f32, colour: &str, anchor: &str, words: &str| {
        format!("<text x='{x:.0}' y='{y:.0}' fill='{colour}' text-anchor='{anchor}'>{words}</text>")
    };
    add(text(80.0, 28.0, "#e6edff", "start", "Mean time of a tick in a storm"));
    for ms in [0.001, 0.01, 0.1, 1.0, 10.0, 100.0, 1000.0] {
        add(format!("<path d='M80 {:.0}H590' stroke='#1f2942'/>", y(ms)));
        add(text(72.0, y(ms) + 4.0, INK, "end", &format!("{ms} ms")));
    }
    for atoms in [1000, 10_000, 100_000, 1_000_000, 4_000_000] {
        add(format!("<path d='M{:.0} 50V380' stroke='#1f2942'/>", x(atoms)));
        add(text(x(atoms), 400.0, INK, "middle", &grouped(atoms.into())));
    }
    add(text(335.0, 424.0, INK, "middle", "atoms"));
    let budget = y(1000.0 / 60.0);
    add(format!("<path d='M80 {budget:.0}H590' stroke='{INK}' stroke-dasharray='5 5'/>"));
    add(text(88.0, budget - 6.0, INK, "start", "60 ticks a second"));
    for (row, Curve { name, colour, points }) in curves.iter().enumerate() {
        let places: Vec<_> = points.iter().map(|(atoms, ms)| (x(*atoms), y(*ms))).collect();
        let path: String = places.iter().map(|(x, y)| format!("{x:.0},{y:.0} ")).collect();
        add(format!("<polyline points='{path}' fill='none' stroke='{colour}' stroke-width='2'/>"));
        for (x, y) in places {
            add(format!("<circle cx='{x:.0}' cy='{y:.0}' r='3.5' fill='{colour}'/>"));
        }
        // Named in the order that the curves lie, slowest first.
        add(text(604.0, 90.0 + 24.0 * row as f32, colour, "start", name));
    }
    svg + "</svg>\n"
}
