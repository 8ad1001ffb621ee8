//! What the inspector has on show.

use std::sync::Arc;

use bevy::prelude::*;
use glass_host::Order;
use glass_kit::{
    ObjectId,
    debug::{Breakpoint, Field, Filter, Line, LineKind, Place, Subject},
    deck::{Motion, Study},
    machine::Chart,
};

use super::diagrams::Diagrams;
use crate::{
    model::shortcuts::{INSPECT, INSPECTOR_PAGE},
    session::{Ask, Playing, ShortcutPressed},
    ui::panel::{self, Leaf, Typing},
};

/// Each is checked after every tick.
const MOST_BREAKPOINTS: usize = 16;
/// Until asked for more, the log has only messages and changes of state.
const HIDDEN_AT_FIRST: [LineKind; 4] =
    [LineKind::Input, LineKind::Spawn, LineKind::Despawn, LineKind::Score];

pub type Rows = panel::Rows<Inspector>;
pub type Button = panel::Button<Inspector>;
pub type Link = panel::Link<Inspector>;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Page {
    #[default]
    Machines,
    World,
    Systems,
    Options,
    /// Only on a phone, which has no room for the log beneath the game.
    Log,
}

impl Page {
    pub const ALL: [Self; 5] =
        [Self::Machines, Self::World, Self::Systems, Self::Options, Self::Log];
    pub const USUAL: [Self; 4] = [Self::Machines, Self::World, Self::Systems, Self::Options];

    pub fn label(self) -> &'static str {
        match self {
            Self::Machines => "Machines",
            Self::World => "World",
            Self::Systems => "Systems",
            Self::Options => "Options",
            Self::Log => "Log",
        }
    }
}

/// Something that covers the page until Back is pressed. A thing comes with its label, since it
/// may be gone, and a line with its text, since more of its tick may come to light before it.
#[derive(Clone, PartialEq)]
pub enum Detail {
    Why(Place, String),
    Thing(Subject, String),
    Field(Field, String),
    System(usize),
    Chart(Arc<Chart>),
    Breakpoints,
    Filter,
}

/// What is being typed.
pub enum Question {
    WordsInLog,
    WordsInWorld,
    ValueToPass(Field, String),
}

/// The line of the log that was last gone to.
pub struct Visit {
    pub place: Place,
    pub objects: Vec<ObjectId>,
    pub at: Option<Vec2>,
}

#[derive(Resource)]
pub struct Inspector {
    is_open: bool,
    game: Option<&'static str>,
    run: Option<(Entity, u32)>,
    pub(super) page: Page,
    /// The part of a long page that is on show.
    pub(super) leaf: Leaf,
    /// The last is on top.
    pub(super) details: Vec<(Detail, Leaf)>,
    pub(super) source_leaf: usize,
    pub(super) typing: Option<(Question, Typing)>,
    pub(super) overlays: Vec<&'static str>,
    pub(super) selected: Option<ObjectId>,
    pub(super) diagrams: Diagrams,
    /// New values of options that are read only at the start.
    pub(super) on_restart: Vec<(&'static str, String)>,
    pub(super) breakpoints: Vec<Breakpoint>,
    pub(super) plotted: Option<(Field, String)>,
    pub(super) filter: Filter,
    /// The log's last line on show, where that is not the head's.
    pub(super) log_end: Option<Place>,
    /// The same while the mouse is over it, so that a line can be aimed at.
    pub(super) log_pinned: Option<Place>,
    pub(super) visit: Option<Visit>,
    pub(super) world_words: String,
    /// The head as it was last seen, or asked for.
    head: u32,
    was_held: bool,
    /// More of the log has been asked for than went by while it was open.
    pub(super) wants_all: bool,
    pub(super) orders: Vec<Order>,
}

impl Default for Inspector {
    fn default() -> Self {
        Self {
            is_open: false,
            game: None,
            run: None,
            page: Page::default(),
            leaf: Leaf::default(),
            details: Vec::new(),
            source_leaf: 0,
            typing: None,
            overlays: Vec::new(),
            selected: None,
            diagrams: Diagrams::default(),
            on_restart: Vec::new(),
            breakpoints: Vec::new(),
            plotted: None,
            filter: Filter { hidden: HIDDEN_AT_FIRST.to_vec(), ..default() },
            log_end: None,
            log_pinned: None,
            visit: None,
            world_words: String::new(),
            head: 0,
            was_held: false,
            wants_all: false,
            orders: Vec::new(),
        }
    }
}

impl Inspector {
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    pub fn toggle(&mut self) {
        self.is_open = !self.is_open;
        self.typing = None;
    }

    pub(super) fn turn_to(&mut self, page: Page) {
        self.page = page;
        self.leaf = Leaf::default();
        self.details.clear();
        self.typing = None;
    }

