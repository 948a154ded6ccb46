//! Lists who is near each of eight bodies. Few of the bodies in a run of cells are, so this cheap test spares the
//! costly arithmetic most of its empty lanes.

use throng_math::simd::{LANES, Simd, SimdBase, SimdMask, f32x8, u32x8};
use throng_math::{Aabb, Point3};

use super::AvoidanceSettings;
use super::contact::Contacts;
use super::lanes::load;
use super::sorted::SortedBodies;

const LANE_NUMBERS: [u32; LANES] = [0, 1, 2, 3, 4, 5, 6, 7];

/// Room for eight bodies in a tight crush, so that only a heap makes the lists grow.
const USUAL_ROOM: usize = 2048;

/// The ranks of the neighbours of eight bodies. It is scratch space.
#[derive(Debug)]
pub(super) struct Vicinity {
    /// One list after another, each followed by the rank of its own body.
    ranks: Vec<u32>,
    starts: [u32; LANES],
    counts: [u32; LANES],
}

impl Default for Vicinity {
    fn default() -> Self {
        Self { ranks: vec![0; USUAL_ROOM], starts: [0; LANES], counts: [0; LANES] }
    }
}

impl Vicinity {
    /// Finds the neighbours of up to eight bodies from rank `first` on, and those that they may touch within `dt`.
    #[inline(always)]
    pub(super) fn survey<S: Simd>(
        &mut self,
        simd: S,
        (bodies, settings, dt): (&SortedBodies, &AvoidanceSettings, f32),
        first: usize,
        contacts: &mut [Contacts],
    ) {
        (self.starts, self.counts) = ([0; LANES], [0; LANES]);
        let mut start = 0;
        for (lane, contacts) in contacts.iter_mut().enumerate() {
            let end = self.list(simd, (bodies, settings, dt), (first + lane, start), contacts);
            (self.starts[lane], self.counts[lane]) = (start as u32, (end - start) as u32);
            self.make_room(end + 1);
            (self.ranks[end], start) = ((first + lane) as u32, end + 1);
        }
    }

    /// Lists the neighbours of the body at a rank from a place on, and returns where the list ends.
    #[inline(always)]
    fn list<S: Simd>(
        &mut self,
        simd: S,
        (bodies, settings, dt): (&SortedBodies, &AvoidanceSettings, f32),
        (rank, mut end): (usize, usize),
        contacts: &mut Contacts,
    ) -> usize {
        let ([xs, ys, zs, radii], extra) = (&bodies.columns, &bodies.extras[rank]);
        let (position, radius) = (Point3::new(xs[rank], ys[rank], zs[rank]), radii[rank]);
        let mut contact_margin = 2.0 * extra.max_speed * dt;
        let range = if extra.looks_ahead { settings.range } else { contact_margin.min(settings.range) };
        let heeds = f32x8::splat(simd, f32::from(extra.looks_ahead)).simd_gt(0.0);
        contacts.clear();

        for run in bodies.cells.runs(&Aabb::new(position, position).grown(radius + bodies.largest_radius + range)) {
            self.make_room(end + run.len() + LANES);
            let mut first = run.start;
            // An empty run takes its turn too, which costs less than a branch that can't be predicted.
            loop {
                let others = u32x8::load_array(simd, LANE_NUMBERS) + first as u32;
                let is_level = (load(simd, ys, first) - position.y).abs().simd_lt(settings.floor_height);
                let present = others.simd_lt(run.end as u32) & others.simd_ne(rank as u32) & is_level;
                let (x, z) = (load(simd, xs, first) - position.x, load(simd, zs, first) - position.z);
                let (squared, touching) = (x * x + z * z, load(simd, radii, first) + radius);

                let (reach, contact_reach) = (touching + range, touching + contact_margin);
                let near = present & heeds & squared.simd_lt(reach * reach);
                others.compress(near).store_slice(&mut self.ranks[end..end + LANES]);
                end += near.to_bitmask().count_ones() as usize;

                let mut close = (present & squared.simd_lt(contact_reach * contact_reach)).to_bitmask();
                while close != 0 {
                    contacts.add(bodies, rank, first + close.trailing_zeros() as usize, &mut contact_margin);
                    close &= close - 1;
                }
                first += LANES;
                if first >= run.end {
                    break;
                }
            }
        }
        end
    }

    #[inline(always)]
    fn make_room(&mut self, length: usize) {
        if self.ranks.len() < length {
            self.ranks.resize(2 * length, 0);
        }
    }

    /// How many neighbours each body has.
    #[inline(always)]
    pub(super) fn counts<S: Simd>(&self, simd: S) -> u32x8<S> {
        u32x8::load_array(simd, self.counts)
    }

    /// Each body's `nth` neighbour, or itself if it has no more.
    #[inline(always)]
    pub(super) fn nth(&self, nth: u32) -> [usize; LANES] {
        let mut ranks = [0; LANES];
        for (lane, rank) in ranks.iter_mut().enumerate() {
            *rank = self.ranks[(self.starts[lane] + nth.min(self.counts[lane])) as usize] as usize;
        }
        ranks
    }
}
