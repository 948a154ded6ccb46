use std::borrow::Cow;

use super::schema::{BufferView, Root, item};
use super::{container, uri};
use crate::context::Context;
use crate::error::{Result, Within, fault};
use crate::limits;

/// A file's JSON with the bytes that it refers to. Bytes that couldn't be had are an error only where they are used.
pub(super) struct Document<'a> {
    pub(super) root: Root,
    buffers: Vec<Result<Cow<'a, [u8]>>>,
    /// For each buffer view that was compressed, what it held.
    unpacked: Vec<Option<Result<Vec<u8>>>>,
}

impl<'a> Document<'a> {
    pub(super) fn open(bytes: &'a [u8], context: &mut Context<'_>) -> Result<Self> {
        let (root, binary_chunk) = container::open(bytes)?;
        let buffers = root.buffers.iter().enumerate().map(|(index, buffer)| {
            let bytes = match (&buffer.uri, binary_chunk) {
                (Some(uri), _) => uri::fetch(uri, context).map(Cow::Owned),
                (None, Some(chunk)) if index == 0 => Ok(Cow::Borrowed(chunk)),
                (None, _) => Err(fault!("it has no URI, and is not the binary chunk of a GLB file")),
            };
            bytes.within("buffer", index)
        });
        let mut document = Self { buffers: buffers.collect(), root, unpacked: Vec::new() };

        let views = &document.root.buffer_views;
        let packed = views.iter().filter_map(|view| view.extensions.meshopt.as_ref());
        limits::UNPACKED_BYTES.check(packed.map(|packed| packed.count.saturating_mul(packed.byte_stride)))?;
        document.unpacked = context.jobs.map(views, |view| document.unpack(view));
        Ok(document)
    }

    /// The bytes of a buffer view, and the distance between its elements if it states one.
    pub(super) fn view(&self, index: usize) -> Result<(&[u8], Option<usize>)> {
        let view = item(&self.root.buffer_views, "buffer view", index)?;
        let bytes = match &self.unpacked[index] {
            Some(unpacked) => unpacked.as_deref().map_err(Clone::clone),
            None => self.slice(view.buffer, view.byte_offset, view.byte_length),
        };
        Ok((bytes.within("buffer view", index)?, view.byte_stride.filter(|&stride| stride != 0)))
    }

    fn slice(&self, buffer: usize, offset: usize, length: usize) -> Result<&[u8]> {
        let bytes = item(&self.buffers, "buffer", buffer)?.as_ref().map_err(Clone::clone)?;
        let end = offset.saturating_add(length);
        bytes.get(offset..end).ok_or_else(|| fault!("it ends at byte {end}, but buffer {buffer} has {}", bytes.len()))
    }

    #[cfg(feature = "meshopt")]
    fn unpack(&self, view: &BufferView) -> Option<Result<Vec<u8>>> {
        let packed = view.extensions.meshopt.as_ref()?;
        let bytes = self.slice(packed.buffer, packed.byte_offset, packed.byte_length);
        Some(bytes.and_then(|bytes| super::meshopt::decode(packed, bytes)))
    }

    /// A file that doesn't require the extension has the same data unpacked too.
    #[cfg(not(feature = "meshopt"))]
    fn unpack(&self, _: &BufferView) -> Option<Result<Vec<u8>>> {
        None
    }
}
