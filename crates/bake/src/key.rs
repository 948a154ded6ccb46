use throng_math::Point3;
use throng_model::{Level, MarkKind};
use throng_nav::BAKER_REVISION;
use throng_nav::links::FINDER_REVISION;
use throng_store::StateHasher;

use crate::Agent;
use crate::sight::Blockers;

/// Goes up whenever this crate gives the bakers something else for the same level and agent.
const REVISION: u32 = 1;

/// Names a navmesh by all that it is made from.
///
/// The triangles and marks stand for the level's file, the files that it refers to, its scale and its up axis; so a new
/// texture, a renamed file or a door that now starts open costs no bake.
pub(crate) fn navmesh(level: &Level, triangles: &[[Point3<f32>; 3]], agent: &Agent) -> u128 {
    let mut hasher = StateHasher::new();
    hasher.write(&[REVISION, BAKER_REVISION, FINDER_REVISION]);
    // The debug form has every field, also those added later, and prints numbers exactly.
    hasher.write_slice(format!("{agent:?}").as_bytes());
    hasher.write_slice(triangles.as_flattened());
    for mark in &level.marks {
        let kind = match &mark.kind {
            MarkKind::Point => continue,
            MarkKind::Door { .. } => "Door".to_owned(),
            kind => format!("{kind:?}"),
        };
        hasher.write_slice(kind.as_bytes());
        hasher.write_slice(&mark.points);
    }
    hasher.finish_wide()
}

/// Names cells, portals and a potentially visible set by all that they are made from. The agent is not among that.
pub(crate) fn visibility(blockers: &Blockers<'_>) -> u128 {
    let mut hasher = StateHasher::new();
    hasher.write_slice(b"visibility");
    hasher.write(&[REVISION, throng_visibility::BAKER_REVISION]);
    hasher.write_slice(blockers.triangles.as_flattened());
    if let Some(structure) = blockers.structure {
        hasher.write(&[structure.brushes.len() as u64, structure.hints.len() as u64]);
        structure.brushes.iter().for_each(|brush| hasher.write_slice(&brush.planes));
        structure.hints.iter().for_each(|hint| hasher.write_slice(hint));
        hasher.write_slice(&structure.inside);
    }
    blockers.doors.iter().for_each(|door| hasher.write_slice(door.as_flattened()));
    hasher.finish_wide()
}
