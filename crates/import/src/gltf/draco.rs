use std::collections::BTreeMap;

use draco_core::{DecodeLimits, DecoderBuffer, Mesh, MeshDecoder};

use super::accessor::{self, Numbers};
use super::document::Document;
use super::schema::{Draco, Primitive, item};
use crate::error::{Result, fault};
use crate::limits::UNPACKED_BYTES;

/// Encoders split vertices that their accessors count once, so a stream may hold this many times what is declared.
const SLACK: u64 = 4;

/// More than the attributes of any vertex take.
const MAX_VERTEX_BYTES: u64 = 256;

/// The attributes and the triangles' indices in a primitive of `KHR_draco_mesh_compression`.
pub(super) fn decode<'a>(
    document: &Document<'_>,
    primitive: &Primitive,
    draco: &'a Draco,
) -> Result<(BTreeMap<&'a str, Numbers>, Vec<u32>)> {
    let (vertices, triangles) = super::primitive::declared_size(&document.root, primitive);
    let limits = DecodeLimits::default()
        .with_max_points(vertices as u64 * SLACK)
        .with_max_faces(triangles as u64 * SLACK)
        .with_max_decoded_bytes((vertices as u64 * MAX_VERTEX_BYTES).min(UNPACKED_BYTES.most as u64));
    let mut stream = DecoderBuffer::new(document.view(draco.buffer_view)?.0).with_limits(limits);
    let mut mesh = Mesh::new();
    MeshDecoder::new().decode(&mut stream, &mut mesh).map_err(|error| fault!("its Draco data is damaged ({error})"))?;
    if mesh.num_points() as u64 > limits.max_points {
        return Err(fault!("its Draco data has {} vertices, but its accessors say {vertices}", mesh.num_points()));
    }

    let mut attributes = BTreeMap::new();
    for (name, &id) in draco.attributes.iter().filter(|(name, _)| super::primitive::is_read(name)) {
        let Some(&index) = primitive.attributes.get(name) else { continue };
        let accessor = item(&document.root.accessors, "accessor", index)?;
        let attribute = mesh.attribute_by_unique_id(id).ok_or_else(|| fault!("its Draco data has no {name}"))?;
        let width = accessor::width(accessor)?;
        let mut numbers = Numbers { values: attribute.read_f32s(mesh.num_points(), width), width };
        if attribute.data_type().is_integral() {
            numbers.normalize_as(accessor)?;
        }
        attributes.insert(name.as_str(), numbers);
    }
    Ok((attributes, mesh.faces().iter().flatten().map(|point| point.0).collect()))
}
