//! Files with a start and a goal on each line, as people type them and spreadsheets save them.

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use throng_math::Point3;

use crate::numbers::finite;

const EXPECTED: &str = "a line is six numbers with decimal points: sx sy sz gx gy gz";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Trip {
    /// Its line in the file, counted from 1.
    pub(crate) line: usize,
    pub(crate) start: Point3<f32>,
    pub(crate) goal: Point3<f32>,
}

pub(crate) fn read(path: &Path) -> Result<Vec<Trip>> {
    let bytes = std::fs::read(path).with_context(|| format!("can't read {}", path.display()))?;
    parse(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}'))
        .map_err(|(line, cause)| anyhow!("{}:{line}: {cause}", path.display()))
}

/// Fails with the line and the cause.
fn parse(text: &str) -> Result<Vec<Trip>, (usize, String)> {
    let lines = (1..).zip(text.lines().map(|line| line.split('#').next().unwrap_or(line).trim()));
    let mut lines = lines.filter(|(_, line)| !line.chars().all(is_separator)).peekable();
    lines.next_if(|(_, line)| is_header(line));
    lines
        .map(|(line, text)| {
            let [sx, sy, sz, gx, gy, gz] = columns(text).map_err(|cause| (line, format!("{cause}; {EXPECTED}")))?;
            Ok(Trip { line, start: Point3::new(sx, sy, sz), goal: Point3::new(gx, gy, gz) })
        })
        .collect()
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || [',', ';'].contains(&character)
}

fn is_header(line: &str) -> bool {
    let mut words = line.split(is_separator).map(unquoted).filter(|word| !word.is_empty());
    words.clone().count() >= 6
        && words.all(|word| word.starts_with(char::is_alphabetic) && word.parse::<f32>().is_err())
}

fn unquoted(field: &str) -> &str {
    field.trim().trim_matches('"')
}

/// The first six columns. A line has one kind of separator, so that `1,5 0 2` is refused and not read as four numbers.
fn columns(line: &str) -> Result<[f32; 6], String> {
    let first_word = line.split(' ').next().unwrap_or(line);
    let fields: Vec<&str> = match [';', '\t', ','].into_iter().find(|&mark| first_word.contains(mark)) {
        Some(mark @ (';' | ',')) => line.split(mark).collect(),
        _ => line.split_whitespace().collect(),
    };
    let mut numbers = [0.0; 6];
    for (column, number) in numbers.iter_mut().enumerate() {
        let field = unquoted(fields.get(column).ok_or_else(|| format!("there are only {column} columns"))?);
        *number = finite(field).ok_or_else(|| format!("column {} is {:?}", column + 1, format!("{field:.40}")))?;
    }
    Ok(numbers)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_way_to_save_a_line_reads_alike() {
        for text in [
            "1 2 3 -4 5.5 6",
            "# from the gate\n\n  1\t2  3 -4 5.5 6e0  # to the keep\r\n\r\n",
            "1 2 3 -4 5.5 6 1 70.9 gate, north side",
            "sx,sy,sz,gx,gy,gz\n1, 2, 3, -4, 5.5, 6\n,,,,,",
            "\"sx\";\"sy\";\"sz\";\"gx\";\"gy\";\"gz\"\n\"1\";\"2\";\"3\";\"-4\";\"5.5\";\"6\";",
        ] {
            let ends: Vec<_> = parse(text).unwrap().iter().map(|trip| (trip.start, trip.goal)).collect();
            assert_eq!(ends, [(Point3::new(1.0, 2.0, 3.0), Point3::new(-4.0, 5.5, 6.0))], "{text:?}");
        }
    }

    #[test]
    fn a_bad_line_is_named_with_its_cause() {
        for (text, line, cause) in [
            ("1 2 3 4 5 6\n\n1 2 3 4 5", 3, "only 5 columns"),
            ("1 2 nan 4 5 6", 1, "column 3 is \"nan\""),
            ("nan nan nan nan nan nan", 1, "column 1"),
            ("1,5 0 2,5 3,5 0 4,5", 1, "decimal points"),
            ("1,5;0;2,5;3,5;0;4,5", 1, "column 1 is \"1,5\""),
            ("1,5\t0\t2,5\t3,5\t0\t4,5", 1, "column 1 is \"1,5\""),
            ("1,2,,4,5,6,7", 1, "column 3 is \"\""),
            ("1 2 3 4 5 6\nsx sy sz gx gy gz", 2, "column 1 is \"sx\""),
            ("not a table", 1, "column 1"),
        ] {
            let error = parse(text).unwrap_err();
            assert!(error.0 == line && error.1.contains(cause), "{text:?}: {error:?}");
        }
    }
}
