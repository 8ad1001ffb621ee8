//! What each wave is made of, and how it fights.

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;

use crate::{
    diver,
    fleet::{self, Creature},
    shot::Shell,
};

pub struct Formation {
    pub name: &'static str,
    /// What to look out for.
    pub warning: &'static str,
    /// A letter for each invader: `l`antern, `m`oth, `j` for a medusa and `s`wift. A capital has a shell.
    rows: [&'static str; 5],
    pub divers_at_once: usize,
    /// It drops all of its bombs together, and then rests.
    pub fires_volleys: bool,
}

pub const RANKS: Formation = Formation {
    name: "THE RANKS",
    warning: "Shoot the outer columns first",
    rows: ["lllllllllll", "mmmmmmmmmmm", "mmmmmmmmmmm", "jjjjjjjjjjj", "jjjjjjjjjjj"],
    divers_at_once: 0,
    fires_volleys: false,
};

/// From the second wave on, round and round.
const LATER: [Formation; 5] = [
    Formation {
        name: "THE WEDGE",
        warning: "Swifts dive, and are worth more then",
        rows: ["s.s.s.s.s.s", "mmmmmmmmmmm", "mmmmmmmmmmm", ".jjjjjjjjj.", "...jjjjj..."],
        divers_at_once: 1,
        ..RANKS
    },
    Formation {
        name: "THE PILLARS",
        warning: "A shell takes one shot more",
        rows: ["ll.ll.ll.ll", "mm.mm.mm.mm", "mm.mm.mm.mm", "jj.jj.jj.jj", "JJ.JJ.JJ.JJ"],
        ..RANKS
    },
    Formation {
        name: "THE ARCH",
        warning: "Its bombs come in volleys",
        rows: ["lllllllllll", "mmmmmmmmmmm", "mmmm...mmmm", "jjj.....jjj", "jjj.....jjj"],
        fires_volleys: true,
        ..RANKS
    },
    Formation {
        name: "THE DIAMOND",
        warning: "Two swifts dive at once",
        rows: ["s..slLls..s", ".smmmmmmms.", "mmmmMMMmmmm", ".jjjjjjjjj.", "...jjjjj..."],
        divers_at_once: 2,
        ..RANKS
    },
    Formation {
        name: "THE SWARM",
        warning: "Three dive, between volleys",
        rows: ["sssssssssss", "l.l.l.l.l.l", "mmmmmmmmmmm", "J.j.J.J.j.J", ".jjjjjjjjj."],
        divers_at_once: 3,
        fires_volleys: true,
    },
];

/// Which formations there are. Version 1 of the rules had only the first.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub enum Formations {
    RanksAlone,
    All,
}

impl Formations {
    pub fn of_wave(self, number: u32) -> &'static Formation {
        match (self, number.checked_sub(2)) {
            (Self::All, Some(later)) => &LATER[later as usize % LATER.len()],
            _ => &RANKS,
        }
    }
}

impl Formation {
    pub const COLUMNS: u8 = 11;

    pub fn invaders(&self) -> usize {
        self.rows.iter().map(|row| row.replace('.', "").len()).sum()
    }

    /// Fills its places, with the top left corner at `corner`.
    pub fn spawn(&self, commands: &mut Commands, corner: Vec2, chart: &SharedChart) {
        for (row, letters) in (0..).zip(self.rows) {
            for (column, letter) in (0..).zip(letters.chars()) {
                let creature = match letter.to_ascii_lowercase() {
                    'l' => Creature::Lantern,
                    'm' => Creature::Moth,
                    'j' => Creature::Medusa,
                    's' => Creature::Swift,
                    _ => continue,
                };
                let mut invader = commands.spawn(fleet::new_invader(creature, column, row, corner));
                if letter.is_ascii_uppercase() {
                    invader.insert(Shell);
                }
                if creature == Creature::Swift {
                    invader.insert(diver::wings(chart));
                }
            }
        }
    }
}
