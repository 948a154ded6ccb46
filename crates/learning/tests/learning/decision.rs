use throng_learning::LearnError;
use throng_learning::decision::{DecisionTree, Examples, Feature, TreeSettings};
use throng_math::Rng;

const WEAPONS: [&str; 3] = ["sword", "bow", "staff"];
const TACTICS: [&str; 3] = ["charge", "hide", "flee"];

/// Health, distance, the foe's weapon, and a number that means nothing.
fn situation(rng: &mut Rng) -> [f32; 4] {
    [rng.unit(), rng.range(0.0..20.0), rng.below(3) as f32, rng.unit()]
}

fn tactic([health, distance, weapon, _]: [f32; 4]) -> usize {
    if health < 0.3 { 2 } else { usize::from(weapon == 1.0 && distance >= 8.0) }
}

/// Examples of which a share has a class drawn at random.
pub(crate) fn fights(count: usize, noise: f32) -> Examples {
    let [health, distance, luck] = ["health", "distance", "luck"].map(Feature::continuous);
    let features = vec![health, distance, Feature::discrete("weapon", &WEAPONS), luck];
    let (mut examples, mut rng) = (Examples::new(features, &TACTICS, count).unwrap(), Rng::new(1));
    for _ in 0..count {
        let values = situation(&mut rng);
        examples.push(&values, if rng.chance(noise) { rng.below(3) as usize } else { tactic(values) }).unwrap();
    }
    examples
}

fn class(tree: &DecisionTree, values: &[f32]) -> Option<usize> {
    tree.classify(values).unwrap().map(|verdict| verdict.class)
}

fn score_on_unseen(tree: &DecisionTree) -> f32 {
    let mut rng = Rng::new(99);
    (0..2000).map(|_| situation(&mut rng)).filter(|values| class(tree, values) == Some(tactic(*values))).count() as f32
        / 2e3
}

fn of_numbers(cases: &[([f32; 2], usize)], settings: &TreeSettings) -> DecisionTree {
    let mut examples = Examples::new(["x", "y"].map(Feature::continuous).into(), &["no", "yes"], 1000).unwrap();
    cases.iter().for_each(|(values, class)| examples.push(values, *class).unwrap());
    DecisionTree::learn(&examples, settings).unwrap()
}

#[test]
fn pruning_finds_the_rule_under_the_noise() {
    let (examples, settings) = (fights(1000, 0.25), TreeSettings::default());
    let [pruned, full] =
        [1.0, 0.0].map(|pruning| DecisionTree::learn(&examples, &settings.with_pruning(pruning)).unwrap());
    let scores = [&pruned, &full].map(score_on_unseen);
    let rules = [&pruned, &full].map(|tree| tree.to_string().lines().count());
    println!("pruned and not: {scores:?} right, with {rules:?} rules\n{pruned}");
    assert!(scores[0] > 0.98 && scores[1] < 0.9, "{scores:?}");
    assert!(rules[0] == 4 && rules[1] > 40, "{pruned}");
}

#[test]
fn classes_drawn_at_random_give_one_leaf_that_does_not_answer() {
    let tree = DecisionTree::learn(&fights(500, 1.0), &TreeSettings::default()).unwrap();
    assert!(tree.to_string().starts_with("always: unsure, perhaps "), "{tree}");
    assert_eq!(class(&tree, &[0.1, 1.0, 0.0, 0.5]), None);
    assert_eq!(class(&of_numbers(&[([0.0; 2], 1)], &TreeSettings::default()), &[0.0; 2]), None);
}

