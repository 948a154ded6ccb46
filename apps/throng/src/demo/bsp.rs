//! Crossing solids in a BSP tree: their fragments in order from an eye, the outer shape, and balls that bounce.

use std::f32::consts::TAU;

use anyhow::Result;
use throng_math::{Aabb, Point3, Ray, Rng, UnitQuaternion, Vector3, heading};
use throng_model::{Level, Material, Mesh};
use throng_render::{Camera, Frame, Pen, Renderer, Sketch, View};
use throng_spatial::BspTree;

use super::swing::Swing;
use crate::studio;
use crate::window::{Show, TICK, row};

/// Each is a middle, the half-lengths of its sides, and a turn as a scaled axis.
const BLOCKS: [[[f32; 3]; 3]; 12] = [
    [[0.0, -0.2, 0.0], [8.0, 0.2, 6.0], [0.0; 3]],
    [[0.0, 0.4, -6.2], [8.4, 0.8, 0.2], [0.0; 3]],
    [[0.0, 0.1, 6.2], [8.4, 0.5, 0.2], [0.0; 3]],
    [[-8.2, 0.4, 0.0], [0.2, 0.8, 6.0], [0.0; 3]],
    [[8.2, 0.4, 0.0], [0.2, 0.8, 6.0], [0.0; 3]],
    [[-4.5, 1.3, -2.5], [0.5, 1.3, 0.5], [0.0, 0.4, 0.0]],
    [[-1.7, 1.3, -3.7], [0.5, 1.3, 0.5], [0.0, 0.4, 0.0]],
    [[-3.1, 2.9, -3.1], [2.4, 0.3, 0.7], [0.0, 0.4, 0.0]],
    [[3.8, 0.9, -1.5], [2.6, 0.9, 0.3], [0.0, 0.7, 0.0]],
    [[3.8, 1.2, -1.5], [2.2, 1.2, 0.3], [0.0, -0.6, 0.0]],
    [[-3.6, 0.5, 2.6], [1.0, 0.5, 1.0], [0.0, -0.3, 0.0]],
    [[1.5, 0.9, 3.0], [0.7, 0.7, 0.7], [0.6, 0.3, 0.6]],
];
const YARD: Aabb = Aabb::new(Point3::new(-8.4, 0.0, -6.4), Point3::new(8.4, 2.0, 6.4));

/// The height of the level plane that the balls and the samples of the outer shape are in, in metres.
const SLICE: f32 = 0.4;
const SAMPLE_SPACING: f32 = 0.2;
const BALLS: usize = 4;
const BALL_RADIUS: f32 = 0.35;
/// In metres a second.
const BALL_SPEED: f32 = 4.0;
/// How far ahead a ball's way is drawn, in seconds.
const FORESIGHT: f32 = 2.0;
const MOST_BOUNCES: usize = 8;

const NEAR_COLOR: Vector3<f32> = Vector3::new(1.0, 0.55, 0.05);
const FAR_COLOR: Vector3<f32> = Vector3::new(0.0, 0.25, 1.0);
const OUTER_SHAPE: Pen = Pen::new([0.5, 0.06, 0.22]).with_width(3.0);
const BALL: Pen = Pen::new([0.3, 1.0, 0.4]).with_width(2.0);
const WHITE: Pen = Pen::new([1.0; 3]).with_width(2.0);

pub(super) struct Yard {
    tree: BspTree,
    /// The centre and the velocity of each.
    balls: [Ray; BALLS],
    /// How much of the tree's depth the outer shape has.
    refinement: Swing,
    /// In seconds.
    time: f32,
    sketch: Sketch,
}

impl Yard {
    pub(super) fn new(renderer: &mut Renderer, sketch: Sketch) -> Result<Self> {
        let polygons: Vec<_> = BLOCKS.into_iter().flat_map(sides).collect();
        let halves = (0..polygons.len() as u32)
            .flat_map(|side| [[0, 1, 2], [0, 2, 3]].map(|half| half.map(|corner| 4 * side + corner)));
        let mesh = Mesh::new(polygons.concat(), halves.collect());
        renderer.set_level(&Level::new(vec![mesh], vec![Material::plain([0.04, 0.045, 0.06, 1.0])], Vec::new()))?;

        let mut rng = Rng::new(2);
        let ball = |()| {
            let start = Point3::new(rng.range(-7.0..1.5), SLICE, rng.range(-1.0..0.8));
            Ray::new(start, heading::direction(rng.range(0.0..TAU)) * BALL_SPEED)
        };
        Ok(Self {
            tree: BspTree::new(&polygons)?,
            balls: [(); BALLS].map(ball),
            refinement: Swing::from(0.45),
            time: 0.0,
            sketch,
        })
    }

