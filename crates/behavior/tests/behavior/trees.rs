use std::collections::BTreeMap;

use throng_behavior::Status::{Failure, Running, Success};
use throng_behavior::{
    ActionResult, Agent, Behavior, Commitment, Condition, History, Memory, Node, Rule, Score, State, TickError,
    Transition, Turn,
};
use throng_math::Rng;
use throng_store::StateHasher;

use crate::puppet::{Show, action, flag, name};
use crate::tree_reference::Plain;

#[test]
fn a_sequence_goes_on_from_its_running_child() {
    let mut show = Show::of(&Node::sequence([action("hello"), action("a"), action("b")]));
    assert_eq!([show.tick(), show.tick()], ["hello +a", "a"]);
    assert_eq!(show.end("a", Success).tick(), "a +b");
    assert_eq!((show.end("b", Failure).tick(), show.status), ("b".to_owned(), Some(Failure)));
    assert_eq!(show.memory, show.behavior.memory());
}

#[test]
fn a_pre_empted_branch_is_told_before_its_rival_begins() {
    let both = Node::parallel(2, [action("b"), action("c")]);
    let mut show = Show::of(&Node::rules([Rule::when(flag("p"), action("a")), Rule::otherwise(both)]));
    assert_eq!(show.tick(), "+b +c");
    assert_eq!(show.event("p"), "-b -c +a");
    assert_eq!(show.tick(), "-a +b +c");
}

#[test]
fn a_rule_that_is_cooling_down_does_not_disturb_the_one_below() {
    let shout = Rule::when(flag("p"), action("shout").cooldown(1.0));
    let mut show = Show::of(&Node::rules([shout, Rule::otherwise(action("a"))]));
    show.set("p", 1);
    assert_eq!([(); 5].map(|()| show.tick()), ["shout", "+a", "a", "a", "-a shout"]);
}

#[test]
fn rules_go_by_priority_and_then_by_order() {
    let mut show = Show::of(&Node::rules([
        Rule::otherwise(action("d")),
        Rule::when(flag("p"), action("a")).with_priority(-1),
        Rule::when(flag("q"), action("b")).with_priority(3),
        Rule::when(flag("r"), action("c")).with_priority(3),
    ]));
    assert_eq!(show.tick(), "+d");
    assert_eq!(["p", "r", "q"].map(|fact| show.set(fact, 1).tick()), ["-d +a", "-a +c", "-c +b"]);
}

#[test]
fn an_overridden_layer_goes_on_where_it_was_with_its_timer_as_it_stood() {
    let job = Node::sequence([action("hello"), Node::parallel(1, [action("b"), Node::wait(0.75)])]);
    let mut show = Show::of(&Node::layers([Rule::when(flag("p"), action("a")), Rule::otherwise(job)]));
    assert_eq!([show.tick(), show.tick()], ["hello +b", "b"]);
    show.set("p", 1);
    assert_eq!([(); 4].map(|()| show.tick()), ["-b +a", "a", "a", "a"]);
    assert_eq!([show.set("p", 0).tick(), show.tick()], ["-a +b", "b -b"]);
    assert_eq!(show.status, Some(Success));
}

#[test]
fn commitment_stops_noise_from_making_an_agent_flip_flop() {
    let switches = |commitment| {
        let options = [("x", "a"), ("y", "b")].map(|(fact, leaf)| (Score::new(1.0).times(name(fact)), action(leaf)));
        let (mut show, mut rng) = (Show::of(&Node::choose(commitment, options)), Rng::new(2));
        // One need rises past the other, through noise of 5%.
        let mut tick = |step| show.set("x", 1.0).set("y", step as f32 / 100.0 * rng.range(0.95..1.05)).tick();
        (50..150).filter(|&step| tick(step).contains('-')).count()
    };
    assert!(switches(Commitment::default().with_margin(0.0)) >= 3);
    assert_eq!(switches(Commitment::default()), 1);
}

