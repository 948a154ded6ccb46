use throng_math::{Aabb, Point3, Ray, Rng, Vector3};

use super::{Voxel, VoxelError, VoxelGrid};
use crate::solids::specimens::*;

const CENTRES: [Point3<f32>; 2] = [Point3::new(0.0, 0.0, 0.0), Point3::new(20_000.0, -3_000.0, 50_000.0)];

fn cells_round(centre: Point3<f32>, size: f32, reach: i32) -> impl Iterator<Item = [i32; 3]> {
    let [x, y, z] = [0, 1, 2].map(|axis| (centre[axis] / size) as i32).map(|middle| middle - reach..=middle + reach);
    x.flat_map(move |x| z.clone().map(move |z| (x, z))).flat_map(move |(x, z)| y.clone().map(move |y| [x, y, z]))
}

/// By the thirteen separating axes.
fn touches(triangle: &Triangle, cube: &Aabb) -> bool {
    let corners = triangle.map(|corner| corner.cast::<f64>() - cube.center().cast::<f64>());
    let edges = [0, 1, 2].map(|edge| corners[(edge + 1) % 3] - corners[edge]);
    let sides = [Vector3::x(), Vector3::y(), Vector3::z()];
    let crossed = edges.iter().flat_map(|edge| sides.map(|side| edge.cross(&side)));
    crossed.chain(sides).chain([edges[0].cross(&edges[1])]).all(|axis| {
        let shadow = Vector3::from(corners.map(|corner| corner.dot(&axis)));
        let reach = axis.abs().dot(&cube.size().cast()) / 2.0;
        shadow.min() <= reach && shadow.max() >= -reach
    })
}

#[test]
fn the_surface_is_the_voxels_that_triangles_touch() {
    let mut rng = Rng::new(1);
    for centre in CENTRES.repeat(4) {
        let mut mesh = soup(&mut rng, 10, centre);
        let [a, b, c, d] = [(); 4].map(|()| centre + whole_vector(&mut rng, 5));
        mesh.extend([[a, b, c], [a, d, d], [b + Vector3::x(); 3]]);
        let grid = VoxelGrid::new(&mesh, 0.5).unwrap();
        for cell in cells_round(centre, 0.5, 15) {
            let cube = grid.cell_bounds(cell);
            let touched = mesh.iter().any(|face| Aabb::around(*face).intersects(&cube) && touches(face, &cube));
            assert_eq!(grid.get(cell) == Voxel::Surface, touched, "{cell:?}");
        }
    }
}

#[test]
fn boxes_that_touch_and_overlap_are_filled() {
    let mut rng = Rng::new(2);
    // The second shift puts faces, edges and corners on the axes of columns.
    for centre in CENTRES.repeat(3).into_iter().flat_map(|centre| [centre, centre + Vector3::repeat(0.125)]) {
        let blocks = blocks(&mut rng, 10, centre);
        let grid = VoxelGrid::new(&blocks.iter().flat_map(cuboid).collect::<Vec<_>>(), 0.25).unwrap();
        let mut filled = Vec::new();
        for cell in cells_round(centre, 0.25, 26) {
            let (middle, voxel) = (grid.cell_bounds(cell).center(), grid.get(cell));
            let inside = blocks.iter().any(|block| block.contains(middle));
            assert!(voxel == Voxel::Surface || (voxel == Voxel::Inside) == inside, "{cell:?}");
            assert_eq!(grid.at(middle), voxel);
            filled.extend((voxel != Voxel::Outside).then_some((cell, voxel)));
        }
        assert!(filled.iter().any(|(_, voxel)| *voxel == Voxel::Inside) && grid.voxels().eq(filled));
    }
}

#[test]
fn a_hollow_ball_lies_between_its_inner_and_outer_volumes() {
    let mut mesh = ball(40, 80);
    mesh.extend(ball(40, 80).iter().map(|[a, b, c]| [a, c, b].map(|corner| corner * 0.5)));
    let grid = VoxelGrid::new(&mesh, 0.02).unwrap();
    let volume = |kind| grid.voxels().filter(|(_, voxel)| *voxel == kind).count() as f32 * 8e-6;
    let exact = 4.0 / 3.0 * std::f32::consts::PI * (1.0 - 0.125);
    assert!((0.9 * exact..exact).contains(&volume(Voxel::Inside)));
    assert!((exact..1.1 * exact).contains(&(volume(Voxel::Inside) + volume(Voxel::Surface))));
    assert_eq!(grid.at(Point3::origin()), Voxel::Outside);
}

/// Where a ray enters and leaves a box.
fn passage(ray: &Ray, cube: &Aabb, reach: f32) -> (f32, f32) {
    let [low, high] = [cube.min, cube.max].map(|corner| (corner - ray.origin).component_div(&ray.direction));
    (low.inf(&high).max().max(0.0), low.sup(&high).min().min(reach))
}

