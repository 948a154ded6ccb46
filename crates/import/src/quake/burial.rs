//! Cuts away the parts of faces that lie in or against other solids.

use throng_jobs::Jobs;

use super::contents::Contents;
use super::polygon::{self, Lie, Polygon};
use super::solids::{Solid, Solids};

/// A convex part of one face of one solid.
#[derive(Clone)]
pub(super) struct Fragment {
    pub(super) solid: usize,
    pub(super) face: usize,
    pub(super) corners: Polygon,
    /// Whether anything can touch it. A floor under a clip brush is seen, but not stood on.
    pub(super) is_solid: bool,
}

/// All faces, less what structural brushes cover.
pub(super) fn bury_in_structure(solids: &Solids<'_>, jobs: &Jobs) -> Vec<Fragment> {
    let with_faces = solids.all.iter().enumerate().filter(|(_, solid)| solid.contents > Contents::Hint);
    let faces = with_faces.flat_map(|(solid, Solid { faces, contents, .. })| {
        let whole = faces.iter().map(|face| face.corners.clone()).enumerate();
        whole.map(move |(face, corners)| Fragment { solid, face, corners, is_solid: contents.is_solid() })
    });
    let covers =
        |own: &Solid<'_>, other: &Solid<'_>| other.contents == Contents::Structure && own.contents != Contents::Door;
    jobs.map(&faces.collect::<Vec<_>>(), |face| divide(face, solids, covers).open).concat()
}

/// Fragments, less what the other solids hide, and no longer solid where those only keep things off them.
pub(super) fn bury_in_the_rest(fragments: &[Fragment], solids: &Solids<'_>, jobs: &Jobs) -> Vec<Fragment> {
    let hides = |own: &Solid<'_>, other: &Solid<'_>| match (own.contents, other.contents) {
        (Contents::Liquid, Contents::Liquid) | (Contents::Clip, Contents::Clip) => true,
        (Contents::Door, _) => false,
        (_, contents) => contents == Contents::Detail,
    };
    let shields = |own: &Solid<'_>, other: &Solid<'_>| {
        own.contents.is_solid() && matches!(other.contents, Contents::Clip | Contents::Fixture)
    };
    let buried = jobs.map(fragments, |fragment| {
        let shown = divide(fragment, solids, hides).open.into_iter().map(|shown| divide(&shown, solids, shields));
        let parts = shown.flat_map(|Parts { open, covered }| {
            open.into_iter().chain(covered.into_iter().map(|part| Fragment { is_solid: false, ..part }))
        });
        parts.collect::<Vec<_>>()
    });
    buried.concat()
}

struct Parts {
    open: Vec<Fragment>,
    covered: Vec<Fragment>,
}

/// Divides a fragment by the solids that `covers` accepts for its own.
fn divide(fragment: &Fragment, solids: &Solids<'_>, covers: impl Fn(&Solid<'_>, &Solid<'_>) -> bool) -> Parts {
    let (own, normal) = (&solids.all[fragment.solid], solids.face(fragment).plane.xyz());
    let (mut open, mut covered) = (vec![fragment.corners.clone()], Vec::new());
    for index in solids.near(&polygon::loose_box(&fragment.corners)) {
        let other = &solids.all[index];
        if index == fragment.solid || !covers(own, other) {
            continue;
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
