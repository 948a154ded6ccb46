//! From the batches of a frame to the quads of one view.

use bytemuck::{Pod, Zeroable};
use throng_math::{Point3, Vector3, scalar};

use super::{Facing, SheetId, Sheets, Sprite, SpriteBatch, Transparency};
use crate::pass::Pass;
use crate::pipelines::Program;
use crate::view::level_axes;
use crate::views::Viewpoint;
use crate::{RenderError, View};

/// The `Sprite` of `sprite.wgsl`. Every way of facing is settled before this, so all share a draw call.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Quad {
    middle: [f32; 3],
    right: [f32; 3],
    up: [f32; 3],
    region: [f32; 4],
    tint: [f32; 4],
    cover: f32,
}

impl Quad {
    pub(crate) const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            0 => Float32x3, 1 => Float32x3, 2 => Float32x3, 3 => Float32x4, 4 => Float32x4, 5 => Float32,
        ],
    };
}

/// A sprite in one view.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placed {
    quad: Quad,
    sheet: SheetId,
    pub(crate) blended: bool,
}

impl Placed {
    pub(crate) fn middle(&self, view: &View) -> Point3<f32> {
        view.eye + Vector3::from(self.quad.middle)
    }
}

impl Sheets {
    pub(crate) fn check(&self, batches: &[SpriteBatch<'_>]) -> Result<(), RenderError> {
        for (index, batch) in batches.iter().enumerate() {
            let invalid = |cause: &str| RenderError::Invalid(format!("in sprite batch {index}, {cause}"));
            let sheet = self.loaded.get(&batch.sheet);
            let sheet = sheet.ok_or_else(|| invalid("the sheet is one that this renderer doesn't hold"))?;
            for (index, sprite) in batch.sprites.iter().enumerate() {
                check(sprite, sheet.size).map_err(|cause| invalid(&format!("sprite {index} {cause}")))?;
            }
        }
        Ok(())
    }

    /// The checked sprites that are in the world and in view, in the order given.
    pub(crate) fn in_view(&self, batches: &[SpriteBatch<'_>], viewpoint: &Viewpoint) -> Vec<Placed> {
        let Viewpoint { view, frustum, .. } = viewpoint;
        let sprites = each(batches, false).filter(|(_, sprite)| {
            frustum.intersects_sphere(sprite.position, sprite.size.norm() * 0.5 + sprite.nearer.abs())
        });
        let place = |(batch, sprite): (_, &Sprite)| {
            let offset = sprite.position - view.eye;
            let (offset, scale) = match view.is_parallel() {
                true => (offset - view.forward * sprite.nearer, 1.0),
                false => (offset, (1.0 - sprite.nearer / offset.norm()).max(0.5)),
            };
            self.place(batch, sprite, offset * scale, axes(sprite, view).map(|axis| axis * scale))
        };
        sprites.map(place).collect()
    }

    /// The checked sprites that are on the screen, in clip space.
    pub(crate) fn on_screen(&self, batches: &[SpriteBatch<'_>], size: [u32; 2]) -> Vec<Placed> {
        let [right, up] = [0, 1].map(|axis| Vector3::ith(axis, 2.0 / size[axis] as f32));
        let place = |(batch, sprite): (_, &Sprite)| {
            let middle = Vector3::new(-1.0, 1.0, 0.0) + right * sprite.position.x - up * sprite.position.y;
            self.place(batch, sprite, middle, [right, up])
        };
        each(batches, true).map(place).collect()
    }

    /// `right` and `up` are a unit of the sprite's size, before it is turned.
    fn place(
        &self,
        batch: &SpriteBatch<'_>,
        sprite: &Sprite,
        middle: Vector3<f32>,
        [right, up]: [Vector3<f32>; 2],
    ) -> Placed {
        let [width, height] = self.loaded[&batch.sheet].size;
        let ((sin, cos), half) = (scalar::sin_cos(sprite.rotation), sprite.size * 0.5);
        let quad = Quad {
            middle: middle.into(),
            right: ((right * cos + up * sin) * half.x).into(),
            up: ((up * cos - right * sin) * half.y).into(),
            region: sprite.region.unwrap_or([0, 0, width, height]).map(|pixels| pixels as f32),
            tint: sprite.tint,
            cover: f32::from(batch.transparency != Transparency::Glow),
        };
        Placed { quad, sheet: batch.sheet, blended: batch.transparency != Transparency::CutOut }
    }

    /// Draws sprites in order, with a call for each run from one sheet.
    pub(crate) fn draw(&self, pass: &mut Pass<'_>, sprites: &[Placed]) {
        for run in sprites.chunk_by(|a, b| (a.sheet, a.blended) == (b.sheet, b.blended)) {
            let quads: Vec<_> = run.iter().map(|sprite| sprite.quad).collect();
            pass.commands.set_bind_group(1, &self.loaded[&run[0].sheet].bindings, &[]);
            pass.draw_quads(Program::Sprite { blended: run[0].blended }, &quads);
        }
    }
}

fn each<'a>(
    batches: &'a [SpriteBatch<'a>],
    on_screen: bool,
) -> impl Iterator<Item = (&'a SpriteBatch<'a>, &'a Sprite)> {
    let batches = batches.iter().filter(move |batch| batch.on_screen == on_screen);
    batches.flat_map(|batch| batch.sprites.iter().map(move |sprite| (batch, sprite)))
}

/// A sprite's right and up. Where its facing leaves them open, they are the camera's.
fn axes(sprite: &Sprite, view: &View) -> [Vector3<f32>; 2] {
    let axes = match sprite.facing {
        Facing::Fixed(turn) => Some([turn * Vector3::x(), turn * Vector3::y()]),
        Facing::Camera => None,
        Facing::Eye => Some(level_axes(-view.back_from(sprite.position))),
        Facing::Point(point) => (sprite.position - point).try_normalize(0.0).map(level_axes),
        Facing::Axis(axis) => {
            let (up, sides) = (axis.normalize(), [view.back_from(sprite.position), -view.up.normalize(), view.forward]);
            sides.iter().find_map(|front| up.cross(front).try_normalize(1e-6)).map(|right| [right, up])
        }
    };
    axes.unwrap_or_else(|| [view.right.normalize(), view.up.normalize()])
}

fn check(sprite: &Sprite, [sheet_width, sheet_height]: [u32; 2]) -> Result<(), String> {
    let region @ [left, top, width, height] = sprite.region.unwrap_or([0, 0, sheet_width, sheet_height]);
    let fits = |start: u32, length: u32, side: u32| (1..=side.saturating_sub(start)).contains(&length);
    if !(fits(left, width, sheet_width) && fits(top, height, sheet_height)) {
        return Err(format!("has the region {region:?}, which is no part of its {sheet_width}x{sheet_height} sheet"));
    }
    let facing = match sprite.facing {
        Facing::Fixed(turn) => turn.coords.sum(),
        Facing::Axis(axis) if axis == Vector3::zeros() => return Err("turns about an axis of no length".to_owned()),
        Facing::Axis(axis) => axis.sum(),
        Facing::Point(point) => point.coords.sum(),
        Facing::Camera | Facing::Eye => 0.0,
    };
    let Sprite { position, size, rotation, tint, nearer, .. } = sprite;
    let sum = facing + position.coords.sum() + size.sum() + rotation + tint.iter().sum::<f32>() + nearer;
    if sum.is_finite() { Ok(()) } else { Err(format!("has a number that is NaN or infinite: {sprite:?}")) }
}
