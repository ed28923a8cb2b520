//! Arithmetic modulo a large number: Montgomery's form at fixed widths, and dashu beyond them.

use dashu_int::fast_div::ConstDivisor;
use dashu_int::ops::{BitTest, ExtendedGcd, Gcd, RemEuclid};
use dashu_int::{IBig, UBig};
use jacobian_values::{Budget, Stop};

pub trait Ring: Sync {
    type Element: Clone + PartialEq + Send + Sync;

    fn modulus(&self) -> &UBig;
    fn element(&self, number: &UBig) -> Self::Element;
    fn value(&self, element: &Self::Element) -> UBig;
    fn zero(&self) -> Self::Element;
    fn one(&self) -> Self::Element;
    fn plus(&self, left: &Self::Element, right: &Self::Element) -> Self::Element;
    fn minus(&self, left: &Self::Element, right: &Self::Element) -> Self::Element;
    fn times(&self, left: &Self::Element, right: &Self::Element) -> Self::Element;
    /// A word that depends on the element alone.
    fn fingerprint(&self, element: &Self::Element) -> u64;
    /// Nanoseconds for a product, roughly.
    fn cost(&self) -> usize;

    #[inline]
    fn square(&self, element: &Self::Element) -> Self::Element {
        self.times(element, element)
    }

    #[inline]
    fn double(&self, element: &Self::Element) -> Self::Element {
        self.plus(element, element)
    }

    fn negative(&self, element: &Self::Element) -> Self::Element {
        self.minus(&self.zero(), element)
    }

    fn small(&self, number: i64) -> Self::Element {
        let magnitude = self.element(&number.unsigned_abs().into());
        if number < 0 { self.negative(&magnitude) } else { magnitude }
    }

    fn signed(&self, number: &IBig) -> Self::Element {
        self.element(&residue(number, self.modulus()))
    }

    /// The gcd with the modulus.
    fn shared(&self, element: &Self::Element) -> UBig {
        self.value(element).gcd(self.modulus())
    }

    fn inverse(&self, element: &Self::Element) -> Option<Self::Element> {
        let (common, multiplier, _) = self.value(element).gcd_ext(self.modulus());
        common.is_one().then(|| self.signed(&multiplier))
    }

    /// By sliding windows.
    fn power(&self, base: &Self::Element, exponent: &UBig, budget: &Budget) -> Result<Self::Element, Stop> {
        let mut end = exponent.bit_len();
        let width = [24, 80, 240, 700].iter().filter(|&&bits| end > bits).count() + 1;
        let (mut odd_powers, square) = (vec![base.clone()], self.square(base));
        for index in 1..1 << (width - 1) {
            budget.work(self.cost())?;
            odd_powers.push(self.times(&odd_powers[index - 1], &square));
        }
        let mut result = self.one();
        while end > 0 {
            let window = if exponent.bit(end - 1) { end.saturating_sub(width)..end } else { end - 1..end };
            let start = window.clone().find(|&bit| exponent.bit(bit)).unwrap_or(window.start);
            let mut digit = 0;
            budget.work(self.cost().saturating_mul(end - start))?;
            for bit in (start..end).rev() {
                (result, digit) = (self.square(&result), 2 * digit + usize::from(exponent.bit(bit)));
            }
            if digit > 0 {
                result = self.times(&result, &odd_powers[digit / 2]);
            }
            end = start;
        }
        Ok(result)
    }
}

/// The least nonnegative residue.
pub fn residue(number: &IBig, modulus: &UBig) -> UBig {
    number.rem_euclid(IBig::from(modulus.clone()))
}