#[test]
fn the_printed_rules_give_the_answers_of_the_tree() {
    let tree = DecisionTree::learn(&fights(200, 0.3), &TreeSettings::default().with_pruning(0.0)).unwrap();
    let (text, mut rng) = (tree.to_string(), Rng::new(5));
    for values in (0..300).map(|_| situation(&mut rng)) {
        let value = |name| values[["health", "distance", "weapon", "luck"].iter().position(|&it| it == name).unwrap()];
        let holds = |test| match str::split(test, ' ').collect::<Vec<_>>()[..] {
            [name, "<", limit] => value(name) < limit.parse().unwrap(),
            [name, ">=", limit] => value(name) >= limit.parse().unwrap(),
            [name, "is", weapon] => WEAPONS[value(name) as usize] == weapon,
            [name, "is", "not", weapon] => WEAPONS[value(name) as usize] != weapon,
            _ => panic!("{test}"),
        };
        let rules = text.lines().map(|line| line[3..].split_once(": ").unwrap());
        let answers: Vec<_> = rules.filter(|(tests, _)| tests.split(" and ").all(holds)).map(|rule| rule.1).collect();
        assert_eq!(answers.len(), 1);
        assert!(answers[0].starts_with(class(&tree, &values).map_or("unsure", |class| TACTICS[class])));
    }
}

#[test]
fn rules_have_round_numbers_and_no_needless_tests() {
    let cases: Vec<_> = (0..80_u8).map(|step| ([f32::from(step) * 0.13, 0.0], usize::from(step / 20 % 2))).collect();
    let expected = "if x < 2.53: no (20 of 20)\nif x >= 2.53 and x < 5.13: yes (20 of 20)\n\
        if x >= 5.13 and x < 7.73: no (20 of 20)\nif x >= 7.73: yes (20 of 20)\n";
    assert_eq!(of_numbers(&cases, &TreeSettings::default()).to_string(), expected);
}

#[test]
fn exclusive_or_is_learned_though_its_first_question_gains_nothing() {
    let corners = [([0.0, 0.0], 0), ([0.0, 1.0], 1), ([1.0, 0.0], 1), ([1.0, 1.0], 0)];
    let tree = of_numbers(&corners.repeat(10), &TreeSettings::default());
    assert_eq!(
        [[0.1, 0.2], [0.2, 0.9], [0.8, 0.1], [0.9, 0.7]].map(|values| class(&tree, &values)),
        [0, 1, 1, 0].map(Some)
    );
    let stump = of_numbers(&corners.repeat(10), &TreeSettings::default().with_max_depth(1));
    assert_eq!(class(&stump, &[0.0, 1.0]), None);
}

#[test]
fn neighbouring_and_extreme_numbers_are_told_apart() {
    for [low, high] in [[1.0, 1_f32.next_up()], [f32::MIN, f32::MAX], [-0.0, 1e-45], [f32::MAX.next_down(), f32::MAX]] {
        let tree = of_numbers(&[([low, 0.0], 0), ([high, 0.0], 1)].repeat(10), &TreeSettings::default());
        assert_eq!([low, high].map(|x| class(&tree, &[x, 0.0])), [Some(0), Some(1)]);
    }
}

#[test]
fn full_examples_forget_the_oldest() {
    let tree = of_numbers(&[vec![([0.0; 2], 0); 5000], vec![([0.0; 2], 1); 900]].concat(), &TreeSettings::default());
    assert_eq!(tree.to_string(), "always: yes (900 of 1000)\n");
}

#[test]
fn empty_data_and_bad_values_are_refused() {
    let empty = Examples::new(vec![Feature::continuous("x")], &TACTICS, 10).unwrap();
    assert_eq!(DecisionTree::learn(&empty, &TreeSettings::default()), Err(LearnError::Empty("examples")));
    let mut examples = fights(10, 0.0);
    let tree = DecisionTree::learn(&examples, &TreeSettings::default()).unwrap();
    for values in [&[f32::NAN, 0.0, 0.0, 0.0][..], &[0.0, 0.0, 3.0, 0.0], &[0.0, 0.0, 0.5, 0.0], &[0.0]] {
        assert!(examples.push(values, 0).is_err() && tree.classify(values).is_err());
    }
    assert!(examples.push(&[0.0; 4], 3).is_err());
}
