//! Files with a start and a goal on each line, as people type them and spreadsheets save them.

use std::path::Path;

use anyhow::{Result, anyhow};
use throng_math::Point3;

use crate::numbers::finite;
use crate::{console, files};

const COLUMNS: [&str; 6] = ["sx", "sy", "sz", "gx", "gy", "gz"];
const IN_ORDER: [usize; 6] = [0, 1, 2, 3, 4, 5];
const EXPECTED: &str = "a line is six numbers with decimal points: sx sy sz gx gy gz";

/// What spreadsheets write in a cell that failed. These are not comments.
const FAILED_CELLS: [&str; 6] = ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NUM!", "#NAME?"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Trip {
    /// Its line in the file, counted from 1.
    pub(crate) line: usize,
    pub(crate) start: Point3<f32>,
    pub(crate) goal: Point3<f32>,
}

pub(crate) fn read(path: &Path) -> Result<Vec<Trip>> {
    from_bytes(path, &files::read(path)?)
}

/// `path` is for messages.
pub(crate) fn from_bytes(path: &Path, bytes: &[u8]) -> Result<Vec<Trip>> {
    let name = path.display();
    let trips = parse(&throng_import::decode_text(bytes)).map_err(|(line, cause)| anyhow!("{name}:{line}: {cause}"))?;
    if trips.is_empty() {
        console::tell("warning", format_args!("{name}: there is nothing in it; {EXPECTED}"));
    }
    Ok(trips)
}

/// Fails with the line and the cause.
fn parse(text: &str) -> Result<Vec<Trip>, (usize, String)> {
    let rows = (1..).zip(text.lines().map(|line| fields(without_comment(line))));
    let rows = rows.filter(|(_, fields)| fields.iter().any(|field| !field.is_empty()));
    // A title, or a spreadsheet's `sep=;`, may stand above a header that names the columns.
    let mut wordy = rows.clone().take_while(|(_, fields)| fields.iter().all(|field| finite(field).is_none()));
    let titles = wordy.position(|(_, fields)| places_of_columns(&fields).len() == COLUMNS.len());
    let mut rows = rows.skip(titles.unwrap_or(0)).peekable();
    let columns = match rows.next_if(|(_, fields)| is_header(fields)) {
        Some((line, names)) => columns_named(&names).map_err(|cause| (line, cause))?,
        None => IN_ORDER,
    };
    rows.map(|(line, fields)| {
        let [sx, sy, sz, gx, gy, gz] =
            numbers(&fields, columns).map_err(|cause| (line, format!("{cause}; {EXPECTED}")))?;
        Ok(Trip { line, start: Point3::new(sx, sy, sz), goal: Point3::new(gx, gy, gz) })
    })
    .collect()
}

fn without_comment(line: &str) -> &str {
    let mut marks = line.match_indices('#').map(|(at, _)| at);
    &line[..marks.find(|&at| !FAILED_CELLS.iter().any(|cell| line[at..].starts_with(cell))).unwrap_or(line.len())]
}

/// A line has one kind of separator, so that `1,5 0 2` is refused and not read as four numbers.
fn fields(line: &str) -> Vec<&str> {
    let words: Vec<&str> = line.split_whitespace().collect();
    let first_ends_with = |mark| line.split_once(mark).is_some_and(|(first, _)| first.split_whitespace().count() <= 1);
    let table = ['\t', ';', ','].into_iter().map(|separator| cells(line, separator)).find(|cells| is_row(cells));
    let fields = table.unwrap_or_else(|| match words[..] {
        // Tabs alone come from a spreadsheet, where two in a row are an empty cell. With spaces, they only align.
        _ if line.contains('\t') && !line.trim_end().contains(' ') => cells(line, '\t'),
        _ if first_ends_with(';') => cells(line, ';'),
        [from, to] if words.iter().all(|point| point.split(',').count() == 3) => {
            from.split(',').chain(to.split(',')).collect()
        }
        _ if first_ends_with(',') => cells(line, ','),
        _ => words,
    });
    fields.into_iter().map(|field| field.trim().trim_matches('"')).collect()
}

