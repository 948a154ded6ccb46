//! Two sides push to and fro through a walled town, seen from above. A messenger's path bends round where agents died,
//! and a townsman looks for a refuge.

use anyhow::Result;
use throng_ai::influence::{Combination, Falloff, InfluenceMap, LayerId, RefugeSearch};
use throng_jobs::Jobs;
use throng_math::{Aabb, Point3, Vector3};
use throng_nav::{BakeSettings, NavMesh, Path, PathRules, PathSearch};
use throng_render::{Camera, Frame, Pen, Sketch, View};

use super::chart::Chart;
use super::swing::Swing;
use crate::studio;
use crate::view::grab;
use crate::window::{Show, TICK};

const TOWN: Aabb = Aabb::new(at(0.0, 0.0), at(48.0, 28.0));
/// West, north, east and south.
const WALLS: [[f32; 4]; 8] = [
    [23.5, 0.0, 24.5, 3.0],
    [23.5, 6.0, 24.5, 10.0],
    [23.5, 21.0, 24.5, 28.0],
    [8.0, 6.5, 16.0, 7.5],
    [8.0, 20.5, 17.0, 21.5],
    [8.0, 21.5, 9.0, 25.0],
    [32.0, 6.5, 40.0, 7.5],
    [32.0, 20.5, 40.0, 21.5],
];
const DOOR: [f32; 4] = [23.5, 3.0, 24.5, 6.0];

/// The two ends of each soldier's beat. The first three are red.
const BEATS: [[Point3<f32>; 2]; 6] = [
    [at(9.0, 3.0), at(21.0, 4.5)],
    [at(10.0, 11.0), at(20.0, 12.0)],
    [at(12.0, 18.0), at(21.0, 18.5)],
    [at(30.0, 3.5), at(36.0, 3.0)],
    [at(29.0, 10.5), at(38.0, 11.0)],
    [at(39.0, 17.0), at(30.0, 18.0)],
];
const REDS: usize = BEATS.len() / 2;
const MESSENGER: [Point3<f32>; 2] = [at(2.0, 14.0), at(46.0, 14.0)];

/// The width of the map's cells, in metres, and the steps of work that it gets on each tick.
const SPACING: f32 = 0.5;
const BUDGET: u32 = 4000;
/// What a metre costs where one agent has just died, in metres.
const DREAD: f32 = 4.0;
/// How many ticks lie between the deaths that come by themselves.
const DEATH_TICKS: u32 = 900;
/// How far the townsman will run, in metres.
const FLIGHT: f32 = 20.0;

const GROUND: [f32; 3] = [0.012, 0.016, 0.024];
const RED: [f32; 3] = [1.0, 0.1, 0.06];
const BLUE: [f32; 3] = [0.06, 0.3, 1.0];
const ORANGE: [f32; 3] = [1.0, 0.42, 0.02];
const STONE: [f32; 3] = [0.45, 0.43, 0.4];
const WOOD: [f32; 3] = [0.5, 0.25, 0.06];
const FRONT: Pen = Pen::new([1.0, 0.8, 0.1]).with_width(5.0);
const PATH: Pen = Pen::new([1.0; 3]).with_width(3.0);
const SAFE: Pen = Pen::new([0.2, 1.0, 0.35]).with_width(3.0);

const fn at(x: f32, z: f32) -> Point3<f32> {
    Point3::new(x, 0.0, z)
}

fn solid([west, north, east, south]: [f32; 4]) -> [Point3<f32>; 8] {
    Aabb::new(at(west, north), Point3::new(east, 2.0, south)).corners()
}

pub(super) struct Town {
    navmesh: NavMesh,
    map: InfluenceMap,
    /// The layers.
    sides: [LayerId; 2],
    deaths: LayerId,
    fighting: LayerId,

    soldiers: [Point3<f32>; BEATS.len()],
    ambush: Point3<f32>,
    townsman: Point3<f32>,
    is_marching: bool,
    is_door_open: bool,
    /// Counts down to the next death.
    ticks_to_live: u32,
    swing: Swing,

    front: Vec<Point3<f32>>,
    errand: Path,
    escape: Path,
    path_search: PathSearch,
    refuge_search: RefugeSearch,
    view: Option<View>,
    sketch: Sketch,
}

