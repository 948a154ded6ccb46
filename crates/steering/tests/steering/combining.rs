use throng_math::Vector3;
use throng_steering::behavior::{Behavior, Flee, Seek};
use throng_steering::{Control, Mover, combine};

use crate::trial::{at, most, run, walker};

const EAST: Control = Control::accelerate(Vector3::new(1.0, 0.0, 0.0));
const SOUTH: Control = Control::accelerate(Vector3::new(0.0, 0.0, 1.0));

#[test]
fn the_most_urgent_behaviour_that_has_a_wish_wins() {
    assert_eq!(combine::arbitrate([(1.0, EAST), (9.0, Control::NONE), (2.0, SOUTH), (2.0, EAST)]), SOUTH);
    assert_eq!(combine::arbitrate([(f32::NAN, EAST), (-1.0, SOUTH)]), SOUTH);
    assert_eq!(combine::arbitrate([]), Control::NONE);
}

#[test]
fn a_blend_is_the_weighted_sum() {
    let blend = combine::blend([(2.0, EAST), (0.5, SOUTH), (3.0, Control::turn(-1.0))]);
    assert_eq!(blend, Control { acceleration: Vector3::new(2.0, 0.0, 0.5), turn_acceleration: -3.0 });
}

#[test]
fn a_group_that_only_turns_leaves_the_acceleration_to_the_next() {
    let groups =
        [Control::turn(2.0), EAST * 0.001, SOUTH].into_iter().chain(std::iter::from_fn(|| panic!("not needed")));
    assert_eq!(combine::prioritize(0.01, groups), SOUTH + Control::turn(2.0));
}

#[test]
fn a_mover_balanced_between_two_threats_falls_through_to_the_next_group() {
    let fears = |mover: &Mover, dt| combine::blend([-5.0, 5.0].map(|x| (1.0, Flee::new(at(x, 0.0)).steer(mover, dt))));
    let mut with_fallback =
        |mover: &Mover, dt| combine::prioritize(0.05, [fears(mover, dt), Seek::new(at(0.0, 9.0)).steer(mover, dt)]);
    let reach = |track: Vec<Mover>| most(&track, |mover| mover.position.z);
    assert_eq!(reach(run(walker(0.0, 0.0), 20.0, &mut { fears })), 0.0);
    assert!(reach(run(walker(0.0, 0.0), 20.0, &mut with_fallback)) > 3.0);
}
