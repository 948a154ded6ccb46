use throng_math::{Point3, Rng, Vector3, closest};
use throng_spatial::TriangleMesh;
use throng_steering::behavior::{AvoidObstacles, AvoidWalls, Behavior, Hide, Obstacle, Seek, Wander};
use throng_steering::{Limits, Mover, combine};

use crate::trial::{DT, at, end, least, most, run, run_at, walker};

fn gap(mover: &Mover, obstacles: &[Obstacle]) -> f32 {
    obstacles.iter().map(|rock| mover.offset_to(rock.center).norm() - rock.radius).fold(f32::INFINITY, f32::min)
}

#[test]
fn a_seeker_crosses_a_field_of_rocks_without_touching_one() {
    for seed in 0..24 {
        let mut rng = Rng::new(seed);
        let mut rocks = vec![Obstacle::new(at(5.0, 0.0), 1.5)];
        for (column, row) in (2..6_i8).flat_map(|column| (-2..=2_i8).map(move |row| (column, row))) {
            let place = at(f32::from(column) * 6.0 + rng.range(-1.0..1.0), f32::from(row) * 6.0 + rng.range(-1.0..1.0));
            rocks.push(Obstacle::new(place, rng.range(0.2..1.3)));
        }
        let mut cross = |mover: &Mover, dt| {
            combine::prioritize(
                0.01,
                [AvoidObstacles::new(&rocks).steer(mover, dt), Seek::new(at(38.0, 0.0)).steer(mover, dt)],
            )
        };
        let mover = Mover::new(Point3::origin(), Limits::default().with_flies(seed % 2 == 0));
        let track = run_at(if seed < 12 { DT } else { 0.1 }, mover, 30.0, &mut cross);
        assert!(least(&track, |mover| gap(mover, &rocks)) > 0.3, "seed {seed}");
        assert!(most(&track, |mover| mover.position.x) > 37.5, "seed {seed}");
    }
}

#[test]
fn a_hider_ends_up_out_of_sight_from_anywhere() {
    let rocks = [Obstacle::new(at(5.0, 0.0), 1.0), Obstacle::new(at(-4.0, 6.0), 1.5)];
    let (threat, mut rng) = (at(0.0, 0.0), Rng::new(3));
    for _ in 0..20 {
        let mover = walker(rng.range(-2.0..3.0), rng.range(-8.0..8.0));
        let mut hide = |mover: &Mover, dt| {
            combine::prioritize(
                0.01,
                [AvoidObstacles::new(&rocks).steer(mover, dt), Hide::new(threat, &rocks).steer(mover, dt)],
            )
        };
        let track = run(mover, 20.0, &mut hide);
        let sight = [threat, end(&track).position];
        assert!(rocks.iter().any(|rock| (closest::on_segment(rock.center, sight) - rock.center).norm() < rock.radius));
        assert!(least(&track, |mover| gap(mover, &rocks)) > 0.0);
    }
    assert!(Hide::new(threat, &[]).steer(&walker(1.0, 0.0), DT).acceleration.x > 0.0);
}

#[test]
fn feelers_keep_a_wanderer_moving_inside_a_room_with_a_sharp_corner() {
    let corners = [at(-6.0, -4.0), at(12.0, 0.0), at(-6.0, 4.0)];
    let walls = [0, 1, 2].map(|corner| [corners[corner], corners[(corner + 1) % 3]]);
    for seed in 0..12 {
        let mut wander = Wander::new(Rng::new(seed));
        let mut roam = |mover: &Mover, dt| {
            combine::prioritize(0.01, [AvoidWalls::new(&walls[..]).steer(mover, dt), wander.steer(mover, dt)])
        };
        // The first heads straight into the corner.
        let mover = walker(0.0, 0.0).with_velocity(Vector3::x() * 2.0);
        let dt = if seed % 2 == 0 { DT } else { 0.1 };
        let track = run_at(dt, mover, 60.0, &mut roam);
        let inside = |mover: &Mover| {
            let depths = walls.map(|[start, end]| (mover.position - start).cross(&(end - start).normalize()).y);
            depths.into_iter().fold(f32::INFINITY, f32::min)
        };
        assert!(least(&track, inside) > 0.05, "seed {seed}: {}", least(&track, inside));
        let late = &track[track.len() / 2..];
        assert!(most(late, |mover| mover.position.x) - least(late, |mover| mover.position.x) > 3.0, "seed {seed}");
    }
}

#[test]
fn feelers_keep_a_bird_inside_a_mesh() {
    let tip =
        |axis: usize, signs: usize| Point3::from(Vector3::ith(axis, if signs >> axis & 1 == 0 { 9.0 } else { -9.0 }));
    let octahedron: Vec<_> = (0..8).map(|signs| [0, 1, 2].map(|axis| tip(axis, signs))).collect();
    let cage = TriangleMesh::new(&octahedron).unwrap();
    for seed in 0..6 {
        let mut wander = Wander::new(Rng::new(seed));
        let mut roam = |bird: &Mover, dt| {
            combine::prioritize(0.01, [AvoidWalls::new(&cage).steer(bird, dt), wander.steer(bird, dt)])
        };
        let track = run(Mover::new(Point3::origin(), Limits::default().with_flies(true)), 60.0, &mut roam);
        assert!((6.0..8.8).contains(&most(&track, |bird| bird.position.coords.lp_norm(1))), "seed {seed}");
    }
}
