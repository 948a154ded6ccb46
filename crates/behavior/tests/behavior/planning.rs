use throng_behavior::plan::{Facts, Outcome, Planner, Step};
use throng_math::Rng;

const FACTS: u32 = 7;

/// The facts that are so and those that aren't, as plain bits, for brute force to work on.
type Bits = (u64, u64);

fn random_bits(rng: &mut Rng, most: u32) -> Bits {
    let named = (0..rng.below(most + 1)).fold(0, |bits, _| bits | 1 << rng.below(FACTS));
    let yes = named & u64::from(rng.next_u32() | rng.next_u32());
    (yes, named & !yes)
}

fn facts((yes, no): Bits) -> Facts {
    Facts::yes(yes).and(Facts::no(no))
}

fn agrees(situation: u64, (yes, no): Bits) -> bool {
    situation & yes == yes && situation & no == 0
}

/// Tries every step in every situation until nothing gets cheaper.
fn brute_force(steps: &[(Bits, Bits, u32)], start: u64, goal: Bits) -> Option<u32> {
    let mut costs = vec![None; 1 << FACTS];
    costs[start as usize] = Some(0);
    loop {
        let before = costs.clone();
        for (situation, cost) in (0..).zip(&before).filter_map(|(situation, cost)| Some((situation, (*cost)?))) {
            for (_, (yes, no), price) in steps.iter().filter(|(needs, ..)| agrees(situation, *needs)) {
                let known = &mut costs[((situation | yes) & !no) as usize];
                *known = Some(known.unwrap_or(u32::MAX).min(cost + price));
            }
        }
        if costs == before {
            return (0..).zip(costs).filter(|&(end, _)| agrees(end, goal)).filter_map(|(_, cost)| cost).min();
        }
    }
}

#[test]
fn plans_are_as_cheap_as_brute_force_finds_on_any_budget_and_no_way_means_none() {
    let (mut planner, mut long_plans, mut hopeless) = (Planner::new(), 0, 0);
    for seed in 0..3000 {
        let rng = &mut Rng::new(seed);
        let raw: Vec<_> =
            (0..rng.below(25)).map(|_| (random_bits(rng, 3), random_bits(rng, 3), rng.below(6))).collect();
        let steps: Vec<_> =
            raw.iter().map(|&(needs, makes, cost)| Step::new(facts(needs), facts(makes), cost)).collect();
        let (start, goal, budget) = (u64::from(rng.below(1 << FACTS)), random_bits(rng, 6), 1 + rng.below(9));

        planner.start(&steps, start, facts(goal));
        let outcome = (0..10_000).map(|_| planner.advance(budget)).find(|&outcome| outcome != Outcome::Unfinished);
        let cheapest = brute_force(&raw, start, goal);
        assert_eq!(outcome, Some(if cheapest.is_some() { Outcome::Found } else { Outcome::NoWay }), "seed {seed}");

        let (end, cost) = planner.plan().iter().fold((start, 0), |(situation, cost), &step| {
            let (needs, (yes, no), price) = raw[step];
            assert!(agrees(situation, needs), "seed {seed}");
            ((situation | yes) & !no, cost + price)
        });
        assert_eq!(agrees(end, goal).then_some(cost), cheapest, "seed {seed}");
        long_plans += usize::from(planner.plan().len() >= 3);
        hopeless += usize::from(cheapest.is_none());
    }
    assert!(long_plans > 100 && hopeless > 100, "{long_plans} and {hopeless} are too few to show much");
}

/// Steps that each set one of 60 bits, which make 2^60 situations.
fn distractions() -> Vec<Step> {
    (0..60).map(|bit| Step::new(Facts::ANY, Facts::yes(1 << bit), 1)).collect()
}

#[test]
fn a_doomed_agent_learns_it_at_once_however_much_else_it_could_do() {
    const HAS_KEY: u64 = 1 << 62;
    const IS_FREE: u64 = 1 << 63;
    let mut steps = distractions();
    steps.push(Step::new(Facts::yes(HAS_KEY), Facts::yes(IS_FREE), 1));
    steps.push(Step::new(Facts::yes(IS_FREE), Facts::yes(HAS_KEY), 1));
    let mut planner = Planner::new();
    planner.start(&steps, 0, Facts::yes(IS_FREE));
    assert_eq!(planner.advance(1), Outcome::NoWay);
}

#[test]
fn a_vast_search_stops_at_its_budget_and_a_repeat_allocates_nothing() {
    let (steps, mut planner) = (distractions(), Planner::new());
    let mut search = || {
        planner.start(&steps, 0, Facts::yes((1 << 60) - 1));
        assert_eq!((planner.advance(200), planner.plan()), (Outcome::Unfinished, &[][..]));
    };
    search();
    assert_eq!(allocation_counter::measure(search).count_total, 0);
}
