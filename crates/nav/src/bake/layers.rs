//! Splits a tile's floors into layers: connected pieces that don't pass over themselves, and so are plain shapes in
//! plan. Layers grow by whole runs along X, which makes each cut between two of them a straight line.

use std::collections::VecDeque;
use std::ops::Range;

use super::floors::Floors;
use super::heightfield::{Heightfield, NONE};
use super::window::{EAST, NORTH, SOUTH, WEST, Window};
use crate::plan::Lattice;

/// Floors that follow one another along X.
struct Run {
    start: Lattice,
    /// Its part of [`Layers::members`].
    members: Range<usize>,
    is_taken: bool,
}

#[derive(Default)]
pub(super) struct Layers {
    runs: Vec<Run>,
    members: Vec<u32>,
    run_of_floor: Vec<u32>,
    /// The current layer's floor in each cell.
    floor_at: Vec<u32>,
    /// The current layer's runs.
    taken: Vec<u32>,
    frontier: VecDeque<u32>,
    next_seed: usize,
}

impl Layers {
    pub(super) fn start(&mut self, heightfield: &Heightfield, floors: &Floors, window: &Window) {
        self.runs.clear();
        self.members.clear();
        self.taken.clear();
        self.next_seed = 0;
        self.run_of_floor.clear();
        self.run_of_floor.resize(heightfield.spans.len(), NONE);
        self.floor_at.clear();
        self.floor_at.resize(window.cell_count(), NONE);

        let [columns, rows] = window.core.clone();
        for z in rows {
            for x in columns.clone() {
                for (floor, _) in heightfield.column(window.index([x, z])) {
                    if floors.has_room(floor) && self.run_of_floor[floor as usize] == NONE {
                        self.add_run([x, z], floor, columns.end, floors);
                    }
                }
            }
        }
    }

    fn add_run(&mut self, start: Lattice, mut floor: u32, end_column: i32, floors: &Floors) {
        let first = self.members.len();
        for _ in start[0]..end_column {
            self.run_of_floor[floor as usize] = self.runs.len() as u32;
            self.members.push(floor);
            floor = floors.link(floor, EAST);
            if !floors.has_room(floor) {
                break;
            }
        }
        self.runs.push(Run { start, members: first..self.members.len(), is_taken: false });
    }

    /// Grows a layer from the first run that is in none yet.
    pub(super) fn next<'a>(
        &'a mut self,
        heightfield: &'a Heightfield,
        floors: &'a Floors,
        window: &'a Window,
    ) -> Option<Layer<'a>> {
        for run in self.taken.drain(..).map(|run| &self.runs[run as usize]) {
            self.floor_at[window.index(run.start)..][..run.members.len()].fill(NONE);
        }
        self.next_seed += self.runs[self.next_seed..].iter().position(|run| !run.is_taken)?;
        self.frontier.push_back(self.next_seed as u32);
        while let Some(run) = self.frontier.pop_front() {
            if !self.runs[run as usize].is_taken && self.fits(&self.runs[run as usize], floors, window) {
                self.take(run, floors, window);
            }
        }
        Some(Layer { layers: self, heightfield, floors, window })
    }

    /// Whether a run's cells are free, and every floor of the layer that it would touch is one that it is linked to.
    fn fits(&self, run: &Run, floors: &Floors, window: &Window) -> bool {
        let (cell, members) = (window.index(run.start), &self.members[run.members.clone()]);
        let with_ends = &self.floor_at[window.beside(cell, WEST)..][..members.len() + 2];
        let agrees_with = |direction| {
            let row = &self.floor_at[window.beside(cell, direction)..];
            members.iter().zip(row).all(|(&floor, &other)| other == NONE || other == floors.link(floor, direction))
        };
        with_ends.iter().fold(NONE, |all, floor| all & floor) == NONE && agrees_with(NORTH) && agrees_with(SOUTH)
    }

    fn take(&mut self, index: u32, floors: &Floors, window: &Window) {
        let run = &mut self.runs[index as usize];
        run.is_taken = true;
        let (cell, members) = (window.index(run.start), &self.members[run.members.clone()]);
        self.floor_at[cell..][..members.len()].copy_from_slice(members);
        self.taken.push(index);

        for direction in [NORTH, SOUTH] {
            let mut last = NONE;
            for (&floor, &beside) in members.iter().zip(&self.floor_at[window.beside(cell, direction)..]) {
                if beside != NONE {
                    continue;
                }
                let other = self.run_of_floor.get(floors.link(floor, direction) as usize).copied().unwrap_or(NONE);
                if other != last && other != NONE {
                    self.frontier.push_back(other);
                    last = other;
                }
            }
        }
    }
}

/// One layer, with the floors that it is made of.
pub(super) struct Layer<'a> {
    layers: &'a Layers,
    heightfield: &'a Heightfield,
    pub floors: &'a Floors,
    pub window: &'a Window,
}

impl Layer<'_> {
    /// The layer's floor in a cell, or [`NONE`].
    #[inline]
    pub(super) fn floor_at(&self, cell: Lattice) -> u32 {
        self.layers.floor_at[self.window.index(cell)]
    }

    #[inline]
    pub(super) fn ground(&self, floor: u32) -> f32 {
        self.heightfield.spans[floor as usize].ground
    }

    /// The cells that have none of the layer to their west.
    pub(super) fn western_cells(&self) -> impl Iterator<Item = Lattice> {
        self.runs().map(|run| run.start)
    }

    /// Its height, if that is the same everywhere.
    pub(super) fn level(&self) -> Option<f32> {
        let members = |run: &Run| &self.layers.members[run.members.clone()];
        let height = self.ground(*members(self.runs().next()?).first()?);
        self.runs().all(|run| members(run).iter().all(|&floor| self.ground(floor) == height)).then_some(height)
    }

    fn runs(&self) -> impl Iterator<Item = &Run> {
        self.layers.taken.iter().map(|&run| &self.layers.runs[run as usize])
    }
}
