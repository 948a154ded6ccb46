//! A tree as a list of rules.

use std::fmt;

use super::{DecisionTree, Node, Question, Verdict};

/// A question, and whether the answer was yes.
type Answer = (Question, bool);

impl fmt::Display for DecisionTree {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_rules(&self.root, &[], formatter)
    }
}

impl DecisionTree {
    fn write_rules(&self, node: &Node, path: &[Answer], formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match node {
            Node::Leaf(verdict) => self.write_rule(path, verdict, formatter),
            Node::Fork(question, branches) => branches.iter().zip([true, false]).try_for_each(|(branch, is_yes)| {
                let answer = (*question, is_yes);
                let still_needed = path.iter().copied().filter(|&earlier| !self.implies(answer, earlier));
                self.write_rules(branch, &still_needed.chain([answer]).collect::<Vec<_>>(), formatter)
            }),
        }
    }

    /// Whether an answer makes one from higher up in the tree needless to say.
    fn implies(&self, (later, is_yes): Answer, (earlier, was_yes): Answer) -> bool {
        later.feature == earlier.feature
            && if self.schema.is_discrete(later.feature) { is_yes } else { is_yes == was_yes }
    }

    fn write_rule(&self, path: &[Answer], verdict: &Verdict, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if path.is_empty() {
            formatter.write_str("always")?;
        }
        for (place, &(Question { feature, value }, is_yes)) in path.iter().enumerate() {
            let feature = &self.schema.features[feature];
            write!(formatter, "{} {} ", if place == 0 { "if" } else { " and" }, feature.name)?;
            match &feature.values {
                Some(names) => write!(formatter, "{} {}", if is_yes { "is" } else { "is not" }, names[value as usize])?,
                None => write!(formatter, "{} {value}", if is_yes { "<" } else { ">=" })?,
            }
        }
        let Verdict { class, examples, agreeing } = *verdict;
        let doubt = if self.trusts(verdict) { "" } else { "unsure, perhaps " };
        writeln!(formatter, ": {doubt}{} ({agreeing} of {examples})", self.schema.classes[class])
    }
}
