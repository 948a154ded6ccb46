use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use throng_behavior::{ActionResult, Agent, Library, Status, Turn, Vocabulary};
use throng_jobs::Jobs;
use throng_learning::evolve::{Branch, EvolutionSettings, Grammar, GrammarSettings, Kind, Programs};
use throng_math::Rng;

/// Each kind's type, text and children.
const KINDS: [(&str, &str, &[&str]); 11] = [
    ("node", "selector", &["node", "node"]),
    ("node", "sequence", &["node", "node"]),
    ("node", "when {}", &["condition", "node"]),
    ("node", "dig", &[]),
    ("node", "rest", &[]),
    ("node", "hide", &[]),
    ("condition", "sees_troll", &[]),
    ("condition", "strength < {}", &[]),
    ("condition", "not ({})", &["condition"]),
    ("condition", "({}) and ({})", &["condition", "condition"]),
    ("node", "cooldown {}s", &["node"]),
];

pub(crate) fn grammar(limits: &GrammarSettings) -> Grammar {
    let mut kinds: Vec<_> =
        KINDS.iter().map(|(gives, text, children)| Kind::new(gives, text).with_children(children)).collect();
    kinds[7] = kinds[7].clone().with_constant(0.0..=1.0, 2);
    kinds[10] = kinds[10].clone().with_constant(1.0..=5.0, 0);
    Grammar::new("node", kinds, *limits).unwrap()
}

/// Digging earns gold and costs strength, and fails without it. A troll takes gold from a miner who isn't hiding.
struct Miner {
    strength: f32,
    gold: f32,
    sees_troll: bool,
    /// What he does this second: the first thing that he is told.
    choice: Option<&'static str>,
}

impl Agent for Miner {
    type Action = &'static str;
    type Fact = &'static str;

    fn sense(&self, fact: &&'static str) -> f32 {
        if *fact == "strength" { self.strength } else { self.sees_troll.into() }
    }

    fn act(&mut self, action: &&'static str, _: Turn<'_>) -> ActionResult {
        self.choice.get_or_insert(action);
        Ok(Status::Success)
    }
}

/// The gold that a behaviour file earns.
fn shift(file: &str, rng: &mut Rng) -> f32 {
    let facts = Vocabulary::new().with_flag("sees_troll", |_| Ok("troll")).with_number("strength", |_| Ok("strength"));
    let words =
        ["dig", "rest", "hide"].into_iter().fold(facts, |words, name| words.with_action(name, move |_| Ok(name)));
    let library = Library::load(&words, [("miner.behavior", file)]).unwrap_or_else(|error| panic!("{error}\n{file}"));
    let behavior = library.get("miner").unwrap();
    let (mut miner, mut memory) =
        (Miner { strength: 1.0, gold: 0.0, sees_troll: false, choice: None }, behavior.memory());
    for _ in 0..100 {
        miner.sees_troll = rng.chance(0.25);
        behavior.tick(&mut miner, &mut memory, &mut Rng::new(0), 1.0).unwrap();
        let choice = miner.choice.take();
        match choice {
            Some("dig") if miner.strength >= 0.25 => {
                (miner.gold, miner.strength) = (miner.gold + 1.0, miner.strength - 0.25);
            }
            Some("rest") => miner.strength = 1.0,
            _ => {}
        }
        miner.gold -= 3.0 * f32::from(miner.sees_troll && choice != Some("hide"));
    }
    miner.gold
}

fn file(tree: Branch<'_>) -> String {
    format!("behavior miner\n{tree:4}\n")
}

#[test]
fn evolved_behaviour_files_beat_a_plain_one_on_shifts_that_they_never_worked() {
    let gold = |file: &str| (1000..1020).map(|seed| shift(file, &mut Rng::new(seed))).sum::<f32>();
    let plain = gold("behavior miner\n  rules\n    when strength < 0.2: rest\n    otherwise: dig");
    let wary =
        gold("behavior miner\n  rules\n    when sees_troll: hide\n    when strength < 0.2: rest\n    otherwise: dig");

    let (limits, jobs) = (GrammarSettings::default().with_max_nodes(16).with_node_cost(0.05), Jobs::new(2).unwrap());
    let evolved = [0, 1, 2, 3].map(|seed| {
        let settings = EvolutionSettings::default().with_population(150).with_seed(seed);
        let mut programs = Programs::new(grammar(&limits), settings).unwrap();
        (0..40).for_each(|_| _ = programs.advance(&jobs, |tree, rng| shift(&file(tree), rng)).unwrap());
        gold(&file(programs.best().unwrap().0))
    });
    // Some runs settle for resting by the clock, which is nearly as good as resting when tired.
    assert!(evolved.iter().all(|&gold| gold > plain && gold > 0.8 * wary), "{evolved:?} {plain} {wary}");
    assert!(evolved.iter().any(|&gold| gold >= wary), "{evolved:?} {wary}");
}

