//! `Flags` against hand-written `u64` masks: `cargo bench -p glass-status`.

use std::{hint::black_box, time::Instant};

use glass_status::{Flags, Grouped, statuses};

const OPERATIONS: usize = 1 << 16;
const ROUNDS: usize = 300;

statuses! {
    enum Eleven in ElevenGroup {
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
    enum SixtyFour in SixtyFourGroup {
        A: resets { A0, A1 forbids [B, C], A2, A3 }
        B {
            B0, B1, B2, B3, B4, B5, B6, B7, B8, B9, B10, B11, B12, B13, B14, B15, B16, B17, B18,
            B19,
        }
        C {
            C0, C1, C2, C3, C4, C5, C6, C7, C8, C9, C10, C11, C12, C13, C14, C15, C16, C17, C18,
            C19,
        }
        D {
            D0, D1, D2, D3, D4, D5, D6, D7, D8, D9, D10, D11, D12, D13, D14, D15, D16, D17, D18,
            D19,
        }
    }
}

/// For each status, the bits that it clears and the bits that refuse it.
type Masks = [(u64, u64); 64];

fn main() {
    let eleven = std::array::from_fn(|bit| match bit {
        0..6 => (u64::MAX, 0),
        6..10 => (0x3c0, 0x2a),
        _ => (0x400, 0x2a),
    });
    let sixty_four = std::array::from_fn(|bit| match bit {
        0..4 => (u64::MAX, 0),
        4..24 => (0xf_ffff << 4, 0b10),
        24..44 => (0xf_ffff << 24, 0b10),
        _ => (0xf_ffff << 44, 0),
    });
    println!("| Statuses | Operation | Flags, ns | By hand, ns | Ratio |\n|---|---|---|---|---|");
    compare::<Eleven>(&eleven);
    compare::<SixtyFour>(&sixty_four);
}

/// Sets a status if it is allowed, and says whether it was.
fn set_by_hand(value: &mut u64, bit: u8, masks: &Masks) -> bool {
    let (clears, refused_by) = masks[usize::from(bit) % 64];
    let allowed = *value & refused_by == 0;
    if allowed {
        *value = *value & !clears | 1 << bit;
    }
    allowed
}

fn compare<S: Grouped>(masks: &Masks) {
    let mut seed = 1u64;
    let mut random_status = || {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        S::ALL[(seed >> 33) as usize % S::ALL.len()]
    };
    let statuses: Vec<S> = (0..OPERATIONS).map(|_| random_status()).collect();
    let bits: Vec<u8> = statuses.iter().map(|status| status.bit() as u8).collect();
    race(
        S::ALL.len(),
        "set",
        || {
            let mut flags = Flags::new();
            let done = black_box(&statuses).iter().filter(|status| flags.set(**status).is_ok());
            (done.count(), flags.bits())
        },
        || {
            let mut value = 0;
            let done = black_box(&bits).iter().filter(|bit| set_by_hand(&mut value, **bit, masks));
            (done.count(), value)
        },
    );

    let mut flags = Flags::new();
    let mut history = |_| {
        let _ = flags.set(random_status());
        flags
    };
    let crowd: Vec<Flags<S>> = (0..OPERATIONS).map(&mut history).collect();
    let values: Vec<u64> = crowd.iter().map(|flags| flags.bits()).collect();
    race(
        S::ALL.len(),
        "has",
        || {
            black_box(&crowd)
                .iter()
                .zip(&statuses)
                .filter(|(one, status)| one.has(**status))
                .count()
        },
        || black_box(&values).iter().zip(&bits).filter(|(one, bit)| *one & 1 << *bit != 0).count(),
    );
}

/// Runs the two in turn, checks that they agree, and prints the best time of each.
fn race<T: PartialEq>(
    statuses: usize,
    operation: &str,
    flags: impl Fn() -> T,
    by_hand: impl Fn() -> T,
) {
    let time = |work: &dyn Fn() -> T| {
        let start = Instant::now();
        (black_box(black_box(work)()), start.elapsed().as_secs_f64())
    };
    let mut best = [f64::INFINITY; 2];
    for _ in 0..ROUNDS {
        let runs = [time(&flags), time(&by_hand)];
        assert!(runs[0].0 == runs[1].0, "the two disagree");
        best = [best[0].min(runs[0].1), best[1].min(runs[1].1)];
    }
    let [flags, by_hand] = best.map(|seconds| seconds * 1e9 / OPERATIONS as f64);
    let ratio = flags / by_hand;
    println!("| {statuses} | {operation} | {flags:.2} | {by_hand:.2} | {ratio:.2} |");
}
