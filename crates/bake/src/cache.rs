use std::path::PathBuf;

use throng_jobs::{Jobs, Progress};
use throng_model::Level;
use throng_nav::NavMesh;

use crate::shelf::Shelf;
use crate::{Agent, BakeError, CacheWarning, key, navigation};

/// Bytes. Past this, the oldest entries go.
const CAPACITY: u64 = 1 << 30;

/// Where baked results are kept, by the level's geometry and marks, the agent and the baker's revision.
///
/// A cache never changes a result: one that is damaged or can't be written costs a bake and a warning.
#[derive(Clone, Debug)]
pub struct Cache(Option<Shelf>);

/// A result, and how it was come by.
#[derive(Debug)]
#[non_exhaustive]
pub struct Baked<T> {
    /// The result.
    pub value: T,
    /// Whether it had to be baked.
    pub origin: Origin,
    /// What was wrong with the cache.
    pub warnings: Vec<CacheWarning>,
}

/// Where a result came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// It was baked now.
    Baked,
    /// It was read from the cache.
    Cached,
}

impl Cache {
    /// A cache of up to 1 GiB in a folder, which is made when it is first needed. Processes can share it.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        Self(Some(Shelf { folder: folder.into(), capacity: CAPACITY }))
    }

    /// No cache: everything is baked anew, and no file is touched.
    pub fn none() -> Self {
        Self(None)
    }

    /// The navmesh of a level's solid triangles, with its links, doors and areas.
    ///
    /// Doors are numbered as in [`Level::doors`], and start as they were authored. Areas are numbered by
    /// [`area_number`](crate::area_number).
    pub fn navmesh(
        &self,
        level: &Level,
        agent: &Agent,
        jobs: &Jobs,
        progress: &Progress,
    ) -> Result<Baked<NavMesh>, BakeError> {
        let triangles = level.solid_triangles();
        let key = || key::navmesh(level, &triangles, agent);
        let mut baked = self.find_or(key, || navigation::bake(level, &triangles, agent, jobs, progress))?;
        navigation::open_doors(level, &mut baked.value)?;
        Ok(baked)
    }

    fn find_or(
        &self,
        key: impl FnOnce() -> u128,
        bake: impl FnOnce() -> Result<NavMesh, BakeError>,
    ) -> Result<Baked<NavMesh>, BakeError> {
        let mut warnings = Vec::new();
        let Some(shelf) = &self.0 else {
            return Ok(Baked { value: bake()?, origin: Origin::Baked, warnings });
        };

        let key = key();
        match shelf.get(key, NavMesh::from_bytes) {
            Ok(Some(value)) => return Ok(Baked { value, origin: Origin::Cached, warnings }),
            Ok(None) => {}
            Err(warning) => warnings.push(warning),
        }
        let value = bake()?;
        warnings.extend(shelf.put(key, &value.to_bytes()).err());
        Ok(Baked { value, origin: Origin::Baked, warnings })
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use throng_math::Point3;
    use throng_model::{Material, Mesh};
    use throng_nav::BakeSettings;

    use super::*;

    fn floor(size: f32) -> Level {
        let corners = [(0.0, 0.0), (0.0, size), (size, 0.0)].map(|(x, z)| Point3::new(x, 0.0, z));
        Level::new(vec![Mesh::new(corners.to_vec(), vec![[0, 1, 2]])], vec![Material::default()], Vec::new())
    }

    fn bake(cache: &Cache, size: f32, radius: f32) -> Baked<NavMesh> {
        let agent = Agent::new(BakeSettings::default().with_agent_radius(radius), None);
        cache.navmesh(&floor(size), &agent, &Jobs::serial(), &Progress::new()).unwrap()
    }

    #[test]
    fn an_entry_serves_only_the_same_geometry_and_settings() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::in_folder(folder.path().join("not/yet/there"));
        for origin in [Origin::Baked, Origin::Cached] {
            for (size, radius) in [(8.0, 0.3), (8.5, 0.3), (8.0, 0.4)] {
                let baked = bake(&cache, size, radius);
                assert_eq!(baked.origin, origin);
                assert!(baked.warnings.is_empty());
                assert_eq!(baked.value.to_bytes(), bake(&Cache::none(), size, radius).value.to_bytes());
            }
        }
    }

    #[test]
    fn a_damaged_entry_is_named_and_baked_again() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::in_folder(folder.path());
        let whole = bake(&cache, 8.0, 0.3).value.to_bytes();
        let entry = fs::read_dir(&folder).unwrap().next().unwrap().unwrap().path();
        fs::write(&entry, &whole[..whole.len() / 2]).unwrap();

        let again = bake(&cache, 8.0, 0.3);
        assert_eq!((again.origin, again.value.to_bytes()), (Origin::Baked, whole));
        assert!(again.warnings[0].to_string().contains(entry.to_str().unwrap()));
        assert_eq!(bake(&cache, 8.0, 0.3).origin, Origin::Cached);
    }

    #[test]
    fn a_cache_that_cannot_be_written_is_only_a_warning() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let baked = bake(&Cache::in_folder(file.path().join("cache")), 8.0, 0.3);
        assert!(matches!(baked.warnings[..], [CacheWarning::Unwritable { .. }]));
    }
}
