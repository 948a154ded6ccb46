use throng_math::{Affine, Point3, Vector3, setters};

use crate::mesh::unit_or_up;

/// A lamp or a sun, after glTF's punctual lights.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Light {
    /// How it spreads.
    pub kind: LightKind,
    /// Where it is. A sun's means nothing.
    pub position: Point3<f32>,
    /// The way that it shines, of unit length. A point light's means nothing.
    pub direction: Vector3<f32>,
    /// Linear red, green and blue, up to 1.
    pub color: [f32; 3],
    /// In lux for a sun, and in candela for the others.
    pub intensity: f32,
    /// How far it reaches, in metres, if its author set an end to it.
    pub range: Option<f32>,
}

/// How a [`Light`] spreads.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LightKind {
    /// In parallel rays.
    Sun,
    /// Every way from its position.
    Point,
    /// In a cone.
    Spot {
        /// The angle from its axis at which it starts to fade, in radians.
        inner: f32,
        /// The angle from its axis at which it ends, in radians.
        outer: f32,
    },
}

impl Light {
    /// A white light that shines down, with no end to its reach.
    pub fn new(kind: LightKind, position: Point3<f32>, intensity: f32) -> Self {
        Self { kind, position, direction: -Vector3::y(), color: [1.0; 3], intensity, range: None }
    }

    setters! {
        with_direction: direction: Vector3<f32>,
        with_color: color: [f32; 3],
    }

    /// Sets [`range`](Self::range).
    #[must_use]
    pub fn with_range(self, range: impl Into<Option<f32>>) -> Self {
        Self { range: range.into(), ..self }
    }

    /// Moves it. Scaling lights the same surfaces as brightly as before.
    pub(crate) fn transform(&mut self, map: &Affine) {
        let direction = map.transform_vector(self.direction);
        let scale = direction.norm();
        (self.position, self.direction) = (map.transform_point(self.position), unit_or_up(direction));
        self.range = self.range.map(|range| range * scale);
        if self.kind != LightKind::Sun {
            self.intensity *= scale * scale;
        }
    }

    pub(crate) fn is_finite(&self) -> bool {
        let cone = if let LightKind::Spot { inner, outer } = self.kind { [inner, outer] } else { [0.0; 2] };
        let strength = [self.intensity, self.range.unwrap_or_default()];
        let numbers = [self.position.coords.as_slice(), self.direction.as_slice(), &self.color, &cone, &strength];
        numbers.into_iter().flatten().all(|number| number.is_finite())
    }
}
