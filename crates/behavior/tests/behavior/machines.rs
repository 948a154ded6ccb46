//! Section numbers are those of W3C's SCXML recommendation of 2015, and test numbers those of its conformance suite.
//! A flag that is set for one tick is an event.

use throng_behavior::Status::{Failure, Running, Success};

use crate::puppet::Show;

/// Reads a machine in which every state says `>name` as it is entered and `<name` as it is left.
fn traced(text: &str) -> Show {
    let trace = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["state" | "final", name, ..] => {
            let indent = " ".repeat(line.len() - line.trim_start().len() + 4);
            format!("{line}\n{indent}enter: say '>{name}'\n{indent}exit: say '<{name}'\n")
        }
        _ => format!("{line}\n"),
    };
    Show::read(&text.lines().map(trace).collect::<String>())
}

/// 3.1.5 and 3.13.
#[test]
fn states_are_left_from_the_inside_then_the_transition_acts_then_they_are_entered_from_the_outside() {
    let mut show = traced(
        "
        machine
            state top
                state one
                    state one_a
                        do: a
                        when p -> two_b: say go
                state two
                    state two_a
                    state two_b
                        do: b",
    );
    assert_eq!(show.tick(), ">top >one >one_a +a");
    assert_eq!(show.event("p"), "-a <one_a <one go >two >two_b +b");
    assert_eq!(show.halt(), "-b <two_b <two <top");
}

/// 3.13: an external transition leaves its source, and one with no target leaves nothing.
#[test]
fn a_transition_to_its_source_or_into_it_leaves_it_and_one_in_place_does_not() {
    let mut show = traced(
        "
        machine
            state outer
                when p -> outer
                when q -> second
                when r: say stay
                state first
                state second",
    );
    show.tick();
    assert_eq!(show.event("q"), "<first <outer >outer >second");
    assert_eq!(show.event("r"), "stay");
    assert_eq!(show.event("p"), "<second <outer >outer >first");
}

/// 3.1.2 and 3.13.
#[test]
fn the_innermost_transition_wins_and_then_the_first() {
    let mut show = traced(
        "
        machine
            state outer
                when p -> by_parent
                state inner
                    when p and q -> by_guarded
                    when p -> by_first
                    when p -> by_second
            state by_parent
            state by_guarded
            state by_first
            state by_second",
    );
    show.tick();
    assert_eq!(show.event("p"), "<inner <outer >by_first");
}

const REGIONS: &str = "
    machine
        state both concurrent
            when q -> away
            on success -> away
            state legs
                state stand
                    when p -> walk: say legs
                state walk
                    when s -> arrived
                final arrived
            state arms
                state rest
                    when p or q -> wave: say arms
                state wave
                    when r -> waved
                final waved
        state away
            when r -> wave";

/// 3.1.3 and 3.13.
#[test]
fn regions_are_all_left_in_reverse_order_before_any_is_entered() {
    let mut show = traced(REGIONS);
    assert_eq!(show.tick(), ">both >legs >stand >arms >rest");
    assert_eq!(show.event("p"), "<rest <stand legs arms >walk >wave");
    assert_eq!(show.event("q"), "<wave <arms <walk <legs <both >away");
    assert_eq!(show.event("r"), "<away >both >legs >stand >arms >wave");
}

/// 3.13, on conflicts.
#[test]
fn a_transition_in_a_later_region_pre_empts_one_of_the_state_around_it() {
    let mut show = traced(REGIONS);
    show.tick();
    assert_eq!(show.event("q"), "<rest arms >wave");
}

/// 3.4 and 3.7.
#[test]
fn a_concurrent_state_has_finished_only_when_all_its_regions_have() {
    let mut show = traced(REGIONS);
    show.event("p");
    assert_eq!([show.event("s"), show.tick()], ["<walk >arrived", ""]);
    assert_eq!([show.event("r"), show.tick()], ["<wave >waved", "<waved <arms <arrived <legs <both >away"]);
}

fn interrupted_job(history: &str) -> Show {
    let mut show = traced(&format!(
        "
        machine
            state job {history}
                when q -> alarm
                on success -> alarm
                state fetch
                    when p -> nail
                state build
                    state saw
                    state nail
                        when s -> built
                final built
            state alarm
                when r -> job
                when s -> fetch"
    ));
    assert_eq!(show.tick(), ">job >fetch", "with nothing to remember, the default is entered");
    show.event("p");
    assert_eq!(show.event("q"), "<nail <build <job >alarm");
    show
}

/// 3.10.
#[test]
fn shallow_history_restores_one_level_and_deep_history_all() {
    assert_eq!(interrupted_job("").event("r"), "<alarm >job >fetch");
    assert_eq!(interrupted_job("history").event("r"), "<alarm >job >build >saw");
    assert_eq!(interrupted_job("deep_history").event("r"), "<alarm >job >build >nail");
}

