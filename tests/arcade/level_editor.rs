//! Atoms' level editor, worked with a mouse, a finger and keys.

use std::{fs, path::Path};

use bevy::prelude::*;
use glass_arcade::{
    host::paint::Easel,
    kit::{
        Setup,
        canvas::{Placement, Shape},
        deck::Motion,
        document::packed,
    },
};
use glass_atoms::levels::{FIELD, Kind, LEVEL_FILE, Level, Player};
use tempfile::tempdir;

use crate::workshop::hands::{By, Hands, SIDEWAYS, UPRIGHT, WINDOW, shell};

fn setup() -> Setup {
    Setup::of_mode(&glass_arcade::games::atoms(), "editor").unwrap()
}

/// The level that was last changed, as it is kept.
fn kept(home: &Path) -> Level {
    let shelf = home.join("workshop");
    let name = fs::read_to_string(shelf.join("last-level.txt")).unwrap();
    Level::read(&fs::read_to_string(shelf.join(name)).unwrap()).unwrap()
}

/// From the field to the window, found by the panel that has the field's shape.
fn field(hands: &Hands) -> Placement {
    let layers = hands.app.world().resource::<Easel>().layers();
    let mut panels = layers.flat_map(|layer| {
        layer.canvas().marks().iter().filter_map(|mark| match mark.shape {
            Shape::Panel { area, .. } => Some(layer.placement.apply_rect(area)),
            _ => None,
        })
    });
    let is_the_field =
        |area: &Rect| area.width() > 200.0 && (area.width() / area.height() - 1.5).abs() < 1e-3;
    Placement::fit(FIELD.size(), panels.find(is_the_field).expect("the field is on show"))
}

fn drag(hands: &mut Hands, from: Vec2, to: Vec2) {
    let field = field(hands);
    hands.stroke(field.apply(from), field.apply(to));
}

fn click(hands: &mut Hands, at: Vec2) {
    drag(hands, at, at);
}

#[test]
fn parts_are_placed_dragged_stretched_and_undone_with_a_mouse_or_a_finger() {
    for (by, size) in [(By::Mouse, WINDOW), (By::Finger, UPRIGHT), (By::Finger, SIDEWAYS)] {
        let home = tempdir().unwrap();
        let mut hands = Hands::on(setup(), home.path());
        hands.by = by;
        hands.resize(size);
        hands.press("nova");
        click(&mut hands, vec2(100.0, 100.0));
        drag(&mut hands, vec2(100.0, 100.0), vec2(160.0, 120.0));
        hands.press("wall");
        drag(&mut hands, vec2(600.0, 50.0), vec2(620.0, 200.0));
        drag(&mut hands, vec2(620.0, 200.0), vec2(640.0, 300.0));
        let level = kept(home.path());
        assert_eq!((level.groups[1].kind, level.groups[1].at), (Kind::Nova, vec2(160.0, 120.0)));
        assert_eq!(level.walls, [Rect::new(600.0, 50.0, 640.0, 300.0)]);

        // Into the wall it cannot go, and off the field it goes only as far as the edge.
        drag(&mut hands, vec2(160.0, 120.0), vec2(620.0, 120.0));
        hands.assert_shows("Not so");
        assert_eq!(kept(home.path()), level);
        drag(&mut hands, vec2(160.0, 120.0), vec2(1.0, 120.0));
        assert_eq!(kept(home.path()).groups[1].at, vec2(13.0, 120.0));
        hands.follow("Delete | Undo | Undo");
        assert_eq!(kept(home.path()), level);

        for (label, area, _) in hands.ui().described().filter(|_| by == By::Finger) {
            assert!(area.size().min_element() > 43.99, "{label} in {size}");
            assert_eq!(hands.ui().area().union(area), hands.ui().area(), "{label} in {size}");
        }
    }
}

#[test]
fn a_level_is_built_checked_marked_and_tried_with_keys_alone() {
    let home = tempdir().unwrap();
    let mut hands = Hands::on(setup(), home.path());
    hands.by = By::Keys;
    hands.follow("Add | ring | More count | Level | Name: My level");
    hands.type_and_enter("Zoë's \"ring\"");
    hands.press("Check");
    while hands.words().contains("Playing it") {
        hands.frames(1);
    }
    hands.assert_shows("It can be won");
    hands.press("Use these marks");
    let level = kept(home.path());
    assert_eq!((&*level.name, level.targets()), ("Zoë's \"ring\"", 27));
    assert_eq!(Player::new(&level).play(&level.answer).0.stars, 3);

    hands.press("▶ Try it");
    hands.frames(30);
    assert_eq!(Level::read(hands.cabinet().setup().options().text(LEVEL_FILE)), Ok(level));
    hands.key(KeyCode::Space, None);
    hands.frames(30);
    assert!(hands.cabinet().score().points > 0);
    hands.key(KeyCode::Escape, None);
    assert_eq!(hands.cabinet().deck().motion(), Motion::Held);

    // The answer was to the level as it was.
    hands.follow("Part | Pick next | More x");
    assert_eq!(kept(home.path()).answer, []);
}

#[test]
fn the_last_atom_stays_and_marks_never_ask_for_more_than_there_is() {
    let home = tempdir().unwrap();
    let mut hands = Hands::on(setup(), home.path());
    hands.follow("Pick next | Less count | Delete");
    hands.assert_shows("a level needs an atom");
    assert_eq!((kept(home.path()).targets(), kept(home.path()).stars), (18, [6, 12, 18]));
}

#[test]
fn work_survives_a_kill_and_travels_as_a_file_and_in_a_link() {
    let home = tempdir().unwrap();
    let file = home.path().join("moat.toml");
    let original = include_str!("../released/0.1.0/moat.toml");
    fs::write(&file, original).unwrap();
    let given = setup().with("level_file", original).unwrap();
    let mut hands = Hands::opening(shell().playing(given), home.path(), Some(&file));
    hands.follow("Level | More clicks");
    let changed = kept(home.path());
    assert_eq!(changed.groups, Level::read(original).unwrap().groups);

    let mut other = Hands::on(setup(), home.path());
    other.follow("Level");
    other.assert_shows("clicks 2");

    hands.follow("File | Save");
    assert_eq!(Level::read(&fs::read_to_string(&file).unwrap()).as_ref(), Ok(&changed));
    assert_eq!(fs::read_to_string(home.path().join("moat.1.toml")).unwrap(), original);

    let elsewhere = tempdir().unwrap();
    let mail = elsewhere.path().join("mail.txt");
    let link = format!("?game=atoms&mode=puzzle#level_file={}", packed::pack(&changed.to_string()));
    fs::write(&mail, format!("Try <https://school.example/{link}>!")).unwrap();
    let mut friend = Hands::on(setup(), elsewhere.path());
    friend.follow("File | A file…");
    friend.type_and_enter(mail.to_str().unwrap());
    friend.press("▶ Try it");
    assert_eq!(Level::read(friend.cabinet().setup().options().text(LEVEL_FILE)), Ok(changed));
}

#[test]
fn a_file_that_is_no_level_is_named_and_costs_no_work() {
    let home = tempdir().unwrap();
    let file = home.path().join("bad.toml");
    fs::write(&file, "name = 'Bad'\nstars = [1, 1, 1]\n[[atoms]]\nat = [900, 5]").unwrap();
    let mut hands = Hands::on(setup(), home.path());
    hands.follow("Add | File | A file…");
    hands.type_and_enter(file.to_str().unwrap());
    hands.assert_shows("line 4");
    hands.follow("Back | Undo");
    assert_eq!(kept(home.path()).groups.len(), 1);
}
