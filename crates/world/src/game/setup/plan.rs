//! A scene with every name found: what each part of the rules starts from.

use std::cell::Cell;
use std::sync::Arc;

use throng_ai::detail::DetailSettings;
use throng_import::CharacterSettings;
use throng_jobs::Jobs;
use throng_math::Point3;
use throng_model::Level;
use throng_nav::{BakeSettings, EditError, NavMesh};
use throng_store::StateHasher;
use throng_visibility::Visibility;

use super::cast::Wardrobe;
use super::liquids::Liquids;
use super::loading::Log;
use super::reader::{EYES, places};
use super::staging::{content, lights, scenery};
use super::{Loading, Member, Model, Reader};
use crate::game::captain::CaptainPlan;
use crate::game::door_plan::DoorPlan;
use crate::game::flocks::HerdPlan;
use crate::game::goals::Goals;
use crate::game::lore::Lore;
use crate::game::player::PlayerPlan;
use crate::game::props::PropPlan;
use crate::game::settings::Odds;
use crate::game::town::TownPlan;
use crate::game::{GameSettings, Group, Provenance, words};
use crate::mind::{Deed, Glossary, Library, Question};
use crate::scene::tables::{self, Name};
use crate::scene::values::or;
use crate::scene::{Scene, SceneError};
use crate::{Content, World, WorldError, WorldSettings};
use throng_crowd::AgentSettings;

#[derive(Debug)]
pub(in crate::game) struct Plan {
    pub(super) scene: Scene,
    pub(super) provenance: Provenance,
    pub(super) log: Log,
    pub(super) level: Level,
    pub(super) rooms: Arc<Visibility>,
    pub(super) cast: Vec<Member>,
    pub(super) models: Vec<Model>,
    pub(super) daylight: f32,
    /// With no roles, since those depend on the difficulty.
    content: Content,
    pub(in crate::game) liquids: Liquids,
    pub(in crate::game) glossary: Glossary,
    /// A person's, in metres.
    pub(in crate::game) height: f32,
    pub(in crate::game) body: AgentSettings,
    pub(in crate::game) lowest_ground: f32,
    /// The seconds for which one who is struck stays down.
    pub(in crate::game) knockout: f32,
    pub(in crate::game) odds: [Odds; 3],
    pub(in crate::game) player: Option<PlayerPlan>,
    /// The crowd is the last, and there always is one.
    pub(in crate::game) groups: Vec<Group>,
    pub(in crate::game) captain: Option<CaptainPlan>,
    pub(in crate::game) lore: Lore,
    pub(in crate::game) town: TownPlan,
    pub(in crate::game) doors: Vec<DoorPlan>,
    pub(in crate::game) props: Vec<PropPlan>,
    pub(in crate::game) herds: Vec<HerdPlan>,
    pub(in crate::game) goals: Goals,
}

impl Plan {
    pub(super) fn load(scene: &Scene, mut loading: Loading, jobs: &Jobs) -> Result<Self, SceneError> {
        let (tables, tuning, mut log) = (&scene.tables, scene.tables.tuning.as_ref(), Log::default());
        let blame_level = |error: &dyn ToString| scene.error(tables.level.file.span(), error.to_string());
        let (mut level, navmesh, rooms) = loading.level(scene, &mut log, jobs)?;
        let (rooms, open) = (Arc::new(rooms), with_doors_open(&navmesh).map_err(|error| blame_level(&error))?);
        let BakeSettings { agent_height: height, agent_radius, .. } = *navmesh.settings();

        let settings = CharacterSettings::default().with_textures(loading.textures);
        let mut wardrobe = Wardrobe { scene, settings, log: &mut log, jobs };
        let understudies = loading.cast.as_ref().map(|cast| cast.len() as u32);
        let (cast, models) = (loading.cast.take().map_or_else(|| wardrobe.cast(height), Ok)?, wardrobe.missiles());
        let (liquids, group_tables) = (Liquids::of(&level), groups_in_order(scene)?);
        let mut reader = Reader {
            scene,
            level: &level,
            navmesh: &open,
            walking_speed: loading.walking_speed,
            places: places(scene, &level, &open),
            places_used: Cell::new(0),
            groups: group_tables.iter().map(|group| &**group.name.get_ref()).collect(),
            understudies,
            liquids,
            wardrobe,
            models,
        };
        reader.check_things()?;

        let (mut solid, mut fingerprint, glossary) = (level.solid_triangles(), StateHasher::new(), reader.glossary()?);
        let doors = DoorPlan::read_all(&reader, &mut solid)?;
        let library = behaviors(&reader, &glossary, &loading, &mut fingerprint)?;
        let groups =
            group_tables.iter().map(|table| Group::read(&reader, &library, table)).collect::<Result<_, _>>()?;
        let player = tables.player.as_ref().map(|table| PlayerPlan::read(&reader, table)).transpose()?;
        let captain = tables.captain.as_ref().map(|table| CaptainPlan::read(&reader, table)).transpose()?;
        let props = each(&tables.prop, |table| PropPlan::read(&mut reader, table))?;
        let herds = each(&tables.flock, |table| HerdPlan::read(&mut reader, table))?;
        let lights = each(&tables.light, |table| lights(&reader, table))?;
        let (town, goals, models) = (TownPlan::read(&reader)?, Goals::read(&mut reader)?, reader.models);
        level.lights.extend(lights);
        log.files.extend(scene.files());

        fingerprint.write(&loading.walking_speed);
        let provenance = provenance(scene, &level, &navmesh, &solid, &props, &cast, fingerprint);

        let daylight = or(tuning.and_then(|it| it.daylight), 1.0);
        let (scenery, content) =
            jobs.join(|| scenery(&level, &doors, daylight), || content(navmesh, &solid, &doors, &cast, &mut log));
        let (scenery, content) = (scenery.map_err(|it| blame_level(&it))?, content.map_err(|it| blame_level(&it))?);
        Ok(Self {
            scene: scene.clone(),
            provenance,
            content: content.with_scenery(scenery.with_rooms(Arc::clone(&rooms))),
            lore: Lore::new(&open).map_err(|error| blame_level(&error))?,
            body: AgentSettings::default().with_radius(agent_radius.max(0.01)),
            lowest_ground: open.bounds().min.y,
            knockout: or(tuning.and_then(|it| it.knockout), 20.0),
            odds: Odds::read(tables.difficulty.as_ref()),
            log,
            level,
            rooms,
            cast,
            models,
            daylight,
            liquids,
            glossary,
            height,
            player,
            groups,
            captain,
            town,
            doors,
            props,
            herds,
            goals,
        })
    }

