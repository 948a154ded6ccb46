//! Finds a good view of a crowd in any level, indoors or out, by trying many.
//!
//! Each trial camera backs away from one agent until a wall stops it, so it is in the same room and sees at least that
//! one. The winner shows the most people at the largest size, with the least wall in its face.

use std::f32::consts::TAU;

use throng_jobs::Jobs;
use throng_math::{Point3, Rng, Vector3, heading, scalar};
use throng_render::{Camera, View};

use super::sight::Occluders;
use crate::simulation::Simulation;

/// How many places stand in for the crowd when there is nobody to frame.
const STAND_INS: usize = 200;

/// A smaller crowd than this may have nobody in a level's authored view, so the camera goes to find them.
const FILLS_A_VIEW: usize = 300;

/// How many agents are tried as the subject.
const SUBJECTS: usize = 24;
/// How many directions each is tried from.
const HEADINGS: usize = 8;
/// How far above level the camera is tried, in radians. The low one fits under ceilings.
const ELEVATIONS: [f32; 2] = [0.33, 0.14];
/// The most agents whose visibility is tested for one camera.
const WITNESSES: usize = 48;

/// How far the camera would like to be from its subject, in agent heights.
const DISTANCE: f32 = 8.0;
/// Agents further away than this are specks that count for nothing, in agent heights.
const REACH: f32 = 30.0;
/// How far toward a wall behind it the camera backs, as a share of the way.
const WALL_CLEARANCE: f32 = 0.85;
/// How high up an agent the camera looks, as a share of its height.
const CHEST: f32 = 0.7;
/// How much more a view is worth if it faces the middle of the level, where the sights tend to be.
const INWARD_BONUS: f32 = 3.0;
/// How much a view is worth if its bottom is empty sky, as over the edge of a level.
const OVER_THE_EDGE: f32 = 0.3;
/// How far the camera tilts up from its subject, in radians, so that more of the skyline shows than bare ground.
const TILT: f32 = 0.12;

/// The level's authored view if that will have people in it, and else the best that can be found.
pub(super) fn of_crowd(simulation: &Simulation, size: [u32; 2]) -> Camera {
    let (world, authored) = (simulation.world(), simulation.level_options.authored_view());
    if let Some([eye, target]) = authored.filter(|_| world.crowd().len() >= FILLS_A_VIEW) {
        return Camera::looking_at(eye, target);
    }
    let (mut feet, navmesh, mut rng) = (world.crowd().positions().to_vec(), world.content().navmesh(), Rng::new(0));
    if feet.is_empty() {
        let places = (0..STAND_INS).filter_map(|_| navmesh.random_point(navmesh.largest_region(), &mut rng));
        feet.extend(places.map(|place| place.position()));
    }
    let occluders = &Occluders::of(simulation.level());
    Scene { occluders, feet: &feet, agent_height: simulation.agent_height() }.best_camera(size, &simulation.jobs)
}

/// A level and its crowd, as far as framing cares.
struct Scene<'a> {
    occluders: &'a Occluders,
    /// Where the agents stand. There must be at least one.
    feet: &'a [Point3<f32>],
    agent_height: f32,
}

impl Scene<'_> {
    fn best_camera(&self, size: [u32; 2], jobs: &Jobs) -> Camera {
        let subjects: Vec<_> = spread(self.feet, SUBJECTS).map(|&feet| self.chest(feet)).collect();
        let trials = jobs.map(&subjects, |&subject| {
            best(self.cameras_around(subject).map(|camera| (self.worth(&camera, size), camera)))
        });
        best(trials.into_iter().flatten()).map(|(_, camera)| tilted(camera)).unwrap_or_default()
    }

    fn chest(&self, feet: Point3<f32>) -> Point3<f32> {
        feet + Vector3::y() * self.agent_height * CHEST
    }

    fn cameras_around(&self, subject: Point3<f32>) -> impl Iterator<Item = Camera> {
        let headings = (0..HEADINGS).map(|step| heading::direction((step as f32 + 0.5) / HEADINGS as f32 * TAU));
        headings.flat_map(move |outward| {
            ELEVATIONS.map(scalar::sin_cos).map(|(rise, run)| {
                let way = (outward * run + Vector3::y() * rise) * DISTANCE * self.agent_height / WALL_CLEARANCE;
                let share = self.occluders.clear_share(subject, subject + way) * WALL_CLEARANCE;
                Camera::looking_at(subject + way * share, subject)
            })
        })
    }

    fn worth(&self, camera: &Camera, size: [u32; 2]) -> f32 {
        let Ok(view) = View::new(&tilted(*camera), size) else { return 0.0 };
        let ideal = DISTANCE * self.agent_height;
        let roominess = camera.direction.norm() / ideal;
        // A camera looks down on its crowd if it can, since from low down the front row hides the rest.
        let overview = 1.0 - camera.direction.normalize().y;
        let inward = (self.occluders.bounds().center() - camera.eye).xz();
        // It falls to nothing as the middle of the level nears the side of the picture.
        let centred = 1.0 - inward.angle(&camera.direction.xz()) / (camera.field_of_view * 0.5);
        let sights = 1.0 + INWARD_BONUS * centred.max(0.0) * self.skyline(camera);
        self.people_seen(&view) * self.openness(camera) * self.footing(camera) * roominess * overview * sights
    }

    /// Near 1 if no tree or roof hides the distance, on a fan of level rays.
    fn skyline(&self, camera: &Camera) -> f32 {
        let facing = heading::of(camera.direction);
        let fan =
            [-0.3, -0.15, 0.0, 0.15, 0.3].map(|turn| heading::direction(facing + turn) * REACH * self.agent_height);
        fan.map(|way| self.occluders.clear_share(camera.eye, camera.eye + way)).iter().sum::<f32>() / fan.len() as f32
    }

    /// 1 if there is ground at the bottom of the picture.
    fn footing(&self, camera: &Camera) -> f32 {
        let bottom =
            camera.direction - Vector3::y() * camera.direction.norm() * scalar::tan(camera.field_of_view * 0.5);
        if self.occluders.clear_share(camera.eye, camera.eye + bottom) < 1.0 { 1.0 } else { OVER_THE_EDGE }
    }

    /// About how many agents are in sight. One beyond the subject counts as much as it is tall on screen.
    fn people_seen(&self, view: &View) -> f32 {
        let (frustum, eye) = (view.frustum(), view.eye());
        let distance = |chest: Point3<f32>| (chest - eye).norm() / self.agent_height;
        let chests = self.feet.iter().map(|&feet| self.chest(feet));
        let in_view: Vec<_> =
            chests.filter(|&chest| distance(chest) < REACH && frustum.intersects_sphere(chest, 0.0)).collect();
        let seen = spread(&in_view, WITNESSES).filter(|&&chest| self.occluders.clear_share(eye, chest) == 1.0);
        let sampled: f32 = seen.map(|&chest| (DISTANCE / distance(chest)).min(1.0)).sum();
        sampled * (in_view.len() as f32 / WITNESSES as f32).max(1.0)
    }

    /// Near 1 if nothing is much closer than the subject on a fan of rays across the picture.
    fn openness(&self, camera: &Camera) -> f32 {
        let right = camera.direction.cross(&Vector3::y());
        let fan = [-0.7, -0.35, 0.35, 0.7].map(|sideways| camera.eye + camera.direction + right * sideways);
        fan.map(|end| self.occluders.clear_share(camera.eye, end)).iter().product()
    }
}

