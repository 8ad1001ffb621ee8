//! The page on which the computer plays the level, and says what it found.

use glass_atoms::levels::{Findings, Level, Solver};
use glass_kit::palette::{GREEN, ORANGE, YELLOW};

use crate::levels::editor::{Editor, Page, Rows, Search};

/// A few seconds' work for each click.
const EFFORT: usize = 150;

pub fn start_search(editor: &mut Editor) {
    editor.turn_to(Page::Search);
    if matches!(editor.search, Search::NotAsked) {
        editor.search = Search::Running(Box::new(Solver::new(editor.level(), EFFORT)));
    }
}

pub fn rows(editor: &Editor) -> Rows {
    let mut rows = Rows::default();
    match &editor.search {
        Search::NotAsked => {
            rows.button("Search", start_search);
            rows.aside("The computer plays your level some hundreds of times, to see how well it can be done.");
        }
        Search::Running(solver) => {
            rows.button("Stop", |editor| editor.search = Search::NotAsked);
            rows.words(format!("Playing it: {:.0}%", 100.0 * solver.progress()));
            rows.aside(format!("The most split so far: {}", solver.most()));
        }
        Search::Done(found) => tell_findings(&mut rows, editor.level(), found),
    }
    rows
}

fn tell_findings(rows: &mut Rows, level: &Level, found: &Findings) {
    let of = level.targets();
    match usize::from(level.stars_for(found.most)) {
        0 => {
            let words = format!("It found no way to win. At best it split {} of {of}", found.most);
            rows.coloured(ORANGE, format!("{words}, and the goal is {}.", level.stars[0]));
            rows.aside("It tries only some of the ways, so there may still be one.");
        }
        stars => {
            let stars = "★".repeat(stars);
            rows.coloured(
                GREEN,
                format!("It can be won. The best try split {} of {of}: {stars}", found.most),
            );
        }
    }
    let [one, two, three] = level.stars.map(|splits| found.luck(splits));
    rows.words(format!(
        "Clicks at random earn ★ in {one}% of tries, ★★ in {two}% and ★★★ in {three}%."
    ));

    let Some(stars) = found.stars() else { return };
    let [one, two, three] = stars;
    rows.coloured(YELLOW, format!("Suggested marks: {one}, {two} and {three}."));
    let answer = found.answer.clone();
    if level.stars == stars && level.answer == answer {
        rows.aside("Your level has these marks. Its answer is the pink rings, which a player sees after three tries.");
    } else {
        rows.button("Use these marks", move |editor| {
            let mut marked = editor.level().clone();
            marked.stars = stars;
            marked.answer = answer;
            editor.adopt(&marked);
        });
    }
}
