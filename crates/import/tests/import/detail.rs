//! Detail levels, measured against the full surface.

use std::collections::BTreeSet;
use std::f32::consts::TAU;

use image::{ImageBuffer, LumaA};
use serde_json::json;
use throng_import::LevelSettings;
use throng_math::{Point3, Ray, Vector3, scalar};
use throng_model::Mesh;
use throng_spatial::TriangleMesh;

use crate::gltf_file::File;
use crate::{facing, heightmaps};

fn corners(mesh: &Mesh, triangles: &[[u32; 3]]) -> Vec<[Point3<f32>; 3]> {
    triangles.iter().map(|triangle| triangle.map(|vertex| mesh.positions[vertex as usize])).collect()
}

/// The edges that only one triangle has: the border, the rims of holes, and any crack.
fn open_edges(triangles: &[[u32; 3]]) -> BTreeSet<[u32; 2]> {
    let edges: BTreeSet<_> = triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]).collect();
    edges.iter().copied().filter(|&[from, to]| !edges.contains(&[to, from])).collect()
}

#[test]
fn coarse_terrain_has_no_cracks_keeps_its_borders_and_is_as_near_as_it_says() {
    let hills = ImageBuffer::from_fn(100, 75, |x, y| {
        let height = 30_000.0 + 20_000.0 * scalar::sin(x as f32 * 0.11) * scalar::sin(y as f32 * 0.07);
        LumaA([height as u16, if (20..24).contains(&x) && (9..12).contains(&y) { 0 } else { u16::MAX }])
    });
    let level = heightmaps::read(&heightmaps::encoded(hills), &LevelSettings::default()).unwrap().value;
    assert!(level.meshes.len() > 1);
    let mut coarsest = 0;
    for mesh in &level.meshes {
        coarsest += mesh.detail_levels.last().unwrap().triangles.len();
        for detail in &mesh.detail_levels {
            assert_eq!(open_edges(&detail.triangles), open_edges(&mesh.triangles));
            let coarse = corners(mesh, &detail.triangles);
            assert!(coarse.iter().all(|&triangle| facing(triangle).y > 0.0));
            let coarse = TriangleMesh::new(&coarse).unwrap();
            for [a, b, c] in corners(mesh, &mesh.triangles) {
                let above = a + (b - a) * 0.31 + (c - a) * 0.43 + Vector3::y() * 5.0;
                let gap = coarse.cast_ray(&Ray::new(above, -Vector3::y()), 10.0).unwrap().t - 5.0;
                assert!(gap.abs() <= detail.error + 1e-4, "{gap} is more than {}", detail.error);
            }
        }
    }
    assert!(coarsest * 8 < level.triangle_count(), "{coarsest}");
}

/// A straight leg, 2 m long and 0.2 m in radius, whose weights pass from thigh to shin within 5 cm of its middle.
fn leg() -> File {
    let point = |(ring, side): (u16, u16)| {
        let (sin, cos) = scalar::sin_cos(f32::from(side % 24) / 24.0 * TAU);
        [0.2 * sin, f32::from(ring) * 0.05, 0.2 * cos]
    };
    let cells = (0..40).flat_map(|ring| (0..24).map(move |side| (ring, side)));
    let quad = |(ring, side): (u16, u16)| {
        [(0, 0), (0, 1), (1, 0), (1, 0), (0, 1), (1, 1)].map(|(up, on)| (ring + up, side + on))
    };
    let positions: Vec<_> = cells.flat_map(quad).map(point).collect();
    let shares = positions.iter().map(|[_, height, _]| ((height - 0.95) * 10.0).clamp(0.0, 1.0));
    let weights: Vec<_> = shares.map(|share| [1.0 - share, share, 0.0, 0.0]).collect();

    let mut file = File::of(&positions);
    file.weigh(0, 0, &vec![[0, 1, 0, 0]; positions.len()], &weights);
    let knee = file.add("nodes", json!({"translation": [0, 1, 0]}));
    let foot = file.add("nodes", json!({"children": [knee]}));
    let unbind = |height: f32| [1., 0., 0., 0., 0., 1., 0., 0., 0., 0., 1., 0., 0., -height, 0., 1.];
    let inverse = file.floats(&[unbind(0.0), unbind(1.0)]);
    file.json["nodes"][0]["skin"] =
        file.add("skins", json!({"joints": [foot, knee], "inverseBindMatrices": inverse})).into();
    file
}

#[test]
fn a_coarse_leg_keeps_its_shape_and_a_knee_to_bend_at() {
    let character = leg().character();
    let mesh = &character.meshes[0];
    assert!(mesh.detail_levels.last().unwrap().triangles.len() * 5 < mesh.triangles.len());
    for detail in &mesh.detail_levels {
        for [a, b, c] in corners(mesh, &detail.triangles) {
            let middle = (a.coords + b.coords + c.coords) / 3.0;
            assert!(0.2 - middle.xz().norm() < 0.002 + 2.0 * detail.error, "{middle} with {}", detail.error);
            let (low, high) = (a.y.min(b.y).min(c.y), a.y.max(b.y).max(c.y));
            assert!(low > 0.8 || high < 1.2, "a triangle spans the knee, from {low} to {high}");
        }
    }
}
