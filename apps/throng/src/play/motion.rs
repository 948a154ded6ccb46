//! Agents between two ticks, so that they move smoothly whatever the tick rate and the frame rate are.

use throng_animation::Gait;
use throng_crowd::LinkMove;
use throng_math::{Affine, heading};
use throng_world::World;

use crate::cast::Stance;

#[derive(Debug, Default)]
pub(super) struct Motion {
    before: Vec<Stance>,
}

impl Motion {
    /// Notes where everyone is. Call it just before each tick.
    pub(super) fn remember(&mut self, world: &World) {
        self.before.clear();
        self.before.extend(stances(world));
    }

    /// Everyone, a share `progress` of the way through the last tick. One who is new in their slot doesn't glide there
    /// from where its last holder stood.
    pub(super) fn between(&self, world: &World, progress: f32) -> impl Iterator<Item = Stance> {
        stances(world).enumerate().map(move |(index, now)| match self.before.get(index) {
            Some(before) if before.agent == now.agent => Stance {
                feet: before.feet + (now.feet - before.feet) * progress,
                heading: heading::lerp(before.heading, now.heading, progress),
                gait: Gait::lerp(before.gait, now.gait, progress),
                link: link_between(before.link, now.link, progress),
                ..now
            },
            _ => now,
        })
    }
}

/// Nothing turns far in one tick, so a straight blend doesn't shrink it enough to be seen.
pub(super) fn placement_between(before: &Affine, now: &Affine, progress: f32) -> Affine {
    let blend = |before: f32, now: f32| before + (now - before) * progress;
    Affine {
        rows: [0, 1, 2].map(|row| [0, 1, 2, 3].map(|column| blend(before.rows[row][column], now.rows[row][column]))),
    }
}

/// A move shows from the tick after the one in which it begins, to the end of the one in which it ends.
fn link_between(before: Option<LinkMove>, now: Option<LinkMove>, progress: f32) -> Option<LinkMove> {
    let Some(mut link) = before else { return now.filter(|_| progress >= 1.0) };
    let until = now.filter(|now| now.progress > link.progress).map_or(1.0, |now| now.progress);
    link.progress += (until - link.progress) * progress;
    Some(link)
}

fn stances(world: &World) -> impl Iterator<Item = Stance> {
    (0..world.crowd().len()).map(|index| Stance::of(world, index))
}

#[cfg(test)]
mod tests {
    use throng_jobs::Jobs;
    use throng_math::Point3;
    use throng_nav::{BakeSettings, NavMesh};
    use throng_world::{Action, Command, Content, Person, Task, WorldSettings};

    use super::*;

    #[test]
    fn a_walker_glides_between_ticks_and_one_who_takes_its_slot_does_not() {
        let (jobs, at) = (Jobs::serial(), |x, z| Point3::new(x, 0.0, z));
        let floor = [[at(-20.0, -20.0), at(0.0, 20.0), at(20.0, -20.0)]];
        let navmesh = NavMesh::bake(&floor, &BakeSettings::default(), &jobs).unwrap();
        let mut world = World::new(Content::new(navmesh), WorldSettings::default().with_tick_rate(2)).unwrap();
        let walker = Action::Spawn(at(0.0, 0.0), Person::default().with_task(Task::GoTo(at(0.0, 9.0))));
        world.tick(
            &[walker, Action::Spawn(at(5.0, -9.0), Person::default())].map(|spawn| Command::new(0, spawn)),
            &jobs,
        );

        let (mut motion, start) = (Motion::default(), world.crowd().positions()[0]);
        motion.remember(&world);
        world.tick(&[], &jobs);
        let step = world.crowd().positions()[0] - start;
        assert!(step.z > 0.5);
        assert_eq!(motion.between(&world, 0.25).next().unwrap().feet, start + step * 0.25);

        motion.remember(&world);
        world.tick(&[Command::new(2, Action::Remove(world.crowd().ids()[0]))], &jobs);
        assert_eq!(motion.between(&world, 0.25).next().unwrap().feet, world.crowd().positions()[0]);
    }
}
