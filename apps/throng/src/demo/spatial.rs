//! Every kind of query at once on a swirl of moving points, answered by whichever structure is chosen.

use std::f32::consts::TAU;

use anyhow::Result;
use throng_math::{Aabb, Affine, Point3, Ray, Rng, Vector3, heading, scalar};
use throng_render::{Camera, Frame, Pen, Sketch, View};
use throng_spatial::{Bvh, HashGrid, ItemId, Orthtree, SpatialQuery, TreeSettings};

use crate::studio;
use crate::window::{Show, TICK, row};

const ARENA: Aabb = Aabb::new(Point3::new(-16.0, 0.0, -16.0), Point3::new(16.0, 4.0, 16.0));
const POINTS: usize = 1500;
/// The points gather round this many centres, so that the trees are deep in some places and shallow in others.
const FLOCKS: usize = 6;

/// These lengths are in metres.
const GRID_CELL: f32 = 2.0;
const RADIUS: f32 = 3.5;
const RAY_REACH: f32 = 32.0;
const RAY_MARGIN: f32 = 0.4;
const PAIR_DISTANCE: f32 = 0.45;
const NEAREST_COUNT: usize = 12;
/// In radians.
const FIELD_OF_VIEW: f32 = 0.35;

const CELL: Pen = Pen::new([0.06, 0.1, 0.18]).with_width(1.0);
const UNFOUND: Pen = Pen::new([0.4, 0.45, 0.52]).with_width(3.0);

#[derive(Clone, Copy, PartialEq)]
enum Query {
    Pairs,
    Frustum,
    Radius,
    Box,
    Ray,
    Nearest,
}

const QUERIES: [(Query, &str, [f32; 3]); 6] = [
    (Query::Pairs, "Close pairs", [0.85, 0.85, 0.85]),
    (Query::Frustum, "In the frustum", [0.75, 0.4, 1.0]),
    (Query::Radius, "In the radius", [0.15, 0.65, 1.0]),
    (Query::Box, "In the box", [0.3, 0.95, 0.3]),
    (Query::Ray, "On the ray", [1.0, 0.2, 0.15]),
    (Query::Nearest, "Nearest", [1.0, 0.7, 0.1]),
];

#[derive(Clone, Copy, PartialEq)]
enum Structure {
    HashGrid,
    Quadtree,
    Octree,
    Bvh,
}

const STRUCTURES: [(Structure, &str); 4] = [
    (Structure::HashGrid, "Hash grid"),
    (Structure::Quadtree, "Quadtree"),
    (Structure::Octree, "Octree"),
    (Structure::Bvh, "BVH"),
];

/// A point that circles the centre of its flock, while that circles the arena's.
struct Mote {
    flock: f32,
    distance: f32,
    phase: f32,
    height: f32,
}

impl Mote {
    fn at(&self, time: f32) -> Point3<f32> {
        let centre = heading::direction(self.flock * TAU + time * 0.1) * (7.0 + 4.0 * self.flock);
        let offset = heading::direction(self.phase + time / (1.0 + self.distance)) * self.distance;
        Point3::new(0.0, self.height, 0.0) + centre + offset
    }
}

/// A tree in which each point keeps its item.
struct Tracked<const AXES: usize> {
    tree: Orthtree<AXES>,
    items: Vec<ItemId>,
}

impl<const AXES: usize> Tracked<AXES> {
    fn new(boxes: &[Aabb]) -> Result<Self> {
        let mut tree = Orthtree::new(&ARENA, TreeSettings::default())?;
        let items = boxes.iter().map(|bounds| tree.insert(bounds)).collect::<Result<_, _>>()?;
        Ok(Self { tree, items })
    }

    fn follow(&mut self, boxes: &[Aabb]) -> Result<()> {
        Ok(self.items.iter().zip(boxes).try_for_each(|(&item, bounds)| self.tree.move_to(item, bounds))?)
    }
}

pub(super) struct Swirl {
    motes: Vec<Mote>,
    /// A box of no size for each mote.
    boxes: Vec<Aabb>,
    grid: HashGrid,
    quadtree: Tracked<2>,
    octree: Tracked<3>,
    bvh: Bvh,
    chosen: Structure,
    /// In seconds.
    time: f32,
    found: [usize; QUERIES.len()],
    sketch: Sketch,
}

impl Swirl {
    pub(super) fn new(sketch: Sketch) -> Result<Self> {
        let mut rng = Rng::new(1);
        let mote = |index| Mote {
            flock: (index % FLOCKS) as f32 / FLOCKS as f32,
            distance: rng.range(0.3..5.5),
            phase: rng.range(0.0..TAU),
            height: rng.range(0.1..2.0),
        };
        let motes: Vec<_> = (0..POINTS).map(mote).collect();
        let boxes: Vec<_> = motes.iter().map(|mote| Aabb::around([mote.at(0.0)])).collect();
        let mut grid = HashGrid::new(GRID_CELL)?;
        grid.rebuild(boxes.iter().map(Aabb::center))?;
        let (quadtree, octree, bvh) = (Tracked::new(&boxes)?, Tracked::new(&boxes)?, Bvh::new(&boxes)?);
        let (chosen, found) = (Structure::Quadtree, Default::default());
        Ok(Self { motes, boxes, grid, quadtree, octree, bvh, chosen, time: 0.0, found, sketch })
    }

