//! Typed lists of numbers in buffers: interleaved, normalised and sparse.

use super::document::Document;
use super::schema::{Accessor, Sparse, item};
use crate::error::{Result, Within, fault};
use crate::limits;

/// The elements of an accessor, as floats.
pub(super) struct Numbers {
    pub(super) values: Vec<f32>,
    /// How many values make one element.
    pub(super) width: usize,
}

impl Numbers {
    /// The elements, which must have `N` numbers each.
    pub(super) fn elements<const N: usize>(&self) -> Result<&[[f32; N]]> {
        if self.width != N {
            return Err(fault!("its elements have {} numbers each, but should have {N}", self.width));
        }
        Ok(self.values.as_chunks().0)
    }

    /// Scales integers into `0..=1` or `-1..=1`, if the accessor says so.
    pub(super) fn normalize_as(&mut self, accessor: &Accessor) -> Result<()> {
        if let Some(full) = Component::new(accessor.component_type)?.full_scale().filter(|_| accessor.normalized) {
            self.values.iter_mut().for_each(|value| *value = (*value / full).max(-1.0));
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl Component {
    fn new(code: u32) -> Result<Self> {
        Ok(match code {
            5120 => Self::I8,
            5121 => Self::U8,
            5122 => Self::I16,
            5123 => Self::U16,
            // 5124, a signed integer, is not in the format, but is what some exporters call their indices.
            5124 | 5125 => Self::U32,
            5126 => Self::F32,
            _ => return Err(fault!("{code} is not a component type")),
        })
    }

    fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }

    fn full_scale(self) -> Option<f32> {
        match self {
            Self::I8 => Some(i8::MAX.into()),
            Self::U8 => Some(u8::MAX.into()),
            Self::I16 => Some(i16::MAX.into()),
            Self::U16 => Some(u16::MAX.into()),
            Self::U32 | Self::F32 => None,
        }
    }

    /// An `f64` holds every component exactly.
    #[inline]
    fn read(self, bytes: &[u8]) -> f64 {
        match self {
            Self::I8 => bytes[0].cast_signed().into(),
            Self::U8 => bytes[0].into(),
            Self::I16 => i16::from_le_bytes([bytes[0], bytes[1]]).into(),
            Self::U16 => u16::from_le_bytes([bytes[0], bytes[1]]).into(),
            Self::U32 => u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
            Self::F32 => f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
        }
    }
}

/// Where a list lies in a buffer view.
#[derive(Clone, Copy)]
struct Run {
    view: usize,
    offset: usize,
    count: usize,
    width: usize,
    component: Component,
}

pub(super) fn width(accessor: &Accessor) -> Result<usize> {
    match accessor.shape.as_str() {
        "SCALAR" => Ok(1),
        "VEC2" => Ok(2),
        "VEC3" => Ok(3),
        "VEC4" => Ok(4),
        "MAT4" => Ok(16),
        other => Err(fault!("its type, {other:?}, can't be used here")),
    }
}

impl Document<'_> {
    pub(super) fn numbers(&self, index: usize) -> Result<Numbers> {
        let accessor = item(&self.root.accessors, "accessor", index)?;
        let read = || {
            let mut numbers = Numbers { values: self.read(accessor, |value| value as f32)?, width: width(accessor)? };
            numbers.normalize_as(accessor)?;
            Ok(numbers)
        };
        read().within("accessor", index)
    }

    pub(super) fn indices(&self, index: usize) -> Result<Vec<u32>> {
        let accessor = item(&self.root.accessors, "accessor", index)?;
        if accessor.shape != "SCALAR" {
            return Err(fault!("accessor {index} holds indices, so its type should be SCALAR"));
        }
        self.read(accessor, |value| value as u32).within("accessor", index)
    }

    fn read<T: Copy>(&self, accessor: &Accessor, convert: impl Fn(f64) -> T + Copy) -> Result<Vec<T>> {
        let (count, width, component) = (accessor.count, width(accessor)?, Component::new(accessor.component_type)?);
        let run = |view, offset, count| Run { view, offset, count, width, component };
        let mut values = match accessor.buffer_view {
            Some(view) => self.read_run(run(view, accessor.byte_offset, count), convert)?,
            None => limits::UNSTORED_ELEMENTS.check([count]).map(|()| vec![convert(0.0); count * width])?,
        };
        if let Some(sparse) = &accessor.sparse {
            let places = self.sparse_places(sparse, count)?;
            let changes = run(sparse.values.buffer_view, sparse.values.byte_offset, sparse.count);
            for (place, change) in places.into_iter().zip(self.read_run(changes, convert)?.chunks_exact(width)) {
                values[place * width..][..width].copy_from_slice(change);
            }
        }
        Ok(values)
    }

    fn sparse_places(&self, sparse: &Sparse, element_count: usize) -> Result<Vec<usize>> {
        let (list, count) = (&sparse.indices, sparse.count);
        if count > element_count {
            return Err(fault!("it changes {count} elements, but has {element_count}"));
        }
        let component = Component::new(list.component_type)?;
        let run = Run { view: list.buffer_view, offset: list.byte_offset, count, width: 1, component };
        let places = self.read_run(run, |place| place as usize)?;
        match places.iter().find(|&&place| place >= element_count) {
            Some(place) => Err(fault!("it changes element {place}, but has {element_count}")),
            None => Ok(places),
        }
    }

    fn read_run<T>(&self, run: Run, convert: impl Fn(f64) -> T) -> Result<Vec<T>> {
        let Run { view, offset, count, width, component } = run;
        let Some(last) = count.checked_sub(1) else { return Ok(Vec::new()) };
        let (bytes, stride) = self.view(view)?;
        let element_size = width * component.size();
        let stride = stride.unwrap_or(element_size);
        if stride < element_size {
            return Err(fault!(
                "its elements take {element_size} bytes, but buffer view {view} has them {stride} apart"
            ));
        }
        let end = last.saturating_mul(stride).saturating_add(offset).saturating_add(element_size);
        let bytes = bytes.get(offset..end).ok_or_else(|| {
            fault!("its {count} elements end at byte {end}, but buffer view {view} has {}", bytes.len())
        })?;

        let mut values = Vec::with_capacity(count * width);
        for element in bytes.chunks(stride) {
            let components = element[..element_size].chunks_exact(component.size());
            values.extend(components.map(|bytes| convert(component.read(bytes))));
        }
        Ok(values)
    }
}
