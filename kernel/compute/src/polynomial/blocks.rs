//! The product of polynomials that are dense in their last variable, eight neighbouring terms at a time.
//!
//! Each sum is kept twice: modulo 2^64, which gives its low bits exactly, and as a float, which is near enough to
//! give the rest. Both are plain vector arithmetic on every machine. Longer coefficients are cut into digits.

use dashu_int::IBig;
use jacobian_values::{Arrange, Budget, Monomial, Stop};

use super::digits;
use super::packing::Packing;
use super::sparse::Term;
use crate::integer::big::bits;
use crate::modular::vector::{self, Simd, WithSimd};
use crate::parallel;

const LANES: usize = 8;

/// Sums are worked on a slab at a time. This many stay in the second-level cache, as few slabs are full.
const LARGEST_SLAB: u64 = 1 << 14;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Lanes {
    exact: [u64; LANES],
    rough: [f64; LANES],
}

/// One digit of each of eight neighbouring terms.
struct Block {
    lanes: Lanes,
    /// Where its sums go in a slab, when it is multiplied by the first digit of the monomial 1.
    offset: usize,
    /// The lanes from here on are zero.
    length: usize,
}

/// The blocks of one factor whose high variables agree.
struct Slab {
    number: u64,
    blocks: Vec<Block>,
}

pub struct Plan {
    packing: Packing,
    digit_bits: u32,
    /// The digits of a sum.
    places: usize,
    /// The groups of eight monomials in a slab.
    slab: u64,
    factors: [Vec<Slab>; 2],
}

impl Plan {
    /// `None` where this way would take longer than `limit` nanoseconds.
    pub fn new(factors: [&[Term]; 2], corner: &Monomial, limit: f64, budget: &Budget) -> Result<Option<Self>, Stop> {
        let Some(packing) = Packing::up_to(corner, LANES as u64) else { return Ok(None) };
        let widths = factors.map(|terms| terms.iter().map(|(_, value)| bits(value) + 1).max().unwrap_or(1));
        // n products of digits have a float sum within n^2 * 2^(2*digit_bits - 53) of the true one, at most 2^61.
        let products = factors[0].len().min(factors[1].len()) as u64 * widths[0].min(widths[1]).div_ceil(24);
        let digit_bits = (56 - products.ilog2().min(40)).min(52);
        let [first, second] = widths.map(|width| width.div_ceil(digit_bits.into()));
        let places = first + second - 1;
        let sizes = [packing.count].into_iter().chain(packing.places.iter().map(|(_, place)| *place));
        let mut sizes = sizes.map(|size| size / LANES as u64).filter(|size| *size > 0);
        let Some(slab) = sizes.clone().find(|size| size.saturating_mul(places) <= LARGEST_SLAB).or(sizes.next_back())
        else {
            return Ok(None);
        };
        let groups = factors.map(|terms| {
            terms
                .chunk_by(|left, right| packing.key(&left.0) / LANES as u64 == packing.key(&right.0) / LANES as u64)
                .count()
        });
        let pairs = groups[0] as f64 * groups[1] as f64;
        let sweeps = pairs.min((packing.count / LANES as u64 / slab) as f64) * slab as f64 * places as f64;
        if digit_bits < 24 || 4.0 * pairs * (first * second) as f64 + sweeps + 8.0 * slab as f64 * places as f64 > limit
        {
            return Ok(None);
        }
        budget.allocate(
            slab * places * parallel::width() as u64 + groups[0] as u64 * first + groups[1] as u64 * second,
            192,
        )?;
        let mut plan = Plan { packing, digit_bits, places: places as usize, slab, factors: Default::default() };
        plan.factors = [plan.cut(factors[0], budget)?, plan.cut(factors[1], budget)?];
        Ok(Some(plan))
    }