impl Town {
    pub(super) fn new(sketch: Sketch) -> Result<Self> {
        let [a, b, c, d] = [TOWN.min, at(0.0, TOWN.max.z), TOWN.max, at(TOWN.max.x, 0.0)];
        // A path bends only between polygons, so small tiles let it curve.
        let settings = BakeSettings::default().with_tile_cells(32);
        let mut navmesh = NavMesh::bake(&[[a, b, c], [a, c, d]], &settings, &Jobs::serial())?;
        WALLS.into_iter().try_for_each(|wall| navmesh.add_obstacle(&solid(wall)).map(drop))?;
        navmesh.add_door(&solid(DOOR), 0)?;

        let mut map = InfluenceMap::on_navmesh(&navmesh, SPACING)?;
        let falloff = Falloff::Linear { reach: 16.0 };
        let sides = [map.add_layer(falloff)?, map.add_layer(falloff)?];
        let deaths = map.add_lasting_layer(Falloff::Linear { reach: 4.5 }, 2.5)?;
        let fighting = map.add_combination(Combination::Sum(sides[0], sides[1]))?;
        let mut town = Self {
            navmesh,
            map,
            sides,
            deaths,
            fighting,
            soldiers: BEATS.map(|[start, _]| start),
            ambush: at(14.0, 14.5),
            townsman: at(20.0, 20.0),
            is_marching: true,
            is_door_open: true,
            ticks_to_live: 0,
            swing: Swing::from(0.2),
            front: Vec::new(),
            errand: Path::new(),
            escape: Path::new(),
            path_search: PathSearch::new(),
            refuge_search: RefugeSearch::new(),
            view: None,
            sketch,
        };
        town.step(u32::MAX)?;
        Ok(town)
    }

    fn step(&mut self, budget: u32) -> Result<()> {
        if self.is_marching {
            self.swing.tick();
            self.soldiers = BEATS.map(|[start, end]| start.lerp(&end, self.swing.value()));
        }
        if self.ticks_to_live == 0 {
            self.map.mark(self.deaths, self.ambush, 2.0)?;
        }
        self.ticks_to_live = self.ticks_to_live.checked_sub(1).unwrap_or(DEATH_TICKS);

        self.navmesh.set_door_open(0, self.is_door_open)?;
        self.map.follow_navmesh(&self.navmesh)?;
        for (side, soldiers) in self.sides.into_iter().zip(self.soldiers.chunks(REDS)) {
            self.map.set_sources(side, soldiers.iter().map(|&soldier| (soldier, 1.0)))?;
        }
        if self.map.update(TICK.as_secs_f32(), budget)? { self.consult() } else { Ok(()) }
    }

    /// Asks a new map for all that is drawn on it.
    fn consult(&mut self) -> Result<()> {
        self.map.front_line(self.sides[0], self.sides[1], &mut self.front)?;
        let dread = |point| DREAD * self.map.value(self.deaths, point);
        let rules = PathRules::default().with_layer(&dread);
        self.path_search.find_with(&self.navmesh, MESSENGER[0], MESSENGER[1], &rules, &mut self.errand)?;

        let refuge = self.refuge_search.find(&self.map, self.fighting, self.townsman, FLIGHT, 0.0)?;
        let goal = refuge.map_or(self.townsman, |refuge| refuge.position);
        Ok(self.path_search.find(&self.navmesh, self.townsman, goal, &mut self.escape)?)
    }

    fn draw_ground(&mut self, chart: &Chart) {
        for (place, red) in self.map.samples(self.sides[0]) {
            let [blue, deaths] = [self.sides[1], self.deaths].map(|layer| self.map.value(layer, place));
            let held = tint(tint(GROUND, RED, 0.3 * red), BLUE, 0.3 * blue);
            chart.square(&mut self.sketch, place, SPACING, tint(held, ORANGE, deaths));
        }
        let door = (!self.is_door_open).then_some((DOOR, WOOD));
        for ([west, north, east, south], color) in WALLS.into_iter().map(|wall| (wall, STONE)).chain(door) {
            // Each is a metre thick, and so a row of squares.
            let (first, last) = (at(west + 0.5, north + 0.5), at(east - 0.5, south - 0.5));
            let count = (last - first).norm().ceil();
            for share in (0..=count as u8).map(|step| f32::from(step) / count) {
                chart.square(&mut self.sketch, first.lerp(&last, share), 1.0, color);
            }
        }
    }

