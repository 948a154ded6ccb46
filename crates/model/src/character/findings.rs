use std::ops::RangeInclusive;

use super::seam::{Seam, Worst};
use super::{Character, Role, names};
use crate::{Finding, ModelError};

/// The heights, from a mouse to a giant, that are believable if the units are metres, as glTF says they are.
const LIKELY_HEIGHTS: RangeInclusive<f32> = 0.05..=20.0;

/// A jump at a loop's seam shows once it is this share of the character's height.
const VISIBLE_GAP: f32 = 0.03;

/// A change of velocity at a seam shows once it is this many heights a second...
const VISIBLE_JOLT: f32 = 0.25;

/// ...and this many times the same vertex's largest inside the clip.
const JOLT_FACTOR: f32 = 1.5;

impl Character {
    /// What would look wrong. Clips count as loops if they have a role, or `loop` or `cycle` in their name.
    pub fn findings(&self) -> Result<Vec<Finding>, ModelError> {
        let height = match self.stature() {
            Err(ModelError::NoHeight) => return Ok(vec![Finding::NoHeight]),
            stature => stature?.height,
        };
        let mut findings = Vec::new();
        if !LIKELY_HEIGHTS.contains(&height) {
            findings.push(Finding::DoubtfulScale { height });
        }
        if self.unweighted_vertices > 0 {
            findings.push(Finding::UnweightedVertices { count: self.unweighted_vertices });
        }
        if self.clip_for(Role::Walk).or(self.clip_for(Role::Run)).is_none() {
            findings.push(Finding::NoGait);
        }
        for (index, clip) in self.clips.iter().enumerate() {
            if self.roles.contains(&Some(index)) || names::has_any(&names::words(clip.name()), &["loop", "cycle"]) {
                findings.extend(self.seam_finding(index, height));
            }
        }
        Ok(findings)
    }

    fn seam_finding(&self, index: usize, height: f32) -> Option<Finding> {
        let clip = Some(&self.clips[index]).filter(|clip| clip.period() > 0.0)?;
        let seam = Seam::new(self, clip);
        let clip = if clip.name().is_empty() { index.to_string() } else { clip.name().to_owned() };

        let gap = seam.gap();
        if gap.length > VISIBLE_GAP * height {
            return Some(Finding::LoopGap { clip, joint: self.carrier_name(gap), gap: gap.length / height });
        }
        let jolt = seam.jolt();
        let shows = jolt.length > VISIBLE_JOLT * height && jolt.length > JOLT_FACTOR * seam.inner_jolt(jolt);
        shows.then(|| Finding::LoopJolt { clip, joint: self.carrier_name(jolt), jolt: jolt.length / height })
    }

    /// What to call the joint that has most say in where a vertex goes.
    fn carrier_name(&self, Worst { mesh, vertex, .. }: Worst) -> String {
        let entry = usize::from(self.meshes[mesh].influences[vertex].entries[0]);
        let joint = self.skin.entries().nth(entry).map_or(0, |(joint, _)| joint);
        match self.skeleton.joints()[joint].name.as_str() {
            "" => format!("node {}", self.source_nodes.get(joint).map_or(joint, |node| node.index)),
            name => name.to_owned(),
        }
    }
}
