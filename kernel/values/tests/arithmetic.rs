//! The trusted arithmetic, against num-bigint's and num-rational's own.

use jacobian_values::{Budget, Integer, Rational, Reader, Value, integer};
use num_integer::Integer as _;
use num_rational::BigRational;

fn random_integer(random: &mut fastrand::Rng) -> Integer {
    let length = random.choice([0, 1, 8, 16, 17, 40, 300]).unwrap();
    // Runs of equal bits reach the rare branches of division and of Lehmer's steps.
    let style = random.u8(..3);
    let bytes: Vec<_> =
        (0..length).map(|_| if style == 0 { random.choice([0, 255]).unwrap() } else { random.u8(..) }).collect();
    Integer::from_signed_bytes_le(&bytes)
}

#[test]
fn gcds_agree() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let [common, left, right] = [(); 3].map(|()| random_integer(&mut random));
        let (left, right) = (&common * left, common * right);
        assert_eq!(integer::gcd(&left, &right, &Budget::unlimited()).unwrap(), left.gcd(&right));
    }
}

#[test]
fn fractions_agree_and_are_in_lowest_terms() {
    let (mut random, budget) = (fastrand::Rng::with_seed(2), Budget::unlimited());
    for _ in 0..500 {
        let shared = random_integer(&mut random) * 2 + 1;
        let [(left, left_oracle), (right, right_oracle)] = [(); 2].map(|()| {
            let (numerator, denominator): (_, Integer) =
                (random_integer(&mut random), (random_integer(&mut random) * 3 + 1) * &shared);
            (Rational::new(numerator.clone(), &denominator, &budget).unwrap(), BigRational::new(numerator, denominator))
        });
        let pairs = [
            (left.plus(&right, &budget), &left_oracle + &right_oracle),
            (left.plus(&-left.clone(), &budget), &left_oracle - &left_oracle.clone()),
            (left.times(&right, &budget), &left_oracle * &right_oracle),
            (left.power(3, &budget), left_oracle.pow(3)),
        ];
        for (ours, theirs) in pairs {
            let ours = ours.unwrap();
            assert_eq!((ours.numerator(), ours.denominator()), (theirs.numer(), theirs.denom()));
            assert_eq!(ours.is_integer(), theirs.is_integer());
        }
    }
}

#[test]
fn long_decimals_read_and_print_back() {
    let (mut random, budget) = (fastrand::Rng::with_seed(3), Budget::unlimited());
    for length in [1, 18, 19, 20, 39, 2000, 2001, 9999] {
        let digits: String =
            "9".chars().chain((1..length).map(|_| if random.bool() { '0' } else { random.digit(10) })).collect();
        let read = Integer::read(&digits.as_str().into(), &Reader::new(&budget)).unwrap();
        assert_eq!(read, digits.parse().unwrap());
        assert_eq!(read.write(&budget).unwrap(), digits);
    }
}