/// The size and the depth of a tree, whose types and constants are checked on the way.
fn measure(branch: Branch<'_>, wanted: &str) -> (usize, usize) {
    let (gives, _, children) = KINDS[branch.kind()];
    assert_eq!((gives, children.len()), (wanted, branch.children().count()));
    match (branch.kind(), branch.constants()) {
        (7, [share]) => assert!((0.0..=1.0).contains(share) && share.to_string().len() <= 4, "{share}"),
        (10, [seconds]) => assert!([1.0, 2.0, 3.0, 4.0, 5.0].contains(seconds)),
        (kind, constants) => assert!(constants.is_empty() && kind != 7 && kind != 10),
    }
    let below = branch.children().zip(children).map(|(child, wanted)| measure(child, wanted));
    below.fold((1, 1), |(size, depth), child| (size + child.0, depth.max(child.1 + 1)))
}

#[test]
fn trees_that_are_rewarded_for_size_reach_the_limits_and_keep_to_them_and_to_their_types() {
    for (max_nodes, max_depth, reachable) in [(1, 5, 1), (20, 32, 20), (100, 3, 7), (25, 6, 25)] {
        let limits = GrammarSettings::default().with_max_nodes(max_nodes).with_max_depth(max_depth);
        let mut programs = Programs::new(grammar(&limits), EvolutionSettings::default().with_mutation(0.9)).unwrap();
        let largest = AtomicUsize::new(0);
        let fitness = |tree: Branch<'_>, _: &mut Rng| {
            let (size, depth) = measure(tree, "node");
            assert!(size == tree.size() && size <= max_nodes && depth <= max_depth, "{tree}");
            largest.fetch_max(size, Relaxed);
            size as f32
        };
        (0..30).for_each(|_| _ = programs.advance(&Jobs::serial(), fitness).unwrap());
        assert_eq!(largest.into_inner(), reachable);
    }
}

#[test]
fn a_tree_is_as_small_as_its_fitness_and_the_cost_of_nodes_warrant() {
    for (node_cost, expected) in [(0.0, 5), (0.5, 5), (2.0, 1)] {
        let limits = GrammarSettings::default().with_node_cost(node_cost);
        let mut programs = Programs::new(grammar(&limits), EvolutionSettings::default()).unwrap();
        (0..10).for_each(|_| _ = programs.advance(&Jobs::serial(), |tree, _| tree.size().min(5) as f32).unwrap());
        assert_eq!(programs.best().unwrap().0.size(), expected);
    }
}

#[test]
fn blanks_take_constants_and_then_children_and_the_rest_are_indented() {
    let kinds = vec![
        Kind::new("root", "after {}s when {}").with_constant(2.5..=2.5, 1).with_children(&["test", "body", "leaf"]),
        Kind::new("test", "wet"),
        Kind::new("body", "repeat").with_children(&["leaf"]),
        Kind::new("leaf", "wait"),
    ];
    let grammar = Grammar::new("root", kinds, GrammarSettings::default()).unwrap();
    let mut programs = Programs::new(grammar, EvolutionSettings::default()).unwrap();
    assert!(programs.best().is_none());
    programs.advance(&Jobs::serial(), |_, _| 0.0).unwrap();
    assert_eq!(
        format!("{:2}", programs.best().unwrap().0),
        "  after 2.5s when wet\n      repeat\n          wait\n      wait"
    );
}

#[test]
fn a_grammar_that_can_make_no_tree_is_refused() {
    let problem =
        |kinds| Grammar::new("a", kinds, GrammarSettings::default().with_max_nodes(2)).unwrap_err().to_string();
    assert!(problem(vec![Kind::new("a", "").with_children(&["b"])]).contains("type `b`"));
    assert!(problem(vec![Kind::new("a", "").with_children(&["a"])]).contains("fits the limits"));
    assert!(problem(vec![Kind::new("a", "").with_children(&["b"; 2]), Kind::new("b", "")]).contains("fits the limits"));
    assert!(problem(vec![Kind::new("a", "{}")]).contains("needs a {}"));
    assert!(problem(vec![Kind::new("a", "{}").with_constant(0.0..=f32::NAN, 0)]).contains("NaN"));
    assert!(problem(Vec::new()).contains("kinds"));
}
