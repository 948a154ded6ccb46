//! Which of a mesh's seams would show if triangles were stretched across them.
//!
//! A model that is coloured from a palette has many islands of texture coordinates in one swatch. The seams between
//! those can go, and must if the model is to get much simpler.

use std::collections::BTreeMap;

use throng_math::{Vector2, Vector4};
use throng_model::{Material, Mesh, Texture, Wrap};

/// Samples each way, over a part of a texture that may be one swatch.
const SWATCH_SAMPLES: usize = 12;
/// A greater step in any channel, from 0 to 1, from one of those samples to the next is an edge in the picture.
const SWATCH_STEP: f32 = 0.08;
/// Two vertices whose colours, from 0 to 1 as the eye sees them, differ by less in every channel look alike.
const ALIKE: f32 = 0.1;

/// The least and the greatest texture coordinates of an island.
type Extent = [Vector2<f32>; 2];

pub(super) struct Paint<'a> {
    mesh: &'a Mesh,
    base: Option<&'a Texture>,
    maps: Vec<&'a Texture>,
    /// For each vertex, the lowest one that triangles join it to.
    islands: Vec<usize>,
    /// By that lowest vertex.
    extents: Vec<Extent>,
    share_a_swatch: BTreeMap<[usize; 2], bool>,
}

impl<'a> Paint<'a> {
    pub(super) fn new(mesh: &'a Mesh, material: &Material, textures: &'a [Texture]) -> Self {
        let texture = |index: Option<usize>| index.filter(|_| !mesh.uvs.is_empty()).map(|index| &textures[index]);
        let islands = islands(mesh);
        let mut extents: Vec<Extent> = mesh.uvs.iter().map(|&uv| [uv.into(); 2]).collect();
        for (&uv, &island) in mesh.uvs.iter().zip(&islands) {
            extents[island] = union(extents[island], [uv.into(); 2]);
        }
        let maps = material.textures().into_iter().filter_map(texture).collect();
        Self { mesh, base: texture(material.texture), maps, islands, extents, share_a_swatch: BTreeMap::new() }
    }

    /// A vertex's colour, roughly in sRGB.
    pub(super) fn color(&self, vertex: usize) -> Vector4<f32> {
        let own = self.mesh.colors.get(vertex).map_or([1.0; 4], |color| color.map(|it| it.clamp(0.0, 1.0).sqrt()));
        self.base
            .map_or(own.into(), |base| texel(base, self.mesh.uvs[vertex].into()).component_mul(&Vector4::from(own)))
    }

    /// A vertex's texture coordinates, or zeros if no picture depends on them.
    pub(super) fn uv(&self, vertex: usize) -> [f32; 2] {
        if self.maps.is_empty() { [0.0; 2] } else { self.mesh.uvs[vertex] }
    }

    /// Whether either of two vertices can stand for the other in a triangle.
    pub(super) fn is_seamless(&mut self, a: usize, b: usize) -> bool {
        if (self.color(a) - self.color(b)).amax() >= ALIKE {
            return false;
        }
        let pair = [self.islands[a], self.islands[b]];
        let is_one_swatch = || {
            let extent = union(self.extents[pair[0]], self.extents[pair[1]]);
            self.maps.iter().all(|map| is_swatch(map, extent))
        };
        self.uv(a) == self.uv(b) || *self.share_a_swatch.entry(pair).or_insert_with(is_one_swatch)
    }
}

fn islands(mesh: &Mesh) -> Vec<usize> {
    fn root(parents: &mut [usize], mut vertex: usize) -> usize {
        while parents[vertex] != vertex {
            parents[vertex] = parents[parents[vertex]];
            vertex = parents[vertex];
        }
        vertex
    }
    let mut parents: Vec<usize> = (0..mesh.positions.len()).collect();
    for triangle in &mesh.triangles {
        let roots = triangle.map(|vertex| root(&mut parents, vertex as usize));
        roots.into_iter().for_each(|it| parents[it] = roots[0].min(roots[1]).min(roots[2]));
    }
    (0..parents.len()).map(|vertex| root(&mut parents, vertex)).collect()
}

fn union(a: Extent, b: Extent) -> Extent {
    [a[0].inf(&b[0]), a[1].sup(&b[1])]
}

/// Whether a part of a picture is one colour, or a smooth ramp.
fn is_swatch(texture: &Texture, [least, most]: Extent) -> bool {
    let step = (most - least) / (SWATCH_SAMPLES - 1) as f32;
    let at =
        |column: usize, row: usize| texel(texture, least + Vector2::new(step.x * column as f32, step.y * row as f32));
    let mut steps = (0..SWATCH_SAMPLES).flat_map(|line| (1..SWATCH_SAMPLES).map(move |along| (line, along)));
    steps.all(|(line, along)| {
        let changes = [at(along, line) - at(along - 1, line), at(line, along) - at(line, along - 1)];
        changes.iter().all(|change| change.amax() <= SWATCH_STEP)
    })
}

fn texel(texture: &Texture, uv: Vector2<f32>) -> Vector4<f32> {
    let index = |at: f32, wrap: Wrap, count: u32| {
        let share = match wrap {
            Wrap::Repeat => at.rem_euclid(1.0),
            Wrap::Mirror => 1.0 - (at.rem_euclid(2.0) - 1.0).abs(),
            Wrap::Clamp => at,
        };
        ((share * count as f32) as usize).min(count as usize - 1)
    };
    let column = index(uv.x, texture.sampler.wrap_u, texture.width);
    let row = index(uv.y, texture.sampler.wrap_v, texture.height);
    let pixel: [u8; 4] = texture.pixels.as_chunks().0[row * texture.width as usize + column];
    pixel.map(|byte| f32::from(byte) / 255.0).into()
}
