//! Detail levels of a character. All its meshes get as many, with the same errors, so that they change together and
//! stay joined where one material meets another.

use std::collections::BTreeMap;

use throng_jobs::Jobs;
use throng_model::{Character, DetailLevel, Mesh};

use super::is_useful;
use super::surface::{Rest, Simplified, Surface};

/// The error that each level may have, as a share of the character's height.
const ERRORS: [f32; 4] = [0.003, 0.008, 0.02, 0.05];

/// With fewer triangles than this, a figure loses its limbs.
const FEWEST_TRIANGLES: f32 = 128.0;

/// One that has no height, or can't be made much simpler, gets none.
pub(crate) fn add_to_character(character: &mut Character, jobs: &Jobs) {
    for (error, lists) in levels(character, jobs).unwrap_or_default() {
        for (mesh, triangles) in character.meshes.iter_mut().zip(lists) {
            mesh.detail_levels.push(DetailLevel { triangles, error });
        }
    }
}

/// An error, and the triangles of each mesh.
type Level = (f32, Vec<Vec<[u32; 3]>>);

fn levels(character: &Character, jobs: &Jobs) -> Option<Vec<Level>> {
    let (posed, height) = (character.posed(None).ok()?, character.stature().ok()?.height);
    let pivots = character.skin.entries().map(|(joint, _)| posed.joints()[joint].translation()).collect();
    let rest = Rest { character, vertices: posed.vertices().collect(), posed, pivots, height };
    let groups = groups(character);
    let surfaces = jobs.map(&groups, |meshes| Surface::new(&rest, meshes));

    let least_share = (FEWEST_TRIANGLES / character.triangle_count() as f32).min(1.0);
    let tasks: Vec<_> = ERRORS.iter().flat_map(|share| surfaces.iter().map(move |it| (it, share * height))).collect();
    let mut results = jobs.map(&tasks, |(surface, error)| surface.simplified(*error, least_share)).into_iter();

    let (mut levels, mut count, mut error) = (Vec::new(), character.triangle_count(), 0.0_f32);
    for _ in ERRORS {
        let mut lists = vec![Vec::new(); character.meshes.len()];
        for (meshes, result) in groups.iter().zip(&mut results) {
            match result {
                Some(Simplified { triangles, error: own }) => {
                    triangles.into_iter().for_each(|(mesh, triangle)| lists[mesh].push(triangle));
                    error = error.max(own);
                }
                None => meshes.iter().for_each(|&mesh| lists[mesh].clone_from(&character.meshes[mesh].triangles)),
            }
        }
        let left = lists.iter().map(Vec::len).sum();
        if is_useful(left, count) {
            count = left;
            levels.push((error, lists));
        }
    }
    Some(levels)
}

/// The meshes that may share edges: all that are skinned, and those that are rigid on the same node.
fn groups(character: &Character) -> Vec<Vec<usize>> {
    let joint_of: Vec<usize> = character.skin.entries().map(|(joint, _)| joint).collect();
    let is_rigid_on = |mesh: &Mesh, joint: usize| {
        mesh.influences.iter().all(|influences| influences.iter().all(|(entry, _)| joint_of[entry] == joint))
    };
    let mut groups = BTreeMap::<Option<usize>, Vec<usize>>::new();
    for (index, mesh) in character.meshes.iter().enumerate().filter(|(_, mesh)| !mesh.triangles.is_empty()) {
        groups.entry(mesh.joint.filter(|&joint| is_rigid_on(mesh, joint))).or_default().push(index);
    }
    groups.into_values().collect()
}
