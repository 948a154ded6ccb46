use throng_math::simd::{Level, Simd, dispatch};
use throng_math::{Aabb, Vector2, Vector3, setters};

use super::occluders::Candidate;
use super::raster::{Canvas, Outline, pixels_between};
use super::{Lens, Occluders};

/// The most pixels along a side.
const LONGEST_SIDE: u32 = 2048;
/// A box must be behind a pixel by this share of its depth, so that a wall never hides itself.
const DEPTH_BIAS: f64 = 1e-3;

/// How much work a [`DepthBuffer`] does. More hides more; no choice hides what can be seen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DepthSettings {
    /// Its width and height in pixels, which need not have the picture's shape. Each is held to `1..=2048`.
    pub size: [u32; 2],
    /// The most triangles that it draws. It takes those that are largest for their distance.
    pub max_triangles: usize,
    /// The least that a triangle's area may be, over the square of its distance. Steradians.
    pub min_solid_angle: f32,
}

impl Default for DepthSettings {
    fn default() -> Self {
        Self { size: [256, 144], max_triangles: 4096, min_solid_angle: 2e-5 }
    }
}

impl DepthSettings {
    setters! {
        with_min_solid_angle: min_solid_angle: f32,
        with_size: size: [u32; 2],
        with_max_triangles: max_triangles: usize,
    }
}

/// How far one can see in each direction of one view. Once its buffers have grown, it allocates nothing.
#[derive(Clone, Debug)]
pub struct DepthBuffer {
    settings: DepthSettings,
    size: [usize; 2],
    level: Level,
    /// That of the last drawing, in pixels.
    lens: Option<Lens>,
    canvas: Canvas,
    candidates: Vec<Candidate>,
    /// For each triangle, whether it is in view and yet not drawn.
    is_left_out: Vec<bool>,
}

impl Default for DepthBuffer {
    fn default() -> Self {
        Self::new(DepthSettings::default())
    }
}

impl DepthBuffer {
    /// A buffer that hides nothing yet.
    pub fn new(settings: DepthSettings) -> Self {
        Self {
            settings,
            size: settings.size.map(|side| side.clamp(1, LONGEST_SIDE) as usize),
            level: Level::new(),
            lens: None,
            canvas: Canvas::default(),
            candidates: Vec::new(),
            is_left_out: Vec::new(),
        }
    }

    /// Replaces its picture with that of the occluders that are largest from here, and returns how many those are.
    /// With a lens that is not finite or not a perspective, it hides nothing.
    pub fn draw(&mut self, occluders: &Occluders, lens: &Lens) -> usize {
        self.lens = lens.is_sound().then(|| lens.in_pixels(self.size));
        let Some(in_pixels) = self.lens else { return 0 };
        self.choose(occluders, lens);
        self.canvas.clear(self.size);
        dispatch!(self.level, simd => self.draw_chosen(simd, occluders, &in_pixels));
        self.candidates.len()
    }

    /// Whether any of a box may be seen in the view that was last drawn. `false` is a promise.
    pub fn may_see(&self, bounds: &Aabb) -> bool {
        let Some(lens) = &self.lens else { return true };
        let (origin, size) = (lens.project(bounds.min), bounds.max.cast::<f64>() - bounds.min.cast::<f64>());
        let [x, y, z] = [0, 1, 2].map(|axis| lens.project_offset(Vector3::ith(axis, size[axis])));
        let depth = origin.z + x.z.min(0.0) + y.z.min(0.0) + z.z.min(0.0);
        if !(depth.is_finite() && depth > lens.near) {
            return true;
        }

        let (mut least, mut most) = (Vector2::repeat(f64::MAX), Vector2::repeat(f64::MIN));
        for low in [origin, origin + x, origin + y, origin + x + y] {
            for at in [low, low + z].map(|corner| corner.xy() / corner.z) {
                (least, most) = (least.inf(&at), most.sup(&at));
            }
        }
        let pixels = [0, 1].map(|axis| pixels_between(least[axis], most[axis], self.size[axis]));
        dispatch!(self.level, simd => self.canvas.shows(simd, pixels, ((1.0 + DEPTH_BIAS) / depth) as f32))
    }

    /// Leaves the candidates that are worth drawing, the largest first, since those spare work on the rest.
    fn choose(&mut self, occluders: &Occluders, lens: &Lens) {
        let Self { candidates, is_left_out, settings, .. } = self;
        occluders.list_in_view(lens, candidates);
        is_left_out.clear();
        is_left_out.resize(occluders.triangles.len(), false);
        candidates.iter().for_each(|candidate| is_left_out[candidate.triangle] = true);

        let largest_first = |a: &Candidate, b: &Candidate| b.solid_angle.total_cmp(&a.solid_angle);
        candidates.retain(|candidate| candidate.solid_angle >= settings.min_solid_angle);
        if candidates.len() > settings.max_triangles {
            candidates.select_nth_unstable_by(settings.max_triangles, largest_first);
            candidates.truncate(settings.max_triangles);
        }
        candidates.sort_unstable_by(largest_first);
        candidates.iter().for_each(|candidate| is_left_out[candidate.triangle] = false);
    }

    #[inline(always)]
    fn draw_chosen<S: Simd>(&mut self, simd: S, occluders: &Occluders, lens: &Lens) {
        for index in 0..self.candidates.len() {
            if let Some(outline) = self.outline(occluders, self.candidates[index].triangle, lens) {
                self.canvas.fill(simd, &outline, lens.near.recip() as f32);
            }
        }
        self.canvas.resolve(simd);
    }

    /// An edge is open unless, all along it, another triangle lies on its far side in the picture.
    fn outline(&self, occluders: &Occluders, triangle: usize, lens: &Lens) -> Option<Outline> {
        let corners = occluders.triangles[triangle].map(|corner| lens.project(corner));
        let mut outline = Outline::new(corners, lens.near, self.size)?;
        for (edge, is_open) in outline.is_open.iter_mut().enumerate() {
            let across = corners[(edge + 1) % 3].cross(&corners[(edge + 2) % 3]);
            let own_side = across.dot(&corners[edge]);
            *is_open = !occluders.seams.is_sealed(triangle, edge, |other, far_corner| {
                let side = || across.dot(&lens.project(occluders.triangles[other][far_corner]));
                !self.is_left_out[other] && side() * own_side < 0.0
            });
        }
        Some(outline)
    }

    /// The same buffer, drawn with other instructions, so that a test can show that they agree.
    #[doc(hidden)]
    pub fn with_level(self, level: Level) -> Self {
        Self { level, ..self }
    }
}