/// Evaluates the body with the fastest ring for a positive modulus. wasm has fewer widths, to stay small.
macro_rules! with_ring {
    ($modulus:expr, |$ring:ident| $body:expr) => {{
        use $crate::integer::ring::{Montgomery, Wide, width};
        let modulus: &dashu_int::UBig = $modulus;
        with_ring!(@widths modulus, $ring, $body, [2 4], [1 3 6 8 11])
    }};
    (@widths $modulus:ident, $ring:ident, $body:expr, [$($everywhere:literal)*], [$($native:literal)*]) => {
        match width($modulus) {
            $($everywhere => { let $ring = &Montgomery::<$everywhere>::new($modulus); $body })*
            $(#[cfg(not(target_family = "wasm"))] $native => { let $ring = &Montgomery::<$native>::new($modulus); $body })*
            _ => { let $ring = &Wide::new($modulus); $body }
        }
    };
}
pub(crate) use with_ring;

pub fn power_modulo(base: &UBig, exponent: &UBig, modulus: &UBig, budget: &Budget) -> Result<UBig, Stop> {
    budget.number(2 * modulus.bit_len() as u64)?;
    with_ring!(modulus, |ring| Ok(ring.value(&ring.power(&ring.element(base), exponent, budget)?)))
}

/// The words of the Montgomery ring for this modulus, or 0 if there is none.
pub fn width(modulus: &UBig) -> usize {
    let widths: &[usize] = if cfg!(target_family = "wasm") { &[2, 4] } else { &ALL_WIDTHS };
    narrowest(widths, modulus)
}

const ALL_WIDTHS: [usize; 7] = [1, 2, 3, 4, 6, 8, 11];

/// The native build's, in every build, so that a search counts the same work in each.
fn cost_of(modulus: &UBig) -> usize {
    let words = modulus.bit_len() / 64;
    match narrowest(&ALL_WIDTHS, modulus) {
        0 => 60 + 2 * words * words.min(256),
        width => 3 + width * width,
    }
}

fn narrowest(widths: &[usize], modulus: &UBig) -> usize {
    widths.iter().copied().find(|words| modulus.bit(0) && modulus.bit_len() <= 64 * words).unwrap_or(0)
}

/// For an odd modulus of at most `N` words. An element x is held as x * 2^(64N).
pub struct Montgomery<const N: usize> {
    modulus: UBig,
    words: [u64; N],
    /// -1/modulus, modulo 2^64.
    inverse: u64,
    one: [u64; N],
    /// The element 2^(64N).
    radix: [u64; N],
    cost: usize,
}

fn words_of<const N: usize>(number: &UBig) -> [u64; N] {
    let bits = dashu_int::Word::BITS as usize;
    let mut words = [0; N];
    for (index, word) in number.as_words().iter().enumerate() {
        words[index * bits / 64] |= (u128::from(*word) as u64) << (index * bits % 64);
    }
    words
}

/// 1/odd, modulo 2^64.
pub fn word_inverse(odd: u64) -> u64 {
    (0..5).fold(odd, |inverse, _| inverse.wrapping_mul(2u64.wrapping_sub(odd.wrapping_mul(inverse))))
}

impl<const N: usize> Montgomery<N> {
    pub fn new(modulus: &UBig) -> Self {
        let (words, one) = (words_of(modulus), (UBig::ONE << (64 * N)) % modulus);
        let (inverse, radix) = (word_inverse(words[0]).wrapping_neg(), words_of(&(one.sqr() % modulus)));
        Montgomery { cost: cost_of(modulus), modulus: modulus.clone(), words, inverse, one: words_of(&one), radix }
    }

    /// Brings a number below twice the modulus, with its carry, below the modulus.
    #[inline(always)]
    fn settle(&self, number: [u64; N], carry: bool) -> [u64; N] {
        let (mut less, mut borrow) = ([0; N], false);
        for index in 0..N {
            (less[index], borrow) = number[index].borrowing_sub(self.words[index], borrow);
        }
        std::array::from_fn(|index| std::hint::select_unpredictable(borrow & !carry, number[index], less[index]))
    }

    #[inline(always)]
    fn product(&self, left: &[u64; N], right: &[u64; N]) -> [u64; N] {
        let (mut sum, mut high) = ([0u64; N], false);
        for &word in right {
            let (low, mut carry) = left[0].carrying_mul_add(word, sum[0], 0);
            let multiple = low.wrapping_mul(self.inverse);
            let (_, mut reduction_carry) = multiple.carrying_mul_add(self.words[0], low, 0);
            for index in 1..N {
                let partial;
                (partial, carry) = left[index].carrying_mul_add(word, sum[index], carry);
                (sum[index - 1], reduction_carry) =
                    multiple.carrying_mul_add(self.words[index], partial, reduction_carry);
            }
            (sum[N - 1], high) = carry.carrying_add(reduction_carry, high);
        }
        self.settle(sum, high)
    }

    #[inline(never)]
    fn long_product(&self, left: &[u64; N], right: &[u64; N]) -> [u64; N] {
        self.product(left, right)
    }
}

impl<const N: usize> Ring for Montgomery<N> {
    type Element = [u64; N];

    fn modulus(&self) -> &UBig {
        &self.modulus
    }

    fn element(&self, number: &UBig) -> [u64; N] {
        self.long_product(&words_of(&(number % &self.modulus)), &self.radix)
    }

    fn value(&self, element: &[u64; N]) -> UBig {
        let words = self.long_product(element, &words_of(&UBig::ONE));
        UBig::from_le_bytes(words.map(u64::to_le_bytes).as_flattened())
    }

    fn zero(&self) -> [u64; N] {
        [0; N]
    }

    fn one(&self) -> [u64; N] {
        self.one
    }

    #[inline]
    fn plus(&self, left: &[u64; N], right: &[u64; N]) -> [u64; N] {
        let (mut sum, mut carry) = ([0; N], false);
        for index in 0..N {
            (sum[index], carry) = left[index].carrying_add(right[index], carry);
        }
        self.settle(sum, carry)
    }

    #[inline]
    fn minus(&self, left: &[u64; N], right: &[u64; N]) -> [u64; N] {
        let (mut difference, mut borrow, mut carry) = ([0; N], false, false);
        for index in 0..N {
            (difference[index], borrow) = left[index].borrowing_sub(right[index], borrow);
        }
        for (word, &modulus) in difference.iter_mut().zip(&self.words) {
            (*word, carry) = word.carrying_add(std::hint::select_unpredictable(borrow, modulus, 0), carry);
        }
        difference
    }

    #[inline]
    fn times(&self, left: &[u64; N], right: &[u64; N]) -> [u64; N] {
        if N <= 2 && !cfg!(target_family = "wasm") { self.product(left, right) } else { self.long_product(left, right) }
    }

    fn fingerprint(&self, element: &[u64; N]) -> u64 {
        element[0]
    }

    fn cost(&self) -> usize {
        if cfg!(target_family = "wasm") { self.cost } else { 3 + N * N }
    }
}

/// For any positive modulus.
pub struct Wide {
    modulus: UBig,
    divisor: ConstDivisor,
    /// A small c, if the modulus is 2^bits - c: then high bits fold down with no division.
    shortfall: Option<u32>,
}

impl Wide {
    pub fn new(modulus: &UBig) -> Self {
        let shortfall = u32::try_from((UBig::ONE << modulus.bit_len()) - modulus).ok();
        let shortfall = shortfall.filter(|_| modulus.bit_len() > 128);
        Wide { modulus: modulus.clone(), divisor: ConstDivisor::new(modulus.clone()), shortfall }
    }

    fn reduce(&self, mut number: UBig) -> UBig {
        if let Some(shortfall) = self.shortfall {
            let (low, high) = number.split_bits(self.modulus.bit_len());
            number = high * shortfall + low;
        }
        number % &self.divisor
    }
}

impl Ring for Wide {
    type Element = UBig;

    fn modulus(&self) -> &UBig {
        &self.modulus
    }

    fn element(&self, number: &UBig) -> UBig {
        number % &self.divisor
    }

    fn value(&self, element: &UBig) -> UBig {
        element.clone()
    }

    fn zero(&self) -> UBig {
        UBig::ZERO
    }

    fn one(&self) -> UBig {
        self.element(&UBig::ONE)
    }

    fn plus(&self, left: &UBig, right: &UBig) -> UBig {
        let sum = left + right;
        if sum >= self.modulus { sum - &self.modulus } else { sum }
    }

    fn minus(&self, left: &UBig, right: &UBig) -> UBig {
        if left >= right { left - right } else { left + &self.modulus - right }
    }

    fn times(&self, left: &UBig, right: &UBig) -> UBig {
        self.reduce(left * right)
    }

    fn square(&self, element: &UBig) -> UBig {
        self.reduce(element.sqr())
    }

    fn fingerprint(&self, element: &UBig) -> u64 {
        element % u64::MAX
    }

    fn cost(&self) -> usize {
        cost_of(&self.modulus)
    }
}
