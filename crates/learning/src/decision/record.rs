//! The stored forms of a tree and of its examples. A tree is its nodes in preorder, so it has no index that could point
//! astray.

use serde::{Deserialize, Serialize};
use throng_store::Section;

use super::examples::Schema;
use super::{DecisionTree, Examples, Feature, Node, Question, TreeSettings, Verdict};
use crate::error::{check_count, check_index, require};
use crate::{LearnError, record};

const TREE: Section = Section::new(*b"LDEC", 1);
const EXAMPLES: Section = Section::new(*b"LEXA", 1);

#[derive(Serialize, Deserialize)]
struct SchemaRecord {
    features: Vec<(String, Option<Vec<String>>)>,
    classes: Vec<String>,
}

#[derive(Serialize, Deserialize)]
enum NodeRecord {
    Leaf { class: usize, examples: usize, agreeing: usize },
    Fork { feature: usize, value: f32 },
}

#[derive(Serialize, Deserialize)]
struct TreeRecord {
    schema: SchemaRecord,
    max_depth: usize,
    min_examples: usize,
    pruning: f32,
    min_agreement: f32,
    nodes: Vec<NodeRecord>,
}

#[derive(Serialize, Deserialize)]
struct ExamplesRecord {
    schema: SchemaRecord,
    capacity: usize,
    cases: Vec<(Vec<f32>, u8)>,
}

impl SchemaRecord {
    fn of(schema: &Schema) -> Self {
        let features = schema.features.iter().map(|feature| (feature.name.clone(), feature.values.clone())).collect();
        Self { features, classes: schema.classes.clone() }
    }

    fn restore(self) -> Result<Schema, LearnError> {
        Schema::new(self.features.into_iter().map(|(name, values)| Feature { name, values }).collect(), self.classes)
    }
}

impl DecisionTree {
    /// The tree, with its names and settings, as a versioned, checksummed file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let TreeSettings { max_depth, min_examples, pruning, min_agreement } = self.settings;
        let (schema, mut nodes) = (SchemaRecord::of(&self.schema), Vec::new());
        flatten(&self.root, &mut nodes);
        record::write(TREE, &TreeRecord { schema, max_depth, min_examples, pruning, min_agreement, nodes })
    }

    /// Loads what [`to_bytes`](Self::to_bytes) gave, and checks all of it.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LearnError> {
        let TreeRecord { schema, max_depth, min_examples, pruning, min_agreement, nodes } = record::read(TREE, bytes)?;
        let settings = TreeSettings { max_depth, min_examples, pruning, min_agreement };
        settings.check()?;
        let (schema, mut nodes) = (schema.restore()?, nodes.into_iter());
        let root = unflatten(&mut nodes, &schema, max_depth)?;
        require(nodes.next().is_none(), "the stored tree has nodes left over")?;
        Ok(Self { schema, settings, root })
    }
}

fn flatten(node: &Node, records: &mut Vec<NodeRecord>) {
    match *node {
        Node::Leaf(Verdict { class, examples, agreeing }) => {
            records.push(NodeRecord::Leaf { class, examples, agreeing });
        }
        Node::Fork(Question { feature, value }, ref branches) => {
            records.push(NodeRecord::Fork { feature, value });
            branches.iter().for_each(|branch| flatten(branch, records));
        }
    }
}

fn unflatten(records: &mut std::vec::IntoIter<NodeRecord>, schema: &Schema, depth: usize) -> Result<Node, LearnError> {
    match records.next() {
        Some(NodeRecord::Leaf { class, examples, agreeing }) => {
            check_index("a stored class", class, schema.classes.len())?;
            check_count("the number of a leaf's examples that agree", agreeing, 1..=examples)?;
            Ok(Node::Leaf(Verdict { class, examples, agreeing }))
        }
        Some(NodeRecord::Fork { feature, value }) => {
            require(depth > 0, "the stored tree is deeper than its settings allow")?;
            check_index("a stored feature", feature, schema.features.len())?;
            schema.features[feature].check_value(value)?;
            let branches = [unflatten(records, schema, depth - 1)?, unflatten(records, schema, depth - 1)?];
            Ok(Node::Fork(Question { feature, value }, Box::new(branches)))
        }
        None => Err(LearnError::Inconsistent("the stored tree lacks a branch".to_owned())),
    }
}

impl Examples {
    /// The cases, with their names, as a versioned, checksummed file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let cases = self.cases.iter().map(|(values, class)| (values.to_vec(), *class)).collect();
        record::write(
            EXAMPLES,
            &ExamplesRecord { schema: SchemaRecord::of(&self.schema), capacity: self.capacity, cases },
        )
    }

    /// Loads what [`to_bytes`](Self::to_bytes) gave, and checks all of it.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LearnError> {
        let ExamplesRecord { schema, capacity, cases } = record::read(EXAMPLES, bytes)?;
        let mut examples = Self::of_schema(schema.restore()?, capacity)?;
        check_count("the number of stored cases", cases.len(), 0..=capacity)?;
        cases.iter().try_for_each(|(values, class)| examples.push(values, usize::from(*class)))?;
        Ok(examples)
    }
}
