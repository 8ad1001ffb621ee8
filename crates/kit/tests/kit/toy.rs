//! A walker with a lamp: enough of a game to use every part of the kit.

use bevy_ecs::prelude::*;
use glass_kit::{Games, debug::Subject, options::Words, prelude::*};

pub const STEP: Action = Action::new("step", "Step", &[Key(KeyCode::ArrowRight)]);
pub const LAMP: Action = Action::new("lamp", "Lamp", &[Key(KeyCode::Space)]);

const STRIDE: Tunable<f32> = Tunable::decimal("stride", 0.98, 0.0, 10.0);
const START: Tunable<u32> = Tunable::whole("start", 3, 0, 100).needs_restart();
const DRUNK: Tunable<bool> = Tunable::switch("drunk", true);
const MOTTO: Tunable<Words> = Tunable::text("motto", 40, |_| Ok(()));

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lamp {
    Off,
    On,
    Broken,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Touch {
    Flick,
    Drop,
}

impl MachineState for Lamp {
    type Signal = Touch;
}

const FLOW: Table<Lamp> = Table::new(
    "lamp",
    Lamp::Off,
    &[
        (Lamp::Off, Touch::Flick, Lamp::On),
        (Lamp::On, Touch::Drop, Lamp::Broken),
        (Lamp::On, Touch::Flick, Lamp::Off),
    ],
);

pub fn rules(rules: &mut Rules) {
    rules.flow(FLOW).track::<Position>().setup(place).tick((walk, flick));
    rules.draw(draw).on_enter(Lamp::Broken, |mut score: ResMut<Score>| {
        score.outcome = Some(Outcome::Lost);
    });
    rules.on_enter(Lamp::On, |mut score: ResMut<Score>| score.points += 1);
}

pub fn game() -> Game {
    let mode = Mode::new("walk", rules).option(STRIDE).option(START).option(DRUNK).option(MOTTO);
    Game::new("toy", "Toy").actions(&[STEP, LAMP]).mode(mode.version(2))
}

pub fn games() -> Games {
    Games::from_iter([game()])
}

/// An object's fields, as the inspector lists them.
pub fn fields(simulation: &Simulation, entity: Entity) -> Vec<String> {
    let fields =
        simulation.fields(&Subject::Object(simulation.object_id(entity).unwrap())).unwrap();
    fields.iter().map(|field| format!("{} = {}", field.path, field.text)).collect()
}

fn place(mut commands: Commands, options: Res<Options>) {
    commands.spawn((Name::new("Walker"), Position(Vec2::X * options.get(START) as f32)));
}

fn walk(
    input: Res<Input>,
    options: Res<Options>,
    mut random: ResMut<Random>,
    mut at: Single<&mut Position>,
) {
    if input.active(STEP) {
        let stagger = if options.get(DRUNK) { random.unit() } else { 0.0 };
        at.x += options.get(STRIDE) + stagger;
    }
    at.y = input.pointer().map_or(0.0, |pointer| pointer.x + pointer.y);
}

fn flick(input: Res<Input>, mut signals: MessageWriter<Signal<Lamp>>) {
    if input.pressed(LAMP) {
        signals.write(Signal(Touch::Flick));
    }
    if input.pressed(LAMP) && input.held(STEP) {
        signals.write(Signal(Touch::Drop));
    }
}

/// A busy picture, whose first words say which tick it shows.
fn draw(InMut(canvas): InMut<Canvas>, tick: Res<Tick>) {
    canvas.text(Vec2::ZERO, 20.0, TEXT, tick.0);
    for x in 0..2000 {
        canvas.disc(Vec2::X * x as f32, 1.0, CYAN);
    }
}
