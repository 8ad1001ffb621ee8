//! The flags against worked sequences, and against a plain model.

use std::collections::BTreeSet;

use glass_status::{Flags, Invalid, Refusal, statuses};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

statuses! {
    enum Status in Group {
        Life: resets {
            Login,
            Dead forbids [Movement, Combat],
            Revived,
            Offline forbids [Movement, Combat],
            Normal,
            Meditating forbids [Movement, Combat],
        }
        Movement { Standing, Walking, Running, Casting }
        Combat { Fighting }
    }
}

statuses! {
    /// Two hundred statuses, with groups that straddle the words.
    enum Wide in WideGroup {
        A: resets { A0, A1 forbids [C, E, F69], A2, A3 }
        B {
            B0, B1, B2, B3, B4, B5, B6, B7, B8, B9, B10, B11, B12, B13, B14, B15, B16, B17, B18,
            B19, B20, B21, B22, B23, B24, B25, B26, B27, B28, B29, B30, B31, B32, B33, B34, B35,
            B36, B37, B38, B39, B40, B41, B42, B43, B44, B45, B46, B47, B48, B49, B50, B51, B52,
            B53, B54, B55,
        }
        C { C0, C1, C2, C3, C4 forbids [B0, D], C5, C6, C7, C8, C9 }
        D {
            D0, D1, D2, D3, D4, D5, D6, D7, D8, D9, D10, D11, D12, D13, D14, D15, D16, D17, D18,
            D19, D20, D21, D22, D23, D24, D25, D26, D27, D28, D29, D30 forbids [C, F0], D31, D32,
            D33, D34, D35, D36, D37, D38, D39, D40, D41, D42, D43, D44, D45, D46, D47, D48, D49,
            D50, D51, D52, D53, D54, D55, D56,
        }
        E { E0, E1 forbids [E], E2 }
        F {
            F0, F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12, F13, F14, F15, F16, F17, F18,
            F19, F20, F21, F22, F23, F24, F25, F26, F27, F28, F29, F30, F31, F32, F33, F34, F35,
            F36, F37, F38, F39, F40, F41, F42, F43, F44, F45, F46, F47, F48, F49, F50, F51, F52,
            F53, F54, F55, F56, F57, F58, F59, F60, F61, F62, F63, F64, F65 forbids [A2, B, C3],
            F66, F67, F68, F69,
        }
    }
}

#[test]
fn bits_and_masks_follow_the_order_of_declaration() {
    assert_eq!([Status::Login, Status::Standing, Status::Fighting].map(Status::bit), [0, 6, 10]);
    assert_eq!(Status::Running.mask(), [0x100]);
    let masks = [Group::Life, Group::Movement, Group::Combat].map(Group::mask);
    assert_eq!(masks, [[0x3f], [0x3c0], [0x400]]);
}

#[test]
fn groups_exclude_life_resets_and_the_dead_cannot_run() {
    use Status::*;
    let mut hero = Flags::new();
    assert_eq!(hero.bits(), 0);
    for (status, bits) in
        [(Normal, 16), (Running, 272), (Fighting, 1296), (Walking, 1168), (Dead, 2)]
    {
        assert_eq!((hero.set(status), hero.bits()), (Ok(()), bits));
    }
    let refusal = hero.set(Running).unwrap_err();
    assert_eq!(refusal, Refusal { status: Running, forbidden_by: Dead });
    assert_eq!(refusal.to_string(), "Running is refused while Dead");
    assert_eq!(hero.bits(), 2);
}

#[test]
fn five_statuses_get_their_own_bits() {
    statuses! {
        enum Few in Pair {
            Life: resets { Login, Offline forbids [Movement], Normal }
            Movement { Walking, Running }
        }
    }
    let mut hero = Flags::new();
    let values = [Few::Login, Few::Normal, Few::Running, Few::Offline]
        .map(|status| hero.set(status).map(|()| hero.bits()));
    assert_eq!(values, [1, 4, 20, 2].map(Ok));
}

#[test]
fn a_value_prints_by_name_and_in_binary() {
    let hero = Flags::<Status>::from_words([1296]).unwrap();
    assert_eq!(format!("{hero}"), "Normal | Running | Fighting");
    assert_eq!(format!("{hero:b}"), "10100010000");
    assert_eq!(format!("{hero:#b}"), "0b1_0100_010000");
    assert_eq!(format!("{:?}", Flags::<Status>::new()), "Flags((none))");
}

