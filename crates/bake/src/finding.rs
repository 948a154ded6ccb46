//! What a bake shows to be wrong with a level.

use std::fmt;

use throng_math::{Point3, Rng};
use throng_model::Level;
use throng_nav::{NavMesh, Region};

/// Square metres. Smaller islands, such as the tops of posts, are not worth a word.
const LEAST_ISLAND: f32 = 1.0;

/// Something that a level's author may not have meant.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Finding {
    /// A map is not sealed, so the void around it is baked too, and less is culled.
    #[non_exhaustive]
    Leak {
        /// The way out, from an entity to the void.
        path: Vec<Point3<f32>>,
    },
    /// Ground that can be reached, and from which there is no way back.
    #[non_exhaustive]
    Trap {
        /// A place on it.
        position: Point3<f32>,
        /// In square metres.
        area: f32,
    },
    /// Ground that can't be reached.
    #[non_exhaustive]
    Island {
        /// A place on it.
        position: Point3<f32>,
        /// In square metres.
        area: f32,
    },
}

/// A level's leak, its traps and its islands of a square metre or more, each kind with the largest first.
///
/// Reach is judged with every door open, from the first player start, or with none from the largest connected area.
pub fn findings(level: &Level, navmesh: &NavMesh) -> Vec<Finding> {
    let mut open = navmesh.clone();
    for door in navmesh.doors() {
        open.set_door_open(door, true).expect("it has the doors that it lists");
    }
    let start = level.starts.iter().find_map(|start| open.region(open.nearest(start.position)?));
    let home = start.unwrap_or_else(|| open.largest_region());

    let leak = level.structure.iter().filter(|structure| !structure.leak.is_empty());
    let leak = leak.map(|structure| Finding::Leak { path: structure.leak.clone() });
    let traps = largest_first(&open, open.traps(home)).map(|(position, area)| Finding::Trap { position, area });
    let islands = largest_first(&open, open.regions().filter(|&region| !open.can_reach(home, region)).collect());
    let islands = islands.filter(|&(_, area)| area >= LEAST_ISLAND);
    leak.chain(traps).chain(islands.map(|(position, area)| Finding::Island { position, area })).collect()
}

/// A place on each region, and its area.
fn largest_first(navmesh: &NavMesh, mut regions: Vec<Region>) -> impl Iterator<Item = (Point3<f32>, f32)> {
    regions.sort_by(|&a, &b| navmesh.region_area(b).total_cmp(&navmesh.region_area(a)));
    regions.into_iter().filter_map(|region| {
        Some((navmesh.random_point(region, &mut Rng::new(0))?.position(), navmesh.region_area(region)))
    })
}

impl fmt::Display for Finding {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let at = |point: &Point3<f32>| format!("{:.1},{:.1},{:.1}", point.x, point.y, point.z);
        match self {
            Self::Leak { path } => {
                let way: Vec<String> = path.iter().map(at).collect();
                write!(out, "a leak: there is a way out to the void, along {}", way.join(" "))
            }
            Self::Trap { position, area } => {
                write!(out, "a trap: {area:.1} m² at {} can be reached, but there is no way back", at(position))
            }
            Self::Island { position, area } => {
                write!(out, "an island: {area:.1} m² at {} can't be reached", at(position))
            }
        }
    }
}
