//! Throng's crowd decides where each entity is.

use bevy::prelude::*;
use throng::crowd::{AgentId, AgentSettings, Crowd, CrowdScratch, CrowdSettings, Status};

use crate::level::{Level, on_the_hill};

const COUNT: usize = 8;

#[derive(Resource)]
pub struct Walkers {
    crowd: Crowd,
    scratch: CrowdScratch,
}

#[derive(Component)]
pub struct Walker {
    agent: AgentId,
    /// Metres a second.
    pub speed: f32,
    pub has_arrived: bool,
}

/// Two rows of people, who change places round the wall.
pub fn spawn(mut commands: Commands, level: Res<Level>) -> Result {
    let mut crowd = Crowd::new(CrowdSettings::default())?;
    for number in 0..COUNT {
        let (x, z) = (number as f32 - 3.5, if number % 2 == 0 { -5.0 } else { 5.0 });
        let agent = crowd.add(&level.navmesh, on_the_hill(x, z).into(), AgentSettings::default())?;
        crowd.set_goal(&level.navmesh, agent, on_the_hill(x, -z).into())?;
        let walker = Walker { agent, speed: 0.0, has_arrived: false };
        commands.spawn((walker, Transform::from_translation(on_the_hill(x, z))));
    }
    commands.insert_resource(Walkers { crowd, scratch: CrowdScratch::new() });
    Ok(())
}

pub fn step(
    time: Res<Time>,
    level: Res<Level>,
    mut walkers: ResMut<Walkers>,
    mut entities: Query<(&mut Walker, &mut Transform)>,
) -> Result {
    let Walkers { crowd, scratch } = &mut *walkers;
    crowd.step(&level.navmesh, time.delta_secs(), &level.jobs, scratch)?;
    for (mut walker, mut transform) in &mut entities {
        let Some(index) = crowd.index_of(walker.agent) else { continue };
        transform.translation = crowd.positions()[index].into();
        transform.rotation = Quat::from_rotation_y(crowd.headings()[index]);
        walker.speed = Vec3::from(crowd.velocities()[index]).xz().length();
        walker.has_arrived = crowd.statuses()[index] == Status::Arrived;
    }
    Ok(())
}
