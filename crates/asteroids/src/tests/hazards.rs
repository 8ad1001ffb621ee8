use super::*;
use crate::{
    THRUST,
    comet::{Comet, WARNING_TICKS},
    field::{CENTRE, Field},
    mine::{Mine, WAKING_TICKS},
};

/// Ticks until there is a `C`, for at most half a minute.
fn wait_for<C: Component>(bench: &mut Bench) -> bool {
    (0..1800).any(|_| {
        bench.remove::<crate::saucer::Saucer>();
        bench.tick();
        let world = bench.world_mut();
        world.query::<&C>().iter(world).next().is_some()
    })
}

#[test]
fn mines_come_from_the_third_wave_and_comets_from_the_fifth() {
    for (wave, mines, comets) in
        [("2", false, false), ("3", true, false), ("4", true, false), ("5", true, true)]
    {
        let start = || Bench::quiet("arcade", &[("wave", wave), ("invulnerable", "true")]);
        assert_eq!(wait_for::<Mine>(&mut start()), mines, "wave {wave}");
        assert_eq!(wait_for::<Comet>(&mut start()), comets, "wave {wave}");
    }
}

#[test]
fn a_mine_wakes_far_away_hunts_the_ship_and_is_gone_for_the_next() {
    let mut bench = Bench::quiet("arcade", &[("wave", "3")]);
    wait_for::<Mine>(&mut bench);
    bench.ticks(WAKING_TICKS - 1);
    let (at, velocity) = bench.all::<Mine>()[0];
    assert!(Field::Seamless.offset(CENTRE, at).length() > 500.0 && velocity == Vec2::ZERO);
    bench.wait_for(Flow::Dead, 420);
    bench.wait_for(Flow::GetReady, 200);
    assert_eq!(bench.report()["mines"], 0);
}

#[test]
fn a_mine_can_be_shot() {
    let mut bench = Bench::quiet("arcade", &[("wave", "3")]);
    wait_for::<Mine>(&mut bench);
    let (at, _) = bench.all::<Mine>()[0];
    bench.shot(Side::Player, at, Vec2::X);
    bench.tick();
    assert_eq!((bench.report()["mines"].as_u64(), bench.score().points), (Some(0), 250));
}

#[test]
fn a_comet_strikes_a_ship_that_stays_in_its_lane_and_misses_one_that_leaves() {
    for (leaves, state) in [(false, Flow::Dead), (true, Flow::Playing)] {
        let mut bench = Bench::quiet("arcade", &[("wave", "20")]);
        wait_for::<crate::comet::Lane>(&mut bench);
        bench.remove::<Mine>();
        if leaves {
            // Slantwise, so out of a lane that runs either way.
            bench.press(crate::LEFT);
            bench.ticks(15);
            bench.release(crate::LEFT);
            bench.press(THRUST);
            bench.ticks(10);
            bench.release(THRUST);
        }
        bench.ticks(WARNING_TICKS + 70);
        assert_eq!(bench.state(), state);
    }
}
