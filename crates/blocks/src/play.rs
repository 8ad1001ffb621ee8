//! Everything that can happen to the piece in play.
//!
//! These are methods and not systems because their order within a tick is the player's: a hard
//! drop and then Left must lock one piece and move the next.

use bevy_ecs::{prelude::*, system::SystemParam};
use bevy_math::IVec2;
use glass_kit::prelude::*;
use serde::Serialize;

use crate::{
    dealer::Dealer,
    edition::Edition,
    fall::{self, Contact, Footing, GRAVITY, PHASES, Phase},
    finesse::Presses,
    flow::{Flow, FlowSignal},
    grid::{self, Block, Grid, PITCH},
    piece::{Piece, Spin, Turn},
    rubble::Rubble,
    scoring::Tally,
    stray_drop::DropGuard,
};

/// Something that the player did to the piece.
#[derive(Message, Clone, Copy, Debug)]
pub enum Moved {
    Shifted,
    Turned(Option<Spin>),
    SoftDropped { rows: u32 },
    HardDropped { rows: u32, to: Piece },
    Held,
    HoldRefused,
}

/// A piece became part of the grid.
#[derive(Message, Clone, Debug)]
pub struct Locked {
    pub piece: Piece,
    pub spin: Option<Spin>,
    /// The rows that it filled, which are gone by now.
    pub rows: Vec<i32>,
    /// That has emptied the well.
    pub is_all_clear: bool,
    /// It took more presses than its place needs.
    pub is_a_fault: bool,
}

/// Presses that came too soon for the last piece to use. The next has them as it appears.
#[derive(Resource, Clone, Debug, Default, Serialize)]
pub struct Early {
    pub turn: Option<Turn>,
    pub hold: bool,
}

#[derive(SystemParam)]
pub struct Play<'w, 's> {
    options: Res<'w, Options>,
    pub edition: Res<'w, Edition>,
    pub guard: ResMut<'w, DropGuard>,
    pub early: ResMut<'w, Early>,
    pub presses: ResMut<'w, Presses>,
    rubble: Option<ResMut<'w, Rubble>>,
    tally: Res<'w, Tally>,
    grid: ResMut<'w, Grid>,
    dealer: ResMut<'w, Dealer>,
    random: ResMut<'w, Random>,
    piece: Single<'w, 's, &'static mut Piece>,
    pub footing: Single<'w, 's, &'static mut Footing>,
    phase: Single<'w, 's, &'static mut Machine<Phase>>,
    moved: MessageWriter<'w, Moved>,
    locked: MessageWriter<'w, Locked>,
    flow: MessageWriter<'w, Signal<Flow>>,
}

impl Play<'_, '_> {
    pub fn phase(&self) -> Phase {
        self.phase.state()
    }

    /// Moves the piece sideways by up to `columns` times `step`.
    pub fn shift(&mut self, step: IVec2, columns: u32) {
        if self.slide(step, columns) > 0 {
            self.moved.write(Moved::Shifted);
        }
    }

    /// Moves the piece sideways until something stops it. On the way it falls into any gap that
    /// it would enter at one column a tick, with `soft_drop_rows` a tick of soft drop.
    pub fn sweep(&mut self, step: IVec2, soft_drop_rows: u32) {
        if *self.edition == Edition::First {
            return self.shift(step, u32::MAX);
        }
        let has_gravity = self.options.get(GRAVITY);
        let falling_rows = if has_gravity { self.ticks_a_row().recip() as u32 } else { 0 };
        let mut has_moved = false;
        while self.slide(step, 1) > 0 {
            has_moved = true;
            self.soft_drop(soft_drop_rows);
            self.slide(IVec2::Y, falling_rows);
        }
        if has_moved {
            self.moved.write(Moved::Shifted);
        }
    }

    /// How long gravity takes over a row, at this level.
    pub fn ticks_a_row(&self) -> f32 {
        fall::ticks_a_row(self.tally.level(&self.options))
    }

