use super::filled_lines;
use crate::error::{Result, fault};
use crate::text::excerpt;

/// The columns after the bucket and the map's name.
const NUMBERS: [&str; 7] = ["width", "height", "start_x", "start_y", "goal_x", "goal_y", "length"];
const EXPECTED: &str = "a line is: bucket map width height start_x start_y goal_x goal_y length";

/// One query on a grid.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scenario {
    /// Its line in the file, counted from 1.
    pub line: usize,
    /// The width and the height of the grid that it was made for.
    pub size: [u32; 2],
    /// A column and a row.
    pub start: [u32; 2],
    /// A column and a row.
    pub goal: [u32; 2],
    /// The length of the shortest path, as the file gives it.
    pub length: f64,
}

fn rows(text: &str) -> impl Iterator<Item = (usize, &str)> {
    filled_lines(text).filter(|(_, line)| !line.starts_with('#'))
}

fn is_version(line: &str) -> bool {
    line.get(.."version".len()).is_some_and(|word| word.eq_ignore_ascii_case("version"))
}

/// Whether some text starts as a list of scenarios does.
pub(crate) fn is_scenarios(text: &str) -> bool {
    rows(text).next().is_some_and(|(_, line)| is_version(line))
}

/// A version line may come anywhere, so that files can be joined.
pub(crate) fn parse(text: &str) -> Result<Vec<Scenario>> {
    let rows = rows(text).filter(|(_, line)| !is_version(line));
    let read = |(line, text)| scenario(line, text).map_err(|fault| fault!("{}; {EXPECTED}", fault.cause).on_line(line));
    rows.map(read).collect()
}

fn scenario(line: usize, text: &str) -> Result<Scenario> {
    // A map's name may hold spaces, so the numbers are counted from the first after it.
    let words: Vec<&str> = text.split_whitespace().take_while(|word| !word.starts_with('#')).collect();
    let is_number = |word: &str| word.parse::<f64>().is_ok();
    let spare = words.get(2..words.len().saturating_sub(NUMBERS.len())).unwrap_or_default();
    let name_end = spare.iter().rposition(|word| !is_number(word)).map_or(0, |last| last + 1);
    let numbers = words.get(2 + name_end..).unwrap_or_default();
    if numbers.len() != NUMBERS.len() {
        return Err(fault!("there are {} columns, not 9", words.len()));
    }
    let whole = |at: usize| {
        let number = numbers[at].parse::<f64>().ok().filter(|&number| f64::from(number as u32) == number);
        number.map(|number| number as u32).ok_or_else(|| fault!("{} is {}", NUMBERS[at], excerpt(numbers[at])))
    };
    let pair = |at: usize| -> Result<[u32; 2]> { Ok([whole(at)?, whole(at + 1)?]) };
    let (size, start, goal) = (pair(0)?, pair(2)?, pair(4)?);
    let length = numbers[6].replace(',', ".").parse().ok().filter(|length: &f64| length.is_finite());
    Ok(Scenario { line, size, start, goal, length: length.ok_or_else(|| fault!("length is {}", excerpt(numbers[6])))? })
}
