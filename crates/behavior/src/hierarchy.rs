use std::collections::BTreeMap;
use std::{iter, mem};

/// A chain of command of any depth, in which orders `O` go down and reports `R` come up.
///
/// `M` names a member: an agent, or a squad or an army that has no body. There may be several at the top.
///
/// ```
/// use throng_behavior::Hierarchy;
///
/// let mut garrison = Hierarchy::<&str, u32, u32>::new();
/// garrison.place("captain", None)?;
/// garrison.place("sergeant", Some("captain"))?;
/// garrison.place("ann", Some("sergeant"))?;
/// garrison.place("bob", Some("sergeant"))?;
///
/// // Each shares the arrows out among those under it, and counts heads for the one above.
/// garrison.command("captain", Some(40))?;
/// garrison.pass_orders(|briefing| Some(briefing.order? / briefing.count as u32));
/// garrison.gather_reports(|_, reports| Some(1 + reports.map(|(_, heads)| heads).sum::<u32>()));
/// assert_eq!((garrison.order_of("bob"), garrison.report_of("captain")), (Some(&20), Some(&4)));
/// # Ok::<(), throng_behavior::HierarchyError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Hierarchy<M, O, R> {
    members: BTreeMap<M, Member<M, O, R>>,
    /// Scratch space: everyone, superiors first.
    roll: Vec<M>,
}

#[derive(Clone, Debug)]
struct Member<M, O, R> {
    superior: Option<M>,
    /// The most senior is first.
    subordinates: Vec<M>,
    order: Option<O>,
    report: Option<R>,
}

/// What a superior knows as it decides on one subordinate's order.
#[derive(Debug)]
#[non_exhaustive]
pub struct Briefing<'a, M, O, R> {
    /// Who gives the order.
    pub superior: M,
    /// The superior's own order.
    pub order: Option<&'a O>,
    /// Who gets it.
    pub subordinate: M,
    /// The order that the subordinate has had until now.
    pub standing_order: Option<&'a O>,
    /// The subordinate's last report.
    pub report: Option<&'a R>,
    /// The subordinate's place among its fellows, from 0 for the most senior.
    pub index: usize,
    /// How many are directly under the superior.
    pub count: usize,
}

/// Why a change to a [`Hierarchy`] was refused. Nothing has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HierarchyError {
    /// Someone who was named has not been placed, or has been removed.
    #[error("there is no such member of the hierarchy")]
    NoSuchMember,
    /// The member would have come under its own command.
    #[error("a member can't be placed under itself, or under anyone that it commands")]
    Cycle,
}

impl<M: Copy + Ord, O, R> Hierarchy<M, O, R> {
    /// A hierarchy with no members.
    pub fn new() -> Self {
        Self { members: BTreeMap::new(), roll: Vec::new() }
    }

    /// Puts a member under a superior, as its most junior, or at the top. One that is moved takes its own along.
    pub fn place(&mut self, member: M, superior: Option<M>) -> Result<(), HierarchyError> {
        if superior.is_some_and(|superior| !self.members.contains_key(&superior)) {
            return Err(HierarchyError::NoSuchMember);
        }
        if self.members.contains_key(&member) {
            if iter::successors(superior, |&above| self.superior_of(above)).any(|above| above == member) {
                return Err(HierarchyError::Cycle);
            }
            self.replace_in_unit(member, None);
        }
        let new = Member { superior, subordinates: Vec::new(), order: None, report: None };
        self.members.entry(member).or_insert(new).superior = superior;
        if let Some(superior) = superior.and_then(|superior| self.members.get_mut(&superior)) {
            superior.subordinates.push(member);
        }
        Ok(())
    }

