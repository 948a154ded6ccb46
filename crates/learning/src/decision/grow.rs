//! Growing a tree from the top by information gain, and pruning it from the bottom by description length.
//!
//! A tree is grown in full before it is pruned, so a question that gains nothing by itself stays if those under it do.

use super::examples::Schema;
use super::{Examples, Node, Question, TreeSettings, Verdict};

/// Bits. A smaller saving is rounding.
const NEGLIGIBLE: f64 = 1e-6;

/// An example's values and its class.
type Case<'a> = (&'a [f32], usize);

pub(super) fn tree(examples: &Examples, settings: &TreeSettings) -> Node {
    let cases: Vec<Case<'_>> =
        examples.cases.iter().map(|(values, class)| (&values[..], usize::from(*class))).collect();
    let n_log_n = (0..=cases.len()).map(|count| count as f64 * log2(count.max(1))).collect();
    Grower { schema: &examples.schema, settings, n_log_n }.grow(cases, 0).0
}

fn log2(count: usize) -> f64 {
    libm::log2(count as f64)
}

struct Grower<'a> {
    schema: &'a Schema,
    settings: &'a TreeSettings,
    n_log_n: Vec<f64>,
}

struct Split {
    question: Question,
    /// What it then takes to state the classes on both sides.
    bits: f64,
    /// How many questions could have been asked of its feature.
    rivals: usize,
}

impl Grower<'_> {
    /// The pruned tree for some cases, and the bits that it takes to state both it and their classes.
    fn grow(&self, cases: Vec<Case<'_>>, depth: usize) -> (Node, f64) {
        let mut counts = vec![0; self.schema.classes.len()];
        cases.iter().for_each(|case| counts[case.1] += 1);
        let class = (0..counts.len()).rev().max_by_key(|&class| counts[class]).unwrap_or(0);
        let verdict = Verdict { class, examples: cases.len(), agreeing: counts[class] };

        // A leaf names a class, and gives the share of each other one in it to the precision that its cases warrant.
        let pruning = f64::from(self.settings.pruning);
        let others = counts.iter().filter(|&&count| count > 0).count() - 1;
        let leaf_bits = 1.0 + log2(counts.len()) + 0.5 * others as f64 * log2(cases.len());
        let leaf = (Node::Leaf(verdict), self.class_bits(counts.iter().copied()) + pruning * leaf_bits);
        if others == 0 || depth == self.settings.max_depth {
            return leaf;
        }

        let splits = (0..self.schema.features.len()).filter_map(|feature| self.best_split(&cases, feature, &counts));
        // Charging for the rivals keeps a feature with many values from winning by luck.
        let cost = |split: &Split| split.bits + log2(split.rivals);
        let Some(split) = splits.min_by(|a, b| cost(a).total_cmp(&cost(b))) else { return leaf };
        let (yes, no) = cases.into_iter().partition(|case| self.schema.says_yes(split.question, case.0));
        let ((yes, yes_bits), (no, no_bits)) = (self.grow(yes, depth + 1), self.grow(no, depth + 1));
        let bits = yes_bits + no_bits + pruning * (1.0 + log2(self.schema.features.len()) + log2(split.rivals));
        if bits < leaf.1 - NEGLIGIBLE { (Node::Fork(split.question, Box::new([yes, no])), bits) } else { leaf }
    }

    /// The question about one feature that leaves least to be said of the classes.
    fn best_split(&self, cases: &[Case<'_>], feature: usize, counts: &[usize]) -> Option<Split> {
        let mut sorted: Vec<(f32, usize)> = cases.iter().map(|case| (case.0[feature], case.1)).collect();
        sorted.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let is_discrete = self.schema.is_discrete(feature);
        let (mut yes, mut passed) = (vec![0; counts.len()], 0);
        let (mut best, mut rivals) = (None::<(f32, f64)>, 0);
        for run in sorted.chunk_by(|a, b| a.0 == b.0) {
            if is_discrete {
                yes.fill(0);
            }
            run.iter().for_each(|case| yes[case.1] += 1);
            passed += run.len();
            let agreeing = if is_discrete { run.len() } else { passed };
            if agreeing.min(cases.len() - agreeing) < self.settings.min_examples {
                continue;
            }
            rivals += 1;
            let no = counts.iter().zip(&yes).map(|(all, yes)| all - yes);
            let bits = self.class_bits(yes.iter().copied()) + self.class_bits(no);
            if best.is_none_or(|(_, least)| bits < least) {
                best = Some((if is_discrete { run[0].0 } else { threshold(run[0].0, sorted[passed].0) }, bits));
            }
        }
        best.map(|(value, bits)| Split { question: Question { feature, value }, bits, rivals })
    }

    /// The number of cases times the entropy of their classes.
    fn class_bits(&self, counts: impl Iterator<Item = usize>) -> f64 {
        let (cases, sum) = counts.fold((0, 0.0), |(cases, sum), count| (cases + count, sum + self.n_log_n[count]));
        self.n_log_n[cases] - sum
    }
}

/// A number near the middle of `below..=above` that is greater than `below`, with few digits so that rules read well.
fn threshold(below: f32, above: f32) -> f32 {
    let (middle, gap) = (f64::from(below).midpoint(above.into()), f64::from(above) - f64::from(below));
    let rounded = [1.0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6].into_iter().map(|scale| (middle * scale).round() / scale);
    let near = rounded.filter(|value| (value - middle).abs() <= gap * 0.25).chain([middle]);
    near.map(|value| value as f32).find(|&value| below < value && value <= above).unwrap_or(above)
}
