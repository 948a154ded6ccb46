//! Functions of a few variables, and their products and sums.

/// A probability up to a common scale, and the part of it that comes only from rows that are known.
#[derive(Clone, Copy, Debug)]
pub(super) struct Weight {
    pub(super) all: f64,
    pub(super) supported: f64,
}

/// A variable, and how many states it has.
type Axis = (usize, usize);

/// A weight for each combination of some variables' states, with the last variable changing fastest.
#[derive(Debug)]
pub(super) struct Factor {
    axes: Vec<Axis>,
    weights: Vec<Weight>,
}

impl Factor {
    pub(super) fn one() -> Self {
        Self { axes: Vec::new(), weights: vec![Weight { all: 1.0, supported: 1.0 }] }
    }

    /// The part of a table that agrees with what is known.
    pub(super) fn of_table(table_axes: &[Axis], table: &[Weight], known: &[Option<usize>]) -> Self {
        let axes: Vec<Axis> = table_axes.iter().copied().filter(|axis| known[axis.0].is_none()).collect();
        let start = table_axes.iter().fold(0, |entry, axis| entry * axis.1 + known[axis.0].unwrap_or(0));
        let mut weights: Vec<_> = entries(&axes, table_axes).into_iter().map(|entry| table[start + entry]).collect();
        if axes.is_empty() {
            // A constant cancels out of the answer, so it is no matter whether it is known.
            weights[0].supported = weights[0].all;
        }
        Self { axes, weights }
    }

    pub(super) fn has(&self, variable: usize) -> bool {
        self.axes.iter().any(|axis| axis.0 == variable)
    }

    /// The product, scaled so that its greatest weight is 1: a long run of unlikely evidence would underflow.
    pub(super) fn times(self, other: Self) -> Self {
        let added = other.axes.iter().filter(|axis| !self.has(axis.0));
        let axes: Vec<Axis> = self.axes.iter().chain(added).copied().collect();
        let pairs = entries(&axes, &self.axes).into_iter().zip(entries(&axes, &other.axes));
        let mut weights: Vec<_> = pairs
            .map(|(mine, theirs)| (self.weights[mine], other.weights[theirs]))
            .map(|(a, b)| Weight { all: a.all * b.all, supported: a.supported * b.supported })
            .collect();
        let greatest = weights.iter().map(|weight| weight.all).fold(f64::MIN_POSITIVE, f64::max);
        for weight in &mut weights {
            *weight = Weight { all: weight.all / greatest, supported: weight.supported / greatest };
        }
        Self { axes, weights }
    }

    pub(super) fn sum_over(self, variable: usize) -> Self {
        let axes: Vec<Axis> = self.axes.iter().copied().filter(|axis| axis.0 != variable).collect();
        let mut weights = vec![Weight { all: 0.0, supported: 0.0 }; axes.iter().map(|axis| axis.1).product()];
        for (entry, weight) in entries(&self.axes, &axes).into_iter().zip(&self.weights) {
            weights[entry].all += weight.all;
            weights[entry].supported += weight.supported;
        }
        Self { axes, weights }
    }

    pub(super) fn into_weights(self) -> Vec<Weight> {
        self.weights
    }
}

/// For each combination of states of `walked`, the matching entry of a table over `target`. A variable that only the
/// table has is taken to be in state 0.
fn entries(walked: &[Axis], target: &[Axis]) -> Vec<usize> {
    let mut entries = Vec::with_capacity(walked.iter().map(|axis| axis.1).product());
    entries.push(0);
    for &(variable, states) in walked.iter().rev() {
        let place = target.iter().position(|axis| axis.0 == variable);
        let stride = place.map_or(0, |place| target[place + 1..].iter().map(|axis| axis.1).product());
        let block = entries.len();
        for index in 0..block * (states - 1) {
            entries.push(entries[index] + stride);
        }
    }
    entries
}
