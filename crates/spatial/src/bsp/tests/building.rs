use throng_math::{Aabb, Point3, Ray, Rng, Vector3, scalar};

use crate::bsp::{Link, build};
use crate::solids::specimens::*;
use crate::{BspError, BspTree};

const UNIT: Aabb = Aabb::new(Point3::new(0.0, 0.0, 0.0), Point3::new(1.0, 1.0, 1.0));

fn area_vector(corners: &[Point3<f32>]) -> Vector3<f32> {
    corners.windows(2).map(|pair| (pair[0] - corners[0]).cross(&(pair[1] - corners[0]))).sum()
}

fn ground(side: usize, height: impl Fn(f32, f32) -> f32) -> Vec<Triangle> {
    let corner = |x: usize, z: usize| Point3::new(x as f32, height(x as f32, z as f32), z as f32);
    let tile = |(x, z)| halves([corner(x, z), corner(x, z + 1), corner(x + 1, z + 1), corner(x + 1, z)]);
    (0..side * side).map(|index| (index % side, index / side)).flat_map(tile).collect()
}

fn assert_rays_agree(tree: &BspTree, mesh: &[Triangle], rng: &mut Rng) {
    let bounds = tree.bounds();
    for _ in 0..40 {
        let mut place = || bounds.center() + vector(rng, 0.6).component_mul(&bounds.size());
        let origin = place();
        let ray = Ray::new(origin, place() - origin);
        assert_same_hit(tree.cast_ray(&ray, f32::INFINITY).map(|hit| hit.t), first_hit(&ray, mesh), &ray);
    }
}

#[test]
fn the_fragments_of_a_polygon_add_up_to_it() {
    let mesh = soup(&mut Rng::new(1), 100, Point3::origin());
    let tree = BspTree::new(&mesh).unwrap();
    let mut missing: Vec<_> = mesh.iter().map(|triangle| area_vector(triangle)).collect();
    tree.for_each_back_to_front(Point3::origin(), |part| missing[part.polygon] -= area_vector(part.corners));
    assert!(tree.fragment_count() > mesh.len() && missing.iter().all(|area| area.norm() < 1e-4));
}

#[test]
fn coplanar_polygons_share_a_node() {
    let mesh = ground(30, |x, z| 0.25 * x - 0.5 * z);
    let tree = BspTree::new(&mesh).unwrap();
    assert_eq!((tree.depth(), tree.fragment_count()), (1, mesh.len()));
    assert_rays_agree(&tree, &mesh, &mut Rng::new(2));
}

#[test]
fn a_large_empty_region_is_next_to_the_root() {
    // A balanced tree would halve the heap, which is nearly all of the polygons.
    let mut mesh: Vec<_> = blocks(&mut Rng::new(3), 30, Point3::origin()).iter().flat_map(cuboid).collect();
    mesh.extend(cuboid(&Aabb::new(Point3::new(99.0, 0.0, 0.0), Point3::new(100.0, 1.0, 1.0))));
    let tree = BspTree::new(&mesh).unwrap();
    assert!((10..95).all(|x| !tree.outer_shape(2).contains(Point3::new(x as f32, 0.5, 0.5))));
    assert!(tree.depth() > 6);
}

#[test]
fn convex_meshes_of_a_thousand_faces_stay_shallow() {
    let mut rng = Rng::new(4);
    for (rings, segments) in [(20, 30), (2, 500)] {
        let turn = turn(&mut rng);
        let mesh: Vec<_> = ball(rings, segments).iter().map(|face| face.map(|corner| turn * corner)).collect();
        let tree = BspTree::new(&mesh).unwrap();
        assert!(tree.depth() < 100, "{}", tree.depth());
        assert_rays_agree(&tree, &mesh, &mut rng);
        for _ in 0..2000 {
            let local = vector(&mut rng, 1.0);
            let size = if rings == 2 { local.xz().norm() + local.y.abs() } else { local.norm() };
            assert!((size - 1.0).abs() < 0.01 || tree.contains(turn * Point3::from(local)) == (size < 1.0));
        }
    }
}

