use crate::rotation::exp;
use crate::{UnitQuaternion, Vector3, heading, scalar};

/// The axes of three successive turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each name is its three axes")]
pub enum EulerOrder {
    XYZ,
    XZY,
    YXZ,
    YZX,
    ZXY,
    ZYX,
    XYX,
    XZX,
    YXY,
    YZY,
    ZXZ,
    ZYZ,
}

impl EulerOrder {
    /// The six Tait-Bryan orders, then the six proper Euler orders, which end on the axis that they begin with.
    pub const ALL: [Self; 12] = {
        use EulerOrder::*;
        [XYZ, XZY, YXZ, YZX, ZXY, ZYX, XYX, XZX, YXY, YZY, ZXZ, ZYZ]
    };

    /// The three axes, where X is 0, Y is 1 and Z is 2.
    pub fn axes(self) -> [usize; 3] {
        const FIRST_TWO: [[usize; 2]; 6] = [[0, 1], [0, 2], [1, 0], [1, 2], [2, 0], [2, 1]];

        let [first, second] = FIRST_TWO[self as usize % 6];
        [first, second, if self as usize >= 6 { first } else { 3 - first - second }]
    }
}

/// One of the 24 ways to write a rotation as three angles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Euler {
    order: EulerOrder,
    is_intrinsic: bool,
}

impl Euler {
    /// Each turn is about an axis of the body, as the earlier turns have left it. Yaw, pitch and roll are intrinsic
    /// `YXZ`.
    pub const fn intrinsic(order: EulerOrder) -> Self {
        Self { order, is_intrinsic: true }
    }

    /// Each turn is about a fixed axis. Blender's `XYZ` is extrinsic.
    pub const fn extrinsic(order: EulerOrder) -> Self {
        Self { order, is_intrinsic: false }
    }

    /// The rotation that three angles in radians come to.
    pub fn rotation(self, angles: [f32; 3]) -> UnitQuaternion<f32> {
        let (axes, angles) = (self.extrinsic_order(self.order.axes()), self.extrinsic_order(angles));
        let [first, second, third] = [0, 1, 2].map(|turn| exp(Vector3::ith(axes[turn], angles[turn])));
        third * second * first
    }

    /// The angles of a rotation. The outer two are in `-π..=π`. The middle one is in `-π/2..=π/2`, or in `0..=π` if the
    /// order ends on the axis that it begins with.
    ///
    /// At the ends of the middle range (gimbal lock) the outer axes coincide, and the last angle is 0. There and
    /// nearby, the angles still give the rotation back to full precision.
    pub fn angles(self, rotation: UnitQuaternion<f32>) -> [f32; 3] {
        /// A pair shorter than this is rounding noise, and its angle means nothing.
        const LOCKED: f32 = 5e-7;

        // Bernardes and Viollet, "Quaternion to Euler angles conversion: a direct, general and computationally
        // efficient method", 2022. In a proper order, the quaternion is two pairs whose directions are half the sum and
        // half the difference of the outer angles. A quarter turn about the middle axis makes any other order a proper
        // one.
        let [i, j, last] = self.extrinsic_order(self.order.axes());
        let (is_proper, parity) = (i == last, if (i + 1) % 3 == j { 1.0 } else { -1.0 });
        let [w, x, y, z] = [rotation.w, rotation[i], rotation[j], rotation[3 - i - j] * parity];
        let pairs = if is_proper { [[w, x], [y, z]] } else { [[w - y, x + z], [y + w, z - x]] };
        let lengths = pairs.map(|[a, b]| (a * a + b * b).sqrt());
        let [mut half_sum, mut half_difference] = pairs.map(|[a, b]| scalar::atan2(b, a));

        let keeps_last_zero = if self.is_intrinsic { 1.0 } else { -1.0 };
        if lengths[1] < LOCKED {
            half_difference = half_sum * keeps_last_zero;
        } else if lengths[0] < LOCKED {
            half_sum = half_difference * keeps_last_zero;
        }
        let (first, third) = (heading::wrap(half_sum - half_difference), heading::wrap(half_sum + half_difference));
        let second = 2.0 * scalar::atan2(lengths[1], lengths[0]);
        self.extrinsic_order(if is_proper {
            [first, second, third]
        } else {
            [first, second - std::f32::consts::FRAC_PI_2, third * parity]
        })
    }

    /// Intrinsic turns are extrinsic ones in reverse.
    fn extrinsic_order<T>(self, [first, second, third]: [T; 3]) -> [T; 3] {
        if self.is_intrinsic { [third, second, first] } else { [first, second, third] }
    }
}
