//! The z-buffer against rays.

use throng_math::simd::supported_levels;
use throng_math::{Aabb, Matrix4, Point3, Ray, Rng, Vector3, scalar};
use throng_spatial::TriangleMesh;
use throng_visibility::occlusion::{DepthBuffer, DepthSettings, Lens, Occluders};

type Triangle = [Point3<f32>; 3];

const NEAR: f32 = 0.1;

/// A quarter turn wide and high.
fn lens(eye: Point3<f32>, ahead: Vector3<f32>) -> Lens {
    let turn = Matrix4::look_at_rh(&Point3::origin(), &ahead.into(), &Vector3::y());
    Lens::new(eye, &(Matrix4::new_perspective(1.0, 90_f32.to_radians(), NEAR, 1e4) * turn), NEAR)
}

fn wall([west, east]: [f32; 2], [bottom, top]: [f32; 2], z: f32) -> [Triangle; 2] {
    let [a, b, c, d] = [(west, bottom), (east, bottom), (east, top), (west, top)].map(|(x, y)| Point3::new(x, y, z));
    [[a, b, c], [a, c, d]]
}

fn seen_from_the_origin(triangles: &[Triangle]) -> DepthBuffer {
    let mut buffer = DepthBuffer::default();
    buffer.draw(&Occluders::new(triangles), &lens(Point3::origin(), -Vector3::z()));
    buffer
}

fn cube(middle: [f32; 3], reach: f32) -> Aabb {
    Aabb::around([middle.into()]).grown(reach)
}

fn street(rng: &mut Rng) -> Vec<Triangle> {
    let house = |_| {
        let (corner, heading) =
            (Vector3::new(rng.range(-30.0..30.0), 0.0, rng.range(-30.0..30.0)), rng.range(0.0..3.0));
        let size = Vector3::from_fn(|_, _| rng.range(2.0..9.0));
        let at = move |bits: usize| {
            let offset = Vector3::from_fn(|axis, _| (bits >> axis & 1) as f32 * size[axis]);
            Point3::from(corner + Matrix4::from_scaled_axis(Vector3::y() * heading).transform_vector(&offset))
        };
        let faces = [[0, 1, 3, 2], [4, 5, 7, 6], [0, 2, 6, 4], [1, 3, 7, 5], [2, 3, 7, 6]];
        faces.into_iter().flat_map(move |[a, b, c, d]| [[a, b, c].map(at), [a, c, d].map(at)])
    };
    (0..40).flat_map(house).collect()
}

/// 60 m square, in `2 half` cells each way.
fn terrain(half: i16) -> Vec<Triangle> {
    let at = |(x, z): (i16, i16)| {
        let [x, z] = [x, z].map(|steps| f32::from(steps) * 30.0 / f32::from(half));
        Point3::new(x, 6.0 * scalar::sin(x * 0.25) * scalar::sin(z * 0.2), z)
    };
    let cells =
        (-half..half).flat_map(|x| (-half..half).map(move |z| [(x, z), (x, z + 1), (x + 1, z + 1), (x + 1, z)]));
    cells.map(|cell| cell.map(at)).flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).collect()
}

fn hills(_: &mut Rng) -> Vec<Triangle> {
    terrain(20)
}

fn heap(rng: &mut Rng) -> Vec<Triangle> {
    let mut near = |place: Point3<f32>, reach: f32| place + Vector3::from_fn(|_, _| rng.range(-reach..reach));
    let places: Vec<_> = (0..300).map(|_| near(Point3::origin(), 25.0)).collect();
    places.into_iter().map(|place| [(); 3].map(|()| near(place, 9.0))).collect()
}

/// Tests points in view, and returns the share of the hidden ones that the buffer rejects.
fn share_culled(triangles: &[Triangle], shift: Vector3<f32>, settings: DepthSettings, rng: &mut Rng) -> f32 {
    let triangles: Vec<Triangle> = triangles.iter().map(|triangle| triangle.map(|corner| corner + shift)).collect();
    let (occluders, mesh) = (Occluders::new(&triangles), TriangleMesh::new(&triangles).unwrap());
    let (mut buffer, mut hidden, mut culled) = (DepthBuffer::new(settings), 0, 0);
    for _ in 0..12 {
        let eye = Point3::new(rng.range(-20.0..20.0), rng.range(0.2..3.0), rng.range(-20.0..20.0)) + shift;
        let ahead = Vector3::new(rng.range(-1.0..1.0), 0.0, rng.range(-1.0..1.0)).normalize();
        buffer.draw(&occluders, &lens(eye, ahead));
        for _ in 0..3000 {
            let way = ahead + ahead.cross(&Vector3::y()) * rng.range(-0.99..0.99) + Vector3::y() * rng.range(-0.5..0.5);
            let point = eye + way * rng.range(1.0..50.0);
            let is_hidden = mesh.any_hit(&Ray::new(eye, point - eye), 1.0).is_some();
            let is_culled = !buffer.may_see(&Aabb::new(point, point));
            assert!(is_hidden || !is_culled, "{point} is in plain view of {eye}");
            (hidden, culled) = (hidden + u32::from(is_hidden), culled + u32::from(is_culled));
        }
    }
    culled as f32 / hidden as f32
}

