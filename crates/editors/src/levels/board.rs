//! The field: a press on a part picks it, a drag moves or stretches it, and elsewhere either makes one.

use bevy::prelude::*;
use glass_atoms::levels::{FIELD, Level, draw_level};
use glass_kit::{
    canvas::Placement,
    palette::{BLUE, FAINT, GLASS, NIGHT, PINK, RED, TEXT},
};
use glass_shell::editing::Ui;

use super::{
    editor::Editor,
    parts::{Part, Tool},
};
use crate::pointer::Stroke;

/// A press may miss by this much, in the interface's units.
const SLACK: f32 = 7.0;
/// Places are put on a lattice of this pitch.
const SNAP: f32 = 5.0;

#[derive(Clone, Copy)]
enum Grip {
    Part(Part),
    Handle(Part),
    EmptyField,
}

/// What the pointer has hold of, and where in the field it came down and is now.
#[derive(Clone, Copy)]
struct Drag {
    grip: Grip,
    from: Vec2,
    to: Option<Vec2>,
}

#[derive(Default)]
pub struct Board(Option<Drag>);

fn snapped(at: Vec2) -> Vec2 {
    (at / SNAP).round() * SNAP + 0.0
}

impl Drag {
    /// Changes the level as dropping now would, and returns the part that it was done to.
    fn apply(self, tool: Tool, level: &mut Level, to: Vec2) -> Part {
        match self.grip {
            Grip::Part(part) => {
                part.shift(level, snapped(to - self.from));
                part
            }
            Grip::Handle(part) => {
                part.move_handle(level, snapped(to));
                part
            }
            Grip::EmptyField => tool.draw(level, snapped(self.from), snapped(to)),
        }
    }
}

impl Board {
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor, area: Rect, strokes: &[Stroke]) {
        let field = Placement::fit(FIELD.size(), area.inflate(-3.0));
        // An undo in mid-drag may have taken the part away.
        self.0.take_if(|drag| !matches!(drag.grip, Grip::EmptyField) && editor.selection.is_none());
        for stroke in strokes {
            self.answer(*stroke, editor, field);
        }

        let mut part = editor.selection;
        let dragged = self.0.and_then(|drag| Some((drag, drag.to?)));
        let preview = dragged.map(|(drag, to)| {
            editor.changed(|level| part = Some(drag.apply(editor.tool, level, to))).map_err(|_| to)
        });
        let (level, part) = match &preview {
            Some(Ok(level)) => (level, part),
            _ => (editor.level(), editor.selection),
        };
        let accent = ui.accent;
        ui.placed(field, |canvas| {
            canvas.panel(FIELD, 4.0, NIGHT);
            canvas.panel(FIELD, 4.0, GLASS.fade(0.35));
            for x in 1..12 {
                for y in 1..8 {
                    canvas.disc(vec2(x as f32, y as f32) * 60.0, 1.3, FAINT);
                }
            }
            canvas.frame(FIELD.inflate(2.0), 6.0, BLUE.width(1.5).glow(0.0).fade(0.5));
            draw_level(canvas, level);
            for click in &level.answer {
                canvas.ring(click.at, 6.0, PINK);
            }
            if let Some(part) = part {
                canvas.frame(part.bounds(level).inflate(3.0), 5.0, TEXT.width(1.4).glow(0.0));
                if let Some(handle) = part.handle(level) {
                    canvas.disc(handle, 7.0 / field.scale, accent);
                    canvas.ring(handle, 7.0 / field.scale, TEXT.width(1.5).glow(0.0));
                }
            }
            // It cannot be dropped here.
            if let Some(Err(at)) = preview {
                for arm in [vec2(12.0, 12.0), vec2(12.0, -12.0)] {
                    canvas.line(at - arm, at + arm, RED.width(3.0));
                }
            }
        });
    }

    fn answer(&mut self, stroke: Stroke, editor: &mut Editor, field: Placement) {
        let tool = editor.tool;
        match (stroke, &mut self.0) {
            (Stroke::Press(at), _) => self.0 = press(editor, field.invert(at), SLACK / field.scale),
            (Stroke::Drag { to, .. }, Some(drag)) => drag.to = Some(field.invert(to)),
            (Stroke::Drop(to), &mut Some(drag)) => {
                editor.add(|level| drag.apply(tool, level, field.invert(to)));
                self.0 = None;
            }
            (Stroke::Click(_), &mut Some(drag)) => {
                if matches!(drag.grip, Grip::EmptyField) {
                    editor.add(|level| tool.place(level, snapped(drag.from)));
                }
                self.0 = None;
            }
            (Stroke::Cancel, _) => self.0 = None,
            _ => {}
        }
    }
}

fn press(editor: &mut Editor, at: Vec2, slack: f32) -> Option<Drag> {
    let level = editor.level();
    let has_handle_here =
        |part: &Part| part.handle(level).is_some_and(|it| it.distance(at) < 1.8 * slack);
    let grip = if let Some(part) = editor.selection.filter(has_handle_here) {
        Grip::Handle(part)
    } else if !FIELD.contains(at) {
        return None;
    } else if let Some(part) = Part::at(level, at, slack, editor.tool) {
        editor.select(Some(part));
        Grip::Part(part)
    } else {
        Grip::EmptyField
    };
    Some(Drag { grip, from: at, to: None })
}
