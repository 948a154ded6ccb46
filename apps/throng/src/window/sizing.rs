//! How large a new window is.

use winit::dpi::LogicalSize;
use winit::event_loop::ActiveEventLoop;

/// No display is larger, and X11 takes no more than 16 bits.
const LONGEST_SIDE: u32 = 8192;

/// How much of a monitor a window may grow to, leaving room for its title and the desktop's bars.
const MOST_OF_MONITOR: f64 = 0.85;

/// A size in points, so that a window looks as large on a dense display as on any other.
pub(super) fn first_size(event_loop: &ActiveEventLoop, wanted: [u32; 2]) -> LogicalSize<f64> {
    let wanted = wanted.map(|side| f64::from(side.min(LONGEST_SIDE)));
    // Wayland has no primary monitor.
    let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
    monitor.map_or(wanted, |monitor| fitted(wanted, monitor.size().into(), monitor.scale_factor())).into()
}

/// Gives up as much of the display's scaling as would make the window outgrow it.
fn fitted(wanted: [f64; 2], monitor_pixels: [f64; 2], scale: f64) -> [f64; 2] {
    let room = (monitor_pixels[0] / wanted[0]).min(monitor_pixels[1] / wanted[1]) * MOST_OF_MONITOR;
    wanted.map(|side| side * room.max(1.0).min(scale) / scale)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_is_scaled_with_the_display_as_far_as_it_fits() {
        let points = |monitor, scale| fitted([1280.0, 720.0], monitor, scale).map(f64::round);
        assert_eq!(points([3840.0, 2160.0], 2.0), [1280.0, 720.0]);
        assert_eq!(points([1920.0, 1080.0], 1.5), [1088.0, 612.0]);
        assert_eq!(points([1280.0, 720.0], 1.0), [1280.0, 720.0]);
    }
}
