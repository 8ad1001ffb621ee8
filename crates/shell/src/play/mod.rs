//! The game that is being played or watched.

mod camera;
mod controls;
mod files;
mod hints;
mod pointer;
mod requests;
mod results;
mod time;
mod timeline;
mod touch;
mod view;

use std::{hash::BuildHasher, path::PathBuf, sync::Arc, time::Duration};

use bevy::{platform::time::Instant, prelude::*};
use glass_kit::{
    Action, Setup,
    canvas::Placement,
    cue::{Cue, Sound},
    deck::{Deck, Frame, Happening, Motion, Seat},
    replay::Run,
};

pub use files::{IN_A_PAGE, Unreadable, pick_file, read_replay};
pub use hints::{controls_of, draw_controls};
pub use requests::{Request, Seeding, daily};
pub use view::{draw_behind_menu, name_controls};

use crate::{
    Step,
    inspector::Inspector,
    scores::Unfinished,
    screens::{Screen, Screens, showing},
    settings::Settings,
    sound::Speaker,
};
use camera::Camera;
use results::{Ledger, Round};

#[derive(Resource)]
pub struct Session {
    pub deck: Deck,
    pub inspector: Inspector,
    seeding: Seeding,
    round: Round,
    camera: Option<Camera>,
    hands: controls::Hands,
    rewind: Option<time::Rewind>,
    /// The motion that a menu interrupted.
    covered: Option<Motion>,
    /// The last picture that there was.
    pub frame: Option<Arc<Frame>>,
    /// The part of the window that belongs to the game, and where its screen lies in it.
    arena: Rect,
    pub stage: Placement,
    /// Actions that need no more hints.
    learnt: Vec<Action>,
    age: Duration,
    /// How long the simulation has been away from the head.
    waited: Duration,
    mismatch_told: bool,
}

pub fn plugin(app: &mut App, first: Option<Request>, record: Option<PathBuf>) {
    app.add_message::<Request>().insert_resource(files::RecordFile(record));
    if let Some(first) = first {
        app.world_mut().write_message(first);
    }
    let playing = (controls::take.run_if(showing(Screen::Play)), cover, advance).chain();
    let steps = (files::open, requests::serve, playing.run_if(resource_exists::<Session>));
    app.add_systems(Update, steps.chain().in_set(Step::Play))
        .add_systems(Update, view::draw.run_if(showing(Screen::Play)).in_set(Step::Screen))
        .add_systems(Update, view::title_window.in_set(Step::Output))
        .add_systems(Last, results::keep_on_exit.after(bevy::window::ExitSystems));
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
    fn new(run: Run, seat: Seat, seeding: Seeding) -> Self {
        let screen = run.simulation().setup().mode().screen_size();
        Self {
            camera: run.simulation().roaming().map(|field| Camera::new(field, screen)),
            deck: Deck::new(run, seat),
            inspector: Inspector::default(),
            seeding,
            round: Round::default(),
            hands: default(),
            rewind: None,
            covered: None,
            frame: None,
            arena: Rect::from_corners(Vec2::ZERO, screen),
            stage: Placement::IDENTITY,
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
    pub fn is_playing(&self, round: &Unfinished) -> bool {
        self.round.unfinished.as_ref() == Some(&round.replay)
    }

    /// Makes time stand still when the menus close, where it would have gone on.
    pub fn stay_held(&mut self) {
        self.covered = Some(Motion::Held);
    }

    /// Takes a replay over when the menus close.
    pub fn take_over(&mut self) {
        self.deck.take_over();
        self.covered = Some(self.deck.motion());
        self.deck.hold();
    }
}

/// A menu over the game holds time, lets go of everything, and keeps the game so far.
fn cover(mut session: ResMut<Session>, mut ledger: Ledger, screens: Res<Screens>) {
    match (screens.top() == Screen::Play, session.covered) {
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
}

fn advance(
    mut session: ResMut<Session>,
    mut speaker: ResMut<Speaker>,
    mut requests: MessageWriter<Request>,
    mut ledger: Ledger,
    settings: Res<Settings>,
    time: Res<Time<Real>>,
) {
    let session = &mut *session;
    let (before, count) = (session.deck.head(), view::countdown(session.deck.motion()));
    let speed = if session.deck.seat() == Seat::Player { settings.game_speed } else { 100 };
    session.deck.inspect(session.inspector.is_open());
    let happenings = session.deck.advance(time.delta() * speed / 100, &stopwatch());

    let running = session.deck.motion() == Motion::Running;
    if session.deck.head() != before || !running {
        speaker.hums.clear();
    }
    if running {
        session.age += time.delta();
        session.round.played_at(speed);
    }
    if view::countdown(session.deck.motion()).is_some_and(|now| Some(now) != count) {
        speaker.play(Sound::Count);
    }
    session.waited =
        if session.deck.is_in_step() { Duration::ZERO } else { session.waited + time.delta() };

    for happening in happenings {
        match happening {
            Happening::Cue(Cue::Play(note)) => speaker.play(note),
            Happening::Cue(Cue::Hum(note)) if running => speaker.hums.push(note),
            Happening::Cue(Cue::GoToLevel { option, level, .. })
                if session.deck.seat() == Seat::Player =>
            {
                let next = session.setup().clone().with(option, level).ok();
                requests.write_batch(next.map(|next| Request::Play(next, session.seeding)));
            }
            Happening::RoundOver(score) => ledger.finish(session, score),
            Happening::RoundBegun(tick) => session.round = Round::beginning_at(tick),
            _ => {}
        }
    }
    let played = before + 1..=session.deck.head();
    for line in session.deck.journal().lines().filter(|line| played.contains(&line.tick)) {
        debug!("tick {}: {}", line.tick, line.text);
    }
    if let Some(mismatch) = session.deck.mismatch()
        && !std::mem::replace(&mut session.mismatch_told, true)
    {
        ledger.notices.warn(format!("This replay may not show what was played: {mismatch}"));
    }
}
