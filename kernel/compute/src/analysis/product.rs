//! The leading part of a long product, which is all that rounded arithmetic keeps.

use dashu_int::IBig;
use dashu_int::ops::Abs;
use jacobian_values::{Budget, Stop};

use crate::integer::big::{bits, product};

/// The product over 2^`dropped`, rounded toward zero. Every machine gives the same number.
pub(super) fn leading(left: &IBig, right: &IBig, dropped: usize, budget: &Budget) -> Result<IBig, Stop> {
    budget.number(bits(left) + bits(right))?;
    let signed = |magnitude: IBig| magnitude * (left.sign() * right.sign());
    #[cfg(target_arch = "x86_64")]
    if let Some(magnitude) = vectors::leading(left.as_sign_words().1, right.as_sign_words().1, dropped) {
        return Ok(signed(magnitude.into()));
    }
    Ok(signed(product(left, right, budget)?.abs() >> dropped))
}

/// Long multiplication on 52-bit limbs with AVX-512 IFMA, without the columns that would be dropped.
#[cfg(target_arch = "x86_64")]
mod vectors {
    use std::arch::x86_64::__m512i;
    use std::ops::RangeInclusive;

    use dashu_int::UBig;
    use pulp::{NullaryFnOnce, cast};

    pulp::simd_type!({
        struct Ifma {
            basic: f!("avx512f"),
            fused: f!("avx512ifma"),
        }
    });

    const LIMB: usize = 52;
    const MASK: u64 = (1 << LIMB) - 1;

    /// The words of the shorter factor for which this beats dashu. A column's sum then fits in a word.
    const WORTHWHILE: RangeInclusive<usize> = 48..=3200;

    /// Columns that are summed together: four vectors.
    const BLOCK: usize = 32;

    /// With `padding` zeros on each side.
    fn limbs(words: &[u64], padding: usize) -> Vec<u64> {
        let count = (64 * words.len()).div_ceil(LIMB);
        let mut limbs = vec![0; count + 2 * padding];
        for (index, limb) in limbs[padding..][..count].iter_mut().enumerate() {
            let (word, bit) = (index * LIMB / 64, index * LIMB % 64);
            let pair = u128::from(words[word]) | u128::from(words.get(word + 1).copied().unwrap_or(0)) << 64;
            *limb = (pair >> bit) as u64 & MASK;
        }
        limbs
    }

    /// The low and the high halves of products, summed for each column of a block.
    struct Block<'a> {
        simd: Ifma,
        left: &'a [u64],
        /// Its first window belongs to the last limb of `left`.
        right: &'a [u64],
    }

    impl NullaryFnOnce for Block<'_> {
        type Output = [[u64; BLOCK]; 2];

        #[inline(always)]
        fn call(self) -> Self::Output {
            let Ifma { basic, fused } = self.simd;
            let [mut low, mut high] = [[basic._mm512_setzero_si512(); 4]; 2];
            for (limb, window) in self.left.iter().rev().zip(self.right.array_windows::<BLOCK>()) {
                let (limb, window): (_, [__m512i; 4]) = (basic._mm512_set1_epi64(*limb as i64), cast(*window));
                for part in 0..4 {
                    low[part] = fused._mm512_madd52lo_epu64(low[part], limb, window[part]);
                    high[part] = fused._mm512_madd52hi_epu64(high[part], limb, window[part]);
                }
            }
            [cast(low), cast(high)]
        }
    }

    /// `None` where dashu should do it.
    pub fn leading(left: &[u64], right: &[u64], dropped: usize) -> Option<UBig> {
        let simd = WORTHWHILE.contains(&left.len().min(right.len())).then(Ifma::try_new)??;
        let (left, right) = (limbs(left, 0), limbs(right, BLOCK));
        let (first, right_count) = ((dropped / LIMB).saturating_sub(3), right.len() - 2 * BLOCK);
        let mut words = Vec::with_capacity((left.len() + right.len()).saturating_sub(first));
        let (mut carry, mut pending, mut pending_bits) = (0u128, 0u128, 0);
        for column in (first..left.len() + right_count).step_by(BLOCK) {
            let (start, end) = ((column + 1).saturating_sub(right_count), left.len().min(column + BLOCK));
            let [low, high] =
                simd.vectorize(Block { simd, left: &left[start..end], right: &right[BLOCK + column + 1 - end..] });
            for (low, high) in low.map(u128::from).into_iter().zip(high.map(u128::from)) {
                let sum = carry + low;
                (carry, pending) = ((sum >> LIMB) + high, pending | u128::from(sum as u64 & MASK) << pending_bits);
                pending_bits += LIMB;
                if pending_bits >= 64 {
                    words.push(pending as u64);
                    (pending, pending_bits) = (pending >> 64, pending_bits - 64);
                }
            }
        }
        words.push(pending as u64);
        // The columns left out add less than 2^68 here. That can carry past 156 bits only through a word of ones.
        let could_carry = first > 0 && words.get(1).is_some_and(|word| word | 15 == u64::MAX);
        (!could_carry).then(|| UBig::from_words(&words) >> (dropped - first * LIMB))
    }
}

#[test]
fn the_leading_part_is_exact() {
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..60 {
        let mut number = || {
            let length = if round == 0 { 25_600 } else { random.usize(1..1500) };
            let bytes: Vec<_> = (0..length).map(|_| if round % 3 == 0 { 255 } else { random.u8(..) }).collect();
            IBig::from(dashu_int::UBig::from_le_bytes(&bytes))
        };
        let left = number();
        // Just above a power of two, so that what is dropped carries into what is kept.
        let right = if round % 3 == 2 { (IBig::ONE << 16_000) / (&left + 1u8) + 1u8 } else { number() };
        let (left, dropped) = (left + u8::from(round % 3 == 2), random.usize(..(bits(&right) as usize * 2 + 9)));
        let expected = (&left * &right) >> dropped;
        assert_eq!(leading(&-left, &right, dropped, &Budget::unlimited()), Ok(-expected), "{round}");
    }
}
