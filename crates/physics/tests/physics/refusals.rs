use throng_math::{Point3, Ray, Vector3};
use throng_physics::{
    Body, BodyKind, Controller, ControllerSettings, Filter, Physics, PhysicsError, PhysicsSettings, Placement, Shape,
};

use crate::scene::{ball, cube, heap, run};

#[test]
fn a_refused_call_leaves_the_world_to_go_on_as_it_would_have() {
    let (mut physics, bodies) = heap();
    let (live, stale, nan) = (bodies[0], bodies[1], Vector3::repeat(f32::NAN));
    physics.remove(stale).unwrap();
    physics.add(&ball(0.2, 1.0, [5.0, 1.0, 0.0])).unwrap();
    run(&mut physics, 30);
    let mut untouched = physics.clone();

    let message = physics.add(&Body::dynamic(cube(1.0), 0.0)).unwrap_err().to_string();
    assert_eq!(message, "the mass is 0, but must be from 0.0001 to 1000000000");
    let wrong_kind = PhysicsError::WrongKind { found: BodyKind::Dynamic, needed: BodyKind::Kinematic };
    assert_eq!(physics.move_to(live, &Placement::identity()), Err(wrong_kind));
    let with_stale = [
        physics.remove(stale),
        physics.add_torque(stale, Vector3::x()),
        physics.teleport(stale, &Placement::identity()),
    ];
    assert!(
        with_stale.iter().all(|outcome| *outcome == Err(PhysicsError::NoSuchBody)) && physics.body(stale).is_none()
    );
    let with_nan = [
        physics.add(&ball(1.0, 1.0, [f32::NAN; 3])).map(drop),
        physics.add(&ball(1.0, 1.0, [0.0; 3]).with_spin(nan)).map(drop),
        physics.add_force(live, nan, None),
        physics.apply_impulse(live, Vector3::x(), Some(nan.into())),
        physics.set_velocity(live, Vector3::x(), nan),
        physics.teleport(live, &Placement::from(nan)),
        physics.advance(f32::NAN, |_| {}).map(drop),
        physics.cast_ray(&Ray::new(Point3::origin(), nan), 1.0, Filter::default()).map(drop),
        Controller::new(&mut physics, nan.into(), ControllerSettings::default()).map(drop),
    ];
    assert!(with_nan.iter().all(|outcome| matches!(outcome, Err(PhysicsError::OutOfRange(_)))), "{with_nan:?}");

    run(&mut physics, 60);
    run(&mut untouched, 60);
    assert_eq!(physics.state_hash(), untouched.state_hash());
}

#[test]
fn shapes_with_no_size_are_refused() {
    let flat = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 0.0, 1.0], [1.0, 0.0, 1.0]].map(Point3::from);
    for points in [&flat[..], &flat[..2], &[flat[0]; 5], &[]] {
        assert_eq!(Shape::convex_hull(points).unwrap_err(), PhysicsError::EmptyShape);
    }
    assert_eq!(Shape::mesh(&[[flat[0]; 3]]).unwrap_err(), PhysicsError::EmptyShape);
    assert!(
        Shape::ball(0.0).is_err() && Shape::cuboid(Vector3::x()).is_err() && Shape::cylinder(1.0, f32::NAN).is_err()
    );
    let sheet = Shape::mesh(&[[flat[0], flat[1], flat[2]]]).unwrap();
    assert_eq!(Body::dynamic(sheet, 1.0).check(), Err(PhysicsError::NotSolid));
    assert!(Physics::new(PhysicsSettings::default().with_step(1.0)).is_err());
}
