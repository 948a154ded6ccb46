//! Levels made of boxes, and rays that share nothing with the baker.

use throng_jobs::{Jobs, Progress};
use throng_math::nalgebra::Isometry3;
use throng_math::{Aabb, Matrix4, Point3, Rng, Vector3, projection};
use throng_visibility::{Brush, Scene, Visibility};

pub(crate) const ROOM: f32 = 4.0;
pub(crate) const HEIGHT: f32 = 3.0;
/// Half a wall's thickness.
const WALL: f32 = 0.1;
const LINTEL: f32 = 2.0;
const QUADS: [[usize; 4]; 6] = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Made {
    OfBrushes,
    OfSoup,
}

pub(crate) const BOTH: [Made; 2] = [Made::OfBrushes, Made::OfSoup];

pub(crate) fn at(x: f32, y: f32, z: f32) -> Point3<f32> {
    Point3::new(x, y, z)
}

pub(crate) fn block(min: [f32; 3], max: [f32; 3]) -> Aabb {
    Aabb::new(min.into(), max.into())
}

pub(crate) fn speck(point: Point3<f32>) -> Aabb {
    Aabb::new(point, point)
}

/// A quarter turn wide and high.
pub(crate) fn camera(eye: Point3<f32>, target: Point3<f32>) -> Matrix4<f32> {
    projection::perspective(std::f32::consts::FRAC_PI_2, 1.0, 0.05, 500.0).unwrap()
        * Matrix4::look_at_rh(&eye, &target, &Vector3::y())
}

/// A box, and where it is put.
#[derive(Clone, Copy)]
pub(crate) struct Solid(pub(crate) Aabb, pub(crate) Isometry3<f32>);

impl Solid {
    fn quads(&self, placement: &Isometry3<f32>) -> [[Point3<f32>; 4]; 6] {
        let Self(Aabb { min, max }, turn) = self;
        let corner = |bits: usize| Point3::from([0, 1, 2].map(|axis| [min, max][bits >> axis & 1][axis]));
        QUADS.map(|quad| quad.map(|bits| placement * (turn * corner(bits))))
    }

    pub(crate) fn triangles(&self, placement: &Isometry3<f32>) -> impl Iterator<Item = [Point3<f32>; 3]> + use<> {
        self.quads(placement).into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]])
    }

    /// Whether a segment meets the box grown by `margin`, by the slab test.
    pub(crate) fn stops(&self, from: Point3<f32>, to: Point3<f32>, margin: f32) -> bool {
        let (bounds, [from, to]) = (self.0.grown(margin), [from, to].map(|end| self.1.inverse_transform_point(&end)));
        let (mut enter, mut leave) = (0.0_f32, 1.0_f32);
        for axis in 0..3 {
            let [a, b] = [bounds.min, bounds.max].map(|side| (side[axis] - from[axis]) / (to[axis] - from[axis]));
            (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
        }
        enter <= leave
    }
}

impl From<Aabb> for Solid {
    fn from(bounds: Aabb) -> Self {
        Self(bounds, Isometry3::identity())
    }
}

/// A closed shell with things in it. Its methods take points as they are before the placement.
#[derive(Clone)]
pub(crate) struct House {
    pub(crate) solids: Vec<Solid>,
    pub(crate) doors: Vec<Solid>,
    pub(crate) placement: Isometry3<f32>,
    size: Vector3<f32>,
}

impl House {
    /// One hall, so many rooms long and wide. Its last solid is the roof.
    pub(crate) fn hall(long: u8, wide: u8) -> Self {
        let size = Vector3::new(f32::from(long) * ROOM, HEIGHT, f32::from(wide) * ROOM);
        let slab = |(axis, side): (usize, f32)| {
            let mut slab = Aabb::new(Point3::origin(), size.into()).grown(2.0 * WALL);
            (slab.min[axis], slab.max[axis]) = (side, side + 2.0 * WALL);
            slab.into()
        };
        let sides = [0, 2, 1].into_iter().flat_map(|axis| [(axis, -2.0 * WALL), (axis, size[axis])]);
        Self { solids: sides.map(slab).collect(), doors: Vec::new(), placement: Isometry3::identity(), size }
    }

