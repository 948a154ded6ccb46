//! Collects the character's parts into smooth, skinned triangles.

use super::rig::{Joint, Side};
use crate::Point;
use crate::color::{Srgb, to_byte};
use crate::curve::ramp;
use crate::gltf::{Influences, Triangle, Vertex};
use crate::solid::{self, Solid};

/// What a surface is made of.
#[derive(Clone, Copy, Debug)]
pub(super) enum Paint {
    /// Cloth, whose colour each character's own tint multiplies.
    Tinted(Srgb),
    Plain(Srgb),
    /// Always inside another part, and so left out.
    Hidden,
}

/// Which joints a point follows.
#[derive(Clone, Copy, Debug)]
pub(super) enum Bind {
    To(Joint),
    /// The second joint takes the given share.
    Between(Joint, Joint, f32),
    /// The thighs take this share from the hips, each on its own side.
    Skirt(f32),
}

/// A cross-section of a part.
#[derive(Clone, Debug)]
pub(super) struct Section {
    pub points: Vec<Point>,
    pub bind: Bind,
    /// The paint from here to the next section; that of the last one covers the end.
    pub paint: Paint,
}

/// A row of a table of level, oval sections: the centre, the radii along X and Z, the binding and the paint.
pub(super) type Row = ([f32; 3], [f32; 2], Bind, Paint);

#[derive(Debug, Default)]
pub(super) struct Figure {
    pub tinted: Vec<Triangle>,
    pub plain: Vec<Triangle>,
}

impl Figure {
    /// Adds a part that runs through some sections.
    pub(super) fn add(&mut self, sections: &[Section]) {
        let solid = Solid::loft(&sections.iter().map(|section| section.points.clone()).collect::<Vec<_>>());
        let binds: Vec<_> = sections.iter().flat_map(|section| vec![section.bind; section.points.len()]).collect();
        self.add_faces(&solid, |point| binds[point], |ring| sections[ring].paint);
    }

    /// Adds a part of one paint that moves as a whole.
    pub(super) fn add_rigid(&mut self, solid: &Solid, bind: Bind, paint: Paint) {
        self.add_faces(solid, |_| bind, |_| paint);
    }

    fn add_faces(&mut self, solid: &Solid, bind_of: impl Fn(usize) -> Bind, paint_of: impl Fn(usize) -> Paint) {
        let normals = solid.smooth_normals();
        for face in &solid.faces {
            let (triangles, color) = match paint_of(face.ring) {
                Paint::Tinted(color) => (&mut self.tinted, color),
                Paint::Plain(color) => (&mut self.plain, color),
                Paint::Hidden => continue,
            };
            let vertex = |point: usize| Vertex {
                position: solid.points[point],
                normal: normals[point],
                color: color.linear(),
                uv: None,
                influences: Some(bind_of(point).influences(solid.points[point])),
            };
            triangles.extend(solid::fan(&face.corners).map(|corners| corners.map(vertex)));
        }
    }
}

/// The sections that a table describes.
pub(super) fn ovals(sides: usize, rows: &[Row]) -> Vec<Section> {
    let section =
        |&(center, radii, bind, paint): &Row| Section { points: solid::oval(center.into(), radii, sides), bind, paint };
    rows.iter().map(section).collect()
}

/// Moves sections that were drawn on the left to a side.
pub(super) fn on_side(side: Side, mut sections: Vec<Section>) -> Vec<Section> {
    sections.iter_mut().flat_map(|section| &mut section.points).for_each(|point| point.x *= side.sign());
    sections
}

impl Bind {
    fn influences(self, point: Point) -> Influences {
        /// Half the width of the strip down the middle of the skirt that both thighs pull on, in metres.
        const SHARED_STRIP: f32 = 0.07;
        let (main, others) = match self {
            Self::To(joint) => (joint, vec![]),
            Self::Between(first, second, share) => (first, vec![(second, share)]),
            Self::Skirt(share) => {
                let pull = |side: Side| share * ramp(-SHARED_STRIP, SHARED_STRIP, side.sign() * point.x);
                (Joint::Hips, Side::BOTH.map(|side| (Joint::Thigh(side), pull(side))).to_vec())
            }
        };

        // The main joint keeps what rounding leaves, so the weights add up exactly.
        let mut influences = Influences { joints: [main.index() as u8, 0, 0, 0], weights: [u8::MAX, 0, 0, 0] };
        let others = others.into_iter().map(|(joint, share)| (joint, to_byte(share))).filter(|&(_, weight)| weight > 0);
        for (slot, (joint, weight)) in (1..).zip(others) {
            influences.joints[slot] = joint.index() as u8;
            influences.weights[slot] = weight;
            influences.weights[0] -= weight;
        }
        influences
    }
}
