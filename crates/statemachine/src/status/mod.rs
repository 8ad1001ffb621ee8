//! A character who is several things at once. One machine would need a state for every
//! combination, so each status is a bit instead, and `glass_status` keeps the groups in order.

mod draw;
mod figure;
mod pose;
mod scene;

use std::{collections::VecDeque, fmt};

use bevy_ecs::prelude::*;
use glass_kit::{prelude::*, status::Refusal};
use serde::{Serialize, Serializer};

use crate::page;

statuses! {
    pub enum Status in Group {
        Life: resets {
            Login,
            Dead forbids [Movement, Combat],
            Revived,
            Offline forbids [Movement, Combat],
            Normal,
            Meditating forbids [Movement, Combat],
        }
        Movement { Standing, Walking, Running, Casting }
        Combat { Fighting }
    }
}

// A gamepad has too few buttons for eleven statuses, so it moves a cursor along them.
pub const PREVIOUS: Action =
    Action::new("previous", "Left", &[Key(KeyCode::ArrowLeft), Pad(GamepadButton::DPadLeft)]);
pub const NEXT: Action =
    Action::new("next", "Right", &[Key(KeyCode::ArrowRight), Pad(GamepadButton::DPadRight)]);
pub const CHOOSE: Action = Action::new(
    "choose",
    "Choose",
    &[Key(KeyCode::Space), Key(KeyCode::Enter), Pad(GamepadButton::South)],
);

/// The cursor's actions, then one for each status.
pub const ACTIONS: [Action; 3 + Status::ALL.len()] = {
    let mut actions = [PREVIOUS; _];
    actions[1] = NEXT;
    actions[2] = CHOOSE;
    let mut bit = 0;
    while bit < Status::ALL.len() {
        actions[3 + bit] = Status::ALL[bit].action();
        bit += 1;
    }
    actions
};

const JOURNAL_LINES: usize = 8;

const LESSON: &str = "A character can be alive, running and fighting at once, so each status is \
    one bit of a single number. Setting a status clears the rest of its group. Try running while \
    dead: it is refused, and the number stays.";

impl Status {
    /// Its key is the number of its bit.
    pub const fn action(self) -> Action {
        use KeyCode::*;
        let (name, controls): (_, &[_]) = match self {
            Self::Login => ("login", &[Key(Digit0), Key(Numpad0)]),
            Self::Dead => ("dead", &[Key(Digit1), Key(Numpad1)]),
            Self::Revived => ("revived", &[Key(Digit2), Key(Numpad2)]),
            Self::Offline => ("offline", &[Key(Digit3), Key(Numpad3)]),
            Self::Normal => ("normal", &[Key(Digit4), Key(Numpad4)]),
            Self::Meditating => ("meditating", &[Key(Digit5), Key(Numpad5)]),
            Self::Standing => ("standing", &[Key(Digit6), Key(Numpad6)]),
            Self::Walking => ("walking", &[Key(Digit7), Key(Numpad7)]),
            Self::Running => ("running", &[Key(Digit8), Key(Numpad8)]),
            Self::Casting => ("casting", &[Key(Digit9), Key(Numpad9)]),
            Self::Fighting => ("fighting", &[Key(KeyF), Pad(GamepadButton::West)]),
        };
        Action::new(name, self.name(), controls)
    }

    /// Its name as a word in a sentence.
    fn word(self) -> &'static str {
        self.action().name()
    }
}

/// What the character is.
#[derive(Component, Clone, Default)]
struct Statuses(Flags<Status>);

impl fmt::Debug for Statuses {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Statuses({0:#b}: {0})", self.0)
    }
}

/// As a number, which is what this demo is about and what its stored checksums have.
impl Serialize for Statuses {
    fn serialize<S: Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
        self.0.bits().serialize(writer)
    }
}

/// The bit that `choose` would ask for.
#[derive(Resource, Clone, Debug, Serialize)]
struct Cursor(u8);

impl Cursor {
    fn status(&self) -> Status {
        Status::ALL[usize::from(self.0)]
    }
}

/// The player wants this status.
#[derive(Message, Clone, Debug)]
struct Ask(Status);

/// What came of an [`Ask`].
#[derive(Message, Clone, Copy, Debug)]
enum Answer {
    Set(Status),
    Removed(Status),
    Refused(Refusal<Status>),
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    answer: Answer,
    before: Flags<Status>,
    after: Flags<Status>,
    tick: Tick,
}

