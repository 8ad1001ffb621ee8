//! The game that is being played or watched.

mod arrival;
mod camera;
mod controls;
mod files;
mod hands;
mod hints;
mod pointer;
mod recording;
mod requests;
mod results;
mod time;
mod timeline;
mod touch;
mod view;
mod waits;

use std::{
    hash::BuildHasher,
    panic::{self, AssertUnwindSafe},
    path::PathBuf,
    sync::Arc,
    time::Duration,
};

use bevy::{platform::time::Instant, prelude::*};
use glass_kit::{
    Action, Setup,
    canvas::Placement,
    cue::{Cue, Sound},
    deck::{Deck, Frame, Happening, Motion, Seat},
};

pub use files::{ReplayFile, Unreadable, read_replay, watch_file};
pub use hints::{controls_of, draw_controls};
pub use recording::Recorder;
pub use requests::{Request, daily};
pub use view::{bottom_row, draw_behind_menu, name_controls};

use crate::{
    Step,
    input::{Deed, Devices},
    inspector::Inspector,
    scores::{Scores, Seeding, Unfinished},
    screens::{Screen, Screens, showing},
    settings::Settings,
    sound::Speaker,
    store::Store,
};
use arrival::Arrival;
use camera::Camera;
use controls::KeysFor;
use results::{Ledger, Rounds};

const TAPE_FULL: &str = "The recording is full. Your score still counts, but from here on this game \
    cannot be rewound or continued.";

#[derive(Resource)]
pub struct Session {
    pub deck: Deck,
    pub inspector: Inspector,
    seeding: Seeding,
    rounds: Rounds,
    /// Its number among the runs that `--record` has written.
    recorded_as: Option<u32>,
    camera: Option<Camera>,
    hands: hands::Hands,
    keys_for: KeysFor,
    rewind: Option<time::Rewind>,
    /// The motion that a menu interrupted.
    covered: Option<Motion>,
    /// The last picture that there was.
    pub frame: Option<Arc<Frame>>,
    /// The part of the window that belongs to the game, and where its screen lies in it.
    arena: Rect,
    pub stage: Placement,
    /// The on-screen buttons that were last drawn. No others answer a finger.
    pads_shown: Vec<(Rect, Action)>,
    /// Actions that need no more hints.
    learnt: Vec<Action>,
    age: Duration,
    /// How long the simulation has been away from the head.
    waited: Duration,
    mismatch_told: bool,
}

pub fn plugin(app: &mut App, first: Option<Request>, record: Option<PathBuf>) {
    app.add_message::<Request>().insert_resource(Recorder::new(record));
    if let Some(first) = first {
        app.world_mut().write_message(first);
    }
    let playing = (controls::take.run_if(showing(Screen::Play)), cover, advance).chain();
    let steps = (
        look_for_other_copies_scores,
        files::open,
        requests::serve,
        arrival::travel.run_if(resource_exists::<Arrival>),
        playing.run_if(resource_exists::<Session>),
        controls::bind_modifiers,
    );
    let screens =
        (view::draw.run_if(showing(Screen::Play)), arrival::draw.run_if(showing(Screen::Arrival)));
    app.add_systems(Update, steps.chain().in_set(Step::Play))
        .add_systems(Update, screens.in_set(Step::Screen))
        .add_systems(Update, view::title_window.in_set(Step::Output))
        .add_systems(Last, results::write.after(bevy::window::ExitSystems));
}

/// A number that differs from call to call and from run to run.
pub fn fresh_seed() -> u64 {
    std::hash::RandomState::new().hash_one(chrono::Utc::now())
}

/// A stopwatch for the deck.
pub fn stopwatch() -> impl Fn() -> Duration {
    let start = Instant::now();
    move || start.elapsed()
}

impl Session {
    fn new(deck: Deck, seeding: Seeding) -> Self {
        let screen = deck.simulation().setup().mode().screen_size();
        Self {
            camera: deck.simulation().roaming().map(|field| Camera::new(field, screen)),
            deck,
            inspector: Inspector::default(),
            seeding,
            rounds: Rounds::new(),
            recorded_as: None,
            hands: default(),
            keys_for: KeysFor::Game,
            rewind: None,
            covered: None,
            frame: None,
            arena: Rect::from_corners(Vec2::ZERO, screen),
            stage: Placement::IDENTITY,
            pads_shown: Vec::new(),
            learnt: Vec::new(),
            age: Duration::ZERO,
            waited: Duration::ZERO,
            mismatch_told: false,
        }
    }

    pub fn setup(&self) -> &Setup {
        self.deck.simulation().setup()
    }

    /// Where the field lies on the game's screen.
    fn field(&self) -> Placement {
        self.camera.as_ref().map_or(self.setup().mode().field_placement(), Camera::placement)
    }

