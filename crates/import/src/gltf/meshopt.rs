use meshoptimizer_rs::{Workspace, codec};

use super::schema::Meshopt;
use crate::error::{Result, fault};

/// Unpacks a buffer view of `EXT_meshopt_compression` or `KHR_meshopt_compression`.
pub(super) fn decode(packed: &Meshopt, bytes: &[u8]) -> Result<Vec<u8>> {
    let (count, stride, workspace) = (packed.count, packed.byte_stride, &mut Workspace::default());
    let damaged = |error| fault!("its meshopt data is damaged ({error})");
    let unpacked = match packed.mode.as_str() {
        "ATTRIBUTES" => codec::decode_vertex_buffer(count, stride, bytes, workspace),
        "TRIANGLES" => codec::decode_index_buffer(count, stride, bytes, workspace),
        "INDICES" => codec::decode_index_sequence(count, stride, bytes, workspace),
        other => return Err(fault!("{other:?} is not a meshopt mode")),
    };
    let mut unpacked = unpacked.map_err(damaged)?;
    let filter = match packed.filter.as_deref() {
        None | Some("NONE") => return Ok(unpacked),
        Some("OCTAHEDRAL") => codec::decode_filter_oct,
        Some("QUATERNION") => codec::decode_filter_quat,
        Some("EXPONENTIAL") => codec::decode_filter_exp,
        Some("COLOR") => codec::decode_filter_color,
        Some(other) => return Err(fault!("{other:?} is not a meshopt filter")),
    };
    filter(&mut unpacked, count, stride, workspace).map_err(damaged)?;
    Ok(unpacked)
}
