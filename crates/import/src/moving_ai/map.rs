use super::filled_lines;
use crate::error::{Result, fault};
use crate::limits;
use crate::text::excerpt;

const HEADER: &str = "a grid starts with the lines `type octile`, `height H`, `width W` and `map`";

/// Ground and swamp.
const OPEN: &str = ".GS";
/// Out of bounds, trees, and water, which can't be entered from land.
const BLOCKED: &str = "@OTW";

/// Which cells of a grid can be walked on. Row 0 is the first in the file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GridMap {
    width: usize,
    open: Vec<bool>,
}

impl GridMap {
    /// How many columns it has: at least one.
    pub fn width(&self) -> usize {
        self.width
    }

    /// How many rows it has: at least one.
    pub fn height(&self) -> usize {
        self.open.len() / self.width
    }

    /// Whether a cell can be walked on. None outside the grid can.
    pub fn is_open(&self, column: i32, row: i32) -> bool {
        let (column, row) = (column as usize, row as usize);
        column < self.width && row < self.height() && self.open[row * self.width + column]
    }
}

/// Whether some text starts as a grid does.
pub(crate) fn is_map(text: &str) -> bool {
    let first = filled_lines(text).find(|(_, line)| !is_comment(line));
    first.is_some_and(|(_, line)| matches!(statement(line).0.as_str(), "type" | "height" | "width"))
}

fn is_comment(line: &str) -> bool {
    line.starts_with('#') || line.starts_with("//")
}

/// A header line's first word in lower case, and the rest.
fn statement(line: &str) -> (String, &str) {
    let (key, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (key.to_lowercase(), value.trim())
}

pub(crate) fn parse(text: &str) -> Result<GridMap> {
    let mut lines = filled_lines(text);
    let [width, height] = header(&mut lines)?;
    limits::GRID_CELLS.check([width.saturating_mul(height)])?;

    let mut open = Vec::new();
    for (row, (line, letters)) in lines.enumerate() {
        if row == height {
            return Err(fault!("there are more rows than the {height} that the header gives").on_line(line));
        }
        read_row(letters, width, &mut open).map_err(|fault| fault.on_line(line))?;
    }
    match open.len() / width {
        rows if rows < height => Err(fault!("the file ends after {rows} of its {height} rows; is it cut short?")),
        _ => Ok(GridMap { width, open }),
    }
}

/// Reads up to the line `map`, and gives the width and the height.
fn header<'a>(lines: &mut impl Iterator<Item = (usize, &'a str)>) -> Result<[usize; 2]> {
    let (mut width, mut height) = (None, None);
    for (line, text) in lines.filter(|(_, line)| !is_comment(line)) {
        let (key, value) = statement(text);
        let side = || {
            let side = value.parse().ok().filter(|&side: &usize| side > 0);
            let side = side.ok_or_else(|| fault!("the {key} is {}, not a whole number above 0", excerpt(value)));
            side.and_then(|side| limits::GRID_SIDE.check([side]).map(|()| side)).map_err(|fault| fault.on_line(line))
        };
        match (key.as_str(), width.zip(height)) {
            ("type", _) if value.eq_ignore_ascii_case("octile") => {}
            ("type", _) => return Err(fault!("only octile grids are read, not {}", excerpt(value)).on_line(line)),
            ("width", _) => width = Some(side()?),
            ("height", _) => height = Some(side()?),
            ("map", Some(size)) => return Ok(size.into()),
            _ => return Err(fault!("{} is out of place; {HEADER}", excerpt(text)).on_line(line)),
        }
    }
    Err(fault!("the file ends in its header; {HEADER}"))
}

fn read_row(letters: &str, width: usize, open: &mut Vec<bool>) -> Result<()> {
    for (column, letter) in letters.chars().enumerate() {
        let known = letter.to_ascii_uppercase();
        if !OPEN.contains(known) && !BLOCKED.contains(known) {
            return Err(fault!(
                "column {column} is {letter:?}; open cells are one of {OPEN} and blocked ones of {BLOCKED}"
            ));
        }
        open.push(OPEN.contains(known));
    }
    match letters.len() {
        cells if cells == width => Ok(()),
        cells => Err(fault!("this row has {cells} cells, but the header gives a width of {width}")),
    }
}
