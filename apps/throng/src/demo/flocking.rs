//! Birds, ants in single file, a swarm of gnats and a band with a leader, in one field.

use std::f32::consts::TAU;

use anyhow::Result;
use throng_jobs::Jobs;
use throng_math::{Aabb, Point3, Rng, Vector3, heading};
use throng_render::{Camera, Frame, Pen, Sketch, View};
use throng_steering::behavior::{Arrive, Behavior, Face};
use throng_steering::flock::{Flock, FlockSettings, FollowLeader, Leadership};
use throng_steering::{Control, Limits, Mover};

use super::dart::draw_dart;
use crate::studio;
use crate::window::{Show, TICK};

/// Metres from the middle of the field to its edge.
const FIELD: f32 = 22.0;
/// Ticks that have passed when it is first seen, so that the flocks have formed.
const HEAD_START: u32 = 900;
/// Ticks between the falls of the band's leaders, and between changes of its goal.
const FALL_EVERY: u32 = 400;
const GOAL_EVERY: u32 = 1000;

struct Group {
    name: &'static str,
    members: Vec<Mover>,
    settings: FlockSettings,
    /// The box that they are drawn back into.
    home: Aabb,
    size: f32,
    color: [f32; 3],
}

pub(super) struct Flocking {
    flocks: [Group; 3],
    band: Group,
    leadership: Leadership,
    fallen: Option<usize>,
    flock: Flock,
    ticks: u32,
    sketch: Sketch,
}

impl Group {
    fn new(name: &'static str, count: usize, limits: Limits, settings: FlockSettings, home: Aabb) -> Self {
        let mut rng = Rng::new(count as u64);
        let mut place = || home.center() + home.size().map(|side| side * rng.range(-0.25..0.25));
        let members = (0..count).map(|_| Mover::new(place(), limits).with_velocity(Vector3::x())).collect();
        Self { name, members, settings, home, size: 0.45, color: [1.0; 3] }
    }

    fn looking(self, size: f32, color: [f32; 3]) -> Self {
        Self { size, color, ..self }
    }

    /// Strings the members out along X, loosely enough for files to form without a scramble.
    fn strung_out(mut self) -> Self {
        for (place, member) in (0_u8..).zip(&mut self.members) {
            member.position =
                Point3::new(self.home.max.x - 1.8 * f32::from(place), 0.0, 8.0 + member.position.z * 0.03);
        }
        self
    }

    fn roam(&mut self, flock: &mut Flock, dt: f32) -> Result<()> {
        let controls = flock.steer(&self.settings, &self.members, dt, &Jobs::serial())?;
        for (member, &flocking) in self.members.iter_mut().zip(controls) {
            let homeward = self.home.nearest(member.position) - member.position;
            // A slight bias to one side turns a flock along the edge of its home, where it would pile up against it.
            let course = member.forward() + homeward * 0.15 + Vector3::y().cross(&homeward) * 0.03;
            let cruise = member.match_velocity(course.normalize() * 0.7 * member.limits.max_speed, dt) * 0.5;
            member.advance(flocking + cruise + Face::Travel.steer(member, dt), dt)?;
        }
        Ok(())
    }
}

impl Flocking {
    pub(super) fn new(sketch: Sketch) -> Result<Self> {
        let room = |min: [f32; 3], max: [f32; 3]| Aabb::new(min.into(), max.into());
        let (walker, rules) = (Limits::default(), FlockSettings::default());
        let flyer = walker.with_flies(true).with_max_speed(7.0).with_max_acceleration(14.0);
        let (sky, ground) =
            (room([-14.0, 9.0, -12.0], [14.0, 13.0, 8.0]), room([-15.0, 0.0, -15.0], [15.0, 0.0, 15.0]));
        let swarm = FlockSettings::swarm().with_spacing(1.2).with_view_distance(3.0);
        let flocks = [
            Group::new("Birds", 160, flyer.with_sidesteps(false), rules, sky).looking(0.45, [0.2, 0.65, 1.0]),
            Group::new("Ants", 20, walker, rules.with_view_angle(0.6).with_cohesion(0.15), ground)
                .strung_out()
                .looking(0.45, [0.3, 0.9, 0.3]),
            Group::new("Gnats", 70, flyer.with_max_speed(3.0), swarm, room([-17.0, 3.0, 9.0], [-14.0, 5.0, 12.0]))
                .looking(0.15, [0.8, 0.4, 1.0]),
        ];
        let apart = rules.with_alignment(0.0).with_cohesion(0.0);
        let band = Group::new("Band", 9, walker, apart, ground).looking(0.6, [1.0, 0.7, 0.1]);
        let (leadership, flock) = (Leadership::default(), Flock::new());
        let mut demo = Self { flocks, band, leadership, fallen: None, flock, ticks: 0, sketch };
        (0..HEAD_START).try_for_each(|_| demo.tick())?;
        Ok(demo)
    }

