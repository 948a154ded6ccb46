use throng_math::{Point2, Point3, Ray, Rng, Vector3};
use throng_physics::{Body, Filter, Placement, Shape};
use throng_spatial::HeightField;

use crate::scene::{assert_near, ball, block, empty, run};

#[test]
fn casts_see_additions_teleports_and_removals_before_any_step() {
    let (mut physics, ray) = (empty(), Ray::new(Point3::origin(), Vector3::x() * 2.0));
    let wall = physics.add(&block([8.0, -5.0, -5.0], [9.0, 5.0, 5.0])).unwrap();
    let stone = physics.add(&ball(1.0, 1.0, [5.0, 0.0, 0.0])).unwrap();
    let first = |physics: &throng_physics::Physics, filter| {
        physics.cast_ray(&ray, f32::INFINITY, filter).unwrap().map(|hit| (hit.body, hit.t, hit.normal))
    };
    assert_eq!(first(&physics, Filter::default()), Some((stone, 2.0, -Vector3::x())));
    assert_eq!(first(&physics, Filter::default().with_skip_dynamic(true)), Some((wall, 4.0, -Vector3::x())));
    physics.teleport(stone, &Placement::translation(20.0, 0.0, 0.0)).unwrap();
    assert_eq!(first(&physics, Filter::default().with_except(Some(wall))), Some((stone, 9.5, -Vector3::x())));
    [wall, stone].into_iter().try_for_each(|id| physics.remove(id)).unwrap();
    assert_eq!(first(&physics, Filter::default()), None);
}

#[test]
fn a_cast_ball_meets_another_where_pythagoras_says() {
    let mut physics = empty();
    physics.add(&ball(3.0, 1.0, [10.0, 3.0, 0.0])).unwrap();
    let cast =
        physics.cast_shape(&Shape::ball(2.0).unwrap(), &Placement::identity(), Vector3::x() * 12.0, Filter::default());
    let hit = cast.unwrap().unwrap();
    assert_near(hit.t, 0.5, 1e-4);
    assert!(
        (hit.normal - Vector3::new(-0.8, -0.6, 0.0)).norm() < 1e-3
            && (hit.point - Point3::new(7.6, 1.2, 0.0)).norm() < 1e-2
    );
}

#[test]
fn a_height_field_has_the_same_ground_as_throng_spatials_and_holds_a_ball_up() {
    let mut rng = Rng::new(2);
    let field =
        HeightField::new(Point2::new(30.0, -7.0), 2.0, 9, (0..54).map(|_| rng.range(3.0..4.0)).collect()).unwrap();
    let mut physics = empty();
    physics.add(&Body::fixed(Shape::height_field(&field).unwrap())).unwrap();
    for _ in 0..200 {
        let above = Point3::new(rng.range(30.0..46.0), 9.0, rng.range(-7.0..3.0));
        let hit = physics.cast_ray(&Ray::new(above, -Vector3::y()), 20.0, Filter::default()).unwrap().unwrap();
        assert_near(hit.point.y, field.height_at(above.x, above.z).unwrap(), 1e-3);
    }
    let id =
        physics.add(&ball(0.3, 1.0, [38.0, 6.0, -2.0]).with_linear_damping(1.0).with_angular_damping(5.0)).unwrap();
    run(&mut physics, 200);
    let rest = physics.body(id).unwrap().position();
    assert_near(rest.y - field.height_at(rest.x, rest.z).unwrap(), 0.31, 0.04);
}
