use std::path::PathBuf;

use throng_render::{Camera, View};

use crate::numbers::point;
use crate::png;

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

    /// Draw as fast as possible, without waiting for the display
    #[arg(long)]
    pub(crate) no_vsync: bool,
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
