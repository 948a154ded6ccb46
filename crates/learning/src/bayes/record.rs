//! The stored form of a network. The order of elimination is worked out again on loading.

use serde::{Deserialize, Serialize};
use throng_store::Section;

use super::{BayesNet, Variable};
use crate::error::check_length;
use crate::{LearnError, record};

const SECTION: Section = Section::new(*b"LBAY", 1);

#[derive(Serialize, Deserialize)]
struct VariableRecord {
    name: String,
    states: usize,
    parents: Vec<usize>,
    given: Option<Vec<f32>>,
    trust: Option<f32>,
    counts: Vec<u32>,
}

impl BayesNet {
    /// The network, with all that it has counted, as a versioned, checksummed file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let records = self.tables.iter().map(|table| {
            let Variable { name, states, parents, given, trust } = table.variable.clone();
            VariableRecord { name, states, parents, given, trust, counts: table.counts.clone() }
        });
        record::write(SECTION, &records.collect::<Vec<_>>())
    }

    /// Loads what [`to_bytes`](Self::to_bytes) gave, and checks all of it.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LearnError> {
        let (mut variables, mut all_counts) = (Vec::new(), Vec::new());
        for VariableRecord { name, states, parents, given, trust, counts } in record::read::<Vec<_>>(SECTION, bytes)? {
            variables.push(Variable { name, states, parents, given, trust });
            all_counts.push(counts);
        }
        let mut network = Self::new(variables)?;
        for (table, counts) in network.tables.iter_mut().zip(all_counts) {
            check_length("stored counts", counts.len(), table.counts.len())?;
            table.counts = counts;
        }
        Ok(network)
    }
}