/// Splits a line, but not between double quotes.
fn cells(line: &str, separator: char) -> Vec<&str> {
    let mut is_quoted = false;
    let ends_a_cell = |letter| {
        is_quoted ^= letter == '"';
        letter == separator && !is_quoted
    };
    line.split(ends_a_cell).collect()
}

/// Whether cells are a spreadsheet's row, which may have names with spaces, and not numbers that spaces separate.
fn is_row(cells: &[&str]) -> bool {
    let begins_with_two_numbers = |cell: &&str| cell.split_whitespace().take(2).filter_map(finite).count() == 2;
    cells.len() >= COLUMNS.len() && !cells[..COLUMNS.len()].iter().any(begins_with_two_numbers)
}

fn is_header(fields: &[&str]) -> bool {
    let is_name = |field: &str| field.starts_with(char::is_alphabetic) && field.parse::<f32>().is_err();
    (fields.len() >= COLUMNS.len() || !places_of_columns(fields).is_empty())
        && fields.iter().all(|field| field.is_empty() || is_name(field))
}

fn places_of_columns(names: &[&str]) -> Vec<usize> {
    COLUMNS.iter().filter_map(|column| names.iter().position(|name| name.eq_ignore_ascii_case(column))).collect()
}

/// Where a header puts the six columns. With other names than ours, it must have no more than the six.
fn columns_named(names: &[&str]) -> Result<[usize; 6], String> {
    match <[usize; 6]>::try_from(places_of_columns(names)) {
        Ok(columns) => Ok(columns),
        Err(found) if found.is_empty() && names.len() == COLUMNS.len() => Ok(IN_ORDER),
        Err(_) => Err(format!("the header doesn't say which columns to read; name them {}", COLUMNS.join(" "))),
    }
}

fn numbers(fields: &[&str], columns: [usize; 6]) -> Result<[f32; 6], String> {
    let mut numbers = [0.0; 6];
    for (number, column) in numbers.iter_mut().zip(columns) {
        let field = fields.get(column).ok_or_else(|| format!("there are only {} columns", fields.len()))?;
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
            "1,2,3 -4,5.5,6",
            "sx ,sy ,sz ,gx ,gy ,gz \n1 , 2 , 3 , -4 , 5.5 , 6",
            ",GX,GY,GZ,SX,SY,SZ\n0,-4,5.5,6,1,2,3",
            "x1\ty1\tz1\tx2\ty2\tz2\n1\t2\t3\t-4\t5.5\t6",
            "# from the gate\n\n  1\t2  3 -4 5.5 6e0  # to the keep\r\n\r\n",
            "the name\tsx\tsy\tsz\tgx\tgy\tgz\ngate 2\t1\t2\t3\t-4\t5.5\t6",
            "name,id,sx,sy,sz,gx,gy,gz\n\"gate, north\",7,1,2,3,-4,5.5,6",
            "name;sx;sy;sz;gx;gy;gz\nnorth gate;1;2;3;-4;5.5;6",
            "1 2 3\t\t\t\t\t-4 5.5 6",
            "sep=;\nMorning rush;;\n;;\nsx;sy;sz;gx;gy;gz\n1;2;3;-4;5.5;6",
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
            ("1\t2\t\t4\t5\t6\t7", 1, "column 3 is \"\""),
            ("1\t2\t\t4\t5\t6\t7 guards", 1, "column 3 is \"\""),
            ("#REF!,2,3,4,5,6", 1, "column 1 is \"#REF!\""),
            ("id x1 y1 z1 x2 y2 z2\n0 1 2 3 4 5 6", 1, "which columns"),
            ("sx,sy,sz,gx,gy\n1,2,3,4,5", 1, "name them sx sy sz gx gy gz"),
            ("not a table", 1, "column 1"),
        ] {
            let error = parse(text).unwrap_err();
            assert!(error.0 == line && error.1.contains(cause), "{text:?}: {error:?}");
        }
    }
}
