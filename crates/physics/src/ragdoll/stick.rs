//! The cheap form of a ragdoll: a stick figure of particles (Jakobsen, 2001). Its trunk is one stiff tetrahedron, and
//! each limb a chain of rods. It rests on fixed and kinematic bodies, and passes through the rest and through itself.

use throng_math::{Aabb, Point3, Ray, Vector3, rotation};

use super::doll::tiredness;
use super::figure::{FASTEST, Figure};
use super::plan::{Plan, rotation_with};
use crate::particles::{ParticleSettings, Particles, Surfaces};
use crate::{Filter, Physics, PhysicsError, Placement};

/// Alternate corners of a box. They are the first particles.
const CORNERS: [[f32; 3]; 4] = [[1.0, 1.0, 1.0], [1.0, -1.0, -1.0], [-1.0, 1.0, -1.0], [-1.0, -1.0, 1.0]];
const PASSES: u16 = 8;
/// Per second.
const DRAG: f32 = 0.4;
/// It is at rest when its parts have stayed within this many metres of where they were for this many seconds.
const REST_DISTANCE: f32 = 0.04;
const MOST_REST_DISTANCE: f32 = 0.25;
const REST_TIME: f32 = 0.5;

#[derive(Clone, Debug)]
pub(super) struct Stick {
    pub(super) particles: Particles,
    radii: Vec<f32>,
    /// The middle of the tetrahedron, in the space of the hips.
    centre: Vector3<f32>,
    /// Each part in its parent's space, as it began.
    locals: Vec<Placement>,
    /// For each part that is not in the trunk.
    rods: Vec<Option<Rod>>,
    /// Where the particles were before this step, and `still` seconds ago.
    starts: Vec<Point3<f32>>,
    marks: Vec<Point3<f32>>,
    still: f32,
    /// Seconds since it fell or was struck.
    age: f32,
}

#[derive(Clone, Copy, Debug)]
struct Rod {
    ends: [usize; 2],
    /// Its far end, in its part's space.
    tip: Point3<f32>,
}

impl Stick {
    pub(super) fn new(plan: &Plan, figure: &Figure) -> Result<Self, PhysicsError> {
        let count = plan.parts.len();
        let child = |part: usize| (1..count).find(|&child| plan.parts[child].parent == part);
        let leaves_under = |part: usize| {
            (0..count).filter(|&leaf| child(leaf).is_none() && plan.ancestry(leaf).any(|above| above == part)).count()
        };
        let (trunk, limbs): (Vec<usize>, Vec<usize>) =
            (0..count).partition(|&part| part == 0 || leaves_under(part) > 1);
        let mut stick = Self {
            particles: Particles::new(),
            radii: Vec::new(),
            centre: Vector3::zeros(),
            locals: (0..count).map(|part| figure.local(plan, part)).collect(),
            rods: vec![None; count],
            starts: Vec::new(),
            marks: Vec::new(),
            still: 0.0,
            age: 0.0,
        };
        stick.add_trunk(plan, figure, &trunk)?;
        for part in limbs {
            let [near, far] = plan.parts[part].capsule.ends;
            let farthest = if near.coords.norm() > far.coords.norm() { near } else { far };
            let tip = child(part).map_or(farthest, |child| stick.locals[child].translation.vector.into());
            stick.add_rod(plan, figure, part, tip)?;
        }
        stick.marks.extend(stick.particles.positions());
        Ok(stick)
    }

    /// Takes a step, unless it is at rest.
    pub(super) fn step(&mut self, physics: &Physics, plan: &Plan, figure: &mut Figure) -> Result<(), PhysicsError> {
        if self.is_at_rest() {
            return Ok(());
        }
        let settings = ParticleSettings::default().with_gravity(physics.settings().gravity);
        let settings = settings.with_drag(DRAG).with_max_iterations(PASSES);
        self.starts.clear();
        self.starts.extend(self.particles.positions());
        self.particles.step(&settings, figure.dt, &Ground { physics, starts: &self.starts, radii: &self.radii })?;
        self.place(plan, &mut figure.parts);
        self.fold_hinges(plan, figure)?;
        self.stop_at_walls(physics)?;
        self.place(plan, &mut figure.parts);

        let positions = self.particles.positions();
        (self.still, self.age) = (self.still + figure.dt, self.age + figure.dt);
        let leeway = (REST_DISTANCE * tiredness(self.age)).min(MOST_REST_DISTANCE);
        if positions.iter().zip(&self.marks).any(|(now, mark)| (now - mark).norm() > leeway) {
            self.marks.copy_from_slice(positions);
            self.still = 0.0;
        }
        Ok(())
    }

