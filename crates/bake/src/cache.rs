use std::path::PathBuf;

use throng_jobs::{Jobs, Progress};
use throng_model::Level;
use throng_nav::NavMesh;
use throng_visibility::Visibility;

use crate::part::Part;
use crate::shelf::Shelf;
use crate::sight::Blockers;
use crate::{Agent, BakeError, CacheWarning, Parts, key, navigation};

/// Bytes. Past this, the oldest entries go.
const CAPACITY: u64 = 1 << 30;

/// Bakes each part of a level when it is asked for, and keeps it under a hash of all that it is made from.
///
/// A cache never changes a result: one that is damaged or can't be written costs a bake and a warning.
#[derive(Clone, Debug)]
pub struct Cache {
    shelf: Option<Shelf>,
    parts: Parts,
}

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
    /// It was read from a level's file.
    File,
}

impl Cache {
    /// A cache of up to 1 GiB in a folder, which is made when it is first needed. Processes can share it.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        Self { shelf: Some(Shelf { folder: folder.into(), capacity: CAPACITY }), parts: Parts::default() }
    }

    /// No cache: everything is baked anew, and no file is touched.
    pub fn none() -> Self {
        Self { shelf: None, parts: Parts::default() }
    }

    /// Looks first among the [`parts`](crate::LevelFile::parts) of a file. Each serves as long as the geometry, the
    /// agent and the baker are those that made it.
    #[must_use]
    pub fn with_parts(self, parts: Parts) -> Self {
        Self { parts, ..self }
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
        let _span = tracing::info_span!("navmesh").entered();
        let triangles = level.solid_triangles();
        let key = || key::navmesh(level, &triangles, agent);
        let mut baked = self.find_or(key, || navigation::bake(level, &triangles, agent, jobs, progress))?;
        navigation::open_doors(level, &mut baked.value)?;
        Ok(baked)
    }

    /// A level's cells, portals and potentially visible set. Doors are numbered as in [`Level::doors`].
    pub fn visibility(&self, level: &Level, jobs: &Jobs, progress: &Progress) -> Result<Baked<Visibility>, BakeError> {
        self.visibility_in_steps(level, jobs, progress, |_| {})
    }

    /// As [`visibility`](Self::visibility). If that has to be baked, `on_cells` is first shown the cells and portals,
    /// which are soon found and can be used while the rest is baked.
    pub fn visibility_in_steps(
        &self,
        level: &Level,
        jobs: &Jobs,
        progress: &Progress,
        on_cells: impl FnOnce(&Visibility),
    ) -> Result<Baked<Visibility>, BakeError> {
        let _span = tracing::info_span!("visibility").entered();
        let blockers = Blockers::of(level);
        let bake = || {
            let visibility = Visibility::build(&blockers.scene(), jobs)?;
            on_cells(&visibility);
            visibility.bake_pvs(jobs, progress).map(|()| visibility).map_err(|_| BakeError::Cancelled)
        };
        self.find_or(|| key::visibility(&blockers), bake)
    }

    /// A level's cells and portals, which is all that a simulation needs. They have their potentially visible set only
    /// if that has been baked already, so this is soon done.
    pub fn rooms(&self, level: &Level, jobs: &Jobs) -> Result<Baked<Visibility>, BakeError> {
        let _span = tracing::info_span!("rooms").entered();
        let blockers = Blockers::of(level);
        let whole = key::visibility(&blockers);
        let cells = || Ok(Visibility::build(&blockers.scene(), jobs)?);
        self.find(whole).or_else(|_| self.find_or(|| !whole, cells))
    }

    /// A miss comes with what was wrong with the cache, if anything was.
    fn find<T: Part>(&self, key: u128) -> Result<Baked<T>, Option<CacheWarning>> {
        // A part that this release can't read is outdated, since the file's checksum was right.
        if let Some(Ok(value)) = self.parts.get(key).map(T::decode) {
            return Ok(Baked { value, origin: Origin::File, warnings: Vec::new() });
        }
        let value = self.shelf.as_ref().ok_or(None)?.get(key, T::decode)?.ok_or(None)?;
        Ok(Baked { value, origin: Origin::Cached, warnings: Vec::new() })
    }

    fn find_or<T: Part>(
        &self,
        key: impl FnOnce() -> u128,
        bake: impl FnOnce() -> Result<T, BakeError>,
    ) -> Result<Baked<T>, BakeError> {
        let key = key();
        let mut warnings = match self.find(key) {
            Ok(found) => return Ok(found),
            Err(warning) => Vec::from_iter(warning),
        };
        let value = tracing::info_span!("bake").in_scope(bake)?;
        let bytes = value.encode();
        warnings.extend(self.shelf.as_ref().and_then(|shelf| shelf.put(key, &bytes).err()));
        // A navmesh that has been edited numbers its polygons otherwise than one that is read, and states hold those.
        let value = T::decode(&bytes).unwrap_or(value);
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
