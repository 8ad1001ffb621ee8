//! What a Glass Arcade game is made of.
//!
//! A [`Game`] has [`Mode`]s. A mode declares its [`Rules`]: ordinary Bevy systems, components and
//! messages, which run in a private, clockless [`Simulation`]. Data goes one way:
//!
//! ```text
//! devices -> actions -> simulation tick -> canvas and cues -> screen and speakers
//! ```
//!
//! Nothing here links a renderer, so a game's tests build in seconds.
//!
//! | To | Use |
//! |---|---|
//! | write a game | the [`prelude`]; [`canvas`], [`palette`], [`cue`], [`machine`], [`options`] and [`results`] |
//! | test one | [`Simulation`], [`replay`] and [`suite`] |
//! | read a file of its own, such as a level | [`document`] |
//! | host one, as `glass-host` does | [`deck`], [`inspect`], [`debug`] and [`diagram`] |
//!
//! ```
//! use bevy_ecs::prelude::*;
//! use glass_kit::prelude::*;
//!
//! const TAP: Action = Action::new("tap", "Tap", &[Key(KeyCode::Space)]);
//!
//! fn count_taps(input: Res<Input>, mut score: ResMut<Score>) {
//!     if input.pressed(TAP) {
//!         score.points += 1;
//!     }
//! }
//!
//! fn draw(InMut(canvas): InMut<Canvas>, score: Res<Score>) {
//!     canvas.text(vec2(640.0, 360.0), 48.0, CYAN, score.points).centred();
//! }
//!
//! let game = Game::new("taps", "Taps")
//!     .actions(&[TAP])
//!     .mode(Mode::new("classic", |rules| {
//!         rules.tick(count_taps).draw(draw);
//!     }));
//!
//! let mut taps = Simulation::new(&Setup::new(&game));
//! taps.press(TAP);
//! taps.tick();
//! assert_eq!(taps.report()["score"], 1);
//! ```

mod action;
mod asset;
mod audit;
mod body;
mod camera;
pub mod canvas;
mod checksum;
mod clock;
mod contest;
pub mod cue;
pub mod debug;
pub mod deck;
pub mod diagram;
mod game;
mod input;
pub mod inspect;
pub mod machine;
mod messages;
mod mistake;
mod mode;
mod names;
mod objects;
pub mod options;
pub mod palette;
mod player;
mod query_order;
mod random;
pub mod replay;
mod report;
pub mod results;
mod rules;
mod score;
mod sequence;
mod services;
mod setup;
mod simulation;
mod skill;
mod snapshot;
pub mod suite;
mod watched;

pub use action::{Action, Control};
pub use asset::{Asset, Png};
pub use body::{HitShape, Position, Velocity};
pub use camera::FollowCamera;
pub use checksum::Checksum;
use clock::Clock;
pub use contest::Contest;
pub use game::{Game, Games};
pub use glass_chart as chart;
pub use glass_document::{self as document, Unknown};
pub use glass_status as status;
pub use input::{Gesture, Hands, Input};
pub use mistake::Mistake;
pub use mode::{Mode, Ranking};
pub use objects::ObjectId;
pub use player::Player;
pub use random::Random;
pub use report::Report;
pub use results::{Results, Stat};
pub use rules::{Declarable, Rules};
pub use score::{Outcome, Score};
pub use setup::{Seed, SeedError, Setup};
pub use simulation::{Simulation, TICKS_A_SECOND, Tick};
pub use skill::Skill;
pub use snapshot::{Snapshot, Undeclared};

/// What a game's rules and picture usually need. [`Player`] is not among it, since many games have
/// one of their own.
pub mod prelude {
    pub use bevy_input::{gamepad::GamepadButton, keyboard::KeyCode, mouse::MouseButton};
    pub use bevy_math::{Rect, Vec2, ops, vec2};
    pub use glass_status::{Flags, statuses};

    pub use crate::{
        Action, Checksum,
        Control::{Key, Mouse, Pad},
        FollowCamera, Game, Gesture, Hands, HitShape, Input, Mode, Outcome, Png, Position, Random,
        Ranking, Report, Results, Rules, Score, Setup, Simulation, Stat, Tick, Velocity,
        canvas::{Canvas, Placement},
        cue::{Cues, Sound},
        machine::{
            ChartAction, ChartMachine, Machine, MachineState, SharedChart, Signal, Table, while_in,
        },
        options::{Options, Tunable},
        palette::{
            BLUE, CYAN, DIM, FAINT, GLASS, GREEN, NIGHT, ORANGE, PINK, Pen, RED, TEXT, VIOLET,
            YELLOW,
        },
        png, sound, sources,
    };
}
