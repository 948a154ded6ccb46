//! The head: face, hair and cap, in metres.

use super::figure::Bind::{self, Between, To};
use super::figure::Paint::{self, Hidden, Plain, Tinted};
use super::figure::{Figure, Section, on_side, ovals};
use super::rig::{Joint, Side};
use crate::Point;
use crate::color::Srgb;

pub(super) const SKIN: Paint = Plain(Srgb(0xe6b08a));
const LIPS: Paint = Plain(Srgb(0xa8604e));
const EYES: Paint = Plain(Srgb(0x2a2220));
const HAIR: Paint = Plain(Srgb(0x63401f));
const CAP: Paint = Tinted(Srgb(0xd2cdc4));
const CAP_BAND: Paint = Tinted(Srgb(0xa09a90));

const HEAD: Bind = To(Joint::Head);
const SIDES: usize = 10;
/// The top of the cap, and so the character's height.
const CROWN: f32 = 1.8;

pub(super) fn build(figure: &mut Figure) {
    for part in [neck(), skull(), hair(), cap(), nose()] {
        figure.add(&part);
    }
    let mouth = [[-0.026, 1.588, 0.104], [0.0, 1.579, 0.104], [0.026, 1.588, 0.104], [0.0, 1.587, 0.105]];
    figure.add(&feature(mouth, LIPS));
    for side in Side::BOTH {
        let eye = [[0.028, 1.646, 0.105], [0.047, 1.646, 0.094], [0.047, 1.671, 0.094], [0.028, 1.671, 0.105]];
        let brow = [[0.024, 1.681, 0.109], [0.062, 1.679, 0.087], [0.06, 1.688, 0.087], [0.024, 1.692, 0.109]];
        figure.add(&on_side(side, feature(eye, EYES)));
        figure.add(&on_side(side, feature(brow, HAIR)));
    }
}

fn neck() -> Vec<Section> {
    let rows = [
        ([0.0, 1.49, -0.008], [0.052, 0.056], Between(Joint::Chest, Joint::Neck, 0.5), SKIN),
        ([0.0, 1.58, 0.0], [0.05, 0.054], Between(Joint::Neck, Joint::Head, 0.8), Hidden),
    ];
    ovals(6, &rows)
}

fn skull() -> Vec<Section> {
    let rows = [
        ([0.0, 1.535, 0.036], [0.045, 0.056], HEAD, SKIN),
        ([0.0, 1.575, 0.016], [0.076, 0.09], HEAD, SKIN),
        ([0.0, 1.64, 0.006], [0.091, 0.104], HEAD, SKIN),
        ([0.0, 1.73, 0.004], [0.089, 0.104], HEAD, Hidden),
    ];
    ovals(SIDES, &rows)
}

/// A bob that hangs from under the cap. It sits further back than the skull, so the face comes through it.
fn hair() -> Vec<Section> {
    let rows = [
        ([0.0, 1.565, -0.036], [0.082, 0.076], HEAD, HAIR),
        ([0.0, 1.62, -0.026], [0.106, 0.098], HEAD, HAIR),
        ([0.0, 1.69, -0.012], [0.104, 0.108], HEAD, HAIR),
        ([0.0, 1.725, 0.004], [0.098, 0.114], HEAD, Hidden),
    ];
    ovals(SIDES, &rows)
}

/// A soft cap, pushed back from the brow.
fn cap() -> Vec<Section> {
    /// The rise of its rim for each metre forward.
    const TILT: f32 = 0.2;
    let rows = [
        ([0.0, 1.697, -0.002], [0.111, 0.126], HEAD, CAP_BAND),
        ([0.0, 1.735, -0.006], [0.113, 0.127], HEAD, CAP),
        ([0.0, 1.778, -0.016], [0.082, 0.094], HEAD, CAP),
    ];
    let mut sections = ovals(SIDES, &rows);
    sections.iter_mut().flat_map(|section| &mut section.points).for_each(|point| point.y += TILT * point.z);
    sections.push(Section { points: vec![Point::new(0.0, CROWN, -0.02)], bind: HEAD, paint: CAP });
    sections
}

fn nose() -> Vec<Section> {
    let base = [[0.0, 1.672, 0.102], [-0.02, 1.608, 0.1], [0.02, 1.608, 0.1]];
    let tip = [[0.0, 1.617, 0.134]];
    [&base[..], &tip].map(|points| rigid(points, SKIN)).to_vec()
}

/// A patch just proud of the face. Only its front is drawn.
fn feature(outline: [[f32; 3]; 4], paint: Paint) -> Vec<Section> {
    const DEPTH: f32 = 0.001;
    vec![rigid(&outline.map(|[x, y, z]| [x, y, z - DEPTH]), Hidden), rigid(&outline, paint)]
}

fn rigid(points: &[[f32; 3]], paint: Paint) -> Section {
    Section { points: points.iter().copied().map(Point::from).collect(), bind: HEAD, paint }
}
