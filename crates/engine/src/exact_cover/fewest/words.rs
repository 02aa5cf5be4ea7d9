//! The endgame's two loops over a list of options, each of which is one word.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};
use gridcover_base::collections::ones;

/// The words in the widest vector. Lists are read in the processor's own, since an emulated one is twice as slow.
pub(super) const LANES: usize = 8;

/// Whether a vector has just two words, as in a browser. Compressing those, or spreading bits over them, is slow.
#[inline(always)]
fn is_narrow<S: Simd>() -> bool {
    S::u64s::LEN == 2
}

/// Copies the options that hold just the items `wanted` among those of `mask`. Gives their number, and all their items.
/// The options are a multiple of [`LANES`].
#[inline(always)]
pub(super) fn sieve<S: Simd>(simd: S, options: &[u64], mask: u64, wanted: u64, fresh: &mut [u64]) -> (usize, u64) {
    let mut kept = 0;
    if is_narrow::<S>() {
        for group in options.as_chunks::<LANES>().0 {
            let room = &mut fresh[kept..kept + LANES];
            let mut taken = 0;
            for &option in group {
                room[taken % LANES] = option;
                taken += usize::from(option & mask == wanted);
            }
            kept += taken;
        }
        return (kept, fresh[..kept].iter().fold(0, |all, items| all | items));
    }
    let zero = S::u64s::splat(simd, 0);
    let mut reached = zero;
    for options in options.chunks_exact(S::u64s::LEN) {
        let options = S::u64s::from_slice(simd, options);
        let passes = (options & mask).simd_eq(wanted);
        reached |= passes.select(options, zero);
        // A plain compress has a false dependency on its target on some processors.
        options.compress_merge(passes, options).store_slice(&mut fresh[kept..kept + S::u64s::LEN]);
        kept += passes.to_bitmask().count_ones() as usize;
    }
    (kept, reached.as_slice().iter().fold(0, |all, items| all | items))
}

/// The bit of the one of `items` that the fewest `options` hold. Counts past 254 are taken as equal.
#[inline(always)]
pub(super) fn scarcest<S: Simd>(simd: S, options: &[u64], items: u64) -> u64 {
    if is_narrow::<S>() {
        return scarcest_by_words(simd, options, items);
    }
    let mut counts = u8x64::splat(simd, 0);
    for &option in options {
        counts = mask8x64::from_bitmask(simd, option).select(counts.saturating_add(1), counts);
    }
    let counts = mask8x64::from_bitmask(simd, items).select(counts, u8x64::splat(simd, u8::MAX));
    let fewest = counts.simd_eq(counts.reduce_min()).to_bitmask() & items;
    fewest & fewest.wrapping_neg()
}

/// The same by shifts and additions: each word counts every fourth item, in its nibbles.
#[inline(always)]
fn scarcest_by_words<S: Simd>(simd: S, options: &[u64], items: u64) -> u64 {
    const LOW_BITS: u64 = 0x1111_1111_1111_1111;
    const LOW_NIBBLES: u64 = 0x0f0f_0f0f_0f0f_0f0f;
    // The count of the item `8 * byte + bit` is in that byte of the word `bit`.
    let mut counts = u8x64::splat(simd, 0);
    for batch in options.chunks(15) {
        let mut nibbles = [0u64; 4];
        for option in batch {
            for (bit, sums) in nibbles.iter_mut().enumerate() {
                *sums += option >> bit & LOW_BITS;
            }
        }
        let bytes: [_; 8] = std::array::from_fn(|bit| (nibbles[bit % 4] >> (bit & 4) & LOW_NIBBLES).to_le_bytes());
        counts = counts.saturating_add(u8x64::from_slice(simd, bytes.as_flattened()));
    }
    let counts = counts.as_slice();
    let ranked = ones(items).map(|item| usize::from(counts[item % 8 * 8 + item / 8]) * 64 + item);
    ranked.min().map_or(0, |least| 1 << (least % 64))
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;
    use gridcover_base::run::Random;

    #[test]
    fn narrow_and_wide_vectors_agree_with_plain_loops() {
        for seed in gridcover_base::seeds::seeds(200) {
            let random = &mut Random::new(seed, 0);
            let options = Vec::from_iter((0..LANES * random.between(1, 140)).map(|_| random.bits() & random.bits()));
            let items = random.bits() | 1;
            let holders = |item: &usize| options.iter().filter(|&option| option >> item & 1 == 1).count().min(255);
            let fewest = 1 << ones(items).min_by_key(holders).unwrap();
            let passing = Vec::from_iter(options.iter().copied().filter(|option| option & 0b1011 == 0b10));
            for level in [Level::baseline(), Level::new()] {
                assert_eq!(dispatch!(level, simd => scarcest(simd, &options, items)), fewest, "seed {seed}");
                assert_eq!(dispatch!(level, simd => scarcest_by_words(simd, &options, items)), fewest, "seed {seed}");
                let mut fresh = vec![0; options.len() + LANES];
                let (kept, reached) = dispatch!(level, simd => sieve(simd, &options, 0b1011, 0b10, &mut fresh));
                assert_eq!((&fresh[..kept], reached), (&passing[..], passing.iter().fold(0, |all, own| all | own)));
            }
        }
    }
}