#[test]
fn what_a_ray_reaches_is_kept_and_most_of_the_rest_is_not() {
    let mut rng = Rng::new(1);
    for scene in [street, hills, heap] {
        for shift in [Vector3::zeros(), Vector3::new(5000.0, 100.0, -5000.0)] {
            let share = share_culled(&scene(&mut rng), shift, DepthSettings::default(), &mut rng);
            assert!(share > 0.9, "{share}");
        }
    }
}

#[test]
fn a_coarse_buffer_with_few_triangles_is_still_conservative() {
    let (mut rng, settings) = (Rng::new(2), DepthSettings::default().with_size([21, 13]).with_max_triangles(150));
    for scene in [street, hills, heap] {
        let share = share_culled(&scene(&mut rng), Vector3::zeros(), settings, &mut rng);
        assert!(share > 0.3, "{share}");
    }
}

#[test]
fn dense_terrain_hides_by_a_stand_in_but_not_from_an_eye_below_it() {
    let settings = DepthSettings::default().with_max_triangles(20_000);
    let share = share_culled(&terrain(130), Vector3::zeros(), settings, &mut Rng::new(4));
    assert!(share > 0.4, "{share}");
}

#[test]
fn dense_terrain_with_one_hole_passes_sight_through_it() {
    let mut triangles = terrain(130);
    let hole = Aabb::around(triangles.remove(triangles.len() / 2 + 260));
    let (middle, mut buffer) =
        (hole.min + hole.size().component_mul(&Vector3::new(0.25, 0.5, 0.75)), DepthBuffer::default());
    let way = Vector3::new(0.01, -1.0, 0.0);
    buffer.draw(&Occluders::new(&triangles), &lens(middle - way, way));
    assert!(buffer.may_see(&Aabb::around([middle + way * 9.0])));
}

#[test]
fn a_wall_with_t_junctions_has_no_cracks_but_a_slit_of_a_millimetre_passes_sight() {
    let sees_through = |gap: f32| {
        let courses = (-4..4_i8).map(f32::from).flat_map(|y| wall([0.1 + gap, 4.0], [y, y + 1.0], -5.0));
        let triangles: Vec<_> = courses.chain(wall([-4.0, 0.1], [-4.0, 4.0], -5.0)).collect();
        seen_from_the_origin(&triangles).may_see(&cube([0.0, 0.0, -10.0], 3.0))
    };
    assert!(!sees_through(0.0) && sees_through(0.001));
}

#[test]
fn a_wall_hides_neither_itself_nor_anything_when_the_near_plane_cuts_it_away() {
    let buffer = seen_from_the_origin(&wall([-9.0, 9.0], [-9.0, 9.0], -5.0));
    assert!(buffer.may_see(&cube([0.3, 0.2, -5.0], 0.0)) && !buffer.may_see(&cube([0.3, 0.2, -5.05], 0.0)));
    assert!(seen_from_the_origin(&wall([-9.0, 9.0], [-9.0, 9.0], -0.09)).may_see(&cube([0.0, 0.0, -5.0], 0.1)));
}

#[test]
fn an_opening_at_the_edge_of_the_picture_shows_what_is_behind_it() {
    let buffer = seen_from_the_origin(&wall([-9.0, 4.999], [-9.0, 9.0], -5.0));
    assert!(buffer.may_see(&cube([10.5, 0.0, -10.0], 0.6)) && !buffer.may_see(&cube([8.0, 0.0, -10.0], 0.6)));
}

#[test]
fn numbers_that_are_not_finite_hide_nothing() {
    let (solid, behind) = (wall([-9.0, 9.0], [-9.0, 9.0], -5.0), cube([0.0, 0.0, -10.0], 1.0));
    assert!(seen_from_the_origin(&wall([-9.0, f32::NAN], [-9.0, 9.0], -5.0)).may_see(&behind));
    let mut buffer = seen_from_the_origin(&solid);
    assert!(!buffer.may_see(&behind) && buffer.may_see(&behind.grown(f32::INFINITY)));
    buffer.draw(&Occluders::new(&solid), &lens(Point3::new(f32::NAN, 0.0, 0.0), -Vector3::z()));
    assert!(buffer.may_see(&behind));
}

#[test]
fn every_instruction_set_agrees_and_a_warm_buffer_allocates_nothing() {
    let mut rng = Rng::new(3);
    let (occluders, lens) = (Occluders::new(&street(&mut rng)), lens(Point3::new(0.0, 2.0, 40.0), -Vector3::z()));
    let boxes: Vec<_> = (0..500).map(|_| cube([rng.range(-30.0..30.0), 1.0, rng.range(-30.0..30.0)], 0.5)).collect();
    let answers = supported_levels().into_iter().map(|level| {
        let mut buffer = DepthBuffer::default().with_level(level);
        buffer.draw(&occluders, &lens);
        assert_eq!(allocation_counter::measure(|| _ = buffer.draw(&occluders, &lens)).count_total, 0);
        boxes.iter().map(|bounds| buffer.may_see(bounds)).collect::<Vec<_>>()
    });
    let answers: Vec<_> = answers.collect();
    assert!(answers.iter().all(|other| *other == answers[0]));
    assert!(answers[0].contains(&true) && answers[0].contains(&false));
}
