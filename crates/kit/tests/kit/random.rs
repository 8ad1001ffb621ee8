use glass_kit::Random;

/// The expected values come from the published definitions of SplitMix64 and xoshiro256++.
#[test]
fn random_numbers_are_pinned() {
    let mut random = Random::new(7);
    assert_eq!(random.bits(), 1_021_219_803_524_665_661);
    assert_eq!(random.below(1000), 172);
    assert_eq!(random.unit() * 16_777_216.0, 12_038_929.0);
}
