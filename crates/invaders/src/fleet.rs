//! The fleet: ranks of invaders that move as one, as their state machine says.

use std::cmp::Reverse;

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;
use serde::Serialize;

use crate::field::{LEFT_EDGE, RIGHT_EDGE};

/// How far one step takes the fleet sideways.
pub const STRIDE: f32 = 2.0;
/// The distance between neighbours.
pub const PITCH: Vec2 = vec2(16.0, 15.0);
/// The room that any invader takes up in the ranks.
pub const BERTH: Vec2 = vec2(12.0, 9.0);

/// The states of the fleet's machine.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum March {
    /// Stepping towards the right edge.
    MoveRight,
    /// Coming down at the right edge.
    MoveRightDown,
    /// Stepping towards the left edge.
    MoveLeft,
    /// Coming down at the left edge.
    MoveLeftDown,
}

/// What ends a leg of the march.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reached {
    /// The rightmost invader touches the edge.
    RightEdge,
    /// The leftmost invader touches the edge.
    LeftEdge,
    /// The fleet has dropped its set distance.
    Depth,
}

impl MachineState for March {
    type Signal = Reached;

    fn condition(signal: Reached) -> String {
        match signal {
            Reached::RightEdge => "at right edge",
            Reached::LeftEdge => "at left edge",
            Reached::Depth => "has dropped",
        }
        .into()
    }
}

const ROWS: &[(March, Reached, March)] = &[
    (March::MoveRight, Reached::RightEdge, March::MoveRightDown),
    (March::MoveRightDown, Reached::Depth, March::MoveLeft),
    (March::MoveLeft, Reached::LeftEdge, March::MoveLeftDown),
    (March::MoveLeftDown, Reached::Depth, March::MoveRight),
];

pub const LOOPING_MARCH: Table<March> = Table::new("fleet", March::MoveRight, ROWS);
/// Without the last row nothing leads out of `MoveLeftDown`, which makes it a final state.
pub const FINITE_MARCH: Table<March> =
    Table::new("fleet", March::MoveRight, ROWS.split_at(ROWS.len() - 1).0);

/// The fleet as a whole. Its [`Position`] is the top left corner of the full ranks.
#[derive(Component, Clone, Debug, Default, Serialize)]
pub struct Fleet {
    /// Ticks since its last step.
    pub waited: u32,
    /// How far it has come down at this edge.
    dropped: f32,
}

/// How the fleet marches just now. Each mode sets this in its own way.
#[derive(Resource, Clone, Debug, Default, Serialize)]
pub struct Pace {
    pub ticks_a_step: u32,
    /// How far the fleet comes down at an edge.
    pub drop: f32,
    /// How much of that it does in one step.
    pub drop_a_step: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Creature {
    Lantern,
    Moth,
    Medusa,
    /// It dives.
    Swift,
}

impl Creature {
    pub fn name(self) -> &'static str {
        match self {
            Self::Lantern => "Lantern",
            Self::Moth => "Moth",
            Self::Medusa => "Medusa",
            Self::Swift => "Swift",
        }
    }

    pub fn points(self) -> u32 {
        match self {
            Self::Lantern => 30,
            Self::Moth => 20,
            Self::Medusa => 10,
            Self::Swift => 40,
        }
    }

    pub fn pen(self) -> Pen {
        match self {
            Self::Lantern => PINK,
            Self::Moth => VIOLET,
            Self::Medusa => GREEN,
            Self::Swift => ORANGE,
        }
    }

    fn size(self) -> Vec2 {
        match self {
            Self::Lantern => vec2(9.0, BERTH.y),
            Self::Moth | Self::Medusa | Self::Swift => BERTH,
        }
    }
}

#[derive(Component, Clone, Copy, Debug, Serialize)]
pub struct Invader {
    pub creature: Creature,
    pub column: u8,
    /// Counted from the top.
    pub row: u8,
}

impl Invader {
    /// Its place in a fleet whose top left corner is at `corner`.
    pub fn berth(self, corner: Vec2) -> Vec2 {
        corner + BERTH / 2.0 + vec2(self.column.into(), self.row.into()) * PITCH
    }
}

/// Marks an invader that has left its berth. The fleet keeps room for it.
#[derive(Component, Clone, Debug, Serialize)]
pub struct Flying;