    /// Whether the picture changes by itself.
    pub fn is_busy(&self) -> bool {
        self.deck.motion() != Motion::Held || !self.deck.is_in_step()
    }

    /// Whether that unfinished round is this one.
    pub fn is_playing(&self, left: &Unfinished) -> bool {
        self.rounds.include(left)
    }

    fn is_game_of(&self, setup: &Setup) -> bool {
        self.setup().game().name() == setup.game().name()
    }

    /// Makes time stand still when the menus close, with the keys on the inspector's widgets.
    pub fn stay_held(&mut self) {
        self.covered = Some(Motion::Held);
        self.keys_for = KeysFor::Widgets;
    }

    /// Takes a replay over when the menus close.
    pub fn take_over(&mut self) {
        self.deck.take_over();
        self.covered = Some(self.deck.motion());
        self.deck.hold();
    }
}

fn look_for_other_copies_scores(
    mut scores: ResMut<Scores>,
    devices: Res<Devices>,
    store: Res<Store>,
) {
    if devices.deeds().contains(&Deed::Returned) {
        scores.refresh(&store);
    }
}

/// A menu over the game holds time, lets go of everything, and keeps the game so far.
fn cover(
    mut session: ResMut<Session>,
    mut ledger: Ledger,
    screens: Res<Screens>,
    devices: Res<Devices>,
    settings: Res<Settings>,
) {
    let is_on_top = screens.top() == Screen::Play;
    match (is_on_top, session.covered) {
        (false, None) => {
            session.let_go();
            session.covered = Some(session.deck.motion());
            session.deck.hold();
            ledger.keep(&mut session);
        }
        (true, Some(motion)) => {
            session.covered = None;
            if motion != Motion::Held {
                session.deck.resume();
            }
        }
        _ => {}
    }
    if is_on_top {
        session.take_hold(&devices, &settings.bindings);
    }
}

fn advance(
    mut session: ResMut<Session>,
    mut speaker: ResMut<Speaker>,
    mut devices: ResMut<Devices>,
    mut requests: MessageWriter<Request>,
    mut ledger: Ledger,
    settings: Res<Settings>,
    time: Res<Time<Real>>,
) {
    let session = &mut *session;
    let head_before = session.deck.head();
    let tick_before = session.deck.simulation().now();
    let count_before = waits::countdown(session.deck.motion());
    let is_player = session.deck.seat() == Seat::Player;
    let speed = if is_player { settings.game_speed } else { 100 };
    if session.deck.motion() == Motion::Running {
        session.age += time.delta();
        session.rounds.played_for(time.delta(), speed);
    }
    session.deck.inspect(session.inspector.is_open());
    let happenings = run_deck(session, time.delta() * speed / 100, &mut ledger);
    ledger.follow(session, &happenings);

    let running = session.deck.motion() == Motion::Running;
    if session.deck.head() != head_before || !running {
        speaker.hums.clear();
    }
    if waits::countdown(session.deck.motion()).is_some_and(|now| Some(now) != count_before) {
        speaker.play(Sound::Count);
    }
    session.waited =
        if session.deck.is_in_step() { Duration::ZERO } else { session.waited + time.delta() };

    for happening in happenings {
        let next = match happening {
            Happening::Cue(Cue::GoToLevel { option, level, .. }) if is_player => {
                session.setup().clone().with(option, level).ok()
            }
            // One round after another must never fill the tape.
            Happening::RoundBegun if session.deck.run().is_half_full() => {
                Some(session.setup().clone())
            }
            Happening::Cue(Cue::Play(note)) => {
                speaker.play(note);
                None
            }
            Happening::Cue(Cue::Hum(note)) if running => {
                speaker.hums.push(note);
                None
            }
            Happening::TapeFull => {
                ledger.notices.warn(TAPE_FULL);
                None
            }
            _ => None,
        };
        if let Some(next) = next {
            session.spend_last_presses(&mut devices);
            requests.write(Request::Restart(next));
        }
    }
    let played = tick_before + 1..=session.deck.simulation().now();
    for line in session.deck.journal().lines().filter(|line| played.contains(&line.tick)) {
        debug!("tick {}: {}", line.tick, line.text);
    }
    if let Some(mismatch) = session.deck.mismatch()
        && !std::mem::replace(&mut session.mismatch_told, true)
    {
        ledger.notices.warn(format!("This replay may not show what was played: {mismatch}"));
    }
}

/// If the game's rules panic, the run up to its last whole tick is kept before the program ends.
fn run_deck(session: &mut Session, elapsed: Duration, ledger: &mut Ledger) -> Vec<Happening> {
    let advance = AssertUnwindSafe(|| session.deck.advance(elapsed, &stopwatch()));
    panic::catch_unwind(advance).unwrap_or_else(|panic| {
        ledger.keep(session);
        ledger.finish();
        panic::resume_unwind(panic)
    })
}
