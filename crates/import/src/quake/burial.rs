//! Cuts away the parts of faces that lie in or against other solids.

use std::sync::atomic::{AtomicUsize, Ordering};

use throng_jobs::Jobs;

use super::contents::Contents;
use super::polygon::{self, Lie, Polygon};
use super::solids::{Solid, Solids};
use crate::error::{Result, fault};

/// The most tests of a face against a brush in one pass: so many, and more for each face.
const MOST_TESTS: usize = 50_000_000;
const TESTS_PER_FACE: usize = 200;
/// How many tests a thread makes before it adds them to the shared count.
const TESTS_PER_REPORT: usize = 10_000;

/// A convex part of one face of one solid.
#[derive(Clone)]
pub(super) struct Fragment {
    pub(super) solid: usize,
    pub(super) face: usize,
    pub(super) corners: Polygon,
    /// Whether anything can touch it. A floor under a clip brush is seen, but not stood on.
    pub(super) is_solid: bool,
}

/// Counts the tests of one pass, on all threads. Brushes that all cross each other need the cube of their number.
struct Effort {
    tests: AtomicUsize,
    limit: usize,
}

impl Effort {
    fn new(solids: &Solids<'_>) -> Self {
        let faces: usize = solids.all.iter().map(|solid| solid.faces.len()).sum();
        Self { tests: AtomicUsize::new(0), limit: MOST_TESTS + TESTS_PER_FACE * faces }
    }

    /// Whether there is room for some more.
    fn admits(&self, tests: usize) -> bool {
        self.tests.fetch_add(tests, Ordering::Relaxed) + tests <= self.limit
    }

    /// How far past the limit the count got depends on the threads, so the message leaves that out.
    fn verdict(self, fragments: &[Vec<Fragment>]) -> Result<Vec<Fragment>> {
        if !self.admits(0) {
            return Err(fault!(
                "its brushes overlap so much that they pass the limit of {} tests of a face against a brush; remove \
                 those that repeat",
                self.limit
            ));
        }
        Ok(fragments.concat())
    }
}

/// All faces, less what structural brushes cover.
pub(super) fn bury_in_structure(solids: &Solids<'_>, jobs: &Jobs) -> Result<Vec<Fragment>> {
    let with_faces = solids.all.iter().enumerate().filter(|(_, solid)| solid.contents > Contents::Hint);
    let faces = with_faces.flat_map(|(solid, Solid { faces, contents, .. })| {
        let whole = faces.iter().map(|face| face.corners.clone()).enumerate();
        whole.map(move |(face, corners)| Fragment { solid, face, corners, is_solid: contents.is_solid() })
    });
    let covers =
        |own: &Solid<'_>, other: &Solid<'_>| other.contents == Contents::Structure && own.contents != Contents::Door;
    let effort = Effort::new(solids);
    let buried = jobs.map(&faces.collect::<Vec<_>>(), |face| divide(face, solids, &effort, covers).open);
    effort.verdict(&buried)
}

/// Fragments, less what the other solids hide, and no longer solid where those only keep things off them.
pub(super) fn bury_in_the_rest(fragments: &[Fragment], solids: &Solids<'_>, jobs: &Jobs) -> Result<Vec<Fragment>> {
    let hides = |own: &Solid<'_>, other: &Solid<'_>| match (own.contents, other.contents) {
        (Contents::Liquid, Contents::Liquid) | (Contents::Clip, Contents::Clip) => true,
        (Contents::Door, _) => false,
        (_, contents) => contents == Contents::Detail,
    };
    let shields = |own: &Solid<'_>, other: &Solid<'_>| {
        own.contents.is_solid() && matches!(other.contents, Contents::Clip | Contents::Fixture)
    };
    let effort = Effort::new(solids);
    let buried = jobs.map(fragments, |fragment| {
        let shown = divide(fragment, solids, &effort, hides)
            .open
            .into_iter()
            .map(|shown| divide(&shown, solids, &effort, shields));
        let parts = shown.flat_map(|Parts { open, covered }| {
            open.into_iter().chain(covered.into_iter().map(|part| Fragment { is_solid: false, ..part }))
        });
        parts.collect::<Vec<_>>()
    });
    effort.verdict(&buried)
}

struct Parts {
    open: Vec<Fragment>,
    covered: Vec<Fragment>,
}

/// Divides a fragment by the solids that `covers` accepts for its own. It stops short once the effort is spent.
fn divide(
    fragment: &Fragment,
    solids: &Solids<'_>,
    effort: &Effort,
    covers: impl Fn(&Solid<'_>, &Solid<'_>) -> bool,
) -> Parts {
    let (own, normal) = (&solids.all[fragment.solid], solids.face(fragment).plane.xyz());
    let (mut open, mut covered) = (vec![fragment.corners.clone()], Vec::new());
    let near = if effort.admits(0) { solids.near(&polygon::loose_box(&fragment.corners)) } else { Vec::new() };
    let mut tests = near.len();
    for index in near {
        let other = &solids.all[index];
        if index == fragment.solid || !covers(own, other) {
            continue;
        }
        tests += open.len();
        if tests > TESTS_PER_REPORT && !effort.admits(std::mem::take(&mut tests)) {
            break;
        }
        // Of two faces that lie together and face the same way, one has to stay.
        let stays = (own.contents, fragment.solid) > (other.contents, index);
        for piece in std::mem::take(&mut open) {
            let is_flush = |plane| polygon::lie(&piece, plane) == Lie::On && plane.xyz().dot(&normal) > 0.0;
            let cut = if stays && other.planes().any(is_flush) { None } else { subtract(&piece, other) };
            match cut {
                Some((outside, inside)) => {
                    open.extend(outside);
                    covered.push(inside);
                }
                None => open.push(piece),
            }
        }
    }
    effort.admits(tests);
    let fragments =
        |pieces: Vec<Polygon>| pieces.into_iter().map(|corners| Fragment { corners, ..*fragment }).collect();
    Parts { open: fragments(open), covered: fragments(covered) }
}

/// The parts of a polygon outside a solid, and the part in or on it. `None` if they share no area.
fn subtract(corners: &[polygon::Point], solid: &Solid<'_>) -> Option<(Vec<Polygon>, Polygon)> {
    if solid.planes().any(|plane| polygon::lie(corners, plane) == Lie::Front) {
        return None;
    }
    let (mut outside, mut inside) = (Vec::new(), corners.to_vec());
    for plane in solid.planes() {
        match polygon::lie(&inside, plane) {
            Lie::Front => return None,
            Lie::Back | Lie::On => {}
            Lie::Across => {
                let [front, back] = polygon::split(&inside, plane);
                outside.push(front);
                inside = back;
            }
        }
    }
    Some((outside, inside))
}
