//! One glTF primitive as a mesh. Its influences index the joints of whichever skin it is used with.

use std::collections::BTreeMap;

use throng_math::{Point3, Vector3};
use throng_model::{Influences, Mesh, MorphTarget};

use super::accessor::Numbers;
use super::document::Document;
use super::maps::UvMapping;
use super::schema::{self, Attributes, Primitive, Root, item};
use crate::error::{Result, Within, fault};
use crate::tidy;

const TRIANGLES: u32 = 4;
const STRIP: u32 = 5;
const FAN: u32 = 6;

/// How many sets of four joints and weights are searched for a vertex's heaviest.
const MAX_JOINT_SETS: usize = 8;

/// A mesh, and how many of its vertices have joints but no weight.
#[derive(Clone)]
pub(super) struct Shape {
    pub(super) mesh: Mesh,
    pub(super) unweighted_vertices: usize,
}

/// Whether it has a surface, as points and lines do not.
pub(super) fn has_triangles(primitive: &Primitive) -> bool {
    matches!(primitive.mode, None | Some(TRIANGLES..=FAN))
}

/// Whether it has vertices that can be read. Draco's point clouds can't.
pub(super) fn has_vertices(primitive: &Primitive) -> bool {
    primitive.attributes.contains_key("POSITION") && (has_triangles(primitive) || primitive.extensions.draco.is_none())
}

/// How many vertices and, at most, triangles it says that it has.
pub(super) fn declared_size(root: &Root, primitive: &Primitive) -> (usize, usize) {
    let count = |index: Option<usize>| index.and_then(|index| root.accessors.get(index)).map(|accessor| accessor.count);
    let vertices = count(primitive.attributes.get("POSITION").copied()).unwrap_or(0);
    let corners = count(primitive.indices).unwrap_or(vertices);
    (vertices, if matches!(primitive.mode, Some(STRIP | FAN)) { corners } else { corners / 3 })
}

/// What a morph target is called, if anything.
pub(super) fn target_name<'a>(primitive: &'a Primitive, owner: &'a schema::Mesh, index: usize) -> &'a str {
    [&owner.extras, &primitive.extras].iter().find_map(|extras| extras["targetNames"][index].as_str()).unwrap_or("")
}

/// Whether an attribute is of a kind that a mesh has room for.
#[cfg(feature = "draco")]
pub(super) fn is_read(attribute: &str) -> bool {
    let (kind, set) = attribute.split_once('_').unwrap_or((attribute, "0"));
    matches!(kind, "POSITION" | "NORMAL" | "TEXCOORD" | "COLOR" | "JOINTS" | "WEIGHTS") && set.len() == 1
}

pub(super) fn read(document: &Document<'_>, primitive: &Primitive, owner: &schema::Mesh) -> Result<Shape> {
    let root = &document.root;
    let (mut source, triangles) = VertexSource::open(document, primitive)?;
    let material = primitive.material.map(|index| item(&root.materials, "material", index)).transpose()?;
    let mapping = UvMapping::of(material);

    let mut mesh = Mesh::default();
    mesh.triangles = triangles;
    mesh.material = primitive.material.unwrap_or(root.materials.len());
    mesh.positions = source.list::<3, _>("POSITION", Point3::from)?;
    mesh.normals = source.list::<3, _>("NORMAL", Vector3::from)?;
    mesh.uvs = source.uvs(&mapping)?;
    mesh.colors = source.colors()?;
    let unweighted_vertices = source.influences(&mut mesh.influences)?;
    for (index, attributes) in primitive.targets.iter().enumerate() {
        let target = source.morph_target(target_name(primitive, owner, index), attributes);
        mesh.morph_targets.push(target.within("morph target", index)?);
    }

    if let Some(vertex) = mesh.triangles.as_flattened().iter().find(|&&vertex| vertex as usize >= source.count) {
        return Err(fault!("a triangle uses vertex {vertex}, but there are {}", source.count));
    }
    if let Some(vertex) = mesh.positions.iter().position(|position| !position.iter().all(|value| value.is_finite())) {
        return Err(fault!("the position of vertex {vertex} is not a finite number"));
    }
    tidy::normals(&mut mesh);
    Ok(Shape { mesh, unweighted_vertices })
}

/// Lists of vertex data, from accessors or already decoded, that all have the same length.
struct VertexSource<'a> {
    document: &'a Document<'a>,
    attributes: &'a Attributes,
    decoded: BTreeMap<&'a str, Numbers>,
    count: usize,
}

impl<'a> VertexSource<'a> {
    /// Also gives the triangles, since a compressed primitive holds both in one stream.
    fn open(document: &'a Document<'a>, primitive: &'a Primitive) -> Result<(Self, Vec<[u32; 3]>)> {
        let attributes = &primitive.attributes;
        #[cfg(feature = "draco")]
        if let Some(draco) = &primitive.extensions.draco {
            let (decoded, indices) = super::draco::decode(document, primitive, draco)?;
            let count = decoded.get("POSITION").map_or(0, |positions| positions.values.len() / positions.width);
            return Ok((Self { document, attributes, decoded, count }, assemble(&indices, TRIANGLES)));
        }
        let (count, _) = declared_size(&document.root, primitive);
        let indices = match primitive.indices {
            Some(accessor) => document.indices(accessor)?,
            None => (0..count as u32).collect(),
        };
        let triangles = assemble(&indices, primitive.mode.unwrap_or(TRIANGLES));
        Ok((Self { document, attributes, decoded: BTreeMap::new(), count }, triangles))
    }

