//! A house from above: its cells and portals, and the frusta that they narrow as the player walks and doors move.

use anyhow::Result;
use throng_jobs::{Jobs, Progress};
use throng_math::{Aabb, Matrix4, Point3, Vector3, projection};
use throng_model::{Level, Material, Mesh};
use throng_render::{Camera, Frame, Pen, Renderer, Sketch, View};
use throng_visibility::{Brush, Scene, Sight, Visibility};

use crate::studio;
use crate::window::{Show, TICK, row};

/// The least X and Z of a rectangle on the plan, and the greatest, in metres.
type Footprint = [f32; 4];

const HOUSE: Footprint = [-0.4, -0.4, 24.4, 14.4];
const WALLS: [Footprint; 21] = [
    [-0.4, -0.4, 24.4, 0.0],
    [-0.4, 14.0, 24.4, 14.4],
    [-0.4, 0.0, 0.0, 14.0],
    [24.0, 0.0, 24.4, 14.0],
    [0.0, 6.8, 3.0, 7.2],
    [5.0, 6.8, 11.0, 7.2],
    [13.0, 6.8, 19.0, 7.2],
    [21.0, 6.8, 24.0, 7.2],
    [7.8, 0.0, 8.2, 2.5],
    [7.8, 4.5, 8.2, 6.8],
    [7.8, 7.2, 8.2, 9.5],
    [7.8, 11.5, 8.2, 14.0],
    [15.8, 0.0, 16.2, 2.5],
    [15.8, 4.5, 16.2, 6.8],
    [15.8, 7.2, 16.2, 10.2],
    [15.8, 11.8, 16.2, 14.0],
    [11.4, 0.0, 12.6, 1.4],
    [11.4, 12.8, 12.6, 14.0],
    [21.6, 1.4, 22.6, 2.4],
    [21.6, 11.6, 22.6, 12.6],
    [1.4, 1.4, 2.4, 2.4],
];
const DOORS: [Footprint; 4] =
    [[15.95, 10.2, 16.05, 11.8], [11.0, 6.95, 13.0, 7.05], [7.95, 2.5, 8.05, 4.5], [3.0, 6.95, 5.0, 7.05]];
/// The X and Z of each corner of the player's round.
const ROUND: [[f32; 2]; 5] = [[4.0, 10.5], [12.0, 10.8], [20.0, 11.2], [20.0, 3.5], [4.0, 3.5]];

/// In metres. The walls are drawn lower than they are, so that the floor shows.
const CEILING: f32 = 3.0;
const DRAWN_HEIGHT: f32 = 0.5;
const EYE_HEIGHT: f32 = 1.6;
const SAMPLE_SPACING: f32 = 0.4;
/// A door opens when the player is this near, in metres.
const DOOR_REACH: f32 = 2.5;
/// Doors also open by themselves, for half of this many seconds.
const DOOR_PERIOD: f32 = 5.0;
const SECONDS_PER_LEG: f32 = 5.0;
/// The player looks to where it will be in this many seconds.
const FORESIGHT: f32 = 2.0;
/// In radians.
const FIELD_OF_VIEW: f32 = 1.5;
/// How bright the dots of a cell are, and how much more if it is in the PVS.
const UNSEEN: f32 = 0.06;
const IN_PVS: f32 = 0.45;

const PORTAL: Pen = Pen::new([0.1, 0.6, 1.0]).with_width(3.0);
const SHUT: Pen = Pen::new([1.0, 0.1, 0.1]).with_width(6.0).with_on_top(true);
const OPEN: Pen = Pen::new([0.2, 1.0, 0.3]).with_width(3.0).with_on_top(true);
const FRUSTUM: Pen = Pen::new([1.0, 0.75, 0.1]).with_width(1.5).with_on_top(true);
const PLAYER: Pen = Pen::new([1.0; 3]).with_width(2.0).with_on_top(true);
const CELL_COLORS: [[f32; 3]; 5] =
    [[1.0, 0.3, 0.4], [0.3, 1.0, 0.5], [0.3, 0.5, 1.0], [0.9, 0.3, 1.0], [0.2, 0.9, 0.9]];

pub(super) struct House {
    level: Visibility,
    sight: Sight,
    /// In seconds.
    time: f32,
    sketch: Sketch,
}

impl House {
    pub(super) fn new(renderer: &mut Renderer, sketch: Sketch) -> Result<Self> {
        let corners: Vec<_> = WALLS.into_iter().flat_map(|wall| triangles(&raise(wall, 0.0, DRAWN_HEIGHT))).collect();
        let indices = (0..corners.len() as u32).map(|triangle| [0, 1, 2].map(|corner| 3 * triangle + corner));
        let mesh = Mesh::new(corners.concat(), indices.collect());
        renderer.set_level(&Level::new(vec![mesh], vec![Material::plain([0.2, 0.21, 0.25, 1.0])], Vec::new()))?;

        let mut scene = Scene::new();
        let slabs = [raise(HOUSE, -1.0, 0.0), raise(HOUSE, CEILING, CEILING + 1.0)];
        for solid in WALLS.map(|wall| raise(wall, 0.0, CEILING)).iter().chain(&slabs) {
            scene.add_brush(Brush::cuboid(solid));
        }
        for (number, door) in (0..).zip(DOORS) {
            scene.add_door(number, triangles(&raise(door, 0.0, CEILING)));
        }
        let level = Visibility::build(scene.add_inside(eye_at(0.0)), &Jobs::serial())?;
        level.bake_pvs(&Jobs::serial(), &Progress::new())?;
        Ok(Self { level, sight: Sight::new(), time: 0.0, sketch })
    }