    fn draw_cells(&mut self) {
        let mut draw = |bounds: &Aabb| self.sketch.cuboid(bounds, &Affine::IDENTITY, CELL);
        let flat = |bounds: &Aabb| Aabb::around([bounds.min, bounds.max].map(|at| Point3::new(at.x, 0.0, at.z)));
        match self.chosen {
            Structure::HashGrid => {
                let corners = self.boxes.iter().map(|bounds| bounds.min.map(|x| (x / GRID_CELL).floor() * GRID_CELL));
                corners.for_each(|corner| draw(&flat(&Aabb::new(corner, corner + Vector3::repeat(GRID_CELL)))));
            }
            Structure::Quadtree => self.quadtree.tree.for_each_cell(|bounds, _| draw(&flat(bounds))),
            Structure::Octree => self.octree.tree.for_each_cell(|bounds, _| draw(bounds)),
            Structure::Bvh => self.bvh.for_each_cell(|bounds, _| draw(bounds)),
        }
    }
}

/// Draws where a query is at a time and what it finds there, and returns how many that is.
fn ask<Items: SpatialQuery>(
    items: &Items,
    place: impl Fn(Items::Id) -> Point3<f32>,
    (query, time): (Query, f32),
    pen: Pen,
    sketch: &mut Sketch,
) -> usize {
    let orbit = |start: f32, distance| Point3::new(0.0, 1.0, 0.0) + heading::direction(start - time * 0.2) * distance;
    let mut found = Vec::new();
    match query {
        Query::Pairs => items.for_each_pair(PAIR_DISTANCE, |a, b| {
            sketch.line(place(a), place(b), pen);
            found.push(a);
        }),
        Query::Frustum => {
            let (eye, target) = (orbit(2.0, 17.0), orbit(3.6, 14.0));
            if let Ok(view) = View::new(&Camera::looking_at(eye, target).with_field_of_view(FIELD_OF_VIEW), [1, 1]) {
                items.for_each_in_frustum(&view.frustum(), |id| found.push(id));
            }
            let side = (target - eye).cross(&Vector3::y()) * scalar::tan(FIELD_OF_VIEW / 2.0);
            sketch.polyline([target - side, eye, target + side], pen);
        }
        Query::Radius => {
            items.for_each_in_radius(orbit(1.2, 7.0), RADIUS, |id| found.push(id));
            sketch.sphere(orbit(1.2, 7.0), RADIUS, pen);
        }
        Query::Box => {
            let half = Vector3::new(3.0, 1.0, 2.0);
            let area = Aabb::new(orbit(5.2, 10.0) - half, orbit(5.2, 10.0) + half);
            items.for_each_in_box(&area, |id| found.push(id));
            sketch.cuboid(&area, &Affine::IDENTITY, pen);
        }
        Query::Ray => {
            let ray = Ray::new(orbit(0.4, 16.0), (orbit(4.0, 16.0) - orbit(0.4, 16.0)).normalize());
            items.for_each_on_ray(&ray, RAY_REACH, RAY_MARGIN, |id, _| found.push(id));
            sketch.line(ray.origin, ray.at(RAY_REACH), pen);
        }
        Query::Nearest => {
            let (centre, mut nearest) = (orbit(6.2, 11.0), Vec::new());
            items.nearest(centre, f32::INFINITY, NEAREST_COUNT, &mut nearest);
            found.extend(nearest.iter().map(|neighbor| neighbor.id));
            found.iter().for_each(|&id| sketch.line(centre, place(id), pen));
        }
    }
    if query != Query::Pairs {
        found.iter().for_each(|&id| sketch.dot(place(id), pen.with_width(6.0)));
    }
    found.len()
}

impl Show for Swirl {
    fn tick(&mut self) -> Result<()> {
        self.time += TICK.as_secs_f32();
        for (bounds, mote) in self.boxes.iter_mut().zip(&self.motes) {
            *bounds = Aabb::around([mote.at(self.time)]);
        }
        self.grid.rebuild(self.boxes.iter().map(Aabb::center))?;
        self.quadtree.follow(&self.boxes)?;
        self.octree.follow(&self.boxes)?;
        Ok(self.bvh.refit(&self.boxes)?)
    }

    fn framing(&self, size: [u32; 2]) -> Camera {
        studio::over(&ARENA, size)
    }

    fn compose<T>(&mut self, view: View, _: f32, draw: impl FnOnce(&Frame<'_>) -> T) -> T {
        self.sketch.clear();
        self.draw_cells();
        let Self { boxes, sketch, .. } = self;
        boxes.iter().for_each(|bounds| sketch.dot(bounds.min, UNFOUND));
        // Nothing is ever removed from the trees, so an item's index is its mote's.
        let (by_index, by_item) = (|index: usize| boxes[index].min, |item: ItemId| boxes[item.index()].min);
        self.found = QUERIES.map(|(query, _, color)| {
            let (query, pen) = ((query, self.time), Pen::new(color));
            match self.chosen {
                Structure::HashGrid => ask(&self.grid, by_index, query, pen, sketch),
                Structure::Quadtree => ask(&self.quadtree.tree, by_item, query, pen, sketch),
                Structure::Octree => ask(&self.octree.tree, by_item, query, pen, sketch),
                Structure::Bvh => ask(&self.bvh, by_index, query, pen, sketch),
            }
        });
        draw(&Frame::new(view).with_environment(studio::night()).with_sketch(&self.sketch))
    }

    fn panel(&mut self, ui: &mut egui::Ui) {
        for (structure, name) in STRUCTURES {
            ui.radio_value(&mut self.chosen, structure, name);
        }
        for ((_, name, [red, green, blue]), count) in QUERIES.into_iter().zip(self.found) {
            ui.scope(|ui| {
                ui.visuals_mut().override_text_color = Some(egui::Rgba::from_rgb(red, green, blue).into());
                row(ui, name, count);
            });
        }
    }
}