    fn take(&mut self, name: &str) -> Result<Option<Numbers>> {
        match self.decoded.remove(name) {
            Some(numbers) => Ok(Some(numbers)),
            None => self.read_from(self.attributes, name),
        }
    }

    fn read_from(&self, attributes: &Attributes, name: &str) -> Result<Option<Numbers>> {
        let Some(&index) = attributes.get(name) else { return Ok(None) };
        let count = item(&self.document.root.accessors, "accessor", index)?.count;
        if count != self.count {
            return Err(fault!("it has {} positions, but {name} has {count} elements", self.count));
        }
        self.document.numbers(index).map(Some)
    }

    /// An attribute's value at each vertex, or an empty list if it is absent.
    fn list<const N: usize, T>(&mut self, name: &str, convert: impl Fn([f32; N]) -> T) -> Result<Vec<T>> {
        let Some(numbers) = self.take(name)? else { return Ok(Vec::new()) };
        Ok(numbers.elements().within("attribute", name)?.iter().copied().map(convert).collect())
    }

    /// Converters from FBX and Collada keep a third coordinate where their source has one.
    fn uvs(&mut self, mapping: &UvMapping) -> Result<Vec<[f32; 2]>> {
        let Some(numbers) = self.take(&format!("TEXCOORD_{}", mapping.set))? else { return Ok(Vec::new()) };
        let uvs = numbers.values.chunks_exact(numbers.width).filter_map(<[f32]>::first_chunk);
        Ok(uvs.map(|&uv| mapping.apply(uv)).collect())
    }

    fn colors(&mut self) -> Result<Vec<[f32; 4]>> {
        let Some(numbers) = self.take("COLOR_0")? else { return Ok(Vec::new()) };
        let channel = |color: &[f32], index| color.get(index).copied().filter(|value: &f32| value.is_finite());
        let colors = numbers.values.chunks_exact(numbers.width);
        Ok(colors.map(|color| [0, 1, 2, 3].map(|index| channel(color, index).unwrap_or(1.0))).collect())
    }

    /// Returns how many vertices have no weight. They follow the first joint that they name, as in other viewers.
    fn influences(&mut self, influences: &mut Vec<Influences>) -> Result<usize> {
        let mut sets = Vec::new();
        for set in 0..MAX_JOINT_SETS {
            let joints = self.list(&format!("JOINTS_{set}"), |joints: [f32; 4]| joints.map(|joint| joint as u16))?;
            let weights = self.list(&format!("WEIGHTS_{set}"), |weights: [f32; 4]| weights)?;
            if !joints.is_empty() && !weights.is_empty() {
                sets.push((joints, weights));
            }
        }
        let Some((first_joints, _)) = sets.first() else { return Ok(0) };
        let mut unweighted = 0;
        influences.extend(first_joints.iter().enumerate().map(|(vertex, first)| {
            let pairs = sets.iter().flat_map(|(joints, weights)| joints[vertex].into_iter().zip(weights[vertex]));
            Influences::new(pairs).unwrap_or_else(|| {
                unweighted += 1;
                Influences::rigid(first[0])
            })
        }));
        Ok(unweighted)
    }

    fn morph_target(&self, name: &str, attributes: &Attributes) -> Result<MorphTarget> {
        let offsets = |attribute| -> Result<Vec<Vector3<f32>>> {
            let Some(numbers) = self.read_from(attributes, attribute)? else { return Ok(Vec::new()) };
            let finite = |offset: &[f32; 3]| offset.map(|value| if value.is_finite() { value } else { 0.0 }).into();
            Ok(numbers.elements().within("attribute", attribute)?.iter().map(finite).collect())
        };
        let (positions, normals) = (offsets("POSITION")?, offsets("NORMAL")?);
        Ok(MorphTarget::new(positions).with_normals(normals).with_name(name.to_owned()))
    }
}

/// Triangles from a list, a strip or a fan. A strip turns a corner by repeating a vertex, which makes no triangle.
fn assemble(indices: &[u32], mode: u32) -> Vec<[u32; 3]> {
    let runs = indices.array_windows();
    let mut triangles: Vec<[u32; 3]> = match mode {
        STRIP => {
            runs.enumerate().map(|(index, &[a, b, c])| if index % 2 == 0 { [a, b, c] } else { [a, c, b] }).collect()
        }
        FAN => runs.map(|&[_, b, c]| [b, c, indices[0]]).collect(),
        TRIANGLES => indices.as_chunks().0.to_vec(),
        _ => Vec::new(),
    };
    triangles.retain(|[a, b, c]| mode != STRIP || (a != b && b != c && c != a));
    triangles
}
