//! Checks what a mode declares, before it runs.

use crate::{Action, Control, Mode, Ranking, Setup};

pub(super) fn check(setup: &Setup) -> Result<(), String> {
    let game = setup.game();
    let mode = setup.mode();
    names([game.name()])?;
    names(game.modes().iter().map(Mode::name))?;
    names(game.all_actions().iter().map(|action| action.name()))?;
    names(mode.options().iter().map(|spec| spec.name))?;
    if let Ranking::Stars { level } = mode.ranked_by() {
        setup.options().spec(level).map_err(|unknown| format!("its ranking needs an {unknown}"))?;
    }
    let actions = setup.actions();
    for (index, action) in actions.iter().enumerate() {
        game.find_action(action.name()).map_err(|unknown| format!("it uses an {unknown}"))?;
        controls(*action, &actions[..index])?;
    }
    Ok(())
}

/// Names become TOML keys, flags and parts of file names.
fn names(names: impl IntoIterator<Item = &'static str>) -> Result<(), String> {
    let mut seen = Vec::new();
    for name in names {
        let plain = |letter: u8| matches!(letter, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-');
        if name.is_empty() || !name.bytes().all(plain) {
            return Err(format!("the name {name:?} must be made of a to z, digits, _ and -"));
        }
        if seen.contains(&name) {
            return Err(format!("the name {name:?} is used twice"));
        }
        seen.push(name);
    }
    Ok(())
}

fn controls(action: Action, others: &[Action]) -> Result<(), String> {
    let name = action.name();
    if !action.controls().iter().any(|control| matches!(control, Control::Key(_))) {
        return Err(format!("{name} has no key"));
    }
    for control in action.controls() {
        if control.is_reserved() {
            return Err(format!("{name} uses {control:?}, which the arcade keeps for itself"));
        }
        if let Some(other) = others.iter().find(|other| other.controls().contains(control)) {
            return Err(format!("{name} and {} both use {control:?}", other.name()));
        }
    }
    Ok(())
}
