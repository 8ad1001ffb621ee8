//! What a screen can tell a screen reader beyond what it draws.

use bevy::prelude::*;
use glass_kit::{chart::Statechart, machine::MachineView};

use crate::ui::{script::List, state::Ui};

/// Of one chart's states, and of its arrows.
const MOST_ITEMS: usize = 200;

impl Ui {
    /// Names the widget just made, whose label is only a sign or makes no sense by itself.
    pub fn call_it(&mut self, name: impl ToString) {
        if let Some(widget) = self.widgets.last_mut() {
            widget.name = Some(name.to_string());
        }
    }

    /// Gives its reading, or what is typed in it.
    pub(in crate::ui) fn give_it_the_value(&mut self, value: impl ToString) {
        if let Some(widget) = self.widgets.last_mut() {
            widget.value = value.to_string();
        }
    }

    /// The words in `area` are not to be read out, since they are told in another way.
    pub(crate) fn silence(&mut self, area: Rect) {
        if let Some(script) = &mut self.script {
            script.silences.push(area);
        }
    }

    /// Has something said when it first appears, wherever the reader is.
    pub(crate) fn announce(&mut self, news: impl ToString) {
        if let Some(script) = &mut self.script {
            script.news.push(news.to_string());
        }
    }

    /// The diagram in `area` is read as a list of its states and arrows.
    pub fn read_out_chart(&mut self, view: &MachineView, area: Rect) {
        let place = self.marks_so_far();
        let Some(script) = &mut self.script else { return };
        let chart = &view.chart;
        let mut items = Vec::new();
        for (index, name) in chart.states.iter().enumerate().take(MOST_ITEMS) {
            let mut item = format!("State {name}");
            if let Some(parent) = chart.statechart.as_deref().and_then(|it| parent_of(it, index)) {
                item += &format!(", inside {parent}");
            }
            if view.state == Some(index) || view.active.iter().any(|(state, _)| *state == index) {
                item += ", active";
            }
            if let Some(count) = view.counts.get(index) {
                item += &format!(", {count} in it");
            }
            items.push(item);
        }
        for arrow in chart.arrows.iter().take(MOST_ITEMS) {
            let from = &chart.states[arrow.from];
            let to = &chart.states[arrow.to];
            items.push(format!("Arrow from {from} to {to}: {}", arrow.condition));
        }
        script.lists.push(List { place, name: format!("Chart {}", chart.name), items, area });
        script.silences.push(area);
    }
}

fn parent_of(chart: &Statechart, index: usize) -> Option<&str> {
    let parent = chart.parent(chart.states().nth(index)?)?;
    Some(&chart.state(parent).name)
}
