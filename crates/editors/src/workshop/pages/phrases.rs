//! Builds a phrase a word at a time, and changes one that is there.

use std::collections::BTreeSet;

use glass_chart::{Arrow, State};
use glass_scenes::{
    scene::{Counter, Part},
    words::{MOST_NAME_LETTERS, Names, Phrase, Slot, Verb, plain_name},
};
use glass_shell::editing::panel::{Keypad, Typing};

use super::numbers::stepper;
use crate::workshop::editor::{Button, Editor, Rows, Selection};

/// Where in the selected state a phrase goes.
#[derive(Clone)]
pub enum Spot {
    /// In place of the one at this place in a list, or at its end.
    In(Part, usize),
    /// It is the signal of an arrow that is still to be made.
    OnNew(Arrow),
}

fn names(editor: &Editor) -> Names {
    editor.scene().names(editor.kind)
}

/// A heading with a button that adds to a list, and a button for each phrase in it.
pub fn list(rows: &mut Rows, editor: &Editor, state: &State, part: Part, heading: &'static str) {
    let phrases = part.words(state);
    let end = phrases.len();
    let add = Button::new(format!("Add: {heading}"), move |editor| {
        choose_verb(editor, heading, Spot::In(part, end))
    });
    rows.heading(heading, Some(add).filter(|_| editor.can_edit_chart()));
    for (place, words) in phrases.into_iter().enumerate() {
        if editor.can_edit_chart() {
            rows.button(words, move |editor| open_phrase(editor, part, place));
        } else {
            rows.words(words);
        }
    }
}

pub fn choose_verb(editor: &mut Editor, title: &str, spot: Spot) {
    editor.open(title, move |editor| {
        let mut rows = Rows::default();
        let part = if let Spot::In(part, _) = spot { part } else { Part::Signals(0) };
        let names = names(editor);
        let button = |verb: &'static Verb| {
            let spot = spot.clone();
            let begun = Phrase { verb, values: Vec::new() };
            Button::new(verb.word, move |editor| go_on(editor, spot, begun)).about(verb.about)
        };
        // A lesson's judge knows only the counters that the lesson has.
        let can_be_built = |verb: &&Verb| {
            !verb.slots.contains(&Slot::Counter)
                || !names.counters.is_empty()
                || editor.can_edit_all()
        };
        rows.grid(250.0, part.verbs().iter().filter(can_be_built).map(button));
        if let Spot::OnNew(arrow) = spot.clone() {
            let at_once = Button::new("at once", move |editor| _ = add_arrow(editor, arrow));
            rows.buttons([at_once.about("it waits for no signal")]);
        }
        rows
    });
}

/// Asks for the next word that needs a choice, and puts the phrase in when there is none left.
fn go_on(editor: &mut Editor, spot: Spot, mut phrase: Phrase) {
    let replaced = match spot {
        Spot::In(part, place) => {
            find_phrase(editor, part, place).filter(|old| old.verb == phrase.verb)
        }
        Spot::OnNew(_) => None,
    };
    while let Some(slot) = phrase.verb.slots.get(phrase.values.len()) {
        match slot {
            Slot::Number(number) => {
                let kept = replaced.as_ref().map(|old| old.values[phrase.values.len()].clone());
                phrase.values.push(kept.unwrap_or(number.usual.to_string()));
            }
            Slot::Choice(_, [only]) => phrase.values.push((*only).to_owned()),
            _ => return choose_word(editor, spot, phrase, *slot),
        }
    }
    let has_numbers = phrase.verb.slots.iter().any(|slot| matches!(slot, Slot::Number(_)));
    let landed = match spot {
        Spot::In(part, place) => put(editor, part, place, Some(phrase)).then_some((part, place)),
        Spot::OnNew(arrow) => {
            add_arrow(editor, arrow.or_on(&phrase.to_string())).map(|it| (Part::Signals(it), 0))
        }
    };
    editor.close_pages();
    if let Some((part, place)) = landed.filter(|_| has_numbers) {
        open_phrase(editor, part, place);
    }
}

