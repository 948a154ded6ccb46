//! What a bake made, how long it took and what it found.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::time::Instant;

use anyhow::Result;
use serde::Serialize;
use throng_bake::Finding;
use throng_model::Level;
use throng_nav::NavMesh;
use throng_visibility::Visibility;

use crate::files;

/// A level of many roofs has an island on each. JSON has them all.
const FINDINGS_SHOWN: usize = 12;

#[derive(Default, Serialize)]
pub(super) struct Report {
    level: String,
    #[serde(rename = "up_to_date")]
    pub(super) is_up_to_date: bool,
    triangles: usize,
    doors: usize,
    #[serde(flatten)]
    pub(super) counts: Counts,
    seconds: BTreeMap<&'static str, f64>,
    /// The size in bytes of each file.
    written: BTreeMap<String, usize>,
    leaks: usize,
    traps: usize,
    islands: usize,
    findings: Vec<String>,
}

/// The sizes of whichever parts were baked.
#[derive(Default, Serialize)]
pub(crate) struct Counts {
    #[serde(skip_serializing_if = "Option::is_none")]
    navmesh: Option<NavMeshCounts>,
    #[serde(skip_serializing_if = "Option::is_none")]
    visibility: Option<VisibilityCounts>,
}

#[derive(Serialize)]
struct NavMeshCounts {
    polygons: usize,
    links: usize,
    /// In square metres.
    area: f32,
    agent_radius: f32,
    agent_height: f32,
    cell_size: f32,
}

#[derive(Serialize)]
struct VisibilityCounts {
    cells: usize,
    portals: usize,
}

impl Counts {
    pub(crate) fn of(navmesh: Option<&NavMesh>, visibility: Option<&Visibility>) -> Self {
        Self {
            navmesh: navmesh.map(|navmesh| NavMeshCounts {
                polygons: navmesh.polygon_count(),
                links: navmesh.links().count(),
                area: navmesh.regions().map(|region| navmesh.region_area(region)).sum(),
                agent_radius: navmesh.settings().agent_radius,
                agent_height: navmesh.settings().agent_height,
                cell_size: navmesh.settings().effective_cell_size(),
            }),
            visibility: visibility.map(|it| VisibilityCounts { cells: it.cell_count(), portals: it.portals().len() }),
        }
    }
}

impl Report {
    pub(super) fn new(level: String) -> Self {
        Self { level, ..Self::default() }
    }

    #[expect(clippy::disallowed_methods, reason = "the times are only reported")]
    pub(super) fn time<T>(&mut self, step: &'static str, work: impl FnOnce() -> T) -> T {
        let (start, result) = (Instant::now(), work());
        self.seconds.insert(step, start.elapsed().as_secs_f64());
        result
    }

    pub(super) fn describe(&mut self, level: &Level) {
        (self.triangles, self.doors) = (level.triangle_count(), level.doors().count());
        self.findings.extend(level.findings().iter().map(ToString::to_string));
    }

    pub(super) fn add_findings(&mut self, findings: &[Finding]) {
        for finding in findings {
            self.leaks += usize::from(matches!(finding, Finding::Leak { .. }));
            self.traps += usize::from(matches!(finding, Finding::Trap { .. }));
            self.islands += usize::from(matches!(finding, Finding::Island { .. }));
            self.findings.push(finding.to_string());
        }
    }

    /// Writes a file whole or not at all, and notes it.
    pub(super) fn write(&mut self, path: &Path, bytes: &[u8]) -> Result<()> {
        files::write(path, bytes)?;
        self.written.insert(path.display().to_string(), bytes.len());
        Ok(())
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(NavMeshCounts { polygons, links, area, agent_radius, agent_height, cell_size }) = &self.navmesh {
            writeln!(out, "agent      {agent_radius} m in radius, {agent_height} m tall")?;
            writeln!(out, "navmesh    {polygons} polygons, {links} links, {area:.0} m², in cells of {cell_size:.3} m")?;
        }
        self.visibility.iter().try_for_each(|it| writeln!(out, "visibility {} cells, {} portals", it.cells, it.portals))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { level, triangles, doors, counts, leaks, traps, islands, findings, .. } = self;
        if self.is_up_to_date && self.written.is_empty() {
            return writeln!(out, "{level} is up to date");
        }
        write!(out, "level      {level}\ngeometry   {triangles} triangles, {doors} doors\n{counts}")?;
        let times: Vec<String> = self.seconds.iter().map(|(step, seconds)| format!("{step} {seconds:.2} s")).collect();
        writeln!(out, "time       {}", times.join(", "))?;
        for (path, bytes) in &self.written {
            writeln!(out, "wrote      {path}, {} KiB", bytes.div_ceil(1024))?;
        }
        if counts.navmesh.is_some() {
            writeln!(out, "findings   leaks: {leaks}, traps: {traps}, islands: {islands}")?;
        }
        findings.iter().take(FINDINGS_SHOWN).try_for_each(|finding| writeln!(out, "- {finding}"))?;
        match findings.len().saturating_sub(FINDINGS_SHOWN) {
            0 => Ok(()),
            more => writeln!(out, "- and {more} more; --json lists them all"),
        }
    }
}
