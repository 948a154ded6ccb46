//! Sorts a level's triangles by look and by place, and puts them on the device.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use throng_math::{Aabb, Point3};
use throng_model::{AlphaMode, Level, Mesh};
use wgpu::BufferUsages;

use super::chunks::{self, Chunk};
use super::panes::{Panes, Source};
use super::{GpuLevel, Mirror, Outline, Part};
use crate::pipelines::Layouts;
use crate::surface::{Look, MaterialLoader, Vertex, shifted};
use crate::{Gpu, LevelChunk, RenderError, buffer};

/// What has one look.
#[derive(Default)]
struct Pile<'a> {
    triangles: Vec<[u32; 3]>,
    /// Meshes with detail levels, which stay whole, and where their vertices begin.
    patches: Vec<(&'a Mesh, u32)>,
}

impl GpuLevel {
    pub(crate) fn new(gpu: &Gpu, layouts: &Layouts, level: &Level) -> Result<(Self, Vec<LevelChunk>), RenderError> {
        level.check()?;
        let (mut vertices, firsts) = Vertex::of_all(&level.meshes, &level.materials);
        let position = |vertex: u32| Point3::from(vertices[vertex as usize].position);
        let (mut mirrors, total) = (Mirror::find(level), level.triangle_count());
        let mut materials = MaterialLoader::new(gpu, layouts, &level.textures);
        let (mut parts, mut chunks, mut all) = (Vec::new(), Vec::new(), Vec::new());
        for (look, mut pile) in piles(level, &firsts, &mirrors) {
            let first_chunk = chunks.len();
            if !pile.triangles.is_empty() {
                chunks.extend(chunks::split(&mut pile.triangles, all.len() as u32, total, position));
                all.append(&mut pile.triangles);
            }
            chunks.extend(pile.patches.iter().map(|&(mesh, first)| patch(mesh, first, &mut all, position)));
            if let Some(mirror) = look.mirror() {
                mirrors[mirror].ripples |= look.finish.bumpy;
                mirrors[mirror].chunks.extend((first_chunk..chunks.len()).map(|index| (index, chunks[index].bounds)));
            }
            parts.push(Part { material: materials.load(&look)?, chunks: first_chunk..chunks.len() });
        }

        let triangles_of = |chunk: &Chunk| all[chunk.triangles.start as usize..chunk.triangles.end as usize].iter();
        let describe = |chunk: &Chunk| LevelChunk {
            bounds: chunk.bounds,
            triangles: triangles_of(chunk).map(|triangle| triangle.map(position)).collect(),
        };
        let described = chunks.iter().map(describe).collect();
        let mut sources = Vec::new();
        for (part, own) in parts.iter().enumerate().filter(|(_, part)| part.material.finish.blended) {
            for chunk in own.chunks.clone() {
                let corners = triangles_of(&chunks[chunk]).map(|it| it.map(|vertex| vertices[vertex as usize]));
                sources.extend(corners.map(|corners| Source { part, chunk, corners }));
            }
        }
        let bounds = chunks.iter().fold(Aabb::EMPTY, |bounds, chunk| bounds.union(&chunk.bounds));
        let level = Self {
            panes: Panes::new(&sources, &mut vertices),
            outline: Arc::new(Outline { bounds, mirrors }),
            vertices: buffer::filled(gpu, "the level's vertices", BufferUsages::VERTEX, &vertices)?,
            triangles: buffer::filled(gpu, "the level's triangles", BufferUsages::COPY_SRC, &all)?,
            parts,
            chunks,
        };
        Ok((level, described))
    }
}

fn piles<'a>(level: &'a Level, firsts: &[u32], mirrors: &[Mirror]) -> BTreeMap<Look, Pile<'a>> {
    let mut piles = BTreeMap::<Look, Pile<'a>>::new();
    for (mesh, &first) in level.meshes.iter().zip(firsts).filter(|(mesh, _)| !mesh.triangles.is_empty()) {
        let material = &level.materials[mesh.material];
        let look = Look::of(material, mesh.occludes && material.alpha == AlphaMode::Opaque);
        if material.mirror {
            for (&own, triangle) in mesh.triangles.iter().zip(shifted(&mesh.triangles, first)) {
                let mirror = mirrors.iter().position(|mirror| mirror.holds(mesh, own));
                piles.entry(mirror.map_or(look, |mirror| look.in_mirror(mirror))).or_default().triangles.push(triangle);
            }
        } else if mesh.detail_levels.is_empty() || look.finish.blended {
            piles.entry(look).or_default().triangles.extend(shifted(&mesh.triangles, first));
        } else {
            piles.entry(look).or_default().patches.push((mesh, first));
        }
    }
    piles
}

/// Adds a mesh and its detail levels to `all`, as one chunk.
fn patch(mesh: &Mesh, first: u32, all: &mut Vec<[u32; 3]>, position: impl Fn(u32) -> Point3<f32>) -> Chunk {
    let mut add = |triangles: &[[u32; 3]]| -> Range<u32> {
        all.extend(shifted(triangles, first));
        (all.len() - triangles.len()) as u32..all.len() as u32
    };
    let details = mesh.detail_levels.iter().map(|level| (level.error, add(&level.triangles))).collect();
    let start = add(&mesh.triangles).start;
    Chunk { details, ..Chunk::new(&all[start as usize..], start, position) }
}