    fn cut(&self, terms: &[Term], budget: &Budget) -> Result<Vec<Slab>, Stop> {
        let mut slabs = Vec::<Slab>::new();
        let (mut current, mut first_block) = (None, 0);
        for (monomial, coefficient) in terms {
            budget.work(50 + bits(coefficient) as usize)?;
            let key = self.packing.key(monomial);
            let (group, lane) = (key / LANES as u64, key as usize % LANES);
            if slabs.last().is_none_or(|slab| slab.number != group / self.slab) {
                slabs.push(Slab { number: group / self.slab, blocks: Vec::new() });
            }
            let blocks = &mut slabs.last_mut().expect("one was pushed").blocks;
            if current.replace(group) != Some(group) {
                first_block = blocks.len();
            }
            for (place, digit) in digits::split(coefficient, self.digit_bits).enumerate() {
                if blocks.len() == first_block + place {
                    let offset = (group % self.slab) as usize * self.places + place;
                    blocks.push(Block { lanes: Lanes::default(), offset, length: lane + 1 });
                }
                let lanes = &mut blocks[first_block + place].lanes;
                (lanes.exact[lane], lanes.rough[lane]) = (digit as u64, digit as f64);
            }
        }
        slabs.iter_mut().for_each(|slab| slab.blocks.arrange_by_key(|block| block.length));
        Ok(slabs)
    }

    pub fn multiply(&self, budget: &Budget) -> Result<Vec<Term>, Stop> {
        let [left, right] = &self.factors;
        budget.allocate(left.len() as u64 * right.len() as u64, 32)?;
        let mut pairs: Vec<_> = left.iter().flat_map(|left| right.iter().map(move |right| [left, right])).collect();
        let number = |[left, right]: &[&Slab; 2]| left.number + right.number;
        pairs.arrange_by_key(|pair| std::cmp::Reverse(number(pair)));
        let slabs: Vec<_> = pairs.chunk_by(|first, second| number(first) == number(second)).collect();
        let work: usize =
            pairs.iter().map(|[left, right]| left.blocks.len().saturating_mul(right.blocks.len()) >> 10).sum();
        let shares = if work > 200 && parallel::width() > 1 { 4 * parallel::width() } else { 1 };
        let parts = parallel::map(slabs.chunks(slabs.len().div_ceil(shares)).collect(), |slabs| {
            // The last group's products spill zeros into one more.
            let size = (self.slab as usize + 1) * self.places;
            let (mut sums, mut touched, mut terms) = (vec![Lanes::default(); size], vec![false; size], Vec::new());
            for pairs in slabs {
                for [left, right] in *pairs {
                    let [outer, inner] =
                        if left.blocks.len() < right.blocks.len() { [left, right] } else { [right, left] };
                    let (outer, inner, spill) = (&outer.blocks[..], &inner.blocks[..], self.places);
                    vector::run(Kernel { outer, inner, sums: &mut sums, touched: &mut touched, spill, budget })?;
                }
                self.collect(number(&pairs[0]), &mut sums, &mut touched, &mut terms, budget)?;
            }
            Ok(terms)
        })?;
        Ok(parts
            .into_iter()
            .reduce(|mut all, part| {
                all.extend(part);
                all
            })
            .unwrap_or_default())
    }

    /// Appends the slab's terms in falling order, and clears it.
    fn collect(
        &self,
        number: u64,
        sums: &mut [Lanes],
        touched: &mut [bool],
        terms: &mut Vec<Term>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        budget.work(touched.len())?;
        let groups = sums.chunks_exact_mut(self.places).zip(touched.chunks_exact_mut(self.places));
        for (group, (digits, touched)) in groups.enumerate().rev().filter(|(_, (_, touched))| touched.contains(&true)) {
            budget.work(400 * self.places)?;
            for lane in (0..LANES).rev() {
                let value = |lanes: &Lanes| whole(lanes.exact[lane], lanes.rough[lane]);
                let sum = match &*digits {
                    [only] => IBig::from(value(only)),
                    _ => digits::join(digits.iter().map(value), self.digit_bits),
                };
                if !sum.is_zero() {
                    let key = (number * self.slab + group as u64) * LANES as u64 + lane as u64;
                    terms.push((self.packing.monomial(key), sum));
                }
            }
            digits.fill(Lanes::default());
            touched.fill(false);
        }
        budget.allocate(terms.len() as u64, size_of::<Term>() as u64)
    }
}

