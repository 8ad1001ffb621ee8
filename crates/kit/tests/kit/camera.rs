//! A world larger than the screen.

use std::time::Duration;

use bevy_ecs::prelude::*;
use glass_kit::{
    canvas::Shape,
    deck::{Deck, Seat},
    prelude::*,
    replay::Run,
};

#[derive(Component)]
struct Hero;

/// The hero walks 100 a tick, from x = 0, in a world 3000 wide.
fn walk() -> Setup {
    let rules = |rules: &mut Rules| {
        rules
            .camera::<Hero>(FollowCamera::within(Rect::new(0.0, 0.0, 3000.0, 720.0)))
            .track::<Position>()
            .setup(|mut commands: Commands| {
                commands.spawn((Hero, Position(vec2(0.0, 300.0)), HitShape::Circle(9.0)));
            })
            .tick(|mut hero: Single<&mut Position>, mut cues: ResMut<Cues>| {
                hero.x += 100.0;
                cues.float(hero.0, TEXT, "cue");
            })
            .draw_field(|InMut(canvas): InMut<Canvas>, hero: Single<&Position>| {
                canvas.text(hero.0, 20.0, TEXT, "hero").centred();
            })
            .draw(|InMut(canvas): InMut<Canvas>| {
                canvas.text(vec2(50.0, 50.0), 20.0, TEXT, "score").centred();
            });
    };
    Setup::new(&Game::new("walk", "Walk").mode(Mode::new("classic", rules)))
}

fn x_of(canvas: &Canvas, words: &str) -> f32 {
    canvas.texts().filter(|(text, ..)| *text == words).last().unwrap().1.center().x.round()
}

#[test]
fn the_field_and_its_cues_scroll_up_to_the_edges_and_the_screen_stays_put() {
    let mut deck = Deck::new(Run::new(&walk()), Seat::Player);
    let watch = || Duration::ZERO;
    deck.advance(Duration::ZERO, &watch);
    for (tick, on_screen) in [(3, 300.0), (15, 640.0), (28, 1080.0)] {
        while deck.head() < tick {
            deck.step(&watch);
        }
        let frame = deck.frame(deck.simulation().blank()).unwrap();
        assert_eq!(
            ["hero", "cue", "score"].map(|it| x_of(&frame.canvas, it)),
            [on_screen, on_screen, 50.0]
        );
    }
    // A rewind shows a remembered picture at once, though the camera has moved since.
    deck.move_head(15);
    let frame = deck.frame(deck.simulation().blank()).unwrap();
    assert_eq!(frame.canvas.field_in_view().min.x, 860.0);
}

#[test]
fn overlays_scroll_too() {
    let mut walk = Simulation::new(&walk());
    walk.ticks(15);
    let mut canvas = walk.blank();
    walk.draw_overlay("hit shapes", &mut canvas);
    assert!(
        matches!(canvas.marks()[0].shape, Shape::Frame { area, .. } if area.center().x == 640.0)
    );
}
