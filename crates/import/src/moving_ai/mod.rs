//! The grids (`.map`) and queries (`.scen`) of the Moving AI Lab's path-finding benchmarks.

mod geometry;
mod map;
mod scenarios;

pub(crate) use self::geometry::level;
pub use self::map::GridMap;
pub(crate) use self::map::{is_map, parse as parse_map};
pub use self::scenarios::Scenario;
pub(crate) use self::scenarios::{is_scenarios, parse as parse_scenarios};

/// The lines that hold something, trimmed, each with its number.
fn filled_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = (1..).zip(text.lines().map(|line| line.trim_matches(|it: char| it.is_whitespace() || it == '\x1A')));
    lines.filter(|(_, line)| !line.is_empty())
}
