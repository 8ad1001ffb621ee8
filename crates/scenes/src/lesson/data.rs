//! What a lesson is made of.

use glass_chart::write::rust;

use super::steps::Step;
use crate::scene::Scene;

macro_rules! lessons {
    ($($name:literal)*) => {
        [$(include_str!(concat!("../../lessons/", $name, ".toml"))),*]
    };
}

/// The files of the arcade's own lessons, in their order.
pub const LESSONS: [&str; 12] = lessons!(
    "01-two-states" "02-a-loop" "03-timers" "04-collisions" "05-messages" "06-guards"
    "07-entry-and-exit" "08-game-flow" "09-nesting" "10-parallel-regions" "11-history" "12-free-build"
);

/// A scene to mend, and how to tell that it is mended.
#[derive(Clone, Debug, PartialEq)]
pub struct Lesson {
    /// The scene as the learner gets it. Its `lesson` names this one.
    pub start: Scene,
    /// Its number, if it is one of the arcade's own.
    pub number: Option<u32>,
    /// What to do.
    pub goal: String,
    /// From the gentlest to the plainest.
    pub hints: Vec<String>,
    /// What to take away from it, once it is done.
    pub moral: String,
    /// The kinds whose charts may be changed. With none, everything may.
    pub editable: Vec<String>,
    pub(super) most_states: Option<usize>,
    pub(super) most_arrows: Option<usize>,
    pub(super) trials: Vec<Trial>,
}

/// One run of the learner's scene, from its start.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Trial {
    pub about: String,
    pub steps: Vec<Step>,
}

impl Lesson {
    /// One of the arcade's own, from 1.
    pub fn numbered(number: u32) -> Option<Self> {
        let file = LESSONS.get((number as usize).checked_sub(1)?)?;
        let mut lesson = Self::read(file).expect("the lessons are sound");
        lesson.number = Some(number);
        lesson.start.lesson = number.to_string();
        Some(lesson)
    }

    /// Whether the learner may change more than some charts.
    pub fn is_free(&self) -> bool {
        self.editable.is_empty()
    }

    /// Whether the learner may change the chart of this kind.
    pub fn lets_edit(&self, kind: &str) -> bool {
        self.is_free() || self.editable.iter().any(|name| name == kind)
    }

    /// The charts of an answer, as Rust that builds them and puts them on objects.
    pub fn as_rust(&self, answer: &Scene) -> String {
        let mut code =
            "use glass_kit::chart::*;\nuse glass_kit::machine::{ChartMachine, SharedChart};\n"
                .to_owned();
        let kinds = answer
            .kinds
            .iter()
            .filter(|it| self.lets_edit(it.name()) && !it.chart.states.is_empty());
        let mut functions: Vec<String> = Vec::new();
        for kind in kinds {
            let plain = kind.name().replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
            let plain = plain.trim_start_matches(|letter: char| !letter.is_ascii_alphabetic());
            let mut function = format!("{plain}_chart");
            while functions.contains(&function) {
                function += "_too";
            }
            code += &format!("\n{}", rust(&kind.chart, &function));
            functions.push(function);
        }
        code + "\n/// A component for one object. Declare it with `rules.charts()`.\n\
                pub fn machine(chart: Description) -> Result<ChartMachine, Flaw> {\n    \
                Ok(ChartMachine::new(&SharedChart::new(Statechart::new(chart)?)))\n}\n"
    }
}
