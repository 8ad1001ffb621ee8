//! The order of the shell's work in a frame, round the host's.

use bevy::prelude::*;
use glass_host::HostSystems;

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// Input moves the focus and presses widgets.
    Steer,
    /// Games start and stop, and shortcuts become commands.
    Command,
    /// The inspector turns to the game that is now on. Then the cabinets play.
    Watch,
    /// What happened in the game is kept.
    Follow,
    /// The interface starts a blank frame.
    Begin,
    /// The screen on top describes itself.
    Screen,
    /// What goes over any screen.
    Above,
    /// What the screens asked for is done.
    Answer,
    /// The focus and the screen reader follow the description.
    End,
    /// The window and the host are told. Then the host paints.
    Output,
}

pub fn plugin(app: &mut App) {
    use Step::*;
    let before_play =
        (Steer, Command, Watch).chain().after(HostSystems::Listen).before(HostSystems::Play);
    let after_play = (Follow, Begin, Screen, Above, Answer, End, Output).chain();
    app.configure_sets(
        Update,
        (before_play, after_play.after(HostSystems::Play).before(HostSystems::Present)),
    );
}
