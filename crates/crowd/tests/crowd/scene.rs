//! Small levels, and a crowd to run in them.

use throng_crowd::{AgentId, AgentSettings, Crowd, CrowdScratch, CrowdSettings, Event, Status};
use throng_jobs::Jobs;
use throng_math::{Point3, Vector2};
use throng_nav::{BakeSettings, NavMesh};
use throng_store::StateHasher;

/// A rectangle on the ground: least X and Z, then greatest X and Z.
pub(crate) type Rectangle = [f32; 4];

pub(crate) fn at(x: f32, z: f32) -> Point3<f32> {
    Point3::new(x, 0.0, z)
}

pub(crate) fn floor([x0, z0, x1, z1]: Rectangle, y: f32) -> [[Point3<f32>; 3]; 2] {
    let [a, b, c, d] = [(x0, z0), (x0, z1), (x1, z1), (x1, z0)].map(|(x, z)| Point3::new(x, y, z));
    [[a, b, c], [a, c, d]]
}

/// How far a point is from a rectangle; 0 inside it.
pub(crate) fn distance_to([x0, z0, x1, z1]: Rectangle, point: Point3<f32>) -> f32 {
    Vector2::new(point.x - point.x.clamp(x0, x1), point.z - point.z.clamp(z0, z1)).norm()
}

pub(crate) struct Scene {
    pub(crate) navmesh: NavMesh,
    pub(crate) crowd: Crowd,
    pub(crate) jobs: Jobs,
    pub(crate) scratch: CrowdScratch,
    pub(crate) dt: f32,
    /// Every event so far.
    pub(crate) events: Vec<Event>,
}

impl Scene {
    /// A level whose ground is the union of some rectangles.
    pub(crate) fn of(floors: &[Rectangle]) -> Self {
        let triangles: Vec<_> = floors.iter().flat_map(|&rectangle| floor(rectangle, 0.0)).collect();
        Self::baked(&triangles, &BakeSettings::default())
    }

    pub(crate) fn baked(triangles: &[[Point3<f32>; 3]], settings: &BakeSettings) -> Self {
        let jobs = Jobs::serial();
        let navmesh = NavMesh::bake(triangles, settings, &jobs).unwrap();
        let crowd = Crowd::new(CrowdSettings::default()).unwrap();
        Self { navmesh, crowd, jobs, scratch: CrowdScratch::new(), dt: 1.0 / 60.0, events: Vec::new() }
    }

    pub(crate) fn stand(&mut self, start: Point3<f32>) -> AgentId {
        self.crowd.add(&self.navmesh, start, AgentSettings::default()).unwrap()
    }

    pub(crate) fn send(&mut self, start: Point3<f32>, goal: Point3<f32>) -> AgentId {
        let id = self.stand(start);
        self.crowd.set_goal(&self.navmesh, id, goal).unwrap();
        id
    }

    pub(crate) fn step(&mut self) {
        self.crowd.step(&self.navmesh, self.dt, &self.jobs, &mut self.scratch).unwrap();
        self.events.extend(self.crowd.events());
    }

    /// Steps, and calls `after_step` each time.
    pub(crate) fn watch(&mut self, seconds: f32, mut after_step: impl FnMut(&mut Self)) {
        for _ in 0..(seconds / self.dt).round() as usize {
            self.step();
            after_step(self);
        }
    }

    pub(crate) fn run(&mut self, seconds: f32) {
        self.watch(seconds, |_| {});
    }

    pub(crate) fn position(&self, id: AgentId) -> Point3<f32> {
        self.crowd.positions()[self.crowd.index_of(id).unwrap()]
    }

    pub(crate) fn status(&self, id: AgentId) -> Status {
        self.crowd.statuses()[self.crowd.index_of(id).unwrap()]
    }

    pub(crate) fn hash(&self) -> u64 {
        let mut hasher = StateHasher::new();
        self.crowd.hash_into(&mut hasher);
        hasher.finish()
    }

    pub(crate) fn events_of(&self, id: AgentId) -> Vec<Status> {
        let status = |event: &Event| match *event {
            Event::Became(agent, status) if agent == id => Some(status),
            _ => None,
        };
        self.events.iter().filter_map(status).collect()
    }
}

/// How many of the points are nearer than `distance` to another.
pub(crate) fn count_closer_than(points: &[Point3<f32>], distance: f32) -> usize {
    let mut points = points.to_vec();
    points.sort_by(|a, b| a.x.total_cmp(&b.x));
    let mut is_close = vec![false; points.len()];
    for (i, a) in points.iter().enumerate() {
        for (j, b) in points.iter().enumerate().skip(i + 1).take_while(|(_, b)| b.x - a.x < distance) {
            if (a - b).norm() < distance {
                (is_close[i], is_close[j]) = (true, true);
            }
        }
    }
    is_close.into_iter().filter(|&close| close).count()
}