fn choose_word(editor: &mut Editor, spot: Spot, phrase: Phrase, slot: Slot) {
    let title =
        format!("{} …", [&[phrase.verb.word.to_owned()], &phrase.values[..]].concat().join(" "));
    let meant = phrase.kind_meant(&names(editor));
    let with_word = move |editor: &mut Editor, word: String| {
        let mut phrase = phrase.clone();
        phrase.values.push(word);
        go_on(editor, spot.clone(), phrase);
    };
    if slot == Slot::Text {
        return editor.ask(
            title,
            Typing::new("", 60, Keypad::Letters, ""),
            move |editor, typed| {
                slot.read(&glass_kit::document::tidied(typed), &Names::default(), 0)
                    .map(|words| with_word(editor, words))
            },
        );
    }
    let words: Vec<_> = match slot {
        Slot::Message => known_messages(editor).into_iter().collect(),
        _ => slot.choices(&names(editor), meant).into_iter().map(str::to_owned).collect(),
    };
    editor.open(title, move |editor| {
        let mut rows = Rows::default();
        let button = |word: &String| {
            let with_word = with_word.clone();
            let word = word.clone();
            Button::new(word.clone(), move |editor| with_word(editor, word))
        };
        rows.grid(110.0, words.iter().map(button));
        if slot == Slot::Message || (slot == Slot::Counter && editor.can_edit_all()) {
            let with_word = with_word.clone();
            rows.button(format!("A new {}…", slot.name()), move |editor| {
                ask_for_name(editor, slot, with_word)
            });
        } else if words.is_empty() {
            rows.aside(format!("There is no {} to choose.", slot.name()));
        }
        rows
    });
}

fn known_messages(editor: &Editor) -> BTreeSet<String> {
    let phrases = editor.scene().phrase_lists().into_iter().flat_map(|list| list.phrases);
    phrases.filter_map(|phrase| phrase.value_of(Slot::Message).map(str::to_owned)).collect()
}

fn ask_for_name(
    editor: &mut Editor,
    slot: Slot,
    with_word: impl Fn(&mut Editor, String) + Send + Sync + 'static,
) {
    let typing = Typing::new("", MOST_NAME_LETTERS, Keypad::Letters, "One word.");
    editor.ask(format!("A new {}", slot.name()), typing, move |editor, typed| {
        let name = plain_name(slot.name(), typed)?;
        if slot == Slot::Counter && !names(editor).counters.contains(&name) {
            editor
                .try_edit(|scene| scene.counters.push(Counter { name: name.clone(), start: 0 }))?;
        }
        with_word(editor, name);
        Ok(())
    });
}

/// Adds it to the selected state and selects it. Returns its place there.
fn add_arrow(editor: &mut Editor, arrow: Arrow) -> Option<usize> {
    let state = editor.state()?;
    let place = state.arrows.len();
    let selection = Selection::Arrow(state.name.clone(), place);
    editor.edit_state(|state| state.arrows.push(arrow)).then(|| {
        editor.select(selection);
        place
    })
}

/// Puts a phrase at a place in one of the selected state's lists, or removes the one that is there.
fn put(editor: &mut Editor, part: Part, place: usize, phrase: Option<Phrase>) -> bool {
    let names = names(editor);
    editor.edit_state(|state| {
        let mut phrases = part.phrases(state, &names);
        phrases.splice(place..(place + 1).min(phrases.len()), phrase);
        part.set(state, &phrases);
    })
}

fn find_phrase(editor: &Editor, part: Part, place: usize) -> Option<Phrase> {
    part.phrases(editor.state()?, &names(editor)).into_iter().nth(place)
}

fn open_phrase(editor: &mut Editor, part: Part, place: usize) {
    let Some(verb) = find_phrase(editor, part, place).map(|phrase| phrase.verb) else { return };
    editor.open(verb.word, move |editor| {
        let mut rows = Rows::default();
        let Some(phrase) = find_phrase(editor, part, place) else { return rows };
        rows.words(format!("{phrase}: {}.", verb.about));
        for (index, slot) in verb.slots.iter().enumerate() {
            let phrase = phrase.clone();
            match *slot {
                Slot::Number(number) => {
                    let value = phrase.values[index].parse().unwrap_or(number.usual);
                    rows.0.push(stepper(number, value, move |editor, value| {
                        let mut phrase = phrase.clone();
                        phrase.values[index] = value.to_string();
                        put(editor, part, place, Some(phrase));
                    }));
                }
                Slot::Choice(_, [_]) => {}
                _ => rows.button(
                    format!("{}: {}", slot.name(), phrase.values[index]),
                    move |editor| {
                        change_word(editor, Spot::In(part, place), phrase, index);
                    },
                ),
            }
        }
        rows.buttons([
            Button::new("Replace…", move |editor| {
                choose_verb(editor, "Replace it", Spot::In(part, place))
            }),
            Button::new("Remove", move |editor: &mut Editor| {
                put(editor, part, place, None);
                editor.close_pages();
            }),
        ]);
        rows
    });
}

/// The words after it are asked for again, since a state belongs to its kind. Numbers are kept.
fn change_word(editor: &mut Editor, spot: Spot, phrase: Phrase, index: usize) {
    let begun = Phrase { verb: phrase.verb, values: phrase.values[..index].to_vec() };
    choose_word(editor, spot, begun, phrase.verb.slots[index]);
}
