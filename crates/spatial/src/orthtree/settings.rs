use throng_math::{OutOfRange, setters};

use crate::wide_boxes::FURTHEST;

/// Cells any deeper would be finer than an `f32` can tell apart across the root.
const DEEPEST: u32 = 24;

/// When the cells of a [`Quadtree`](crate::Quadtree) or an [`Octree`](crate::Octree) split.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TreeSettings {
    /// How many times the root may be halved, in `0..=24`. A cell this deep holds any number of items.
    pub max_depth: u32,
    /// A cell splits when it has more items than this, and is joined again at half as many. At least 1.
    pub leaf_size: u32,
}

impl Default for TreeSettings {
    fn default() -> Self {
        Self { max_depth: 12, leaf_size: 16 }
    }
}

impl TreeSettings {
    setters! {
        with_max_depth: max_depth: u32,
        with_leaf_size: leaf_size: u32,
    }

    pub(super) fn check(&self) -> Result<(), TreeError> {
        OutOfRange::check("the greatest depth", self.max_depth as f32, 0.0..=DEEPEST as f32)?;
        Ok(OutOfRange::check("the leaf size", self.leaf_size as f32, 1.0..=f32::INFINITY)?)
    }
}

/// Why a [`Quadtree`](crate::Quadtree) or an [`Octree`](crate::Octree) refused a call. The tree is then as it was.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum TreeError {
    /// A setting is outside its range.
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    /// The box cannot be stored.
    #[error("the box is empty, or has a coordinate that is NaN or beyond {FURTHEST:e} m")]
    Bounds,
    /// The handle names no item.
    #[error("the item has been removed, or belongs to another tree")]
    NoSuchItem,
}
