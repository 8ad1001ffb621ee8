//! The picture of `classic`: the field, the counts and advice beside it, and the closing banner.

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;

use crate::{RESTART, SPLIT, draw, history::History, reaction::Tally, round::Round};

pub const UPRIGHT: Vec2 = vec2(540.0, 960.0);
pub const FIELD_UPRIGHT: Placement = draw::field_upright(86.0);

pub fn declare(rules: &mut Rules) {
    rules
        .draw(draw::glass)
        .draw(draw::atoms)
        .draw(draw::player)
        .draw(panel)
        .draw(button_and_banner);
}

fn panel(
    InMut(canvas): InMut<Canvas>,
    round: Single<&Machine<Round>>,
    tally: Res<Tally>,
    history: Res<History>,
) {
    if canvas.is_upright() {
        return counts_above(canvas, round.state(), &tally);
    }
    let left = draw::SIDE.min.x;
    let top = draw::SIDE.min.y;
    let width = draw::SIDE.width();
    let total = tally.blues + tally.split;
    canvas.text(vec2(left, top + 20.0), 36.0, TEXT, format_args!("Atoms: {}", tally.blues)).bold();
    let bar = Rect::new(left, top + 56.0, left + width, top + 64.0);
    draw::gauge(canvas, bar, tally.blues as f32 / total.max(1) as f32, BLUE);
    draw::figure(canvas, vec2(left, top + 104.0), width, "Split", CYAN, tally.split);
    draw::figure(canvas, vec2(left, top + 142.0), width, "Reds flying", RED, tally.reds);
    history.plot(canvas, Rect::new(left, top + 186.0, left + width, top + 386.0), &tally);

    let again = format!("{} for a new field", canvas.control(RESTART));
    let advice = match round.state() {
        Round::Aiming => format!(
            "You have one click.\n\nPick your place, then {}. Each red splits the next blue that \
             it touches.",
            canvas.control(SPLIT)
        ),
        Round::Reacting => format!("Reds slow down and die, unless they find a blue.\n\n{again}."),
        Round::Won | Round::Over => format!("{again}."),
    };
    canvas.paragraph(vec2(left, top + 416.0), width, 17.0, DIM, &advice);
}

fn counts_above(canvas: &mut Canvas, round: Round, tally: &Tally) {
    let right = UPRIGHT.x - 12.0;
    canvas.text(vec2(12.0, 28.0), 36.0, TEXT, format_args!("Atoms: {}", tally.blues)).bold();
    draw::figure(canvas, vec2(right - 130.0, 30.0), 130.0, "Split", CYAN, tally.split);
    if round == Round::Aiming {
        canvas.text(vec2(12.0, 64.0), 18.0, DIM, "One click: each red splits the next blue.");
    } else {
        let share = tally.blues as f32 / (tally.blues + tally.split).max(1) as f32;
        draw::gauge(canvas, Rect::new(12.0, 60.0, right, 68.0), share, BLUE);
    }
}

fn button_and_banner(
    InMut(canvas): InMut<Canvas>,
    round: Single<&Machine<Round>>,
    tally: Res<Tally>,
) {
    draw::button(canvas, draw::button_row(canvas), RESTART, "New field");
    let total = tally.blues + tally.split;
    let again = format!("{} for a new field", canvas.control(RESTART));
    let result = format!("{} of {total} atoms split", tally.split);
    match round.state() {
        Round::Won => canvas.banner(GREEN, "ALL CLEAR", &[&result, &again]),
        Round::Over => canvas.banner(CYAN, &format!("{} LEFT", tally.blues), &[&result, &again]),
        Round::Aiming | Round::Reacting => {}
    }
}
