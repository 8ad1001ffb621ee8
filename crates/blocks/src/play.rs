//! Everything that can happen to the piece in play.
//!
//! These are methods and not systems because their order within a tick is the player's: a hard
//! drop and then Left must lock one piece and move the next.

use bevy_ecs::{prelude::*, query::QueryData, system::SystemParam};
use bevy_math::IVec2;
use glass_kit::{Player, prelude::*};
use serde::Serialize;

use crate::{
    dealer::Dealer,
    edition::Edition,
    fall::{self, Contact, Footing, GRAVITY, PHASES, Phase},
    finesse::Presses,
    flow::{Flow, FlowSignal},
    garbage::Garbage,
    grid::{self, Block, Grid, PITCH},
    piece::{Piece, Spin, Turn},
    rubble::Rubble,
    scoring::Tally,
    steer::HeldKeys,
    stray_drop::DropGuard,
    well,
};

/// Something that a player did to their piece.
#[derive(Message, Clone, Copy, Debug)]
pub struct Moved {
    pub how: Move,
    pub by: Player,
}

#[derive(Clone, Copy, Debug)]
pub enum Move {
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
    pub by: Player,
}

/// Presses that came too soon for the last piece to use. The next has them as it appears.
#[derive(Component, Clone, Debug, Default, Serialize)]
pub struct Early {
    pub turn: Option<Turn>,
    pub hold: bool,
}

/// What a move can touch of a well.
#[derive(QueryData)]
#[query_data(mutable)]
pub struct WellParts {
    pub player: &'static Player,
    pub held_keys: &'static HeldKeys,
    pub guard: &'static mut DropGuard,
    pub early: &'static mut Early,
    pub presses: &'static mut Presses,
    rubble: Option<&'static mut Rubble>,
    garbage: Option<&'static mut Garbage>,
    tally: &'static Tally,
    grid: &'static mut Grid,
    dealer: &'static mut Dealer,
}

type PieceParts =
    (&'static Player, &'static mut Piece, &'static mut Footing, &'static mut Machine<Phase>);

/// Every well that has a piece in play.
#[derive(SystemParam)]
pub struct Plays<'w, 's> {
    wells: Query<'w, 's, WellParts>,
    pieces: Query<'w, 's, PieceParts>,
    options: Res<'w, Options>,
    edition: Res<'w, Edition>,
    random: ResMut<'w, Random>,
    moved: MessageWriter<'w, Moved>,
    locked: MessageWriter<'w, Locked>,
    flow: MessageWriter<'w, Signal<Flow>>,
}

impl Plays<'_, '_> {
    pub fn for_each(&mut self, mut act: impl FnMut(&mut Play)) {
        for well in &mut self.wells {
            let own = self.pieces.iter_mut().find(|(owner, ..)| *owner == well.player);
            let Some((_, piece, footing, phase)) = own else { continue };
            act(&mut Play {
                options: self.options.of(*well.player),
                edition: *self.edition,
                well: WellParts::shrink(well),
                piece,
                footing,
                phase,
                random: self.random.reborrow(),
                moved: &mut self.moved,
                locked: &mut self.locked,
                flow: &mut self.flow,
            });
        }
    }
}

/// One well, with its piece.
pub struct Play<'a, 'w, 's> {
    /// With its player's own handling.
    pub options: &'a Options,
    pub edition: Edition,
    pub well: WellPartsItem<'a, 's>,
    piece: Mut<'a, Piece>,
    pub footing: Mut<'a, Footing>,
    phase: Mut<'a, Machine<Phase>>,
    random: Mut<'a, Random>,
    moved: &'a mut MessageWriter<'w, Moved>,
    locked: &'a mut MessageWriter<'w, Locked>,
    flow: &'a mut MessageWriter<'w, Signal<Flow>>,
}

