use throng_ai::random::{Chance, Choice, Number};
use throng_math::Rng;
use throng_store::StateHasher;

const DRAWS: usize = 40_000;

fn draws<T>(draw: impl FnMut() -> T) -> Vec<T> {
    std::iter::repeat_with(draw).take(DRAWS).collect()
}

/// The most items in a row of which each belongs with the one `period` before it, with the first `period` too.
fn longest<T>(items: &[T], period: usize, belongs: impl Fn(&T, &T) -> bool) -> usize {
    let lengths = items.iter().zip(&items[period..]).scan(0, |length, (earlier, item)| {
        *length = if belongs(earlier, item) { *length + 1 } else { 0 };
        Some(*length)
    });
    period + lengths.max().unwrap()
}

fn count<T>(items: &[T], is_counted: impl Fn(&T) -> bool) -> f32 {
    items.iter().filter(|item| is_counted(item)).count() as f32
}

#[test]
fn a_chance_keeps_its_odds_and_cuts_its_runs_however_lopsided() {
    let mut rng = Rng::new(1);
    for strictness in [0.02, 0.08, 0.2] {
        for odds in [0.002, 0.03, 0.1, 0.3, 0.45, 0.5, 0.62, 0.8, 0.99] {
            let mut chance = Chance::new().with_strictness(strictness).unwrap();
            let (rolls, plain) = (draws(|| chance.roll(odds, &mut rng).unwrap()), draws(|| rng.chance(odds)));
            let off = count(&rolls, |&roll| roll) - odds * DRAWS as f32;
            assert!(off.abs() < 6.0, "{off} off at odds of {odds}, strictness {strictness}");

            for (result, odds) in [(true, odds), (false, 1.0 - odds)] {
                let repeats = throng_math::scalar::log2(strictness) / throng_math::scalar::log2(odds);
                let run = |rolls: &[bool]| longest(rolls, 1, |&a, &b| a == result && b == result);
                assert!(run(&rolls) <= 1 + (repeats + 0.01) as usize, "{odds} {strictness}: {}", run(&rolls));
                assert!(odds < 0.3 || run(&plain) > run(&rolls));
            }
        }
    }
}

#[test]
fn a_rare_result_does_not_come_like_clockwork() {
    let (mut chance, mut rng) = (Chance::new(), Rng::new(9));
    let rolls = draws(|| chance.roll(0.01, &mut rng).unwrap());
    let waits: Vec<_> = rolls.split(|&roll| roll).map(<[bool]>::len).collect();
    let share_under = |limit: usize| count(&waits, |&wait| wait < limit) / waits.len() as f32;
    // Unfiltered, these would be 1 - 0.99^n.
    assert!((share_under(30) - 0.26).abs() < 0.08 && (share_under(160) - 0.8).abs() < 0.08);
}

#[test]
fn a_coin_repeats_no_motif_but_stays_hard_to_call() {
    let (mut coin, mut rng) = (Chance::new(), Rng::new(2));
    let (flips, plain) = (draws(|| coin.roll(0.5, &mut rng).unwrap()), draws(|| rng.chance(0.5)));
    for period in 2..=4 {
        let motif = |flips: &[bool]| longest(flips, period, bool::eq);
        assert!(motif(&flips) <= period + 6 && motif(&plain) > period + 10, "{period}: {}", motif(&flips));
    }
    // The best that a player can do who has learned what follows each eight flips.
    let mut outcomes = [[0_u32; 2]; 256];
    for nine in flips.windows(9) {
        let before = nine[..8].iter().fold(0, |bits, &flip| bits << 1 | usize::from(flip));
        outcomes[before][usize::from(nine[8])] += 1;
    }
    let called = outcomes.iter().map(|[tails, heads]| tails.max(heads)).sum::<u32>() as f32 / DRAWS as f32;
    assert!(called < 0.7, "{called}");
}

#[test]
fn odds_may_change_from_roll_to_roll() {
    let (mut chance, mut rng) = (Chance::new(), Rng::new(3));
    let odds = [0.0, 0.05, 0.3, 0.5, 0.9, 1.0];
    let rolls = [(); 3].map(|()| {
        draws(|| {
            let kind = rng.below(6) as usize;
            (kind, chance.roll(odds[kind], &mut rng).unwrap())
        })
    });
    let rolls = &rolls.concat();
    for (kind, odds) in odds.into_iter().enumerate() {
        let share = count(rolls, |&roll| roll == (kind, true)) / count(rolls, |roll| roll.0 == kind);
        let tolerance = 0.15 * f32::min(odds, 1.0 - odds);
        assert!((share - odds).abs() <= tolerance, "{share} for {odds}");
    }
}

