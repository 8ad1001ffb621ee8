//! A lesson's task, its judging, and the list of all lessons.

use glass_kit::palette::{CYAN, GREEN, ORANGE};
use glass_scenes::lesson::{LESSONS, Lesson};
use glass_shell::editing::{copy_text, panel::Row};

use super::files::open_hand_in;
use crate::workshop::{
    editor::{Button, Course, Editor, Errand, Rows},
    work::Opening,
};

pub fn task(rows: &mut Rows, editor: &Editor, course: &Course) {
    let lesson = &course.lesson;
    let mut buttons = vec![Button::new("Check", check)];
    if !lesson.hints.is_empty() {
        let label = if course.hints_shown == 0 {
            "Hint".to_owned()
        } else {
            format!("Hint {}/{}", course.hints_shown, lesson.hints.len())
        };
        buttons.push(Button::new(label, next_hint));
    }
    buttons.push(Button::new("Lessons", open_lessons));
    if !editor.is_watching {
        rows.buttons(buttons);
    }
    match &course.verdict {
        Some(Ok(())) => rows.coloured(GREEN, "✓ That works."),
        Some(Err(reason)) => rows.coloured(ORANGE, format!("× Not yet. {reason}")),
        None => {}
    }
    if let Some(hint) = course.hints_shown.checked_sub(1).and_then(|place| lesson.hints.get(place))
    {
        rows.coloured(CYAN, hint);
    }
    rows.words(&lesson.goal);
}

fn next_hint(editor: &mut Editor) {
    if let Some(course) = &mut editor.course {
        course.hints_shown = course.hints_shown % course.lesson.hints.len() + 1;
        course.verdict = None;
    }
    editor.notes_leaf.number = 0;
}

fn check(editor: &mut Editor) {
    let Some(course) = &mut editor.course else { return };
    let verdict = course.lesson.judge(editor.draft.work());
    let has_passed = verdict.is_ok();
    let number = course.lesson.number;
    course.verdict = Some(verdict);
    course.hints_shown = 0;
    editor.notes_leaf.number = 0;
    if !has_passed {
        return;
    }
    // Somebody else's answer, opened from a link or a file, is not the learner's progress.
    let is_own = editor.origin == course.lesson.start;
    if let Some(number) = number.filter(|_| is_own)
        && let Err(cause) = editor.progress.pass(&editor.shelf, number, editor.draft.text())
    {
        editor.warn(format!("Your progress cannot be kept: {cause}."));
    }
    editor.close_pages();
    editor.open_wide("✓ Lesson passed", passed);
}

fn passed(editor: &Editor) -> Rows {
    let mut rows = Rows::default();
    let Some(Course { lesson, .. }) = &editor.course else { return rows };
    let code = lesson.as_rust(editor.scene());
    let next =
        match lesson.number.map(|number| number + 1).filter(|next| *next as usize <= LESSONS.len())
        {
            Some(next) => Button::new("Next lesson", move |editor| start(editor, next)),
            None => Button::new("All lessons", open_lessons),
        };
    let copied = code.clone();
    let copy = move |editor: &mut Editor| {
        editor.tell(if copy_text(&copied) {
            "The Rust is on the clipboard."
        } else {
            "There is no clipboard here."
        });
    };
    rows.coloured(GREEN, &lesson.moral);
    rows.buttons([next, Button::new("Hand in…", open_hand_in), Button::new("Copy Rust", copy)]);
    rows.heading("The same machine in Rust", None);
    rows.0.extend(code.lines().map(|line| Row::Code(line.to_owned())));
    rows
}

fn start(editor: &mut Editor, number: u32) {
    editor.errands.push(Errand::Open(Box::new(Opening::lesson(number)), None, None));
}

pub fn open_lessons(editor: &mut Editor) {
    let numbered = (1..).map_while(|number| Some((number, Lesson::numbered(number)?.start.name)));
    let titles: Vec<_> = numbered.collect();
    editor.close_pages();
    editor.open_wide("Lessons", move |editor| {
        let is_passed = |number: &u32| editor.progress.passed.contains(number);
        let next = titles.iter().map(|(number, _)| *number).find(|number| !is_passed(number));
        let button = |&(number, ref title): &(u32, String)| {
            let state = match (is_passed(&number), Some(number) == next) {
                (true, _) => "✓ passed",
                (false, true) => "next",
                (false, false) => "to come",
            };
            Button::new(format!("{number}. {title}"), move |editor| start(editor, number))
                .about(state)
                .chosen(Some(number) == next)
        };
        let mut rows = Rows::default();
        let count = titles.iter().filter(|(number, _)| is_passed(number)).count();
        rows.aside(format!("{count} of {} passed. Take them in any order.", titles.len()));
        rows.grid(230.0, titles.iter().map(button));
        rows
    });
}
