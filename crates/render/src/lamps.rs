//! Point and spot lights, listed in a grid so that a pixel asks only those that are near it.

use bytemuck::{Pod, Zeroable};
use throng_math::{Aabb, Point3, Vector3, scalar};
use wgpu::BufferUsages;

use crate::buffer::Stream;
use crate::{Gpu, RenderError};

/// The most cells along the grid's longest side.
const MOST_CELLS: f32 = 40.0;

/// A light at a point, which falls off with the square of the distance. It casts no shadows.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lamp {
    /// Where it is.
    pub position: Point3<f32>,
    /// The light on a surface that faces it from a metre away, in linear red, green and blue.
    pub light: [f32; 3],
    /// The distance at which it has faded to nothing, in metres. The shorter, the cheaper.
    pub range: f32,
    /// For a spot light.
    pub cone: Option<Cone>,
}

/// The beam of a spot light.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cone {
    /// The way that it shines; of any length but zero.
    pub axis: Vector3<f32>,
    /// The angle from the axis at which it starts to fade, in radians.
    pub inner: f32,
    /// The angle from the axis at which it ends, in radians.
    pub outer: f32,
}

impl Cone {
    /// A cone about an axis, with its two angles.
    pub fn new(axis: Vector3<f32>, inner: f32, outer: f32) -> Self {
        Self { axis, inner, outer }
    }
}

impl Lamp {
    /// One that shines every way.
    pub fn new(position: Point3<f32>, light: [f32; 3], range: f32) -> Self {
        Self { position, light, range, cone: None }
    }

    /// Sets [`cone`](Self::cone).
    #[must_use]
    pub fn with_cone(self, cone: impl Into<Option<Cone>>) -> Self {
        Self { cone: cone.into(), ..self }
    }

    fn bounds(&self) -> Aabb {
        Aabb::around([self.position]).grown(self.range)
    }
}

/// The `Lamp` of `light.wgsl`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct GpuLamp {
    position: [f32; 3],
    range: f32,
    light: [f32; 3],
    cone_scale: f32,
    axis: [f32; 3],
    cone_offset: f32,
}

impl GpuLamp {
    fn new(&Lamp { position, light, range, cone }: &Lamp) -> Option<Self> {
        let (axis, cone_scale, cone_offset) = cone.map_or((Vector3::zeros(), 0.0, 1.0), |cone| {
            let [inner, outer] = [cone.inner, cone.outer].map(scalar::cos);
            let scale = 1.0 / (inner - outer).max(1e-3);
            (cone.axis.normalize(), scale, -outer * scale)
        });
        let lamp = Self { position: position.into(), range, light, cone_scale, axis: axis.into(), cone_offset };
        let is_sound = bytemuck::cast_slice::<_, f32>(&[lamp]).iter().all(|number| (number * number).is_finite());
        (is_sound && range > 0.0 && light.iter().all(|&amount| amount >= 0.0)).then_some(lamp)
    }
}

/// Cubes that hold every lamp's reach.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Grid {
    pub(crate) corner: Point3<f32>,
    pub(crate) cell_size: f32,
    pub(crate) cells: Vector3<u32>,
}

impl Grid {
    fn around(lamps: &[Lamp]) -> Self {
        let Some(bounds) = lamps.iter().map(Lamp::bounds).reduce(|all, one| all.union(&one)) else {
            return Self { cell_size: 1.0, ..Self::default() };
        };
        let mean_range = lamps.iter().map(|lamp| lamp.range).sum::<f32>() / lamps.len() as f32;
        let cell_size = (mean_range * 0.5).max(bounds.size().max() / MOST_CELLS);
        Self { corner: bounds.min, cell_size, cells: bounds.size().map(|side| (side / cell_size) as u32 + 1) }
    }

    /// The `lamp_lists` of `light.wgsl`.
    fn lists(&self, lamps: &[Lamp]) -> Vec<u32> {
        let mut pairs: Vec<_> =
            lamps.iter().zip(0..).flat_map(|(lamp, index)| self.reached(lamp).map(move |cell| (cell, index))).collect();
        pairs.sort_unstable();
        let count = self.cells.product();
        let starts = (0..=count).map(|cell| count + 1 + pairs.partition_point(|&(other, _)| other < cell) as u32);
        starts.chain(pairs.iter().map(|&(_, lamp)| lamp)).collect()
    }

