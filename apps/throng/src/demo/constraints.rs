//! One chain under each of three kinds of enforcement, and a banner in the wind.

use std::f32::consts::PI;

use anyhow::Result;
use throng_math::{Aabb, Point3, Vector3, scalar};
use throng_physics::particles::{Enforcement, Floor, ParticleSettings, Particles, Solution};
use throng_render::{Camera, Frame, Pen, Sketch, View};

use crate::studio;
use crate::window::{Show, TICK, row};

/// Metres.
const LINK: f32 = 0.25;
const HOOK_HEIGHT: f32 = 4.0;
const CHAIN_LINKS: u8 = 10;
/// The banner's knots, across and down.
const BANNER: [u8; 2] = [13, 8];
/// Ticks that have passed when it is first seen.
const HEAD_START: u32 = 25;

const FRAME: Pen = Pen::new([0.3, 0.33, 0.4]).with_width(3.0);

struct Exhibit {
    name: &'static str,
    hook: Point3<f32>,
    particles: Particles,
    enforcement: Enforcement,
    color: [f32; 3],
    solution: Option<Solution>,
}

pub(super) struct Constraints {
    exhibits: Vec<Exhibit>,
    stiffness: f32,
    wind: f32,
    max_iterations: u16,
    time: f32,
    sketch: Sketch,
}

/// A chain held out level, with a weight on its end. Its links may shorten to a share `slack` of their length.
fn chain(hook: Point3<f32>, slack: f32) -> Result<Particles> {
    let mut chain = Particles::new();
    chain.add_pinned(hook)?;
    for link in 1..=CHAIN_LINKS {
        let place = hook + Vector3::x() * (LINK * slack * f32::from(link));
        let knot = chain.add(place, if link == CHAIN_LINKS { 0.5 } else { 0.1 })?;
        chain.link([knot - 1, knot], LINK * slack..=LINK)?;
        if knot >= 2 {
            chain.limit_angle([knot - 2, knot - 1, knot], 2.0..=PI)?;
        }
    }
    Ok(chain)
}

fn banner(hook: Point3<f32>) -> Result<Particles> {
    let (mut banner, rows) = (Particles::new(), usize::from(BANNER[1]));
    for (column, row) in (0..BANNER[0]).flat_map(|column| (0..BANNER[1]).map(move |row| (column, row))) {
        let place = hook + Vector3::new(column.into(), -f32::from(row), 0.0) * LINK;
        let knot = if column == 0 { banner.add_pinned(place)? } else { banner.add(place, 0.02)? };
        for back in [(row > 0).then_some(1), (column > 0).then_some(rows)].into_iter().flatten() {
            banner.link([knot - back, knot], 0.8 * LINK..=LINK)?;
        }
    }
    Ok(banner)
}

fn exhibits() -> Result<Vec<Exhibit>> {
    let hook = |x: f32| Point3::new(x, HOOK_HEIGHT, 0.0);
    let exhibit = |name, x, particles, enforcement, color| Exhibit {
        name,
        hook: hook(x),
        particles,
        enforcement,
        color,
        solution: None,
    };
    let springs = Enforcement::PenaltySprings { stiffness: 1.0 };
    Ok(vec![
        exhibit("Relaxation", -5.0, chain(hook(-5.0), 1.0)?, Enforcement::Relaxation, [0.3, 0.9, 0.3]),
        exhibit("Springs", -2.0, chain(hook(-2.0), 1.0)?, springs, [1.0, 0.7, 0.1]),
        exhibit("Zero tolerance", 1.0, chain(hook(1.0), 0.4)?, Enforcement::ZeroTolerance, [0.2, 0.65, 1.0]),
        exhibit("Banner", 4.0, banner(hook(4.0))?, Enforcement::Relaxation, [1.0, 0.25, 0.2]),
    ])
}

impl Constraints {
    pub(super) fn new(sketch: Sketch) -> Result<Self> {
        let mut demo =
            Self { exhibits: exhibits()?, stiffness: 250.0, wind: 9.0, max_iterations: 40, time: 0.0, sketch };
        (0..HEAD_START).try_for_each(|_| demo.tick())?;
        Ok(demo)
    }
}

impl Show for Constraints {
    fn tick(&mut self) -> Result<()> {
        self.time += TICK.as_secs_f32();
        let gust =
            Vector3::new(1.0, 0.15 * scalar::sin(3.1 * self.time), 0.5 * scalar::sin(5.0 * self.time)) * self.wind;
        let still = ParticleSettings::default().with_max_iterations(self.max_iterations).with_tolerance(0.002);
        for exhibit in &mut self.exhibits {
            if let Enforcement::PenaltySprings { stiffness } = &mut exhibit.enforcement {
                *stiffness = self.stiffness;
            }
            let is_cloth = exhibit.particles.positions().len() > usize::from(CHAIN_LINKS) + 1;
            let air = if is_cloth { still.with_wind(gust).with_drag(4.0) } else { still };
            let settings = air.with_enforcement(exhibit.enforcement);
            exhibit.solution = Some(exhibit.particles.step(&settings, TICK.as_secs_f32(), &Floor(0.0))?);
        }
        Ok(())
    }

    fn framing(&self, size: [u32; 2]) -> Camera {
        studio::facing(&Aabb::new(Point3::new(-7.8, -0.5, 0.0), Point3::new(7.8, HOOK_HEIGHT + 0.8, 0.0)), size)
    }

    fn compose<T>(&mut self, view: View, _: f32, draw: impl FnOnce(&Frame<'_>) -> T) -> T {
        self.sketch.clear();
        self.sketch.line(Point3::new(-7.5, 0.0, 0.0), Point3::new(7.5, 0.0, 0.0), FRAME);
        for Exhibit { name, hook, particles, color, .. } in &self.exhibits {
            let (pen, knots) = (Pen::new(*color), particles.positions());
            self.sketch.line(hook - Vector3::x() * 0.3, hook + Vector3::x() * 0.3, FRAME);
            self.sketch.label(hook + Vector3::y() * 0.3, name, pen);
            particles.links().for_each(|[a, b]| self.sketch.line(knots[a], knots[b], pen.with_width(2.0)));
            knots.iter().for_each(|&knot| self.sketch.dot(knot, pen.with_width(5.0)));
        }
        draw(&Frame::new(view).with_environment(studio::environment()).with_sketch(&self.sketch))
    }

    fn panel(&mut self, ui: &mut egui::Ui) {
        ui.add(egui::Slider::new(&mut self.stiffness, 20.0..=20_000.0).logarithmic(true).text("Stiffness"));
        ui.add(egui::Slider::new(&mut self.wind, 0.0..=20.0).text("Wind"));
        ui.add(egui::Slider::new(&mut self.max_iterations, 1..=200).text("Passes"));
        for Exhibit { name, solution, .. } in &self.exhibits {
            solution.inspect(|solution| row(ui, name, format!("{:?} {:3}", solution.outcome, solution.iterations)));
        }
        if ui.button("Drop again").clicked()
            && let Ok(fresh) = exhibits()
        {
            self.exhibits = fresh;
        }
    }
}
