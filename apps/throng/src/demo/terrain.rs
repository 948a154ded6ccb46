//! Terrain analysis of a grid of caves and of the castle's navmesh. A line sweeps over each: ahead of it are the
//! obstacles and the pruned Voronoi diagram, and behind it the regions and chokes.

use anyhow::Result;
use throng_import::{LevelSettings, Source};
use throng_jobs::Jobs;
use throng_math::{Aabb, Point2, Point3, Rng, Vector3};
use throng_nav::grid::Grid;
use throng_nav::terrain::{Terrain, TerrainSettings};
use throng_nav::{BakeSettings, NavMesh};
use throng_render::{Camera, Frame, Pen, Sketch, View};

use super::chart::{self, Chart};
use super::swing::Swing;
use crate::commands::path::shades;
use crate::studio;
use crate::window::Show;

/// The caves' grid is this many cells wide, like the castle in metres, and has this many chambers each way.
const SIDE: usize = 176;
const CHAMBERS: usize = 4;
/// How many squares across a map is painted with.
const SQUARES: usize = 176;

const GROUND: [f32; 3] = [0.012, 0.016, 0.024];
const REGIONS: [[f32; 3]; 7] = [
    [0.05, 0.19, 0.33],
    [0.09, 0.26, 0.12],
    [0.3, 0.19, 0.08],
    [0.17, 0.13, 0.35],
    [0.06, 0.29, 0.28],
    [0.3, 0.12, 0.12],
    [0.22, 0.25, 0.07],
];
const OBSTACLE: Pen = Pen::new([0.7; 3]);
const SKELETON: Pen = Pen::new([0.1, 0.6, 1.0]);
const CHOKE: Pen = Pen::new([1.0, 0.75, 0.05]).with_width(4.0);

pub(super) struct Maps {
    castle: NavMesh,
    /// What the panel has set, and what the maps were analysed with.
    wanted: (u64, TerrainSettings),
    shown: (u64, TerrainSettings),
    maps: [Map; 2],
    swing: Swing,
    sketch: Sketch,
}

struct Map {
    title: &'static str,
    ground: Aabb,
    terrain: Terrain,
    /// The squares of open ground, and the shade of each.
    squares: Vec<(Point3<f32>, usize)>,
}

impl Map {
    fn new(title: &'static str, ground: Aabb, terrain: Terrain) -> Self {
        let step = ground.size().x / SQUARES as f32;
        let center = |at: usize| Vector3::new((at % SQUARES) as f32 + 0.5, 0.0, (at / SQUARES) as f32 + 0.5) * step;
        let centers = (0..SQUARES * SQUARES).map(|at| ground.min + center(at));
        let shades = shades::of_regions(&terrain, REGIONS.len());
        let squares = centers.filter_map(|center| Some((center, shades[terrain.region_at(center)?]))).collect();
        Self { title, ground, terrain, squares }
    }

    /// `swept` is the share of its width that the line has passed.
    fn draw(&self, sketch: &mut Sketch, chart: &Chart, swept: f32) {
        let line = self.ground.min.x + self.ground.size().x * swept;
        for &(center, shade) in &self.squares {
            let color = if center.x < line { REGIONS[shade] } else { GROUND };
            chart.square(sketch, center, self.ground.size().x / SQUARES as f32, color);
        }
        for outline in self.terrain.obstacles() {
            chart.polyline(sketch, outline.iter().chain(outline.first()).copied(), OBSTACLE);
        }
        for &edge in self.terrain.skeleton().iter().filter(|[start, _]| start.x >= line) {
            chart.polyline(sketch, edge, SKELETON);
        }
        for choke in self.terrain.chokes().iter().filter(|choke| choke.center().x < line) {
            chart.polyline(sketch, choke.ends, CHOKE);
        }
        chart.title(sketch, self.title);
    }
}

/// Round chambers, with tunnels between some of those that are neighbours.
fn caves(seed: u64) -> Result<Grid> {
    let (mut rng, pitch) = (Rng::new(seed), (SIDE / CHAMBERS) as f32);
    let mut place = |along: usize| (along as f32 + rng.range(0.42..0.58)) * pitch;
    let chambers: Vec<_> =
        (0..CHAMBERS.pow(2)).map(|at| Point2::new(place(at % CHAMBERS), place(at / CHAMBERS))).collect();
    let mut hollows = Vec::new();
    for (at, &chamber) in chambers.iter().enumerate() {
        for _ in 0..4 {
            let offset = [(); 2].map(|()| rng.range(-0.12..0.12) * pitch);
            hollows.push((chamber + Point2::from(offset).coords, rng.range(0.2..0.3) * pitch));
        }
        let east = chambers.get(at + 1).filter(|_| (at + 1) % CHAMBERS != 0);
        let south = chambers.get(at + CHAMBERS).filter(|_| at % CHAMBERS == 0 || rng.chance(0.5));
        for next in east.into_iter().chain(south) {
            let radius = rng.range(2.5..6.0);
            hollows.extend((0..16_u8).map(|step| (chamber.lerp(next, f32::from(step) / 16.0), radius)));
        }
    }
    let is_hollow = |point: Point2<f32>| hollows.iter().any(|&(center, radius)| (point - center).norm() < radius);
    Ok(Grid::from_fn(SIDE, SIDE, |cell| is_hollow(Point2::new(cell.column as f32, cell.row as f32)))?)
}

