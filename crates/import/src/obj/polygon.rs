use earcut::Earcut;
use throng_math::{Point3, Vector3};

use crate::error::Result;
use crate::limits;

/// Cuts a polygon, convex or not, into triangles that are wound as it is. They index its corners.
pub(super) fn triangulate(corners: &[Point3<f32>], triangles: &mut Vec<[usize; 3]>) -> Result<()> {
    triangles.clear();
    let count = corners.len();
    let point = |corner: usize| corners[corner].cast::<f64>();
    let normal_of = |[a, b, c]: [usize; 3]| (point(b) - point(a)).cross(&(point(c) - point(a)));
    let fan = (2..count).map(|corner| [0, corner - 1, corner]);

    // A fan covers the polygon exactly when none of its blades is folded over.
    let normal: Vector3<f64> = fan.clone().map(normal_of).sum();
    if fan.clone().all(|blade| normal_of(blade).dot(&normal) >= 0.0) {
        triangles.extend(fan);
        return Ok(());
    }

    limits::CONCAVE_CORNERS.check([count])?;
    let across = [1, 2].map(|step| (normal.iamax() + step) % 3);
    let mut indices = Vec::<usize>::new();
    Earcut::new().earcut((0..count).map(|corner| across.map(|axis| point(corner)[axis])), &[], &mut indices);
    let wound = |&[a, b, c]: &[usize; 3]| if normal_of([a, b, c]).dot(&normal) < 0.0 { [a, c, b] } else { [a, b, c] };
    triangles.extend(indices.as_chunks().0.iter().map(wound));
    Ok(())
}
