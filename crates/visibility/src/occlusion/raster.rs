//! Draws triangles so that each pixel ends with a depth that no ray through it gets past.
//!
//! Depths are kept as *nearness*, which is one over the depth: it is linear across the picture, and 0 where nothing is.
//!
//! A triangle that fills a pixel settles it. Otherwise, start from the triangle at the pixel's centre and slide to any
//! other ray of the pixel: the ray stays blocked unless it slips off an edge that no triangle carries on from. So each
//! triangle that fills part of a pixel leaves a [`Fragment`] with its range of depths there, which is endless if such
//! an edge crosses the pixel. Fragments that join have ranges that overlap, so the pixel's depth is pushed back from
//! that of its centre until it is within no fragment's range.
//!
//! Edges are set up in homogeneous coordinates, so nothing is clipped (Olano and Greer).

use std::ops::Range;

use throng_math::simd::{LANES, Select, Simd, SimdBase, SimdMask, f32x8};
use throng_math::{Vector2, Vector3};

/// Half a pixel, and enough more to cover rounding.
const HALF_PIXEL: f32 = 0.505;
/// Every range of depths is widened by this share at both ends.
const DEPTH_SLACK: f32 = 1e-3;
/// The centres of the pixels in a run, from its left end.
const CENTRES: [f32; LANES] = [0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5];

/// A triangle, ready to draw. Each of its functions is `a x + b y + c` of a place in pixels.
pub(super) struct Outline {
    /// Positive inside, and scaled so that they change by 1 between a pixel's furthest corners.
    edges: [[f32; 3]; 3],
    /// Whether the surface ends at each edge, as seen from the eye.
    pub(super) is_open: [bool; 3],
    nearness: [f32; 3],
    /// Those of its furthest and its nearest point.
    nearness_range: [f32; 2],
    columns: Range<usize>,
    rows: Range<usize>,
}

/// The least and greatest nearness of a triangle within each of a run of pixels; both 0 where it has none.
#[derive(Clone, Copy, Debug)]
struct Fragment {
    run: u32,
    far: [f32; LANES],
    near: [f32; LANES],
}

/// Pixels in runs of [`LANES`], row by row.
#[derive(Clone, Debug, Default)]
pub(super) struct Canvas {
    pub(super) runs_per_row: usize,
    /// What each pixel hides behind. Until [`resolve`](Self::resolve), only by triangles that fill it.
    pub(super) nearness: Vec<[f32; LANES]>,
    /// The far end of the range of the nearest triangle at each pixel's centre.
    centres: Vec<[f32; LANES]>,
    fragments: Vec<Fragment>,
}

impl Outline {
    /// From corners as `(x w, y w, w)`. `None` if it is seen edge on, or is wholly behind the near plane.
    pub(super) fn new(corners: [Vector3<f64>; 3], near: f64, size: [usize; 2]) -> Option<Self> {
        let [a, b, c] = corners;
        let (edges, [least, most]) = ([b.cross(&c), c.cross(&a), a.cross(&b)], extent(corners, near)?);
        let volume = edges[0].dot(&a);
        let nearness: [f32; 3] = ((edges[0] + edges[1] + edges[2]) / volume).cast().into();
        let edges = edges.map(|edge| (edge * volume.signum() / (edge.x.abs() + edge.y.abs()).max(1e-20)).cast().into());
        let depths = Vector3::new(a.z, b.z, c.z);
        nearness.iter().all(|number| number.is_finite()).then(|| Self {
            edges,
            is_open: [true; 3],
            nearness,
            nearness_range: [depths.max(), depths.min().max(near / 2.0)].map(|depth| depth.recip() as f32),
            columns: pixels_between(least.x, most.x, size[0]),
            rows: pixels_between(least.y, most.y, size[1]),
        })
    }

    /// The runs of a row that it may touch.
    #[inline(always)]
    fn runs_at(&self, y: f32) -> Range<usize> {
        let (mut left, mut right) = (self.columns.start as f32, self.columns.end as f32);
        for [a, b, c] in self.edges {
            let crossing = -(b * y + c + 2.0 * HALF_PIXEL) / a;
            if a > 0.0 {
                left = left.max(crossing);
            } else if a < 0.0 {
                right = right.min(crossing);
            }
        }
        left as usize / LANES..(right.ceil() as usize).div_ceil(LANES)
    }
}

/// The pixels of a row or column of `count` that a span touches.
pub(super) fn pixels_between(from: f64, to: f64, count: usize) -> Range<usize> {
    let margin = f64::from(HALF_PIXEL) - 0.5;
    (from - margin) as usize..((to + margin).ceil() as usize).min(count)
}

/// The corners of the rectangle around the part of a triangle that is beyond the near plane.
fn extent(corners: [Vector3<f64>; 3], near: f64) -> Option<[Vector2<f64>; 2]> {
    let mut extent: Option<[Vector2<f64>; 2]> = None;
    let mut include = |point: Vector3<f64>| {
        let at = point.xy() / point.z;
        extent = Some(extent.map_or([at; 2], |[least, most]| [least.inf(&at), most.sup(&at)]));
    };
    for (from, to) in [(0, 1), (1, 2), (2, 0)].map(|(from, to)| (corners[from], corners[to])) {
        if from.z >= near {
            include(from);
        }
        if (from.z < near) != (to.z < near) {
            include(from.lerp(&to, (near - from.z) / (to.z - from.z)));
        }
    }
    extent
}

