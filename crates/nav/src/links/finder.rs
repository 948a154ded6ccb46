//! Finds a level's links: probe, look the shape up or sweep it, and thin out.

use std::collections::BTreeMap;

use throng_jobs::{Jobs, Progress};
use throng_math::{Aabb, Point3};

use super::body::Body;
use super::moves::{Sweep, Verdict};
use super::probes::{self, Floors};
use super::profile::{Profile, Solids};
use super::thinning::{self, Crossing};
use super::{Abilities, Ladder};
use crate::{BakeError, Link, NavMesh};

/// The probes whose profiles are held at once.
const BATCH: usize = 2048;

/// The links of a level, for [`NavMesh::add_links`], and how they were found.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Found {
    /// The jumps, drops and vaults, and then the ladders.
    pub links: Vec<Link>,
    /// The ladders that have no floor at an end or no room to climb, by index.
    pub unusable_ladders: Vec<usize>,
    /// How many pairs of a start and a landing were judged.
    #[doc(hidden)]
    pub lookups: usize,
    /// How many different shapes those had. The body was swept through each once.
    #[doc(hidden)]
    pub shapes: usize,
}

impl Found {
    /// The share of lookups whose shape was in the dictionary already, in `0..=1`.
    #[doc(hidden)]
    pub fn hit_rate(&self) -> f32 {
        (self.lookups - self.shapes) as f32 / self.lookups.max(1) as f32
    }
}

/// What to look for links in. Triangles block from both sides.
#[derive(Clone, Copy, Debug)]
pub struct LinkFinder<'a> {
    navmesh: &'a NavMesh,
    triangles: &'a [[Point3<f32>; 3]],
    ladders: &'a [Ladder],
    changed: Option<Aabb>,
    progress: Option<&'a Progress>,
}

impl<'a> LinkFinder<'a> {
    /// For a navmesh and the triangles that it was baked from, with any more that moves should keep clear of.
    pub fn new(navmesh: &'a NavMesh, triangles: &'a [[Point3<f32>; 3]]) -> Self {
        Self { navmesh, triangles, ladders: &[], changed: None, progress: None }
    }

    /// Adds the level's ladders, which should not be among the triangles.
    #[must_use]
    pub fn with_ladders(self, ladders: &'a [Ladder]) -> Self {
        Self { ladders, ..self }
    }

    /// Probes only round the box of a [`rebake`](NavMesh::rebake) that has been swapped in, and leaves out the links
    /// that the navmesh still has.
    #[must_use]
    pub fn around(self, changed: &Aabb) -> Self {
        Self { changed: Some(*changed), ..self }
    }

    /// Has the search report how far it is, and stop if it is cancelled.
    #[must_use]
    pub fn with_progress(self, progress: &'a Progress) -> Self {
        Self { progress: Some(progress), ..self }
    }

    /// The links of an agent with the navmesh's size and these abilities. They are the same at any thread count.
    pub fn find(&self, abilities: &Abilities, jobs: &Jobs) -> Result<Found, BakeError> {
        abilities.check()?;
        let (navmesh, body) = (self.navmesh, Body::new(&self.navmesh.settings, abilities));
        let solids = Solids::new(self.triangles)?;
        let mut found = Found::default();

        let mut crossings = Vec::new();
        if abilities.jump + abilities.drop + abilities.vault > 0.0 {
            let clear = self.probe_boundary(&body, &solids, jobs, &mut found)?;
            crossings = thinning::keep_short_cuts(navmesh, &thinning::space_out(navmesh, clear, body.spacing), jobs);
        }
        for (index, ladder) in self.ladders.iter().enumerate() {
            match ladder.crossing(navmesh, &solids, &body) {
                Some(crossing) => crossings.push(crossing),
                None => found.unusable_ladders.push(index),
            }
        }
        if self.changed.is_some() {
            thinning::drop_known(navmesh, &mut crossings, body.spacing);
        }
        found.links.extend(crossings.iter().flat_map(Crossing::links));
        Ok(found)
    }

    /// Every crossing that has a clear move. A verdict follows from a profile alone, so the dictionary changes none.
    fn probe_boundary(
        &self,
        body: &Body,
        solids: &Solids<'_>,
        jobs: &Jobs,
        found: &mut Found,
    ) -> Result<Vec<Crossing>, BakeError> {
        let (floors, mut probes) = (Floors::new(self.navmesh), probes::along_boundary(self.navmesh, body));
        if let Some(changed) = self.changed {
            // As far as a link that was removed can have started, and then as far as any that it stood in for.
            let mut near = changed.grown(self.navmesh.eroded_width() + body.reach + body.spacing);
            (near.min.y, near.max.y) = (f32::NEG_INFINITY, f32::INFINITY);
            probes.retain(|probe| near.contains(probe.start.position));
        }
        let unwatched = Progress::new();
        let progress = self.progress.unwrap_or(&unwatched);
        progress.add_work(probes.len().div_ceil(BATCH));

        let mut dictionary: BTreeMap<Profile, Verdict> = BTreeMap::new();
        let mut crossings = Vec::new();
        for batch in probes.chunks(BATCH) {
            if progress.is_cancelled() {
                return Err(BakeError::Cancelled);
            }
            let surveyed = jobs.map(batch, |probe| {
                let landings = floors.landings(body, probe).into_iter();
                let survey =
                    landings.map(|end| ([probe.start, end], solids.profile(body, probe.start.position, end.position)));
                survey.collect::<Vec<_>>()
            });
            for (ends, profile) in surveyed.into_iter().flatten() {
                let moves =
                    *dictionary.entry(profile).or_insert_with_key(|profile| Sweep::new(body, profile).verdict());
                crossings.extend((moves != [None; 2]).then_some(Crossing { ends, moves }));
                found.lookups += 1;
            }
            progress.advance(1);
        }
        found.shapes = dictionary.len();
        Ok(crossings)
    }
}
