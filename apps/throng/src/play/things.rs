//! A game's props, pickups, missiles and animals, between two ticks.

use anyhow::{Context, Result};
use throng_animation::{Clip, Playback, PoseScratch, Skin, SkinBounds};
use throng_math::{Affine, Rng};
use throng_model::Role;
use throng_render::{Batch, CharacterId, Instance, Renderer};
use throng_world::game::{Game, Model, Thing};

use super::culling::Sieve;
use super::motion::placement_between;

/// In a model's own units: the speed that a walk is taken to suit, and that from which nothing of the idle shows.
const WALKING_SPEED: f32 = 0.85;
const FULL_WALK: f32 = 0.3;

/// Animals start up to so many seconds into their clips, so that they don't keep in step.
const STAGGER: f32 = 10.0;

/// Metres. One whose middle is nearer to the eye is not drawn, or what the player carries would fill the picture.
const ELBOW_ROOM: f32 = 0.8;

#[derive(Default)]
pub(super) struct Things {
    /// One for each of the setup's models.
    kinds: Vec<Kind>,
    /// After the last tick but one and after the last, in the order of their ids.
    before: Vec<Moment>,
    now: Vec<Moment>,
    scratch: PoseScratch,
}

#[derive(Clone, Copy)]
struct Moment {
    thing: Thing,
    /// The seconds for which its idle and its way of going have played.
    clocks: [f64; 2],
}

struct Kind {
    character: CharacterId,
    skin: Skin,
    bounds: SkinBounds,
    /// The palette of one that doesn't move.
    rest: Vec<Affine>,
    /// Its idle, and its way of going.
    clips: Option<[Clip; 2]>,
    /// Whether that way is a walk, which keeps up with the ground. Wings beat at their own rate.
    walks: bool,
    instances: Vec<Instance>,
    joints: Vec<Affine>,
}

impl Kind {
    fn new(Model { character, .. }: &Model, renderer: &mut Renderer) -> Result<Self> {
        let (idle, flight) = (character.clip_for(Role::Idle), character.clips_called("Fly").next());
        let walk = character.clip_for(Role::Walk).or(character.clip_for(Role::Run));
        let going = flight.or(walk).or(idle).or(character.clips.first());
        Ok(Self {
            character: renderer.add_character(character)?,
            skin: character.skin.clone(),
            bounds: character.skin_bounds(),
            rest: character.posed(None)?.palette().to_vec(),
            clips: going.map(|going| [idle.unwrap_or(going).clone(), going.clone()]),
            walks: flight.is_none() && walk.is_some(),
            instances: Vec::new(),
            joints: Vec::new(),
        })
    }

    /// Adds a palette to its joints.
    fn pose(&mut self, thing: &Thing, clocks: [f64; 2], scratch: &mut PoseScratch) {
        let start = self.joints.len();
        self.joints.extend_from_slice(&self.rest);
        if let Some([idle, going]) = self.clips.as_ref().filter(|_| thing.is_alive) {
            let time = |clip: &Clip, clock: f64| clip.start() + (clock % f64::from(clip.period().max(1e-3))) as f32;
            let weight = (own_speed(thing) / FULL_WALK).min(1.0);
            let playback = Playback::new(idle, time(idle, clocks[0])).toward(going, time(going, clocks[1]), weight);
            self.skin.pose(&[playback], scratch, &mut self.joints[start..]);
        }
    }
}

/// In its model's units a second.
fn own_speed(thing: &Thing) -> f32 {
    thing.velocity.norm() / thing.placement.linear().column(0).norm().max(f32::MIN_POSITIVE)
}

fn find(moments: &[Moment], id: u64) -> Option<&Moment> {
    moments.binary_search_by_key(&id, |moment| moment.thing.id).ok().map(|index| &moments[index])
}

impl Things {
    pub(super) fn new(models: &[Model], renderer: &mut Renderer) -> Result<Self> {
        let kinds = models.iter().map(|model| Kind::new(model, renderer).with_context(|| model.name.clone()));
        Ok(Self { kinds: kinds.collect::<Result<_>>()?, ..Self::default() })
    }

    /// Call it after each tick.
    pub(super) fn follow(&mut self, game: &Game) {
        let dt = f64::from(game.settings().tick_rate).recip();
        std::mem::swap(&mut self.before, &mut self.now);
        self.now.clear();
        self.now.extend(game.things().map(|thing| {
            let first = || [f64::from(Rng::new(thing.id).range(0.0..STAGGER)); 2];
            let [idle, going] = find(&self.before, thing.id).map_or_else(first, |before| before.clocks);
            let rate = if self.kinds[thing.model].walks { own_speed(&thing) / WALKING_SPEED } else { 1.0 };
            Moment { thing, clocks: [idle + dt, going + dt * f64::from(rate)] }
        }));
    }

    pub(super) fn begin_again(&mut self, game: &Game) {
        self.now.clear();
        self.follow(game);
    }

    /// Keeps and poses those that may show, a share `progress` of the way through the last tick.
    pub(super) fn choose(&mut self, progress: f32, sieve: &Sieve<'_>) {
        for kind in &mut self.kinds {
            kind.instances.clear();
            kind.joints.clear();
        }
        for now in &self.now {
            let (before, kind) = (find(&self.before, now.thing.id).unwrap_or(now), &mut self.kinds[now.thing.model]);
            let placement = placement_between(&before.thing.placement, &now.thing.placement, progress);
            let clocks =
                [0, 1].map(|it| before.clocks[it] + (now.clocks[it] - before.clocks[it]) * f64::from(progress));
            let start = kind.joints.len();
            kind.pose(&now.thing, clocks, &mut self.scratch);
            let bounds = kind.bounds.posed(&kind.joints[start..]).transformed(&placement);
            let is_in_the_way = (bounds.center() - sieve.eye).norm() < ELBOW_ROOM;
            match sieve.seeing(&bounds).filter(|_| !is_in_the_way) {
                Some(seen) => kind.instances.push(Instance::new(placement).with_seen(seen)),
                None => kind.joints.truncate(start),
            }
        }
    }

    pub(super) fn batches(&self) -> impl Iterator<Item = Batch<'_>> {
        self.kinds.iter().map(|kind| Batch::new(kind.character, &kind.instances, &kind.joints))
    }

    pub(super) fn characters(&self) -> impl Iterator<Item = CharacterId> {
        self.kinds.iter().map(|kind| kind.character)
    }
}
