//! The results screen: how the round went, and how that compares with the player's best.

mod plot;
mod summary;

use bevy::prelude::*;
use glass_host::controls::Owner;
use glass_kit::{
    Player, Ranking,
    canvas::{Banner, Placement},
    palette::{DIM, FAINT, GLASS, NIGHT, Pen, TEXT, YELLOW},
};

use crate::{
    model::{
        scores::{Book, Change, Recording},
        screens::Screen,
        shortcuts::RESTART,
    },
    session::{Ask, MenuRequest, PlayingItem, Request},
    ui::{Ui, fitted, layout::Cut},
    views::parts::controls::Keys,
};
use summary::Summary;

/// The round's end is left in view for this long first.
const AFTER_TICKS: u32 = 70;
const WIDE: Vec2 = vec2(800.0, 500.0);
const UPRIGHT: Vec2 = vec2(460.0, 600.0);

/// The run, and the tick of the end, whose results the player has put away.
#[derive(Default)]
pub struct Hidden(Option<((Entity, u32), u32)>);

/// `stage` is where the game's picture lies, and `room` what the results may cover.
pub fn draw(
    ui: &mut Ui,
    ask: &mut Ask,
    playing: &PlayingItem,
    book: &Book,
    keys: &Keys,
    hidden: &mut Hidden,
    stage: Placement,
    room: Rect,
) {
    let deck = playing.cabinet.deck();
    let Some(ended) = deck.run().round_ended() else { return };
    let is_due = deck.is_in_step() && deck.head() >= ended + AFTER_TICKS;
    let is_ranked = playing.cabinet.setup().mode().ranked_by() != Ranking::Unranked;
    let is_the_computers = deck.computer(Player::One).is_some();
    if !is_due || !is_ranked || is_the_computers || hidden.0 == Some((playing.run(), ended)) {
        return;
    }
    let summary = Summary::of(playing, book);
    let banner = playing.view.frame().and_then(|frame| frame.canvas.last_banner());
    ui.announce(&summary.verdict);
    let pen = banner.map_or(ui.accent, |banner| banner.pen);

    // It takes the banner's place, so it must hide all of that.
    let room = room.inset(Vec2::splat(3.0));
    let is_upright = room.height() > room.width();
    let mut card = room.middle(if is_upright { UPRIGHT } else { WIDE });
    if let Some(banner) = banner {
        card = card.union(stage.apply_rect(banner.area.inflate(14.0))).intersect(room);
    }
    ui.panel(card, 14.0, NIGHT);
    ui.panel(card, 14.0, GLASS.fade(0.9));
    ui.frame(card, 14.0, pen.width(1.5).glow(10.0).fade(0.8));

    let is_roomy = !ui.is_phone();
    let is_flat = card.height() < 400.0;
    let mut area = card.inset(if is_roomy { vec2(28.0, 18.0) } else { vec2(10.0, 6.0) });
    let title = banner.map_or("ROUND OVER", |banner| &banner.title);
    let title_size = if is_flat { 24.0 } else { 36.0 };
    centred(ui, area.cut_top(1.3 * title_size), title_size, pen, title);
    if let Some([first, _, ..]) = banner.map(|banner| &banner.lines[..]).filter(|_| !is_flat) {
        centred(ui, area.cut_top(26.0), 16.0, DIM, first);
    }
    let verdict_pen = if summary.is_new_best { YELLOW } else { TEXT.glow(0.0) };
    centred(
        ui,
        area.cut_top(if is_flat { 22.0 } else { 38.0 }),
        19.0,
        verdict_pen,
        &summary.verdict,
    );

    let buttons = area.cut_bottom(ui.target(40.0));
    if draw_buttons(ui, ask, playing, book, buttons) {
        hidden.0 = Some((playing.run(), ended));
    }
    if !is_flat {
        centred(ui, area.cut_bottom(38.0), 17.0, TEXT.glow(0.0), &way_on(banner, keys));
    }
    let plot = if is_upright {
        area.cut_bottom(0.36 * area.height())
    } else {
        area.cut_right(0.44 * area.width())
    };
    area.cut_right(if is_upright { 0.0 } else { 22.0 });
    draw_figures(ui, &summary, area);
    plot::draw(ui, &summary, plot.inset(vec2(0.0, 6.0)));
}

fn centred(ui: &mut Ui, row: Rect, size: f32, pen: Pen, text: &str) {
    let size = ui.shrunk(text, size, row.width());
    ui.text(row.center(), size, pen, fitted(text, size, row.width())).centred().bold();
}

/// A game's last line says which key goes again.
fn way_on(banner: Option<&Banner>, keys: &Keys) -> String {
    let restart = keys.hint(Owner::Arcade, RESTART).map(|it| format!("{} to play again", it.key));
    banner.and_then(|banner| banner.lines.last().cloned()).or(restart).unwrap_or_default()
}

/// Says whether the results are to be put away.
fn draw_buttons(ui: &mut Ui, ask: &mut Ask, playing: &PlayingItem, book: &Book, row: Rect) -> bool {
    let row = row.middle(vec2(if ui.is_phone() { 380.0 } else { 620.0 }, row.height()));
    let cell = |index| row.cell(uvec2(4, 1), 6.0, index);
    let setup = playing.cabinet.setup();
    if ui.button(cell(0), "Again") {
        ask.game(Request::Restart(setup.clone()));
    }
    let round = playing.rounds.get(playing.cabinet.deck().run().round_began());
    let is_of_round = |run: &&Recording| round.is_some_and(|round| round.owns(&run.replay));
    if let Some(run) = book.library.all().iter().rfind(is_of_round)
        && ui.choice(
            cell(1),
            "keep",
            if run.kept { "Replay kept" } else { "Keep replay" },
            run.kept,
        )
    {
        let change = Change::Relabel(Recording { kept: !run.kept, ..run.clone() });
        ask.menu(MenuRequest::ChangeScores(change));
    }
    if ui.button(cell(2), "Scores") {
        ask.open_on(Screen::Scores, setup);
    }
    ui.button(cell(3), "Hide")
}

fn draw_figures(ui: &mut Ui, summary: &Summary, mut area: Rect) {
    let pitch = (area.height() / (summary.rows.len() + 1) as f32).min(34.0);
    let size = (0.66 * pitch).clamp(12.0, if ui.is_phone() { 15.0 } else { 17.0 });
    let column = 5.9 * size;
    let mut heading = area.cut_top(pitch);
    ui.text(heading.cut_right(column).right(), 12.0, DIM, "YOUR BEST").right();
    ui.text(heading.right(), 12.0, DIM, "THIS ROUND").right();
    for figure in &summary.rows {
        let mut row = area.cut_top(pitch);
        ui.line(row.min, row.min.with_x(row.max.x), FAINT.fade(0.6));
        let best = figure.best.map_or("–".to_owned(), |best| figure.stat.spell(best));
        ui.text(row.cut_right(column).right(), size, DIM, best).right();
        let (star, pen) = if figure.is_record { ("★", YELLOW) } else { ("", TEXT) };
        let value = format!("{star}{}", figure.stat.spell(figure.value));
        ui.text(row.cut_right(column).right(), size, pen.glow(0.0), value).right().bold();
        ui.label(row, size, TEXT.glow(0.0).fade(0.85), figure.stat.label());
    }
}
