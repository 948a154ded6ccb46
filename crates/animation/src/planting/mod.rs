//! Keeps feet where they land, on the real ground.
//!
//! A [`Planter`] locks each ankle through its contact, sets it on the ground that the caller reports, levels the sole
//! and lowers the pelvis until both legs reach. A standing character that turns or is nudged steps to keep up. It works
//! on model-space matrices, so they may come from any animator.
//!
//! ```
//! use throng_animation::humanoid::Humanoid;
//! use throng_animation::planting::{Footing, Ground, Planter, Stance};
//! # use throng_animation::{Joint, Skeleton};
//! # use throng_math::Transform;
//! use throng_math::{Affine, Point3};
//! # let at = |offset: [f32; 3]| Transform::from_translation(offset.into());
//! # let joint = |parent, offset| Joint { parent, rest: at(offset), ..Joint::default() };
//! # let mut joints = vec![joint(None, [0.0, 1.0, 0.0])];
//! # for (x, thigh) in [(0.1, 1), (-0.1, 4)] {
//! #     joints.extend([joint(Some(0), [x, -0.1, 0.0]), joint(Some(thigh), [0.0, -0.4, 0.03])]);
//! #     joints.push(joint(Some(thigh + 1), [0.0, -0.4, -0.03]));
//! # }
//! # let (skeleton, left_ankle, right_ankle) = (Skeleton::new(joints)?, 3, 6);
//!
//! let planter = Planter::new(&Humanoid::find(&skeleton)?); // one for each rig
//! let mut footing = Footing::default(); // one for each character
//!
//! let mut matrices = skeleton.rest_matrices(); // from any animator
//! let kerb = |point: Point3<f32>| Some(Ground::level(if point.x > 0.0 { 0.15 } else { 0.0 }));
//! planter.plant(&mut footing, Stance::new(Affine::IDENTITY), 1.0 / 60.0, kerb, &mut matrices);
//!
//! let [left, right] = [left_ankle, right_ankle].map(|joint| matrices[joint].translation().y);
//! assert!((left - right - 0.15).abs() < 0.001);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod contact;
mod foot;
mod ground;
mod legs;
mod pelvis;
mod stance;

use throng_math::{Affine, Point3, UnitQuaternion, Vector3, heading, rotation};

pub use self::contact::Contact;
use self::foot::{Animated, Foot};
pub use self::ground::Ground;
use self::legs::{Goal, Legs, headroom};
use self::pelvis::Pelvis;
use self::stance::Frame;
pub use self::stance::{Footstep, Stance};
use crate::humanoid::{Humanoid, Side};

/// Ground further than this many leg lengths above or below the character's floor is not stepped on.
const HIGHEST_STEP: f32 = 1.0;

/// The pelvis dips by at most this many leg lengths. Past that, the foot comes off the ground.
const DEEPEST_DIP: f32 = 0.4;

/// It dips no faster than this many leg lengths a second, and half the body's speed more.
const DIPPING_SPEED: f32 = 0.8;

/// A swinging foot looks for the ground where its toe will be in this many seconds.
const FORESIGHT: f32 = 0.09;

/// It looks less far as it nears this many leg lengths ahead of the body, where it is about to land.
const LANDING_LEAD: f32 = 0.33;

/// A foot gets over a step at this many leg lengths a second, or as fast as it swings.
const CLIMBING_SPEED: f32 = 2.0;

/// The steepest that a sole is tilted, in radians.
const STEEPEST_SOLE: f32 = 0.6;

/// A character that goes further than this many leg lengths in a frame, and as many more in each tenth of a second, was
/// teleported.
const TELEPORT: f32 = 3.0;

/// Plants the feet of one rig. It never changes, so one serves a whole crowd.
#[derive(Clone, Debug)]
pub struct Planter {
    legs: Legs,
    // All in the model's space.
    leg_length: f32,
    foot_length: f32,
    ankle_heights: [f32; 2],
    floor: f32,
    facing: f32,
}

/// What a [`Planter`] remembers of one character. It belongs to presentation: don't hash or save it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Footing {
    tracks: Option<Tracks>,
}

#[derive(Clone, Copy, Debug)]
struct Tracks {
    origin: Point3<f32>,
    pelvis: Pelvis,
    feet: [Foot; 2],
    treads: [Tread; 2],
}

