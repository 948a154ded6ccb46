use throng_collision::sprite::{BitMask, Hexagon, PlatformerBody, SpriteError, Touching};
use throng_math::{Point2, Rng, Vector2};

type Point = Point2<f32>;

/// A metre wide and two high. Its feet are 0.25 from its middle, so it walks up slopes of 4 in 1.
fn body(x: f32, y: f32) -> PlatformerBody {
    PlatformerBody::new(Hexagon::new(1.0, 2.0), Point::new(x, y)).unwrap()
}

fn go(body: &mut PlatformerBody, x: f32, y: f32, world: impl Fn(Point) -> bool) -> Touching {
    body.move_by(Vector2::new(x, y), world).unwrap()
}

#[track_caller]
fn assert_at(body: &PlatformerBody, x: f32, y: f32) {
    assert!((body.position() - Point::new(x, y)).amax() < 0.005, "{} is not {x}, {y}", body.position());
}

#[test]
fn it_stops_at_each_thin_side_of_a_room_at_any_speed() {
    let room = |point: Point| (5.0..5.07).contains(&point.coords.amax());
    let ends = [[0.0, -5.0], [0.0, 3.0], [-4.5, 0.0], [4.5, 0.0]];
    for (side, [x, y]) in ends.into_iter().enumerate() {
        for speed in [1.5, 1e3, 1e37] {
            let mut body = body(0.0, 0.0);
            let touching = go(&mut body, x * speed, y * speed, room);
            assert_at(&body, x, y);
            assert_eq!(
                [touching.floor, touching.ceiling, touching.left, touching.right],
                [0, 1, 2, 3].map(|i| i == side)
            );
            assert_eq!(body.sense(room), touching);
        }
    }
}

#[test]
fn it_keeps_to_slopes_both_ways_at_any_pace() {
    for (slope, pace) in [(0.2, 0.01), (1.0, 0.3), (3.0, 0.1), (-1.0, 0.3), (-3.0, 0.02)] {
        let hill = |point: Point| point.y < point.x * slope;
        let mut body = body(0.0, 0.25 * f32::abs(slope) + 0.001);
        for tick in 1..=50 {
            let touching = go(&mut body, pace, -0.01, hill);
            assert!(touching.floor && !touching.right);
            assert_at(&body, pace * tick as f32, pace * tick as f32 * slope + 0.25 * slope.abs());
        }
    }
}

#[test]
fn a_slope_steeper_than_its_edge_is_a_wall_that_it_slides_down() {
    let cliff = |point: Point| point.y < (point.x * 8.0).max(0.0);
    let (mut walker, mut faller) = (body(-2.0, 0.0), body(0.0, 4.0));
    assert!(go(&mut walker, 5.0, 0.0, cliff).right && go(&mut faller, 0.0, -9.0, cliff).floor);
    assert_at(&walker, -0.375, 0.0);
    assert_at(&faller, -0.375, 0.0);
}

#[test]
fn it_takes_steps_up_to_its_step_height() {
    for (height, x, y) in [(0.5, 3.0, 0.5), (0.6, 0.75, 0.0), (1.1, 0.5, 0.0), (-0.5, 3.0, -0.5), (-0.6, 3.0, 0.0)] {
        let mut body = body(0.0, 0.0);
        let touching = go(&mut body, 3.0, 0.0, |point| point.y < if point.x > 1.0 { height } else { 0.0 });
        assert_at(&body, x, y);
        assert_eq!((touching.right, touching.floor), (x < 3.0, height > -0.6), "{height}");
    }
}

#[test]
fn a_jump_leaves_the_floor_and_slips_round_a_corner_that_misses_the_head() {
    let shelf = |point: Point| point.y < 0.0 || (point.x > 0.0 && (3.0..4.0).contains(&point.y));
    let (mut grazing, mut under) = (body(-0.3, 0.0), body(-0.2, 0.0));
    assert_eq!(go(&mut grazing, 0.0, 5.0, shelf), Touching::default());
    assert!(go(&mut under, 0.0, 5.0, shelf).ceiling);
    assert_at(&grazing, -0.5, 5.0);
    assert_at(&under, -0.2, 1.0);
}

#[test]
fn a_lift_carries_it_until_it_is_crushed() {
    let mut body = body(0.0, 0.0);
    assert!(go(&mut body, 0.0, 0.0, |point| point.y < 0.7 || point.y > 3.0).floor);
    assert!(go(&mut body, 1.0, 0.0, |point| point.y < 1.2 || point.y > 3.0).crushed);
    assert_at(&body, 0.0, 0.7);
}

#[test]
fn in_random_caves_it_stays_out_of_the_rock_and_senses_what_is_there() {
    let (mut rng, mut landings) = (Rng::new(1), 0);
    for centre in [Point::origin(), Point::new(5000.0, -3000.0)].repeat(10) {
        let is_rock = |x: u32, y: u32| x.is_multiple_of(12) || y.is_multiple_of(12) || (x != 6 && rng.chance(0.25));
        let tiles = BitMask::from_fn(13, 13, is_rock).unwrap();
        let cave = tiles.at(centre).with_scale(2.5, 2.5).with_rotation(rng.range(-0.5..0.5));
        let (rock, mut body) = (|point| cave.contains(point), body(centre.x, centre.y - 1.0));
        for _ in 0..200 {
            let (mut touching, [x, y]) = (Touching::default(), [rng.range(-2.0..2.0), rng.range(-2.0..1.5)]);
            assert_eq!(allocation_counter::measure(|| touching = go(&mut body, x, y, rock)).count_total, 0);
            assert!(!touching.crushed && !body.points().into_iter().any(rock));
            assert!((body.position() - centre).norm() < 20.0);
            let below = |depth: f32| body.points().map(|point| rock(point - Vector2::y() * depth));
            assert!(touching.floor || below(1.0 / 256.0)[..2] == [false; 2]);
            assert!(!touching.floor || (1..=32).any(|look| below(look as f32 / 512.0).contains(&true)));
            landings += u32::from(touching.floor);
        }
    }
    assert!(landings > 400, "{landings}");
}

#[test]
fn bad_shapes_and_motions_are_refused() {
    let good = Hexagon::new(1.0, 2.0);
    for (shape, field) in [
        (Hexagon::new(f32::NAN, 1.0), "width"),
        (Hexagon::new(1.0, 0.0), "height"),
        (good.with_stance(1.5), "stance"),
        (good.with_step_height(1.0), "step height"),
        (good.with_resolution(1e-9), "resolution"),
    ] {
        let error = PlatformerBody::new(shape, Point::origin()).unwrap_err();
        assert!(matches!(error, SpriteError::OutOfRange(it) if it.name.ends_with(field)), "{error}");
    }
    assert_eq!(PlatformerBody::new(good, Point::new(f32::INFINITY, 0.0)), Err(SpriteError::NotFinite));
    let mut body = body(1.0, 2.0);
    assert_eq!(body.move_by(Vector2::new(f32::NAN, 0.0), |_| false), Err(SpriteError::NotFinite));
    assert_at(&body, 1.0, 2.0);
}