    fn reached(&self, lamp: &Lamp) -> impl Iterator<Item = u32> {
        let cell_of = |point: Point3<f32>| (point - self.corner).map(|offset| (offset / self.cell_size) as u32);
        let (min, max) = (cell_of(lamp.bounds().min), cell_of(lamp.bounds().max));
        let rows = (min.z..=max.z).flat_map(move |z| (min.y..=max.y).map(move |y| (y, z)));
        let cells = rows.flat_map(move |(y, z)| (min.x..=max.x).map(move |x| Vector3::new(x, y, z)));
        let is_reached = |cell: &Vector3<u32>| {
            let low = self.corner + cell.cast() * self.cell_size;
            let nearest = Aabb::new(low, low + Vector3::repeat(self.cell_size)).nearest(lamp.position);
            (nearest - lamp.position).norm() < lamp.range
        };
        cells.filter(is_reached).map(|cell| cell.x + self.cells.x * (cell.y + self.cells.y * cell.z))
    }
}

/// The lamps of a frame, on the device.
#[derive(Debug)]
pub(crate) struct Lamps {
    pub(crate) grid: Grid,
    pub(crate) lamps: Stream,
    pub(crate) lists: Stream,
    /// The reach of each lamp that the lists were made for. Flickering doesn't change it.
    listed: Vec<Aabb>,
}

impl Lamps {
    pub(crate) fn new(gpu: &Gpu) -> Result<Self, RenderError> {
        Ok(Self {
            grid: Grid::around(&[]),
            lamps: Stream::new(gpu, "the lamps", BufferUsages::STORAGE)?,
            lists: Stream::new(gpu, "the lists of lamps", BufferUsages::STORAGE)?,
            listed: Vec::new(),
        })
    }

    pub(crate) fn upload(&mut self, gpu: &Gpu, lamps: &[Lamp]) -> Result<(), RenderError> {
        let convert = |(index, lamp)| {
            let advice = "needs a finite place, light from 0 up, a range above 0, and an axis for its cone";
            GpuLamp::new(lamp).ok_or_else(|| RenderError::Invalid(format!("lamp {index} {advice}: {lamp:?}")))
        };
        self.lamps.write(gpu, &lamps.iter().enumerate().map(convert).collect::<Result<Vec<_>, _>>()?)?;
        if !self.listed.iter().copied().eq(lamps.iter().map(Lamp::bounds)) {
            let grid = Grid::around(lamps);
            self.lists.write(gpu, &grid.lists(lamps))?;
            (self.grid, self.listed) = (grid, lamps.iter().map(Lamp::bounds).collect());
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use throng_math::Rng;

    use super::*;

    #[test]
    fn a_cell_lists_every_lamp_that_reaches_a_point_in_it_and_few_others() {
        let mut rng = Rng::new(5);
        let mut place = || Point3::new(rng.range(-50.0..50.0), rng.range(0.0..9.0), rng.range(900.0..960.0));
        let lamps: Vec<_> = (0..200).map(|index| Lamp::new(place(), [1.0; 3], 2.0 + (index % 7) as f32)).collect();
        let (grid, mut counts) = (Grid::around(&lamps), [0; 2]);
        let lists = grid.lists(&lamps);
        for point in (0..500).map(|_| place()) {
            let cell = (point - grid.corner).map(|offset| (offset / grid.cell_size) as u32);
            let cell = (cell.x + grid.cells.x * (cell.y + grid.cells.y * cell.z)) as usize;
            let listed = &lists[lists[cell] as usize..lists[cell + 1] as usize];
            for (_, index) in lamps.iter().zip(0..).filter(|(lamp, _)| (lamp.position - point).norm() < lamp.range) {
                assert!(listed.contains(&index));
                counts[0] += 1;
            }
            counts[1] += listed.len();
        }
        assert!(counts[0] > 500 && counts[1] < 3 * counts[0], "{counts:?}");
    }
}