#[test]
fn a_die_neither_sticks_nor_counts_nor_forgets_a_face() {
    let (mut die, mut rng) = (Choice::new(), Rng::new(4));
    let (rolls, plain) = (draws(|| die.pick(6, &mut rng).unwrap()), draws(|| rng.below(6) as usize));
    let flaws = |rolls: &[usize]| {
        let drought = (0..6).map(|face| longest(rolls, 1, |&a, &b| a != face && b != face)).max().unwrap();
        [longest(rolls, 1, usize::eq), longest(rolls, 2, usize::eq), longest(rolls, 1, |&a, &b| b == a + 1), drought]
    };
    for ((filtered, plain), most) in flaws(&rolls).into_iter().zip(flaws(&plain)).zip([2, 4, 4, 24]) {
        assert!(filtered <= most && plain > most, "{filtered} and {plain} against {most}");
    }
    assert!((0..6).all(|face| (count(&rolls, |&roll| roll == face) - DRAWS as f32 / 6.0).abs() < 10.0));
}

#[test]
fn weighted_picks_keep_their_shares() {
    let mut rng = Rng::new(5);
    for weights in [&[900.0, 0.0, 70.0, 25.0, 4.0, 1.0][..], &[1.0, 2.0, 3.0], &[0.0, 1e-30], &[1e30; 20]] {
        let mut loot = Choice::new();
        let picks = draws(|| loot.pick_weighted(weights, &mut rng).unwrap());
        for (option, weight) in weights.iter().enumerate() {
            let (picked, due) = (count(&picks, |&pick| pick == option), weight / weights.iter().sum::<f32>());
            assert!((picked - due * DRAWS as f32).abs() <= if due == 0.0 { 0.0 } else { 10.0 }, "{picked} for {due}");
        }
    }
}

#[test]
fn uniform_numbers_are_uniform_and_neither_cluster_nor_drift() {
    let (mut number, mut rng) = (Number::new(), Rng::new(6));
    let mut numbers = draws(|| number.uniform(-8.0..8.0, &mut rng).unwrap());
    let flaws = |numbers: &[f32]| {
        let sides = longest(numbers, 1, |a, b| a.signum() == b.signum());
        let eighths = longest(numbers, 1, |a, b| (a / 2.0).floor() == (b / 2.0).floor());
        [sides, eighths, longest(numbers, 1, f32::lt), longest(numbers, 1, f32::gt)]
    };
    let plain = flaws(&draws(|| rng.range(-8.0..8.0)));
    for ((filtered, plain), most) in flaws(&numbers).into_iter().zip(plain).zip([4, 2, 5, 5]) {
        assert!(filtered <= most && plain > most, "{filtered} and {plain} against {most}");
    }
    // Kolmogorov and Smirnov's test, at the 1% level.
    numbers.sort_by(f32::total_cmp);
    let gaps = numbers.iter().enumerate().map(|(rank, number)| (number + 8.0) / 16.0 - rank as f32 / DRAWS as f32);
    assert!(gaps.map(f32::abs).all(|gap| gap < 1.63 / (DRAWS as f32).sqrt()));
}

#[test]
fn gaussian_numbers_match_the_normal_table() {
    let (mut number, mut rng) = (Number::new(), Rng::new(7));
    let numbers = draws(|| (number.gaussian(10.0, 2.0, &mut rng).unwrap() - 10.0) / 2.0);
    for (deviations, tail) in [(0.0, 0.5), (0.5, 0.308_54), (1.0, 0.158_66), (2.0, 0.022_75), (3.0, 0.001_35)] {
        for side in [-1.0, 1.0] {
            let (beyond, due) = (count(&numbers, |number| number * side > deviations), tail * DRAWS as f32);
            assert!((beyond - due).abs() < 3.0 * due.sqrt(), "{beyond} beyond {deviations}, for {due}");
        }
    }
    assert_eq!(longest(&numbers, 1, |a, b| a.signum() == b.signum()), 4);
}

#[test]
fn bad_odds_are_refused_and_good_ones_allocate_nothing() {
    let (mut chance, mut choice, mut number, mut rng) = (Chance::new(), Choice::new(), Number::new(), Rng::new(8));
    assert!(chance.roll(f32::NAN, &mut rng).is_err() && chance.roll(1.1, &mut rng).is_err());
    assert!(choice.pick(0, &mut rng).is_err() && choice.pick(usize::MAX, &mut rng).is_err());
    for weights in [&[][..], &[0.0, 0.0], &[1.0, -1.0], &[f32::INFINITY], &[f32::NAN]] {
        assert!(choice.pick_weighted(weights, &mut rng).is_err());
    }
    assert!(number.uniform(1.0..0.0, &mut rng).is_err() && number.gaussian(0.0, -1.0, &mut rng).is_err());
    assert!(Chance::new().with_strictness(0.5).is_err());
    assert_eq!((&chance, &choice, &number, &rng), (&Chance::new(), &Choice::new(), &Number::new(), &Rng::new(8)));

    let mut round = || {
        chance.roll(0.3, &mut rng).unwrap();
        choice.pick(5, &mut rng).unwrap();
        number.gaussian(0.0, 1.0, &mut rng).unwrap();
        let mut hashers = [(); 3].map(|()| StateHasher::new());
        chance.hash_into(&mut hashers[0]);
        choice.hash_into(&mut hashers[1]);
        number.hash_into(&mut hashers[2]);
        hashers.map(|hasher| hasher.finish())
    };
    let first = round();
    let warm = allocation_counter::measure(|| assert!(round().iter().zip(first).all(|(&a, b)| a != b)));
    assert_eq!(warm.count_total, 0);
}
