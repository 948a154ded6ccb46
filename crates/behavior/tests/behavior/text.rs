use throng_behavior::Status::Success;
use throng_behavior::{Library, Node, Vocabulary};

use crate::puppet::{Show, action, load, name, vocabulary};

const GUARD: &str = "\
behavior main
    rules
        priority 2: when x <= 1.5 or not (p and y != 2)
            say \"a # b\"
            wait 500ms
        otherwise: patrol
behavior patrol
    repeat 3
        a
";

fn main_of(text: &str) -> Show {
    Show::new(load(text).unwrap_or_else(|error| panic!("{error} in {text:?}")).get("main").unwrap().clone())
}

#[test]
fn a_file_means_the_same_however_it_was_typed_and_saved() {
    let memory = main_of(GUARD).memory;
    let variants = [
        format!("\u{feff}{GUARD}"),
        format!("# The guard.\n\n{}", GUARD.replace('\n', "  // why\n\n      # not\n\t\n")),
        GUARD.lines().map(|line| format!("  {line} \t\n")).collect(),
        GUARD.trim_end().to_owned(),
        GUARD.replace('\n', "\r\n"),
        GUARD.replace('\n', "\r"),
        GUARD.replace("    ", "\t"),
        GUARD.replace("    ", "  "),
        GUARD.replace(' ', "\u{a0}").replace("a\u{a0}#\u{a0}b", "a # b"),
        GUARD.replace("\"a # b\"", "“a # b”"),
        GUARD.replace("behavior", "behaviour").replace("rules", "rules:"),
        GUARD.replace("x <= 1.5 or not (p and y != 2)", "x<=1.50||!(p&&y!=+2)"),
        GUARD.replace("500ms", "0.5 seconds").replace("repeat 3", "repeat 3 times"),
    ];
    for text in variants {
        assert!(main_of(&text).behavior.owns(&memory), "{text:?}");
    }
    assert!(!main_of(&GUARD.replace("500ms", "600ms")).behavior.owns(&memory));
    assert_eq!(main_of(GUARD).tick(), "a # b");
}

#[test]
fn comparisons_are_exact_at_their_limits_and_and_binds_tighter_than_or() {
    let holds = |condition: &str, x: f32| {
        let mut show = Show::read(&format!("\n  check {condition}"));
        show.set("x", x).set("p", 1).tick();
        show.status == Some(Success)
    };
    let around = |sign| [1_f32.next_down(), 1.0, 1_f32.next_up()].map(|x| u8::from(holds(&format!("x {sign} 1"), x)));
    let expected = [[1, 0, 0], [1, 1, 0], [0, 1, 0], [1, 0, 1], [0, 1, 1], [0, 0, 1]];
    assert_eq!(["<", "<=", "==", "!=", ">=", ">"].map(around), expected);
    assert!(holds("p or q and r", 0.0) && !holds("(p or q) and r", 0.0) && !holds("not p and q", 0.0));
    assert!(!holds("x < 1 or x >= 1", f32::NAN));
}