    /// A grid of rooms with doorways, slits and doors, and a tilted beam in some.
    pub(crate) fn maze(rooms: u8, rng: &mut Rng) -> Self {
        let mut house = Self::hall(rooms, rooms);
        for (line, row) in (1..rooms).flat_map(|line| (0..rooms).map(move |row| (line, row))) {
            let (across, start) = (f32::from(line) * ROOM, f32::from(row) * ROOM);
            for axis in [0, 2] {
                let (from, width) =
                    (start + rng.range(0.3..2.2), if rng.chance(0.2) { 0.02 } else { rng.range(0.7..1.5) });
                house.wall(axis, across, [start, start + ROOM], &[[from, from + width]]);
                if rng.chance(0.3) {
                    house.door(axis, across, [from, from + width]);
                }
            }
        }
        for _ in 0..rooms {
            let place = house.point(rng).coords.component_mul(&Vector3::new(0.8, 0.3, 0.8)) + Vector3::repeat(1.0);
            let turn = Vector3::from_fn(|_, _| rng.range(-1.0..1.0));
            house.solids.push(Solid(block([-0.7, -0.2, -0.3], [0.7, 0.2, 0.3]), Isometry3::new(place, turn)));
        }
        house
    }

    /// Far from the origin, and off every axis.
    pub(crate) fn askew(self) -> Self {
        Self { placement: Isometry3::new(Vector3::new(71.3, -20.9, 113.7), Vector3::new(0.21, 0.77, -0.13)), ..self }
    }

    /// A wall that is `across` along the X or the Z axis, with doorways in order.
    pub(crate) fn wall(&mut self, axis: usize, across: f32, [mut start, end]: [f32; 2], doorways: &[[f32; 2]]) {
        for &[from, to] in doorways {
            self.solids.push(panel(axis, across, WALL, [start, from], [0.0, HEIGHT]));
            self.solids.push(panel(axis, across, WALL, [from, to], [LINTEL, HEIGHT]));
            start = to;
        }
        self.solids.push(panel(axis, across, WALL, [start, end], [0.0, HEIGHT]));
    }

    pub(crate) fn door(&mut self, axis: usize, across: f32, span: [f32; 2]) {
        self.doors.push(panel(axis, across, 0.5 * WALL, span, [0.0, LINTEL]));
    }

    pub(crate) fn scene(&self, made: Made) -> Scene {
        let mut scene = Scene::new();
        for solid in &self.solids {
            match made {
                Made::OfBrushes => scene.add_brush(Brush::from_faces(solid.quads(&self.placement))),
                Made::OfSoup => scene.add_triangles(solid.triangles(&self.placement)),
            };
        }
        for (number, door) in (0..).zip(&self.doors) {
            scene.add_door(number, door.triangles(&self.placement));
        }
        scene.add_inside(self.placement * at(0.15, 0.15, 0.15));
        scene
    }

    pub(crate) fn baked(&self, made: Made) -> Visibility {
        baked(&self.scene(made))
    }

    /// Anywhere within the shell.
    pub(crate) fn point(&self, rng: &mut Rng) -> Point3<f32> {
        self.size.map(|length| rng.range(0.0..length)).into()
    }

    /// Whether a segment passes a millimetre clear of every solid and shut door.
    pub(crate) fn is_clear(&self, from: Point3<f32>, to: Point3<f32>, is_shut: impl Fn(u32) -> bool) -> bool {
        let shut = (0..).zip(&self.doors).filter(|&(number, _)| is_shut(number)).map(|(_, door)| door);
        !self.solids.iter().chain(shut).any(|solid| solid.stops(from, to, 1e-3))
    }
}

pub(crate) fn baked(scene: &Scene) -> Visibility {
    let level = Visibility::build(scene, &Jobs::serial()).unwrap();
    level.bake_pvs(&Jobs::serial(), &Progress::new()).unwrap();
    level
}

fn panel(axis: usize, across: f32, half: f32, [from, to]: [f32; 2], [bottom, top]: [f32; 2]) -> Solid {
    let (mut min, mut max) = ([across - half, bottom, from], [across + half, top, to]);
    min.swap(0, axis);
    max.swap(0, axis);
    block(min, max).into()
}