    /// Outlines the fragments from far to near, in a colour that follows their place in that order.
    fn draw_order(&mut self) {
        let eye = Point3::new(0.0, 3.0, 0.0) + heading::direction(0.9 + self.time * 0.5) * 7.0;
        let (mut painted, count) = (0.0, self.tree.fragment_count() as f32);
        self.tree.for_each_back_to_front(eye, |fragment| {
            let pen = Pen::new(FAR_COLOR.lerp(&NEAR_COLOR, painted / count).into()).with_width(2.0);
            self.sketch.polyline(fragment.corners.iter().chain(fragment.corners.first()).copied(), pen);
            painted += 1.0;
        });
        self.sketch.sphere(eye, 0.15, WHITE);
        self.sketch.label(eye + Vector3::y() * 0.2, "Eye", WHITE);
    }

    fn outer_depth(&self) -> usize {
        (self.refinement.value() * self.tree.depth() as f32).round() as usize
    }

    /// Dots the empty space that the outer shape takes for solid.
    fn draw_outer_shape(&mut self) {
        let shape = self.tree.outer_shape(self.outer_depth());
        let along = |axis: usize| {
            let count = (YARD.size()[axis] / SAMPLE_SPACING) as u16;
            (0..count).map(move |step| YARD.min[axis] + (f32::from(step) + 0.5) * SAMPLE_SPACING)
        };
        for point in along(0).flat_map(|x| along(2).map(move |z| Point3::new(x, SLICE, z))) {
            if shape.contains(point) && !self.tree.contains(point) {
                self.sketch.dot(point, OUTER_SHAPE);
            }
        }
    }

    fn draw_balls(&mut self) {
        for ball in self.balls {
            let mut way = vec![ball.origin];
            let end = roll(&self.tree, ball, FORESIGHT, |bounce| way.push(bounce));
            self.sketch.polyline(way.into_iter().chain([end.origin]), BALL.with_width(1.0));
            self.sketch.sphere(ball.origin, BALL_RADIUS, BALL);
        }
    }
}

/// The sides of one of the [`BLOCKS`], facing out.
fn sides([middle, half, turn]: [[f32; 3]; 3]) -> [[Point3<f32>; 4]; 6] {
    let corner = |bits: usize| {
        let offset = Vector3::from_fn(|axis, _| if bits >> axis & 1 == 0 { -half[axis] } else { half[axis] });
        Point3::from(middle) + UnitQuaternion::from_scaled_axis(Vector3::from(turn)) * offset
    };
    [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]].map(|side| side.map(corner))
}

/// Where a ball is after some seconds. Its bounces keep it level.
fn roll(tree: &BspTree, mut ball: Ray, mut seconds: f32, mut bounced: impl FnMut(Point3<f32>)) -> Ray {
    for _ in 0..MOST_BOUNCES {
        let Some(hit) = tree.sweep_sphere(&ball, BALL_RADIUS, seconds) else {
            return Ray::new(ball.at(seconds), ball.direction);
        };
        let normal = Vector3::new(hit.normal.x, 0.0, hit.normal.z).normalize();
        ball = Ray::new(ball.at(hit.t), ball.direction - normal * 2.0 * normal.dot(&ball.direction));
        seconds -= hit.t;
        bounced(ball.origin);
    }
    ball
}

impl Show for Yard {
    fn tick(&mut self) -> Result<()> {
        self.time += TICK.as_secs_f32();
        self.refinement.tick();
        self.balls = self.balls.map(|ball| roll(&self.tree, ball, TICK.as_secs_f32(), |_| {}));
        Ok(())
    }

    fn framing(&self, size: [u32; 2]) -> Camera {
        studio::over(&YARD.grown(0.5), size)
    }

    fn compose<T>(&mut self, view: View, _: f32, draw: impl FnOnce(&Frame<'_>) -> T) -> T {
        self.sketch.clear();
        self.draw_order();
        self.draw_outer_shape();
        self.draw_balls();
        draw(&Frame::new(view).with_environment(studio::night()).with_sketch(&self.sketch))
    }

    fn panel(&mut self, ui: &mut egui::Ui) {
        ui.label("Fragments are painted from blue to orange, as the eye needs. Pink is empty, but in the outer shape.");
        self.refinement.panel(ui);
        row(ui, "Outer shape's depth", format!("{} of {}", self.outer_depth(), self.tree.depth()));
        row(ui, "Polygons", 6 * BLOCKS.len());
        row(ui, "Fragments", self.tree.fragment_count());
    }
}
