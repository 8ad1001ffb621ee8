//! Single rules of the standard, each with a chart small enough to read.

use glass_chart::{Instance, Statechart, Step, read};

fn chart(body: &str) -> Statechart {
    read::scxml(format!("<scxml>{body}</scxml>")).unwrap()
}

/// The active leaves after the start and after each step, and all that was logged.
fn run(body: &str, steps: &str) -> (Vec<String>, String) {
    let chart = chart(body);
    let mut instance = Instance::default();
    let mut notes = Vec::new();
    instance.start(&chart, &mut notes).unwrap();
    let mut leaves = vec![instance.leaves(&chart).join("+")];
    for step in steps.split_whitespace() {
        match step.parse() {
            Ok(ticks) => instance.wait(&chart, ticks, &mut notes).unwrap(),
            Err(_) => instance.signal(&chart, chart.signal(step), &mut notes).unwrap(),
        }
        leaves.push(instance.leaves(&chart).join("+"));
    }
    let words = |step: &Step| match step {
        Step::Do(words) => Some(chart.words(*words)),
        _ => None,
    };
    (leaves, notes.iter().filter_map(words).collect::<Vec<_>>().join(" "))
}

#[test]
fn an_internal_arrow_does_not_leave_its_own_state() {
    let body =
        "<state id='p'><onentry><log label='in'/></onentry><onexit><log label='out'/></onexit>
        <transition event='inner' type='internal' target='b'/><transition event='outer' target='b'/>
        <state id='a'/><state id='b'/></state>";
    assert_eq!(run(body, "inner").1, "in");
    assert_eq!(run(body, "outer").1, "in out in");
}

#[test]
fn a_parallel_state_is_done_when_its_last_region_is() {
    let body = "<parallel id='p'><transition event='done.state.p' target='end'/>
        <state id='x'><state id='x1'><transition event='a' target='x2'/></state><final id='x2'/></state>
        <state id='y'><state id='y1'><transition event='b' target='y2'/></state><final id='y2'/></state>
        </parallel><final id='end'/>";
    assert_eq!(run(body, "a b a").0, ["x1+y1", "x2+y1", "end", "end"]);
}

#[test]
fn arrows_that_wait_for_nothing_come_first_then_raised_signals_then_sent_ones() {
    let body = "<state id='p'><transition event='sent'><log label='sent'/></transition>
        <transition event='raised'><log label='raised'/></transition>
        <state id='a'><onentry><send event='sent'/><raise event='raised'/></onentry>
        <transition target='b'><log label='eventless'/></transition></state><state id='b'/></state>";
    assert_eq!(run(body, "").1, "eventless raised sent");
}

#[test]
fn a_delay_is_rounded_up_to_whole_ticks_and_runs_from_its_own_tick() {
    for (delay, ticks) in [("1ms", 1), ("17ms", 2), ("100ms", 6), (".1s", 6), ("2s", 120)] {
        let body = format!(
            "<state id='a'><onentry><send event='t' delay='{delay}'/></onentry><transition event='t' target='b'/></state>
            <state id='b'><onentry><send event='t' delay='{delay}'/></onentry><transition event='t' target='c'/></state>
            <state id='c'/>"
        );
        assert_eq!(run(&body, &format!("{} 1", 2 * ticks - 1)).0, ["a", "b", "c"], "{delay}");
    }
}

#[test]
fn a_history_does_its_own_actions_only_the_first_time() {
    let body = "<state id='out'><transition event='go' target='h'/></state>
        <state id='p'><onentry><log label='p'/></onentry><transition event='go' target='out'/>
        <initial><transition target='a'><log label='never'/></transition></initial>
        <history id='h'><transition target='b'><log label='first'/></transition></history>
        <state id='a'/><state id='b'><transition event='on' target='a'/></state></state>";
    let (leaves, log) = run(body, "go on go go");
    assert_eq!(leaves, ["out", "b", "a", "out", "a"]);
    assert_eq!(log, "p first p");
}

#[test]
fn a_guard_sees_the_other_region() {
    let body = "<parallel id='p'>
        <state id='lamp'><state id='off'><transition event='flip' target='on'/></state><state id='on'/></state>
        <state id='door'><state id='shut'><transition event='push' cond=\"In('on') &amp;&amp; !In('off')\" target='open'/></state>
        <state id='open'/></state></parallel>";
    assert_eq!(run(body, "push flip push").0, ["off+shut", "off+shut", "on+shut", "on+open"]);
}

#[test]
fn a_chart_that_never_settles_names_its_loop() {
    let loops = [
        ("<transition target='c'/>", "<transition target='b'/>", "b → c → b"),
        (
            "<onentry><raise event='e'/><raise event='e'/></onentry><transition event='e' target='b'/>",
            "",
            "b → b",
        ),
        (
            "<onentry><send event='e'/></onentry><transition event='e' target='c'/>",
            "<transition target='b'/>",
            "b → c → b",
        ),
        ("<transition/>", "", "b → b"),
    ];
    for (b, c, named) in loops {
        let chart = chart(&format!(
            "<state id='a'><transition target='b'/></state><state id='b'>{b}</state><state id='c'>{c}</state>"
        ));
        let error = Instance::default().start(&chart, &mut ()).unwrap_err();
        assert_eq!(error.to_string(), format!("the chart never settles: it goes round {named}"));
    }
}

#[test]
fn a_chain_through_the_most_states_that_there_can_be_is_no_loop() {
    let link = |number: usize| {
        format!("<state id='s{number}'><transition target='s{}'/></state>", number + 1)
    };
    let body = (1..10_000).map(link).collect::<String>() + "<state id='s10000'/>";
    assert_eq!(run(&body, "").0, ["s10000"]);
    assert_eq!(chart(&body).endless_loop(), None);
}

#[test]
fn what_nothing_reaches_and_what_never_settles_are_found_without_running() {
    let chart = chart(
        "<state id='a'><transition event='t' target='p2'/></state>
        <state id='p'><state id='p1'/><state id='p2'/></state>
        <state id='x'><transition target='y'/></state><state id='y'><transition target='x'/></state>",
    );
    let names =
        |states: Vec<_>| states.iter().map(|it| &*chart.state(*it).name).collect::<Vec<_>>();
    assert_eq!(names(chart.unreachable()), ["p1", "x", "y"]);
    assert_eq!(names(chart.endless_loop().unwrap()), ["x", "y", "x"]);
}

#[test]
fn an_instance_keeps_its_state_and_age_in_an_edited_chart() {
    let old = chart("<state id='a'><transition event='t' target='b'/></state><state id='b'/>");
    let new = chart(
        "<state id='a'/><state id='p'><onentry><log label='p'/></onentry><state id='c'/><state id='b'/></state>",
    );
    let mut instance = Instance::default();
    instance.start(&old, &mut ()).unwrap();
    instance.signal(&old, old.signal("t"), &mut ()).unwrap();
    instance.wait(&old, 7, &mut ()).unwrap();
    let mut steps = Vec::new();
    instance.carry_over(&new, |state| new.find(&old.state(state).name), &mut steps).unwrap();
    assert_eq!(instance.leaves(&new), ["b"]);
    assert_eq!(instance.age(new.find("b").unwrap()), Some(7));
    assert!(matches!(steps[..], [Step::Entered(_), Step::Do(_)]));
}
