//! Chooses the mirrors that show an image, and the part of the picture that each needs.

use throng_math::{Aabb, Frustum, Matrix4, Plane, Point3, Vector3};

use super::{Purpose, Viewpoint};
use crate::View;
use crate::level::Mirror;

/// How far before a mirror its image begins, in metres, so that it holds neither the glass nor the wall behind.
const CLEARANCE: f32 = 0.01;

/// How far ripples can move an image, as a share of the picture. `RIPPLE` of `surface.wgsl`.
const RIPPLE: f32 = 0.12;

/// What one eye sees in one mirror.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reflection {
    /// Its frustum is narrowed to the window.
    pub(crate) viewpoint: Viewpoint,
    /// The slot of the eye.
    pub(crate) eye: usize,
    /// Its place among the level's mirrors.
    pub(crate) mirror: usize,
    /// The left, top, width and height of the part of the image that is drawn, in pixels.
    pub(crate) window: [u32; 4],
}

/// The reflections in the `most` mirrors that look largest, less those that are hidden.
pub(super) fn of(
    eye: &Viewpoint,
    mirrors: &[Mirror],
    most: usize,
    hidden: &[bool],
    first_slot: usize,
) -> Vec<Reflection> {
    let in_view = |(index, mirror)| Some((index, facing(mirror, &eye.view)?, window(mirror, eye)?));
    let mut chosen: Vec<_> = mirrors.iter().enumerate().filter_map(in_view).collect();
    chosen.sort_by_key(|&(.., [.., width, height])| std::cmp::Reverse(u64::from(width) * u64::from(height)));
    // One that is hidden gives its turn to no other, or culling would change the picture.
    chosen.truncate(most);
    chosen.retain(|&(index, ..)| mirrors[index].chunks.iter().any(|&(chunk, _)| hidden.get(chunk) != Some(&true)));

    let reflection = |((mirror, plane, window), slot)| {
        let view = eye.view.mirrored(&plane, CLEARANCE);
        let viewpoint = Viewpoint { purpose: Purpose::Reflection, view, frustum: through(window, &view), slot };
        Reflection { viewpoint, eye: eye.slot, mirror, window }
    };
    chosen.into_iter().zip(first_slot..).map(reflection).collect()
}

/// A mirror's plane, turned toward a view, unless that sees its back or its edge.
fn facing(mirror: &Mirror, view: &View) -> Option<Plane> {
    let (normal, height) = (mirror.plane.normal(), mirror.plane.signed_distance(view.origin()));
    if height > CLEARANCE {
        return Some(mirror.plane);
    }
    let point = view.eye - normal * mirror.plane.signed_distance(view.eye);
    Plane::new(point, -normal).filter(|_| mirror.double_sided && height < -CLEARANCE)
}

/// The pixels of its image that a mirror may show. The image has left and right swapped.
fn window(mirror: &Mirror, eye: &Viewpoint) -> Option<[u32; 4]> {
    let size = Point3::new(eye.view.size()[0] as f32, eye.view.size()[1] as f32, 0.0);
    let on_screen = |bounds: &Aabb| {
        let corner = |bits: usize| [0, 1, 2].map(|axis| [bounds.min, bounds.max][bits >> axis & 1][axis]).into();
        let pixels = (0..8).map(|bits| eye.view.project(corner(bits)).map(|[x, y]| Point3::new(size.x - x, y, 0.0)));
        pixels.collect::<Option<Vec<_>>>().map_or(Aabb::new(Point3::origin(), size), Aabb::around)
    };
    let chunks = mirror.chunks.iter().map(|(_, bounds)| bounds).filter(|bounds| eye.frustum.intersects_aabb(bounds));
    let covered = chunks.map(on_screen).reduce(|all, one| all.union(&one))?;
    let margin = size.coords * if mirror.ripples { RIPPLE } else { 0.0 } + Vector3::repeat(1.0);
    let [min, max] = [(covered.min - margin).map(f32::floor), (covered.max + margin).map(f32::ceil)];
    let [min, max] = [min, max].map(|corner| corner.inf(&size).map(|pixels| pixels as u32));
    (min.x < max.x && min.y < max.y).then(|| [min.x, min.y, max.x - min.x, max.y - min.y])
}

/// The part of a view's frustum that shows in a window.
fn through(window: [u32; 4], view: &View) -> Frustum {
    let [left, top, width, height] = window.map(|pixels| pixels as f32);
    let [across, down] = view.size().map(|pixels| pixels as f32);
    let middle = Vector3::new((2.0 * left + width) / across - 1.0, 1.0 - (2.0 * top + height) / down, 0.0);
    let zoom = Matrix4::new_nonuniform_scaling(&Vector3::new(across / width, down / height, 1.0));
    Frustum::from_view_projection(&(zoom.prepend_translation(&-middle) * view.clip_from_world()))
}
