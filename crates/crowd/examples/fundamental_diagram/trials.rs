//! The two standard experiments on pedestrians: walking round a ring at some density, and leaving a room by a door.

use std::error::Error;
use std::f32::consts::{PI, TAU};

use throng_crowd::{AgentSettings, Crowd, CrowdScratch, CrowdSettings, Steering, scatter};
use throng_jobs::Jobs;
use throng_math::{Point3, Rng, Vector3, heading, scalar};
use throng_nav::{BakeSettings, NavMesh};

/// Weidmann's free walking speed, in metres a second.
pub(crate) const FREE_SPEED: f32 = 1.34;
/// The people in a square metre at which he has them come to a standstill.
pub(crate) const JAM_DENSITY: f32 = 5.4;
/// Metres. Discs of this radius pack to that density.
const RADIUS: f32 = 0.23;

/// The radii of the ring's two walls, in metres.
const RING: [f32; 2] = [3.0, 8.0];
const STEPS_A_SECOND: usize = 30;
const DT: f32 = 1.0 / STEPS_A_SECOND as f32;

type Outcome = Result<f32, Box<dyn Error>>;

/// The speed of people at a density, by Weidmann's fit of Kladek's formula.
pub(crate) fn weidmann(density: f32) -> f32 {
    FREE_SPEED * (1.0 - scalar::exp(-1.913 * (1.0 / density - 1.0 / JAM_DENSITY)))
}

/// The mean speed round a ring, in metres a second, of `density` agents a square metre: over 10 s, after 10 s.
pub(crate) fn speed_at(density: f32) -> Outcome {
    let at = |radius: f32, step: u32| Point3::from(heading::direction(TAU * step as f32 / 48.0) * radius);
    let sector = |i| quad([at(RING[0], i), at(RING[1], i), at(RING[1], i + 1), at(RING[0], i + 1)]);
    let navmesh = bake((0..48).flat_map(sector))?;
    let count = (density * PI * (RING[1] * RING[1] - RING[0] * RING[0])).round() as usize;
    // Smaller discs find room at any density, and contacts soon part them.
    let mut crowd = populate(&navmesh, count, 0.8 * RADIUS)?;

    let onward = |position: Point3<f32>| Vector3::new(-position.z, 0.0, position.x).normalize();
    let (mut scratch, mut speeds) = (CrowdScratch::new(), Vec::new());
    for _ in 0..20 * STEPS_A_SECOND {
        for index in 0..count {
            let velocity = onward(crowd.positions()[index]) * FREE_SPEED;
            crowd.set_steering(crowd.ids()[index], Steering::Velocity(velocity, 1.0))?;
        }
        crowd.step(&navmesh, DT, &Jobs::serial(), &mut scratch)?;
        let each = crowd.positions().iter().zip(crowd.velocities()).map(|(&at, velocity)| velocity.dot(&onward(at)));
        speeds.push(each.sum::<f32>() / count as f32);
    }
    let steady = &speeds[speeds.len() / 2..];
    Ok(steady.iter().sum::<f32>() / steady.len() as f32)
}

/// The agents that pass a door of some width in a second, for each metre of it. There are 60 for each metre, and the
/// first and the last fifth are not counted.
pub(crate) fn flow_through(width: f32) -> Outcome {
    let room = rectangle([-12.0, -6.0], [0.0, 6.0]);
    let count = (60.0 * width) as usize;
    let starts = populate(&bake(room)?, count, RADIUS)?;
    let (door, outside) = (rectangle([0.0, -width / 2.0], [0.4, width / 2.0]), rectangle([0.4, -6.0], [12.0, 6.0]));
    let navmesh = bake([room, door, outside].into_iter().flatten())?;

    let (mut crowd, mut scratch) = (Crowd::new(CrowdSettings::default())?, CrowdScratch::new());
    for start in starts.positions() {
        let agent = crowd.add(&navmesh, *start, person())?;
        crowd.set_goal(&navmesh, agent, Point3::new(11.0, 0.0, start.z / 2.0))?;
    }
    let mut exits = Vec::new();
    for step in 0..300 * STEPS_A_SECOND {
        crowd.step(&navmesh, DT, &Jobs::serial(), &mut scratch)?;
        while let Some(index) = crowd.positions().iter().position(|position| position.x > 4.0) {
            crowd.remove(crowd.ids()[index])?;
            exits.push(step as f32 * DT);
        }
        if crowd.is_empty() {
            let (first, last) = (count / 5, count - count / 5);
            return Ok((last - first) as f32 / (exits[last] - exits[first]) / width);
        }
    }
    Err(format!("{} agents never got through a door of {width} m", crowd.len()).into())
}

fn person() -> AgentSettings {
    AgentSettings::default().with_radius(RADIUS).with_speed(FREE_SPEED)
}

/// People at random places that are two of `radius` apart.
fn populate(navmesh: &NavMesh, count: usize, radius: f32) -> Result<Crowd, Box<dyn Error>> {
    let mut crowd = Crowd::new(CrowdSettings::default())?;
    for place in scatter(navmesh, navmesh.largest_region(), count, radius, &mut Rng::new(1))? {
        crowd.add_at(place, person())?;
    }
    Ok(crowd)
}

fn bake(triangles: impl IntoIterator<Item = [Point3<f32>; 3]>) -> Result<NavMesh, Box<dyn Error>> {
    let settings = BakeSettings::default().with_agent_radius(RADIUS);
    Ok(NavMesh::bake(&triangles.into_iter().collect::<Vec<_>>(), &settings, &Jobs::serial())?)
}

fn rectangle([x0, z0]: [f32; 2], [x1, z1]: [f32; 2]) -> [[Point3<f32>; 3]; 2] {
    quad([(x0, z0), (x0, z1), (x1, z1), (x1, z0)].map(|(x, z)| Point3::new(x, 0.0, z)))
}

fn quad([a, b, c, d]: [Point3<f32>; 4]) -> [[Point3<f32>; 3]; 2] {
    [[a, b, c], [a, c, d]]
}