/// The last few answers, newest first. The rules do not read it.
#[derive(Resource, Clone, Debug, Default)]
struct Journal(VecDeque<Entry>);

impl Journal {
    /// The last answer if it was a refusal, and its age in ticks.
    fn refusal(&self, now: Tick) -> Option<(Refusal<Status>, u32)> {
        match self.0.front()? {
            Entry { answer: Answer::Refused(refusal), tick, .. } => {
                Some((*refusal, now.0 - tick.0))
            }
            _ => None,
        }
    }
}

pub fn mode() -> Mode {
    Mode::new("status", declare)
        .about("A character whose statuses are grouped bits of one value")
        .upright(page::UPRIGHT_WIDTH, 1050.0, Placement::IDENTITY)
        .uses(&ACTIONS)
        .ranking(Ranking::Unranked)
}

fn declare(rules: &mut Rules) {
    rules
        .message::<Ask>()
        .message::<Answer>()
        .track::<Statuses>()
        .show::<pose::Actor>()
        .state(Cursor(Status::Normal.bit() as u8))
        .resource(Journal::default())
        .show::<Journal>()
        .setup(place_character)
        .tick((ask_for_statuses, answer_asks, pose::sound_answers, pose::act_out_statuses))
        .draw(page::heading("Status: several things at once", LESSON))
        .add(draw::declare)
        .report(report_statuses)
        .autopilot(live_a_little);
}

fn place_character(mut commands: Commands) {
    commands.spawn((
        Name::new("Character"),
        Statuses::default(),
        pose::Actor::default(),
        Position(pose::SPOT - Vec2::Y * 100.0),
        HitShape::Box(vec2(90.0, 200.0)),
    ));
}

fn ask_for_statuses(
    input: Res<Input>,
    mut cursor: ResMut<Cursor>,
    mut asks: MessageWriter<Ask>,
    mut cues: ResMut<Cues>,
) {
    const COUNT: u8 = Status::ALL.len() as u8;
    for gesture in input.gestures() {
        let Gesture::Press(action) = *gesture else { continue };
        if action == PREVIOUS || action == NEXT {
            // A binary number has its highest bit on the left.
            cursor.0 = (cursor.0 + if action == PREVIOUS { 1 } else { COUNT - 1 }) % COUNT;
            cues.play(Sound::Step.level(0.4));
        } else if action == CHOOSE {
            asks.write(Ask(cursor.status()));
        } else if let Some(status) = Status::ALL.iter().find(|status| status.action() == action) {
            cursor.0 = status.bit() as u8;
            asks.write(Ask(*status));
        }
    }
}

fn answer_asks(
    mut asks: MessageReader<Ask>,
    mut character: Single<&mut Statuses>,
    mut answers: MessageWriter<Answer>,
    mut journal: ResMut<Journal>,
    tick: Res<Tick>,
) {
    let flags = &mut character.0;
    for &Ask(status) in asks.read() {
        let before = *flags;
        // Fighting is alone in its group, so no other status could take its place.
        let answer = if status == Status::Fighting && flags.has(status) {
            flags.remove(status);
            Answer::Removed(status)
        } else {
            flags.set(status).map_or_else(Answer::Refused, |()| Answer::Set(status))
        };
        answers.write(answer);
        journal.0.push_front(Entry { answer, before, after: *flags, tick: *tick });
        journal.0.truncate(JOURNAL_LINES);
    }
}

fn report_statuses(
    InMut(report): InMut<Report>,
    character: Single<&Statuses>,
    journal: Res<Journal>,
    tick: Res<Tick>,
) {
    report.field("bits", character.0.bits());
    report.field("statuses", character.0.iter().map(Status::word).collect::<Vec<_>>());
    report.field("refusal", journal.refusal(*tick).map(|(refusal, _)| refusal.to_string()));
}

/// A short life, with two refusals in it.
fn live_a_little(InMut(hands): InMut<Hands>, tick: Res<Tick>) {
    use Status::*;
    const SCENE_TICKS: u32 = 100;
    const STORY: &[Status] = &[
        Normal, Running, Fighting, Walking, Casting, Dead, Running, Revived, Walking, Fighting,
        Fighting, Standing, Meditating, Casting, Offline, Login,
    ];
    if tick.0.is_multiple_of(SCENE_TICKS) {
        hands.tap(STORY[(tick.0 / SCENE_TICKS) as usize % STORY.len()].action());
    }
}