    pub(super) fn is_at_rest(&self) -> bool {
        self.still >= REST_TIME
    }

    /// Changes the velocity of the whole.
    pub(super) fn push(&mut self, change: Vector3<f32>) -> Result<(), PhysicsError> {
        (self.still, self.age) = (0.0, 0.0);
        (0..self.radii.len()).try_for_each(|particle| {
            let velocity = (self.particles.velocities()[particle] + change).cap_magnitude(FASTEST);
            self.particles.put(particle, self.particles.positions()[particle], velocity)
        })
    }

    fn add_trunk(&mut self, plan: &Plan, figure: &Figure, trunk: &[usize]) -> Result<(), PhysicsError> {
        let capsule = |&part: &usize| plan.parts[part].capsule.at(&figure.parts[0].inv_mul(&figure.parts[part]));
        let radius = trunk.iter().map(|part| capsule(part).radius).fold(0.0, f32::max) / 2.0;
        let bounds = Aabb::around(trunk.iter().flat_map(|part| capsule(part).ends)).grown(radius);
        let mass: f32 = trunk.iter().map(|&part| plan.parts[part].mass).sum();
        self.centre = bounds.center().coords;
        for corner in CORNERS {
            let point = bounds.center() + bounds.size().component_mul(&Vector3::from(corner)) / 2.0;
            let added = self.add(figure, 0, point, mass / 4.0, radius)?;
            (0..added).try_for_each(|other| self.tie([added, other]))?;
        }
        Ok(())
    }

    fn add_rod(&mut self, plan: &Plan, figure: &Figure, index: usize, tip: Point3<f32>) -> Result<(), PhysicsError> {
        let part = &plan.parts[index];
        let above = self.rods[part.parent];
        let start = match above {
            Some(above) => above.ends[1],
            None => {
                let radius = part.capsule.radius.min(self.radii[0]);
                let start = self.add(figure, index, Point3::origin(), part.mass, radius)?;
                (0..CORNERS.len()).try_for_each(|corner| self.tie([start, corner]))?;
                start
            }
        };
        let end = self.add(figure, index, tip, part.mass, part.capsule.radius)?;
        self.tie([start, end])?;
        self.rods[index] = Some(Rod { ends: [start, end], tip });

        // The joint's limits become ranges of distance from the tip to the parent's particles.
        let (limit, frame) = (part.limit, figure.parts[part.parent].rotation * part.limit.in_parent);
        let turns = (-2..=2_i8).flat_map(|bend| (-2..=2_i8).map(move |lean| Vector3::new(bend, 0, lean).cast::<f32>()));
        let reached = turns.map(|turn| frame * rotation::exp(turn.component_mul(&limit.reach) / 2.0));
        let places = self.particles.positions().to_vec();
        let tips =
            reached.map(|turn| places[start] + turn * (limit.in_part.inverse() * tip.coords)).chain([places[end]]);
        above.map_or(0..CORNERS.len(), |above| above.ends[0]..above.ends[0] + 1).try_for_each(|other| {
            let distances = tips.clone().map(|tip| (tip - places[other]).norm());
            self.particles
                .link([end, other], distances.clone().fold(f32::MAX, f32::min)..=distances.fold(0.0, f32::max))
        })
    }

    fn add(
        &mut self,
        figure: &Figure,
        part: usize,
        at: Point3<f32>,
        mass: f32,
        radius: f32,
    ) -> Result<usize, PhysicsError> {
        let particle = self.particles.add(figure.parts[part] * at, mass)?;
        self.radii.push(radius);
        self.particles.put(particle, figure.parts[part] * at, figure.velocity(part, at)).map(|()| particle)
    }

