//! From a file's text to a [`Lesson`].

use glass_kit::document::{Fault, Node, tidied};

use super::{
    data::{Lesson, Trial},
    steps::Step,
};
use crate::{
    scene::{read_scene, with_root},
    words::{Names, Slot},
};

/// Ten minutes, over all of a lesson's trials.
const MOST_TICKS: u64 = 36_000;
const MOST_TRIALS: usize = 20;

impl Lesson {
    /// Reads a file, given as bytes or as text.
    pub fn read(file: impl AsRef<[u8]>) -> Result<Self, Fault> {
        with_root(file.as_ref(), "lesson", read_lesson)
    }
}

fn words(node: Node) -> Result<String, Fault> {
    node.text().map(tidied)
}

fn read_lesson(root: Node) -> Result<Lesson, Fault> {
    let mut start = read_scene(root)?;
    let table = root
        .get("task")
        .ok_or_else(|| root.fault("this is a scene, and a lesson also has a [task]"))?;
    let task =
        table.table(&["goal", "hints", "moral", "edit", "most_states", "most_arrows", "trial"])?;
    let list = |key| task.optional(key).into_iter().flat_map(Node::one_or_more);
    let most =
        |key| task.optional(key).map(|node| node.whole(0..=usize::from(u16::MAX))).transpose();
    let names = start.names(0);
    let kind =
        |node: Node| Slot::Kind.read(&words(node)?, &names, 0).map_err(|cause| node.fault(cause));

    let tables = task.required("trial")?;
    if !(1..=MOST_TRIALS).contains(&tables.list()?.len()) {
        return Err(tables.fault(format!("a lesson has 1 to {MOST_TRIALS} trials")));
    }
    let trials: Vec<_> =
        tables.list()?.map(|table| read_trial(table, &names)).collect::<Result<_, _>>()?;
    if trials.iter().flat_map(|trial| &trial.steps).map(|step| u64::from(step.ticks())).sum::<u64>()
        > MOST_TICKS
    {
        return Err(
            tables.fault(format!("a lesson's trials may take at most {MOST_TICKS} ticks in all"))
        );
    }
    // A number would be taken for one of the arcade's own lessons.
    let is_a_number = start.name.parse::<u32>().is_ok();
    start.lesson = if is_a_number { format!("Lesson {}", start.name) } else { start.name.clone() };
    start.author.clear();
    Ok(Lesson {
        number: None,
        goal: words(task.required("goal")?)?,
        hints: list("hints").map(words).collect::<Result<_, _>>()?,
        moral: task.optional("moral").map_or(Ok(String::new()), words)?,
        editable: list("edit").map(kind).collect::<Result<_, _>>()?,
        most_states: most("most_states")?,
        most_arrows: most("most_arrows")?,
        trials,
        start,
    })
}

fn read_trial(table: Node, names: &Names) -> Result<Trial, Fault> {
    let fields = table.table(&["about", "steps"])?;
    let step = |node: Node| Step::read(&words(node)?, names).map_err(|cause| node.fault(cause));
    let list = fields.required("steps")?;
    let steps: Vec<_> = list.one_or_more().into_iter().map(step).collect::<Result<_, _>>()?;
    if !steps.iter().any(|step| matches!(step, Step::Within(..) | Step::For(..))) {
        return Err(
            list.fault("a trial must check something, with a step that begins within or for")
        );
    }
    Ok(Trial { about: words(fields.required("about")?)?, steps })
}
