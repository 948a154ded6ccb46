use std::sync::Arc;

use throng_animation::Locomotion;
use throng_nav::NavMesh;

/// What a world is made of and never changes. Clones share it.
#[derive(Clone, Debug)]
pub struct Content {
    navmesh: Arc<NavMesh>,
    characters: Vec<Arc<Locomotion>>,
}

impl Content {
    /// A level with no characters. Until there are some, agents move but their gaits stand still.
    pub fn new(navmesh: impl Into<Arc<NavMesh>>) -> Self {
        Self { navmesh: navmesh.into(), characters: Vec::new() }
    }

    /// Adds a kind of character, by the way it moves. Kinds are numbered from 0, in the order that they are added.
    #[must_use]
    pub fn with_character(mut self, locomotion: impl Into<Arc<Locomotion>>) -> Self {
        self.characters.push(locomotion.into());
        self
    }

    pub(crate) fn shared_navmesh(&self) -> Arc<NavMesh> {
        Arc::clone(&self.navmesh)
    }

    /// Where agents can walk at first. [`World::navmesh`](crate::World::navmesh) has the changes since.
    pub fn navmesh(&self) -> &NavMesh {
        &self.navmesh
    }

    /// The way that a kind of character moves.
    pub fn character(&self, kind: u32) -> Option<&Locomotion> {
        self.characters.get(kind as usize).map(Arc::as_ref)
    }

    /// How many kinds an agent can be. Kind 0 is there even with no characters.
    pub(crate) fn kinds(&self) -> u32 {
        self.characters.len().max(1) as u32
    }
}