    fn shut_doors(&self) -> [bool; DOORS.len()] {
        std::array::from_fn(|door| {
            let distance = (raise(DOORS[door], 0.0, CEILING).center() - eye_at(self.time)).xz().norm();
            distance > DOOR_REACH && (self.time / DOOR_PERIOD + 0.6 * door as f32).fract() > 0.5
        })
    }

    /// Dots the floor in each cell's colour, brighter in the PVS, and in the frustum's where the walk sees it.
    fn draw_cells(&mut self, eye: Point3<f32>) {
        let along =
            |length: f32| (0..(length / SAMPLE_SPACING) as u16).map(|step| (f32::from(step) + 0.25) * SAMPLE_SPACING);
        for point in along(HOUSE[2]).flat_map(|x| along(HOUSE[3]).map(move |z| Point3::new(x, EYE_HEIGHT, z))) {
            let Some(cell) = self.level.cell_at(point) else { continue };
            let pen = if self.sight.sees(&self.level, &Aabb::new(point, point)) {
                FRUSTUM.with_width(5.0)
            } else {
                let brightness = UNSEEN + if self.level.may_see(eye, point) { IN_PVS } else { 0.0 };
                Pen::new(CELL_COLORS[cell as usize % CELL_COLORS.len()].map(|part| part * brightness)).with_width(4.0)
            };
            self.sketch.dot(on_floor(point), pen);
        }
    }

    fn draw_portals(&mut self, shut: [bool; DOORS.len()]) {
        for portal in self.level.portals() {
            let pen = portal.door().map_or(PORTAL, |door| if shut[door as usize] { SHUT } else { OPEN });
            self.sketch.polyline(portal.corners().chain(portal.corners().take(1)).map(on_floor), pen);
        }
    }

    /// Draws the left and the right side of each cell's frustum, as far as it runs through that cell.
    fn draw_frusta(&mut self, eye: Point3<f32>, world_from_clip: &Matrix4<f32>) {
        /// In metres.
        const STRIDE: f32 = 0.1;

        for (cell, corners) in self.sight.windows() {
            for corner in corners {
                let along = (world_from_clip.transform_point(&Point3::new(corner.x, 0.0, 0.5)) - eye).normalize();
                let strides = (0..(HOUSE[2] / STRIDE) as u16).map(|step| eye + along * (f32::from(step) * STRIDE));
                if let Some(last) = strides.rev().find(|&point| self.level.cell_at(point) == Some(cell)) {
                    self.sketch.line(on_floor(eye), on_floor(last), FRUSTUM);
                }
            }
        }
    }
}

fn eye_at(time: f32) -> Point3<f32> {
    let legs = time / SECONDS_PER_LEG;
    let [from, to] = [0, 1].map(|next| ROUND[(legs as usize + next) % ROUND.len()]);
    Point3::new(from[0], EYE_HEIGHT, from[1]).lerp(&Point3::new(to[0], EYE_HEIGHT, to[1]), legs.fract())
}

fn on_floor(point: Point3<f32>) -> Point3<f32> {
    Point3::new(point.x, 0.0, point.z)
}

fn raise([west, north, east, south]: Footprint, bottom: f32, top: f32) -> Aabb {
    Aabb::new(Point3::new(west, bottom, north), Point3::new(east, top, south))
}

/// The surface of a box, facing out.
fn triangles(Aabb { min, max }: &Aabb) -> Vec<[Point3<f32>; 3]> {
    let corner = |bits: usize| Point3::from([0, 1, 2].map(|axis| [min, max][bits >> axis & 1][axis]));
    let sides = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    sides.into_iter().flat_map(|[a, b, c, d]| [[a, b, c].map(corner), [a, c, d].map(corner)]).collect()
}

impl Show for House {
    fn tick(&mut self) -> Result<()> {
        self.time += TICK.as_secs_f32();
        Ok(())
    }

    fn framing(&self, size: [u32; 2]) -> Camera {
        studio::over(&raise(HOUSE, 0.0, DRAWN_HEIGHT).grown(0.5), size)
    }

    fn compose<T>(&mut self, view: View, _: f32, draw: impl FnOnce(&Frame<'_>) -> T) -> T {
        let (eye, shut) = (eye_at(self.time), self.shut_doors());
        let lens = projection::perspective(FIELD_OF_VIEW, 1.0, 0.05, 100.0).expect("the lens is in range");
        let clip_from_world = lens * Matrix4::look_at_rh(&eye, &eye_at(self.time + FORESIGHT), &Vector3::y());
        self.sight.look(&self.level, &clip_from_world, |door| shut[door as usize]);

        self.sketch.clear();
        self.draw_cells(eye);
        self.draw_portals(shut);
        if let Some(world_from_clip) = clip_from_world.try_inverse() {
            self.draw_frusta(eye, &world_from_clip);
        }
        self.sketch.sphere(on_floor(eye), 0.3, PLAYER);
        self.sketch.label(on_floor(eye) + Vector3::y() * 0.5, "Player", PLAYER);
        draw(&Frame::new(view).with_environment(studio::night()).with_sketch(&self.sketch))
    }

    fn panel(&mut self, ui: &mut egui::Ui) {
        ui.label(
            "Each cell has a colour, which is bright if it is in the player's PVS. Yellow is seen through portals.",
        );
        ui.label("Portals are blue; those of doors are green when open and red when shut.");
        row(ui, "Cells in view", format!("{} of {}", self.sight.windows().count(), self.level.cell_count()));
        row(ui, "Portals", self.level.portals().len());
    }
}
