//! What the sandbox adds: size, sparks, unlimited clicks and a picture that scales.

use glass_kit::{canvas::Shape, cue::Cue, prelude::*};

use crate::*;

fn sandbox(atoms: u32, sparks: u32) -> Simulation {
    Simulation::new(&setup("sandbox", &[("atoms", &atoms), ("sparks", &sparks)]))
}

fn seen(game: &mut Simulation, centre: Vec2, scale: f32) -> Canvas {
    let screen = vec2(1280.0, 720.0);
    let mut canvas = Canvas::new(screen, Placement::new(screen / 2.0 - centre * scale, scale));
    game.draw(&mut canvas);
    canvas
}

#[test]
fn the_field_grows_to_keep_the_classic_density_and_shape() {
    assert_eq!(sandbox(18_000, 0).roaming(), Some(vec2(7200.0, 4800.0)));
    assert_eq!(sandbox(1, 0).roaming(), Some(vec2(720.0, 480.0)));
}

#[test]
fn more_than_five_million_atoms_are_refused() {
    assert!(setup("sandbox", &[]).with("atoms", 5_000_000).is_ok());
    let refusal = setup("sandbox", &[]).with("atoms", 5_000_001).unwrap_err().to_string();
    assert!(refusal.contains("to 5000000"), "{refusal}");
}

#[test]
fn a_large_field_loads_in_slices_with_one_entity_an_atom() {
    let mut game = sandbox(150_000, 0);
    let shares: Vec<_> = std::iter::from_fn(|| game.load()).collect();
    assert!(shares.len() >= 4 && shares.is_sorted(), "{shares:?}");
    assert!(game.census().contains(&("TripleBlue".to_owned(), 150_000)));
}

#[test]
fn the_inspector_counts_only_living_atoms_as_reds_and_blues() {
    let mut game = sandbox(20_000, 30);
    game.ticks(100);
    for (kind, field) in [("Red", "red"), ("TripleBlue", "blue")] {
        let alive = count(&mut game, field) as u32;
        assert!(game.census().contains(&(kind.to_owned(), alive)), "{:?}", game.census());
    }
}

#[test]
fn sparks_strike_in_the_first_tick_of_each_round() {
    let mut game = sandbox(0, 700);
    for _ in 0..2 {
        assert_eq!(count(&mut game, "red"), 0);
        game.tick();
        assert_eq!(count(&mut game, "red"), 2100);
        game.ticks(5);
        assert_eq!(count(&mut game, "red"), 2100);
        game.tap(RESTART);
        game.tick();
    }
}

#[test]
fn clicks_are_unlimited_and_dead_reds_are_used_again() {
    let mut game = sandbox(0, 0);
    let mut entities = Vec::new();
    for _ in 0..3 {
        for _ in 0..300 {
            click(&mut game, vec2(360.0, 240.0));
        }
        assert_eq!(count(&mut game, "red"), 3 * 149);
        entities.push(game.world().entity_count());
    }
    assert_eq!(entities[0], entities[2]);
}

#[test]
fn a_live_option_acts_from_the_next_tick() {
    let mut game = sandbox(0, 1);
    game.tick();
    game.retune("friction", 0.8).unwrap();
    game.ticks(14);
    assert_eq!(count(&mut game, "red"), 0);
}

#[test]
fn only_what_is_in_view_is_drawn_at_any_zoom() {
    let mut game = sandbox(50_000, 40);
    game.ticks(200);
    let size = game.roaming().unwrap();
    for scale in [0.01, 0.09, 0.3, 0.52, 0.7, 0.95, 2.0, 8.0] {
        for centre in [size / 2.0, Vec2::ZERO, size * 3.0] {
            let canvas = seen(&mut game, centre, scale);
            assert!(canvas.marks().len() < 2700, "{} marks at {scale}", canvas.marks().len());
            assert!(canvas.hazes().iter().all(|haze| haze.cells.len() < 110_000));
        }
    }
    assert!(seen(&mut game, size / 2.0, 1.0).marks().len() > 1000);
}

#[test]
fn the_haze_and_the_map_show_a_fire_where_it_is() {
    for atoms in [20_000, 200_000] {
        let mut game = sandbox(atoms, 0);
        let fire = game.roaming().unwrap() * vec2(0.25, 0.75);
        for _ in 0..60 {
            click(&mut game, fire);
        }
        let canvas = game.picture();
        assert_eq!(
            canvas.marks().iter().filter(|m| matches!(m.shape, Shape::Haze { .. })).count(),
            2
        );
        for haze in canvas.hazes() {
            let reddest = (0..haze.cells.len()).max_by_key(|cell| haze.cells[*cell][1]).unwrap();
            let place =
                |cell: usize| vec2((cell % haze.columns) as f32, (cell / haze.columns) as f32);
            let share = (place(reddest) + 0.5) / (place(haze.cells.len() - 1) + 1.0);
            assert!(share.abs_diff_eq(vec2(0.25, 0.75), 0.03), "{share}");
        }
    }
}

#[test]
fn a_storm_pops_softly_and_at_most_once_a_tick() {
    let mut game = sandbox(50_000, 200);
    game.ticks(100);
    let before = game.score().points;
    let mut pops = 0;
    for _ in 0..60 {
        game.tick();
        assert!(matches!(
            game.cues(),
            [] | [Cue::Play(glass_kit::cue::Note { level: ..=0.6, .. })]
        ));
        pops += game.cues().len();
    }
    assert!(game.score().points - before > 3000 && (10..30).contains(&pops), "{pops} pops");
}

#[test]
fn the_inspector_picks_an_atom_out_of_a_crowd() {
    let mut game = sandbox(20_000, 0);
    game.tick();
    let mut atoms = game.world_mut().query_filtered::<(Entity, &Position), With<Velocity>>();
    let (blue, &Position(at)) =
        atoms.iter(game.world()).filter(|a| a.1.x > 0.0).nth(12_345).unwrap();
    assert_eq!(game.pick(at), Some(blue));
    assert_eq!(game.pick(Vec2::splat(-1e6)), None, "the dead cannot be picked");
}

#[test]
fn the_broad_phase_tests_a_sliver_of_all_pairs_and_the_overlay_says_so() {
    let figures = |simd: bool| {
        let mut game = Simulation::new(&setup("sandbox", &[("sparks", &20), ("simd", &simd)]));
        game.ticks(200);
        let mut canvas = Canvas::new(vec2(1280.0, 720.0), Placement::IDENTITY);
        game.draw_overlay("broad phase", &mut canvas);
        let figure = |words: &str| -> u64 {
            let (line, ..) = canvas.texts().find(|(line, ..)| line.contains(words)).unwrap();
            line.replace(|letter: char| !letter.is_ascii_digit(), "").parse().unwrap()
        };
        assert_eq!(figure("in all"), count(&mut game, "blue") * count(&mut game, "red"));
        (figure("pairs tested"), figure("in all"))
    };
    let (tested, all) = figures(true);
    assert!(tested > 0 && tested < all / 1000, "{tested} of {all}");
    assert_eq!(figures(false), (tested, all));
}
