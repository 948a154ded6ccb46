use throng_math::{Point3, Ray, Rng, Vector3};
use throng_physics::{Body, Filter, Placement, Shape};

use crate::scene::{assert_near, cube, floored, run, weightless};

#[test]
fn the_pieces_fill_the_whole_and_keep_its_mass_and_momentum() {
    for seed in 0..12 {
        let (mut physics, mut rng) = (weightless(), Rng::new(seed));
        let shape = Shape::cuboid(Vector3::new(1.0, 0.6, 2.0)).unwrap();
        let placement = Placement::new(Vector3::new(40.0, 2.0, 0.0), Vector3::repeat(seed as f32));
        let prop = Body::dynamic(shape, 24.0).with_placement(placement).with_velocity(Vector3::x() * 3.0);
        let prop = physics.add(&prop.with_spin(Vector3::y())).unwrap();
        let whole = physics.clone();
        assert_eq!(physics.shatter(prop, 7, &mut rng).unwrap().len(), 7);
        assert!(physics.body(prop).is_none());
        assert_near(physics.bodies().map(|(_, piece)| piece.mass).sum(), 24.0, 1e-3);
        let momentum: Vector3<f32> = physics.bodies().map(|(_, piece)| piece.velocity * piece.mass).sum();
        assert!((momentum - Vector3::x() * 72.0).norm() < 0.01);
        for _ in 0..30 {
            let inside = placement * Point3::new(rng.range(-0.4..0.4), rng.range(-0.2..0.2), rng.range(-0.9..0.9));
            let ray = Ray::new(inside + Vector3::y() * 9.0, -Vector3::y());
            let [before, after] =
                [&whole, &physics].map(|world| world.cast_ray(&ray, 20.0, Filter::default()).unwrap());
            assert_near(after.unwrap().t, before.unwrap().t, 1e-3);
        }
    }
}

#[test]
fn a_shattered_crate_falls_apart_without_exploding() {
    let (mut physics, floor) = floored();
    let prop = physics.add(&Body::dynamic(cube(1.0), 20.0).at(Point3::new(0.0, 2.0, 0.0))).unwrap();
    assert!(
        physics.shatter(floor, 4, &mut Rng::new(0)).is_err() && physics.shatter(prop, 0, &mut Rng::new(0)).is_err()
    );
    let pieces = physics.shatter(prop, 8, &mut Rng::new(0)).unwrap();
    run(&mut physics, 300);
    for piece in pieces {
        let bounds = physics.bounds(piece).unwrap();
        assert!(physics.body(piece).unwrap().is_asleep && bounds.center().coords.norm() < 2.5, "{bounds:?}");
    }
}
