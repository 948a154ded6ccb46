//! The body and its clothes, as tables of cross-sections in metres. Limbs are drawn on the left.

use super::figure::Bind::{Between, Skirt, To};
use super::figure::Paint::{self, Hidden, Plain, Tinted};
use super::figure::{Figure, Section, on_side, ovals};
use super::head::SKIN;
use super::rig::Joint::*;
use super::rig::{HEEL_LENGTH, Side};
use crate::Point;
use crate::color::Srgb;
use crate::solid::Solid;

const TUNIC: Paint = Tinted(Srgb(0xf4f1ea));
const TRIM: Paint = Tinted(Srgb(0xb4aea4));
const LINEN: Paint = Plain(Srgb(0xe6dcc3));
const HOSE: Paint = Plain(Srgb(0x5d554e));
const LEATHER: Paint = Plain(Srgb(0x553823));
const TAN_LEATHER: Paint = Plain(Srgb(0x86603a));
const BRASS: Paint = Plain(Srgb(0xdcb858));

const TRUNK_SIDES: usize = 10;
const LIMB_SIDES: usize = 6;

pub(super) fn build(figure: &mut Figure) {
    tunic(figure);
    belt_fittings(figure);
    for side in Side::BOTH {
        for part in [arm(side), hand(side), thumb(side), leg(side), boot(side)] {
            figure.add(&on_side(side, part));
        }
    }
}

fn tunic(figure: &mut Figure) {
    let rows = [
        ([0.0, 0.86, 0.0], [0.0, 0.0], To(Hips), HOSE),
        ([0.0, 0.7, 0.005], [0.222, 0.162], Skirt(0.95), TRIM),
        ([0.0, 0.745, 0.005], [0.216, 0.157], Skirt(0.92), TUNIC),
        ([0.0, 0.92, -0.003], [0.192, 0.138], Skirt(0.4), TUNIC),
        ([0.0, 1.02, 0.0], [0.163, 0.119], To(Hips), LEATHER),
        ([0.0, 1.07, 0.0], [0.16, 0.117], Between(Hips, Spine, 0.4), TUNIC),
        ([0.0, 1.14, 0.004], [0.171, 0.129], Between(Spine, Chest, 0.15), TUNIC),
        ([0.0, 1.32, 0.006], [0.186, 0.136], To(Chest), TUNIC),
        ([0.0, 1.44, -0.008], [0.195, 0.103], To(Chest), TUNIC),
        ([0.0, 1.485, -0.008], [0.095, 0.083], To(Chest), LINEN),
        ([0.0, 1.515, -0.008], [0.066, 0.066], Between(Chest, Neck, 0.5), LINEN),
    ];
    figure.add(&ovals(TRUNK_SIDES, &rows));
}

fn belt_fittings(figure: &mut Figure) {
    let buckle = Solid::block([-0.028, 1.017, 0.105], [0.028, 1.073, 0.124]);
    let pouch = Solid::block([-0.15, 0.915, 0.06], [-0.07, 1.025, 0.138]);
    figure.add_rigid(&buckle, To(Hips), BRASS);
    figure.add_rigid(&pouch, Skirt(0.3), TAN_LEATHER);
}

fn arm(side: Side) -> Vec<Section> {
    let (shoulder, upper, fore) = (Shoulder(side), UpperArm(side), Forearm(side));
    let rows = [
        ([0.14, 1.463, -0.01], [0.0, 0.0], Between(shoulder, upper, 0.2), TUNIC),
        ([0.187, 1.43, -0.01], [0.052, 0.064], Between(shoulder, upper, 0.6), TUNIC),
        ([0.212, 1.36, -0.01], [0.06, 0.072], Between(shoulder, upper, 0.95), TUNIC),
        ([0.245, 1.19, -0.017], [0.054, 0.062], Between(upper, fore, 0.1), TRIM),
        ([0.254, 1.14, -0.02], [0.052, 0.06], Between(upper, fore, 0.5), LINEN),
        ([0.262, 1.08, -0.015], [0.046, 0.054], Between(upper, fore, 0.95), LINEN),
        ([0.284, 0.91, 0.0], [0.033, 0.04], To(fore), LINEN),
    ];
    ovals(LIMB_SIDES, &rows)
}

/// A loosely curled mitten, its palm toward the thigh.
fn hand(side: Side) -> Vec<Section> {
    let rows = [
        ([0.284, 0.92, 0.0], [0.028, 0.035], Between(Forearm(side), Hand(side), 0.3), SKIN),
        ([0.292, 0.83, 0.004], [0.034, 0.064], To(Hand(side)), SKIN),
        ([0.274, 0.755, 0.004], [0.024, 0.046], To(Hand(side)), SKIN),
    ];
    ovals(4, &rows)
}

fn thumb(side: Side) -> Vec<Section> {
    let rows = [
        ([0.278, 0.895, 0.012], [0.0, 0.0], To(Hand(side)), SKIN),
        ([0.272, 0.85, 0.046], [0.02, 0.022], To(Hand(side)), SKIN),
        ([0.262, 0.795, 0.066], [0.0, 0.0], To(Hand(side)), SKIN),
    ];
    ovals(3, &rows)
}

fn leg(side: Side) -> Vec<Section> {
    let (thigh, shin) = (Thigh(side), Shin(side));
    let rows = [
        ([0.08, 0.9, 0.0], [0.0, 0.0], Between(Hips, thigh, 0.5), HOSE),
        ([0.092, 0.74, 0.005], [0.08, 0.09], To(thigh), HOSE),
        ([0.095, 0.57, 0.016], [0.065, 0.076], Between(thigh, shin, 0.1), HOSE),
        ([0.095, 0.5, 0.02], [0.06, 0.072], Between(thigh, shin, 0.6), HOSE),
        ([0.095, 0.405, 0.008], [0.058, 0.069], To(shin), TAN_LEATHER),
        ([0.095, 0.41, 0.008], [0.073, 0.085], To(shin), TAN_LEATHER),
        ([0.095, 0.335, 0.003], [0.064, 0.076], To(shin), LEATHER),
        ([0.095, 0.15, 0.0], [0.046, 0.056], Between(shin, Foot(side), 0.1), LEATHER),
        ([0.095, 0.06, 0.0], [0.046, 0.062], To(Foot(side)), Hidden),
    ];
    ovals(LIMB_SIDES, &rows)
}

/// The foot of a boot, from heel to tip. It creases at the toe joint, about which the gaits roll it.
fn boot(side: Side) -> Vec<Section> {
    let ball = Toe(Side::Left).rest();
    let arch = |z: f32, half_width: f32, height: f32, joint| {
        let outline = [[1.0, 0.0], [1.0, 0.55], [0.5, 1.0], [-0.5, 1.0], [-1.0, 0.55], [-1.0, 0.0]];
        let points = outline.map(|[x, y]| Point::new(ball.x + x * half_width, y * height, z)).to_vec();
        Section { points, bind: To(joint), paint: LEATHER }
    };
    vec![
        arch(-HEEL_LENGTH, 0.036, 0.085, Foot(side)),
        arch(0.03, 0.051, 0.125, Foot(side)),
        arch(ball.z, 0.056, 0.062, Toe(side)),
        arch(0.215, 0.026, 0.038, Toe(side)),
    ]
}
