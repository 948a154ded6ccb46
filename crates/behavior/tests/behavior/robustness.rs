//! Nothing that is written or saved can panic, overflow the stack or hang.

use throng_behavior::{Behavior, Commitment, Condition, Memory, Node, Score, State};
use throng_math::Rng;

use crate::puppet::{Show, Tree, action, load, name};
use crate::scxml::Chart;
use crate::tree_reference::Plain;

fn problem(tree: &Tree) -> String {
    Behavior::new(tree).unwrap_err().problem
}

#[test]
fn deep_nesting_is_refused_in_rust_and_in_text() {
    let tree = (0..100_000).fold(action("a"), |tree, _| tree.invert());
    let states = (0..100_000).fold(State::new("s"), |inner, _| State::new("s").with_child(inner));
    assert!(problem(&tree).contains("nests more than 64 deep"));
    assert!(problem(&Node::machine(states)).contains("nests more than 64 deep"));

    let indented: String = (1..1000).map(|depth| format!("\n{}invert", " ".repeat(depth))).collect();
    let chain: String = (0..20_000).map(|link| format!("\nbehavior n{link}: n{}", link + 1)).collect();
    let backwards: String = (0..20_000).map(|link| format!("\nbehavior n{}: n{link}", link + 1)).collect();
    let bodies = [
        indented,
        format!(": {}a", "invert: ".repeat(100)),
        format!(": check {}p", "(".repeat(900)),
        format!(": check {}p", "!".repeat(900)),
        format!(": a{chain}"),
        format!(": a\nbehavior n0: a{backwards}"),
    ];
    for body in bodies {
        assert!(load(&format!("behavior main{body}")).unwrap_err().problem.contains("nests more than 64 deep"));
    }
}

#[test]
fn the_deepest_behaviour_that_is_allowed_fits_a_small_stack() {
    let chain: String = (0..30).map(|link| format!("\nbehavior n{link}: parallel: n{}", link + 1)).collect();
    let run = move || {
        let mut show = Show::read(&format!(": n0{chain}\nbehavior n30: when p: a"));
        (show.set("p", 1).tick(), show.explain().lines().count(), show.halt())
    };
    let thread = std::thread::Builder::new().stack_size(512 << 10).spawn(run).unwrap();
    assert_eq!(thread.join().unwrap(), ("+a".to_owned(), 64, "-a".to_owned()));
}

#[test]
fn sharing_that_doubles_at_every_level_is_refused() {
    let tree = (0..60).fold(action("a"), |tree, _| Node::parallel(2, [tree.clone(), tree]));
    assert!(problem(&tree).contains("more than 10000 parts"));

    let doubling = |levels| -> String {
        let level = |level| format!("behavior n{}\n n{level}\n n{level}\n", level + 1);
        (0..levels).map(level).chain(["behavior n0: a\n".to_owned()]).collect()
    };
    assert!(load(&doubling(30)).unwrap_err().problem.contains("more than 10000 parts"));
    let copies: String = (0..10_000).map(|copy| format!("behavior copy{copy}: n11\n")).collect();
    assert!(load(&(doubling(11) + &copies)).unwrap_err().problem.contains("more than 200000 parts"));
    assert!(load(&format!("behavior main: check p{}", " or p".repeat(99_999))).unwrap_err().problem.contains("long"));
}

#[test]
fn a_machine_of_thousands_of_regions_and_transitions_ticks() {
    let regions: String =
        (0..2000).map(|index| format!("\n   state r{index}: state s{index}: when p -> s{index}")).collect();
    let transitions = "\n   on success -> all".repeat(1900);
    let mut show = Show::read(&format!("\n machine\n  state all concurrent\n   enter: say in{transitions}{regions}"));
    assert_eq!([show.tick(), show.event("p")], ["in", ""]);
}

#[test]
fn nan_is_refused_wherever_it_is_given() {
    let choose = |commitment, score| Node::choose(commitment, [(score, action("a"))]);
    let (nan, usual) = (f32::NAN, Commitment::default());
    let trees = [
        Node::wait(nan),
        action("a").cooldown(nan),
        action("a").time_limit(nan),
        action("a").when(Condition::below(name("x"), nan)),
        choose(usual.with_margin(nan), Score::new(1.0)),
        choose(usual.with_hold(nan), Score::new(1.0)),
        choose(usual, Score::new(nan)),
        choose(usual, Score::new(1.0).times_ramp(name("x"), 0.0, nan)),
    ];
    for tree in trees {
        assert_eq!(&*Behavior::new(&tree).unwrap_err().place.file, file!());
    }
}

#[test]
fn a_damaged_memory_is_put_right_by_a_halt() {
    for seed in 0..600 {
        let mut rng = Rng::new(seed);
        let both = [Plain::random(&mut rng, 4).build(), Chart::random(&mut rng).build()];
        let mut show = Show::of(&Node::parallel(2, both));
        for _ in 0..20 {
            let mut bytes = show.memory.as_bytes().to_vec();
            for byte in bytes.iter_mut().skip(4) {
                *byte = [*byte, *byte, 0, rng.below(8) as u8, rng.next_u32() as u8][rng.below(5) as usize];
            }
            show.memory = Memory::from_bytes(&bytes);
            show.puppet.stir(&mut rng);
            show.explain();
            show.tick();
        }
        show.puppet.outcomes.clear();
        show.halt();
        assert_eq!(show.explain(), "nothing is running\n", "seed {seed}");
    }
}

#[test]
fn a_memory_of_another_behaviour_or_cut_short_starts_afresh() {
    let mut other = Show::of(&Node::sequence([action("hello"), action("b")]));
    other.tick();
    let tree = Node::sequence([action("hello"), action("a")]);
    let cut = Memory::from_bytes(&Show::of(&tree).memory.as_bytes()[..5]);
    for memory in [other.memory, cut, Memory::default()] {
        assert_eq!(Show { memory, ..Show::of(&tree) }.tick(), "hello +a");
    }
}

#[test]
fn advice_on_a_very_long_name_goes_by_its_start() {
    let [unknown, known] = ["x", "y"].map(|letter| "a".repeat(100) + &letter.repeat(1_000_000));
    assert!(throng_behavior::suggest(&unknown, ["b", &known]).starts_with("; did you mean `aaa"));
}
