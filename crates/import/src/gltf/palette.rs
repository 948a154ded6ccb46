//! One list of skinning matrices for all of a file's skins and rigid parts.

use std::collections::BTreeMap;

use throng_math::{Affine, Matrix4};
use throng_model::{Influences, Mesh};

use super::document::Document;
use super::parts::Part;
use super::scene::Scene;
use super::schema::item;
use crate::error::{Result, Within, fault};
use crate::limits;

/// A node, and the map from a mesh's space into the node's.
pub(super) type Entry = (usize, Affine);

/// The entries that vertices use, each once, however many skins share it.
#[derive(Default)]
pub(super) struct Palette {
    pub(super) entries: Vec<Entry>,
    index_of: BTreeMap<(usize, [[u32; 4]; 3]), u16>,
}

impl Palette {
    /// Builds the palette of some parts, and points their influences into it.
    pub(super) fn bind<'a>(document: &Document<'_>, parts: impl IntoIterator<Item = &'a mut Part>) -> Result<Self> {
        let skins = &document.root.skins;
        let listed = |accessor: Option<usize>| Some(document.root.accessors.get(accessor?)?.count);
        limits::SKIN_JOINTS.check(skins.iter().filter_map(|skin| listed(skin.inverse_bind_matrices)))?;

        let (mut palette, mut joints_of) = (Self::default(), BTreeMap::new());
        for part in parts {
            let Some(skin) = part.skin else {
                let entry = palette.index((part.node, Affine::IDENTITY))?;
                part.mesh.influences = vec![Influences::rigid(entry); part.mesh.positions.len()];
                continue;
            };
            let joints = joints_of.entry(skin).or_insert_with(|| read_skin(document, skin));
            let joints = joints.as_mut().map_err(|fault| fault.clone());
            joints.and_then(|joints| palette.renumber(&mut part.mesh, joints)).within("node", part.node)?;
        }
        Ok(palette)
    }

    /// The skinning matrices with every node at rest.
    pub(super) fn at_rest(&self, scene: &Scene) -> Vec<Affine> {
        self.entries.iter().map(|&(node, inverse_bind)| scene.worlds[node] * inverse_bind).collect()
    }

    fn renumber(&mut self, mesh: &mut Mesh, joints: &mut [SkinJoint]) -> Result<()> {
        let count = joints.len();
        for (vertex, influences) in mesh.influences.iter_mut().enumerate() {
            for (joint, _) in influences.entries.iter_mut().zip(influences.weights).filter(|(_, weight)| *weight > 0.0)
            {
                let known = joints.get_mut(usize::from(*joint));
                let known =
                    known.ok_or_else(|| fault!("vertex {vertex} uses joint {joint}, but its skin has {count}"))?;
                *joint = match known.index {
                    Some(index) => index,
                    None => *known.index.insert(self.index(known.entry)?),
                };
            }
        }
        Ok(())
    }

    fn index(&mut self, entry @ (node, inverse_bind): Entry) -> Result<u16> {
        let key = (node, inverse_bind.rows.map(|row| row.map(f32::to_bits)));
        let index = *self.index_of.entry(key).or_insert_with(|| {
            self.entries.push(entry);
            (self.entries.len() - 1) as u16
        });
        limits::SKIN_ENTRIES.check([self.entries.len()])?;
        Ok(index)
    }
}

/// A joint of one glTF skin, and its place in the palette once a vertex has used it.
struct SkinJoint {
    entry: Entry,
    index: Option<u16>,
}

fn read_skin(document: &Document<'_>, index: usize) -> Result<Vec<SkinJoint>> {
    let skin = item(&document.root.skins, "skin", index)?;
    let read = || {
        let matrices = match skin.inverse_bind_matrices {
            Some(accessor) => document.numbers(accessor)?.elements::<16>()?.iter().map(from_columns).collect(),
            None => vec![Affine::IDENTITY; skin.joints.len()],
        };
        if matrices.len() < skin.joints.len() {
            return Err(fault!("it has {} joints, but {} inverse bind matrices", skin.joints.len(), matrices.len()));
        }
        let joint = |(&node, inverse_bind): (&usize, Affine)| {
            item(&document.root.nodes, "node", node).map(|_| SkinJoint { entry: (node, inverse_bind), index: None })
        };
        skin.joints.iter().zip(matrices).map(joint).collect()
    };
    read().within("skin", index)
}

fn from_columns(columns: &[f32; 16]) -> Affine {
    Affine::from_matrix(&Matrix4::from_column_slice(columns))
}

/// Turns round the triangles that the rest pose mirrors, so that they face outward as they are shown.
pub(super) fn rewind_mirrored(mesh: &mut Mesh, is_mirrored: &[bool]) {
    for triangle in &mut mesh.triangles {
        if is_mirrored[usize::from(mesh.influences[triangle[0] as usize].entries[0])] {
            triangle.swap(1, 2);
        }
    }
}

/// For each matrix, whether it mirrors.
pub(super) fn mirrors(matrices: &[Affine]) -> Vec<bool> {
    matrices.iter().map(|matrix| matrix.linear().cast::<f64>().determinant() < 0.0).collect()
}