/// Where a foot was a frame ago.
#[derive(Clone, Copy, Debug)]
struct Tread {
    contact: Contact,
    /// As animated, in the model's space.
    ankle: Point3<f32>,
    /// As planted, on the character's floor in the world.
    below: Point3<f32>,
    ground: Option<Ground>,
}

impl Planter {
    /// A planter for a humanoid that stands on y = 0 in its own space.
    pub fn new(humanoid: &Humanoid) -> Self {
        /// In leg lengths.
        const FOOT_LENGTHS: [f32; 2] = [0.15, 0.5];

        let (leg, leg_length) = (humanoid.leg(Side::Left), humanoid.leg_length());
        let to_toe = leg.toe.map_or(0.0, |toe| (humanoid.place(toe) - humanoid.place(leg.foot)).xz().norm());
        Self {
            legs: Legs::of(humanoid),
            leg_length,
            foot_length: to_toe.max(leg_length * FOOT_LENGTHS[0]).min(leg_length * FOOT_LENGTHS[1]),
            ankle_heights: Side::BOTH.map(|side| humanoid.place(humanoid.leg(side).foot).y),
            floor: 0.0,
            facing: humanoid.facing(),
        }
    }

    /// This planter for a model whose soles are at another y than 0.
    #[must_use]
    pub fn with_floor(self, floor: f32) -> Self {
        Self { floor, ..self }
    }

    /// Moves a character's model-space `matrices` onto its footing, `dt` seconds after the last call, and returns the
    /// feet that landed.
    ///
    /// `ground` is asked four times what lies a little above or below a point in the world. Where it finds nothing, the
    /// floor that the character is placed on serves. A pose or a placement that isn't finite is left as it is.
    ///
    /// # Panics
    /// Unless there is exactly a matrix for each joint.
    pub fn plant(
        &self,
        footing: &mut Footing,
        stance: Stance,
        dt: f32,
        mut ground: impl FnMut(Point3<f32>) -> Option<Ground>,
        matrices: &mut [Affine],
    ) -> [Option<Footstep>; 2] {
        assert_eq!(matrices.len(), self.legs.joint_count(), "there must be a matrix for each joint");
        let limbs = [0, 1].map(|side| self.legs.limb(side, matrices));
        let is_finite = limbs.iter().flat_map(|limb| limb.joints).all(|joint| joint.coords.norm().is_finite());
        let last = footing.tracks.take();
        let Some(frame) = Frame::new(self, stance, dt).filter(|_| is_finite) else { return [None; 2] };
        let ankles = limbs.map(|limb| limb.joints[2]);
        let last =
            last.filter(|last| (frame.origin - last.origin).norm() < frame.leg * TELEPORT * (1.0 + frame.dt * 10.0));
        let tracks = footing.tracks.insert(last.unwrap_or_else(|| Tracks::new(&frame, ankles)));

        let landed = self.lock_feet(tracks, &frame, stance.contacts, ankles);
        let grounds = [0, 1].map(|side| self.find_ground(tracks, side, &frame, ankles[side], &mut ground));
        let goals = [0, 1].map(|side| self.goal(&tracks.feet[side], grounds[side], side, &frame, ankles[side]));

        let floor = grounds[0].height.midpoint(grounds[1].height);
        if last.is_none() {
            tracks.pelvis = Pelvis::on(floor);
        }
        let lift = (tracks.pelvis.follow(floor, frame.dt) - frame.origin.y) / frame.scale * frame.weight;
        let excess = lift - headroom(&limbs[0], goals[0].ankle).min(headroom(&limbs[1], goals[1].ankle));
        let most = last.map_or(f32::INFINITY, |last| {
            self.leg_length * DIPPING_SPEED * frame.dt + (frame.origin - last.origin).xz().norm() / frame.scale / 2.0
        });
        let dip = tracks.pelvis.dip(excess.min(self.leg_length * DEEPEST_DIP).max(0.0), most, frame.dt);
        self.legs.reach(limbs, goals, lift - dip, matrices);

        tracks.origin = frame.origin;
        Side::BOTH.map(|side| {
            let (below, Ground { height, normal }) = (tracks.treads[side as usize].below, grounds[side as usize]);
            let position = Point3::new(below.x, height, below.z);
            (landed[side as usize] && last.is_some()).then_some(Footstep { side, position, normal })
        })
    }