#[test]
fn each_of_two_hundred_statuses_has_a_bit_of_its_own() {
    assert_eq!(Wide::ALL.len(), 200);
    assert_eq!((size_of::<Flags<Status>>(), size_of::<Flags<Wide>>()), (8, 32));
    assert_eq!(WideGroup::C.mask(), [0xf << 60, 0x3f, 0, 0]);
    for (bit, &status) in Wide::ALL.iter().enumerate() {
        let mut flags = Flags::new();
        flags.set(status).unwrap();
        assert!(Wide::ALL.iter().all(|&other| flags.has(other) == (other == status)));
        assert_eq!(format!("{flags:b}"), format!("{}1{}", "0".repeat(199 - bit), "0".repeat(bit)));
    }
}

#[test]
fn stored_words_that_break_a_rule_are_refused() {
    let read = |bits| Flags::<Status>::from_words([bits]).unwrap_err();
    assert_eq!(read(1 << 11).to_string(), "no status has bit 11");
    assert_eq!(read(0x180).to_string(), "Walking and Running cannot be held together");
    assert_eq!(read(0x102), Invalid::Clash(Status::Running, Status::Dead));
    assert_eq!(Flags::<Wide>::from_words([0, 0, 0, 1 << 63]), Err(Invalid::UnknownBit(255)));
}

/// The rules of [`Wide`] again, on a set and by name, with no bits.
#[derive(Default)]
struct Model(BTreeSet<Wide>);

impl Model {
    fn forbids(holder: Wide, other: Wide) -> bool {
        let named: &[&str] = match holder {
            Wide::A1 => &["C", "E", "F69"],
            Wide::C4 => &["B0", "D"],
            Wide::D30 => &["C", "F0"],
            Wide::E1 => &["E"],
            Wide::F65 => &["A2", "B", "C3"],
            _ => &[],
        };
        holder != other && (named.contains(&other.name()) || named.contains(&Self::group(other)))
    }

    fn group(status: Wide) -> &'static str {
        &status.name()[..1]
    }

    fn set(&mut self, status: Wide) -> Result<(), Refusal<Wide>> {
        if let Some(&forbidden_by) = self.0.iter().find(|held| Self::forbids(**held, status)) {
            return Err(Refusal { status, forbidden_by });
        }
        let group = Self::group(status);
        self.0.retain(|&held| {
            group != "A" && Self::group(held) != group && !Self::forbids(status, held)
        });
        self.0.insert(status);
        Ok(())
    }
}

fn any_status() -> impl Strategy<Value = Wide> {
    use Wide::*;
    // Those that forbid, or are forbidden, would be too rare among two hundred.
    let involved = vec![A1, A2, B0, C3, C4, D30, E0, E1, F0, F65, F69];
    prop_oneof![select(Wide::ALL), select(involved)]
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(200),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn flags_behave_as_a_plain_set_would(
        steps in prop::collection::vec((any_status(), prop::bool::weighted(0.75)), 0..120),
    ) {
        let mut flags = Flags::new();
        let mut model = Model::default();
        for (status, is_set) in steps {
            if is_set {
                let expected = model.set(status);
                prop_assert_eq!(flags.check(status), expected);
                prop_assert_eq!(flags.set(status), expected);
            } else {
                flags.remove(status);
                model.0.remove(&status);
            }
            prop_assert_eq!(flags.iter().collect::<Vec<_>>(), Vec::from_iter(model.0.clone()));
            prop_assert_eq!(flags.is_empty(), model.0.is_empty());
            prop_assert_eq!(Flags::from_words(flags.words()), Ok(flags));
            for &group in WideGroup::ALL {
                let held = model.0.iter().find(|held| Model::group(**held) == group.name());
                prop_assert_eq!(flags.of(group), held.copied());
            }
        }
    }
}

#[test]
fn a_value_stored_by_name_outlives_a_new_status_in_the_middle() {
    use glass_status::Unreadable;
    statuses! { enum Old in OldGroup { Pace { Walking, Running } Mood { Calm } } }
    statuses! { enum New in NewGroup { Pace { Walking, Limping, Running } Mood { Calm } } }

    let mut old = Flags::new();
    old.set(Old::Running).unwrap();
    old.set(Old::Calm).unwrap();
    for stored in [old.to_string(), " calm|RUNNING\n".to_owned()] {
        let new = Flags::<New>::from_names(&stored).unwrap();
        assert_eq!(Vec::from_iter(new.iter()), [New::Running, New::Calm]);
    }
    assert_eq!(Flags::<New>::from_names(&Flags::<Old>::new().to_string()), Ok(Flags::new()));
    assert_eq!(Flags::<Old>::from_names("Limping"), Err(Unreadable::UnknownName("Limping")));
    let clash = Flags::<Old>::from_names("Running | Walking").unwrap_err();
    assert_eq!(clash.to_string(), "Walking and Running cannot be held together");
}
