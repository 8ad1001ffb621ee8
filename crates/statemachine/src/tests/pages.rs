use glass_kit::{diagram::mermaid, prelude::*};

use super::{setup, start};

#[test]
fn the_lab_opens_on_patrol_and_ranks_nothing() {
    let game = crate::game();
    let names: Vec<_> = game.modes().iter().map(Mode::name).collect();
    assert_eq!(names, ["patrol", "bounce", "march", "status", "scroll", "workshop", "lessons"]);
    assert!(game.modes().iter().all(|mode| mode.ranked_by() == Ranking::Unranked));
}

#[test]
fn all_text_is_legible_clear_of_other_text_and_above_the_hints() {
    let page = Rect::new(0.0, 0.0, 1280.0, 684.0);
    for setup in Setup::each_mode(&crate::game()).chain(setup("march").with("looping", false)) {
        let mut run = Simulation::new(&setup);
        for _ in 0..36 {
            let picture = run.picture();
            let texts: Vec<_> = picture.texts().collect();
            for (index, (text, area, _)) in texts.iter().enumerate() {
                assert!(area.height() > 14.99, "{text:?} is {} high", area.height());
                assert_eq!(page.union(*area), page, "{text:?} is off the page");
                let covered =
                    texts[..index].iter().find(|other| !other.1.intersect(*area).is_empty());
                assert!(covered.is_none(), "{text:?} covers {covered:?}");
            }
            for _ in 0..50 {
                run.autopilot();
                run.tick();
            }
        }
    }
}

#[test]
fn the_manual_draws_exactly_the_tables_that_run() {
    let manual = include_str!("../../../../docs/lab.md").replace('\r', "");
    let blocks = manual.split("```mermaid\n").skip(1);
    let drawn: Vec<_> = blocks.map(|block| block.split("```").next().unwrap()).collect();
    let finite = Simulation::new(&setup("march").with("looping", false).unwrap());
    let runs = [start("patrol"), start("bounce"), start("march"), finite];
    let views = runs.into_iter().flat_map(|run| run.machines());
    assert_eq!(
        drawn,
        views.map(|view| mermaid(std::slice::from_ref(&view.chart))).collect::<Vec<_>>()
    );
}
