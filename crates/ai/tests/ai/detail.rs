use throng_ai::detail::{Detail, DetailSettings, Schedule, Turns};
use throng_jobs::Jobs;
use throng_math::{Point3, Rng};

fn at(x: f32) -> Point3<f32> {
    Point3::new(x, 0.0, 0.0)
}

#[test]
fn detail_follows_the_nearest_observer_and_does_not_flicker_on_the_line() {
    let (settings, observers) = (DetailSettings::default().with_distances(10.0, 20.0), [at(0.0), at(100.0)]);
    let level = |x, was| settings.level(at(x), was, &observers);
    assert_eq!(
        [5.0, 15.0, 50.0, 95.0].map(|x| level(x, Detail::Far)),
        [Detail::Near, Detail::Middle, Detail::Far, Detail::Near]
    );
    assert_eq!([Detail::Near, Detail::Middle].map(|was| level(10.5, was)), [Detail::Near, Detail::Middle]);
    assert_eq!(settings.level(at(50.0), Detail::Far, &[]), Detail::Near);
    assert!(settings.with_distances(10.0, 5.0).check().is_err());
    assert!(settings.with_periods([0.1, f32::NAN, 1.0]).check().is_err());
}

/// The ticks on which each of 3,000 agents has a turn, when all want one on every tick.
fn overloaded(costs: &[u32], budget: u32, jobs: &Jobs) -> Vec<Vec<u64>> {
    let (mut schedule, mut turns, mut history) = (Schedule::new(), Turns::new(), vec![Vec::new(); costs.len()]);
    costs.iter().for_each(|_| schedule.push(0));
    for now in 0..60 {
        schedule.hand_out(now, budget, jobs, &mut turns, |agent| costs[agent]);
        let chosen = || turns.agents().iter().copied();
        assert_eq!(turns.work(), chosen().map(|agent| u64::from(costs[agent])).sum());
        assert!(turns.work() <= budget.into() || chosen().count() == 1);
        chosen().for_each(|agent| history[agent].push(now));
    }
    history
}

#[test]
fn under_overload_the_budget_holds_and_nobody_starves() {
    let mut rng = Rng::new(3);
    let mut costs: Vec<u32> = (0..3000).map(|_| 1 + rng.below(5)).collect();
    costs[17] = 1_000_000;
    let history = overloaded(&costs, 4000, &Jobs::serial());
    // A round is 9,000 of work, and the glutton has a tick to itself and cuts another short.
    assert!(history.iter().all(|ticks| ticks[0] <= 4 && ticks.windows(2).all(|pair| pair[1] - pair[0] <= 4)));
    let counts = || history.iter().map(Vec::len);
    assert!(counts().max().unwrap() - counts().min().unwrap() <= 1);
    assert_eq!(history, overloaded(&costs, 4000, &Jobs::new(3).unwrap()));
}

#[test]
fn only_those_who_are_due_get_a_turn() {
    let (mut schedule, mut turns) = (Schedule::new(), Turns::new());
    [5, Schedule::NEVER, 6, 2].into_iter().for_each(|due| schedule.push(due));
    schedule.hand_out(5, 100, &Jobs::serial(), &mut turns, |_| 1);
    assert_eq!(turns.agents(), [0, 3]);
    schedule.swap_remove(0);
    schedule.due_mut()[0] = 9;
    schedule.hand_out(6, 100, &Jobs::serial(), &mut turns, |_| 1);
    assert_eq!(turns.agents(), [2]);
}