#[test]
fn a_ramp_scores_from_nothing_to_the_whole_weight() {
    let near = Score::new(2.0).times_ramp(name("x"), 10.0, 2.0);
    let choice = Node::choose(Commitment::default(), [(near, action("a")), (Score::new(1.0), action("b"))]);
    let first = |x: f32| Show::of(&choice).set("x", x).tick();
    assert_eq!([-50.0, 5.9, 6.1, 50.0, f32::NAN].map(first), ["+a", "+a", "+b", "+b", "+b"]);
}

#[test]
fn every_random_order_is_as_likely() {
    let mut show = Show::of(&Node::random_sequence(["one", "two", "three", "four"].map(action)));
    let mut counts = BTreeMap::<_, f32>::new();
    (0..2400).for_each(|_| *counts.entry(show.tick()).or_default() += 1.0);
    let chi_squared: f32 = counts.values().map(|count| (count - 100.0) * (count - 100.0) / 100.0).sum();
    assert_eq!(counts.len(), 24);
    assert!(chi_squared < 49.7, "{chi_squared} is past the 99.9th percentile for 23 degrees of freedom");
}

#[test]
fn a_wait_takes_just_its_time_at_every_usual_tick_rate() {
    for rate in [10, 24, 30, 50, 60, 64, 90, 120, 144, 240] {
        let mut show = Show::of(&Node::wait(30.0));
        let ticks = (0..).position(|_| show.try_tick(1.0 / rate as f32).unwrap() == Success);
        assert_eq!(ticks, Some(30 * rate));
    }
    let mut show = Show::of(&Node::wait(f32::INFINITY));
    assert!((0..5).all(|_| show.try_tick(f32::MAX).unwrap() == Running));
}

#[test]
fn an_error_is_not_a_failure_and_says_where_it_was_raised() {
    let (broken, line) = (Node::action(name("b")), line!());
    let mut show = Show::of(&Node::parallel(2, [action("a"), Node::selector([broken.retry(None), action("c")])]));
    show.tick();
    let error = show.end("b", None).try_tick(0.1).unwrap_err();
    assert_eq!(error.to_string(), format!("{}:{line}: `b` raised an error: the strings are cut", file!()));
    assert_eq!(show.end("b", Running).tick(), "a b -a +a +b");
}

#[test]
fn a_bad_time_step_is_refused_and_changes_nothing() {
    let mut show = Show::of(&Node::sequence([action("a")]));
    for dt in [f32::NAN, f32::INFINITY, -0.1] {
        assert!(matches!(show.try_tick(dt), Err(TickError::OutOfRange(_))));
    }
    assert_eq!(show.tick(), "+a");
}

#[test]
fn each_use_of_a_shared_branch_has_its_own_state() {
    let shared = action("hello").cooldown(10.0);
    let mut show = Show::of(&Node::selector([shared.clone(), shared, action("a")]));
    assert_eq!([(); 3].map(|()| show.tick()), ["hello", "hello", "+a"]);
}

#[test]
fn a_saved_memory_goes_on_alike_and_hashes_alike() {
    let hash = |memory: &Memory| {
        let mut hasher = StateHasher::new();
        memory.hash_into(&mut hasher);
        hasher.finish()
    };
    for seed in 0..200 {
        let mut rng = Rng::new(seed);
        let tree = Plain::random(&mut rng, 4).build();
        let mut show = Show::of(&tree);
        for _ in 0..10 {
            show.puppet.stir(&mut rng);
            let (before, memory) = (show.memory.clone(), Memory::from_bytes(show.memory.as_bytes()));
            let mut loaded = Show { behavior: Behavior::new(&tree).unwrap(), memory, ..show.clone() };
            assert_eq!((loaded.tick(), hash(&loaded.memory)), (show.tick(), hash(&show.memory)));
            assert_eq!(hash(&before) == hash(&show.memory), before == show.memory);
        }
    }
}