    fn draw_marks(&mut self, chart: &Chart) {
        let sketch = &mut self.sketch;
        self.front.iter().for_each(|&point| sketch.dot(chart.place(point), FRONT));
        chart.polyline(sketch, self.errand.points().iter().copied(), PATH);
        chart.polyline(sketch, self.escape.points().iter().copied(), SAFE.with_width(2.0));
        MESSENGER.into_iter().for_each(|end| sketch.dot(chart.place(end), PATH.with_width(10.0)));
        sketch.dot(chart.place(self.townsman), SAFE.with_width(12.0));
        if let Some(&refuge) = self.escape.points().last() {
            sketch.circle(chart.place(refuge), Vector3::z(), 0.7, SAFE);
            sketch.label(chart.place(refuge) + Vector3::y(), "Refuge", SAFE.with_width(1.1));
        }
        for arm in [Vector3::new(0.5, 0.0, 0.5), Vector3::new(0.5, 0.0, -0.5)] {
            chart.polyline(sketch, [self.ambush - arm, self.ambush + arm], PATH);
        }
        for (number, &soldier) in self.soldiers.iter().enumerate() {
            sketch.dot(chart.place(soldier), PATH.with_width(16.0));
            sketch.dot(chart.place(soldier), Pen::new(if number < REDS { RED } else { BLUE }).with_width(12.0));
        }
        chart.title(sketch, "Yellow: the front    Orange: deaths    White: a path that shuns them");
    }
}

/// One colour, the nearer to another the greater an amount is.
fn tint(base: [f32; 3], color: [f32; 3], amount: f32) -> [f32; 3] {
    Vector3::from(base).lerp(&color.into(), amount / (1.0 + amount)).into()
}

/// The town at its own size.
fn chart(view: &View) -> Chart {
    Chart::new(TOWN, Point3::origin(), TOWN.size().x, view)
}

impl Show for Town {
    fn tick(&mut self) -> Result<()> {
        self.step(BUDGET)
    }

    fn framing(&self, size: [u32; 2]) -> Camera {
        studio::facing(
            &Aabb::new(Point3::new(-1.0, -TOWN.max.z - 1.0, 0.0), Point3::new(TOWN.max.x + 1.0, 2.0, 0.0)),
            size,
        )
    }

    fn compose<T>(&mut self, view: View, _: f32, draw: impl FnOnce(&Frame<'_>) -> T) -> T {
        self.view = Some(view);
        self.sketch.clear();
        self.draw_ground(&chart(&view));
        self.draw_marks(&chart(&view));
        draw(&Frame::new(view).with_environment(studio::environment()).with_sketch(&self.sketch))
    }

    fn panel(&mut self, ui: &mut egui::Ui) {
        ui.label("Drag a soldier, the green townsman or the cross.");
        ui.checkbox(&mut self.is_marching, "Soldiers march");
        ui.checkbox(&mut self.is_door_open, "Door open");
        if ui.button("Mark a death at the cross").clicked() {
            self.ticks_to_live = 0;
        }
        ui.label(format!("The messenger walks {:.1} m", self.errand.length()));

        let Some(view) = self.view else { return };
        let handles = self.soldiers.iter_mut().chain([&mut self.ambush, &mut self.townsman]);
        for (number, handle) in handles.enumerate() {
            if let Some(dragged) = grab::drag(ui, &view, number, chart(&view).place(*handle))
                && let Some(place) = self.navmesh.nearest_within(at(dragged.x, -dragged.y), f32::INFINITY)
            {
                *handle = place.position();
                self.is_marching &= number >= BEATS.len();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_messenger_goes_round_a_death_and_straight_once_it_has_faded() {
        let mut town = Town::new(Sketch::new()).unwrap();
        let straight = (MESSENGER[1] - MESSENGER[0]).norm();
        assert!(town.errand.length() > straight + 0.5 && !town.front.is_empty());
        town.map.update(60.0, 0).unwrap();
        town.step(u32::MAX).unwrap();
        assert!(town.errand.length() < straight + 0.05);
    }
}
