use std::ops::Range;

use throng_math::{Point3, Vector3};

use super::statements::{Statement, number, pieces, statements, words};
use crate::context::Context;
use crate::error::{Fault, Result, fault};
use crate::text::excerpt;

/// How much text one job parses.
const PIECE_BYTES: usize = 256 << 10;

/// Statements that are in the format and say nothing about a level's surfaces.
const IGNORED: [&str; 12] =
    ["s", "l", "p", "vp", "mg", "lod", "usemap", "maplib", "bevel", "c_interp", "d_interp", "shadow_obj"];

/// All that an OBJ file says, with every index in range and counted from 0.
#[derive(Default)]
pub(super) struct Obj {
    pub(super) positions: Vec<Point3<f32>>,
    /// One for each position, as written: sRGB, from 0 to either 1 or 255.
    pub(super) colors: Vec<Option<[f32; 3]>>,
    pub(super) uvs: Vec<[f32; 2]>,
    pub(super) normals: Vec<Vector3<f32>>,
    pub(super) corners: Vec<Corner>,
    pub(super) faces: Vec<Face>,
    pub(super) libraries: Names,
    pub(super) materials: Names,
    pub(super) objects: Names,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Corner {
    pub(super) position: u32,
    pub(super) uv: Option<u32>,
    pub(super) normal: Option<u32>,
}

pub(super) struct Face {
    pub(super) line: usize,
    /// Three or more.
    pub(super) corners: Range<usize>,
}

/// The names that one kind of statement gives, each with its line, in order.
#[derive(Default)]
pub(super) struct Names(pub(super) Vec<(usize, String)>);

impl Names {
    /// The name in force on a line.
    pub(super) fn at(&self, line: usize) -> Option<&str> {
        self.0[..self.0.partition_point(|(start, _)| *start < line)].last().map(|(_, name)| name.as_str())
    }
}

/// How many positions, texture coordinates and normals there are.
type Counts = [usize; 3];

/// A piece of the file, whose faces can't be resolved until the lengths of the other pieces are known.
#[derive(Default)]
struct Piece {
    /// Everything but the faces.
    lists: Obj,
    /// Each face, with the counts in this piece before it, from which its negative indices go back.
    faces: Vec<(Face, Counts)>,
    /// Indices as written; 0 for one that is left out.
    corners: Vec<[i32; 3]>,
    first_skipped: Option<Fault>,
}

impl Obj {
    pub(super) fn parse(text: &str, context: &mut Context<'_>) -> Result<Self> {
        let pieces = context.jobs.map(&pieces(text, PIECE_BYTES), |&(text, line)| Piece::parse(text, line));
        let mut pieces = pieces.into_iter().collect::<Result<Vec<_>>>()?;
        if let Some(skipped) = pieces.iter_mut().find_map(|piece| piece.first_skipped.take()) {
            context.warn(skipped);
        }

        let totals = pieces.iter().fold([0; 3], |totals, piece| add(totals, piece.lists.counts()));
        let (mut obj, mut first_dangling) = (Self::default(), None);
        for piece in pieces {
            for (face, counts) in &piece.faces {
                let resolver = Resolver { before: add(obj.counts(), *counts), totals, line: face.line };
                let start = obj.corners.len();
                for &written in &piece.corners[face.corners.clone()] {
                    obj.corners.push(resolver.corner(written, &mut first_dangling)?);
                }
                obj.faces.push(Face { line: face.line, corners: start..obj.corners.len() });
            }
            obj.append_lists(piece.lists);
        }
        if let Some(dangling) = first_dangling {
            context.warn(Fault { cause: format!("{}; it and any like it are ignored", dangling.cause), ..dangling });
        }
        Ok(obj)
    }

    fn counts(&self) -> Counts {
        [self.positions.len(), self.uvs.len(), self.normals.len()]
    }

    fn append_lists(&mut self, other: Self) {
        self.positions.extend(other.positions);
        self.colors.extend(other.colors);
        self.uvs.extend(other.uvs);
        self.normals.extend(other.normals);
        self.libraries.0.extend(other.libraries.0);
        self.materials.0.extend(other.materials.0);
        self.objects.0.extend(other.objects.0);
    }
}

impl Piece {
    fn parse(text: &str, first_line: usize) -> Result<Self> {
        let mut piece = Self::default();
        for statement in statements(text, first_line) {
            piece.add(&statement).map_err(|fault| fault.on_line(statement.line))?;
        }
        Ok(piece)
    }

