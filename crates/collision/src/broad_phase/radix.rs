//! Sorts boxes by where they start, in linear time.

const RADIX_BITS: u32 = 11;

/// A whole number that sorts as the float does.
#[inline]
pub(super) fn rank(value: f32) -> u32 {
    let bits = value.to_bits();
    bits ^ ((bits.cast_signed() >> 31).cast_unsigned() | 1 << 31)
}

/// A radix sort, the least digit first.
pub(super) fn sort_by_high_half(keys: &mut Vec<u64>, spare: &mut Vec<u64>) {
    const DIGITS: usize = 1 << RADIX_BITS;
    if keys.len() < DIGITS / 4 {
        return keys.sort_unstable();
    }
    let digit = |key: u64, pass: usize| (key >> (32 + pass as u32 * RADIX_BITS)) as usize % DIGITS;
    let mut places = [[0_u32; DIGITS]; 3];
    for &key in keys.iter() {
        places.iter_mut().enumerate().for_each(|(pass, counts)| counts[digit(key, pass)] += 1);
    }
    spare.resize(keys.len(), 0);
    for (pass, places) in places.iter_mut().enumerate() {
        places.iter_mut().fold(0, |total, place| total + std::mem::replace(place, total));
        for &key in keys.iter() {
            let place = &mut places[digit(key, pass)];
            spare[*place as usize] = key;
            *place += 1;
        }
        std::mem::swap(keys, spare);
    }
}