    fn goal(&self) -> Point3<f32> {
        Point3::from(heading::direction(0.9 + 2.4 * (self.ticks / GOAL_EVERY) as f32) * 0.85 * FIELD)
    }

    fn march(&mut self, dt: f32) -> Result<()> {
        if self.ticks.is_multiple_of(FALL_EVERY) {
            self.fallen = self.leadership.leader();
        }
        let (goal, Group { members, settings, .. }) = (self.goal(), &mut self.band);
        let standing = members.iter().map(|member| member.position).enumerate();
        let Some(leader) = self.leadership.elect(goal, standing.filter(|(index, _)| Some(*index) != self.fallen))
        else {
            return Ok(());
        };
        let (ahead, controls) = (members[leader], self.flock.steer(settings, members, dt, &Jobs::serial())?);
        for (index, member) in members.iter_mut().enumerate() {
            let control: Control = match index {
                _ if Some(index) == self.fallen => member.match_velocity(Vector3::zeros(), dt),
                _ if index == leader => Arrive::new(goal).steer(member, dt),
                _ => FollowLeader::new(&ahead).steer(member, dt) + controls[index],
            };
            member.advance(control + Face::Travel.steer(member, dt), dt)?;
        }
        Ok(())
    }

    fn draw_field(&mut self) {
        let pen = Pen::new([0.12, 0.14, 0.18]);
        for across in (-4..=4_i8).map(|line| f32::from(line) * FIELD / 4.0) {
            self.sketch.line(Point3::new(across, 0.0, -FIELD), Point3::new(across, 0.0, FIELD), pen);
            self.sketch.line(Point3::new(-FIELD, 0.0, across), Point3::new(FIELD, 0.0, across), pen);
        }
        self.sketch.arrow(self.goal() + Vector3::y() * 3.0, self.goal(), Pen::new(self.band.color).with_width(2.0));
        for (member, color) in [(self.leadership.leader(), [1.0; 3]), (self.fallen, [1.0, 0.25, 0.2])] {
            if let Some(member) = member {
                self.sketch.circle(self.band.members[member].position, Vector3::y(), 0.9, Pen::new(color));
            }
        }
    }
}

impl Show for Flocking {
    fn tick(&mut self) -> Result<()> {
        self.ticks += 1;
        self.flocks.iter_mut().try_for_each(|group| group.roam(&mut self.flock, TICK.as_secs_f32()))?;
        self.march(TICK.as_secs_f32())
    }

    fn framing(&self, _: [u32; 2]) -> Camera {
        Camera::looking_at(Point3::new(0.0, 1.3, 1.75) * FIELD, Point3::new(0.0, 2.0, 3.0))
    }

    fn compose<T>(&mut self, view: View, _: f32, draw: impl FnOnce(&Frame<'_>) -> T) -> T {
        self.sketch.clear();
        self.draw_field();
        for group in self.flocks.iter().chain([&self.band]) {
            let pen = Pen::new(group.color);
            group
                .members
                .iter()
                .for_each(|member| draw_dart(&mut self.sketch, member, Vector3::zeros(), group.size, pen));
            self.sketch.label(group.members[0].position + Vector3::y(), group.name, pen);
        }
        draw(&Frame::new(view).with_environment(studio::environment()).with_sketch(&self.sketch))
    }

    fn panel(&mut self, ui: &mut egui::Ui) {
        let [birds, ants, gnats] = self.flocks.each_mut().map(|group| &mut group.settings);
        for (value, range, name) in [
            (&mut birds.separation, 0.0..=4.0, "Separation"),
            (&mut birds.alignment, 0.0..=2.0, "Alignment"),
            (&mut birds.cohesion, 0.0..=2.0, "Cohesion"),
            (&mut birds.view_distance, 1.0..=12.0, "Birds' sight"),
            (&mut ants.view_angle, 0.2..=TAU, "Ants' angle"),
            (&mut gnats.spacing, 0.3..=2.5, "Gnats' gap"),
        ] {
            ui.add(egui::Slider::new(value, range).text(name));
        }
    }
}
