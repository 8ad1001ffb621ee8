//! What a screen reader is told through AccessKit, and what it can do.

use accesskit::{Action, ActionData, Node, NodeId, Role, Toggled, TreeId};
use bevy::{
    a11y::{AccessibilityNode, AccessibilityRequested, ActionRequest},
    input_focus::InputFocus,
    prelude::*,
};
use glass_kit::Control::Key;
use tempfile::tempdir;

use super::{arcade::*, menus::visit_every_screen};
use crate::model::{screens::Screen, settings::Settings};

fn listen(arcade: &mut Arcade) {
    arcade.get::<AccessibilityRequested>().set(true);
    arcade.frames(20);
}

fn name(node: &Node) -> &str {
    node.label().or(node.value()).unwrap_or_default()
}

/// The whole tree, in reading order.
fn nodes(arcade: &Arcade) -> Vec<(Entity, Node)> {
    let world = arcade.app.world();
    let Some(mut roots) = world.try_query::<(Entity, &AccessibilityNode)>() else { return vec![] };
    let roots = roots.iter(world).filter(|(_, node)| node.role() == Role::Pane);
    let mut waiting: Vec<_> = roots.map(|(entity, _)| entity).collect();
    let mut nodes = Vec::new();
    while let Some(entity) = waiting.pop() {
        nodes.push((entity, world.get::<AccessibilityNode>(entity).unwrap().0.clone()));
        waiting.extend(world.get::<Children>(entity).into_iter().flatten().rev());
    }
    nodes
}

fn names(arcade: &Arcade, role: Role) -> Vec<String> {
    let nodes = nodes(arcade).into_iter().filter(|(_, node)| node.role() == role);
    nodes.map(|(_, node)| name(&node).to_owned()).collect()
}

fn find(arcade: &Arcade, wanted: &str) -> (Entity, Node) {
    let is_it = |(_, node): &(Entity, Node)| name(node) == wanted && node.role() != Role::Pane;
    nodes(arcade).into_iter().find(is_it).unwrap_or_else(|| panic!("no {wanted}"))
}

fn ask(arcade: &mut Arcade, action: Action, of: &str, data: Option<ActionData>) {
    let target_node = NodeId(find(arcade, of).0.to_bits());
    let request = accesskit::ActionRequest { action, target_tree: TreeId::ROOT, target_node, data };
    arcade.send(ActionRequest(request));
    arcade.frames(20);
}

fn focus(arcade: &Arcade) -> Option<String> {
    let node = arcade.app.world().get::<AccessibilityNode>(arcade.get::<InputFocus>().get()?)?;
    Some(name(node).to_owned())
}

#[test]
fn on_every_screen_each_widget_has_a_name_in_words_and_the_focus_is_told() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    assert!(nodes(&arcade).is_empty(), "nothing is made until a reader asks");
    listen(&mut arcade);
    visit_every_screen(&mut arcade, |arcade| {
        arcade.frames(20);
        let nodes = nodes(arcade);
        let widgets = nodes.iter().filter(|(_, node)| node.supports_action(Action::Focus));
        let names: Vec<_> = widgets.map(|(_, node)| name(node)).collect();
        assert_eq!(names.len(), arcade.get::<crate::ui::Ui>().described().count());
        for name in names {
            let can_be_said = |letter: char| letter.is_alphanumeric() || letter.is_ascii_graphic();
            assert!(name.contains(can_be_said), "{name:?} on {:?}", arcade.screen());
        }
        assert_eq!(focus(arcade).is_some(), arcade.focused().is_some());
    });
}

#[test]
fn a_reader_can_work_the_settings_and_is_told_their_state() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    listen(&mut arcade);
    ask(&mut arcade, Action::Click, "Settings", None);
    assert_eq!(names(&arcade, Role::Heading), ["SETTINGS"]);
    assert_eq!(find(&arcade, "Sound").1.toggled(), Some(Toggled::True));

    ask(&mut arcade, Action::SetValue, "Effects", Some(ActionData::NumericValue(40.0)));
    ask(&mut arcade, Action::Decrement, "Effects", None);
    assert_eq!(arcade.get::<Settings>().effects, 35);
    assert_eq!(find(&arcade, "Effects").1.numeric_value(), Some(35.0));
    ask(&mut arcade, Action::Focus, "Display", None);
    assert_eq!(focus(&arcade).as_deref(), Some("Display"));
    arcade.tap(ENTER);
    arcade.frames(20);
    ask(&mut arcade, Action::Click, "Vsync", None);
    let (_, switch) = find(&arcade, "Vsync");
    assert_eq!((switch.role(), switch.toggled()), (Role::Switch, Some(Toggled::False)));
    ask(&mut arcade, Action::Click, "Back", None);
    assert_eq!(arcade.screen(), Screen::Launcher);
}

#[test]
fn a_result_is_announced_and_its_figures_are_read_row_by_row() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    listen(&mut arcade);
    arcade.lose_with(30);
    arcade.lose_with(20);
    arcade.frames(20);
    let rows = names(&arcade, Role::Label);
    assert!(rows.contains(&"Score, 20, 30".to_owned()), "{rows:?}");
    assert!(!names(&arcade, Role::Status)[0].is_empty());

    arcade.play("asteroids", "classic");
    arcade.frames(400);
    let news = names(&arcade, Role::Status).remove(0);
    assert!(news.contains("READY") && news.contains("Space"), "{news}");
}

#[test]
fn a_chart_is_read_as_its_states_and_arrows() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    listen(&mut arcade);
    arcade.play("asteroids", "classic");
    arcade.tap(Key(KeyCode::F1));
    arcade.frames(20);
    assert_eq!(names(&arcade, Role::List), ["Chart flow"]);
    let items = names(&arcade, Role::ListItem);
    assert!(items.contains(&"State GetReady, active".to_owned()), "{items:?}");
    assert!(items.iter().any(|item| item.starts_with("Arrow from GetReady to Playing: ")));
    arcade.tap(Key(KeyCode::Space));
    arcade.frames(20);
    assert!(names(&arcade, Role::ListItem).contains(&"State Playing, active".to_owned()));
}