impl Canvas {
    pub(super) fn clear(&mut self, [width, height]: [usize; 2]) {
        self.runs_per_row = width.div_ceil(LANES);
        for pixels in [&mut self.nearness, &mut self.centres] {
            pixels.clear();
            pixels.resize(self.runs_per_row * height, [0.0; LANES]);
        }
        self.fragments.clear();
    }

    /// The near plane, whose nearness is `limit`, cuts triangles open.
    #[inline(always)]
    pub(super) fn fill<S: Simd>(&mut self, simd: S, outline: &Outline, limit: f32) {
        let (zero, centres) = (f32x8::splat(simd, 0.0), f32x8::from_slice(simd, &CENTRES));
        let [slope_x, slope_y, offset] = outline.nearness;
        let spread = (slope_x.abs() + slope_y.abs()) * HALF_PIXEL;
        for row in outline.rows.clone() {
            let y = row as f32 + 0.5;
            for column in outline.runs_at(y) {
                let (run, x) = (row * self.runs_per_row + column, centres + (column * LANES) as f32);
                let middle = x * slope_x + (slope_y * y + offset);
                let near = (middle + spread).min(outline.nearness_range[1]) * (1.0 + DEPTH_SLACK);
                let settled = f32x8::from_slice(simd, &self.nearness[run]);
                let in_front = near.simd_gt(settled);
                if !in_front.any_true() {
                    continue;
                }

                let (mut inset, mut is_cut) = (f32x8::splat(simd, f32::MAX), near.simd_ge(limit));
                for ([a, b, c], is_open) in outline.edges.into_iter().zip(outline.is_open) {
                    let distance = x * a + (b * y + c);
                    inset = inset.min(distance);
                    if is_open {
                        is_cut |= distance.simd_lt(HALF_PIXEL);
                    }
                }
                let far = (middle - spread).max(outline.nearness_range[0]) * (1.0 - DEPTH_SLACK);
                let far = is_cut.select(zero, far);
                let fills = inset.simd_ge(HALF_PIXEL) & !is_cut;
                fills.select(settled.max(far), settled).store_slice(&mut self.nearness[run]);

                let in_part = inset.simd_gt(-HALF_PIXEL) & in_front & !fills;
                if in_part.any_true() {
                    let centre = f32x8::from_slice(simd, &self.centres[run]);
                    inset.simd_ge(0.0).select(centre.max(far), centre).store_slice(&mut self.centres[run]);
                    let [far, near] = [in_part.select(far, zero).into(), in_part.select(near, zero).into()];
                    self.fragments.push(Fragment { run: run as u32, far, near });
                }
            }
        }
    }

    /// Settles the pixels that several triangles fill between them.
    #[inline(always)]
    pub(super) fn resolve<S: Simd>(&mut self, simd: S) {
        let mut is_moving = true;
        while std::mem::take(&mut is_moving) {
            let mut kept = 0;
            for index in 0..self.fragments.len() {
                let Fragment { run, far, near } = &self.fragments[index];
                let (run, far, near) = (*run as usize, f32x8::from_slice(simd, far), f32x8::from_slice(simd, near));
                let centre = f32x8::from_slice(simd, &self.centres[run]);
                let matters = far.simd_lt(centre) & centre.simd_gt(f32x8::from_slice(simd, &self.nearness[run]));
                let pushes = matters & near.simd_ge(centre);
                pushes.select(far, centre).store_slice(&mut self.centres[run]);
                is_moving |= pushes.any_true();
                if (matters & !pushes & near.simd_gt(0.0)).any_true() {
                    self.fragments[kept] = self.fragments[index];
                    kept += 1;
                }
            }
            self.fragments.truncate(kept);
        }
        for (settled, centre) in self.nearness.iter_mut().zip(&self.centres) {
            f32x8::from_slice(simd, settled).max(f32x8::from_slice(simd, centre)).store_slice(settled);
        }
    }

    /// Whether any pixel of a rectangle lets through something of this nearness.
    #[inline(always)]
    pub(super) fn shows<S: Simd>(&self, simd: S, [columns, rows]: [Range<usize>; 2], nearness: f32) -> bool {
        for column in columns.start / LANES..columns.end.div_ceil(LANES) {
            let x = f32x8::from_slice(simd, &CENTRES) + (column * LANES) as f32;
            let within = x.simd_gt(columns.start as f32) & x.simd_lt(columns.end as f32);
            for row in rows.clone() {
                let pixels = f32x8::from_slice(simd, &self.nearness[row * self.runs_per_row + column]);
                if (pixels.simd_le(nearness) & within).any_true() {
                    return true;
                }
            }
        }
        false
    }
}
