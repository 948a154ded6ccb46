//! Variable elimination, in an order that is fixed when the network is made.

use super::Variable;
use super::factor::Factor;
use crate::LearnError;
use crate::error::check_count;

/// The most entries that one inference may form.
const MAX_WORK: usize = 1 << 22;

/// Takes next, each time, the variable whose product is smallest.
///
/// Evidence only removes variables from these products, and a query adds at most its own, so their sizes bound the cost
/// of every inference.
pub(super) fn order(variables: &[Variable]) -> Result<Vec<usize>, LearnError> {
    let count = variables.len();
    let mut shares_factor = vec![vec![false; count]; count];
    for (index, variable) in variables.iter().enumerate() {
        link(&mut shares_factor, &[&variable.parents[..], &[index]].concat());
    }
    let most_states = variables.iter().map(|variable| variable.states).max().unwrap_or(1);
    let mut left: Vec<usize> = (0..count).collect();
    let (mut order, mut entries) = (Vec::with_capacity(count), 0_usize);
    loop {
        let product = |index: usize| {
            let shares = &shares_factor[index];
            left.iter().copied().filter(move |&other| shares[other])
        };
        let size = |index| product(index).fold(1_usize, |size, other| size.saturating_mul(variables[other].states));
        let Some((size, next)) = left.iter().map(|&index| (size(index), index)).min() else { return Ok(order) };
        entries = entries.saturating_add(size.saturating_mul(most_states));
        check_count("the number of entries that inference may form", entries, 0..=MAX_WORK)?;
        let members: Vec<usize> = product(next).collect();
        link(&mut shares_factor, &members);
        left.retain(|&index| index != next);
        order.push(next);
    }
}

fn link(shares_factor: &mut [Vec<bool>], members: &[usize]) {
    for &one in members {
        members.iter().for_each(|&other| shares_factor[one][other] = true);
    }
}

/// The product of the factors, summed over every variable but `kept`.
pub(super) fn sum_out(mut factors: Vec<Factor>, order: &[usize], kept: usize) -> Factor {
    for &variable in order.iter().filter(|&&variable| variable != kept) {
        if let Some(product) = factors.extract_if(.., |factor| factor.has(variable)).reduce(Factor::times) {
            factors.push(product.sum_over(variable));
        }
    }
    factors.into_iter().fold(Factor::one(), Factor::times)
}
