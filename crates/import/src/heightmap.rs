//! Terrain from a PNG picture whose brightness is height.

use std::io::Cursor;
use std::ops::RangeInclusive;

use image::{DynamicImage, ImageBuffer, ImageFormat, ImageReader, LumaA};
use throng_math::{Point3, Vector3};
use throng_model::{Level, Material, Mesh};

use crate::context::Context;
use crate::error::{Result, fault};
use crate::{LevelSettings, detail, limits};

pub(crate) const SIGNATURE: &[u8] = b"\x89PNG";

/// Cells along the side of one mesh.
const CHUNK_CELLS: usize = 64;
/// A picture with more cells is thinned out.
const MOST_CELLS: usize = 2048 * 2048;
/// How far the brightest sample is above the darkest if no heights are given, as a share of the longer side.
const USUAL_RELIEF: f32 = 0.05;

/// Linear colours of the lowest and the highest level ground, and of cliffs.
const LOWLAND: [f32; 3] = [0.1, 0.2, 0.05];
const HIGHLAND: [f32; 3] = [0.3, 0.29, 0.13];
const ROCK: [f32; 3] = [0.25, 0.23, 0.21];
/// The Y of the normal at which rock starts to show, and at which there is only rock.
const ROCKY: [f32; 2] = [0.9, 0.7];

/// The picture, and which of its samples are used.
struct Terrain {
    picture: ImageBuffer<LumaA<u16>, Vec<u16>>,
    columns: Vec<u32>,
    rows: Vec<u32>,
    spacing: [f32; 2],
    heights: [f32; 2],
    /// The darkest sample and the brightest.
    shades: [u16; 2],
}

/// The sample in column `c` and row `r` stands at X `c` and Z `r`, times the spacing. A transparent one is a hole.
pub(crate) fn level(bytes: &[u8], settings: &LevelSettings, context: &mut Context<'_>) -> Result<Level> {
    let spacing = settings.sample_spacing;
    if !spacing.iter().all(|&step| step.is_finite() && step > 0.0) {
        return Err(fault!("the distances between samples must be numbers above 0, not {spacing:?}"));
    }
    if let Some(range) = settings.height_range.filter(|range| !range.iter().all(|height| height.is_finite())) {
        return Err(fault!("the heights of black and white must be finite, not {range:?}"));
    }
    let picture = decode(bytes, context)?.into_luma_alpha16();
    let (across, down) = (picture.width() - 1, picture.height() - 1);
    let fits = |step: &u32| across.div_ceil(*step) as usize * down.div_ceil(*step) as usize <= MOST_CELLS;
    let step = (1..across.max(down)).find(fits).unwrap_or(1);
    if step > 1 {
        context.warn(fault!("it has over {MOST_CELLS} cells, so only one sample in {step} is used each way"));
    }

    let [columns, rows] = [across, down].map(|last| (0..last).step_by(step as usize).chain([last]).collect::<Vec<_>>());
    let longer_side = (across as f32 * spacing[0]).max(down as f32 * spacing[1]);
    let ground = picture.pixels().filter(|pixel| pixel[1] > 0);
    let shades = ground.fold([u16::MAX, 0], |[least, most], pixel| [least.min(pixel[0]), most.max(pixel[0])]);
    let heights = settings.height_range.unwrap_or_else(|| stretched(shades, longer_side * USUAL_RELIEF));
    let terrain = Terrain { picture, columns, rows, spacing, heights, shades };

    let spans =
        |count: usize| (0..count - 1).step_by(CHUNK_CELLS).map(move |at| at..=(at + CHUNK_CELLS).min(count - 1));
    let chunks =
        spans(terrain.rows.len()).flat_map(|rows| spans(terrain.columns.len()).map(move |it| (it, rows.clone())));
    let meshes = context.jobs.map(&chunks.collect::<Vec<_>>(), |(columns, rows)| terrain.chunk(columns, rows));
    let mut ground = Material::default();
    ground.name = "terrain".to_owned();
    Ok(Level::new(meshes, vec![ground], Vec::new()))
}

