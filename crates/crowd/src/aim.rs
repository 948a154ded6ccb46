//! The next turn of an agent's path. It is kept between steps, so that most steps never read the corridor.

use throng_math::{Point3, Vector2, Vector3, nalgebra};
use throng_nav::{Corner, Location, NavMesh, PolygonId};
use throng_store::StateHasher;

use crate::corridor::Corridor;
use crate::ground::{between, right_of};

/// Points nearer than this many metres are one place.
const SAME_PLACE: f32 = 1e-3;

/// Left turns are taken this many times wider than right ones, which leaves the inside to oncoming traffic.
const LEFT_TURN_WIDENING: f32 = 2.5;

/// The widest berth, as a share of the opening beside the corner.
const MOST_OF_ROOM: f32 = 0.33;

/// What an agent is walking toward.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Aim {
    /// It has no path.
    Nowhere,
    /// The end of the corridor, which is in a straight line from here.
    End(Point3<f32>),
    /// The same, where a link begins.
    Link(Point3<f32>),
    /// A corner to walk round.
    Corner(Turn),
}

/// A bend of the taut path.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Turn {
    corner: Point3<f32>,
    /// Square to the next leg of the path and as long, pointing out of the bend.
    outward: Vector2<f32>,
    /// How far to the right of the corner to pass, in metres; negative for its left.
    berth: f32,
}

impl Aim {
    /// Pulls the head of the corridor taut. `liked_berth` is how far from corners the agent likes to pass, in metres.
    /// `None` if the corridor is broken.
    pub(crate) fn along(navmesh: &NavMesh, corridor: &Corridor, from: Point3<f32>, liked_berth: f32) -> Option<Self> {
        if corridor.polygons().is_empty() {
            return Some(Self::Nowhere);
        }
        let mut corners = navmesh.corners(from, corridor.polygons(), corridor.end());
        let corner = corners.find(|corner| corner.is_goal || between(from, corner.position).norm() > SAME_PLACE)?;
        if corner.is_goal {
            return Some(if corridor.leap().is_some() { Self::Link } else { Self::End }(corner.position));
        }
        let onward = between(corner.position, corners.next()?.position);
        let turns_left = right_of(between(from, corner.position)).dot(&onward) < 0.0;
        let room = room_beside(navmesh, corridor.polygons(), &corner);
        let (outward, berth) = if turns_left {
            (right_of(onward), (liked_berth * LEFT_TURN_WIDENING).min(room * MOST_OF_ROOM))
        } else {
            (-right_of(onward), -liked_berth.min(room * MOST_OF_ROOM))
        };
        Some(Self::Corner(Turn { corner: corner.position, outward, berth }))
    }

    /// Whether the agent has come far enough round the corner to head for what follows.
    #[inline]
    pub(crate) fn is_passed(&self, position: Point3<f32>) -> bool {
        match self {
            Self::Corner(turn) => between(turn.corner, position).dot(&turn.outward) > 0.0,
            Self::Nowhere | Self::End(_) | Self::Link(_) => false,
        }
    }

    pub(crate) fn hash_into(&self, hasher: &mut StateHasher) {
        match *self {
            Self::Nowhere => hasher.write(&0_u32),
            Self::End(end) => hasher.write(&[1.0, end.x, end.y, end.z]),
            Self::Link(start) => hasher.write(&[3.0, start.x, start.y, start.z]),
            Self::Corner(Turn { corner, outward, berth }) => {
                hasher.write(&[2.0, corner.x, corner.y, corner.z, outward.x, outward.y, berth]);
            }
        };
    }
}

impl Turn {
    /// The unit vector to walk along. It is never a right angle or more from the corner, so even an agent that it
    /// leads into a wall slides on toward the corner.
    #[inline]
    pub(crate) fn direction(&self, position: Point3<f32>) -> Vector2<f32> {
        let to_corner = between(position, self.corner);
        let distance = to_corner.norm().max(SAME_PLACE);
        let slant = (self.berth / distance).clamp(-1.0, 1.0);
        (to_corner + right_of(to_corner) * slant) * (1.0 / (distance * (1.0 + slant * slant).sqrt()))
    }

    /// Straightens the corridor if this corner need not be walked round at all. Returns whether it did.
    pub(crate) fn try_to_cut(&self, navmesh: &NavMesh, corridor: &mut Corridor, from: Location) -> bool {
        let onward = right_of(self.outward) * -self.berth.signum();
        let next = self.corner + Vector3::new(onward.x, 0.0, onward.y);
        corridor.cut_across(navmesh, from, nalgebra::center(&self.corner, &next))
    }
}

/// The width of the narrowest portal that ends at a corner.
fn room_beside(navmesh: &NavMesh, polygons: &[PolygonId], corner: &Corner) -> f32 {
    let portals = polygons[..=corner.index].windows(2).rev().map_while(|pair| navmesh.portal(pair[0], pair[1]));
    let is_corner = |end| between(end, corner.position).norm_squared() < SAME_PLACE * SAME_PLACE;
    portals
        .take_while(|portal| is_corner(portal.left) || is_corner(portal.right))
        .map(|portal| between(portal.left, portal.right).norm())
        .fold(f32::INFINITY, f32::min)
}