#[test]
fn memory_grows_with_depth_and_not_with_size() {
    let branch = Node::sequence((0..30).map(|_| Node::selector([Node::check(flag("p")), action("a")])));
    let size = |tree| Behavior::new(&tree).unwrap().memory().as_bytes().len();
    assert_eq!(size(branch.clone()), 6);
    assert_eq!(size(Node::rules((0..50).map(|_| Rule::when(flag("q"), branch.clone())))), 10);
    assert_eq!(size_of::<Memory>(), 32);
}

/// An agent that borrows its body for a tick, as one in a world does.
struct Borrower<'a>(&'a mut u32);

impl Agent for Borrower<'_> {
    type Action = u32;
    type Fact = u32;

    fn sense(&self, bit: &u32) -> f32 {
        (*self.0 >> bit & 1) as f32
    }

    fn act(&mut self, action: &u32, turn: Turn<'_>) -> ActionResult {
        *self.0 = self.0.rotate_left(1) ^ action ^ turn.rng.next_u32();
        Ok([Running, Running, Success, Failure][*self.0 as usize >> 30])
    }
}

fn a_bit_of_everything() -> Behavior<u32, u32> {
    let state = |name, bit, next| {
        let activity = Node::random_selector([1, 2, 3].map(Node::action)).cooldown(0.5);
        State::new(name)
            .with_activity(activity)
            .on_exit(4)
            .with_transition(Transition::to(next).when(Condition::is(bit)))
    };
    let region = |name, [a, b]: [_; 2]| State::new(name).with_child(state(a, 1, b)).with_child(state(b, 2, a));
    let root = State::concurrent("all").with_child(region("legs", ["a", "b"])).with_child(region("arms", ["c", "d"]));
    let choice = Node::choose(Commitment::default(), [3, 4].map(|bit| (Score::new(1.0).times(bit), Node::action(bit))));
    let urgent = Node::parallel(1, [choice.repeat(3), Node::wait(1.0)]).time_limit(2.0);
    let layers = [Rule::when(Condition::is(5), urgent), Rule::new(Node::machine(root.with_history(History::Deep)))];
    Behavior::new(&Node::layers(layers)).unwrap()
}

type Sheep = (u32, Memory, Rng);

fn flock(behavior: &Behavior<u32, u32>) -> Vec<Sheep> {
    (0..500).map(|index| (0, behavior.memory(), Rng::stream(7, index))).collect()
}

fn run(behavior: &Behavior<u32, u32>, flock: &mut [Sheep]) {
    for _ in 0..40 {
        for (body, memory, rng) in &mut *flock {
            behavior.tick(&mut Borrower(body), memory, rng, 0.1).unwrap();
        }
    }
}

#[test]
fn a_rule_that_watches_a_condition_in_parallel_leaves_the_one_below_alone_until_it_holds() {
    let mut show = Show::read(
        "
    rules
        parallel
            a
            check p
        otherwise: b",
    );
    show.tick();
    assert_eq!([show.tick(), show.tick(), show.set("p", 1).tick()], ["b", "b", "-b +a"]);
}

#[test]
fn a_cooldown_of_forever_never_ends() {
    let mut show = Show::read(": cooldown forever: say once");
    assert_eq!(show.tick(), "once");
    for _ in 0..48 {
        assert_eq!(show.try_tick(3600.0).unwrap(), Failure);
    }
}

#[test]
fn ticking_allocates_nothing() {
    let behavior = a_bit_of_everything();
    let mut flock = flock(&behavior);
    assert_eq!(allocation_counter::measure(|| run(&behavior, &mut flock)).count_total, 0);
}

#[test]
fn one_behaviour_serves_chunks_of_agents_on_several_threads_alike() {
    let behavior = &a_bit_of_everything();
    let (mut together, mut apart) = (flock(behavior), flock(behavior));
    run(behavior, &mut together);
    std::thread::scope(|scope| apart.chunks_mut(170).for_each(|chunk| _ = scope.spawn(|| run(behavior, chunk))));
    assert_eq!(together, apart);
    assert_ne!(together, flock(behavior));
}
