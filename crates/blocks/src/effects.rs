//! Sounds and sparks for what the rules report. Nothing here is read by a rule.

use bevy_ecs::prelude::*;
use bevy_math::ivec2;
use glass_kit::{Player, prelude::*};

use crate::{
    grid::{self, COLUMNS, PITCH},
    piece::{Kind, Piece},
    play::{self, Locked, Move, Moved},
    scoring::Scored,
    well::{self, Well, middle_of_row},
};

/// Something that happened, and is drawn fading for a while.
#[derive(Clone, Debug)]
pub struct Recent<T>(Option<(T, Tick)>);

impl<T> Default for Recent<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Recent<T> {
    fn set(&mut self, what: T, now: Tick) {
        self.0 = Some((what, now));
    }

    /// What it was, with a strength that falls from 1 to 0 over `ticks`.
    pub fn fading(&self, now: Tick, ticks: u32) -> Option<(&T, f32)> {
        let (what, then) = self.0.as_ref()?;
        let age = now.0 - then.0;
        (age < ticks).then(|| (what, 1.0 - age as f32 / ticks as f32))
    }
}

#[derive(Component, Clone, Debug, Default)]
pub struct Afterglow {
    /// Where a hard drop ended, and how many rows it fell.
    pub drop: Recent<(Piece, u32)>,
    pub lock: Recent<Piece>,
    pub cleared_rows: Recent<Vec<i32>>,
    pub score: Recent<Scored>,
    pub fault: Recent<()>,
}

pub fn give_afterglow(mut commands: Commands, wells: Query<Entity, With<Well>>) {
    for well in &wells {
        commands.entity(well).insert(Afterglow::default());
    }
}

pub fn forget(mut wells: Query<&mut Afterglow>) {
    for mut afterglow in &mut wells {
        *afterglow = Afterglow::default();
    }
}

pub fn answer_moves(
    now: Res<Tick>,
    pieces: Query<(&Player, &Position), With<Piece>>,
    mut moves: MessageReader<Moved>,
    mut wells: Query<(&Player, &mut Afterglow)>,
    mut cues: ResMut<Cues>,
) {
    for &Moved { how, by } in moves.read() {
        match how {
            Move::Shifted => cues.play(Sound::Step.level(0.5)),
            Move::SoftDropped { .. } => cues.play(Sound::Step.pitch(0.7).level(0.25)),
            Move::Turned(None) => cues.play(Sound::Turn.level(0.6)),
            Move::Turned(Some(_)) => {
                cues.play(Sound::Turn.pitch(1.5));
                for (_, at) in pieces.iter().filter(|(owner, _)| **owner == by) {
                    cues.ripple(at.0, 2.5 * PITCH, Kind::T.pen());
                }
            }
            Move::Held => cues.play(Sound::Swap),
            Move::HoldRefused => cues.play(Sound::Refuse.level(0.4)),
            Move::HardDropped { rows, to } => {
                cues.play(Sound::Slam.level(0.7));
                for cell in to.cells().into_iter().filter(|cell| cell.y == to.lowest_row()) {
                    let foot = well::offset(by) + grid::centre(cell) + Vec2::Y * PITCH / 2.0;
                    cues.burst(foot, PITCH, 4, to.kind.pen());
                }
                well::of_mut(by, &mut wells).drop.set((to, rows), *now);
            }
        }
    }
}

pub fn answer_locks(
    now: Res<Tick>,
    mut locks: MessageReader<Locked>,
    mut wells: Query<(&Player, &mut Afterglow)>,
    mut cues: ResMut<Cues>,
) {
    for Locked { piece, rows, is_all_clear, is_a_fault, by, .. } in locks.read() {
        let mut afterglow = well::of_mut(*by, &mut wells);
        let offset = well::offset(*by);
        if *is_a_fault {
            afterglow.fault.set((), *now);
        }
        cues.play(Sound::Landing.level(0.6));
        if rows.is_empty() {
            afterglow.lock.set(*piece, *now);
            continue;
        }
        afterglow.lock = Recent::default();
        afterglow.drop = Recent::default();
        afterglow.cleared_rows.set(rows.clone(), *now);
        for cell in rows.iter().flat_map(|&y| (0..COLUMNS).map(move |x| ivec2(x, y))) {
            let pen = if cell.x % 2 == 0 { piece.kind.pen() } else { TEXT };
            cues.burst(offset + grid::centre(cell), 2.0 * PITCH, 3, pen);
        }
        if *is_all_clear {
            cues.play(Sound::ExtraLife);
            let (position, _) = play::body(*piece);
            cues.ripple(offset + position.0, 10.0 * PITCH, YELLOW);
        }
    }
}

pub fn celebrate_scores(
    now: Res<Tick>,
    mut scores: MessageReader<Scored>,
    mut wells: Query<(&Player, &mut Afterglow)>,
    mut cues: ResMut<Cues>,
) {
    for scored in scores.read() {
        let mut afterglow = well::of_mut(scored.by, &mut wells);
        afterglow.score.set(*scored, *now);
        if let Some((rows, _)) = afterglow.cleared_rows.fading(*now, 1) {
            // A combo climbs a whole tone with each clear.
            cues.play(Sound::Clear.pitch(ops::exp2(scored.combo.min(6) as f32 / 6.0)));
            cues.float(middle_of_row(scored.by, rows[0] - 1), TEXT, format!("+{}", scored.points));
        }
        if scored.rows == 4 || scored.spin.is_some() {
            cues.play(Sound::Bonus);
            cues.shake(0.08 * scored.rows as f32);
        }
        if let Some(level) = scored.new_level {
            cues.play(Sound::LevelUp);
            cues.float(middle_of_row(scored.by, 5), YELLOW, format!("LEVEL {level}"));
            cues.ripple(middle_of_row(scored.by, 5), 5.0 * PITCH, YELLOW);
        }
    }
}

pub fn set_off_fireworks(score: Res<Score>, mut cues: ResMut<Cues>) {
    let offset = well::offset(score.winner.unwrap_or_default());
    for (place, kind) in (0..).zip(Kind::ALL) {
        let at = offset + grid::centre(ivec2(place * 4 - 7, 9 + place % 3 * 3));
        cues.burst(at, 5.0 * PITCH, 30, kind.pen());
    }
}
