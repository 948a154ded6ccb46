//! Draws the characters of a frame in one view after another, each at the detail that the view can show.

mod batch;
mod character;
mod film;
mod pages;
mod poses;

use std::cmp::Reverse;

use bytemuck::{Pod, Zeroable};
use throng_math::Point3;

pub use self::batch::{Batch, ContactShadow, Impostor, Instance, Skinning};
pub(crate) use self::character::{Binding, Coat, GpuCharacter};
pub(crate) use self::film::{Card, Film};
pub(crate) use self::poses::{GpuInstance, Poses};
use crate::View;
use crate::pass::Pass;
use crate::pipelines::Program;
use crate::views::Viewpoint;

/// The `disc` of `contact_shadow.wgsl`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Disc {
    from_eye: [f32; 3],
    radius: f32,
}

impl Disc {
    pub(crate) const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![0 => Float32x4],
    };
}

/// A character that one view draws as a mesh.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Figure {
    pub(crate) group: Group,
    /// Its place in its batch.
    member: usize,
}

/// Figures of one group can share draw calls. Coarser groups, which are further away, sort first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Group {
    detail: Reverse<usize>,
    run: usize,
}

/// The batches of a frame, once their poses are on the device.
pub(crate) struct Crowd<'a> {
    pub(crate) batches: &'a [Batch<'a>],
    /// The character of each batch.
    pub(crate) characters: &'a [&'a GpuCharacter],
    pub(crate) poses: &'a Poses,
    /// The error that a detail level may have, in pixels.
    pub(crate) tolerance: f32,
}

impl Crowd<'_> {
    /// The meshes in a view, group by group.
    pub(crate) fn figures(&self, viewpoint: &Viewpoint) -> Vec<Figure> {
        let mut figures = Vec::new();
        for (index, run) in self.poses.runs.iter().enumerate() {
            let (instances, character) = (self.batches[run.batch].instances, self.characters[run.batch]);
            let mut groups = vec![Vec::new(); character.detail_count()];
            for member in run.members.clone().filter(|&member| instances[member].seen.includes(viewpoint)) {
                let middle = instances[member].placement.transform_point(character.middle);
                let pixels_per_unit = viewpoint.view.pixels_per_metre(middle) * instances[member].scale();
                let detail = character.detail_within(self.tolerance / pixels_per_unit);
                groups[detail].push(Figure { group: Group { run: index, detail: Reverse(detail) }, member });
            }
            figures.extend(groups.into_iter().flatten());
        }
        figures
    }

    /// The middle of a figure, if it has blended materials.
    pub(crate) fn middle_if_blended(&self, figure: &Figure) -> Option<Point3<f32>> {
        let batch = self.poses.runs[figure.group.run].batch;
        let (instance, character) = (&self.batches[batch].instances[figure.member], self.characters[batch]);
        character.is_blended().then(|| instance.placement.transform_point(character.middle))
    }

    /// Draws figures in order, and returns how many triangles that is.
    pub(crate) fn draw(&self, pass: &mut Pass<'_>, view: &View, figures: &[Figure], coat: Coat) -> usize {
        let draw_group = |figures: &[Figure]| {
            let Group { run, detail: Reverse(detail) } = figures[0].group;
            let run = &self.poses.runs[run];
            let place = |&Figure { member, .. }: &Figure| {
                run.place(member, &self.batches[run.batch].instances[member], view.eye)
            };
            self.poses.bind(pass, run);
            self.characters[run.batch].draw(pass, run, &figures.iter().map(place).collect::<Vec<_>>(), detail, coat)
        };
        figures.chunk_by(|a, b| a.group == b.group).map(draw_group).sum()
    }

    /// Draws the impostors in a view, and returns how many there are.
    pub(crate) fn draw_impostors(&self, pass: &mut Pass<'_>, viewpoint: &Viewpoint) -> usize {
        let mut count = 0;
        for (batch, character) in self.batches.iter().zip(self.characters) {
            let Some(film) = &character.film else { continue };
            let seen = batch.impostors.iter().filter(|impostor| impostor.instance.seen.includes(viewpoint));
            let cards: Vec<_> = seen.map(|impostor| film.card(impostor, &viewpoint.view)).collect();
            pass.commands.set_bind_group(1, &film.bindings, &[]);
            pass.draw_quads(Program::Impostor, &cards);
            count += cards.len();
        }
        count
    }
}

pub(crate) fn draw_contact_shadows(pass: &mut Pass<'_>, view: &View, shadows: &[ContactShadow]) {
    let disc = |shadow: &ContactShadow| Disc { from_eye: (shadow.center - view.eye).into(), radius: shadow.radius };
    let discs: Vec<_> = shadows.iter().filter(|shadow| shadow.radius > 0.0).map(disc).collect();
    pass.draw_quads(Program::ContactShadow, &discs);
}
