mod bounce;
mod march;
mod pages;
mod patrol;
mod scroll;
mod status;

use glass_kit::prelude::*;

fn setup(mode: &str) -> Setup {
    Setup::of_mode(&crate::game(), mode).unwrap()
}

fn start(mode: &str) -> Simulation {
    Simulation::new(&setup(mode))
}

/// The rows of a reference table, without its heading.
fn rows(csv: &str) -> Vec<Vec<&str>> {
    csv.lines().skip(1).map(|line| line.split(',').collect()).collect()
}

fn words_on_screen(run: &mut Simulation) -> Vec<String> {
    run.picture().texts().map(|(text, ..)| text.to_owned()).collect()
}

fn shows(run: &mut Simulation, words: &str) -> bool {
    words_on_screen(run).iter().any(|text| text.contains(words))
}