    fn open_or_turn(&mut self) {
        if self.is_open {
            self.turn_to(Page::USUAL[(self.page as usize + 1) % Page::USUAL.len()]);
        }
        self.is_open = true;
    }

    pub(super) fn detail(&self) -> Option<&Detail> {
        self.details.last().map(|(detail, _)| detail)
    }

    /// Opens a detail over the others. One that was open already comes to the top.
    pub(super) fn show(&mut self, detail: Detail) {
        if let Detail::Thing(Subject::Object(object), _) = detail {
            self.selected = Some(object);
        }
        self.typing = None;
        self.source_leaf = 0;
        self.details.retain(|(open, _)| *open != detail);
        self.details.push((detail, Leaf { number: 0, is_new: true }));
    }

    pub(super) fn go_back(&mut self) {
        if self.typing.take().is_none() {
            self.details.pop();
        }
        self.top_leaf().is_new = true;
    }

    pub(super) fn top_leaf(&mut self) -> &mut Leaf {
        self.details.last_mut().map_or(&mut self.leaf, |(_, leaf)| leaf)
    }

    /// Time stands still meanwhile, since the keys are not the game's.
    pub(super) fn ask(&mut self, question: Question, typing: Typing) {
        self.typing = Some((question, typing));
        self.orders.push(Order::Hold);
    }

    /// Goes to a line's tick, and marks what it is about.
    pub(super) fn go_to(&mut self, line: &Line) {
        self.visit = Some(Visit { place: line.place, objects: line.objects.clone(), at: line.at });
        self.head = line.place.tick;
        self.orders.extend([Order::Hold, Order::Seek(line.place.tick)]);
    }

    /// The same, and shows why it happened.
    pub(super) fn ask_why(&mut self, line: &Line) {
        self.go_to(line);
        self.show(Detail::Why(line.place, line.text.clone()));
    }

    pub(super) fn toggle_breakpoint(&mut self, breakpoint: Breakpoint) {
        if self.breakpoints.contains(&breakpoint) {
            self.breakpoints.retain(|known| *known != breakpoint);
        } else {
            self.breakpoints.push(breakpoint);
            self.breakpoints.drain(..self.breakpoints.len().saturating_sub(MOST_BREAKPOINTS));
        }
    }

    /// What has numbers or ticks in it means nothing in another run.
    fn forget_the_run(&mut self) {
        self.breakpoints.retain(|breakpoint| breakpoint.object().is_none());
        self.plotted.take_if(|(field, _)| matches!(field.subject, Subject::Object(_)));
        self.filter.object = None;
        self.leaf = Leaf::default();
        self.details.clear();
        self.typing = None;
        self.selected = None;
        self.log_end = None;
        self.log_pinned = None;
        self.visit = None;
        self.wants_all = false;
        self.on_restart.clear();
    }

    fn study(&self) -> Study {
        let dissects = match self.detail() {
            Some(detail) => {
                matches!(detail, Detail::Thing(..) | Detail::Field(..) | Detail::System(_))
            }
            None => matches!(self.page, Page::World | Page::Systems),
        };
        Study {
            breakpoints: self.breakpoints.clone(),
            plotted: self.plotted.as_ref().map(|(field, _)| field.clone()),
            selected: self.selected,
            dissects,
            wants_all: self.wants_all,
        }
    }
}

/// It closes with its game, and keeps its page, overlays and breakpoints from one run of that to the next.
pub fn follow_game(
    mut inspector: ResMut<Inspector>,
    mut shortcuts: MessageReader<ShortcutPressed>,
    mut ask: Ask,
    playing: Option<Single<Playing>>,
) {
    let game = playing.as_ref().map(|playing| playing.cabinet.setup().game().name());
    if inspector.game != game {
        *inspector = Inspector { game, ..default() };
    }
    let Some(playing) = playing else { return };
    if inspector.run != Some(playing.run()) {
        inspector.run = Some(playing.run());
        inspector.forget_the_run();
    }
    for ShortcutPressed(shortcut) in shortcuts.read() {
        if *shortcut == INSPECT {
            inspector.toggle();
        } else if *shortcut == INSPECTOR_PAGE {
            inspector.open_or_turn();
        }
    }
    ask.order(&playing, Order::Inspect(inspector.is_open));
    if inspector.is_open {
        ask.order(&playing, Order::Study(Box::new(inspector.study())));
    }
    let deck = playing.cabinet.deck();
    // Once the head goes elsewhere, or time goes on, the log follows the head again.
    let is_held = deck.motion() == Motion::Held;
    if std::mem::replace(&mut inspector.was_held, is_held) && !is_held {
        inspector.log_end = None;
    }
    if inspector.orders.is_empty()
        && std::mem::replace(&mut inspector.head, deck.head()) != deck.head()
    {
        inspector.visit = None;
        if is_held {
            inspector.log_end = None;
        }
    }
    for order in std::mem::take(&mut inspector.orders) {
        ask.order(&playing, order);
    }
}
