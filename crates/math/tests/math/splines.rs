use std::f32::consts::TAU;

use throng_math::{CatmullRom, Point3, Rng, SplineError, SplineSettings, heading};

use crate::random_point;

fn every_shape() -> impl Iterator<Item = (Vec<Point3<f32>>, CatmullRom)> {
    let mut rng = Rng::new(1);
    (0..24).map(move |case| {
        let points: Vec<_> = (0..3 + case % 5).map(|_| random_point(&mut rng)).collect();
        let settings = SplineSettings::default().with_closed(case & 1 == 0).with_centripetal(case & 2 == 0);
        let curve = CatmullRom::new(&points, settings).unwrap();
        (points, curve)
    })
}

fn polyline(curve: &CatmullRom, end: f32) -> Vec<Point3<f32>> {
    (0..=4000_u16).map(|step| curve.position(end * f32::from(step) / 4000.0)).collect()
}

#[test]
fn it_passes_through_its_points_without_a_kink() {
    for (points, curve) in every_shape() {
        for (knot, point) in points.iter().enumerate().map(|(knot, point)| (knot as f32, point)) {
            assert!((curve.position(knot) - point).norm() < 1e-5);
            assert!(curve.tangent(knot - 1e-5).angle(&curve.tangent(knot + 1e-5)) < 0.01);
        }
        assert!(((curve.position(0.51) - curve.position(0.49)) / 0.02 - curve.tangent(0.5)).norm() < 0.01);
    }
}

#[test]
fn it_matches_the_barry_goldman_pyramid() {
    let mut rng = Rng::new(2);
    for centripetal in [false, true] {
        let points = [(); 4].map(|()| random_point(&mut rng));
        let mut knots = [0.0; 4];
        for i in 1..4 {
            knots[i] = knots[i - 1] + if centripetal { (points[i] - points[i - 1]).norm().sqrt() } else { 1.0 };
        }
        let t = knots[1] + 0.3 * (knots[2] - knots[1]);
        let mix = |a: Point3<f32>, b, from: usize, to: usize| a.lerp(&b, (t - knots[from]) / (knots[to] - knots[from]));
        let [a, b, c] = [0, 1, 2].map(|i| mix(points[i], points[i + 1], i, i + 1));
        let expected = mix(mix(a, b, 0, 2), mix(b, c, 1, 3), 1, 2);

        let curve = CatmullRom::new(&points, SplineSettings::default().with_centripetal(centripetal)).unwrap();
        assert!((curve.position(1.3) - expected).norm() < 1e-5);
    }
}

#[test]
fn a_ring_of_points_is_as_long_as_its_circle_and_goes_round_again() {
    let ring: Vec<_> =
        (0..64_u8).map(|step| (heading::direction(TAU * f32::from(step) / 64.0) * 10.0).into()).collect();
    let curve = CatmullRom::new(&ring, SplineSettings::default().with_closed(true)).unwrap();
    assert!((curve.length() - 10.0 * TAU).abs() < 1e-3);
    assert!((curve.parameter_at(-0.25 * curve.length()) - 48.0).abs() < 1e-3);
    assert_eq!(curve.position(66.0), ring[2]);
}

#[test]
fn arc_length_matches_a_fine_polyline_and_can_be_inverted() {
    for (_, curve) in every_shape() {
        for parameter in [0.0, 0.37, 1.0, 1.81, curve.end()] {
            let measured: f32 = polyline(&curve, parameter).windows(2).map(|ends| (ends[1] - ends[0]).norm()).sum();
            assert!((curve.distance_at(parameter) - measured).abs() <= 2e-4 * measured);
            assert!((curve.parameter_at(curve.distance_at(parameter)) - parameter).abs() < 1e-4);
        }
    }
}

#[test]
fn no_point_of_the_curve_is_nearer_than_the_nearest() {
    let mut rng = Rng::new(3);
    for (_, curve) in every_shape() {
        let all = polyline(&curve, curve.end());
        for point in [(); 20].map(|()| random_point(&mut rng)) {
            let least = all.iter().map(|on| (on - point).norm()).fold(f32::MAX, f32::min);
            assert!((curve.position(curve.nearest(point)) - point).norm() <= least + 1e-4);
        }
    }
}

#[test]
fn repeated_points_are_fine_and_bad_ones_are_refused() {
    let along_x = |xs: &[f32]| {
        CatmullRom::new(&xs.iter().map(|&x| Point3::new(x, 0.0, 0.0)).collect::<Vec<_>>(), SplineSettings::default())
    };
    assert!((along_x(&[0.0, 0.0, 2.0, 2.0, 5.0]).unwrap().length() - 5.0).abs() < 1e-5);
    let dot = along_x(&[1.0, 1.0]).unwrap();
    assert_eq!((dot.length(), dot.position(dot.parameter_at(3.0)).x, dot.position(f32::NAN).x), (0.0, 1.0, 1.0));
    assert_eq!(along_x(&[1.0]), Err(SplineError::TooFewPoints));
    assert_eq!(along_x(&[1.0, f32::NAN]), Err(SplineError::NotFinite));
}
