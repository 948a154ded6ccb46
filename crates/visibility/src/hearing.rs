//! The way that a sound takes through portals and doors.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use throng_math::Point3;

use crate::geometry::{Vec3, winding};
use crate::{Portal, Visibility};

/// The share of a sound's clarity that passes a shut door.
const DOOR_CLARITY: f64 = 0.3;
/// The share that is left after turning right round a corner. A slighter bend costs less.
const REVERSAL_CLARITY: f64 = 0.4;
/// In metres. A sound takes an open way that is up to this much longer than the one through a shut door.
const DOOR_DETOUR: f64 = 15.0;
/// In metres. Portals of one door that are nearer than this along the way are its front and back.
const THICKEST_DOOR: f64 = 1.0;
/// How many times too long a way may be before it is pulled tight.
const SLACK: f64 = 1.3;
/// How many times the way is pulled tighter, at most.
const PULLS: usize = 12;
/// In metres. A pull that moves no point this far is the last.
const TIGHT: f64 = 0.002;
/// In metres. A way that is no further than this from a straight line counts as straight.
const STRAIGHT: f64 = 0.05;

/// How a sound reaches a listener.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SoundRoute {
    /// The length of its way, in metres.
    pub distance: f32,
    /// From 0 for a straight and open way, towards 1 with each corner and shut door.
    pub muffling: f32,
    /// Where it seems to come from: the last corner that it turns, or else the source.
    pub heard_from: Point3<f32>,
}

/// Working space for finding sounds' ways. Keep it, and it allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct Hearing {
    /// For each exit, the best way found to it.
    steps: Vec<Option<Step>>,
    /// The exits that have a step.
    reached: Vec<usize>,
    /// Exits, by the bits of the least that a whole way through them may cost.
    queue: BinaryHeap<Reverse<(u64, usize)>>,
    /// From the listener to the source: each point, and the portal that it must stay in.
    way: Vec<(Vec3, Option<u32>)>,
}

#[derive(Clone, Copy, Debug)]
struct Step {
    point: Vec3,
    /// In metres, as is the cost, which adds the detours that doors are worth.
    length: f64,
    cost: f64,
    before: Option<usize>,
    is_settled: bool,
}

impl Hearing {
    /// Empty working space.
    pub fn new() -> Self {
        Self::default()
    }

    /// Finds a short way through the portals, or `None` if walls part the two entirely. `is_shut` is asked about doors
    /// by number. Within a cell, and if either point is in none, sound goes straight.
    pub fn route(
        &mut self,
        level: &Visibility,
        source: Point3<f32>,
        listener: Point3<f32>,
        is_shut: impl Fn(u32) -> bool,
    ) -> Option<SoundRoute> {
        self.route_within(level, source, listener, f32::INFINITY, is_shut)
    }

    /// Like [`route`](Self::route), but it gives up on ways that are well over `reach` metres long. So a faint sound
    /// costs little, however large the level.
    pub fn route_within(
        &mut self,
        level: &Visibility,
        source: Point3<f32>,
        listener: Point3<f32>,
        reach: f32,
        is_shut: impl Fn(u32) -> bool,
    ) -> Option<SoundRoute> {
        let mut last = None;
        if let (Some(first_cell), Some(last_cell)) = (level.cell_at(source), level.cell_at(listener)) {
            let ends = [(source.into(), first_cell), (listener.into(), last_cell)];
            last = self.search(level, ends, SLACK * f64::from(reach), &is_shut)?;
        }
        self.way.clear();
        self.way.push((listener.into(), None));
        while let Some((exit, step)) = last.and_then(|exit| Some((exit, self.steps[exit]?))) {
            self.way.push((step.point, Some(level.exits[exit].portal)));
            last = step.before;
        }
        self.way.push((source.into(), None));
        self.pull_tight(level);

        let through_doors = self.clarity_through_doors(level, &is_shut);
        self.drop_straight_points();
        let legs = self.way.windows(2).map(|pair| pair[1].0 - pair[0].0);
        let cosines = legs.clone().zip(legs.clone().skip(1)).filter_map(|(a, b)| Some(a.unit()?.dot(b.unit()?)));
        let round_corners: f64 = cosines.map(|cosine| 1.0 - (1.0 - REVERSAL_CLARITY) * 0.5 * (1.0 - cosine)).product();
        Some(SoundRoute {
            distance: legs.map(Vec3::length).sum::<f64>() as f32,
            muffling: (1.0 - through_doors * round_corners).clamp(0.0, 1.0) as f32,
            heard_from: self.way[1].0.to_point(),
        })
    }