/// A filter for the invaders that march.
pub type InRanks = (With<Invader>, Without<Flying>);

pub fn new_invader(creature: Creature, column: u8, row: u8, corner: Vec2) -> impl Bundle {
    let invader = Invader { creature, column, row };
    let body = (Position(invader.berth(corner)), HitShape::Box(creature.size()));
    (Name::new(creature.name()), invader, body)
}

/// A fleet with no gaps.
pub struct Ranks {
    /// Who stands in each row, from the top.
    pub rows: &'static [Creature],
    pub columns: u8,
}

impl Ranks {
    pub fn size(&self) -> Vec2 {
        vec2(f32::from(self.columns - 1), (self.rows.len() - 1) as f32) * PITCH + BERTH
    }

    /// Fills every place, with the top left corner at `corner`.
    pub fn spawn(&self, commands: &mut Commands, corner: Vec2) {
        for (row, &creature) in (0..).zip(self.rows) {
            for column in 0..self.columns {
                commands.spawn(new_invader(creature, column, row, corner));
            }
        }
    }
}

pub fn declare(rules: &mut Rules, march: Table<March>) {
    rules.machine(march).state(Pace::default());
    rules.track::<Fleet>().track::<Invader>().track::<Position>().report(report_fleet);
}

pub fn new_fleet(march: Table<March>, corner: Vec2) -> impl Bundle {
    (Name::new("Fleet"), Fleet::default(), Machine::new(march), Position(corner))
}

/// The box around the invaders at these places; none if all are gone.
pub fn extent<'a>(invaders: impl IntoIterator<Item = &'a Position>) -> Option<Rect> {
    let berths = invaders.into_iter().map(|at| Rect::from_center_size(at.0, BERTH));
    berths.reduce(|all, berth| all.union(berth))
}

/// The place of the lowest invader in each column that has one, from the left.
pub fn front_rank<'a>(
    invaders: impl IntoIterator<Item = (&'a Invader, &'a Position)>,
) -> Vec<Vec2> {
    let mut ranks: Vec<_> = invaders.into_iter().collect();
    ranks.sort_unstable_by_key(|(invader, _)| (invader.column, Reverse(invader.row)));
    ranks.dedup_by_key(|(invader, _)| invader.column);
    ranks.into_iter().map(|(_, at)| at.0).collect()
}

/// Takes a step when one is due. The state says which way, and the table says what follows.
pub fn march(
    pace: Res<Pace>,
    fleet: Single<(&mut Fleet, &mut Machine<March>, &mut Position)>,
    mut invaders: Query<&mut Position, (InRanks, Without<Fleet>)>,
    flying: Query<&Invader, With<Flying>>,
) {
    let (mut fleet, mut machine, mut corner) = fleet.into_inner();
    let empty_berths: Vec<_> = flying.iter().map(|away| Position(away.berth(corner.0))).collect();
    // Measured afresh from the living, so the turn moves when an edge column is shot away.
    let Some(extent) = extent(invaders.iter().chain(&empty_berths)) else { return };
    fleet.waited += 1;
    if fleet.waited < pace.ticks_a_step {
        return;
    }
    fleet.waited = 0;

    let (way, stride, left_to_go, goal) = match machine.state() {
        March::MoveRight => (Vec2::X, STRIDE, RIGHT_EDGE - extent.max.x, Reached::RightEdge),
        March::MoveLeft => (Vec2::NEG_X, STRIDE, extent.min.x - LEFT_EDGE, Reached::LeftEdge),
        March::MoveRightDown | March::MoveLeftDown => {
            (Vec2::Y, pace.drop_a_step, pace.drop - fleet.dropped, Reached::Depth)
        }
    };
    let step = way * left_to_go.clamp(0.0, stride);
    corner.0 += step;
    for mut at in &mut invaders {
        at.0 += step;
    }
    fleet.dropped += step.y;
    if left_to_go <= stride {
        fleet.dropped = 0.0;
        machine.signal(goal);
    }
}

fn report_fleet(InMut(report): InMut<Report>, fleet: Single<(&Position, &Machine<March>)>) {
    #[derive(Serialize)]
    struct Fields {
        x: f32,
        y: f32,
        state: String,
    }
    let (at, machine) = *fleet;
    report.field("fleet", Fields { x: at.x, y: at.y, state: format!("{:?}", machine.state()) });
}
