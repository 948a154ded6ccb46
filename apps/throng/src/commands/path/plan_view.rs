//! A level seen from straight above, drawn without a graphics adapter: X runs right and Z down.
//!
//! Walkable ground is drawn over whatever roofs it, and the higher of two floors over the lower. Higher is lighter.

use image::{Rgba, RgbaImage};
use throng_math::{Aabb, Point2, Point3, Vector2, Vector3};
use throng_model::Level;
use throng_nav::NavMesh;
use throng_nav::grid::{Cell, Grid};
use throng_nav::terrain::Terrain;

use super::answer::{Answer, Status};
use super::shades;

/// Pixels.
const LONGER_SIDE: f32 = 1600.0;
const MARGIN: f32 = 16.0;
const PATH_RADIUS: f32 = 1.5;
const CHOKE_RADIUS: f32 = 2.5;
const END_RADIUS: f32 = 5.0;

type Color = [u8; 3];
const BACKGROUND: Color = [24, 26, 30];
/// The colours of the lowest and the highest.
const SOLID: [Color; 2] = [[56, 56, 60], [130, 130, 134]];
const WALKABLE: [Color; 2] = [[46, 104, 140], [170, 222, 236]];
const COMPLETE: Color = [255, 214, 64];
const PARTIAL: Color = [255, 84, 72];
const START: Color = [255, 255, 255];
const CHOKE: Color = [255, 96, 200];
const REGIONS: [Color; 7] =
    [[62, 120, 156], [84, 140, 96], [150, 122, 78], [116, 102, 160], [70, 146, 144], [150, 96, 96], [128, 138, 76]];

pub(super) struct Canvas {
    image: RgbaImage,
    bounds: Aabb,
    pixels_per_metre: f32,
}

impl Canvas {
    pub(super) fn of_navmesh(level: &Level, navmesh: &NavMesh) -> Self {
        let solid = level.solid_triangles();
        let mut canvas = Self::covering(Aabb::around(solid.as_flattened().iter().copied()));
        canvas.fill(&solid, SOLID);
        canvas.fill(&navmesh.triangles(), WALKABLE);
        canvas
    }

    pub(super) fn of_grid(grid: &Grid) -> Self {
        let corners = [Cell::new(0, 0), Cell::new(grid.width() as i32 - 1, grid.height() as i32 - 1)];
        let mut canvas = Self::covering(Aabb::around(corners.map(|at| grid.center(at))).grown(grid.cell_size() * 0.5));
        canvas.paint(|point| Some(if grid.is_open(grid.cell_at(point)) { WALKABLE[0] } else { SOLID[0] }));
        canvas
    }

    /// Colours each region on the lowest floor, and draws a bar across each choke.
    pub(super) fn add_terrain(&mut self, terrain: &Terrain) {
        let shades = shades::of_regions(terrain, REGIONS.len());
        self.paint(|point| Some(REGIONS[shades[terrain.region_at(point)?]]));
        for choke in terrain.chokes() {
            let [from, to] = choke.ends.map(|end| self.project(end));
            self.line(from, to, CHOKE_RADIUS, CHOKE);
        }
    }

    pub(super) fn with_paths(mut self, answers: &[Answer]) -> RgbaImage {
        for answer in answers {
            let color = if answer.status == Status::Complete { COMPLETE } else { PARTIAL };
            let points: Vec<_> = answer.points.iter().map(|&point| self.project(point.into())).collect();
            points.array_windows().for_each(|&[from, to]| self.line(from, to, PATH_RADIUS, color));
            if let Some((&start, &end)) = points.first().zip(points.last()) {
                self.dot(start, END_RADIUS, START);
                self.dot(end, END_RADIUS, color);
            }
        }
        self.image
    }

    fn covering(bounds: Aabb) -> Self {
        let pixels_per_metre = (LONGER_SIDE - 2.0 * MARGIN) / bounds.size().xz().max();
        let size = (bounds.size().xz() * pixels_per_metre).map(|side| (side + 2.0 * MARGIN).round() as u32);
        Self { image: RgbaImage::from_pixel(size.x, size.y, opaque(BACKGROUND)), bounds, pixels_per_metre }
    }

    fn project(&self, point: Point3<f32>) -> Point2<f32> {
        ((point - self.bounds.min).xz() * self.pixels_per_metre).add_scalar(MARGIN).into()
    }

    /// Gives each pixel the colour, if any, of the lowest point under it.
    fn paint(&mut self, color_at: impl Fn(Point3<f32>) -> Option<Color>) {
        for (x, y, centre) in self.pixels_between(self.project(self.bounds.min), self.project(self.bounds.max)) {
            let offset = centre.coords.add_scalar(-MARGIN) / self.pixels_per_metre;
            if let Some(color) = color_at(self.bounds.min + Vector3::new(offset.x, 0.0, offset.y)) {
                self.image[(x, y)] = opaque(color);
            }
        }
    }

    /// Draws the highest of some triangles at each pixel, over all that was there.
    fn fill(&mut self, triangles: &[[Point3<f32>; 3]], [low, high]: [Color; 2]) {
        let span = Aabb::around(triangles.as_flattened().iter().copied());
        let mut tops = image::ImageBuffer::from_pixel(self.image.width(), self.image.height(), image::Luma([f32::MIN]));
        for corners in triangles {
            let [a, b, c] = corners.map(|corner| self.project(corner));
            let heights = Vector3::from(corners.map(|corner| (corner.y - span.min.y) / span.size().y.max(1.0)));
            for (x, y, centre) in self.pixels_between(a.inf(&b).inf(&c), a.sup(&b).sup(&c)) {
                let areas = [(b, c), (c, a), (a, b)].map(|(from, to)| (from - centre).perp(&(to - centre)));
                let weights = Vector3::from(areas) / (b - a).perp(&(c - a));
                let height = weights.dot(&heights);
                if weights.iter().all(|weight| (0.0..=1.0).contains(weight)) && height > tops[(x, y)][0] {
                    tops[(x, y)][0] = height;
                    let mix = |low: u8, high: u8| (f32::from(low) + f32::from(high - low) * height) as u8;
                    self.image[(x, y)] = opaque(std::array::from_fn(|channel| mix(low[channel], high[channel])));
                }
            }
        }
    }

    fn line(&mut self, from: Point2<f32>, to: Point2<f32>, radius: f32, color: Color) {
        let steps = (to - from).norm().ceil().max(1.0);
        for step in 0..=steps as u32 {
            self.dot(from.lerp(&to, step as f32 / steps), radius, color);
        }
    }

    fn dot(&mut self, at: Point2<f32>, radius: f32, color: Color) {
        for (x, y, centre) in self.pixels_between(at - Vector2::repeat(radius), at + Vector2::repeat(radius)) {
            if (centre - at).norm() <= radius {
                self.image[(x, y)] = opaque(color);
            }
        }
    }

    /// The column, row and centre of each pixel that a rectangle touches.
    fn pixels_between(
        &self,
        min: Point2<f32>,
        max: Point2<f32>,
    ) -> impl Iterator<Item = (u32, u32, Point2<f32>)> + use<> {
        let columns = min.x as u32..(max.x.ceil() as u32).min(self.image.width());
        let rows = min.y as u32..(max.y.ceil() as u32).min(self.image.height());
        rows.flat_map(move |y| columns.clone().map(move |x| (x, y, Point2::new(x as f32 + 0.5, y as f32 + 0.5))))
    }
}

fn opaque([red, green, blue]: Color) -> Rgba<u8> {
    Rgba([red, green, blue, u8::MAX])
}
