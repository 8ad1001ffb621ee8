//! The value as a row of bits, each of which is its status's button, and the journal.

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;

use super::{Answer, Cursor, Entry, Group, Journal, Status, Statuses, scene};
use crate::page::{self, BOTTOM, LEFT, PADDING, PLAIN, RIGHT, SMALL, Spot, TOP, across, area};

const JOURNAL: Spot = Spot(area(696.0, TOP, RIGHT, 462.0), across(878.0, 1044.0));
const BITS: Rect = area(LEFT, 516.0, RIGHT, BOTTOM - 14.0);
const BUTTON_GAP: f32 = 6.0;
const GROUP_GAP: f32 = 16.0;

pub fn declare(rules: &mut Rules) {
    rules.draw(scene::landscape).draw(scene::character).draw(journal).draw(groups).draw(bits);
}

fn pen_of(group: Group) -> Pen {
    match group {
        Group::Life => GREEN,
        Group::Movement => CYAN,
        Group::Combat => PINK,
    }
}

/// Bit 0 is on the right, as in any number.
fn button(canvas: &Canvas, status: Status) -> Rect {
    if canvas.is_upright() {
        return button_in_two_rows(status);
    }
    let group_gaps = (Group::ALL.len() - 1) as f32 * GROUP_GAP;
    let pitch = (BITS.width() + BUTTON_GAP - group_gaps) / Status::ALL.len() as f32;
    let right =
        BITS.max.x - pitch * status.bit() as f32 - GROUP_GAP * (status.group() as u8) as f32;
    area(right - pitch + BUTTON_GAP, BITS.min.y, right, BITS.max.y)
}

fn button_in_two_rows(status: Status) -> Rect {
    const A_ROW: u32 = 6;
    let bit = status.bit() as u32;
    let pitch = (page::UPRIGHT_RIGHT - page::UPRIGHT_LEFT + BUTTON_GAP) / A_ROW as f32;
    let group_gap = if status.group() == Group::Combat { 3.0 * GROUP_GAP } else { 0.0 };
    let right = page::UPRIGHT_RIGHT - pitch * (bit % A_ROW) as f32 - group_gap;
    let top = 512.0 + 202.0 * (bit / A_ROW) as f32;
    area(right - pitch + BUTTON_GAP, top, right, top + BITS.height())
}

fn groups(InMut(canvas): InMut<Canvas>) {
    for &group in Group::ALL {
        let span = group
            .members()
            .iter()
            .fold(Rect::EMPTY, |all, status| all.union(button(canvas, *status)));
        let pen = pen_of(group).glow(0.0);
        let y = span.min.y - 12.0;
        let bracket = [(span.min.x, 6.0), (span.min.x, 0.0), (span.max.x, 0.0), (span.max.x, 6.0)];
        canvas.path(bracket.map(|(x, drop)| vec2(x, y + drop)), pen.width(1.5));
        let name = group.name();
        let [mask] = group.mask();
        let words = match (group.members().len(), group.resets()) {
            (1, _) => format!("{name} {mask:#x}"),
            (_, false) => format!("{name} {mask:#x}: one at a time"),
            (_, true) => format!("{name} {mask:#x}: one at a time, and it clears the rest"),
        };
        canvas.text(vec2(span.center().x, y - 16.0), SMALL, pen, words).centred();
    }
}

