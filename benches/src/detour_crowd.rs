//! DetourCrowd, behind the shim in `shim/`.

#![expect(unsafe_code, reason = "calls into C++")]

use std::ffi::{c_int, c_void};
use std::marker::PhantomData;
use std::ptr::NonNull;

use anyhow::{Context, Result};
use throng_crowd::AgentSettings;
use throng_math::Point3;

use crate::recast::DetourMesh;

pub(crate) const DETOUR_CROWD: &str = "DetourCrowd 1.5.1";

unsafe extern "C" {
    fn shim_crowd_new(
        navmesh: *mut c_void,
        trips: *const f32,
        count: c_int,
        radius: f32,
        height: f32,
        speed: f32,
    ) -> *mut c_void;
    fn shim_crowd_free(crowd: *mut c_void);
    fn shim_crowd_step(crowd: *mut c_void, dt: f32);
    fn shim_crowd_positions(crowd: *mut c_void, positions: *mut f32);
}

/// A `dtCrowd`.
pub(crate) struct DetourCrowd<'a> {
    crowd: NonNull<c_void>,
    count: usize,
    navmesh: PhantomData<&'a DetourMesh>,
}

impl<'a> DetourCrowd<'a> {
    /// An agent for each start and goal, whose path has been asked for and not yet found.
    pub(crate) fn new(
        navmesh: &'a DetourMesh,
        trips: &[[Point3<f32>; 2]],
        agent: AgentSettings,
        height: f32,
    ) -> Result<Self> {
        let floats: Vec<f32> = trips.iter().flatten().flat_map(|point| [point.x, point.y, point.z]).collect();
        let count = c_int::try_from(trips.len())?;
        // SAFETY: there are six floats for each of `count` trips, and the navmesh is borrowed while the crowd lives.
        let crowd =
            unsafe { shim_crowd_new(navmesh.as_ptr(), floats.as_ptr(), count, agent.radius, height, agent.speed) };
        let crowd = NonNull::new(crowd).context("DetourCrowd refused an agent or its goal")?;
        Ok(Self { crowd, count: trips.len(), navmesh: PhantomData })
    }

    pub(crate) fn step(&mut self, dt: f32) {
        // SAFETY: the crowd is live.
        unsafe { shim_crowd_step(self.crowd.as_ptr(), dt) }
    }

    pub(crate) fn positions(&self) -> Vec<Point3<f32>> {
        let mut positions = vec![[0.0; 3]; self.count];
        // SAFETY: the crowd is live, and there is room for three floats for each of its agents.
        unsafe { shim_crowd_positions(self.crowd.as_ptr(), positions.as_flattened_mut().as_mut_ptr()) };
        positions.into_iter().map(Point3::from).collect()
    }
}

impl Drop for DetourCrowd<'_> {
    fn drop(&mut self) {
        // SAFETY: it came from `shim_crowd_new`, and is not used again.
        unsafe { shim_crowd_free(self.crowd.as_ptr()) }
    }
}
