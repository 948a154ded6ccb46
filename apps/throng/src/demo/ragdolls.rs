//! Townsfolk who tumble down a stair and get up again, and one who stands and takes blows.

use anyhow::Result;
use throng_animation::Pose;
use throng_math::{Aabb, Affine, Point3, Rng, Vector3, heading};
use throng_model::{Fit, Level, Material, Role};
use throng_physics::ragdoll::{self, Form, Motion, RagdollPlan, RagdollSettings, Ragdolls, State};
use throng_physics::{Body, Physics, PhysicsSettings, Shape};
use throng_render::{Camera, Frame, Renderer, Sketch, View};

use super::navmesh::block;
use super::townsperson::Townsperson;
use crate::studio;
use crate::view::guides;
use crate::window::{Show, TICK, row};

const STEPS: u8 = 10;
/// Metres.
const RISE: f32 = 0.2;
const TREAD: f32 = 0.3;
const HALF_WIDTH: f32 = 3.6;
const COLORS: [[f32; 4]; 3] = [[0.1, 0.13, 0.12, 1.0], [0.3, 0.28, 0.25, 1.0], [0.24, 0.22, 0.2, 1.0]];

/// The agent who is powered, and where it stands. The others are numbered on from it.
const SENTRY: u32 = 0;
const POST: Point3<f32> = Point3::new(-5.0, 0.0, 4.0);
const TUMBLERS: u32 = 7;
/// Ticks between throws, between blows, and that have passed when it is first seen.
const THROW_TICKS: u32 = 40;
const BLOW_TICKS: u32 = 130;
const HEAD_START: u32 = 235;

/// How each form is tinted and named.
const FORMS: [(Form, &str, [f32; 3]); 3] = [
    (Form::Rigid, "Rigid (blue)", [0.3, 0.5, 0.9]),
    (Form::Particles, "Particles (orange)", [0.9, 0.5, 0.15]),
    (Form::Frozen, "Getting up (green)", [0.35, 0.75, 0.35]),
];

pub(super) struct Stairway {
    person: Townsperson,
    fit: Fit,
    plan: RagdollPlan,
    physics: Physics,
    ragdolls: Ragdolls,
    rng: Rng,
    ticks: u32,
    /// Newton seconds.
    blow: f32,
    shows_shapes: bool,
    sketch: Sketch,
}

/// The ground, and steps that go down along +Z from a landing.
fn level() -> Level {
    let steps = (0..STEPS).map(|step| {
        let (front, top) = (TREAD * f32::from(step), RISE * f32::from(STEPS - step));
        let back = if step == 0 { -2.0 } else { front - TREAD };
        block((1 + usize::from(step % 2), [-HALF_WIDTH, 0.0, back], [HALF_WIDTH, top, front]))
    });
    let ground = block((0, [-12.0, -1.0, -6.0], [12.0, 0.0, 14.0]));
    Level::new(steps.chain([ground]).collect(), COLORS.map(Material::plain).to_vec(), Vec::new())
}

impl Stairway {
    pub(super) fn new(renderer: &mut Renderer, sketch: Sketch) -> Result<Self> {
        let (person, level) = (Townsperson::new(renderer)?, level());
        renderer.set_level(&level)?;
        let mut physics = Physics::new(PhysicsSettings::default().with_step(TICK.as_secs_f32()))?;
        let triangles: Vec<_> = level.meshes.iter().flat_map(|mesh| mesh.triangle_corners()).collect();
        physics.add(&Body::fixed(Shape::mesh(&triangles)?))?;
        let fit = person.character.fit(1.8)?;
        let plan = RagdollPlan::new(&person.character, &fit)?;
        let (ragdolls, rng) = (Ragdolls::new(RagdollSettings::default().with_max_rigid(5)), Rng::new(1));
        let mut demo =
            Self { person, fit, plan, physics, ragdolls, rng, ticks: 0, blow: 120.0, shows_shapes: false, sketch };
        (0..HEAD_START).try_for_each(|_| demo.tick())?;
        Ok(demo)
    }

    /// The joints at a time in a clip, and a tick later.
    fn two_frames(&self, role: Role, time: f32) -> [Vec<Affine>; 2] {
        [time, time + TICK.as_secs_f32()].map(|time| {
            let (mut pose, mut joints) = (Pose::rest(self.person.skeleton()), self.person.skeleton().rest_matrices());
            self.person.character.clip_for(role).inspect(|clip| clip.sample(time, &mut pose));
            pose.to_model_space(&mut joints);
            joints
        })
    }

