//! A rule should not depend on the order of a query, but the stored replays of one that does must play.

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;

#[derive(Component)]
struct Kind<const N: u8>;

#[derive(Message, Clone, Debug)]
struct Note;

#[test]
fn a_query_meets_archetypes_in_the_order_that_it_did_in_the_first_release() {
    fn spawn(mut commands: Commands) {
        let at = |x| Position(Vec2::splat(x));
        commands.spawn((Kind::<1>, at(1.0)));
        commands.spawn((Kind::<2>, at(2.0)));
        commands.spawn((Kind::<3>, at(3.0)));
        commands.spawn((Kind::<4>, at(4.0)));
        commands.spawn((Kind::<5>, at(5.0)));
    }
    fn spell(places: Query<&Position>, mut score: ResMut<Score>) {
        score.points = places.iter().fold(0, |digits, at| 10 * digits + at.x as u64);
    }
    let mode = Mode::new("plain", |rules| _ = rules.message::<Note>().setup(spawn).tick(spell));
    let mut game = Simulation::new(&Setup::new(&Game::new("order", "Order").mode(mode)));
    game.tick();
    assert_eq!((game.world().archetypes().len(), game.score().points), (17, 24135));
}
