//! Shares the window out.

use bevy::prelude::*;
use glass_scenes::play::SCREEN;
use glass_shell::editing::{Cut, Ui, Workbench};

use crate::workshop::editor::{Content, Editor};

const GAP: f32 = 10.0;

/// A phone has room for only one of these beside the scene.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Notes,
    Chart,
    Details,
    /// The scene as large as can be, with the timeline.
    Play,
}

impl Tab {
    pub const ALL: [Self; 4] = [Self::Notes, Self::Chart, Self::Details, Self::Play];
}

/// The place of each part that is on show.
#[derive(Default)]
pub struct Frame {
    pub bar: Rect,
    pub tabs: Option<Rect>,
    pub stage: Option<Rect>,
    pub notes: Option<Rect>,
    pub chart: Option<Rect>,
    pub side: Option<Rect>,
    pub timeline: Option<Rect>,
}

impl Frame {
    pub fn new(ui: &Ui, editor: &Editor, tab: Tab) -> Self {
        if ui.is_phone() {
            Self::on_a_phone(ui, editor, tab)
        } else {
            Self::in_a_window(ui, editor)
        }
    }

    fn in_a_window(ui: &Ui, editor: &Editor) -> Self {
        let mut area = ui.area();
        let timeline = Workbench::cut_timeline(ui, &mut area);
        let mut area = area.inset(vec2(12.0, 8.0));
        let bar = area.cut_top(34.0);
        area.cut_top(GAP);
        let width = area.width();
        let mut left =
            area.cut_left((0.33 * width).min(0.58 * area.height() * SCREEN.x / SCREEN.y));
        area.cut_left(GAP + 4.0);
        let stage = left.cut_top(left.width() * SCREEN.y / SCREEN.x);
        left.cut_top(GAP);
        let is_wide = editor.pages.iter().any(|page| page.is_wide);
        let side = if is_wide { area } else { area.cut_right((0.22 * width).max(256.0)) };
        area.cut_right(GAP + 4.0);
        Self {
            bar,
            tabs: None,
            stage: Some(stage),
            notes: Some(left),
            chart: (!is_wide).then_some(area),
            side: Some(side),
            timeline: Some(timeline),
        }
    }

    fn on_a_phone(ui: &Ui, editor: &Editor, tab: Tab) -> Self {
        let mut area = ui.area();
        let is_playing = tab == Tab::Play && editor.pages.is_empty();
        let timeline = is_playing.then(|| Workbench::cut_timeline(ui, &mut area));
        let mut area = area.inset(Vec2::splat(6.0));
        let mut frame = Self { timeline, ..Self::default() };
        // A phone's own keyboard covers the lower half.
        let needs_all =
            editor.pages.iter().any(|it| it.is_wide || matches!(it.content, Content::Typing(..)));
        if needs_all {
            return Self { side: Some(area), ..frame };
        }
        let mut scene = if ui.is_upright() {
            let stage_height =
                if is_playing { area.height() - 100.0 } else { 0.25 * area.height() };
            area.cut_row(50.0 + stage_height)
        } else {
            let scene = area.cut_left(if is_playing {
                area.width() - 250.0
            } else {
                (0.4 * area.width()).max(250.0)
            });
            area.cut_left(8.0);
            scene
        };
        frame.bar =
            if is_playing && !ui.is_upright() { area.cut_row(44.0) } else { scene.cut_row(44.0) };
        if !editor.pages.is_empty() {
            return Self { stage: Some(scene), side: Some(area), ..frame };
        }
        frame.tabs = Some(if ui.is_upright() || is_playing {
            area.cut_row(44.0)
        } else {
            scene.cut_row(44.0)
        });
        frame.stage = Some(scene);
        match tab {
            Tab::Notes => frame.notes = Some(area),
            Tab::Chart => frame.chart = Some(area),
            Tab::Details => frame.side = Some(area),
            Tab::Play => {}
        }
        frame
    }
}