#[test]
fn history_gives_way_to_a_named_state_and_a_finished_job_starts_afresh() {
    assert_eq!(interrupted_job("deep_history").event("s"), "<alarm >job >fetch");
    let mut show = interrupted_job("deep_history");
    show.event("r");
    assert_eq!([show.event("s"), show.tick()], ["<nail <build >built", "<built <job >alarm"]);
    assert_eq!(show.event("r"), "<alarm >job >fetch");
}

/// Test 388: history is recorded anew each time the state is left, also after a transition has named a state inside.
#[test]
fn history_holds_the_latest_visit_however_that_began() {
    for (history, third_visit) in [("history", ">job >build >saw"), ("deep_history", ">job >build >nail")] {
        let mut show = interrupted_job(history);
        assert_eq!([show.event("s"), show.event("q")], ["<alarm >job >fetch", "<fetch <job >alarm"]);
        assert_eq!(show.event("r"), "<alarm >job >fetch");
        show.event("p");
        show.event("q");
        assert_eq!(show.event("r"), format!("<alarm {third_visit}"));
    }
}

const FOUR_REGIONS: &str = "
    machine
        state top
            state all concurrent
                when r -> first: say own
                when s: say shared
                state first
                    when p or q: say one
                state second
                    when p -> first: say two
                state third
                    when p or q -> away: say three
                state fourth
                    when p or q: say four
        state away";

/// Test 403c.
#[test]
fn an_earlier_region_pre_empts_a_later_one_but_a_transition_in_place_conflicts_with_none() {
    let mut show = traced(FOUR_REGIONS);
    show.tick();
    assert_eq!(show.event("p"), "<fourth <third <second <first <all one two four >all >first >second >third >fourth");
    assert_eq!(show.event("q"), "<fourth <third <second <first <all <top one three four >away");
}

/// Test 504: what stays is the nearest state around both ends that is not concurrent.
#[test]
fn a_transition_from_a_concurrent_state_into_a_region_leaves_all_of_it_and_not_its_parent() {
    let mut show = traced(FOUR_REGIONS);
    show.tick();
    assert_eq!(show.event("r"), "<fourth <third <second <first <all own >all >first >second >third >fourth");
}

/// Appendix D: the enabled transitions are a set.
#[test]
fn a_transition_that_several_regions_choose_is_taken_once() {
    let mut show = traced(FOUR_REGIONS);
    show.tick();
    assert_eq!(show.event("s"), "shared");
}

#[test]
fn a_state_is_left_when_its_activity_ends_or_its_time_is_up() {
    let mut show = Show::read(
        "
        machine
            state chase
                do: a
                on success -> caught
                on failure -> search
            state search
                do: b
                after 0.5s -> lost
            final caught
            final lost fails",
    );
    assert_eq!([show.end("a", Failure).tick(), show.tick(), show.tick(), show.tick()], ["+a", "+b", "b", "-b"]);
    assert_eq!(show.status, Some(Failure));
    assert_eq!([show.end("a", Success).tick(), show.tick()], ["+a", ""]);
    assert_eq!(show.status, Some(Success));
}

#[test]
fn a_transition_of_the_machine_applies_anywhere_but_in_its_target() {
    let mut show = traced("\n    machine\n        when p -> dead\n        state alive\n        state dead");
    show.tick();
    assert_eq!([show.set("p", 1).tick(), show.tick()], ["<alive >dead", ""]);
}

#[test]
fn of_two_transitions_of_the_machine_that_both_hold_the_first_keeps_it() {
    let mut show = traced(
        "
    machine
        when p -> flee
        when q -> chase
        when r: say pant
        state idle
        state flee
        state chase",
    );
    show.tick();
    assert_eq!([show.set("p", 1).set("q", 1).tick(), show.tick(), show.event("r")], ["<idle >flee", "", "pant"]);
    assert_eq!([show.set("p", 0).tick(), show.tick()], ["<flee >chase", ""]);
}

#[test]
fn a_machine_in_a_tree_is_left_when_pre_empted_but_not_when_overridden() {
    let patrol = |composite| {
        let mut show = traced(&format!(
            "
            {composite}
                when q: c
                machine history
                    state gate
                        when p -> tower
                    state tower
                        do: b"
        ));
        show.event("p");
        [show.event("q"), show.tick()]
    };
    assert_eq!(patrol("rules"), ["-b <tower +c", "-c >tower +b"]);
    assert_eq!(patrol("layers"), ["-b +c", "-c +b"]);
}

#[test]
fn every_state_that_is_entered_is_left_even_if_an_action_raises_an_error() {
    let mut show = traced("\n    machine\n        state outer\n            enter: a\n            state inner");
    assert_eq!((show.end("a", None).tick(), show.status), (">outer +a >inner <inner <outer".to_owned(), None));
    assert_eq!(show.end("a", Running).tick(), ">outer +a -a >inner", "an entry action can't keep running");
}

#[test]
fn endless_transitions_take_one_step_a_tick() {
    let mut show = traced("\n    machine\n        state i\n            -> j\n        state j\n            -> i");
    assert_eq!([(); 3].map(|()| show.tick()), [">i <i >j", "<j >i", "<i >j"]);
}
