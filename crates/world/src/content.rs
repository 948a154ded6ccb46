use std::sync::Arc;

use throng_ai::senses::Scenery;
use throng_animation::Locomotion;
use throng_nav::NavMesh;
use throng_nav::links::{Abilities, Ladder};
#[cfg(feature = "physics")]
use {crate::physical::Build, throng_physics::Shape};

use crate::WorldError;
use crate::mind::{Latches, Role};
use crate::rebake::LinkRecipe;

/// What a world is made of and never changes. Clones share it.
#[derive(Clone, Debug)]
pub struct Content {
    navmesh: Arc<NavMesh>,
    characters: Vec<Arc<Locomotion>>,
    scenery: Arc<Scenery>,
    roles: Vec<Role>,
    pub(crate) latches: Option<Arc<Latches>>,
    pub(crate) link_recipe: Option<LinkRecipe>,
    #[cfg(feature = "physics")]
    pub(crate) solid_ground: Option<Shape>,
    /// By kind. It may be shorter than `characters`.
    #[cfg(feature = "physics")]
    builds: Vec<Option<Arc<Build>>>,
}

impl Content {
    /// A level with no characters. Until there are some, agents move but their gaits stand still.
    pub fn new(navmesh: impl Into<Arc<NavMesh>>) -> Self {
        Self {
            navmesh: navmesh.into(),
            characters: Vec::new(),
            scenery: Arc::default(),
            roles: Vec::new(),
            latches: None,
            link_recipe: None,
            #[cfg(feature = "physics")]
            solid_ground: None,
            #[cfg(feature = "physics")]
            builds: Vec::new(),
        }
    }

    /// Adds a kind of character, by the way it moves. Kinds are numbered from 0, in the order that they are added.
    #[must_use]
    pub fn with_character(mut self, locomotion: impl Into<Arc<Locomotion>>) -> Self {
        self.characters.push(locomotion.into());
        self
    }

    /// Sets what blocks sight and sound. Without it, agents sense as on an open plain. Its doors are the navmesh's.
    #[must_use]
    pub fn with_scenery(self, scenery: impl Into<Arc<Scenery>>) -> Self {
        Self { scenery: scenery.into(), ..self }
    }

    /// Adds a role for agents to [play](crate::Task::Play). Roles are numbered from 0, in the order that they are
    /// added.
    #[must_use]
    pub fn with_role(mut self, role: Role) -> Self {
        self.roles.push(role);
        self
    }

    /// Names the navmesh's doors that agents can [open](Role::opens_doors).
    pub fn with_latches(self, doors: impl IntoIterator<Item = u32>) -> Result<Self, WorldError> {
        Ok(Self { latches: Some(Arc::new(Latches::new(&self.navmesh, doors.into_iter().collect())?)), ..self })
    }

    /// Has each [rebake](crate::Action::Rebake) find the links of its new ground. Without this it only removes the
    /// automatic links near it.
    #[must_use]
    pub fn with_abilities(self, abilities: Abilities, ladders: Vec<Ladder>) -> Self {
        Self { link_recipe: Some(Arc::new((abilities, ladders))), ..self }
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

    /// What blocks sight and sound.
    pub fn scenery(&self) -> &Scenery {
        &self.scenery
    }

    /// The roles, by number.
    pub fn roles(&self) -> &[Role] {
        &self.roles
    }

    /// A role that an agent has been given.
    pub(crate) fn role(&self, role: u32) -> &Role {
        &self.roles[role as usize]
    }

    pub(crate) fn check(&self) -> Result<(), WorldError> {
        Ok(self.roles.iter().try_for_each(|role| role.senses.check())?)
    }

    /// How many kinds an agent can be. Kind 0 is there even with no characters.
    pub(crate) fn kinds(&self) -> u32 {
        self.characters.len().max(1) as u32
    }
}

#[cfg(feature = "physics")]
impl Content {
    /// Gives the level a shape for bodies to rest on, and so gives the world its [physical side](crate::physical).
    #[must_use]
    pub fn with_solid_ground(self, shape: Shape) -> Self {
        Self { solid_ground: Some(shape), ..self }
    }

    /// Like [`with_character`](Self::with_character), for one that can be struck. `fit` must be its own.
    pub fn with_ragdoll_character(
        mut self,
        character: &throng_model::Character,
        fit: &throng_model::Fit,
    ) -> Result<Self, WorldError> {
        self.builds.resize(self.characters.len(), None);
        self.builds.push(Some(Arc::new(Build::new(character, fit)?)));
        Ok(self.with_character(fit.locomotion.clone()))
    }

    pub(crate) fn build(&self, kind: u32) -> Option<&Build> {
        self.builds.get(kind as usize)?.as_deref()
    }
}