    /// Trips an agent who is running off the landing.
    fn throw(&mut self, agent: u32) -> Result<()> {
        let (time, heading) = (self.rng.range(0.0..0.2), self.rng.range(-0.15..0.15));
        let across = (agent * 3 % TUMBLERS) as f32 / (TUMBLERS - 1) as f32 * 2.0 - 1.0;
        let feet = Point3::new(across * (HALF_WIDTH - 1.0), RISE * f32::from(STEPS), -1.0);
        let (joints, placement) = (self.two_frames(Role::Run, time), self.fit.placement(feet, heading));
        self.ragdolls.go_limp(&mut self.physics, agent, &self.plan, motion(placement, &joints))?;
        let shove = heading::direction(self.rng.range(-1.0..1.0)) * self.rng.range(20.0..90.0);
        Ok(self.ragdolls.strike(&mut self.physics, agent, shove, feet + Vector3::y() * 1.4)?)
    }

    fn stand_guard(&mut self) -> Result<()> {
        let idle = self.person.character.clip_for(Role::Idle);
        let joints =
            self.two_frames(Role::Idle, idle.map_or(0.0, |idle| idle.wrap(self.ticks as f32 * TICK.as_secs_f32())));
        let standing = motion(self.fit.placement(POST, 0.0), &joints);
        if self.ragdolls.power(&mut self.physics, SENTRY, &self.plan, standing)?
            && self.ticks % BLOW_TICKS == BLOW_TICKS - 1
        {
            let blow = heading::direction(self.rng.range(2.0..4.3)) * self.blow;
            self.ragdolls.strike(&mut self.physics, SENTRY, blow, POST + Vector3::y() * 1.4)?;
        }
        Ok(())
    }
}

fn motion(placement: Affine, joints: &[Vec<Affine>; 2]) -> Motion<'_> {
    let [before, now] = joints.each_ref().map(|joints| ragdoll::Frame::new(placement, joints));
    Motion::new(before, now, TICK.as_secs_f32())
}

impl Show for Stairway {
    fn tick(&mut self) -> Result<()> {
        for agent in SENTRY..=TUMBLERS {
            match self.ragdolls.state(agent).zip(self.ragdolls.footing(&self.physics, agent)) {
                Some((State::Resting, footing)) => self.ragdolls.get_up(&mut self.physics, agent, footing)?,
                Some((State::Standing, _)) => _ = self.ragdolls.remove(&mut self.physics, agent),
                _ => {}
            }
        }
        self.stand_guard()?;
        let waiting = (1..=TUMBLERS).find(|&agent| self.ragdolls.state(agent).is_none());
        if let Some(agent) = waiting.filter(|_| self.ticks.is_multiple_of(THROW_TICKS)) {
            self.throw(agent)?;
        }
        self.physics.step();
        self.ragdolls.step(&mut self.physics);
        self.ticks += 1;
        Ok(())
    }

    fn framing(&self, size: [u32; 2]) -> Camera {
        studio::around(&Aabb::new(Point3::new(-5.2, 0.0, 0.0), Point3::new(3.0, 3.2, 4.5)), size)
    }

    fn compose<T>(&mut self, view: View, progress: f32, draw: impl FnOnce(&Frame<'_>) -> T) -> T {
        let Self { person, ragdolls, sketch, .. } = self;
        sketch.clear();
        for part in ragdolls.agents().filter(|_| self.shows_shapes).flat_map(|agent| ragdolls.parts(agent)) {
            guides::capsule(sketch, part.ends, part.radius);
        }
        let batches = [person.batch_with(ragdolls.agents(), |agent, joints| {
            let tint = FORMS.iter().find(|(form, ..)| Some(*form) == ragdolls.form(agent)).map(|&(.., tint)| tint);
            (ragdolls.pose(agent, progress, joints).unwrap_or_default(), tint.unwrap_or_default())
        })];
        draw(&Frame::new(view).with_environment(studio::environment()).with_batches(&batches).with_sketch(sketch))
    }

    fn panel(&mut self, ui: &mut egui::Ui) {
        ui.add(egui::Slider::new(&mut self.blow, 0.0..=600.0).suffix(" N s").text("Blows"));
        ui.checkbox(&mut self.shows_shapes, "Shapes");
        for (form, name, _) in FORMS {
            row(ui, name, self.ragdolls.agents().filter(|&agent| self.ragdolls.form(agent) == Some(form)).count());
        }
    }
}
