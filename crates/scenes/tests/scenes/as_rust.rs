pub mod lesson_1 {
use glass_kit::chart::*;
use glass_kit::machine::{ChartMachine, SharedChart};

pub fn lamp_chart() -> Description {
    Description::new("lamp")
        .state(State::new("Off")
            .on_entry(Action::Do("colour blue".into()))
            .arrow(Arrow::on("key space").to("On")))
        .state(State::new("On")
            .on_entry(Action::Do("colour yellow".into()))
            .arrow(Arrow::on("key space").to("Off")))
}

/// A component for one object. Declare it with `rules.charts()`.
pub fn machine(chart: Description) -> Result<ChartMachine, Flaw> {
    Ok(ChartMachine::new(&SharedChart::new(Statechart::new(chart)?)))
}
}
pub mod lesson_2 {
use glass_kit::chart::*;
use glass_kit::machine::{ChartMachine, SharedChart};

pub fn guard_chart() -> Description {
    Description::new("guard")
        .state(State::new("Right")
            .doing("move right 3")
            .arrow(Arrow::on("edge right").to("Down")))
        .state(State::new("Down")
            .doing("move down 3")
            .arrow(Arrow::on("edge bottom").to("Left")))
        .state(State::new("Left")
            .doing("move left 3")
            .arrow(Arrow::on("edge left").to("Up")))
        .state(State::new("Up")
            .doing("move up 1")
            .arrow(Arrow::on("edge top").to("Right")))
}

/// A component for one object. Declare it with `rules.charts()`.
pub fn machine(chart: Description) -> Result<ChartMachine, Flaw> {
    Ok(ChartMachine::new(&SharedChart::new(Statechart::new(chart)?)))
}
}
pub mod lesson_3 {
use glass_kit::chart::*;
use glass_kit::machine::{ChartMachine, SharedChart};

pub fn light_chart() -> Description {
    Description::new("light")
        .state(State::new("Green")
            .on_entry(Action::Do("colour green".into()))
            .arrow(Arrow::on("after 180").to("Yellow")))
        .state(State::new("Yellow")
            .on_entry(Action::Do("colour yellow".into()))
            .arrow(Arrow::on("after 60").to("Red")))
        .state(State::new("Red")
            .on_entry(Action::Do("colour red".into()))
            .arrow(Arrow::on("after 120").to("Green")))
}

/// A component for one object. Declare it with `rules.charts()`.
pub fn machine(chart: Description) -> Result<ChartMachine, Flaw> {
    Ok(ChartMachine::new(&SharedChart::new(Statechart::new(chart)?)))
}
}
pub mod lesson_4 {
use glass_kit::chart::*;
use glass_kit::machine::{ChartMachine, SharedChart};

pub fn runner_chart() -> Description {
    Description::new("runner")
        .state(State::new("Right")
            .doing("move right 2")
            .arrow(Arrow::on("touch bell").to("Left")))
        .state(State::new("Left")
            .doing("move left 2")
            .arrow(Arrow::on("touch drum").to("Right")))
}

/// A component for one object. Declare it with `rules.charts()`.
pub fn machine(chart: Description) -> Result<ChartMachine, Flaw> {
    Ok(ChartMachine::new(&SharedChart::new(Statechart::new(chart)?)))
}
}
pub mod lesson_5 {
use glass_kit::chart::*;
use glass_kit::machine::{ChartMachine, SharedChart};

pub fn plate_chart() -> Description {
    Description::new("plate")
        .state(State::new("Up")
            .arrow(Arrow::on("touch player").to("Down")))
        .state(State::new("Down")
            .on_entry(Action::Do("colour green".into()))
            .on_entry(Action::Do("send open".into())))
}

pub fn door_chart() -> Description {
    Description::new("door")
        .state(State::new("Shut")
            .arrow(Arrow::on("hear open").to("Open")))
        .state(State::new("Open")
            .on_entry(Action::Do("hide".into())))
}

/// A component for one object. Declare it with `rules.charts()`.
pub fn machine(chart: Description) -> Result<ChartMachine, Flaw> {
    Ok(ChartMachine::new(&SharedChart::new(Statechart::new(chart)?)))
}
}
pub mod lesson_6 {
use glass_kit::chart::*;
use glass_kit::machine::{ChartMachine, SharedChart};

pub fn door_chart() -> Description {
    Description::new("door")
        .state(State::new("Shut")
            .arrow(Arrow::on("touch player").to("Open")
                .when(Guard::Ask("any key in Taken".into()))))
        .state(State::new("Open")
            .on_entry(Action::Do("hide".into()))
            .on_entry(Action::Do("sound clear".into())))
}

/// A component for one object. Declare it with `rules.charts()`.
pub fn machine(chart: Description) -> Result<ChartMachine, Flaw> {
    Ok(ChartMachine::new(&SharedChart::new(Statechart::new(chart)?)))
}
}
pub mod lesson_7 {
use glass_kit::chart::*;
use glass_kit::machine::{ChartMachine, SharedChart};

pub fn spy_chart() -> Description {
    Description::new("spy")
        .state(State::new("Standing")
            .arrow(Arrow::on("key space").to("Cloaked"))
            .arrow(Arrow::on("key up").to("Roaming")))
        .state(State::new("Roaming")
            .doing("wander 1")
            .arrow(Arrow::on("key space").to("Cloaked")))
        .state(State::new("Cloaked")
            .on_entry(Action::Do("hide".into()))
            .on_entry(Action::Do("count cloaks 1".into()))
            .on_exit(Action::Do("show".into()))
            .arrow(Arrow::on("after 90").to("Standing"))
            .arrow(Arrow::on("key up").to("Roaming")))
}

/// A component for one object. Declare it with `rules.charts()`.
pub fn machine(chart: Description) -> Result<ChartMachine, Flaw> {
    Ok(ChartMachine::new(&SharedChart::new(Statechart::new(chart)?)))
}
}
pub mod lesson_8 {
use glass_kit::chart::*;
use glass_kit::machine::{ChartMachine, SharedChart};

pub fn game_chart() -> Description {
    Description::new("game")
        .state(State::new("Ready")
            .on_entry(Action::Do("hide".into()))
            .on_entry(Action::Do("say Space to start".into()))
            .arrow(Arrow::on("key space").to("Playing")))
        .state(State::new("Playing")
            .on_entry(Action::Do("send go".into()))
            .arrow(Arrow::on("counter lives below 1").to("Over")))
        .state(State::new("Over")
            .on_entry(Action::Do("lose".into()))
            .arrow(Arrow::on("key space").to("Ready")
                .then(Action::Do("restart".into()))))
}

/// A component for one object. Declare it with `rules.charts()`.
pub fn machine(chart: Description) -> Result<ChartMachine, Flaw> {
    Ok(ChartMachine::new(&SharedChart::new(Statechart::new(chart)?)))
}
}
pub mod lesson_9 {
use glass_kit::chart::*;
use glass_kit::machine::{ChartMachine, SharedChart};

pub fn guard_chart() -> Description {
    Description::new("guard")
        .state(State::new("Patrol")
            .on_entry(Action::Do("colour cyan".into()))
            .arrow(Arrow::on("near thief 80").to("Alarm")))
        .state(State::new("Right")
            .inside("Patrol")
            .doing("move right 2")
            .arrow(Arrow::on("edge right").to("Down")))
        .state(State::new("Down")
            .inside("Patrol")
            .doing("move down 2")
            .arrow(Arrow::on("edge bottom").to("Left")))
        .state(State::new("Left")
            .inside("Patrol")
            .doing("move left 2")
            .arrow(Arrow::on("edge left").to("Up")))
        .state(State::new("Up")
            .inside("Patrol")
            .doing("move up 2")
            .arrow(Arrow::on("edge top").to("Right")))
        .state(State::new("Alarm")
            .on_entry(Action::Do("colour red".into()))
            .doing("chase thief 1")
            .arrow(Arrow::on("far thief 110").to("Patrol")))
}

/// A component for one object. Declare it with `rules.charts()`.
pub fn machine(chart: Description) -> Result<ChartMachine, Flaw> {
    Ok(ChartMachine::new(&SharedChart::new(Statechart::new(chart)?)))
}
}
pub mod lesson_10 {
use glass_kit::chart::*;
use glass_kit::machine::{ChartMachine, SharedChart};

pub fn hero_chart() -> Description {
    Description::new("hero")
        .state(State::new("Hero")
            .of_kind(StateKind::Parallel))
        .state(State::new("Movement")
            .inside("Hero"))
        .state(State::new("Standing")
            .inside("Movement")
            .arrow(Arrow::on("key right").to("Walking")))
        .state(State::new("Walking")
            .inside("Movement")
            .doing("move right 1")
            .arrow(Arrow::on("release right").to("Standing")))
        .state(State::new("Combat")
            .inside("Hero"))
        .state(State::new("Calm")
            .inside("Combat")
            .on_entry(Action::Do("colour cyan".into()))
            .arrow(Arrow::on("key space").to("Fighting")))
        .state(State::new("Fighting")
            .inside("Combat")
            .on_entry(Action::Do("colour red".into()))
            .arrow(Arrow::on("release space").to("Calm")))
}

/// A component for one object. Declare it with `rules.charts()`.
pub fn machine(chart: Description) -> Result<ChartMachine, Flaw> {
    Ok(ChartMachine::new(&SharedChart::new(Statechart::new(chart)?)))
}
}
pub mod lesson_11 {
use glass_kit::chart::*;
use glass_kit::machine::{ChartMachine, SharedChart};

pub fn guard_chart() -> Description {
    Description::new("guard")
        .state(State::new("Patrol")
            .on_entry(Action::Do("colour cyan".into()))
            .arrow(Arrow::on("key space").to("Resting")))
        .state(State::new("Right")
            .inside("Patrol")
            .doing("move right 2")
            .arrow(Arrow::on("edge right").to("Down")))
        .state(State::new("Down")
            .inside("Patrol")
            .doing("move down 2")
            .arrow(Arrow::on("edge bottom").to("Left")))
        .state(State::new("Left")
            .inside("Patrol")
            .doing("move left 2")
            .arrow(Arrow::on("edge left").to("Up")))
        .state(State::new("Up")
            .inside("Patrol")
            .doing("move up 2")
            .arrow(Arrow::on("edge top").to("Right")))
        .state(State::new("Resting")
            .on_entry(Action::Do("colour violet".into()))
            .arrow(Arrow::on("after 60").to("Before")))
        .state(State::new("Before")
            .inside("Patrol")
            .of_kind(StateKind::History))
}

/// A component for one object. Declare it with `rules.charts()`.
pub fn machine(chart: Description) -> Result<ChartMachine, Flaw> {
    Ok(ChartMachine::new(&SharedChart::new(Statechart::new(chart)?)))
}
}
pub mod lesson_12 {
use glass_kit::chart::*;
use glass_kit::machine::{ChartMachine, SharedChart};

pub fn player_chart() -> Description {
    Description::new("player")
        .state(State::new("Walking")
            .arrow(Arrow::on("key space").to("Dash")))
        .state(State::new("Dash")
            .arrow(Arrow::on("after 9").to("Walking")))
}

pub fn critter_chart() -> Description {
    Description::new("critter")
        .state(State::new("Roaming")
            .arrow(Arrow::on("after 60").to("Nap")))
        .state(State::new("Nap")
            .arrow(Arrow::on("after 30").to("Roaming")))
}

/// A component for one object. Declare it with `rules.charts()`.
pub fn machine(chart: Description) -> Result<ChartMachine, Flaw> {
    Ok(ChartMachine::new(&SharedChart::new(Statechart::new(chart)?)))
}
}
pub mod awkward {
use glass_kit::chart::*;
use glass_kit::machine::{ChartMachine, SharedChart};

pub fn fn_chart() -> Description {
    Description::new("9fn")
        .state(State::new("Walking")
            .arrow(Arrow::on("key space").to("\"); panic!(\"\\ */ \u{202e}")))
        .state(State::new("\"); panic!(\"\\ */ \u{202e}")
            .arrow(Arrow::on("after 9").to("Walking")))
}

pub fn fn_chart_too() -> Description {
    Description::new("fn")
        .state(State::new("Roaming")
            .arrow(Arrow::on("after 60").to("Nap")))
        .state(State::new("Nap")
            .arrow(Arrow::on("after 30").to("Roaming")))
}

/// A component for one object. Declare it with `rules.charts()`.
pub fn machine(chart: Description) -> Result<ChartMachine, Flaw> {
    Ok(ChartMachine::new(&SharedChart::new(Statechart::new(chart)?)))
}
}