impl Play<'_, '_, '_> {
    fn tell(&mut self, how: Move) {
        self.moved.write(Moved { how, by: *self.well.player });
    }

    pub fn phase(&self) -> Phase {
        self.phase.state()
    }

    /// Moves the piece sideways by up to `columns` times `step`.
    pub fn shift(&mut self, step: IVec2, columns: u32) {
        if self.slide(step, columns) > 0 {
            self.tell(Move::Shifted);
        }
    }

    /// Moves the piece sideways until something stops it. On the way it falls into any gap that
    /// it would enter at one column a tick, with `soft_drop_rows` a tick of soft drop.
    pub fn sweep(&mut self, step: IVec2, soft_drop_rows: u32) {
        if self.edition == Edition::First {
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
            self.tell(Move::Shifted);
        }
    }

    /// How long gravity takes over a row, at this level.
    pub fn ticks_a_row(&self) -> f32 {
        fall::ticks_a_row(self.well.tally.level(self.options))
    }

    /// The turns that these rules have.
    pub fn turns(&self) -> &'static [Turn] {
        match self.edition {
            Edition::First | Edition::Second => &[Turn::Clockwise, Turn::Anticlockwise],
            Edition::Third => &[Turn::Clockwise, Turn::Anticlockwise, Turn::Half],
        }
    }

    pub fn turn(&mut self, turn: Turn) {
        self.well.presses.count += 1;
        let before = *self.piece;
        // Kicks upward would otherwise let a spinning piece hover for ever.
        let may_climb = self.footing.has_resets() || !self.options.get(GRAVITY);
        let allowed = |turned: &Piece| may_climb || turned.corner.y >= before.corner.y;
        let turned = before.turned(turn, &self.well.grid).find(allowed);
        self.well.early.turn = turned.is_none().then_some(turn);
        if let Some(turned) = turned {
            self.go_to(turned);
            self.footing.spin = turned.spin(before, &self.well.grid);
            self.tell(Move::Turned(self.footing.spin));
        }
    }

    pub fn soft_drop(&mut self, rows: u32) {
        let rows = self.slide(IVec2::Y, rows);
        if rows > 0 {
            self.well.presses.has_soft_dropped = true;
            self.footing.hung = match self.edition {
                Edition::First => 0.0,
                // These rows count towards gravity's, so the piece is never slower for them.
                _ => (self.footing.hung - rows as f32 * self.ticks_a_row()).max(0.0),
            };
            self.tell(Move::SoftDropped { rows });
        }
    }

    pub fn hard_drop(&mut self) {
        if self.well.guard.is_up() {
            return;
        }
        let rows = self.slide(IVec2::Y, u32::MAX);
        self.tell(Move::HardDropped { rows, to: *self.piece });
        self.lock();
    }

    pub fn hold(&mut self) {
        let has_room = Piece::new(self.well.dealer.on_offer()).fits(&self.well.grid);
        self.well.early.hold = self.well.dealer.hold_is_spent;
        if self.well.dealer.hold_is_spent || !has_room {
            self.tell(Move::HoldRefused);
        } else {
            let kind = self.well.dealer.trade(self.piece.kind, &mut self.random);
            self.tell(Move::Held);
            self.bring_in(Piece::new(kind));
        }
    }

    /// Takes up to `most` steps, and says how many there was room for.
    pub fn slide(&mut self, step: IVec2, most: u32) -> u32 {
        let mut steps = 0;
        while steps < most
            && let Some(moved) = self.piece.moved(step, &self.well.grid)
        {
            self.go_to(moved);
            steps += 1;
        }
        steps
    }

    /// Writes the piece into the grid, clears rows and deals the next.
    pub fn lock(&mut self) {
        let piece = *self.piece;
        let is_a_fault = self.well.presses.are_a_fault(piece, self.turns(), &self.well.grid);
        for cell in piece.cells() {
            self.well.grid.fill(cell, Block::PartOf(piece.kind));
        }
        let rows = self.well.grid.clear_full_rows();
        let is_above_the_well = piece.lowest_row() < 0 && rows.is_empty();
        if let Some(rubble) = &mut self.well.rubble {
            rubble.top_up(&mut self.well.grid);
        }
        let is_all_clear = self.well.grid.height() == 0;
        let by = *self.well.player;
        let locked = Locked { piece, spin: self.footing.spin, rows, is_all_clear, is_a_fault, by };
        if let Some(garbage) = &mut self.well.garbage {
            garbage.answer(&locked, &mut self.well.grid);
        }
        self.locked.write(locked);
        self.phase.signal(Contact::Locks);
        if is_above_the_well {
            self.flow.write(Signal(FlowSignal::NoRoom));
        } else {
            self.well.dealer.hold_is_spent = false;
            let next = self.well.dealer.deal(&mut self.random);
            self.bring_in(Piece::new(next));
            self.use_early_presses();
        }
    }

    /// The hold comes first, so that the turn is of the piece that will be played.
    pub fn use_early_presses(&mut self) {
        let Early { turn, hold } = std::mem::take(&mut *self.well.early);
        if self.edition < Edition::Third || self.phase() == Phase::Locked {
            return;
        }
        if hold {
            self.hold();
        }
        if let Some(turn) = turn {
            self.turn(turn);
        }
        *self.well.early = Early::default();
    }

    fn bring_in(&mut self, piece: Piece) {
        if piece.fits(&self.well.grid) {
            *self.piece = piece;
            *self.footing = Footing::new(piece);
            *self.well.presses = Presses::default();
            if self.phase() == Phase::Locked {
                self.phase.signal(Contact::NextPiece);
            }
            self.feel_for_ground();
        } else {
            self.flow.write(Signal(FlowSignal::NoRoom));
        }
    }

    fn go_to(&mut self, place: Piece) {
        self.footing.note_move(*self.piece, place);
        *self.piece = place;
        self.feel_for_ground();
    }

    fn feel_for_ground(&mut self) {
        let is_supported = self.piece.moved(IVec2::Y, &self.well.grid).is_none();
        self.footing.has_landed |= is_supported;
        // Off a ledge, it has a whole row's time again.
        if is_supported && self.edition != Edition::First {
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
        Edition::First | Edition::Second => rules.show::<Early>(),
        Edition::Third => rules.track_apart::<Early>(),
    };
    rules.show::<Presses>().track_apart::<Dealer>();
    rules.machine(PHASES).track::<Piece>().track::<Footing>();
    rules.show::<Position>().show::<HitShape>();
    rules.message::<Moved>().message::<Locked>();
}

