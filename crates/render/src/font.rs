//! A font of pen strokes, so that labels need no texture and no pipeline of their own.

/// A glyph is 2 cells wide and 4 high, and a gap follows it.
const ADVANCE: f32 = 3.2;
const GLYPH_WIDTH: f32 = 2.0;

/// The width of a line of text, in cells.
pub(crate) fn width(text: &str) -> f32 {
    (text.chars().count() as f32 - 1.0) * ADVANCE + GLYPH_WIDTH
}

/// The ends of each stroke of a line of text, in cells right and up from its bottom left corner.
pub(crate) fn strokes(text: &str) -> impl Iterator<Item = [[f32; 2]; 2]> {
    text.chars().enumerate().flat_map(|(place, character)| {
        let point = move |[x, y]: [u8; 2]| [place as f32 * ADVANCE + f32::from(x - b'0'), f32::from(y - b'0')];
        let polylines = glyph(character).split_whitespace().map(|polyline| polyline.as_bytes().as_chunks().0);
        polylines.flat_map(move |points| points.windows(2).map(move |ends| [point(ends[0]), point(ends[1])]))
    })
}

/// Polylines with spaces between them. Each point is two digits: its column, then its row from the bottom.
fn glyph(character: char) -> &'static str {
    match character.to_ascii_uppercase() {
        ' ' => "",
        'A' => "0003142320 0222",
        'B' => "00041423122110 0010 0212",
        'C' => "241403011020",
        'D' => "00041423211000",
        'E' => "24040020 0212",
        'F' => "240400 0212",
        'G' => "2414030110202212",
        'H' => "0004 2024 0222",
        'I' => "0424 1410 0020",
        'J' => "24211001",
        'K' => "0004 240220",
        'L' => "040020",
        'M' => "0004122420",
        'N' => "00042024",
        'O' => "01031423211001",
        'P' => "000414231202",
        'Q' => "01031423211001 1120",
        'R' => "000414231202 1220",
        'S' => "241403211000",
        'T' => "0424 1410",
        'U' => "04002024",
        'V' => "041024",
        'W' => "0400122024",
        'X' => "0024 0420",
        'Y' => "041224 1210",
        'Z' => "04240020",
        '0' => "0004242000 0123",
        '1' => "031410 0020",
        '2' => "031423010020",
        '3' => "04242000 1222",
        '4' => "040222 2420",
        '5' => "24040212211000",
        '6' => "240400202202",
        '7' => "042410",
        '8' => "0004242000 0222",
        '9' => "002024040222",
        '.' => "1010",
        ',' => "1100",
        ':' => "1111 1313",
        '!' => "1412 1010",
        '?' => "03142312 1010",
        '\'' => "1413",
        '-' => "0222",
        '+' => "0222 1113",
        '=' => "0121 0323",
        '*' => "0123 0321",
        '/' => "0024",
        '%' => "0024 0404 2020",
        '_' => "0020",
        '|' => "1014",
        '(' => "24131120",
        ')' => "04131100",
        '[' => "24141020",
        ']' => "04141000",
        '<' => "230221",
        '>' => "032201",
        '°' => "0304141303",
        _ => "0004242000",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_glyph_stays_in_its_cell() {
        for character in (' '..='ÿ').map(String::from) {
            assert!(strokes(&character).flatten().all(|[x, y]| x <= GLYPH_WIDTH && y <= 4.0), "{character}");
        }
    }

    #[test]
    fn letters_and_digits_can_be_told_apart() {
        let glyphs: std::collections::BTreeSet<_> = ('A'..='Z').chain('0'..='9').chain(['§']).map(glyph).collect();
        assert_eq!(glyphs.len(), 37);
    }

    #[test]
    fn text_is_as_wide_as_its_strokes() {
        assert_eq!(strokes("hello").flatten().map(|[x, _]| x).fold(0.0, f32::max), width("hello"));
    }
}
