//! Recast and Detour, behind the shim in `shim/`.

#![expect(unsafe_code, reason = "calls into C++")]

use std::ffi::{c_int, c_void};
use std::marker::PhantomData;
use std::ptr::NonNull;

use anyhow::{Context, Result};
use throng_math::Point3;
use throng_nav::BakeSettings;

pub(crate) const RECAST: &str = "Recast 1.5.1";
pub(crate) const DETOUR: &str = "Detour 1.5.1";

/// Recast's voxels are this much as high as they are wide, as in RecastDemo.
const VOXEL_ASPECT: f32 = 2.0 / 3.0;
const MAX_PATH_POINTS: usize = 512;

/// Mirrors `BakeSettings` in bake_input.h.
#[repr(C)]
pub(crate) struct Settings {
    agent_radius: f32,
    agent_height: f32,
    agent_climb: f32,
    max_slope_degrees: f32,
    cell_size: f32,
    cell_height: f32,
}

impl From<&BakeSettings> for Settings {
    fn from(settings: &BakeSettings) -> Self {
        Self {
            agent_radius: settings.agent_radius,
            agent_height: settings.agent_height,
            agent_climb: settings.agent_climb,
            max_slope_degrees: settings.max_slope.to_degrees(),
            cell_size: settings.effective_cell_size(),
            cell_height: settings.effective_cell_size() * VOXEL_ASPECT,
        }
    }
}

unsafe extern "C" {
    fn shim_bake(
        vertices: *const f32,
        vertex_count: c_int,
        indices: *const c_int,
        triangle_count: c_int,
        settings: &Settings,
    ) -> *mut c_void;
    fn shim_navmesh_free(navmesh: *mut c_void);
    fn shim_path_query_new(navmesh: *const c_void) -> *mut c_void;
    fn shim_path_query_free(query: *mut c_void);
    fn shim_find_path(query: *mut c_void, start: *const f32, goal: *const f32, points: *mut f32, max: c_int) -> c_int;
}

/// Triangles in the indexed form that Recast takes.
pub(crate) struct IndexedSoup {
    pub vertices: Vec<[f32; 3]>,
    pub indices: Vec<c_int>,
}

impl IndexedSoup {
    pub(crate) fn new(triangles: &[[Point3<f32>; 3]]) -> Self {
        let vertices: Vec<[f32; 3]> = triangles.iter().flatten().map(|&corner| corner.into()).collect();
        Self { indices: (0..vertices.len() as c_int).collect(), vertices }
    }
}

/// A `dtNavMesh`.
pub(crate) struct DetourMesh(NonNull<c_void>);

impl DetourMesh {
    /// Bakes for the agent and the cell size that Throng would.
    pub(crate) fn bake(soup: &IndexedSoup, settings: &BakeSettings) -> Result<Self> {
        let (vertices, count) = (soup.vertices.as_flattened(), soup.vertices.len() as c_int);
        // SAFETY: there are `count` vertices of three floats and `count` indices of them, and the shim keeps neither.
        let navmesh =
            unsafe { shim_bake(vertices.as_ptr(), count, soup.indices.as_ptr(), count / 3, &settings.into()) };
        NonNull::new(navmesh).map(Self).context("Recast could not bake the level")
    }

    /// The `dtNavMesh*`, for as long as this lives.
    pub(crate) fn as_ptr(&self) -> *mut c_void {
        self.0.as_ptr()
    }
}

impl Drop for DetourMesh {
    fn drop(&mut self) {
        // SAFETY: it came from `shim_bake`, and whatever used it has borrowed `self`.
        unsafe { shim_navmesh_free(self.as_ptr()) }
    }
}

/// A `dtNavMeshQuery` with its buffers.
pub(crate) struct DetourQuery<'a> {
    query: NonNull<c_void>,
    points: Vec<[f32; 3]>,
    navmesh: PhantomData<&'a DetourMesh>,
}

impl<'a> DetourQuery<'a> {
    pub(crate) fn new(navmesh: &'a DetourMesh) -> Result<Self> {
        // SAFETY: the navmesh is borrowed for as long as the query lives.
        let query = NonNull::new(unsafe { shim_path_query_new(navmesh.as_ptr()) }).context("Detour made no query")?;
        Ok(Self { query, points: vec![[0.0; 3]; MAX_PATH_POINTS], navmesh: PhantomData })
    }

    /// The points of a path, or none if it doesn't reach the goal.
    pub(crate) fn find(&mut self, start: Point3<f32>, goal: Point3<f32>) -> &[[f32; 3]] {
        let (points, room) = (self.points.as_flattened_mut().as_mut_ptr(), MAX_PATH_POINTS as c_int);
        // SAFETY: the query is live, each end is three floats, and `points` has room for `room` points.
        let count =
            unsafe { shim_find_path(self.query.as_ptr(), start.coords.as_ptr(), goal.coords.as_ptr(), points, room) };
        &self.points[..count as usize]
    }
}

impl Drop for DetourQuery<'_> {
    fn drop(&mut self) {
        // SAFETY: it came from `shim_path_query_new`, and is not used again.
        unsafe { shim_path_query_free(self.query.as_ptr()) }
    }
}
