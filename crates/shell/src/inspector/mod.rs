//! The glass: a panel beside the game, and a log beneath it.

mod machines;
mod options;
mod systems;
mod world;

use bevy::prelude::*;
use glass_kit::{
    canvas::Canvas,
    deck::{Deck, Source},
    palette::{DIM, FAINT, TEXT, YELLOW},
};

use crate::{
    play::{Request, Session},
    ui::{Ui, fitted, layout::Cut},
};

pub const WIDTH: f32 = 424.0;
/// The size of the inspector's text, and the distance between its lines.
const SIZE: f32 = 14.0;
const LINE: f32 = 19.0;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Page {
    #[default]
    Machines,
    World,
    Systems,
    Options,
}

const PAGES: [(Page, &str); 4] = [
    (Page::Machines, "Machines"),
    (Page::World, "World"),
    (Page::Systems, "Systems"),
    (Page::Options, "Options"),
];

#[derive(Default)]
pub struct Inspector {
    open: bool,
    page: Page,
    /// The part of a long page that is on show.
    leaf: usize,
    overlays: Vec<&'static str>,
    selected: Option<Entity>,
    diagrams: machines::Diagrams,
    /// New values of options that are read only at the start.
    on_restart: Vec<(&'static str, String)>,
}

impl Inspector {
    pub fn is_open(&self) -> bool {
        self.open
    }

    pub fn toggle(&mut self) {
        self.open = !self.open;
    }

    pub fn turn_page(&mut self) {
        let next = PAGES[(self.page as usize + usize::from(self.open)) % PAGES.len()].0;
        (self.open, self.page, self.leaf) = (true, next, 0);
    }

    /// Whether a click picks an object even in a game that uses the mouse.
    pub fn is_picking(&self) -> bool {
        self.open && self.page == Page::World
    }

    pub fn select(&mut self, entity: Option<Entity>) {
        self.selected = entity;
        if entity.is_some() {
            self.page = Page::World;
        }
    }

    /// The same view, for another run of the same game.
    pub fn carried_over(&self) -> Self {
        Self { open: self.open, page: self.page, overlays: self.overlays.clone(), ..default() }
    }

    /// The overlays, and a mark round the selected object.
    pub fn over_the_game(&self, deck: &mut Deck, mut canvas: Canvas) -> Canvas {
        let simulation = deck.simulation_mut();
        self.overlays.iter().for_each(|overlay| simulation.draw_overlay(overlay, &mut canvas));
        if let Some(bounds) = self.selected.and_then(|entity| simulation.bounds(entity)) {
            canvas.frame(canvas.field().apply_rect(bounds).inflate(9.0), 6.0, YELLOW);
        }
        canvas
    }
}

pub fn draw(ui: &mut Ui, session: &mut Session, panel: Rect, log: Rect) -> Option<Request> {
    let Session { inspector, deck, frame, .. } = session;
    ui.line(panel.min, panel.min.with_y(panel.max.y), FAINT);
    draw_log(ui, deck, log);

    let mut area = panel.inset(vec2(12.0, 8.0));
    let mut top = area.cut_top(32.0);
    area.cut_top(10.0);
    let close = top.cut_right(32.0);
    top.cut_right(6.0);
    if let Some(index) =
        ui.tabs(top, "page", &PAGES.map(|(_, label)| label), inspector.page as usize)
    {
        (inspector.page, inspector.leaf) = (PAGES[index].0, 0);
    }
    inspector.open &= !ui.button(close, "×");
    match inspector.page {
        Page::Machines => {
            let machines = frame.as_ref().map_or(&[][..], |frame| &frame.machines);
            let mut rest = machines::draw(ui, inspector, machines, area);
            if rest.height() > systems::PLOT_HEIGHT {
                systems::draw_plot(ui, deck, rest.cut_bottom(systems::PLOT_HEIGHT));
                world::draw_census(ui, deck, rest);
            }
        }
        Page::World => world::draw(ui, inspector, deck, area),
        Page::Systems => systems::draw(ui, deck, area),
        Page::Options => return options::draw(ui, inspector, deck, area),
    }
    None
}

/// Cuts a small heading off the top of `area`.
fn heading(ui: &mut Ui, area: &mut Rect, text: &str) {
    let row = area.cut_top(28.0);
    ui.text(row.left(), 12.0, DIM, text.to_uppercase()).bold();
}

fn draw_log(ui: &mut Ui, deck: &Deck, area: Rect) {
    let mut area = area.inset(vec2(14.0, 4.0));
    heading(ui, &mut area, "Messages and changes of state");
    let past = deck.journal().lines().rev().filter(|line| line.tick <= deck.head());
    let mut lines: Vec<_> = past.take((area.height() / LINE) as usize).collect();
    if lines.is_empty() {
        ui.text(area.cut_top(LINE).left(), SIZE, DIM, "None yet.");
    }
    lines.reverse();
    for line in lines {
        let mut row = area.cut_top(LINE);
        let fade = 1.0 - (deck.head() - line.tick).min(120) as f32 / 400.0;
        ui.text(row.cut_left(60.0).right(), SIZE, DIM, line.tick).right();
        row.cut_left(16.0);
        let text = fitted(&line.text, SIZE, row.width());
        match line.source {
            Source::Change => _ = ui.text(row.left(), SIZE, YELLOW.fade(fade), text).bold(),
            _ => _ = ui.text(row.left(), SIZE, TEXT.fade(fade), text),
        }
    }
}
