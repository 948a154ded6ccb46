use throng_behavior::{Hierarchy, HierarchyError};
use throng_math::Rng;

type Army = Hierarchy<u32, u32, u32>;

/// Sends each member its depth as an order, and has it report how many it commands, itself included.
fn muster(army: &mut Army) {
    army.pass_orders(|briefing| Some(depth(briefing.order) + 1));
    army.gather_reports(|_, reports| Some(1 + reports.map(|(_, heads)| heads).sum::<u32>()));
}

fn depth(order: Option<&u32>) -> u32 {
    order.copied().unwrap_or(0)
}

#[test]
fn orders_and_reports_cross_any_depth_in_one_pass() {
    let mut army = Army::new();
    // The commander has the highest number, so the order of names is of no help.
    (0..30_000).rev().for_each(|member| army.place(member, Some(member + 1).filter(|&above| above < 30_000)).unwrap());
    muster(&mut army);
    assert_eq!((army.order_of(0), army.report_of(29_999)), (Some(&29_999), Some(&30_000)));
}

#[test]
fn the_most_senior_subordinate_takes_over_from_a_fallen_leader() {
    let mut army = Army::new();
    army.place(0, None).unwrap();
    for (member, superior) in [(1, 0), (2, 0), (11, 1), (12, 1), (13, 1)] {
        army.place(member, Some(superior)).unwrap();
    }
    army.command(1, Some(99)).unwrap();
    assert_eq!((army.remove(1), army.remove(13), army.remove(77)), (Some(11), None, None));
    assert_eq!((army.subordinates_of(0), army.subordinates_of(11)), (&[11, 2][..], &[12][..]));
    assert_eq!((army.order_of(11), army.superior_of(12)), (Some(&99), Some(11)));
    assert_eq!(army.command(1, None), Err(HierarchyError::NoSuchMember));
}

#[test]
fn a_superior_sees_each_subordinates_report_and_standing_order() {
    let mut army = Army::new();
    [None, Some(0), Some(0)].into_iter().zip(0..).for_each(|(superior, member)| army.place(member, superior).unwrap());
    army.command(2, Some(5)).unwrap();
    army.gather_reports(|member, _| (member == 1).then_some(8));
    army.pass_orders(|briefing| Some(briefing.report.or(briefing.standing_order)? * 10 + briefing.index as u32));
    assert_eq!([army.order_of(1), army.order_of(2)], [Some(&80), Some(&51)]);
}

#[test]
fn however_members_come_move_and_fall_it_stays_a_forest() {
    let (mut army, mut rng, mut cycles) = (Army::new(), Rng::new(4), 0);
    for _ in 0..2000 {
        let (member, superior) = (rng.below(20), rng.chance(0.95).then(|| rng.below(20)));
        if rng.chance(0.2) {
            army.remove(member);
        } else {
            cycles += usize::from(army.place(member, superior) == Err(HierarchyError::Cycle));
        }
        army.members().collect::<Vec<_>>().into_iter().for_each(|member| _ = army.command(member, None));
        muster(&mut army);
        let chain = |member| std::iter::successors(Some(member), |&below| army.superior_of(below)).take(99);
        for member in army.members() {
            let under = army.members().filter(|&other| chain(other).any(|above| above == member));
            assert_eq!(army.report_of(member), Some(&(under.count() as u32)));
            assert_eq!(depth(army.order_of(member)) as usize, chain(member).count() - 1);
        }
    }
    assert!(cycles > 50, "{cycles} are too few to show much");
}
