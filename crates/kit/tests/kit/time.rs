use std::time::Duration;

use glass_kit::{Clock, Random};

fn ticks_in_ten_seconds(rate: u32, speed: f32) -> u32 {
    let mut clock = Clock::default();
    (0..10 * rate).map(|_| clock.advance(Duration::from_secs(1) / rate, speed)).sum()
}

#[test]
fn every_display_gets_sixty_ticks_a_second() {
    for rate in [15, 30, 60, 75, 144, 240] {
        assert!(ticks_in_ten_seconds(rate, 1.0).abs_diff(600) <= 1, "at {rate} Hz");
    }
}

#[test]
fn speed_scales_the_ticks() {
    assert!(ticks_in_ten_seconds(60, 0.125).abs_diff(75) <= 1);
    assert!(ticks_in_ten_seconds(60, 8.0).abs_diff(4800) <= 1);
}

#[test]
fn a_stall_is_not_caught_up() {
    let mut clock = Clock::default();
    assert_eq!(clock.advance(Duration::from_secs(2), 1.0), 5);
    assert_eq!(clock.advance(Duration::from_secs(1) / 60, 1.0), 1);
}

/// The expected values come from the published definitions of SplitMix64 and xoshiro256++.
#[test]
fn random_numbers_are_pinned() {
    let mut random = Random::new(7);
    assert_eq!(random.bits(), 1_021_219_803_524_665_661);
    assert_eq!(random.below(1000), 172);
    assert_eq!(random.unit() * 16_777_216.0, 12_038_929.0);
}