/// The integer that is `exact` modulo 2^64 and within 2^62 of `rough`.
fn whole(exact: u64, rough: f64) -> i128 {
    let high = vector::rounded((rough - exact as f64) / (1u128 << 64) as f64);
    i128::from(high as i64) << 64 | i128::from(exact)
}

struct Kernel<'a> {
    outer: &'a [Block],
    inner: &'a [Block],
    sums: &'a mut [Lanes],
    touched: &'a mut [bool],
    /// From a group's sums to the next group's.
    spill: usize,
    budget: &'a Budget,
}

impl WithSimd for Kernel<'_> {
    type Output = Result<(), Stop>;

    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) -> Self::Output {
        let Kernel { outer, inner, sums, touched, spill, budget } = self;
        let runs: Vec<_> = inner.chunk_by(|left, right| left.length == right.length).collect();
        for block in outer {
            budget.work(50 + 5 * inner.len())?;
            // The block moved up by each number of lanes, and what that pushes into the next group.
            let (mut exact, mut rough) = ([0; 3 * LANES], [0.0; 3 * LANES]);
            exact[LANES..2 * LANES].copy_from_slice(&block.lanes.exact);
            rough[LANES..2 * LANES].copy_from_slice(&block.lanes.rough);
            let mut moved = [[Lanes::default(); LANES]; 2];
            for (half, moved) in moved.iter_mut().enumerate() {
                for (shift, lanes) in moved.iter_mut().enumerate() {
                    let start = (half + 1) * LANES - shift;
                    lanes.exact.copy_from_slice(&exact[start..start + LANES]);
                    lanes.rough.copy_from_slice(&rough[start..start + LANES]);
                }
            }
            for run in &runs {
                let target = (&mut sums[block.offset..], &mut touched[block.offset..], spill);
                let spills = block.length + run[0].length > LANES + 1;
                match run[0].length {
                    1 => add_run::<S, 1>(target, &moved, run, spills),
                    2 => add_run::<S, 2>(target, &moved, run, spills),
                    3 => add_run::<S, 3>(target, &moved, run, spills),
                    4 => add_run::<S, 4>(target, &moved, run, spills),
                    5 | 6 => add_run::<S, 6>(target, &moved, run, spills),
                    _ => add_run::<S, LANES>(target, &moved, run, spills),
                }
            }
        }
        Ok(())
    }
}

/// The blocks have at most `N` lanes. A fixed number keeps `moved` in registers.
#[inline(always)]
fn add_run<S: Simd, const N: usize>(
    (sums, touched, spill): (&mut [Lanes], &mut [bool], usize),
    moved: &[[Lanes; LANES]; 2],
    run: &[Block],
    spills: bool,
) {
    for block in run {
        add_products::<S, N>(&mut sums[block.offset], &moved[0], &block.lanes, 0);
        touched[block.offset] = true;
        if spills {
            add_products::<S, N>(&mut sums[block.offset + spill], &moved[1], &block.lanes, 1);
            touched[block.offset + spill] = true;
        }
    }
}

#[inline(always)]
fn add_products<S: Simd, const N: usize>(sum: &mut Lanes, moved: &[Lanes; LANES], factors: &Lanes, first: usize) {
    let mut total = *sum;
    let mut shift = first;
    // Iterator adapters here keep the compiler from unrolling.
    while shift < N {
        let moved = &moved[shift];
        for lane in 0..LANES {
            total.exact[lane] = total.exact[lane].wrapping_add(factors.exact[shift].wrapping_mul(moved.exact[lane]));
        }
        // Machines may round these differently, but all within the bound.
        for lane in 0..LANES {
            total.rough[lane] = vector::multiply_add::<S>(factors.rough[shift], moved.rough[lane], total.rough[lane]);
        }
        shift += 1;
    }
    *sum = total;
}