    fn add(&mut self, statement: &Statement<'_>) -> Result<()> {
        let (keyword, rest) = statement.split();
        let name = || (statement.line, rest.to_owned());
        match keyword {
            "v" => self.add_vertex(rest)?,
            "f" => self.add_face(rest, statement.line)?,
            "vt" => {
                let [u, v] = numbers_or_zeros(rest);
                self.lists.uvs.push([u, 1.0 - v]);
            }
            "vn" => self.lists.normals.push(numbers_or_zeros::<3>(rest).into()),
            "mtllib" => self.lists.libraries.0.push(name()),
            "usemtl" => self.lists.materials.0.push(name()),
            "o" | "g" => self.lists.objects.0.push(name()),
            _ if IGNORED.contains(&keyword) || self.first_skipped.is_some() => {}
            _ => {
                let warning = fault!("{} is not understood; it and any other such lines are skipped", excerpt(keyword));
                self.first_skipped = Some(warning.on_line(statement.line));
            }
        }
        Ok(())
    }

    fn add_vertex(&mut self, text: &str) -> Result<()> {
        let mut words = words(text);
        let mut coordinate = || {
            let word = words.next().ok_or_else(|| fault!("a vertex needs three coordinates"))?;
            number(word).ok_or_else(|| fault!("the coordinate {} is not a finite number", excerpt(word)))
        };
        self.lists.positions.push(Point3::new(coordinate()?, coordinate()?, coordinate()?));
        let mut channel = || words.next().and_then(number);
        self.lists.colors.push(channel().zip(channel()).zip(channel()).map(|((red, green), blue)| [red, green, blue]));
        Ok(())
    }

    fn add_face(&mut self, text: &str, line: usize) -> Result<()> {
        let start = self.corners.len();
        for word in words(text) {
            let mut indices = [0; 3];
            for (index, digits) in indices.iter_mut().zip(word.split('/')).filter(|(_, digits)| !digits.is_empty()) {
                *index =
                    digits.parse().map_err(|_| fault!("{} is not a face's corner, such as 7/2/1", excerpt(word)))?;
            }
            self.corners.push(indices);
        }
        match self.corners.len() - start {
            3.. => self.faces.push((Face { line, corners: start..self.corners.len() }, self.lists.counts())),
            count if self.first_skipped.is_none() => {
                self.first_skipped = Some(fault!("a face with {count} corners is skipped").on_line(line));
            }
            _ => {}
        }
        Ok(())
    }
}

/// Turns one face's indices, which count from 1 or back from the face, into ones that count from 0.
struct Resolver {
    before: Counts,
    totals: Counts,
    line: usize,
}

impl Resolver {
    /// A face can do without a texture coordinate or a normal, so the first that is out of range is only noted.
    fn corner(&self, [position, uv, normal]: [i32; 3], first_dangling: &mut Option<Fault>) -> Result<Corner> {
        let mut optional = |list, written| {
            let index = self.index(list, written);
            if index.is_none() && written != 0 {
                first_dangling.get_or_insert_with(|| self.out_of_range(list, written));
            }
            index
        };
        Ok(Corner {
            position: self.index(0, position).ok_or_else(|| self.out_of_range(0, position))?,
            uv: optional(1, uv),
            normal: optional(2, normal),
        })
    }

    fn index(&self, list: usize, written: i32) -> Option<u32> {
        let steps = written.unsigned_abs() as usize;
        let index = if written < 0 { self.before[list].checked_sub(steps) } else { steps.checked_sub(1) };
        index.filter(|&index| index < self.totals[list]).map(|index| index as u32)
    }

    fn out_of_range(&self, list: usize, written: i32) -> Fault {
        let kind = ["vertex", "texture coordinate", "normal"][list];
        let fault = match written {
            ..0 => fault!("face uses {kind} {written}, but there are {} before it", self.before[list]),
            0 => fault!("face uses {kind} 0, but they are counted from 1"),
            1.. => fault!("face uses {kind} {written}, but there are {}", self.totals[list]),
        };
        fault.on_line(self.line)
    }
}

fn add(a: Counts, b: Counts) -> Counts {
    [0, 1, 2].map(|list| a[list] + b[list])
}

/// Exporters write `nan` and `-1.#IND` for the normals and texture coordinates of slivers, which does no harm.
fn numbers_or_zeros<const N: usize>(text: &str) -> [f32; N] {
    let mut words = words(text);
    [(); N].map(|()| words.next().and_then(number).unwrap_or(0.0))
}