fn analyze(castle: &NavMesh, (seed, settings): &(u64, TerrainSettings)) -> Result<[Map; 2]> {
    let caves = caves(*seed)?;
    Ok([
        Map::new("A grid", chart::extent(&caves), Terrain::of_grid(&caves, settings)?),
        Map::new("The castle navmesh", castle.bounds(), Terrain::of_navmesh(castle, settings)?),
    ])
}

fn castle() -> Result<NavMesh> {
    let (source, jobs) = (Source::bytes("the castle", throng_assets::CASTLE), Jobs::all_cores()?);
    let level = throng_import::level(&source, &LevelSettings::default().with_textures(false), &jobs)?.value;
    Ok(NavMesh::bake(&level.solid_triangles(), &BakeSettings::default(), &jobs)?)
}

impl Maps {
    pub(super) fn new(sketch: Sketch) -> Result<Self> {
        let castle = castle()?;
        let shown = (1, TerrainSettings::default().with_min_obstacle_size(8.0).with_min_region_radius(3.0));
        let maps = analyze(&castle, &shown)?;
        Ok(Self { castle, wanted: shown.clone(), shown, maps, swing: Swing::from(0.5), sketch })
    }
}

impl Show for Maps {
    fn tick(&mut self) -> Result<()> {
        if self.wanted != self.shown {
            (self.maps, self.shown) = (analyze(&self.castle, &self.wanted)?, self.wanted.clone());
        }
        self.swing.tick();
        Ok(())
    }

    fn framing(&self, size: [u32; 2]) -> Camera {
        studio::facing(&Aabb::new(Point3::new(-0.05, -1.05, 0.0), Point3::new(2.1, 0.1, 0.0)), size)
    }

    fn compose<T>(&mut self, view: View, _: f32, draw: impl FnOnce(&Frame<'_>) -> T) -> T {
        self.sketch.clear();
        for (map, left) in self.maps.iter().zip([0.0, 1.05]) {
            let chart = Chart::new(map.ground, Point3::new(left, 0.0, 0.0), 1.0, &view);
            map.draw(&mut self.sketch, &chart, self.swing.value());
        }
        draw(&Frame::new(view).with_environment(studio::environment()).with_sketch(&self.sketch))
    }

    fn panel(&mut self, ui: &mut egui::Ui) {
        self.swing.panel(ui);
        let (seed, settings) = &mut self.wanted;
        *seed += u64::from(ui.button("Other caves").clicked());
        ui.add(egui::Slider::new(settings.min_obstacle_size.get_or_insert(0.0), 0.0..=30.0).text("Least obstacle"));
        ui.add(egui::Slider::new(settings.min_region_radius.get_or_insert(0.0), 0.0..=15.0).text("Least region"));
        ui.add(egui::Slider::new(&mut settings.passage_length, 0.5..=10.0).text("Passage length"));
        for Map { title, terrain, .. } in &self.maps {
            ui.label(format!("{title}: {} regions, {} chokes", terrain.regions().len(), terrain.chokes().len()));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_castles_gate_and_bridge_are_chokes() {
        let terrain = Terrain::of_navmesh(&castle().unwrap(), &TerrainSettings::default()).unwrap();
        // Both are 7 m wide and on the Z axis: the gate from 23.5 m to 31 m, and the bridge from there to 41 m.
        let [gate, bridge] = [22.5..31.0, 31.0..42.0].map(|stretch| {
            let spans = |center: Point3<f32>| center.x.abs() < 1.0 && center.y < 1.0 && stretch.contains(&center.z);
            terrain.chokes().iter().find(|choke| spans(choke.center())).unwrap()
        });
        assert!([gate, bridge].iter().all(|choke| (5.5..7.5).contains(&choke.width())));

        let [inside, between, outside] =
            [21.0, 33.0, 44.0].map(|z| terrain.region_at(Point3::new(0.0, 0.1, z)).unwrap());
        assert!([inside, between].iter().all(|region| gate.regions.contains(region)));
        assert!([between, outside].iter().all(|region| bridge.regions.contains(region)));
    }
}