fn tilted(mut camera: Camera) -> Camera {
    camera.direction.y += camera.direction.norm() * TILT;
    camera
}

/// At most `count` items, from all along a list.
fn spread<T>(items: &[T], count: usize) -> impl Iterator<Item = &T> {
    let count = count.min(items.len());
    (0..count).map(move |step| &items[step * items.len() / count])
}

fn best(trials: impl Iterator<Item = (f32, Camera)>) -> Option<(f32, Camera)> {
    trials.max_by(|a, b| a.0.total_cmp(&b.0))
}

#[cfg(test)]
mod tests {
    use throng_math::Aabb;

    use super::*;

    const SIZE: [u32; 2] = [160, 90];

    fn walls_of(room: &Aabb) -> Vec<[Point3<f32>; 3]> {
        let corner = |bits: usize| Point3::from([0, 1, 2].map(|axis| [room.min, room.max][bits >> axis & 1][axis]));
        let faces = [[0, 1, 3, 2], [4, 5, 7, 6], [0, 1, 5, 4], [2, 3, 7, 6], [0, 2, 6, 4], [1, 3, 7, 5]];
        faces.into_iter().flat_map(|[a, b, c, d]| [[a, b, c].map(corner), [a, c, d].map(corner)]).collect()
    }

    fn camera_for(bounds: Aabb, feet: &[Point3<f32>]) -> Camera {
        let occluders = &Occluders::new(&walls_of(&bounds));
        Scene { occluders, feet, agent_height: 1.8 }.best_camera(SIZE, &Jobs::serial())
    }

    fn count_in_view(camera: &Camera, feet: &[Point3<f32>]) -> usize {
        let frustum = View::new(camera, SIZE).unwrap().frustum();
        feet.iter().filter(|&&feet| frustum.intersects_sphere(feet + Vector3::y(), 0.0)).count()
    }

    #[test]
    fn in_a_low_room_the_camera_is_inside_and_sees_most_of_the_crowd() {
        let room = Aabb::new(Point3::new(100.0, 7.0, 0.0), Point3::new(112.0, 9.5, 6.0));
        let mut rng = Rng::new(1);
        let feet: Vec<_> = (0..30).map(|_| Point3::new(rng.range(100.5..111.5), 7.0, rng.range(0.5..5.5))).collect();
        let camera = camera_for(room, &feet);
        assert!(room.grown(-0.1).contains(camera.eye), "{camera:?}");
        assert!(count_in_view(&camera, &feet) > 15);
    }

    #[test]
    fn in_the_open_it_stands_near_the_thick_of_the_crowd() {
        let field = Aabb::new(Point3::new(-500.0, 0.0, -500.0), Point3::new(500.0, 100.0, 500.0));
        let mut rng = Rng::new(2);
        let mut around = |x: f32, reach: f32| Point3::new(x + rng.range(-reach..reach), 0.0, rng.range(-reach..reach));
        let stragglers: Vec<_> = (0..80).map(|_| around(0.0, 490.0)).collect();
        let throng: Vec<_> = (0..20).map(|_| around(300.0, 4.0)).collect();
        let camera = camera_for(field, &[&stragglers[..], &throng].concat());
        assert_eq!(count_in_view(&camera, &throng), 20);
        assert!((camera.eye - throng[0]).norm() < 25.0);
    }
}
