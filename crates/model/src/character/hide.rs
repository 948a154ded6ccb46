use throng_animation::Skin;

use super::{Character, names};
use crate::{Mesh, ModelError};

impl Character {
    /// Drops the meshes on and under every node of a name, such as a prop. Case matters only where it tells nodes
    /// apart. The skin sheds the entries that only they used.
    pub fn hide(&mut self, node: &str) -> Result<(), ModelError> {
        self.check()?;
        let is_exact = self.skeleton.find(node).is_some() || self.meshes.iter().any(|mesh| mesh.name == node);
        let is_named = |name: &str| if is_exact { name == node } else { name.eq_ignore_ascii_case(node) };
        let is_under = self.joints_under(is_named);
        let is_hidden = |mesh: &Mesh| is_named(&mesh.name) || mesh.joint.is_some_and(|joint| is_under[joint]);

        if !self.meshes.iter().any(is_hidden) {
            let near = names::nearest(node, self.meshes.iter().map(|mesh| mesh.name.as_str()));
            return Err(ModelError::NoSuchNode { wanted: node.to_owned(), near });
        }
        self.meshes.retain(|mesh| !is_hidden(mesh));
        self.drop_unused_entries()
    }

    fn drop_unused_entries(&mut self) -> Result<(), ModelError> {
        let mut is_used = vec![false; self.skin.len()];
        for influences in self.meshes.iter().flat_map(|mesh| &mesh.influences) {
            influences.iter().for_each(|(entry, _)| is_used[entry] = true);
        }
        let (mut kept, mut new_index) = (Vec::new(), Vec::new());
        for (entry, is_used) in self.skin.entries().zip(is_used) {
            new_index.push(if is_used { kept.len() as u16 } else { 0 });
            kept.extend(is_used.then_some(entry));
        }
        for influences in self.meshes.iter_mut().flat_map(|mesh| &mut mesh.influences) {
            influences.entries = influences.entries.map(|entry| new_index[usize::from(entry)]);
        }
        self.skin = Skin::new(&self.skeleton, kept)?;
        Ok(())
    }
}