#[test]
fn a_ray_walks_through_its_voxels_in_order() {
    let mut rng = Rng::new(3);
    for centre in CENTRES {
        let mesh: Vec<_> = blocks(&mut rng, 8, centre).iter().flat_map(cuboid).collect();
        let grid = VoxelGrid::new(&mesh, 0.5).unwrap();
        for _ in 0..300 {
            let (ray, reach) = (Ray::new(centre + vector(&mut rng, 6.0), vector(&mut rng, 2.0)), rng.range(0.0..9.0));
            let walk: Vec<_> = grid.walk_ray(&ray, reach).collect();
            assert!(walk.is_sorted_by_key(|hit| hit.t));
            for (cell, voxel) in grid.voxels() {
                let (enter, leave) = passage(&ray, &grid.cell_bounds(cell), reach);
                let mut visits = walk.iter().filter(|hit| hit.cell == cell);
                match visits.next() {
                    Some(hit) => assert!(hit.voxel == voxel && (hit.t - enter).abs() < 1e-4 && leave > enter - 1e-4),
                    None => assert!(leave < enter + 1e-4),
                }
                assert_eq!(visits.next(), None);
            }
        }
    }
}

#[test]
fn a_ray_along_grid_lines_meets_a_voxel_no_later_than_the_mesh() {
    let mut rng = Rng::new(4);
    let mesh: Vec<_> = blocks(&mut rng, 6, CENTRES[0]).iter().flat_map(cuboid).collect();
    for size in [1.0, 0.1] {
        let grid = VoxelGrid::new(&mesh, size).unwrap();
        for _ in 0..2000 {
            let ray = Ray::new(whole_vector(&mut rng, 6).into(), whole_vector(&mut rng, 1));
            let first = grid.walk_ray(&ray, f32::INFINITY).next().map_or(f32::MAX, |hit| hit.t);
            assert!(first <= first_hit(&ray, &mesh).unwrap_or(f32::MAX), "{ray:?}");
        }
    }
}

#[test]
fn empty_space_and_interiors_take_no_memory() {
    let tower = Aabb::new(Point3::new(0.5, 0.5, 0.5), Point3::new(4.5, 1e6, 4.5));
    let mesh: Vec<_> = cuboid(&tower).chain([[Point3::new(1e6, 0.5, -1e6); 3]]).collect();
    let grid = VoxelGrid::new(&mesh, 1.0).unwrap();
    assert!(grid.runs.len() < 50);
    assert_eq!(grid.get([2, 500_000, 2]), Voxel::Inside);
}

#[test]
fn bad_input_is_refused_or_finds_nothing() {
    let face = |x| [Point3::origin(), Point3::new(x, 0.0, 0.0), Point3::new(0.0, 0.0, x)];
    let error = |x, size| VoxelGrid::new(&[face(1.0), face(x)], size).err();
    assert!(matches!(error(1.0, 0.0), Some(VoxelError::OutOfRange(size)) if size.value == 0.0));
    assert_eq!(error(f32::NAN, 1.0), Some(VoxelError::NotFinite(1)));
    assert_eq!(error(1e30, 1.0), Some(VoxelError::TooFar(1)));
    assert_eq!(error(1e5, 1.0), Some(VoxelError::TooMany));
    let grid = VoxelGrid::new(&[face(1.0)], 1.0).unwrap();
    assert!(senseless_rays().all(|ray| grid.walk_ray(&ray, 9.0).next().is_none()));
    assert_eq!(grid.at(Point3::new(f32::NAN, 0.0, 0.0)), Voxel::Outside);
    let still = Ray::new(Point3::new(0.5, 0.5, 0.5), Vector3::zeros());
    assert_eq!(grid.walk_ray(&still, f32::INFINITY).count(), 1);
    assert_eq!(VoxelGrid::new(&[], 1.0).unwrap().walk_ray(&still, 1.0).count(), 0);
}

#[test]
fn no_query_allocates() {
    let block = Aabb::new(Point3::new(0.5, 0.5, 0.5), Point3::new(4.5, 4.5, 4.5));
    let grid = VoxelGrid::new(&cuboid(&block).collect::<Vec<_>>(), 1.0).unwrap();
    let allocations = allocation_counter::measure(|| {
        assert_eq!((grid.at(block.center()), grid.voxels().count()), (Voxel::Inside, 125));
        assert_eq!(grid.walk_ray(&Ray::new(block.center(), Vector3::x()), f32::INFINITY).count(), 3);
    });
    assert_eq!(allocations.count_total, 0);
}
