use throng_math::{Affine, Point3, Vector3, Vector4, setters};

/// What a level that is built of brushes says about its space, beyond its surfaces.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Structure {
    /// The opaque, fixed solids that make its rooms. They may overlap. Detail, doors and clip are not among them.
    pub brushes: Vec<Brush>,
    /// Convex polygons along which its author wants the space divided.
    pub hints: Vec<Vec<Point3<f64>>>,
    /// Places that its author takes to be inside: where its entities stand. Some may lie in a brush.
    pub inside: Vec<Point3<f32>>,
    /// A way from one of those places to the void around the level. Empty if there is none.
    pub leak: Vec<Point3<f32>>,
}

/// A convex solid with some volume.
#[derive(Clone, Debug, PartialEq)]
pub struct Brush {
    /// Its sides, each an outward unit normal and an offset: `normal · point + offset` is negative inside.
    pub planes: Vec<Vector4<f64>>,
}

impl Brush {
    /// Whether a point is in it or on it.
    pub fn contains(&self, point: Point3<f64>) -> bool {
        self.planes.iter().all(|plane| plane.dot(&point.to_homogeneous()) <= 0.0)
    }
}

impl Structure {
    /// Brushes alone, with nothing known of what they enclose.
    pub fn new(brushes: Vec<Brush>) -> Self {
        Self { brushes, ..Self::default() }
    }

    setters! {
        with_hints: hints: Vec<Vec<Point3<f64>>>,
        with_inside: inside: Vec<Point3<f32>>,
        with_leak: leak: Vec<Point3<f32>>,
    }

    /// Moves it by a map that doesn't flatten.
    pub(crate) fn transform(&mut self, map: &Affine) {
        let linear = map.linear().cast::<f64>();
        let shift: Vector3<f64> = map.translation().cast();
        let turn_normal = linear.try_inverse().unwrap_or_default().transpose();
        for plane in self.brushes.iter_mut().flat_map(|brush| &mut brush.planes) {
            let normal = turn_normal * plane.xyz();
            *plane = normal.push(plane.w - normal.dot(&shift)) / normal.norm();
        }
        self.hints.iter_mut().flatten().for_each(|corner| *corner = linear * *corner + shift);
        self.inside.iter_mut().chain(&mut self.leak).for_each(|place| *place = map.transform_point(*place));
    }

    pub(crate) fn is_finite(&self) -> bool {
        let planes = self.brushes.iter().flat_map(|brush| &brush.planes).flatten();
        let corners = self.hints.iter().flatten().flat_map(|corner| corner.iter());
        let mut places = self.inside.iter().chain(&self.leak).flat_map(|place| place.iter());
        planes.chain(corners).all(|number| number.is_finite()) && places.all(|number| number.is_finite())
    }
}