    /// A world with nobody in it.
    pub(in crate::game) fn world(&self, game: &GameSettings) -> Result<World, WorldError> {
        let roles = self.groups.iter().filter_map(|group| group.role(self.odds[game.difficulty as usize]));
        let mut settings = WorldSettings::default()
            .with_seed(game.seed)
            .with_tick_rate(game.tick_rate)
            .for_people_of(self.body.radius, self.height);
        if let Some(tuning) = &self.scene.tables.tuning {
            let (near, usual) = (or(tuning.near, settings.detail.near), DetailSettings::default());
            settings.detail = usual.with_distances(near, or(tuning.far, usual.far).max(near));
            settings.think_budget = tuning.think_budget.map(|count| count.0);
        }
        World::new(roles.fold(self.content.clone(), Content::with_role), settings)
    }

    pub(in crate::game) fn player_kind(&self) -> Option<u8> {
        self.player.as_ref()?.kind
    }

    pub(in crate::game) fn kind_named(&self, name: &str) -> Option<u8> {
        u8::try_from(self.scene.tables.kinds.iter().position(|kind| kind.get_ref() == name)?).ok()
    }

    pub(in crate::game) fn eye_height(&self) -> f32 {
        EYES * self.height
    }
}

fn with_doors_open(navmesh: &NavMesh) -> Result<NavMesh, EditError> {
    let mut open = navmesh.clone();
    navmesh.doors().try_for_each(|door| open.set_door_open(door, true))?;
    Ok(open)
}

/// `fingerprint` has had the behaviours.
fn provenance(
    scene: &Scene,
    level: &Level,
    navmesh: &NavMesh,
    solid: &[[Point3<f32>; 3]],
    props: &[PropPlan],
    cast: &[Member],
    mut fingerprint: StateHasher,
) -> Provenance {
    fingerprint.write_slice(solid);
    props.iter().for_each(|prop| prop.hash_into(&mut fingerprint));
    fingerprint.write_slice(scene.text.as_bytes());
    fingerprint.write_slice(&navmesh.to_bytes());
    level.marks.iter().for_each(|mark| fingerprint.write_slice(&mark.points));
    for Member { fit, .. } in cast {
        fingerprint.write(&[fit.scale, fit.locomotion.walk_speed(), fit.locomotion.run_speed()]);
    }
    Provenance::new(scene.path().file_name().unwrap_or_default().to_string_lossy(), fingerprint.finish())
}

/// All that some tables make.
fn each<T, R>(tables: &[T], read: impl FnMut(&T) -> Result<Vec<R>, SceneError>) -> Result<Vec<R>, SceneError> {
    Ok(tables.iter().map(read).collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
}

/// With the crowd last. A scene that has none gets an empty one, of wanderers.
fn groups_in_order(scene: &Scene) -> Result<Vec<tables::Group>, SceneError> {
    let mut groups = scene.tables.group.clone();
    for (index, group) in groups.iter().enumerate() {
        if let Some(other) =
            groups[..index].iter().find(|other| other.name == group.name || (other.crowd && group.crowd))
        {
            let problem = if other.name == group.name { "has this name" } else { "is the crowd" };
            return Err(
                scene.error(group.name.span(), format!("the group `{}` {problem} already", other.name.get_ref()))
            );
        }
    }
    groups.sort_by_key(|group| group.crowd);
    if groups.last().is_none_or(|last| !last.crowd) {
        groups.push(toml::from_str("name = 'the crowd'\ncrowd = true\ncount = 0").expect("it is a valid group"));
    }
    Ok(groups)
}

fn behaviors(
    reader: &Reader<'_>,
    glossary: &Glossary,
    loading: &Loading,
    fingerprint: &mut StateHasher,
) -> Result<Library<Deed, Question>, SceneError> {
    let read = |file: &Name| {
        let asset = reader.scene.asset(file)?;
        let text = asset
            .text()
            .map_err(|error| reader.scene.error(file.span(), format!("can't read {}: {error}", asset.name())))?;
        Ok((asset.name(), text))
    };
    let files: Vec<_> = reader.scene.tables.behaviors.iter().map(read).collect::<Result<_, SceneError>>()?;
    files.iter().flat_map(|(_, text)| text.lines()).for_each(|line| fingerprint.write_slice(line.as_bytes()));
    let doors: Vec<_> = reader.level.doors().map(|door| door.name.clone()).collect();
    let vocabulary = (loading.words)(words::add(glossary.vocabulary(), glossary, &doors), glossary);
    Ok(Library::load(&vocabulary, files.iter().map(|(name, text)| (&**name, &**text)))?)
}