    /// Removes a member that has fallen. Its most senior subordinate, if it has any, takes over its place, its order
    /// and the others, and is returned.
    pub fn remove(&mut self, member: M) -> Option<M> {
        let heir = self.subordinates_of(member).first().copied();
        self.replace_in_unit(member, heir);
        let Member { superior, subordinates, order, .. } = self.members.remove(&member)?;
        let (heir, others) = (heir?, &subordinates[1..]);
        for other in others {
            self.members.get_mut(other)?.superior = Some(heir);
        }
        let promoted = self.members.get_mut(&heir)?;
        (promoted.superior, promoted.order) = (superior, order);
        promoted.subordinates.splice(0..0, others.iter().copied());
        Some(heir)
    }

    /// Gives a member an order, or takes it away, and returns the last. One that has a superior keeps it until
    /// [orders are passed](Self::pass_orders).
    pub fn command(&mut self, member: M, order: Option<O>) -> Result<Option<O>, HierarchyError> {
        let member = self.members.get_mut(&member).ok_or(HierarchyError::NoSuchMember)?;
        Ok(mem::replace(&mut member.order, order))
    }

    /// Has each superior decide on the order of each of its subordinates, from the top to the very bottom.
    pub fn pass_orders(&mut self, mut decide: impl FnMut(Briefing<'_, M, O, R>) -> Option<O>) {
        self.call_roll();
        for &superior in &self.roll {
            let count = self.members[&superior].subordinates.len();
            for index in 0..count {
                let Member { order, subordinates, .. } = &self.members[&superior];
                let (subordinate, order) = (subordinates[index], order.as_ref());
                let below = &self.members[&subordinate];
                let (standing_order, report) = (below.order.as_ref(), below.report.as_ref());
                let order = decide(Briefing { superior, order, subordinate, standing_order, report, index, count });
                self.members.entry(subordinate).and_modify(|member| member.order = order);
            }
        }
    }

    /// Has each member make its report from those of its subordinates, from the bottom to the very top.
    pub fn gather_reports(&mut self, mut report: impl FnMut(M, &mut dyn Iterator<Item = (M, &R)>) -> Option<R>) {
        self.call_roll();
        for &member in self.roll.iter().rev() {
            let subordinates = self.subordinates_of(member).iter();
            let report = report(member, &mut subordinates.filter_map(|&below| Some((below, self.report_of(below)?))));
            self.members.entry(member).and_modify(|member| member.report = report);
        }
    }

    /// Everyone, in the order of their names.
    pub fn members(&self) -> impl Iterator<Item = M> {
        self.members.keys().copied()
    }

    /// Who a member answers to.
    pub fn superior_of(&self, member: M) -> Option<M> {
        self.members.get(&member)?.superior
    }

    /// Who is directly under a member, the most senior first.
    pub fn subordinates_of(&self, member: M) -> &[M] {
        self.members.get(&member).map_or(&[], |member| &member.subordinates)
    }

    /// A member's order.
    pub fn order_of(&self, member: M) -> Option<&O> {
        self.members.get(&member)?.order.as_ref()
    }

    /// A member's last report.
    pub fn report_of(&self, member: M) -> Option<&R> {
        self.members.get(&member)?.report.as_ref()
    }

    /// Takes a member off its superior's list, and puts any heir in its place.
    fn replace_in_unit(&mut self, member: M, heir: Option<M>) {
        if let Some(superior) = self.superior_of(member).and_then(|superior| self.members.get_mut(&superior))
            && let Some(index) = superior.subordinates.iter().position(|&other| other == member)
        {
            superior.subordinates.splice(index..=index, heir);
        }
    }

    fn call_roll(&mut self) {
        self.roll.clear();
        self.roll.extend(self.members.iter().filter(|(_, member)| member.superior.is_none()).map(|(&name, _)| name));
        let mut called = 0;
        while let Some(member) = self.roll.get(called) {
            self.roll.extend(&self.members[member].subordinates);
            called += 1;
        }
    }
}

impl<M: Copy + Ord, O, R> Default for Hierarchy<M, O, R> {
    fn default() -> Self {
        Self::new()
    }
}
