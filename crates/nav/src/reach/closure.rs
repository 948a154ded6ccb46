//! Which regions lead to which, by links. A row of the transitive closure is worked out when it is first asked for.

use std::sync::OnceLock;

use super::Region;
use crate::mesh::NavMesh;

#[derive(Clone)]
pub(super) struct Closure {
    /// The regions that links join, sorted.
    regions: Vec<Region>,
    /// From which of them to which a link leads, sorted.
    arcs: Vec<[u32; 2]>,
    /// For each of them, a bit for each that it leads to.
    rows: Vec<OnceLock<Vec<u64>>>,
}

impl Closure {
    pub(super) fn of(navmesh: &NavMesh) -> Self {
        let leaps = (0..navmesh.links.end_count() as u32).filter_map(|end| navmesh.leap(end));
        let ends =
            leaps.map(|leap| [leap.from, leap.to].map(|end| navmesh.regions.of_polygon[end.polygon.index as usize]));
        let mut pairs: Vec<_> = ends.filter(|[from, to]| from != to).collect();
        pairs.sort_unstable();
        pairs.dedup();
        let mut regions = pairs.as_flattened().to_vec();
        regions.sort_unstable();
        regions.dedup();
        let number = |region: Region| regions.partition_point(|&other| other < region) as u32;
        let arcs = pairs.into_iter().map(|pair| pair.map(number)).collect();
        Self { rows: vec![OnceLock::new(); regions.len()], regions, arcs }
    }

    /// Whether links lead from one region to another that is not the same.
    pub(super) fn leads(&self, from: Region, to: Region) -> bool {
        let (Ok(from), Ok(to)) = (self.regions.binary_search(&from), self.regions.binary_search(&to)) else {
            return false;
        };
        self.rows[from].get_or_init(|| self.row(from as u32))[to / 64] >> (to % 64) & 1 == 1
    }

    fn row(&self, from: u32) -> Vec<u64> {
        let (mut row, mut pending) = (vec![0; self.regions.len().div_ceil(64)], vec![from]);
        while let Some(region) = pending.pop() {
            let first = self.arcs.partition_point(|arc| arc[0] < region);
            for &[_, to] in self.arcs[first..].iter().take_while(|arc| arc[0] == region) {
                let (word, bit) = (&mut row[to as usize / 64], 1 << (to % 64));
                if *word & bit == 0 {
                    *word |= bit;
                    pending.push(to);
                }
            }
        }
        row
    }
}
