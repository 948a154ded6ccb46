use crate::puppet::Show;

#[test]
fn an_explanation_gives_what_runs_and_what_blocks_each_rule_above_it() {
    let mut show = Show::read(
        "
        rules
            when x < 0.3 and not p: a
            when q: cooldown 5s: say halt
            when q
                say hello
                time_limit 2s: b
            otherwise: c",
    );
    assert_eq!(show.explain(), "nothing is running\n");
    show.set("x", 0.5).set("q", 1);
    assert_eq!([(); 4].map(|()| show.tick()), ["halt", "hello +b", "b", "b"]);
    let expected = "\
> main
  > rules
    - when x < 0.3 and not p  (x is 0.5, p is false)
    - when q  (q is true)
      - cooldown 5s  (4.2s left)
    > when q  (q is true)
      > sequence
        > time_limit 2s  (0.5s so far)
          > b
";
    assert_eq!(show.explain(), expected);

    let lines = show.behavior.explain(&show.puppet, &show.memory).lines;
    let last = lines.last().unwrap();
    assert_eq!((lines.len(), &*last.text, last.place.line, last.is_relevant), (13, "c", 8, false));
}

#[test]
fn an_explanation_gives_the_transition_that_led_to_a_state_and_every_score() {
    let mut show = Show::read(
        "
        machine
            state calm
                when p -> hungry
            state hungry
                state deciding
                    do: choose
                        option 2 * x: a
                        option y from 10 to 0: b",
    );
    show.set("x", 0.1).set("y", 4).event("p");
    let expected = "\
> main
  > machine
    > state hungry  (by `when p -> hungry` at test.behavior:4)
      > state deciding
        > choose margin 0.2 hold 0s
          - option 2 * x  (scores 0.20)
          > option 1 * y from 10 to 0  (scores 0.60)
            > b
";
    assert_eq!(show.explain(), expected);
}
