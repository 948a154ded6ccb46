use throng_math::{CatmullRom, Point3, SplineSettings, Vector3};
use throng_steering::behavior::{Behavior, FollowFlow, FollowRoute, FollowTrail, Route, Trail};
use throng_steering::{Control, Limits, Mover, SteeringError};

use crate::trial::{DT, assert_near, at, end, least, most, run, run_at, walker};

#[test]
fn a_route_that_crosses_itself_is_followed_in_order_to_its_end() {
    let corners = [at(0.0, 0.0), at(10.0, 0.0), at(10.0, 5.0), at(5.0, 5.0), at(5.0, -5.0)];
    let route = Route::polyline(corners).unwrap();
    for (dt, prediction) in [(DT, 0.0), (DT, 0.3), (0.1, 0.0), (0.1, 0.3)] {
        let mut follow = FollowRoute::new(&route).with_prediction(prediction);
        let track = run_at(dt, walker(-1.0, 1.0), 25.0, &mut follow);
        let passed =
            corners.map(|corner| track.iter().position(|mover| (mover.position - corner).norm() < 0.8).unwrap());
        assert!(passed.is_sorted(), "{passed:?}");
        assert!((end(&track).position - corners[4]).norm() < 0.05 && end(&track).velocity.norm() < 0.02);
        assert_near(follow.progress(), 30.0, 0.05);
    }
}

#[test]
fn prediction_keeps_a_fast_mover_from_swinging_wide() {
    let route = Route::polyline([at(0.0, 0.0), at(20.0, 0.0), at(20.0, 20.0)]).unwrap();
    let runner = Mover::new(Point3::origin(), Limits::default().with_max_speed(5.0));
    let wide = |prediction| {
        let track = run(runner, 12.0, &mut FollowRoute::new(&route).with_prediction(prediction));
        most(&track, |mover| mover.position.x - 20.0)
    };
    assert!(wide(0.0) > 1.0 && wide(0.9) < 0.3, "{} {}", wide(0.0), wide(0.9));
}

#[test]
fn a_flyer_laps_a_closed_spline_close_to_the_true_curve() {
    let posts = [[0.0, 0.0, 0.0], [8.0, 3.0, 0.0], [9.0, 0.0, 7.0], [0.0, 4.0, 6.0]].map(Point3::from);
    let curve = CatmullRom::new(&posts, SplineSettings::default().with_closed(true)).unwrap();
    let mut follow = FollowRoute::new(Route::spline(&curve)).with_prediction(0.1);
    assert_near(follow.route().length(), curve.length(), 0.01);
    let track = run(Mover::new(posts[0], Limits::default().with_flies(true)), 60.0, &mut follow);
    assert!(most(&track, |bird| (curve.position(curve.nearest(bird.position)) - bird.position).norm()) < 0.2);
    let laps = track.windows(2).filter(|pair| pair[0].position.x < 4.0 && pair[1].position.x >= 4.0).count();
    assert_eq!(laps, (120.0 / curve.length()).ceil() as usize);
    assert!(!Route::spline(&CatmullRom::new(&posts, SplineSettings::default()).unwrap()).is_loop());
}

#[test]
fn routes_of_no_length_work_and_bad_ones_are_refused() {
    for points in [vec![at(2.0, 1.0)], vec![at(2.0, 1.0); 3]] {
        let track = run(walker(0.0, 0.0), 8.0, &mut FollowRoute::new(Route::polyline(points).unwrap()));
        assert!((end(&track).position - at(2.0, 1.0)).norm() < 0.05);
    }
    assert_eq!(Route::polyline([]), Err(SteeringError::EmptyRoute));
    assert_eq!(Route::polyline([at(f32::NAN, 0.0)]), Err(SteeringError::NotFinite("route")));
}

#[test]
fn reading_a_vortex_ahead_keeps_a_mover_on_its_circle() {
    let vortex = |point: Point3<f32>| Some(Vector3::y().cross(&point.coords));
    let radius = |prediction| {
        let mover = walker(4.0, 0.0).with_velocity(-Vector3::z() * 2.0);
        let mut following = FollowFlow::new(vortex);
        following.prediction = prediction;
        end(&run(mover, 20.0, &mut following)).position.coords.norm()
    };
    assert_near(radius(None), 4.0, 0.25);
    assert!(radius(Some(0.0)) > 6.0);
    assert_eq!(FollowFlow::new(|_| None).steer(&walker(0.0, 0.0), DT), Control::NONE);
}

#[test]
fn a_hound_follows_crumbs_round_a_bend_until_they_fade() {
    let way = Route::polyline([at(0.0, 0.0), at(10.0, 0.0), at(10.0, 10.0)]).unwrap();
    let mut trail = Trail::new(0.5, 30.0).unwrap();
    for step in 0..=80_u8 {
        trail.fade(0.25).unwrap();
        trail.mark(way.position(f32::from(step) * 0.25 + 1e-3 * f32::from(step))).unwrap();
    }
    assert_near(trail.crumbs().next().unwrap().freshness, 1.0 / 3.0, 1e-4);
    let last = trail.crumbs().next_back().unwrap().position;
    let track = run(walker(0.0, 0.5), 20.0, &mut FollowTrail::new(&trail));
    assert!(least(&track, |hound| (hound.position - at(10.0, 0.0)).norm()) < 0.6);
    assert!((end(&track).position - last).norm() < 0.06);

    trail.fade(15.0).unwrap();
    assert_eq!(FollowTrail::new(&trail).steer(&walker(0.0, 0.5), DT), Control::NONE);
    trail.fade(15.1).unwrap();
    assert_eq!(trail.crumbs().len(), 0);
}
