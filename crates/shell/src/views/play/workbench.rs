//! An editor takes the play screen's place, and has the game, the timeline and the menu from here.

use bevy::{ecs::system::SystemParam, prelude::*};
use glass_host::{Cabinet, Order, Seeding, View};
use glass_kit::{Setup, canvas::Placement};

use super::{timeline, waits};
use crate::{
    model::{
        edited::EditedModes,
        screens::{Screen, Screens},
        step::Step,
        store::{Shelf, Store},
    },
    session::{Ask, MenuRequest, Played, Playing, Request},
    ui::{Ui, layout::Cut},
    views::{inspector::Inspector, parts::game::show_game},
};

/// An editor's systems belong in this set of `Update`. It runs while one of the
/// [`EditedModes`] is on show and the inspector is not.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct EditorSystems;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, hand_over.after(Step::Begin).before(Step::Screen));
    app.configure_sets(Update, EditorSystems.in_set(Step::Screen).run_if(has_the_screen));
}

fn hand_over(
    mut ui: ResMut<Ui>,
    playing: Single<Playing>,
    edited: Res<EditedModes>,
    screens: Res<Screens>,
    inspector: Res<Inspector>,
) {
    let has_editor = edited.label_of(playing.cabinet.setup()).is_some();
    ui.is_editor = has_editor && screens.top() == Screen::Play && !inspector.is_open();
}

pub fn has_the_screen(ui: Res<Ui>) -> bool {
    ui.is_editor
}

/// A run condition for an editor's systems: the game in play is this one. It is false where there
/// is no shell.
pub fn editing(
    game: &'static str,
) -> impl Fn(Option<Res<Ui>>, Query<&Cabinet, With<Played>>) -> bool {
    move |ui, played| ui.is_some() && played.iter().any(|it| it.setup().game().name() == game)
}

/// The game in play, for an editor. A system that takes this does nothing where there is no shell.
#[derive(SystemParam)]
pub struct Workbench<'w, 's> {
    playing: Single<'w, 's, Playing>,
    ask: Ask<'w>,
    store: Res<'w, Store>,
}

impl Workbench<'_, '_> {
    /// The game.
    pub fn cabinet(&self) -> &Cabinet {
        self.playing.cabinet
    }

    /// What it last showed, and where.
    pub fn view(&self) -> &View {
        self.playing.view
    }

    /// The cabinet, and how often it has been restarted.
    pub fn run(&self) -> (Entity, u32) {
        self.playing.run()
    }

    /// Where work is kept.
    pub fn shelf(&self) -> Shelf {
        Shelf(self.store.clone())
    }

    /// Gives the cabinet an order.
    pub fn order(&mut self, order: Order) {
        self.ask.order(&self.playing, order);
    }

    /// Starts this setup in the same cabinet.
    pub fn restart(&mut self, setup: Setup) {
        self.ask.game(Request::Restart(setup));
    }

    /// Starts it in another.
    pub fn play(&mut self, setup: Setup) {
        self.ask.game(Request::Play(setup, Seeding::Fresh));
    }

    /// Opens the pause menu.
    pub fn open_menu(&mut self) {
        self.ask.open(Screen::Pause);
    }

    /// Shows a short note.
    pub fn tell(&mut self, text: String) {
        self.ask.menu(MenuRequest::Tell(text));
    }

    /// Shows a warning, and logs it.
    pub fn warn(&mut self, text: String) {
        self.ask.menu(MenuRequest::Warn(text));
    }

    /// Shows the game, as large as fits `area`. Returns where its screen then lies.
    pub fn show_game(&mut self, ui: &mut Ui, area: Rect) -> Placement {
        let stage = show_game(ui, &mut self.ask, &self.playing, area);
        waits::draw(ui, &mut self.ask, &self.playing, area);
        stage
    }

    /// Takes the timeline's room from the foot of `area`.
    pub fn cut_timeline(ui: &Ui, area: &mut Rect) -> Rect {
        area.cut_bottom(timeline::height(ui))
    }

    /// Draws the timeline there.
    pub fn draw_timeline(&mut self, ui: &mut Ui, area: Rect) {
        timeline::draw(ui, &mut self.ask, &self.playing, area);
    }
}
