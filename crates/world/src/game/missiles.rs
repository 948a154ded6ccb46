//! Stones and arrows. Each tick's flight is swept against the level and the people, so nothing is passed through.

use throng_ai::aim::{Aim, AimSettings, Shot};
use throng_math::{Point3, Ray, Vector3, closest, heading, scalar};
use throng_physics::Filter;
use throng_store::StateHasher;

use super::Noise;
use super::rules::Rules;

/// Metres a second squared.
const GRAVITY: Vector3<f32> = Vector3::new(0.0, -9.81, 0.0);

/// Metres a second.
const ARROW_SPEED: f32 = 34.0;
const STONE_SPEED: f32 = 13.0;

/// The radians by which a throw is raised, and the most that it may then be.
const LOB: (f32, f32) = (0.5, 1.2);

/// How far a stone's clatter carries, in metres, and the suspicion that it adds.
const CLATTER: (f32, f32) = (16.0, 0.7);

/// The seconds after which one that has hit nothing is gone, and those for which one lies where it landed.
const LONGEST_FLIGHT: f32 = 8.0;
const LYING: f32 = 8.0;

/// The radius of an arrow's head, in metres.
const ARROWHEAD: f32 = 0.04;

#[derive(Clone, Debug)]
pub(super) struct Missile {
    /// The tick that it was sent on, and by whom.
    pub(super) tick: u64,
    pub(super) sender: usize,
    pub(super) position: Point3<f32>,
    pub(super) velocity: Vector3<f32>,
    pub(super) is_arrow: bool,
    pub(super) has_landed: bool,
    seconds_left: f32,
    /// For an arrow whose miss has not been seen yet: its shot, and where the archer takes the target to be.
    lesson: Option<(Shot, Point3<f32>, Vector3<f32>)>,
}

impl Missile {
    pub(super) fn hash_into(&self, hasher: &mut StateHasher) {
        let Self { tick, sender, position, velocity, is_arrow, has_landed, seconds_left, lesson } = self;
        hasher.write(&[*tick, *sender as u64, (*is_arrow).into(), (*has_landed).into(), seconds_left.to_bits().into()]);
        hasher.write(&[position.coords, *velocity]);
        if let Some((shot, target, velocity)) = lesson {
            shot.hash_into(hasher);
            hasher.write(&[target.coords, *velocity]);
        }
    }
}

impl Rules<'_> {
    pub(super) fn throw(&mut self, player: usize, direction: Vector3<f32>) {
        let (rise, run) = scalar::sin_cos((scalar::atan2(direction.y, direction.xz().norm()) + LOB.0).min(LOB.1));
        let way = heading::direction(heading::of(direction)) * run + Vector3::y() * rise;
        self.send(player, self.hand(player), way * STONE_SPEED, None);
    }

    /// An archer shoots at where it believes its target to be.
    pub(super) fn loose_arrow(&mut self, archer: usize, kind: u8) {
        let Some(&belief) = self.beliefs(archer).and_then(|beliefs| beliefs.about(kind)) else { return };
        let (bow, target) = (self.hand(archer), belief.position + (self.chest(archer) - self.position(archer)));
        let settings = AimSettings::default().with_skill(self.odds().archery).with_speed(ARROW_SPEED);
        let fresh = || Box::new(Aim::new(settings).expect("the skill was checked"));
        let aim = self.play.actors[archer].aim.get_or_insert_with(fresh);
        if let Ok(shot) = aim.shoot(bow, target, belief.velocity, &mut self.play.rng) {
            self.send(archer, bow, shot.direction() * ARROW_SPEED, Some((shot, target, belief.velocity)));
            self.sound(Noise::Bowstring, bow);
        }
    }

    /// What it sends flies from the height of its eyes, so that it clears what they see over.
    fn hand(&self, index: usize) -> Point3<f32> {
        self.position(index) + Vector3::y() * self.plan.eye_height()
    }

    fn send(
        &mut self,
        sender: usize,
        position: Point3<f32>,
        velocity: Vector3<f32>,
        lesson: Option<(Shot, Point3<f32>, Vector3<f32>)>,
    ) {
        let (tick, is_arrow, seconds_left) = (self.play.ticks, lesson.is_some(), LONGEST_FLIGHT);
        self.play.missiles.push(Missile {
            tick,
            sender,
            position,
            velocity,
            is_arrow,
            has_landed: false,
            seconds_left,
            lesson,
        });
    }

    pub(super) fn fly_missiles(&mut self) {
        let mut missiles = std::mem::take(&mut self.play.missiles);
        missiles.retain_mut(|missile| {
            missile.seconds_left -= self.dt();
            if !missile.has_landed && missile.sender < self.play.actors.len() {
                self.fly(missile);
            }
            missile.seconds_left > 0.0
        });
        self.play.missiles = missiles;
    }

    fn fly(&mut self, missile: &mut Missile) {
        let (dt, from) = (self.dt(), missile.position);
        let way = (missile.velocity + GRAVITY * 0.5 * dt) * dt;
        let filter = Filter::default().with_except(self.world.body_of(self.id(missile.sender)));
        let wall = self.physics().cast_ray(&Ray::new(from, way), 1.0, filter).ok().flatten();
        missile.position = wall.map_or(from + way, |hit| hit.point);
        missile.velocity += GRAVITY * dt;

        let victim =
            missile.is_arrow.then(|| self.first_in_the_way([from, missile.position], missile.sender)).flatten();
        if let Some(victim) = victim {
            self.wound(victim, missile.sender, way);
            missile.seconds_left = 0.0;
        } else if let Some(hit) = wall {
            (missile.has_landed, missile.seconds_left) = (true, LYING);
            self.sound(if missile.is_arrow { Noise::Arrow } else { Noise::Stone }, hit.point);
            if !missile.is_arrow {
                self.player_noise(hit.point + hit.normal * 0.1, CLATTER.0, CLATTER.1);
            }
        }
        self.learn_from(missile, wall.is_some() || victim.is_some());
    }

    /// People count as upright capsules.
    fn first_in_the_way(&self, way: [Point3<f32>; 2], archer: usize) -> Option<usize> {
        let (radius, height) = (self.plan.body.radius, self.plan.height);
        let reach = (way[1] - way[0]).norm() + 2.0 * height;
        let near =
            (0..self.play.actors.len()).filter(|&index| (self.position(index) - way[0]).norm_squared() < reach * reach);
        let hits = near.filter(|&index| index != archer && !self.is_down(index)).filter_map(|index| {
            let spine = [radius, height - radius].map(|rise| self.position(index) + Vector3::y() * rise);
            let [on_way, on_spine] = closest::between_segments(way, spine);
            ((on_way - on_spine).norm() < radius + ARROWHEAD).then(|| (index, (on_way - way[0]).norm()))
        });
        hits.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    }

    /// Shows an archer its miss, when the arrow has passed the target or stopped.
    fn learn_from(&mut self, missile: &mut Missile, has_stopped: bool) {
        let Some((shot, target, velocity)) = &mut missile.lesson else { return };
        *target += *velocity * self.dt();
        let (miss, forward) = (missile.position - *target, missile.velocity.normalize());
        let past = miss.dot(&forward);
        if has_stopped || past > 0.0 {
            // A tick's flight may have taken it well past the point where it was level with the target.
            let miss = miss - forward * past.max(0.0);
            if let Some(aim) = &mut self.play.actors[missile.sender].aim {
                _ = aim.observe(shot, miss, &mut self.play.rng);
            }
            missile.lesson = None;
        }
    }
}
