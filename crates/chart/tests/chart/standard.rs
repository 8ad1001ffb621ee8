//! A slow, plain reading of the standard's Appendix D, to hold the engine against.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use glass_chart::{Action, ArrowId, Guard, Instance, StateId, StateKind, Statechart, Step};

use crate::random::{Dice, SIGNALS, chart};

type States = BTreeSet<StateId>;

struct Model<'a> {
    chart: &'a Statechart,
    active: States,
    histories: BTreeMap<StateId, States>,
    internal: VecDeque<String>,
    /// Each with its tick.
    external: Vec<(u32, String)>,
    now: u32,
    log: Vec<String>,
}

impl Model<'_> {
    fn kind(&self, state: StateId) -> StateKind {
        self.chart.state(state).kind
    }

    fn children(&self, state: StateId) -> Vec<StateId> {
        self.chart.children(Some(state)).filter(|it| !self.kind(*it).is_history()).collect()
    }

    fn effective(&self, targets: &[StateId]) -> States {
        let of = |target: &StateId| match self.histories.get(target) {
            Some(states) => states.clone(),
            None if self.kind(*target).is_history() => {
                self.effective(self.chart.initial(Some(*target)))
            }
            None => States::from([*target]),
        };
        targets.iter().flat_map(of).collect()
    }

    fn domain(&self, arrow: ArrowId) -> Option<StateId> {
        let source = self.chart.source(arrow);
        let targets = self.effective(self.chart.targets(arrow));
        let holds = |outer: &StateId| {
            self.kind(*outer) == StateKind::Plain
                && targets.iter().all(|it| self.chart.is_inside(*it, *outer))
        };
        if self.chart.arrow(arrow).is_internal && holds(&source) {
            return Some(source);
        }
        self.chart.ancestors(source).find(holds)
    }

    fn exit_set(&self, arrow: ArrowId) -> States {
        let domain = self.domain(arrow);
        let is_left = |state: &StateId| {
            !self.chart.targets(arrow).is_empty()
                && domain.is_none_or(|it| self.chart.is_inside(*state, it))
        };
        self.active.iter().copied().filter(is_left).collect()
    }

    fn is_enabled(&self, arrow: ArrowId, event: Option<&str>) -> bool {
        let arrow = self.chart.arrow(arrow);
        let hears = match event {
            Some(event) => {
                arrow.signals.iter().any(|it| format!("{event}.").starts_with(&format!("{it}.")))
            }
            None => arrow.signals.is_empty(),
        };
        let holds = |guard: &Guard| matches!(guard, Guard::In(name) if self.active.contains(&self.chart.find(name).unwrap()));
        hears && arrow.guards.iter().all(holds)
    }

    fn select(&self, event: Option<&str>) -> Vec<ArrowId> {
        let mut enabled = Vec::new();
        for &leaf in self.active.iter().filter(|state| self.children(**state).is_empty()) {
            let states = [leaf].into_iter().chain(self.chart.ancestors(leaf));
            let found = states
                .flat_map(|it| self.chart.arrows_from(it))
                .find(|it| self.is_enabled(*it, event));
            enabled.extend(found.filter(|arrow| !enabled.contains(arrow)));
        }
        let mut filtered: Vec<ArrowId> = Vec::new();
        for one in enabled {
            let conflicts =
                |other: &ArrowId| !self.exit_set(one).is_disjoint(&self.exit_set(*other));
            let is_outer = |other: &ArrowId| {
                self.chart.is_inside(self.chart.source(one), self.chart.source(*other))
            };
            if !filtered.iter().any(|other| conflicts(other) && !is_outer(other)) {
                filtered.retain(|other| !conflicts(other));
                filtered.push(one);
            }
        }
        filtered
    }

    fn perform(&mut self, actions: &[Action]) {
        for action in actions {
            match action {
                Action::Raise(event) => self.internal.push_back(event.clone()),
                Action::Send(event, ticks) => self.external.push((self.now + ticks, event.clone())),
                Action::Do(words) => self.log.push(words.clone()),
            }
        }
    }

    fn microstep(&mut self, arrows: &[ArrowId]) {
        let chart = self.chart;
        let domains: Vec<_> = arrows.iter().map(|arrow| self.domain(*arrow)).collect();
        let leaving: States = arrows.iter().flat_map(|arrow| self.exit_set(*arrow)).collect();
        for &state in &leaving {
            for history in chart.children(Some(state)) {
                let is_kept = |it: &StateId| match self.kind(history) {
                    StateKind::DeepHistory => {
                        chart.is_inside(*it, state) && self.children(*it).is_empty()
                    }
                    _ => chart.parent(*it) == Some(state),
                };
                if self.kind(history).is_history() {
                    self.histories
                        .insert(history, self.active.iter().copied().filter(is_kept).collect());
                }
            }
        }
        for &state in leaving.iter().rev() {
            self.log.push(format!("{:?}", Step::Left(state)));
            self.perform(&chart.state(state).exit);
            self.active.remove(&state);
        }
        let mut entering = States::new();
        for (&arrow, domain) in arrows.iter().zip(domains) {
            self.log.push(format!("{:?}", Step::Took(arrow)));
            self.perform(&chart.arrow(arrow).actions);
            self.add_targets(chart.targets(arrow), domain, &mut entering);
        }
        self.enter(entering);
    }

    fn add_targets(&self, targets: &[StateId], domain: Option<StateId>, entering: &mut States) {
        for state in self.effective(targets) {
            self.add_descendants(state, entering);
        }
        for state in self.effective(targets) {
            for outer in self.chart.ancestors(state).take_while(|outer| Some(*outer) != domain) {
                entering.insert(outer);
                self.add_regions(outer, entering);
            }
        }
    }

    fn add_descendants(&self, state: StateId, entering: &mut States) {
        entering.insert(state);
        if self.kind(state) == StateKind::Plain {
            self.add_targets(self.chart.initial(Some(state)), Some(state), entering);
        }
        self.add_regions(state, entering);
    }

    fn add_regions(&self, state: StateId, entering: &mut States) {
        for region in
            self.children(state).into_iter().filter(|_| self.kind(state) == StateKind::Parallel)
        {
            if !entering.iter().any(|it| *it == region || self.chart.is_inside(*it, region)) {
                self.add_descendants(region, entering);
            }
        }
    }

    fn is_in_final_state(&self, state: StateId) -> bool {
        let children = self.children(state);
        match self.kind(state) {
            StateKind::Parallel => children.iter().all(|it| self.is_in_final_state(*it)),
            _ => children
                .iter()
                .any(|it| self.kind(*it) == StateKind::Final && self.active.contains(it)),
        }
    }

    fn enter(&mut self, states: States) {
        let chart = self.chart;
        for state in states {
            self.active.insert(state);
            self.log.push(format!("{:?}", Step::Entered(state)));
            self.perform(&chart.state(state).entry);
            if let Some(parent) =
                chart.parent(state).filter(|_| self.kind(state) == StateKind::Final)
            {
                let outer = chart.parent(parent).filter(|it| self.kind(*it) == StateKind::Parallel);
                for done in
                    [parent].into_iter().chain(outer.filter(|it| self.is_in_final_state(*it)))
                {
                    self.internal.push_back(format!("done.state.{}", chart.state(done).name));
                }
            }
        }
    }

    fn settle(&mut self) {
        loop {
            let mut arrows = self.select(None);
            if arrows.is_empty() {
                let due = self.external.iter().position(|(tick, _)| *tick <= self.now);
                let next = self.internal.pop_front().or_else(|| Some(self.external.remove(due?).1));
                let Some(event) = next else { return };
                arrows = self.select(Some(&event));
            }
            self.microstep(&arrows);
        }
    }
}

