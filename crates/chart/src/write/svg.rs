//! A chart as a picture.

use glam::{Vec2, vec2};

use super::xml::escaped;
use crate::{
    description::StateKind,
    layout::{ADVANCE, Area, CORNER, Layout, NAME_SIZE, Text, WORDS_SIZE},
    statechart::Statechart,
};

/// The shape that the picture tries to have.
const PAGE: Vec2 = vec2(900.0, 600.0);
const STYLE: &str = "rect{fill:#3b6fd40f;stroke:#44506b;stroke-width:1.4}\
    .paper{fill:#fff;stroke:none}.region{stroke-dasharray:6 4}\
    polyline{fill:none;stroke:#2a55a8;stroke-width:1.5}circle{fill:#2a55a8}\
    text{font-family:'DejaVu Sans Mono',monospace;dominant-baseline:central;fill:#101828;white-space:pre}";

/// An SVG file, with no script and nothing to fetch.
pub fn svg(chart: &Statechart) -> String {
    let layout = Layout::new(chart, PAGE);
    let Vec2 { x: width, y: height } = layout.size;
    let mut parts = vec![
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\">"
        ),
        format!("<title>{}</title>", escaped(chart.name())),
        format!("<style>{STYLE}</style>"),
        rectangle(Area { min: Vec2::ZERO, max: layout.size }, 0.0, "paper"),
    ];
    for (state, placed) in chart.states().zip(&layout.states) {
        let is_region =
            chart.parent(state).is_some_and(|it| chart.state(it).kind == StateKind::Parallel);
        parts.push(rectangle(placed.area, CORNER, if is_region { "region" } else { "state" }));
        if chart.state(state).kind == StateKind::Final {
            parts.push(rectangle(placed.area.grown(-3.5), CORNER - 3.5, "state"));
        }
        parts.push(text(&placed.name, NAME_SIZE));
        parts.extend(placed.notes.iter().map(|note| text(&note.text, WORDS_SIZE)));
        if let Some([dot, tip]) = placed.start {
            parts.push(format!("<circle cx=\"{}\" cy=\"{}\" r=\"3.5\"/>", dot.x, dot.y));
            parts.extend(arrow(&[dot, tip]));
        }
    }
    for wire in &layout.wires {
        parts.extend(arrow(&wire.points));
    }
    for wire in &layout.wires {
        parts.push(rectangle(wire.label, 0.0, "paper"));
        parts.extend(wire.lines.iter().map(|line| text(line, WORDS_SIZE)));
    }
    parts.join("\n") + "\n</svg>\n"
}

fn rectangle(area: Area, corner: f32, class: &str) -> String {
    let Vec2 { x, y } = area.min;
    let Vec2 { x: width, y: height } = area.size();
    format!(
        "<rect class=\"{class}\" x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" rx=\"{corner}\"/>"
    )
}

/// Its length is given, so that it keeps to its room in any typeface.
fn text(text: &Text, size: f32) -> String {
    let Vec2 { x, y } = text.left;
    let length = text.words.chars().count() as f32 * size * ADVANCE;
    let words = escaped(&text.words);
    format!(
        "<text x=\"{x:.1}\" y=\"{y:.1}\" font-size=\"{size}\" textLength=\"{length:.1}\">{words}</text>"
    )
}

fn arrow(points: &[Vec2]) -> [String; 2] {
    let polyline = |points: &[Vec2]| {
        let points: Vec<_> = points.iter().map(|at| format!("{:.1},{:.1}", at.x, at.y)).collect();
        format!("<polyline points=\"{}\"/>", points.join(" "))
    };
    [polyline(points), polyline(&crate::layout::head(points))]
}
