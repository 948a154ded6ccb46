//! What a distant light sees of the level.

use throng_math::Matrix3;

use crate::curve::lerp;
use crate::{Point, Vector};

/// For each ray of a square bundle through the origin, how far toward the light its first hit is.
#[derive(Debug)]
pub(super) struct ShadowMap {
    pub to_light: Vector,
    /// From the world to texels across, up and toward the light.
    projection: Matrix3<f32>,
    size: usize,
    heights: Vec<f32>,
}

impl ShadowMap {
    /// Covers everything within `radius` of the origin, with `size` texels a side. The light is not straight overhead.
    pub(super) fn new(triangles: &[[Point; 3]], to_light: Vector, radius: f32, size: usize) -> Self {
        let across = Vector::y().cross(&to_light).normalize();
        let axes = Matrix3::from_columns(&[across, to_light.cross(&across), to_light]);
        let projection = axes.transpose() * (size as f32 / (2.0 * radius));
        let mut map = Self { to_light, projection, size, heights: vec![f32::MIN; size * size] };
        for triangle in triangles {
            map.draw(triangle.map(|corner| map.project(corner)));
        }
        map
    }

    /// The share of the light that reaches a point of a surface, in `0..=1`.
    pub(super) fn visibility(&self, point: Point, normal: Vector) -> f32 {
        /// How many texels off its surface a point is tested, so that the surface doesn't shade itself.
        const LIFT: f32 = 1.5;
        let at = self.project(point) + (self.projection * normal).normalize() * LIFT;
        let last = (self.size - 1) as f32;
        if !(0.0..last).contains(&at.x) || !(0.0..last).contains(&at.y) {
            return 1.0;
        }
        let (x, y) = (at.x as usize, at.y as usize);
        let lit = |x: usize, y: usize| f32::from(self.heights[y * self.size + x] <= at.z);
        let row = |y| lerp(lit(x, y), lit(x + 1, y), at.x - x as f32);
        lerp(row(y), row(y + 1), at.y - y as f32)
    }

    fn project(&self, point: Point) -> Vector {
        let middle = self.size as f32 / 2.0;
        self.projection * point.coords + Vector::new(middle, middle, 0.0)
    }

    fn draw(&mut self, corners: [Vector; 3]) {
        let [a, b, c]: [[f32; 3]; 3] = corners.map(Into::into);
        let side = |p: [f32; 3], q: [f32; 3], x: f32, y: f32| (p[0] - x) * (q[1] - y) - (p[1] - y) * (q[0] - x);
        let area = side(a, b, c[0], c[1]);
        if area <= 0.0 {
            return;
        }
        let size = self.size;
        let span = |axis: usize| {
            let (low, high) = (a[axis].min(b[axis]).min(c[axis]), a[axis].max(b[axis]).max(c[axis]));
            low.ceil() as usize..((high + 1.0) as usize).min(size)
        };
        for y in span(1) {
            for x in span(0) {
                let [u, v, w] = [(b, c), (c, a), (a, b)].map(|(p, q)| side(p, q, x as f32, y as f32));
                if u >= 0.0 && v >= 0.0 && w >= 0.0 {
                    let height = &mut self.heights[y * size + x];
                    *height = height.max((u * a[2] + v * b[2] + w * c[2]) / area);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solid::{Solid, fan};

    #[test]
    fn a_wall_lit_from_45_degrees_casts_a_shadow_as_long_as_it_is_high() {
        let wall = Solid::block([-5.0, 0.0, 0.0], [5.0, 4.0, 1.0]);
        let polygons: Vec<_> = wall.faces.iter().map(|face| wall.polygon(face)).collect();
        let triangles: Vec<_> = polygons.iter().flat_map(|polygon| fan(polygon)).collect();
        let map = ShadowMap::new(&triangles, Vector::new(0.0, 1.0, 1.0).normalize(), 10.0, 512);

        let on_ground = |z| map.visibility(Point::new(0.0, 0.0, z), Vector::y());
        assert_eq!([1.2, -0.2, -3.8, -4.2, -50.0].map(on_ground), [1.0, 0.0, 0.0, 1.0, 1.0]);
        assert_eq!(map.visibility(Point::new(0.0, 2.0, 1.0), Vector::z()), 1.0, "its lit face is not shaded");
    }
}