#[test]
fn a_level_of_four_thousand_triangles_is_cut_sparingly() {
    let mut rng = Rng::new(5);
    let mut mesh = ground(34, |x, z| 3.0 * scalar::sin(x * 0.11) * scalar::cos(z * 0.07));
    while mesh.len() < 4000 {
        let (place, turn) =
            (Vector3::new(rng.range(0.0..34.0), rng.range(0.0..9.0), rng.range(0.0..34.0)), turn(&mut rng));
        mesh.extend(cuboid(&UNIT.grown(0.3)).map(|face| face.map(|corner| turn * corner + place)));
    }
    let tree = BspTree::new(&mesh).unwrap();
    assert!(tree.depth() < 80 && tree.fragment_count() < 4 * mesh.len());
    assert_rays_agree(&tree, &mesh, &mut rng);
}

#[test]
fn boxes_of_any_size_work() {
    for size in [1e-30, 1e-3, 1e30, f32::MAX] {
        let tree = BspTree::new(sides(&Aabb::new(UNIT.max * -size, UNIT.max * size))).unwrap();
        assert!(tree.contains(Point3::origin()));
        assert_eq!(tree.cast_ray(&Ray::new(Point3::origin(), Vector3::x() * size), 2.0).map(|hit| hit.t), Some(1.0));
    }
}

#[test]
fn polygons_with_no_area_are_left_out() {
    let (a, b) = (UNIT.min, UNIT.max);
    let tree = BspTree::new([&[][..], &[a], &[a, b], &[a, a, a], &[a, b, b * 2.0]]).unwrap();
    assert_eq!((tree.root, tree.fragment_count()), (Link::Empty, 0));
    assert!(!tree.contains(a) && !tree.outer_shape(0).contains(a));
    assert_eq!(tree.sweep_sphere(&Ray::new(a, b.coords), 1.0, 1.0), None);
}

#[test]
fn a_bent_polygon_is_its_fan() {
    let bent = [[0.0, 0.0, 0.0], [0.0, 0.0, 4.0], [4.0, 1.0, 4.0], [4.0, 0.0, 0.0]].map(Point3::from);
    assert_rays_agree(&BspTree::new([bent]).unwrap(), &halves(bent), &mut Rng::new(6));
}

#[test]
fn bad_polygons_are_named() {
    let flat = |corners: [[f32; 2]; 4]| corners.map(|[x, z]| Point3::new(x, 0.0, z));
    let error = |polygon| BspTree::new([sides(&UNIT)[0], flat(polygon)]).err();
    assert_eq!(error([[0.0, 0.0], [0.0, 1.0], [f32::NAN, 1.0], [1.0, 0.0]]), Some(BspError::NotFinite(1)));
    assert_eq!(error([[0.0, 0.0], [0.0, 4.0], [1.0, 1.0], [4.0, 0.0]]), Some(BspError::NotConvex(1)));
    assert_eq!(error([[0.0, 0.0], [1.0, 1.0], [0.0, 1.0], [1.0, 0.0]]), Some(BspError::NotConvex(1)));
    assert_eq!(error([[0.0, 0.0], [0.0, 1.0], [0.0, 1.0], [1.0, 0.0]]), None);
}

#[test]
fn a_hopeless_tangle_is_refused() {
    let mut rng = Rng::new(7);
    let tangle: Vec<_> = (0..200).map(|_| [(); 3].map(|()| Point3::from(vector(&mut rng, 1.0)))).collect();
    assert_eq!(build::build(&tangle, 0).err(), Some(BspError::TooTangled));
}

#[test]
fn rounding_does_not_make_a_polygon_concave() {
    let mut rng = Rng::new(8);
    for (reach, width) in [(0.0, 3.0), (0.0, 1e-4), (50_000.0, 3.0), (50_000.0, 1e-4)].repeat(20) {
        let (turn, place) = (turn(&mut rng), vector(&mut rng, reach));
        let outline = (0..62).map(|step| scalar::sin_cos(step as f32 / 10.0));
        let oval: Vec<_> = outline.map(|(x, z)| turn * Point3::new(3.0 * x, 0.0, width * z) + place).collect();
        let drop = Ray::new(turn * Point3::new(0.0, 5.0, 0.0) + place, turn * -Vector3::y());
        let hit = BspTree::new([oval]).unwrap().sweep_sphere(&drop, 1.0, 9.0).unwrap();
        assert!((hit.t - 4.0).abs() < 0.01, "{hit:?}");
    }
}