    /// A* over the exits. If there is a way, returns the last exit on it, unless it has none.
    fn search(
        &mut self,
        level: &Visibility,
        [(source, first_cell), (listener, last_cell)]: [(Vec3, u32); 2],
        longest: f64,
        is_shut: &impl Fn(u32) -> bool,
    ) -> Option<Option<usize>> {
        self.reached.drain(..).for_each(|exit| self.steps[exit] = None);
        self.steps.resize(level.exits.len(), None);
        self.queue.clear();
        let (mut cell, mut at, mut cost, mut before) = (first_cell, source, 0.0, None::<usize>);
        let mut length = 0.0;
        while cell != last_cell {
            let door_behind = before.and_then(|exit| level.portals[level.exits[exit].portal as usize].door);
            for exit in level.exits_of(cell) {
                let portal = &level.portals[level.exits[exit].portal as usize];
                let point = crossing(portal, at, listener);
                let is_barred = portal.door != door_behind && portal.door.is_some_and(is_shut);
                let (stride, rest) = ((point - at).length(), (listener - point).length());
                let (length, cost) = (length + stride, cost + stride + if is_barred { DOOR_DETOUR } else { 0.0 });
                if length + rest <= longest && self.steps[exit].is_none_or(|it| !it.is_settled && cost < it.cost) {
                    let step = Step { point, length, cost, before, is_settled: false };
                    self.reached.extend(self.steps[exit].replace(step).is_none().then_some(exit));
                    self.queue.push(Reverse(((cost + rest).to_bits(), exit)));
                }
            }
            let (exit, step) = self.settle_nearest()?;
            (cell, at, length, cost, before) = (level.exits[exit].to, step.point, step.length, step.cost, Some(exit));
        }
        Some(before)
    }

    fn settle_nearest(&mut self) -> Option<(usize, Step)> {
        loop {
            let Reverse((_, exit)) = self.queue.pop()?;
            if let Some(step) = self.steps[exit].as_mut().filter(|step| !step.is_settled) {
                step.is_settled = true;
                return Some((exit, *step));
            }
        }
    }

    /// Moves each point within its portal, to shorten the way between its neighbours.
    fn pull_tight(&mut self, level: &Visibility) {
        let inner = 1..self.way.len() - 1;
        for _ in 0..PULLS {
            let mut furthest = 0.0_f64;
            for at in inner.clone().chain(inner.clone().rev()) {
                if let (point, Some(portal)) = self.way[at] {
                    self.way[at].0 = crossing(&level.portals[portal as usize], self.way[at - 1].0, self.way[at + 1].0);
                    furthest = furthest.max((self.way[at].0 - point).length());
                }
            }
            if furthest < TIGHT {
                break;
            }
        }
    }

    fn clarity_through_doors(&self, level: &Visibility, is_shut: &impl Fn(u32) -> bool) -> f64 {
        let doors = self.way.iter().filter_map(|&(point, portal)| Some((point, level.portals[portal? as usize].door?)));
        let (mut clarity, mut last) = (1.0, None::<(Vec3, u32)>);
        for (point, door) in doors.filter(|&(_, door)| is_shut(door)) {
            if !last.is_some_and(|(at, other)| other == door && (point - at).length() < THICKEST_DOOR) {
                clarity *= DOOR_CLARITY;
            }
            last = Some((point, door));
        }
        clarity
    }

    fn drop_straight_points(&mut self) {
        let mut at = 1;
        while let [(a, _), (b, _), (c, _), ..] = self.way[at - 1..] {
            let detour = (b - a).length() + (c - b).length() - (c - a).length();
            if detour * (c - a).length() <= 2.0 * STRAIGHT * STRAIGHT {
                self.way.remove(at);
            } else {
                at += 1;
            }
        }
    }
}

/// The point of a portal that makes the way between two others shortest.
fn crossing(portal: &Portal, from: Vec3, to: Vec3) -> Vec3 {
    let share = |start: f64, end: f64| start / (start + end).max(f64::MIN_POSITIVE);
    let [start, end] = [from, to].map(|point| portal.plane.distance(point).abs());
    let direct = portal.plane.project(from.lerp(to, share(start, end)));
    if winding::fences(&portal.corners, portal.plane.normal).all(|fence| fence.distance(direct) <= 0.0) {
        return direct;
    }
    // Unfolded about an edge, the shortest way over it is straight.
    let over_edges = winding::edges(&portal.corners).filter_map(|(a, b)| {
        let along = (b - a).unit()?;
        let [start, end] = [from, to].map(|point| along.cross(point - a).length());
        let point = a + along * along.dot(from.lerp(to, share(start, end)) - a).clamp(0.0, (b - a).length());
        Some(((point - from).length() + (to - point).length(), point))
    });
    over_edges.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(direct, |(_, point)| point)
}
