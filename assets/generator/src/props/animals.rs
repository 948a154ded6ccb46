//! The sheep and the bird. Their clips stay in place.

use super::model::{Loop, Model, Part, spindle};
use crate::color::Srgb;
use crate::curve::{ease, wave};
use crate::solid::Solid;
use crate::{Point, Vector};

const WOOL: Srgb = Srgb(0xeee8d8);
const HIDE: Srgb = Srgb(0x38322e);
const PLUMAGE: Srgb = Srgb(0xe8eaee);
const WING_TIP: Srgb = Srgb(0x4a505c);
const BEAK: Srgb = Srgb(0xe8a030);

const HEAD: &str = "head";
const HIP_HEIGHT: f32 = 0.42;

pub(super) fn sheep() -> Model {
    const FLEECE: [[f32; 2]; 5] = [[0.14, -0.5], [0.28, -0.36], [0.31, -0.05], [0.28, 0.28], [0.16, 0.43]];
    let tail = Solid::beam([0.0, 0.68, -0.47], [0.0, 0.48, -0.56], 0.08);
    let leg = |name, x, z| {
        let shank = Solid::tiers(&[[0.03, 0.035, -HIP_HEIGHT], [0.045, 0.055, 0.05]]);
        Part { name, pivot: [x, HIP_HEIGHT, z], solids: vec![(HIDE, shank)] }
    };
    Model {
        limbs: vec![
            sheep_head(),
            leg("foreleg.L", 0.13, 0.24),
            leg("foreleg.R", -0.13, 0.24),
            leg("hindleg.L", 0.13, -0.3),
            leg("hindleg.R", -0.13, -0.3),
        ],
        clips: vec![
            Loop { name: "Idle", duration: 5.0, turn: graze },
            Loop { name: "Walk", duration: 0.8, turn: trot },
        ],
        ..Model::still("sheep", 1.0, vec![(WOOL, spindle(8, 0.58, &FLEECE)), (WOOL, tail)])
    }
}

fn sheep_head() -> Part {
    let solids = vec![
        (WOOL, Solid::beam([0.0; 3], [0.0, 0.2, 0.24], 0.21)),
        (HIDE, spindle(6, 0.19, &[[0.08, 0.2], [0.105, 0.3], [0.05, 0.48]])),
        (HIDE, Solid::block([-0.19, 0.22, 0.24], [0.19, 0.25, 0.3])),
    ];
    Part { name: HEAD, pivot: [0.0, 0.56, 0.28], solids }
}

/// The head goes down, nibbles, and comes up to look about.
fn graze(limb: &Part, phase: f32) -> Vector {
    /// In degrees.
    const STOOP: f32 = 88.0;
    const NIBBLE: f32 = 3.0;
    const GLANCE: f32 = 14.0;
    if limb.name != HEAD {
        return Vector::zeros();
    }
    let down = ease(0.1, 0.28, phase) * ease(0.9, 0.72, phase);
    Vector::new(down * (STOOP + NIBBLE * wave(6.0 * phase)), (1.0 - down) * GLANCE * wave(phase + 0.25), 0.0)
}

/// Diagonal legs swing together, and the head nods at each step.
fn trot(limb: &Part, phase: f32) -> Vector {
    /// In degrees.
    const SWING: f32 = 24.0;
    const NOD: f32 = 4.0;
    let diagonal = (limb.pivot[0] * limb.pivot[2]).signum();
    Vector::x() * if limb.name == HEAD { NOD * wave(2.0 * phase) } else { SWING * diagonal * wave(phase) }
}

pub(super) fn bird() -> Model {
    const BODY: [[f32; 2]; 6] =
        [[0.012, -0.09], [0.038, -0.02], [0.038, 0.03], [0.022, 0.075], [0.025, 0.1], [0.009, 0.122]];
    let solids = vec![
        (PLUMAGE, spindle(6, 0.0, &BODY)),
        (BEAK, spindle(4, 0.0, &[[0.009, 0.12], [0.0, 0.15]])),
        (WING_TIP, vane(&[[-0.012, -0.07], [0.012, -0.07], [0.04, -0.15], [-0.04, -0.15]])),
    ];
    let wing = |name, side: f32| {
        let sided = |[x, z]: [f32; 2]| [side * x, z];
        let inner = vane(&[[0.0, 0.045], [0.12, 0.06], [0.14, -0.025], [0.0, -0.04]].map(sided));
        let tip = vane(&[[0.12, 0.06], [0.23, -0.03], [0.14, -0.025]].map(sided));
        Part { name, pivot: [side * 0.02, 0.012, 0.0], solids: vec![(PLUMAGE, inner), (WING_TIP, tip)] }
    };
    Model {
        limbs: vec![wing("wing.L", 1.0), wing("wing.R", -1.0)],
        clips: vec![Loop { name: "Fly", duration: 0.4, turn: flap }],
        ..Model::still("bird", 0.9, solids)
    }
}

/// A thin, level plate with an outline of `[x, z]` points.
fn vane(outline: &[[f32; 2]]) -> Solid {
    const HALF_THICKNESS: f32 = 0.004;
    Solid::loft(&[-HALF_THICKNESS, HALF_THICKNESS].map(|y| outline.iter().map(|&[x, z]| Point::new(x, y, z)).collect()))
}

fn flap(wing: &Part, phase: f32) -> Vector {
    /// In degrees.
    const BEAT: f32 = 42.0;
    Vector::z() * wing.pivot[0].signum() * BEAT * wave(phase + 0.25)
}