/// The body of a behaviour, which begins on line 2; the line of its mistake; and what is said of that.
const MISTAKES: &[(&str, u32, &str)] = &[
    (" sequence\n  a\n  sya hello", 4, "`sya` is no action, behaviour or keyword; did you mean `say`?"),
    (" Selector\n  a", 2, "did you mean `selector`?"),
    (" when hurt: a", 2, "`hurt` is not the name of a fact; try `r`, "),
    (" when a: b", 2, "`a` is an action, but a fact is needed here"),
    (" p", 2, "`p` is a fact, and not something to do"),
    (" if p: a", 2, "write `when`"),
    (" when x: a", 2, "`x` is a number, and not yes or no"),
    (" when p > 1: a", 2, "`p` is yes or no, and not a number"),
    (" when x > y: a", 2, "expected a number, such as 2 or 0.5 after `when x >`, but found `y`"),
    (" when x > 0,5: a", 2, "but found `0,5`"),
    (" when x > NaN: a", 2, "but found `NaN`"),
    (" when (p or q: a", 2, "expected `)`"),
    (" when p a", 2, "expected `:` or the end of the line after `when p`, but found `a`"),
    (" say", 2, "after `say`, but the line ends"),
    (" say 'hello", 2, "this quotation is not closed"),
    (" wait -1s", 2, "expected a duration"),
    (" wait 2m", 2, "expected a duration"),
    (" a\n wait 13h", 3, "must be from 0 to 12 hours"),
    (" repeat 0: a", 2, "must be 1 or more"),
    (" repeat 2.5: a", 2, "expected a whole number"),
    (" parallel 3\n  a\n  b", 2, "needs 3 of its 2 branches"),
    (" invert", 2, "`invert` needs something indented under it"),
    (" a\n  b", 3, "nothing can be indented under `a`"),
    ("    invert\n        a\n  b", 4, "indentation matches no line above it"),
    ("    a\n\tb", 3, "indented with tabs where an earlier one has spaces"),
    (" a\nb", 3, "expected `behavior` and a name"),
    (" otherwise: a", 2, "`otherwise` belongs directly under `rules` or `layers`"),
    (" choose\n  a", 3, "expected `option`"),
    (" choose\n  option x from 1 to 1\n   a", 3, "needs two different, finite ends"),
    (" choose margin -1: option 1: a", 2, "the margin is -1"),
    (" a\nbehavior main\n b", 3, "`main` is already defined, at test.behavior:1"),
    (" a\nbehavior say\n b", 3, "`say` is already an action"),
    (" one\nbehavior one\n two\nbehavior two\n a\n one", 7, "`one` uses itself: one -> two -> one"),
    (" a\nbehavior unused\n aa", 4, "did you mean `a`?"),
    (" machine", 2, "a machine needs at least one state"),
    (" machine\n  state idle\n   when p -> idel", 4, "no state `idel` inside this machine; did you mean `idle`?"),
    (" machine\n  state idle\n  state idle", 4, "already has a state called `idle`"),
    (" machine\n  state idle\n   when p", 4, "expected `->` and a state, or `:` and an action"),
    (" machine\n  state idle\n   on success -> idle", 4, "has no activity or states that could succeed or fail"),
    (" machine\n  state idle\n   a", 4, "put `do:`, `enter:` or `exit:` before it"),
    (" machine\n  state idle\n   entry: a", 4, "did you mean `enter`?"),
    (" machine\n  state idle\n   enter: main", 4, "`main` is not the name of an action"),
    (" machine\n  state idle history", 3, "only a state with states inside it"),
    (" machine\n  final end\n   do: a", 3, "a final state can have entry and exit actions, but no"),
    (" machine concurrent\n  final end", 3, "can't be a region"),
    (" a\0", 2, "save the file as UTF-8 text"),
];

#[test]
fn a_mistake_is_reported_with_its_file_its_line_and_what_to_do() {
    for &(body, line, problem) in MISTAKES {
        for ending in ["\n", "\r\n"] {
            let error = load(&format!("behavior main\n{body}").replace('\n', ending)).expect_err(body).to_string();
            assert!(error.starts_with(&format!("test.behavior:{line}: ")), "{body:?} gave {error}");
            assert!(error.contains(problem), "{body:?} gave {error}");
        }
    }
}

#[test]
fn arguments_are_typed_and_names_are_checked_as_a_file_loads() {
    let places = ["gate".to_owned(), "north tower".to_owned()];
    let vocabulary = Vocabulary::<_, ()>::new().with_action("go", |words| {
        let place = words.one_of(&places)?;
        Ok((place, if words.is_empty() { 1.4 } else { words.number()? }))
    });
    let load = |line: &str| Library::load(&vocabulary, [("a.behavior", &*format!("behavior main: {line}"))]);
    assert!(format!("{:?}", load("go 'north tower', 3").unwrap().node("main")).contains("value: (1, 3.0)"));
    assert!(format!("{:?}", load("go gate").unwrap().node("main")).contains("value: (0, 1.4)"));
    assert_eq!(
        load("go gaet").unwrap_err().to_string(),
        "a.behavior:1: `gaet` is not known here; did you mean `gate`?"
    );
}

#[test]
fn files_use_each_other_and_text_and_rust_use_each_other() {
    let vocabulary = vocabulary().with_node("bow", action("bowing"));
    let files = [("first", "behavior greet\n  wave\n  bow"), ("second", "behavior wave: say waving")];
    let library = Library::load(&vocabulary, files).unwrap();
    assert_eq!(library.names().collect::<Vec<_>>(), ["greet", "wave"]);
    let tree = Node::sequence([library.node("greet").unwrap(), Node::action(name("a"))]);
    assert_eq!(Show::of(&tree).tick(), "waving bowing +a");

    let error = Library::load(&vocabulary, [files[0], ("second", "\nbehavior wave: greet")]).unwrap_err();
    assert_eq!((&*error.place.file, error.place.line), ("second", 2));
}

#[test]
fn a_reload_keeps_an_agents_place_unless_the_behaviour_has_changed() {
    let mut show = Show::read("\n  say hello\n  a");
    show.tick();
    show.behavior = Show::read("\n\n  say hello # politely\n  a").behavior;
    assert_eq!(show.tick(), "a");
    show.behavior = Show::read("\n  say goodbye\n  a").behavior;
    assert_eq!(show.halt(), "", "the memory is not its own");
    assert_eq!(show.tick(), "goodbye +a");
}
