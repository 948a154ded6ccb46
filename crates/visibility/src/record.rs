//! Cells, portals and the PVS as a section of a stored file.

use serde::{Deserialize, Serialize};
use throng_store::{Reader, Section, StoreError, Writer};

use crate::brush::REACH;
use crate::geometry::Plane;
use crate::graph::Enclosure;
use crate::pvs::Rows;
use crate::tree::{Link, MAX_DEPTH, NOWHERE, Node, Tree};
use crate::{Portal, Visibility};

const TAG: &str = "VISI";
const SECTION: Section = Section::new(*b"VISI", 1);

#[derive(Clone, Serialize, Deserialize)]
struct Record {
    tolerance: f64,
    cell_count: u32,
    nodes: Vec<([f32; 4], [Link; 2])>,
    root: Link,
    portals: Vec<PortalRecord>,
    is_sealed: bool,
    leak: Option<Vec<[f32; 3]>>,
    pvs: Option<(Vec<u64>, Vec<u8>)>,
}

#[derive(Clone, Serialize, Deserialize)]
struct PortalRecord {
    plane: [f32; 4],
    corners: Vec<[f32; 3]>,
    cells: [u32; 2],
    door: Option<u32>,
}

impl Visibility {
    /// It as a file, with its PVS if it has one yet.
    pub fn to_bytes(&self) -> Vec<u8> {
        let portal = |portal: &Portal| PortalRecord {
            plane: portal.plane.to_f32(),
            corners: portal.corners().map(Into::into).collect(),
            cells: portal.cells,
            door: portal.door,
        };
        let record = Record {
            tolerance: self.tolerance,
            cell_count: self.cell_count() as u32,
            nodes: self.tree.nodes.iter().map(|node| (node.plane.to_f32(), node.children)).collect(),
            root: self.tree.root,
            portals: self.portals.iter().map(portal).collect(),
            is_sealed: self.enclosure == Enclosure::Sealed,
            leak: self.leak().map(|way| way.iter().map(|&point| point.into()).collect()),
            pvs: self.pvs.get().map(|rows| (rows.masks.clone(), rows.bytes.clone())),
        };
        Writer::new().add(SECTION, &record).expect("plain numbers and lists can always be stored").finish()
    }

    /// Reads what [`to_bytes`](Self::to_bytes) gave. Whatever the bytes are, no use of the result panics or hangs.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, StoreError> {
        let record: Record = Reader::new(bytes)?.read(SECTION)?;
        record.restore().map_err(|cause| StoreError::Malformed { tag: TAG.to_owned(), cause: cause.to_owned() })
    }
}

impl Record {
    fn restore(self) -> Result<Visibility, &'static str> {
        self.check_numbers()?;
        self.check_tree()?;
        let nodes = self.nodes.into_iter().map(|(plane, children)| Node { plane: Plane::from_f32(plane), children });
        let portals = self.portals.into_iter().map(|PortalRecord { plane, corners, cells, door }| Portal {
            plane: Plane::from_f32(plane),
            corners: corners.into_iter().map(Into::into).collect(),
            cells,
            door,
        });
        let tree = Tree { nodes: nodes.collect(), root: self.root };
        let mut visibility = Visibility::new(tree, self.cell_count as usize, portals.collect(), self.tolerance);
        visibility.enclosure = match self.leak {
            Some(way) => Enclosure::Leaking(way.into_iter().map(Into::into).collect()),
            None if self.is_sealed => Enclosure::Sealed,
            None => Enclosure::Open,
        };
        if let Some((masks, bytes)) = self.pvs {
            let rows = Rows::from_parts(self.cell_count as usize, masks, bytes);
            visibility.pvs = rows.ok_or("the visible sets don't fit the cells")?.into();
        }
        Ok(visibility)
    }

    fn check_numbers(&self) -> Result<(), &'static str> {
        /// Rooms that others overlap entirely have no leaf. There may be this many of them.
        const MOST_UNUSED_CELLS: usize = 1 << 12;

        let in_range = |values: &[f32]| values.iter().all(|&value| f64::from(value).abs() <= 4.0 * REACH);
        let is_plane =
            |plane: &[f32; 4]| in_range(plane) && (Plane::from_f32(*plane).normal.length() - 1.0).abs() < 1e-3;
        let is_sound = |portal: &PortalRecord| {
            is_plane(&portal.plane)
                && in_range(portal.corners.as_flattened())
                && portal.cells.iter().all(|&cell| cell < self.cell_count)
        };
        let most_cells = self.nodes.len() + 2 * self.portals.len() + MOST_UNUSED_CELLS;
        let checks = [
            (self.tolerance > 0.0 && self.tolerance < 1.0, "the tolerance is out of range"),
            (self.cell_count as usize <= most_cells, "there are more cells than places for them"),
            (self.nodes.iter().all(|(plane, _)| is_plane(plane)), "a plane is out of range"),
            (self.portals.iter().all(is_sound), "a portal is out of range"),
            (self.leak.iter().all(|way| in_range(way.as_flattened())), "the leak is out of range"),
        ];
        checks.into_iter().try_for_each(|(holds, fault)| if holds { Ok(()) } else { Err(fault) })
    }

    /// Each node must come before its one parent, and not be too deep.
    fn check_tree(&self) -> Result<(), &'static str> {
        let mut heights: Vec<Option<usize>> = Vec::with_capacity(self.nodes.len());
        let claim = |link: Link, heights: &mut [Option<usize>]| match link {
            Link::Leaf(cell) if cell < self.cell_count || cell == NOWHERE => Ok(0),
            Link::Leaf(_) => Err("a leaf is in a cell that doesn't exist"),
            Link::Node(node) => heights.get_mut(node as usize).and_then(Option::take).ok_or("the nodes make no tree"),
        };
        for &(_, [front, back]) in &self.nodes {
            let height = 1 + claim(front, &mut heights)?.max(claim(back, &mut heights)?);
            heights.push(Some(height));
        }
        if claim(self.root, &mut heights)? <= MAX_DEPTH { Ok(()) } else { Err("the tree is too deep") }
    }
}
