use std::f32::consts::{FRAC_PI_2, PI};

use throng_math::rotation::{Euler, EulerOrder};
use throng_math::{Rng, UnitQuaternion, Vector3};

use crate::apart;

/// Each convention, and the range of its middle angle.
fn conventions() -> impl Iterator<Item = (Euler, [f32; 2])> {
    EulerOrder::ALL.into_iter().flat_map(|order| {
        let range = if order.axes()[0] == order.axes()[2] { [0.0, PI] } else { [-FRAC_PI_2, FRAC_PI_2] };
        [(Euler::intrinsic(order), range), (Euler::extrinsic(order), range)]
    })
}

#[test]
fn each_order_turns_about_the_axes_in_its_name() {
    let angles = [0.3, -0.9, 2.0];
    for order in EulerOrder::ALL {
        let (mut about_fixed, mut about_moved) = (UnitQuaternion::identity(), UnitQuaternion::identity());
        for (letter, angle) in format!("{order:?}").bytes().zip(angles) {
            let axis = Vector3::ith_axis(usize::from(letter - b'X'));
            about_fixed = UnitQuaternion::from_axis_angle(&axis, angle) * about_fixed;
            about_moved = UnitQuaternion::from_axis_angle(&(about_moved * axis), angle) * about_moved;
        }
        assert!(apart(Euler::extrinsic(order).rotation(angles), about_fixed) < 2e-6, "{order:?}");
        assert!(apart(Euler::intrinsic(order).rotation(angles), about_moved) < 2e-6, "{order:?}");
    }
    let nalgebras = UnitQuaternion::from_euler_angles(0.3, -0.9, 2.0);
    assert!(apart(Euler::extrinsic(EulerOrder::XYZ).rotation(angles), nalgebras) < 2e-6);
}

#[test]
fn angles_in_range_come_back() {
    let mut rng = Rng::new(1);
    for (euler, [low, high]) in conventions() {
        for _ in 0..100 {
            let angles = [rng.range(-3.1..3.1), rng.range(low + 0.05..high - 0.05), rng.range(-3.1..3.1)];
            let found = euler.angles(euler.rotation(angles));
            assert!((Vector3::from(found) - Vector3::from(angles)).amax() < 2e-5, "{euler:?}: {angles:?}, {found:?}");
        }
    }
}

#[test]
fn the_rotation_comes_back_at_and_near_gimbal_lock() {
    let mut rng = Rng::new(2);
    for (euler, locks) in conventions() {
        for offset in [0.0, 1e-7, -1e-6, 1e-6, 1e-5, -1e-4, 1e-3, -1e-2] {
            for lock in locks.repeat(10) {
                let rotation = euler.rotation([rng.range(-PI..PI), lock + offset, rng.range(-PI..PI)]);
                let angles = euler.angles(rotation);
                assert!(apart(euler.rotation(angles), rotation) < 3e-6, "{euler:?} at {lock} + {offset}");
                assert!(offset != 0.0 || angles[2] == 0.0, "{euler:?}: {angles:?}");
            }
        }
    }
}