    /// Returns which feet landed.
    fn lock_feet(
        &self,
        Tracks { origin, feet, treads, .. }: &mut Tracks,
        frame: &Frame,
        contacts: Option<[Contact; 2]>,
        ankles: [Point3<f32>; 2],
    ) -> [bool; 2] {
        let body_velocity = frame.rate(frame.origin - *origin) / frame.leg;
        let landed = [0, 1].map(|side| {
            let (tread, ankle) = (&mut treads[side], ankles[side]);
            let velocity = frame.rate(frame.to_world.transform_vector(ankle - tread.ankle)) / frame.leg + body_velocity;
            let height = (ankle.y - self.ankle_heights[side]) / self.leg_length;
            let inferred = || tread.contact.infer(height, velocity, body_velocity);
            (tread.contact, tread.ankle) = (contacts.map_or_else(inferred, |contacts| contacts[side]), ankle);

            let above_floor = |height: f32| (height - self.floor) * frame.scale;
            let contact = match tread.contact {
                Contact::DownAt(height) if height.is_finite() => Contact::DownAt(above_floor(height)),
                Contact::UpAbove(height) if height.is_finite() => Contact::UpAbove(above_floor(height)),
                contact if contact.is_down() => Contact::Down,
                _ => Contact::Up,
            };
            let ankle = frame.to_world.transform_point(ankle) - Vector3::y() * frame.origin.y;
            feet[side].update(Animated { ankle, heading: frame.heading }, contact, frame.leg, frame.dt)
        });

        let strains = feet.map(|foot| foot.strain(frame.leg));
        let worse = usize::from(strains[1] > strains[0]);
        if feet.iter().all(Foot::is_locked) && landed == [false; 2] && strains[worse] > 1.0 {
            feet[worse].release(true);
        }
        landed
    }

    fn find_ground(
        &self,
        tracks: &mut Tracks,
        side: usize,
        frame: &Frame,
        ankle: Point3<f32>,
        query: &mut impl FnMut(Point3<f32>) -> Option<Ground>,
    ) -> Ground {
        let (foot, tread) = (&tracks.feet[side], &mut tracks.treads[side]);
        let mut below = frame.to_world.transform_point(ankle) + foot.offset.shift;
        below.y = frame.origin.y;
        let mut moved = below - std::mem::replace(&mut tread.below, below);
        moved.y = 0.0;

        let way = moved.try_normalize(0.0).filter(|_| !foot.is_locked()).unwrap_or_else(Vector3::zeros);
        // Over the ground, a swinging foot goes about twice as far as it does past the body.
        let to_go = (frame.leg * LANDING_LEAD - (below - frame.origin).dot(&way)).max(0.0) * 2.0;
        let swing = way * (frame.rate(moved).norm() * FORESIGHT).min(to_go).min(frame.leg / 2.0);
        let toe = heading::direction(frame.heading + foot.offset.twist) * self.foot_length * frame.scale;
        let found = Ground::under(below, toe + swing, frame.leg * HIGHEST_STEP, query);
        let ground = tread.ground.get_or_insert(found);
        ground.follow(found, moved, (frame.leg * CLIMBING_SPEED * frame.dt).max(moved.norm()), frame.dt);
        *ground
    }

    fn goal(&self, foot: &Foot, ground: Ground, side: usize, frame: &Frame, ankle: Point3<f32>) -> Goal {
        let tilt = rotation::log(rotation::shortest_arc(Vector3::y(), ground.normal)).cap_magnitude(STEEPEST_SOLE);
        // An ankle that keeps its distance from a slope is higher above it than above level ground.
        let standing_height = (self.ankle_heights[side] - self.floor).max(0.0) * frame.scale;
        let rise = ground.height - frame.origin.y + standing_height * (1.0 / ground.normal.y - 1.0);
        let shift = frame.to_model.transform_vector(foot.offset.shift + Vector3::y() * rise);
        let turn = |about: Vector3<f32>| -> UnitQuaternion<f32> {
            rotation::exp(frame.to_model.transform_vector(about) * frame.scale * frame.weight)
        };
        Goal { ankle: ankle + shift * frame.weight, turn: turn(tilt) * turn(Vector3::y() * foot.offset.twist) }
    }
}

impl Tracks {
    fn new(frame: &Frame, ankles: [Point3<f32>; 2]) -> Self {
        let tread =
            |ankle| Tread { contact: Contact::Up, ankle, below: frame.to_world.transform_point(ankle), ground: None };
        Self { origin: frame.origin, pelvis: Pelvis::default(), feet: [Foot::default(); 2], treads: ankles.map(tread) }
    }
}