    fn tie(&mut self, ends: [usize; 2]) -> Result<(), PhysicsError> {
        let length = (self.particles.positions()[ends[0]] - self.particles.positions()[ends[1]]).norm();
        self.particles.link(ends, length..=length)
    }

    /// The trunk goes with the tetrahedron, and each other part swings from its parent by the least that it can.
    fn place(&self, plan: &Plan, parts: &mut [Placement]) {
        let at = |particle: usize| self.particles.positions()[particle].coords;
        let [x, y] = [0, 1].map(|axis| (0..CORNERS.len()).map(|corner| at(corner) * CORNERS[corner][axis]).sum());
        let (turn, centre) = (rotation_with(x, y), (0..CORNERS.len()).map(at).sum::<Vector3<f32>>() / 4.0);
        parts[0] = Placement::from_parts((centre - turn * self.centre).into(), turn);
        for index in 1..parts.len() {
            let mut part = parts[plan.parts[index].parent] * self.locals[index];
            if let Some(Rod { ends, tip }) = self.rods[index] {
                let swing = rotation::shortest_arc(part.rotation * tip.coords, at(ends[1]) - part.translation.vector);
                part.rotation = swing * part.rotation;
            }
            parts[index] = part;
        }
    }

    /// Takes back any move that a rod has forced through a surface.
    fn stop_at_walls(&mut self, physics: &Physics) -> Result<(), PhysicsError> {
        for (particle, (&start, &radius)) in self.starts.iter().zip(&self.radii).enumerate() {
            let (way, velocity) = (self.particles.positions()[particle] - start, self.particles.velocities()[particle]);
            let reach = 1.0 + radius / 2.0 / way.norm();
            if let Some(hit) = physics.ray(&Ray::new(start, way), reach, Filter::default().with_skip_dynamic(true)) {
                let sunk = (radius / 2.0 - (start + way - hit.point).dot(&hit.normal)).max(0.0);
                let velocity = velocity - hit.normal * velocity.dot(&hit.normal).min(0.0);
                self.particles.put(particle, start + way + hit.normal * sunk, velocity)?;
            }
        }
        Ok(())
    }

    /// Distances can't tell a knee from its mirror image, so each is swung round to the side where it belongs.
    fn fold_hinges(&mut self, plan: &Plan, figure: &Figure) -> Result<(), PhysicsError> {
        for (part, rod) in plan.parts.iter().zip(&self.rods).filter(|(part, _)| part.limit.is_hinge()) {
            let Some((lower, upper)) = rod.zip(self.rods[part.parent]) else { continue };
            let [hip, knee, ankle] =
                [upper.ends[0], lower.ends[0], lower.ends[1]].map(|at| self.particles.positions()[at]);
            let axis = figure.parts[part.parent].rotation * part.limit.in_parent * Vector3::x();
            let Some(line) = (ankle - hip).try_normalize(1e-4) else { continue };
            let Some(outward) = line.cross(&axis).try_normalize(1e-4) else { continue };
            let on_line = hip + line * line.dot(&(knee - hip));
            let folded = on_line + outward * (knee - on_line).norm();
            self.particles.put(lower.ends[0], folded, self.particles.velocities()[lower.ends[0]])?;
        }
        Ok(())
    }
}

/// The level, as one ray for each particle finds it.
struct Ground<'a> {
    physics: &'a Physics,
    starts: &'a [Point3<f32>],
    radii: &'a [f32],
}

impl Surfaces for Ground<'_> {
    fn near(&self, [from, to]: [Point3<f32>; 2], usual: f32, touch: &mut dyn FnMut(Point3<f32>, Vector3<f32>)) {
        let radius = self.starts.iter().position(|&start| start == from).map_or(usual, |index| self.radii[index]);
        let ray = Ray::new(from, to - Vector3::y() * (3.0 * radius) - from);
        if let Some(hit) = self.physics.ray(&ray, 1.0, Filter::default().with_skip_dynamic(true)) {
            touch(hit.point + hit.normal * (radius - usual), hit.normal);
        }
    }
}
