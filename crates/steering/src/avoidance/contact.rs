//! Keeps bodies out of each other, by projecting where they will be at the end of the step (Müller and others,
//! "Position Based Dynamics", 2007). Each body reads the last pass and writes only itself, so order doesn't matter.

use throng_math::Vector2;

use super::sorted::SortedBodies;

/// Six equal discs fit round one; the rest are for mixed sizes and near misses.
const MOST_CONTACTS: usize = 11;

/// Bodies nearer than this many metres have no direction between them.
const COINCIDENT: f32 = 1e-5;

/// A squeeze counts in full between bodies whose ways differ by 120° or more, and not at all below 90°.
const OPPOSED_COSINE: f32 = -0.5;

/// The ranks of the bodies that one may touch during a step.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Contacts {
    count: u32,
    ranks: [u32; MOST_CONTACTS],
}

impl Contacts {
    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.count = 0;
    }

    /// Adds `other` to the contacts of the body at `rank`. When there are too many, the nearest are kept, and
    /// `margin` falls to a gap beyond which no other can be among them: in a heap, nearly everyone is within the first.
    #[inline(always)]
    pub(super) fn add(&mut self, bodies: &SortedBodies, rank: usize, other: usize, margin: &mut f32) {
        if let Some(free) = self.ranks.get_mut(self.count as usize) {
            *free = other as u32;
            self.count += 1;
        } else {
            *margin = self.replace_furthest(bodies, rank, other);
        }
    }

    /// Returns the gap to the contact that was the furthest.
    #[cold]
    fn replace_furthest(&mut self, bodies: &SortedBodies, rank: usize, other: usize) -> f32 {
        let records = &bodies.records;
        let gap = |other: usize| (records[other].position - records[rank].position).norm() - records[other].radius;
        let gaps = self.ranks.iter_mut().map(|kept| (gap(*kept as usize), kept));
        let (widest, kept) = gaps.max_by(|a, b| a.0.total_cmp(&b.0)).expect("the list is full");
        if gap(other) < widest {
            *kept = other as u32;
        }
        widest - records[rank].radius
    }
}

/// A body's velocity, changed so that it makes good its share of every overlap.
#[inline]
pub(super) fn push_apart(
    bodies: &SortedBodies,
    velocities: &[Vector2<f32>],
    rank: usize,
    contacts: &Contacts,
    dt: f32,
) -> Vector2<f32> {
    let velocity = velocities[rank];
    if contacts.count == 0 {
        return velocity;
    }
    let (records, mut push) = (&bodies.records, Vector2::zeros());
    for other in contacts.ranks[..contacts.count as usize].iter().map(|&other| other as usize) {
        // Differences first: far from the origin, a position has too few digits to add a step's travel to.
        let away = (records[rank].position - records[other].position) + (velocity - velocities[other]) * dt;
        let distance = (away.x * away.x + away.y * away.y).sqrt();
        let share = records[other].priority / (records[rank].priority + records[other].priority);
        let depth = (least_distance(bodies, rank, other) - distance).max(0.0) * share;
        push += if distance > COINCIDENT { away * (depth / distance) } else { tie_break(rank, other) * depth };
    }
    (velocity + push * (1.0 / dt)).cap_magnitude(bodies.extras[rank].max_speed)
}

/// How near two centres may come.
#[inline]
fn least_distance(bodies: &SortedBodies, a: usize, b: usize) -> f32 {
    let touching = bodies.records[a].radius + bodies.records[b].radius;
    let squeeze = bodies.extras[a].squeeze.max(bodies.extras[b].squeeze);
    if squeeze == 0.0 {
        return touching;
    }
    let cosine = bodies.records[a].forward.dot(&bodies.records[b].forward);
    touching * (1.0 - squeeze * (cosine / OPPOSED_COSINE).clamp(0.0, 1.0))
}

/// A unit vector that is arbitrary for a pair, and opposite for its two members.
#[cold]
fn tie_break(rank: usize, other: usize) -> Vector2<f32> {
    let [x, z, ..] = ((rank + other) as u32).wrapping_mul(0x9e37_79b9).to_be_bytes();
    let direction = Vector2::new(f32::from(x) - 127.5, f32::from(z) - 127.5).normalize();
    if rank < other { direction } else { -direction }
}