fn bits(
    InMut(canvas): InMut<Canvas>,
    character: Single<&Statuses>,
    cursor: Res<Cursor>,
    journal: Res<Journal>,
    tick: Res<Tick>,
) {
    for &status in Status::ALL {
        let area = button(canvas, status);
        let pen = pen_of(status.group());
        let held = character.0.has(status);
        let forbidden = character.0.check(status).is_err();
        canvas.panel(area, 10.0, GLASS);
        if held {
            canvas.panel(area, 10.0, pen.glow(0.0).fade(0.16));
        }
        canvas.frame(area, 10.0, if held { pen.glow(9.0) } else { FAINT.width(1.5) });
        if let Some((_, age)) = journal.refusal(*tick).filter(|(it, _)| it.status == status) {
            canvas.frame(area, 10.0, RED.glow(10.0).fade(1.5 - age as f32 / 40.0));
        }

        let line = |y| vec2(area.center().x, area.min.y + y);
        canvas.text(line(18.0), SMALL, DIM, format_args!("bit {}", status.bit())).centred();
        let digit = if held { pen.glow(5.0) } else { DIM };
        canvas.text(line(57.0), 44.0, digit, u8::from(held)).centred().bold();
        canvas
            .text(
                line(97.0),
                canvas.either(SMALL, 14.0),
                if forbidden { DIM } else { PLAIN },
                status.word(),
            )
            .centred();
        // A gamepad has no button for most statuses, and then the control is just their name.
        let control = canvas.control(status.action());
        if forbidden {
            canvas.text(line(123.0), SMALL, RED.glow(0.0).fade(0.8), "× refused").centred();
        } else if control != status.name() && control.chars().count() <= 8 {
            canvas.text(line(123.0), SMALL, DIM, format_args!("[{control}]")).centred();
        }
        if status == cursor.status() {
            canvas.frame(area.inflate(3.0), 13.0, TEXT.width(1.5).glow(0.0).fade(0.8));
            let tip = line(area.height() + 7.0);
            canvas.path([tip + vec2(-8.0, 7.0), tip, tip + vec2(8.0, 7.0)], TEXT.width(2.5));
        }
        // With the caption above it, so that touch buttons keep clear of that too.
        canvas.button(area.union_point(line(-36.0)), status.action());
    }
}

fn journal(InMut(canvas): InMut<Canvas>, character: Single<&Statuses>, journal: Res<Journal>) {
    let flags = character.0;
    let card = JOURNAL.on(canvas);
    let right = card.max.x - PADDING;
    let mut at = page::titled_card(canvas, card, "the value");
    canvas.text(at + Vec2::Y * 6.0, 28.0, PLAIN, format_args!("{flags:#b}"));
    let sum = format!("= {}", flags.bits());
    canvas.text(vec2(right, at.y + 6.0), 36.0, YELLOW.glow(4.0), sum).right().bold();
    at.y += 38.0;
    canvas.line(at, at.with_x(right), FAINT);
    if journal.0.is_empty() {
        canvas.text(at + Vec2::Y * 26.0, SMALL, DIM, "Each change is listed here, newest first.");
    }
    for (age, &Entry { answer, before, after, .. }) in
        journal.0.iter().take(canvas.either(usize::MAX, 2)).enumerate()
    {
        at.y += 26.5;
        let (status, effect) = match answer {
            Answer::Refused(refusal) => {
                (refusal.status, format!("× refused: {}", refusal.forbidden_by.word()))
            }
            Answer::Removed(status) => (status, "removed".to_owned()),
            Answer::Set(status) => {
                let lost: Vec<_> = before.iter().filter(|held| !after.has(*held)).collect();
                let effect = match lost[..] {
                    _ if before == after => "held already".to_owned(),
                    [] => "added".to_owned(),
                    [only] => format!("replaces {}", only.word()),
                    _ => format!("clears {} others", lost.len()),
                };
                (status, effect)
            }
        };
        let pen = |pen: Pen| pen.glow(0.0).fade(if age == 0 { 1.0 } else { 0.7 });
        let verdict = if matches!(answer, Answer::Refused(_)) { RED } else { TEXT };
        canvas.text(at, 16.0, pen(pen_of(status.group())), status.word());
        canvas.text(at + Vec2::X * 124.0, 16.0, pen(verdict), effect);
        let change = format!("{} → {:4}", before.bits(), after.bits());
        canvas.text(at.with_x(right), 16.0, pen(TEXT), change).right();
    }
}
