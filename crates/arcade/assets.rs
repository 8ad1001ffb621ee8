//! Everything under `assets/`, built into the binary so that it plays from any folder.

use glass_host::CabinetsPlugin;

macro_rules! sounds {
    ($($name:literal)*) => {
        &[$(($name, include_bytes!(concat!("../../assets/sounds/", $name, ".wav")))),*]
    };
}

macro_rules! levels {
    ($($name:literal)*) => {
        &[$(include_str!(concat!("../../assets/levels/", $name, ".toml"))),*]
    };
}

pub const CABINETS: CabinetsPlugin =
    CabinetsPlugin { shader: include_str!("../../assets/shaders/glass.wgsl"), sounds: SOUNDS };

const SOUNDS: &[(&str, &[u8])] = sounds!(
    "ambience" "beat" "bonus" "bounce" "chip" "clear" "count" "crash" "explosion"
    "extra_life" "game_over" "hit" "landing" "laser" "level_up" "pop" "refuse" "siren"
    "slam" "start" "step" "swap" "thrust" "turn" "victory" "warp" "zap"
);

pub const LEVELS: &[&str] = levels!(
    "01" "02" "03" "04" "05" "06" "07" "08" "09" "10"
    "11" "12" "13" "14" "15" "16" "17" "18" "19" "20"
);