    /// The turns that these rules have.
    pub fn turns(&self) -> &'static [Turn] {
        match *self.edition {
            Edition::First | Edition::Second => &[Turn::Clockwise, Turn::Anticlockwise],
            Edition::Third => &[Turn::Clockwise, Turn::Anticlockwise, Turn::Half],
        }
    }

    pub fn turn(&mut self, turn: Turn) {
        self.presses.count += 1;
        let before = **self.piece;
        // Kicks upward would otherwise let a spinning piece hover for ever.
        let may_climb = self.footing.has_resets() || !self.options.get(GRAVITY);
        let allowed = |turned: &Piece| may_climb || turned.corner.y >= before.corner.y;
        let turned = before.turned(turn, &self.grid).find(allowed);
        self.early.turn = turned.is_none().then_some(turn);
        if let Some(turned) = turned {
            self.go_to(turned);
            self.footing.spin = turned.spin(before, &self.grid);
            self.moved.write(Moved::Turned(self.footing.spin));
        }
    }

    pub fn soft_drop(&mut self, rows: u32) {
        let rows = self.slide(IVec2::Y, rows);
        if rows > 0 {
            self.presses.has_soft_dropped = true;
            self.footing.hung = match *self.edition {
                Edition::First => 0.0,
                // These rows count towards gravity's, so the piece is never slower for them.
                _ => (self.footing.hung - rows as f32 * self.ticks_a_row()).max(0.0),
            };
            self.moved.write(Moved::SoftDropped { rows });
        }
    }

    pub fn hard_drop(&mut self) {
        if self.guard.is_up() {
            return;
        }
        let rows = self.slide(IVec2::Y, u32::MAX);
        self.moved.write(Moved::HardDropped { rows, to: **self.piece });
        self.lock();
    }

    pub fn hold(&mut self) {
        let has_room = Piece::new(self.dealer.on_offer()).fits(&self.grid);
        self.early.hold = self.dealer.hold_is_spent;
        if self.dealer.hold_is_spent || !has_room {
            self.moved.write(Moved::HoldRefused);
        } else {
            let kind = self.dealer.trade(self.piece.kind, &mut self.random);
            self.moved.write(Moved::Held);
            self.bring_in(Piece::new(kind));
        }
    }

    /// Takes up to `most` steps, and says how many there was room for.
    pub fn slide(&mut self, step: IVec2, most: u32) -> u32 {
        let mut steps = 0;
        while steps < most
            && let Some(moved) = self.piece.moved(step, &self.grid)
        {
            self.go_to(moved);
            steps += 1;
        }
        steps
    }

    /// Writes the piece into the grid, clears rows and deals the next.
    pub fn lock(&mut self) {
        let piece = **self.piece;
        let is_a_fault = self.presses.are_a_fault(piece, self.turns(), &self.grid);
        for cell in piece.cells() {
            self.grid.fill(cell, Block::PartOf(piece.kind));
        }
        let rows = self.grid.clear_full_rows();
        let is_above_the_well = piece.lowest_row() < 0 && rows.is_empty();
        if let Some(rubble) = &mut self.rubble {
            rubble.top_up(&mut self.grid);
        }
        let is_all_clear = self.grid.height() == 0;
        self.locked.write(Locked {
            piece,
            spin: self.footing.spin,
            rows,
            is_all_clear,
            is_a_fault,
        });
        self.phase.signal(Contact::Locks);
        if is_above_the_well {
            self.flow.write(Signal(FlowSignal::NoRoom));
        } else {
            self.dealer.hold_is_spent = false;
            let next = self.dealer.deal(&mut self.random);
            self.bring_in(Piece::new(next));
            self.use_early_presses();
        }
    }

    /// The hold comes first, so that the turn is of the piece that will be played.
    pub fn use_early_presses(&mut self) {
        let Early { turn, hold } = std::mem::take(&mut *self.early);
        if *self.edition < Edition::Third || self.phase() == Phase::Locked {
            return;
        }
        if hold {
            self.hold();
        }
        if let Some(turn) = turn {
            self.turn(turn);
        }
        *self.early = Early::default();
    }

    fn bring_in(&mut self, piece: Piece) {
        if piece.fits(&self.grid) {
            **self.piece = piece;
            **self.footing = Footing::new(piece);
            *self.presses = Presses::default();
            if self.phase() == Phase::Locked {
                self.phase.signal(Contact::NextPiece);
            }
            self.feel_for_ground();
        } else {
            self.flow.write(Signal(FlowSignal::NoRoom));
        }
    }

    fn go_to(&mut self, place: Piece) {
        self.footing.note_move(**self.piece, place);
        **self.piece = place;
        self.feel_for_ground();
    }

    fn feel_for_ground(&mut self) {
        let is_supported = self.piece.moved(IVec2::Y, &self.grid).is_none();
        self.footing.has_landed |= is_supported;
        // Off a ledge, it has a whole row's time again.
        if is_supported && *self.edition != Edition::First {
            self.footing.hung = 0.0;
        }
        match (self.phase(), is_supported) {
            (Phase::Falling, true) => self.phase.signal(Contact::Lands),
            (Phase::Resting, false) => self.phase.signal(Contact::LosesSupport),
            _ => None,
        };
    }
}

pub fn declare(rules: &mut Rules, edition: Edition) {
    match edition {
        Edition::First | Edition::Second => rules.resource(Early::default()),
        Edition::Third => rules.state(Early::default()),
    };
    rules.resource(Presses::default()).show::<Presses>();
    rules.machine(PHASES).state(Dealer::default()).track::<Piece>().track::<Footing>();
    rules.show::<Position>().show::<HitShape>();
    rules.message::<Moved>().message::<Locked>();
}

pub fn deal_first_piece(
    mut dealer: ResMut<Dealer>,
    mut random: ResMut<Random>,
    mut presses: ResMut<Presses>,
    mut commands: Commands,
) {
    *presses = Presses::default();
    let piece = Piece::new(dealer.deal(&mut random));
    let state = (piece, Footing::new(piece), Machine::new(PHASES));
    commands.spawn((Name::new("Piece"), state, body(piece)));
}

pub fn use_early_presses(mut play: Play) {
    play.use_early_presses();
}

pub fn take_piece_away(
    piece: Single<Entity, With<Piece>>,
    mut early: ResMut<Early>,
    mut commands: Commands,
) {
    *early = Early::default();
    commands.entity(*piece).despawn();
}

/// The rules know only cells. The inspector needs pixels, to pick the piece and outline it.
pub fn place_piece(piece: Single<(&Piece, &mut Position, &mut HitShape)>) {
    let (piece, mut at, mut shape) = piece.into_inner();
    let (new_position, new_shape) = body(*piece);
    *at = new_position;
    *shape = new_shape;
}

pub fn body(piece: Piece) -> (Position, HitShape) {
    let (min, max) = piece.bounds();
    let area = Rect::from_corners(grid::centre(min), grid::centre(max));
    (Position(area.center()), HitShape::Box(area.size() + PITCH))
}
