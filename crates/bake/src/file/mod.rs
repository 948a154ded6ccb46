//! The `.throng` file.
//!
//! Its records are apart from the live types, so that those can change and old files still load. Any change to a
//! record needs a new version of its section.

mod agent;
mod layout;
mod surfaces;

use throng_model::Level;
use throng_nav::NavMesh;
use throng_store::{Reader, Section, StoreError, Writer};
use throng_visibility::Visibility;

use self::agent::AgentRecord;
use self::layout::LayoutRecord;
use self::surfaces::SurfacesRecord;
use crate::part::Part;
use crate::sight::Blockers;
use crate::{Agent, FileError, Parts, key, navigation};

/// Meshes, materials and textures.
const SURFACES: Section = Section::new(*b"SURF", 1);
/// Marks, barriers, starts, lights and brushes.
const LAYOUT: Section = Section::new(*b"LAYO", 1);
const AGENT: Section = Section::new(*b"AGNT", 1);
/// The navmesh and the visibility, each as its own crate stores it, under the hash of what it was made from.
const PARTS: Section = Section::new(*b"PART", 1);

/// A level and all that is baked for it, which needs no source file beside it.
///
/// It keeps the geometry and the settings, so a part that a later release finds outdated is simply baked again.
///
/// ```
/// use throng_bake::{Agent, Cache, LevelFile, Origin};
/// use throng_jobs::{Jobs, Progress};
/// # use throng_model::{Level, Material, Mesh};
/// # let corners = [(0.0, 0.0), (0.0, 9.0), (9.0, 0.0)].map(|(x, z)| throng_math::Point3::new(x, 0.0, z));
/// # let level = Level::new(vec![Mesh::new(corners.to_vec(), vec![[0, 1, 2]])], vec![Material::default()], Vec::new());
///
/// let (agent, jobs, progress) = (Agent::default(), Jobs::serial(), Progress::new());
/// let navmesh = Cache::none().navmesh(&level, &agent, &jobs, &progress)?.value;
/// let visibility = Cache::none().visibility(&level, &jobs, &progress)?.value;
/// let bytes = LevelFile::new(level, agent, &navmesh, &visibility).to_bytes();
///
/// let LevelFile { level, agent, parts, .. } = LevelFile::from_bytes(&bytes)?;
/// let navmesh = Cache::none().with_parts(parts).navmesh(&level, &agent, &jobs, &progress)?;
/// assert_eq!(navmesh.origin, Origin::File);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LevelFile {
    /// What is drawn and collided with.
    pub level: Level,
    /// Whom the navmesh was baked for.
    pub agent: Agent,
    /// The navmesh with its links, and the visibility.
    pub parts: Parts,
}

impl LevelFile {
    /// The extension of its file's name.
    pub const EXTENSION: &str = "throng";

    /// Packs what a [`Cache`](crate::Cache) gave for this level and agent.
    pub fn new(level: Level, agent: Agent, navmesh: &NavMesh, visibility: &Visibility) -> Self {
        let parts = [navigation::with_doors_shut(navmesh), visibility.encode()];
        Self { parts: Parts::new(keys(&level, &agent).into_iter().zip(parts)), level, agent }
    }

    /// Whether bytes begin as such a file does, whole or not.
    #[doc(hidden)]
    pub fn is_begun_by(bytes: &[u8]) -> bool {
        !matches!(Reader::new(bytes), Err(StoreError::Foreign))
    }

    /// Whether baking this level for this agent would only give the same file again.
    pub fn is_bake_of(&self, level: &Level, agent: &Agent) -> bool {
        self.agent == *agent
            && keys(level, agent).into_iter().all(|key| self.parts.get(key).is_some())
            && LayoutRecord::of(&self.level) == LayoutRecord::of(level)
            && SurfacesRecord::of(&self.level) == SurfacesRecord::of(level)
    }

    /// The file, with a version and a checksum. The same level and agent give the same bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.write().expect("plain numbers and lists can always be stored")
    }

    fn write(&self) -> Result<Vec<u8>, StoreError> {
        let mut writer = Writer::new();
        writer.add(AGENT, &AgentRecord::of(&self.agent))?;
        writer.add(SURFACES, &SurfacesRecord::of(&self.level))?;
        writer.add(LAYOUT, &LayoutRecord::of(&self.level))?;
        writer.add(PARTS, &self.parts.iter().collect::<Vec<_>>())?;
        Ok(writer.finish())
    }

    /// Loads what [`to_bytes`](Self::to_bytes) gave. The level has passed its [`check`](Level::check).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FileError> {
        let reader = Reader::new(bytes)?;
        let agent = reader.read::<AgentRecord>(AGENT)?.restore()?;
        let mut level = reader.read::<SurfacesRecord>(SURFACES)?.restore()?;
        reader.read::<LayoutRecord>(LAYOUT)?.restore(&mut level);
        level.check()?;
        let parts: Vec<(u128, &[u8])> = reader.read(PARTS)?;
        Ok(Self { level, agent, parts: Parts::new(parts.into_iter().map(|(key, bytes)| (key, bytes.to_vec()))) })
    }
}

fn keys(level: &Level, agent: &Agent) -> [u128; 2] {
    [key::navmesh(level, &level.solid_triangles(), agent), key::visibility(&Blockers::of(level))]
}

/// Points and vectors to arrays, and back.
fn convert<A: Copy + Into<B>, B>(items: &[A]) -> Vec<B> {
    items.iter().map(|&item| item.into()).collect()
}