#[test]
fn random_charts_make_the_same_steps_as_the_standards_algorithm() {
    let mut arrows_taken = 0;
    for seed in 0..600 {
        let chart = &chart(seed);
        let dice = &mut Dice(!seed);
        let mut instance = Instance::default();
        let mut steps = Vec::new();
        let mut model = Model {
            chart,
            active: States::new(),
            histories: BTreeMap::new(),
            internal: VecDeque::new(),
            external: Vec::new(),
            now: 0,
            log: Vec::new(),
        };
        for turn in 0..30 {
            let signal = SIGNALS.get(dice.below(SIGNALS.len() + 1));
            let outcome = match signal {
                _ if turn == 0 => instance.start(chart, &mut steps),
                Some(signal) => instance.signal(chart, chart.signal(signal), &mut steps),
                None => instance.wait(chart, 1, &mut steps),
            };
            if outcome.is_err() {
                break;
            }
            match signal {
                _ if turn == 0 => {
                    let mut entering = States::new();
                    model.add_targets(chart.initial(None), None, &mut entering);
                    model.enter(entering);
                }
                Some(signal) => model.external.push((model.now, (*signal).to_owned())),
                None => model.now += 1,
            }
            model.settle();
            arrows_taken += steps.iter().filter(|step| matches!(step, Step::Took(_))).count();
            let told = |step| match step {
                Step::Do(words) => chart.words(words).to_owned(),
                step => format!("{step:?}"),
            };
            let log: Vec<_> = steps.drain(..).map(told).collect();
            assert_eq!(log, std::mem::take(&mut model.log), "seed {seed}, turn {turn}");
            assert_eq!(States::from_iter(instance.active()), model.active, "seed {seed}");
            assert_is_legal(chart, &instance);
        }
    }
    assert!(arrows_taken > 4000, "{arrows_taken}");
}

/// Each active state has one active child, or all if it is parallel.
fn assert_is_legal(chart: &Statechart, instance: &Instance) {
    for parent in instance.active().map(Some).chain([None]) {
        let children: Vec<_> =
            chart.children(parent).filter(|it| !chart.state(*it).kind.is_history()).collect();
        let is_parallel = parent.is_some_and(|it| chart.state(it).kind == StateKind::Parallel);
        let wanted = if is_parallel { children.len() } else { children.len().min(1) };
        assert_eq!(children.iter().filter(|it| instance.is_in(**it)).count(), wanted);
    }
    assert!(instance.active().flat_map(|it| chart.parent(it)).all(|it| instance.is_in(it)));
    assert!(chart.unreachable().iter().all(|state| !instance.is_in(*state)));
    assert!(instance.active().count() <= chart.most_active());
}

#[test]
fn an_instance_carried_to_any_other_chart_is_in_a_legal_configuration() {
    for seed in 0..150 {
        let old = chart(seed);
        let new = chart(seed + 1000);
        let mut instance = Instance::default();
        _ = instance.start(&old, &mut ());
        for signal in SIGNALS {
            _ = instance.signal(&old, old.signal(signal), &mut ());
        }
        _ = instance.carry_over(&new, |state| new.find(&old.state(state).name), &mut ());
        for signal in SIGNALS {
            for parent in instance
                .active()
                .filter(|it| new.state(*it).kind == StateKind::Plain)
                .map(Some)
                .chain([None])
            {
                let active = new.children(parent).filter(|it| instance.is_in(*it)).count();
                assert_eq!(
                    active,
                    usize::from(parent.is_none_or(|it| !new.is_leaf(it))),
                    "seed {seed}"
                );
            }
            _ = instance.signal(&new, new.signal(signal), &mut ());
        }
    }
}
