use throng_math::{Point3, Vector3};

use crate::Clip;

/// Points that stand in for the skin when a clip is measured: one along each axis of each joint.
pub(crate) struct Markers<'a> {
    clip: &'a Clip,
    /// Each one's joint, and its place in that joint's space.
    points: Vec<(usize, Point3<f32>)>,
}

impl<'a> Markers<'a> {
    pub(crate) fn on(clip: &'a Clip) -> Self {
        let mut points = Vec::new();
        for (joint, rest) in clip.skeleton().rest_matrices().iter().enumerate() {
            let scale = rest.linear().column_iter().map(|axis| axis.norm()).fold(0.0, f32::max);
            let depth = if scale.is_normal() { clip.tolerance().skin_depth / scale } else { 0.0 };
            points.extend([Vector3::x(), Vector3::y(), Vector3::z()].map(|axis| (joint, Point3::from(axis * depth))));
        }
        Self { clip, points }
    }

    /// How each one moves from one time to another, in model space.
    pub(crate) fn moves(&self, from: f32, to: f32) -> Vec<Vector3<f32>> {
        let [from, to] = [from, to].map(|time| self.clip.model_space(time));
        let moved =
            |&(joint, point): &(usize, _)| to[joint].transform_point(point) - from[joint].transform_point(point);
        self.points.iter().map(moved).collect()
    }

    /// Given a vector for each marker, the greatest length and the joint that it belongs to.
    pub(crate) fn longest(&self, vectors: impl IntoIterator<Item = Vector3<f32>>) -> (f32, usize) {
        let lengths = vectors.into_iter().zip(&self.points).map(|(vector, &(joint, _))| (vector.norm(), joint));
        lengths.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default()
    }
}
