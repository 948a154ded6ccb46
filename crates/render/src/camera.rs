use throng_math::{Point3, Vector3, projection, scalar, setters};

/// How far past its target a parallel camera sees at first, in metres.
const PARALLEL_DEPTH: f32 = 2000.0;

/// Where a picture is taken from. The camera is held level.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// Where it is.
    pub eye: Point3<f32>,
    /// From the eye to what it looks at; of any length but zero.
    pub direction: Vector3<f32>,
    /// The angle from the bottom of the picture to the top, in radians, within `0..π`.
    pub field_of_view: f32,
    /// The distance within which a perspective shows nothing, in metres. Depth is reversed, so a small one costs no
    /// precision.
    pub near: f32,
    /// Whether things shrink with distance.
    pub projection: Projection,
    /// Whether it has two eyes, which needs a perspective.
    pub stereo: Option<Stereo>,
}

/// How space is flattened into a picture.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Projection {
    /// Through the eye, and without limit into the distance.
    #[default]
    Perspective,
    /// Along the camera's direction. Everything is as large as a perspective would show it at that direction's end.
    Parallel {
        /// How far it sees past that direction's end, in metres. It sees as far behind the eye as ahead of it.
        depth: f32,
    },
}

impl Projection {
    /// A parallel projection that is deep enough for a level of kilometres.
    pub const PARALLEL: Self = Self::Parallel { depth: PARALLEL_DEPTH };
}

/// Two eyes that look straight ahead, through frusta that are sheared to share one window.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stereo {
    /// The distance between the eyes, in metres. A person's is 0.063.
    pub separation: f32,
    /// The distance at which things seem to lie on the screen, in metres.
    pub convergence: f32,
    /// How the two pictures become one.
    pub layout: StereoLayout,
}

impl Stereo {
    /// Two eyes, and how their pictures are joined.
    pub fn new(separation: f32, convergence: f32, layout: StereoLayout) -> Self {
        Self { separation, convergence, layout }
    }
}

/// How the pictures of two eyes share a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StereoLayout {
    /// The left eye has the left half, and neither is squeezed.
    SideBySide,
    /// For red and cyan glasses: red is the brightness that the left eye sees, and green and blue are the right eye's.
    Anaglyph,
}

impl Camera {
    /// A camera with `target` in the middle of its picture.
    pub fn looking_at(eye: Point3<f32>, target: Point3<f32>) -> Self {
        Self { eye, direction: target - eye, ..Self::default() }
    }

    /// A parallel camera whose picture is `height` metres high, with `target` in its middle.
    pub fn parallel(target: Point3<f32>, direction: Vector3<f32>, height: f32) -> Self {
        let distance = height * 0.5 / scalar::tan(Self::default().field_of_view * 0.5);
        Self::looking_at(target - direction.normalize() * distance, target).with_projection(Projection::PARALLEL)
    }

    /// A [parallel](Self::parallel) camera to which all three axes look equally long.
    pub fn isometric(target: Point3<f32>, height: f32) -> Self {
        Self::parallel(target, projection::isometric() * -Vector3::z(), height)
    }

    /// A [parallel](Self::parallel) camera to which a square of ground looks twice as wide as high, as in pixel art.
    pub fn dimetric(target: Point3<f32>, height: f32) -> Self {
        Self::parallel(target, projection::dimetric() * -Vector3::z(), height)
    }

    /// A [parallel](Self::parallel) camera to which X, Y and Z have lengths in these proportions. There is none if one
    /// length, squared, is more than the other two together.
    pub fn trimetric(target: Point3<f32>, height: f32, lengths: Vector3<f32>) -> Option<Self> {
        projection::trimetric(lengths).map(|turn| Self::parallel(target, turn * -Vector3::z(), height))
    }

    /// A [parallel](Self::parallel) camera that looks along -Z, for 2.5D.
    pub fn side_on(target: Point3<f32>, height: f32) -> Self {
        Self::parallel(target, -Vector3::z(), height)
    }

    setters! {
        with_field_of_view: field_of_view: f32,
        with_near: near: f32,
        with_projection: projection: Projection,
    }

    /// Sets [`stereo`](Self::stereo).
    #[must_use]
    pub fn with_stereo(self, stereo: impl Into<Option<Stereo>>) -> Self {
        Self { stereo: stereo.into(), ..self }
    }

    /// Says why it can see nothing, if so.
    pub(crate) fn check(&self) -> Result<(), &'static str> {
        let is_positive = |value: f32| value > 0.0 && value.is_finite();
        if !(self.eye.coords.norm().is_finite() && self.direction.norm().is_normal()) {
            return Err("the camera's eye and target must be two different points, with finite coordinates");
        }
        if ![self.field_of_view, std::f32::consts::PI - self.field_of_view, self.near].into_iter().all(is_positive) {
            return Err("the camera needs a field of view between 0 and 180°, and a near distance above 0");
        }
        match (self.projection, self.stereo) {
            (Projection::Parallel { .. }, Some(_)) => Err("a stereo camera needs a perspective, not a parallel view"),
            (Projection::Parallel { depth }, _) if !is_positive(depth) => {
                Err("a parallel camera needs a finite depth above 0")
            }
            (_, Some(stereo)) if !(is_positive(stereo.separation) && is_positive(stereo.convergence)) => {
                Err("a stereo camera needs a finite separation and convergence above 0")
            }
            _ => Ok(()),
        }
    }
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            eye: Point3::origin(),
            direction: -Vector3::z(),
            field_of_view: 55_f32.to_radians(),
            near: 0.05,
            projection: Projection::Perspective,
            stereo: None,
        }
    }
}