/// The heights of black and white that put the darkest sample at 0, and the brightest at `relief`. A survey of 16 bits
/// uses few of its shades, and would otherwise look flat.
fn stretched([darkest, brightest]: [u16; 2], relief: f32) -> [f32; 2] {
    let step = if brightest > darkest { relief / f32::from(brightest - darkest) } else { 0.0 };
    [0.0 - step * f32::from(darkest), step * f32::from(u16::MAX - darkest)]
}

fn decode(bytes: &[u8], context: &mut Context<'_>) -> Result<DynamicImage> {
    let reader = || ImageReader::with_format(Cursor::new(bytes), ImageFormat::Png);
    let damaged = |error: image::ImageError| fault!("it can't be decoded as a PNG ({})", error.to_string().trim_end());
    let (width, height) = reader().into_dimensions().map_err(damaged)?;
    limits::HEIGHT_SAMPLES.check([(width as usize).saturating_mul(height as usize)])?;
    if width.min(height) < 2 {
        return Err(fault!("it is {width}x{height}, but a heightmap needs at least 2 samples each way"));
    }
    let picture = reader().decode().map_err(damaged)?;
    if picture.color().has_color() && picture.to_rgb8().pixels().any(|it| it[0] != it[1] || it[1] != it[2]) {
        context.warn(fault!("it is in colour, and a heightmap is grey; its brightness is taken for height"));
    }
    Ok(picture)
}

impl Terrain {
    fn chunk(&self, columns: &RangeInclusive<usize>, rows: &RangeInclusive<usize>) -> Mesh {
        let (mut mesh, mut is_there) = (Mesh::default(), Vec::new());
        for (column, row) in rows.clone().flat_map(|row| columns.clone().map(move |column| (column, row))) {
            let ([shade, alpha], normal) = (self.sample(column, row), self.normal(column, row));
            mesh.positions.push(self.position(column, row));
            mesh.normals.push(normal);
            mesh.colors.push(self.color(shade, normal));
            is_there.push(alpha > 0);
        }
        let width = columns.clone().count() as u32;
        let cells = (0..mesh.positions.len() as u32 - width).filter(|corner| corner % width != width - 1);
        let triangles = cells.flat_map(|at| [[at, at + width, at + 1], [at + 1, at + width, at + width + 1]]);
        mesh.triangles = triangles.filter(|triangle| triangle.iter().all(|&at| is_there[at as usize])).collect();
        mesh.detail_levels = detail::of_terrain(&mesh, width as usize, &is_there);
        mesh
    }

    fn sample(&self, column: usize, row: usize) -> [u16; 2] {
        self.picture.get_pixel(self.columns[column], self.rows[row]).0
    }

    fn position(&self, column: usize, row: usize) -> Point3<f32> {
        let [black, white] = self.heights.map(f64::from);
        // A hole's shade means nothing, and must not tip the normals around it.
        let shade = self.sample(column, row)[0].max(self.shades[0]).min(self.shades[1]);
        let height = black + (white - black) * f64::from(shade) / f64::from(u16::MAX);
        Point3::new(
            self.columns[column] as f32 * self.spacing[0],
            height as f32,
            self.rows[row] as f32 * self.spacing[1],
        )
    }

    /// From the samples on either side, so that chunks agree along their edges.
    fn normal(&self, column: usize, row: usize) -> Vector3<f32> {
        let (last_column, last_row) = (self.columns.len() - 1, self.rows.len() - 1);
        let across = self.position((column + 1).min(last_column), row) - self.position(column.saturating_sub(1), row);
        let down = self.position(column, (row + 1).min(last_row)) - self.position(column, row.saturating_sub(1));
        down.cross(&across).try_normalize(0.0).unwrap_or(Vector3::y())
    }

    fn color(&self, shade: u16, normal: Vector3<f32>) -> [f32; 4] {
        let [darkest, brightest] = self.shades;
        let altitude = f32::from(shade.saturating_sub(darkest)) / f32::from(brightest.saturating_sub(darkest).max(1));
        let rockiness = ((ROCKY[0] - normal.y) / (ROCKY[0] - ROCKY[1])).clamp(0.0, 1.0);
        Vector3::from(LOWLAND).lerp(&HIGHLAND.into(), altitude).lerp(&ROCK.into(), rockiness).push(1.0).into()
    }
}
