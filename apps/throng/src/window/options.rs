use std::path::PathBuf;

use throng_math::{Vector3, projection};
use throng_render::{Camera, Projection, Quality, RenderSettings, Stereo, StereoLayout, View};

use crate::numbers::point;
use crate::png;

/// How long X, Y and Z look in a trimetric picture.
const TRIMETRIC_LENGTHS: Vector3<f32> = Vector3::new(0.9, 0.85, 0.68);

/// The distance between two eyes, as a share of that to their target. More is tiring to look at.
const SEPARATION: f32 = 1.0 / 50.0;

/// The flags of every command that draws.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Picture")]
#[group(id = "picture")]
pub(crate) struct Options {
    /// Write one picture to this file and exit, with no window
    #[arg(long, value_name = "FILE.png", value_parser = png::file_name)]
    pub(crate) screenshot: Option<PathBuf>,

    /// The ticks to run before the screenshot
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub(crate) frames: u32,

    /// The size of the screenshot in pixels, or of the window before the display's scaling
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = parse_size)]
    pub(crate) size: [u32; 2],

    /// Where the camera is and what it looks at, as x,y,z:x,y,z [default: a good view]
    #[arg(long, value_name = "EYE:TARGET", allow_hyphen_values = true, value_parser = parse_camera)]
    pub(crate) camera: Option<Camera>,

    /// Look along parallel lines, at the camera's target [default: a perspective]
    #[arg(long, value_enum, value_name = "KIND")]
    projection: Option<Parallel>,

    /// Draw for two eyes, which meet at the camera's target
    #[arg(long, value_enum, value_name = "LAYOUT", conflicts_with = "projection")]
    stereo: Option<Pair>,

    /// How good it looks [default: what suits the adapter; for a screenshot, high]
    #[arg(long, value_enum)]
    quality: Option<Looks>,

    /// Draw as fast as possible, without waiting for the display
    #[arg(long)]
    pub(crate) no_vsync: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Parallel {
    /// In the camera's own direction
    #[value(name = "parallel")]
    Free,
    /// All three axes look equally long
    Isometric,
    /// A square of ground looks twice as wide as high
    Dimetric,
    /// Each axis has a length of its own
    Trimetric,
    /// Level, along -Z
    SideOn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Pair {
    /// The left eye has the left half
    SideBySide,
    /// For red and cyan glasses
    Anaglyph,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Looks {
    Low,
    Medium,
    High,
}

impl Options {
    pub(super) fn settings(&self) -> RenderSettings {
        let quality = self.quality.map(|looks| match looks {
            Looks::Low => Quality::Low,
            Looks::Medium => Quality::Medium,
            Looks::High => Quality::High,
        });
        // For a single frame, even a software adapter can afford the best.
        RenderSettings::default().with_quality(quality.or(self.screenshot.as_ref().map(|_| Quality::High)))
    }

    /// Whether a projection or two eyes were asked for.
    pub(crate) fn has_lens(&self) -> bool {
        self.projection.is_some() || self.stereo.is_some()
    }

    /// A camera with the projection and the eyes that were asked for.
    pub(crate) fn fitted(&self, camera: Camera) -> Camera {
        let camera = self.projection.map_or(camera, |kind| kind.fit(camera));
        self.stereo.map_or(camera, |layout| layout.fit(camera))
    }
}

impl Parallel {
    /// Turns a camera about its target, which keeps its size.
    pub(crate) fn fit(self, mut camera: Camera) -> Camera {
        let turn = match self {
            Self::Free => None,
            Self::Isometric => Some(projection::isometric()),
            Self::Dimetric => Some(projection::dimetric()),
            Self::Trimetric => projection::trimetric(TRIMETRIC_LENGTHS),
            Self::SideOn => Some(Default::default()),
        };
        let direction = turn.map_or(camera.direction, |turn| turn * -Vector3::z() * camera.direction.norm());
        (camera.eye, camera.direction) = (camera.eye + camera.direction - direction, direction);
        camera.with_projection(Projection::PARALLEL)
    }
}

impl Pair {
    pub(crate) fn fit(self, camera: Camera) -> Camera {
        let layout = if self == Self::Anaglyph { StereoLayout::Anaglyph } else { StereoLayout::SideBySide };
        let convergence = camera.direction.norm();
        camera.with_stereo(Stereo::new(convergence * SEPARATION, convergence, layout))
    }
}

fn parse_size(text: &str) -> Result<[u32; 2], String> {
    let side = |text: &str| text.trim().parse().ok().filter(|&pixels| pixels > 0);
    let size = text.split_once(['x', 'X']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    size.ok_or_else(|| "expected a width and a height of at least 1, such as 1280x720".to_owned())
}

fn parse_camera(text: &str) -> Result<Camera, String> {
    let (eye, target) = text.split_once(':').ok_or("expected two points, such as -8,5,12:0,1,0")?;
    let camera = Camera::looking_at(point(eye)?, point(target)?);
    View::new(&camera, [1, 1]).map(|_| camera).map_err(|error| error.to_string())
}

#[cfg(test)]
mod tests {
    use throng_math::Point3;

    use super::*;

    #[test]
    fn a_size_is_two_whole_numbers_above_zero() {
        assert_eq!(parse_size("640x360"), Ok([640, 360]));
        for bad in ["640", "0x360", "640x", "-1x5", "1.5x2", "1x2x3"] {
            assert!(parse_size(bad).is_err(), "{bad}");
        }
    }

    #[test]
    fn a_camera_is_two_different_finite_points() {
        let expected = Camera::looking_at(Point3::new(-1.0, 2.0, 3.5), Point3::new(0.0, -4.0, 0.0));
        assert_eq!(parse_camera("-1,2,3.5:0,-4,0"), Ok(expected));
        for bad in ["1,2,3", "1,2:3,4", "1,2,3:1,2,3", "nan,0,0:1,1,1", "0,0,0:inf,0,0", "1,2,3,4:0,0,0"] {
            assert!(parse_camera(bad).is_err(), "{bad}");
        }
    }
}
