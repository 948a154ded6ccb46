//! Finds room for a crowd to start in.

use throng_math::{Point3, Rng};
use throng_nav::{Location, NavMesh, Region};

use crate::error::check_range;
use crate::settings::RADII;
use crate::{CrowdError, honeycomb};

/// A region counts as full after this many random places in a row were taken.
const PATIENCE: usize = 400;

/// Finds `count` random places in a region at which agents of this radius don't overlap.
///
/// The places are spread evenly by area, and depend only on the arguments. Random places fill under half of the ground,
/// so a denser crowd takes a random share of the places of a honeycomb. That holds about one agent for every
/// `3.5 * radius²` square metres; the error says how many.
pub fn scatter(
    navmesh: &NavMesh,
    region: Region,
    count: usize,
    radius: f32,
    rng: &mut Rng,
) -> Result<Vec<Location>, CrowdError> {
    check_range("the agent's radius", radius, RADII)?;
    let nobody = || Taken::new(2.0 * radius, navmesh.settings().agent_height);
    let mut loose = nobody();
    loose.fill_at_random(navmesh, region, count, rng);
    if loose.places.len() == count {
        return Ok(loose.places);
    }

    let mut packed = nobody();
    for place in honeycomb::places(navmesh, region, packed.spacing) {
        if packed.has_room_at(place.position()) {
            packed.add(place);
        }
    }
    // Narrow ground may lie between the rows.
    packed.fill_at_random(navmesh, region, count, rng);
    if packed.places.len() < count {
        return Err(CrowdError::NoRoom { wanted: count, fit: packed.places.len().max(loose.places.len()) });
    }
    Ok(draw(packed.places, count, rng))
}

/// Some of the places, in random order.
fn draw(mut places: Vec<Location>, count: usize, rng: &mut Rng) -> Vec<Location> {
    for drawn in 0..count {
        let chosen = drawn + rng.below((places.len() - drawn) as u32) as usize;
        places.swap(drawn, chosen);
    }
    places.truncate(count);
    places
}

/// The places so far, chained by the cell of ground that they are in. Unlike a sorted grid it can grow a place at a
/// time.
struct Taken {
    /// The least distance between places, in metres.
    spacing: f32,
    /// Places that differ by this many metres in height are on different floors.
    height: f32,
    places: Vec<Location>,
    /// The newest place in each bucket. Its length is a power of two.
    newest: Vec<Option<u32>>,
    /// For each place, the one before it in its bucket.
    older: Vec<Option<u32>>,
}

impl Taken {
    fn new(spacing: f32, height: f32) -> Self {
        Self { spacing, height, places: Vec::new(), newest: vec![None; 256], older: Vec::new() }
    }

    /// Adds random places until there are `count`, or the region seems full.
    fn fill_at_random(&mut self, navmesh: &NavMesh, region: Region, count: usize, rng: &mut Rng) {
        while self.places.len() < count {
            let mut candidates = (0..PATIENCE).map_while(|_| navmesh.random_point(region, rng));
            let Some(place) = candidates.find(|place| self.has_room_at(place.position())) else { return };
            self.add(place);
        }
    }

    fn has_room_at(&self, point: Point3<f32>) -> bool {
        let is_clear_of = |index: u32| {
            let offset = self.places[index as usize].position() - point;
            offset.xz().norm_squared() >= self.spacing * self.spacing || offset.y.abs() >= self.height
        };
        // Cells are two spacings wide, so the square round a point touches at most two by two of them.
        let (column, row) = self.cell(point.x - self.spacing, point.z - self.spacing);
        [(0, 0), (1, 0), (0, 1), (1, 1)].into_iter().all(|(right, down)| {
            let newest = self.newest[self.bucket((column + right, row + down))];
            std::iter::successors(newest, |&index| self.older[index as usize]).all(is_clear_of)
        })
    }

    fn add(&mut self, place: Location) {
        self.places.push(place);
        if self.places.len() > self.newest.len() {
            self.newest = vec![None; 4 * self.newest.len()];
            self.older.clear();
        }
        for index in self.older.len()..self.places.len() {
            let position = self.places[index].position();
            let bucket = self.bucket(self.cell(position.x, position.z));
            self.older.push(self.newest[bucket].replace(index as u32));
        }
    }

    fn cell(&self, x: f32, z: f32) -> (i64, i64) {
        let along = |at: f32| (f64::from(at) / f64::from(2.0 * self.spacing)).floor() as i64;
        (along(x), along(z))
    }

    fn bucket(&self, (column, row): (i64, i64)) -> usize {
        let scrambled_row = (row as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        scrambled_row.wrapping_add(column as u64) as usize & (self.newest.len() - 1)
    }
}
