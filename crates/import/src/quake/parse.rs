//! A map as it is written.

use super::entity::Entity;
use super::lexer::Lexer;
use super::polygon::Point;
use super::projection::Projection;
use crate::error::{Result, fault};
use crate::limits;

const ROUND: [char; 2] = ['(', ')'];
const SQUARE: [char; 2] = ['[', ']'];

pub(super) struct Map<'a> {
    pub(super) entities: Vec<Entity<'a>>,
    /// Quake 3 gives other meanings to some names and to the surface flags.
    pub(super) is_quake_3: bool,
}

pub(super) struct Brush<'a> {
    pub(super) line: usize,
    pub(super) sides: Vec<Side<'a>>,
}

pub(super) struct Side<'a> {
    /// On its plane, clockwise as seen from outside.
    pub(super) points: [Point; 3],
    pub(super) texture: &'a str,
    pub(super) projection: Projection,
    pub(super) content_flags: u32,
    pub(super) surface_flags: u32,
}

/// A curved surface of Quake 3.
pub(super) struct Patch<'a> {
    pub(super) texture: &'a str,
    /// Each control point is a position and texture coordinates. Both counts are odd, and at least 3.
    pub(super) rows: Vec<Vec<[f64; 5]>>,
}

/// Whether some text opens as a map does: with an entity, whose first key is followed by a quoted value.
pub(crate) fn is_map(head: &str) -> bool {
    let mut lexer = Lexer::new(head);
    lexer.accept('{') && lexer.quoted().is_ok() && lexer.peek() == Some('"')
}

pub(super) fn map(text: &str) -> Result<Map<'_>> {
    let mut lexer = Lexer::new(text);
    if lexer.next_word() == "Version" {
        return Err(fault!("this is a map of Doom 3 or Quake 4; export it as .obj from its editor"));
    }
    let mut entities = Vec::new();
    while lexer.peek().is_some() {
        entities.push(entity(&mut lexer)?);
    }
    let brushes = || entities.iter().flat_map(|entity| &entity.brushes);
    limits::BRUSH_SIDES.check(brushes().map(|brush| brush.sides.len()))?;
    let controls = entities.iter().flat_map(|entity| &entity.patches).flat_map(|patch| &patch.rows);
    limits::PATCH_POINTS.check(controls.map(Vec::len))?;

    let says_so = text.lines().take(2).any(|line| line.starts_with("// Format: Quake3"));
    let is_quake_3 =
        says_so || brushes().flat_map(|brush| &brush.sides).any(|side| side.texture.starts_with("common/"));
    Ok(Map { entities, is_quake_3 })
}

fn entity<'a>(lexer: &mut Lexer<'a>) -> Result<Entity<'a>> {
    let mut entity = Entity { line: lexer.line, ..Entity::default() };
    lexer.expect('{')?;
    while !lexer.accept('}') {
        match lexer.peek() {
            Some('"') => entity.properties.push((lexer.quoted()?, lexer.quoted()?)),
            Some('{') => primitive(lexer, &mut entity)?,
            _ => return Err(lexer.unexpected("a quoted key, a brush or `}`")),
        }
    }
    Ok(entity)
}

fn primitive<'a>(lexer: &mut Lexer<'a>, entity: &mut Entity<'a>) -> Result<()> {
    let line = lexer.line;
    lexer.expect('{')?;
    let kind = lexer.next_word();
    if !["brushDef", "patchDef2", "patchDef3"].contains(&kind) {
        entity.brushes.push(brush(lexer, line)?);
        return Ok(());
    }
    lexer.word();
    lexer.expect('{')?;
    if kind == "brushDef" {
        entity.brushes.push(brush(lexer, line)?);
    } else {
        entity.patches.push(patch(lexer, line)?);
    }
    lexer.expect('}')
}

fn brush<'a>(lexer: &mut Lexer<'a>, line: usize) -> Result<Brush<'a>> {
    let mut sides = Vec::new();
    while !lexer.accept('}') {
        if lexer.peek() != Some('(') {
            return Err(lexer.unexpected("a face or `}`"));
        }
        sides.push(side(lexer)?);
    }
    limits::SIDES_OF_A_BRUSH.check([sides.len()]).map_err(|fault| fault.on_line(line))?;
    Ok(Brush { line, sides })
}

fn side<'a>(lexer: &mut Lexer<'a>) -> Result<Side<'a>> {
    let points = [lexer.bracketed(ROUND)?, lexer.bracketed(ROUND)?, lexer.bracketed(ROUND)?].map(Point::from);
    let (texture, projection) = if lexer.accept('(') {
        let rows = [lexer.bracketed(ROUND)?, lexer.bracketed(ROUND)?];
        lexer.expect(')')?;
        (lexer.name()?, Projection::Matrix(rows))
    } else {
        (lexer.name()?, projection(lexer)?)
    };
    // Other games follow the flags with values that only their own compilers use.
    let extras: Vec<&str> = std::iter::from_fn(|| lexer.word()).collect();
    let flags = |word: &str| word.parse::<i64>().unwrap_or(0) as u32;
    let (content_flags, surface_flags) = match extras[..] {
        [contents, surface, _, ..] => (flags(contents), flags(surface)),
        _ => (0, 0),
    };
    Ok(Side { points, texture, projection, content_flags, surface_flags })
}

fn projection(lexer: &mut Lexer<'_>) -> Result<Projection> {
    if lexer.peek() == Some('[') {
        let axes = [lexer.bracketed(SQUARE)?, lexer.bracketed(SQUARE)?];
        let [_, across, down] = lexer.numbers()?;
        return Ok(Projection::Valve { axes, scale: [across, down] });
    }
    Ok(Projection::Standard { shift: lexer.numbers()?, degrees: lexer.number()?, scale: lexer.numbers()? })
}

fn patch<'a>(lexer: &mut Lexer<'a>, line: usize) -> Result<Patch<'a>> {
    let texture = lexer.name()?;
    // The sizes that stand here follow from the rows.
    lexer.expect('(')?;
    while lexer.word().is_some() {}
    lexer.expect(')')?;

    let mut rows = Vec::new();
    lexer.expect('(')?;
    while !lexer.accept(')') {
        let mut row = Vec::new();
        lexer.expect('(')?;
        while !lexer.accept(')') {
            row.push(lexer.bracketed(ROUND)?);
        }
        rows.push(row);
    }
    lexer.expect('}')?;

    let is_whole = |count: usize| count >= 3 && count % 2 == 1;
    if !(is_whole(rows.len()) && is_whole(rows[0].len()) && rows.iter().all(|row| row.len() == rows[0].len())) {
        return Err(fault!("a patch needs a grid of points that is odd and at least 3 both ways").on_line(line));
    }
    Ok(Patch { texture, rows })
}