pub fn deal_first_piece(
    mut wells: Query<(&Player, &mut Dealer, &mut Presses)>,
    mut random: ResMut<Random>,
    mut commands: Commands,
) {
    for (&player, mut dealer, mut presses) in &mut wells {
        *presses = Presses::default();
        let piece = Piece::new(dealer.deal(&mut random));
        let state = (piece, Footing::new(piece), Machine::new(PHASES));
        commands.spawn((Name::new("Piece"), player, state, body(piece)));
    }
}

pub fn use_early_presses(mut plays: Plays) {
    plays.for_each(|play| play.use_early_presses());
}

pub fn take_piece_away(
    pieces: Query<Entity, With<Piece>>,
    mut early_presses: Query<&mut Early>,
    mut commands: Commands,
) {
    for mut early in &mut early_presses {
        *early = Early::default();
    }
    for piece in &pieces {
        commands.entity(piece).despawn();
    }
}

/// The rules know only cells. The inspector needs pixels, to pick the piece and outline it.
pub fn place_piece(mut pieces: Query<(&Player, &Piece, &mut Position, &mut HitShape)>) {
    for (&player, piece, mut at, mut shape) in &mut pieces {
        let (in_its_well, new_shape) = body(*piece);
        at.0 = in_its_well.0 + well::offset(player);
        *shape = new_shape;
    }
}

pub fn body(piece: Piece) -> (Position, HitShape) {
    let (min, max) = piece.bounds();
    let area = Rect::from_corners(grid::centre(min), grid::centre(max));
    (Position(area.center()), HitShape::Box(area.size() + PITCH))
}
