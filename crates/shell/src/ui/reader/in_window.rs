//! One entity for each passage, which Bevy hands to AccessKit.

use accesskit::{Action, ActionData, Live, Node, Role as Is};
use bevy::{
    a11y::{AccessibilityNode, AccessibilityRequested, ActionRequest},
    input_focus::{FocusCause, InputFocus},
    platform::collections::HashMap,
    prelude::*,
};

use super::passages::{Passage, Reading, Role};
use crate::ui::state::{Answer, Kind, Ui, WidgetId};

/// What makes a node the same from one reading to the next, so that the reader keeps its place.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Screen,
    News,
    Widget(WidgetId),
    /// By its place among the passages.
    Passage(usize),
    Item(usize, usize),
}

#[derive(Resource, Default)]
pub(super) struct Nodes(HashMap<Key, Entity>);

pub fn plugin(app: &mut App) {
    app.init_resource::<Nodes>().add_message::<ActionRequest>();
}

pub fn is_listening(requested: Res<AccessibilityRequested>) -> bool {
    requested.get()
}

pub(super) fn obey(
    mut requests: MessageReader<ActionRequest>,
    mut ui: ResMut<Ui>,
    nodes: Res<Nodes>,
) {
    for ActionRequest(request) in requests.read() {
        let target = nodes.0.iter().find(|(_, entity)| entity.to_bits() == request.target_node.0);
        let Some((&Key::Widget(id), _)) = target else { continue };
        let Some(widget) = ui.widget(id) else { continue };
        match (request.action, widget.kind, &request.data) {
            (Action::Focus, ..) => ui.focused = Some(id),
            (Action::Click, ..) => ui.answer(id, Answer::Activated),
            (Action::Increment, Kind::Slider(value, scale), _) => {
                ui.answer(id, Answer::Slid(scale.within(value + scale.step)));
            }
            (Action::Decrement, Kind::Slider(value, scale), _) => {
                ui.answer(id, Answer::Slid(scale.within(value - scale.step)));
            }
            (Action::SetValue, Kind::Slider(_, scale), Some(ActionData::NumericValue(value))) => {
                ui.answer(id, Answer::Slid(scale.within(*value as f32)));
            }
            _ => {}
        }
    }
}

pub(super) fn tell(
    mut commands: Commands,
    mut nodes: ResMut<Nodes>,
    mut focus: ResMut<InputFocus>,
    window: Single<&Window>,
    reading: Res<Reading>,
) {
    let mut stale = std::mem::take(&mut nodes.0);
    let mut put = |key: Key, node: Node, children: &[Entity]| {
        let known = stale.remove(&key).or(nodes.0.get(&key).copied());
        let entity = known.unwrap_or_else(|| commands.spawn_empty().id());
        commands.entity(entity).insert(AccessibilityNode(node)).replace_children(children);
        nodes.0.insert(key, entity);
        entity
    };
    let mut all = Vec::new();
    for (place, passage) in reading.passages.iter().enumerate() {
        let mut items = Vec::new();
        if let Role::List(texts) = &passage.role {
            for (index, text) in texts.iter().enumerate() {
                items.push(put(Key::Item(place, index), named(Is::ListItem, text), &[]));
            }
        }
        let key = match passage.role {
            Role::Widget(id, _) => Key::Widget(id),
            _ => Key::Passage(place),
        };
        let entity = put(key, node_of(passage, window.scale_factor()), &items);
        if !all.contains(&entity) {
            all.push(entity);
        }
    }
    let mut news = named(Is::Status, &reading.news);
    news.set_live(Live::Polite);
    all.push(put(Key::News, news, &[]));
    let heading = reading.passages.iter().find(|passage| passage.role == Role::Heading);
    put(Key::Screen, named(Is::Pane, heading.map_or("", |it| &it.name)), &all);

    for entity in stale.into_values() {
        commands.entity(entity).try_despawn();
    }
    match reading.focus.and_then(|id| nodes.0.get(&Key::Widget(id))) {
        Some(entity) => focus.set(*entity, FocusCause::Navigated),
        None => focus.clear(),
    }
}

fn named(role: Is, name: &str) -> Node {
    let mut node = Node::new(role);
    // AccessKit takes the name of plain text from its value.
    if role == Is::Label {
        node.set_value(name);
    } else {
        node.set_label(name);
    }
    node
}

fn node_of(passage: &Passage, pixels_a_point: f32) -> Node {
    let mut node = match passage.role {
        Role::Heading => named(Is::Heading, &passage.name),
        Role::Text => named(Is::Label, &passage.name),
        Role::List(_) => named(Is::List, &passage.name),
        Role::Widget(_, kind) => widget(kind, &passage.name, &passage.about),
    };
    let min = (passage.area.min * pixels_a_point).as_dvec2();
    let max = (passage.area.max * pixels_a_point).as_dvec2();
    node.set_bounds(accesskit::Rect::new(min.x, min.y, max.x, max.y));
    node
}

fn widget(kind: Kind, name: &str, about: &str) -> Node {
    let role = match kind {
        Kind::Button | Kind::Choice(_) => Is::Button,
        Kind::Switch(_) => Is::Switch,
        Kind::Slider(..) => Is::Slider,
        Kind::Text => Is::TextInput,
    };
    let mut node = named(role, name);
    node.add_action(Action::Focus);
    node.set_description(about);
    match kind {
        Kind::Button | Kind::Choice(false) => node.add_action(Action::Click),
        Kind::Choice(is_on @ true) | Kind::Switch(is_on) => {
            node.add_action(Action::Click);
            node.set_toggled(is_on.into());
        }
        Kind::Slider(value, scale) => {
            for action in [Action::Increment, Action::Decrement, Action::SetValue] {
                node.add_action(action);
            }
            node.set_numeric_value(value.into());
            node.set_min_numeric_value(scale.min.into());
            node.set_max_numeric_value(scale.max.into());
            node.set_numeric_value_step(scale.step.into());
        }
        Kind::Text => node.set_value(about),
    }
    node
}
