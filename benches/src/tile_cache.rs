//! Detour's tile cache, behind the shim in `shim/`.

#![expect(unsafe_code, reason = "calls into C++")]

use std::ffi::{c_int, c_uint, c_void};
use std::ptr::NonNull;

use anyhow::{Context, Result, ensure};
use throng_math::{Aabb, Point3};
use throng_nav::BakeSettings;

use crate::recast::{IndexedSoup, Settings};

unsafe extern "C" {
    fn shim_tile_cache_new(
        vertices: *const f32,
        vertex_count: c_int,
        indices: *const c_int,
        triangle_count: c_int,
        settings: &Settings,
    ) -> *mut c_void;
    fn shim_tile_cache_free(cache: *mut c_void);
    fn shim_tile_cache_add(cache: *mut c_void, low: *const f32, high: *const f32) -> c_uint;
    fn shim_tile_cache_remove(cache: *mut c_void, obstacle: c_uint) -> bool;
    fn shim_tile_cache_is_near(cache: *const c_void, point: *const f32, reach: f32) -> bool;
}

/// A `dtTileCache` with its `dtNavMesh`.
pub(crate) struct TileCache(NonNull<c_void>);

impl TileCache {
    /// Bakes for the agent and the cell size that Throng would.
    pub(crate) fn bake(soup: &IndexedSoup, settings: &BakeSettings) -> Result<Self> {
        let (vertices, count) = (soup.vertices.as_flattened().as_ptr(), soup.vertices.len() as c_int);
        // SAFETY: there are `count` vertices of three floats and `count` indices of them, and the shim keeps neither.
        let cache = unsafe { shim_tile_cache_new(vertices, count, soup.indices.as_ptr(), count / 3, &settings.into()) };
        NonNull::new(cache).map(Self).context("Recast could not bake the level's layers")
    }

    /// Adds a box and rebuilds the tiles under it. Returns its handle.
    pub(crate) fn add(&mut self, bounds: &Aabb) -> Result<c_uint> {
        // SAFETY: the cache is live, and each corner is three floats.
        let handle =
            unsafe { shim_tile_cache_add(self.0.as_ptr(), bounds.min.coords.as_ptr(), bounds.max.coords.as_ptr()) };
        ensure!(handle != 0, "the tile cache could not add an obstacle");
        Ok(handle)
    }

    pub(crate) fn remove(&mut self, handle: c_uint) -> Result<()> {
        // SAFETY: the cache is live, and checks the handle itself.
        let is_removed = unsafe { shim_tile_cache_remove(self.0.as_ptr(), handle) };
        ensure!(is_removed, "the tile cache could not remove an obstacle");
        Ok(())
    }

    /// Whether some ground is within a distance of a point.
    pub(crate) fn is_near(&self, point: Point3<f32>, reach: f32) -> bool {
        // SAFETY: the cache is live, and the point is three floats.
        unsafe { shim_tile_cache_is_near(self.0.as_ptr(), point.coords.as_ptr(), reach) }
    }
}

impl Drop for TileCache {
    fn drop(&mut self) {
        // SAFETY: it came from `shim_tile_cache_new`, and is not used again.
        unsafe { shim_tile_cache_free(self.0.as_ptr()) }
    }
}
