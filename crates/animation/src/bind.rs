//! Moves a clip to another skeleton by bone name.

use std::collections::{BTreeMap, VecDeque};

use crate::{AnimationError, Clip, Property, Skeleton};

/// A clip on its new skeleton, and what was lost on the way.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BoundClip {
    /// The clip, with its name and its events.
    pub clip: Clip,
    /// How many tracks found a joint. With none, the clip does nothing.
    pub matched: usize,
    /// The tracks that found none.
    pub unmatched: Vec<UnmatchedTrack>,
}

/// A track for which the new skeleton has no joint, or none with as many morph weights.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnmatchedTrack {
    /// The name of its joint in the clip's own skeleton.
    pub joint: String,
    /// What it moves.
    pub property: Property,
}

impl Clip {
    /// This clip on another skeleton of the same build, such as that of a character from another file.
    ///
    /// Joints are paired by name. Exact names go first; then case and prefixes are ignored (`mixamorig:`,
    /// `mixamorig1:`, `Armature|`), and at last a number that one side has had appended (`Hips_01`). Joints that share
    /// a name are told apart by their parents' names, or else by their order.
    ///
    /// Keys are taken as they are, so bones must have the same axes and units on both sides. They are compressed anew,
    /// so the result may be off by twice the tolerance.
    pub fn bind(&self, skeleton: &Skeleton) -> Result<BoundClip, AnimationError> {
        let mut tracks = self.tracks();
        if self.skeleton() == skeleton {
            return Ok(BoundClip {
                clip: self.clone().sharing(skeleton),
                matched: tracks.len(),
                unmatched: Vec::new(),
            });
        }
        let partners = pair_joints(self.skeleton(), skeleton);
        let mut unmatched = Vec::new();
        tracks.retain_mut(|track| {
            let (joint, property) = (track.joint, track.property);
            let width = self.skeleton().rest_value(joint, property).len();
            let partner = partners[joint].filter(|&partner| skeleton.rest_value(partner, property).len() == width);
            match partner {
                Some(partner) => track.joint = partner,
                None => {
                    unmatched.push(UnmatchedTrack { joint: self.skeleton().joints()[joint].name.clone(), property });
                }
            }
            partner.is_some()
        });
        let clip = self.with_tracks(skeleton, &tracks)?;
        Ok(BoundClip { clip, matched: tracks.len(), unmatched })
    }
}

/// A way to spell a joint's name for comparing.
type Spelling = fn(&Skeleton, usize) -> String;

/// For each joint of `from`, its partner in `to`.
fn pair_joints(from: &Skeleton, to: &Skeleton) -> Vec<Option<usize>> {
    const STRICTEST_FIRST: [(Spelling, Spelling); 6] = [
        (exact_with_parent, exact_with_parent),
        (exact, exact),
        (bare_with_parent, bare_with_parent),
        (bare, bare),
        (bare, unnumbered),
        (unnumbered, bare),
    ];
    let (mut partners, mut is_taken) = (vec![None; from.len()], vec![false; to.len()]);
    for (spell_from, spell_to) in STRICTEST_FIRST {
        let mut free: BTreeMap<String, VecDeque<usize>> = BTreeMap::new();
        for joint in (0..to.len()).filter(|&joint| !is_taken[joint] && !bare(to, joint).is_empty()) {
            free.entry(spell_to(to, joint)).or_default().push_back(joint);
        }
        for (joint, partner) in partners.iter_mut().enumerate().filter(|(_, partner)| partner.is_none()) {
            *partner = free.get_mut(&spell_from(from, joint)).and_then(VecDeque::pop_front);
            partner.inspect(|&partner| is_taken[partner] = true);
        }
    }
    partners
}

fn exact(skeleton: &Skeleton, joint: usize) -> String {
    skeleton.joints()[joint].name.clone()
}

fn bare(skeleton: &Skeleton, joint: usize) -> String {
    let name = skeleton.joints()[joint].name.rsplit([':', '|']).next().unwrap_or_default().to_lowercase();
    // Some exporters drop Mixamo's colon, or turn it into an underscore.
    match name.strip_prefix("mixamorig") {
        Some(rest) => rest.trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == '_').to_owned(),
        None => name,
    }
}

fn unnumbered(skeleton: &Skeleton, joint: usize) -> String {
    let name = bare(skeleton, joint);
    match name.rsplit_once('_') {
        Some((stem, number)) if number.parse::<u32>().is_ok() => stem.to_owned(),
        _ => name,
    }
}

fn exact_with_parent(skeleton: &Skeleton, joint: usize) -> String {
    with_parent(exact, skeleton, joint)
}

fn bare_with_parent(skeleton: &Skeleton, joint: usize) -> String {
    with_parent(bare, skeleton, joint)
}

fn with_parent(spell: Spelling, skeleton: &Skeleton, joint: usize) -> String {
    skeleton.ancestry(joint).take(2).map(|link| spell(skeleton, link)).collect::<Vec<_>>().join("\0")
}
