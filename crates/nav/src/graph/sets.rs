/// Union-find over the numbers below a count.
pub(crate) struct DisjointSets {
    parents: Vec<usize>,
}

impl DisjointSets {
    pub(crate) fn new(count: usize) -> Self {
        Self { parents: (0..count).collect() }
    }

    /// The member that stands for a member's set.
    pub(crate) fn root(&mut self, mut member: usize) -> usize {
        while self.parents[member] != member {
            self.parents[member] = self.parents[self.parents[member]];
            member = self.parents[member];
        }
        member
    }

    /// Puts the set of `other` into that of `keeper`, whose root stays. Returns whether they were apart.
    pub(crate) fn join(&mut self, keeper: usize, other: usize) -> bool {
        let (keeper, other) = (self.root(keeper), self.root(other));
        self.parents[other] = keeper;
        keeper != other
    }
}
