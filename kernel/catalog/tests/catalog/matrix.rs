use fastrand::Rng;
use jacobian_values::{Integer, Json};
use serde_json::json;

use crate::support::{error, invoke, random_integer, rounds, runtime, unknown, verified};

type Rows = Vec<Vec<Integer>>;

fn table(height: usize, width: usize, mut entry: impl FnMut(usize, usize) -> Integer) -> Rows {
    (0..height).map(|row| (0..width).map(|column| entry(row, column)).collect()).collect()
}

fn random_rows(random: &mut Rng, height: usize, width: usize, digits: usize) -> Rows {
    table(height, width, |_, _| random_integer(random, digits).parse().unwrap())
}

fn times(left: &Rows, right: &Rows) -> Rows {
    table(left.len(), right[0].len(), |row, at| left[row].iter().zip(right).map(|(own, other)| own * &other[at]).sum())
}

/// A matrix of determinant 1, and its inverse.
fn unimodular(random: &mut Rng, order: usize, digits: usize) -> [Rows; 2] {
    let identity = table(order, order, |row, column| (row == column).into());
    let [mut matrix, mut inverse] = [identity.clone(), identity];
    for step in 0..4 * (order - 1) {
        let (target, source) = (step % order, (step + random.usize(1..order)) % order);
        let factor: Integer = random_integer(random, if step < order { digits } else { 1 }).parse().unwrap();
        for at in 0..order {
            matrix[target][at] = &matrix[target][at] + &factor * &matrix[source][at];
            inverse[at][source] = &inverse[at][source] - &factor * &inverse[at][target];
        }
    }
    [matrix, inverse]
}

fn written(rows: &Rows) -> Json {
    rows.iter().map(|row| row.iter().map(Integer::to_string).collect::<Json>()).collect()
}

/// The verified value, which must also be the one that is found without a certificate.
#[track_caller]
fn value(name: &str, payload: Json) -> Json {
    let id = if name == "solution" { "linear.compute.solution".to_owned() } else { format!("matrix.compute.{name}") };
    let explored = invoke(&runtime(), &id, &payload, "EXPLORE");
    let mut output = verified(&id, payload);
    assert_eq!(explored["output"], output);
    output["value"].take()
}

/// Orders and digits that reach fraction-free elimination, lifting with one digit and with many, and partial tiles.
fn sizes() -> impl Iterator<Item = (Rng, (usize, usize))> {
    rounds(7).zip([(1, 1), (3, 40), (6, 2), (9, 1), (11, 25), (21, 2), (37, 1)].into_iter().cycle())
}

#[test]
fn a_matrix_reads_as_people_paste_it() {
    let forms = [
        "[[1, -2], [1/2, 4]]",
        "{{1,-2},{0.5,4}}",
        "((1, -2), (1/2, 4))",
        "[1 -2; 1/2 4]",
        "[1, -2;\n 1/2, 4;]",
        "[[ 1 -2]\n [.5  4]]",
        "[  1  -2]\n[1/2   4]",
        "\u{feff}1,−2\r\n0.5,4\r\n\r\n",
        "\"1\",\"-2\"\r\"1/2\",\"4\"",
        "1,-2\n,\n1/2,4\n,",
        "1;-2\n1/2;4\n",
        "1\t-2\n(1/2)\t2^2",
        "Matrix([[1, -2], [1/2, 4]])",
        "[['1', '-2'], ['1/2', '4']]",
    ];
    for form in forms.map(Json::from).into_iter().chain([json!(["1 -2", "[1/2, 4]"])]) {
        assert_eq!(
            value("power", json!({"matrix": form, "exponent": 1})),
            json!([["1", "-2"], ["1/2", "4"]]),
            "{form}"
        );
    }
    assert_eq!(value("determinant", json!({"matrix": "(x + 1) 1\n1 (x - 1)"})), "x^2 - 2");
    assert_eq!(value("determinant", json!({"matrix": "x + 1, 1\n1, x - 1"})), "x^2 - 2");
    assert_eq!(value("trace", json!({"matrix": "Identity (3)"})), "3");
    for rhs in [json!("1 2"), json!("1\n2"), json!("(1, 2)"), json!([[1], [2]])] {
        assert_eq!(value("solution", json!({"matrix": "identity(2)", "rhs": rhs})), json!(["1", "2"]));
    }
}

#[test]
fn bad_input_names_its_cause() {
    let cases = [
        ("rank", json!({"matrix": [[1, 2], [3]]}), "matrix/1: the rows differ"),
        ("rank", json!({"matrix": "1,,2\n3,4,5"}), "matrix/0/1"),
        ("rank", json!({"matrix": "1,5;2,5\n3,5;4,5"}), "mix commas"),
        ("rank", json!({"matrix": "[[1, 2], [3, 4]"}), "matrix/0/0"),
        ("rank", json!({"matrix": "1 - 2\n3 - 4"}), "matrix/0/1"),
        ("rank", json!({"matrix": "1,(2)\n3,4"}), "meant as negative"),
        ("rank", json!({"matrix": [1, 2]}), "expected a row"),
        ("rank", json!({"matrix": " "}), "empty"),
        ("rank", json!({"matrix": "pascal(4)"}), "no matrix named"),
        ("rank", json!({"matrix": "identity(10^9)"}), "memory limit"),
        ("rank", json!({"matrix": [[1]], "modulus": 6}), "not prime"),
        ("rank", json!({"matrix": [["1/6"]], "modulus": 3}), "multiple of the modulus"),
        ("determinant", json!({"matrix": [[1, 2]]}), "1 by 2, not square"),
        ("product", json!({"left": [[1, 2]], "right": [[1, 2]]}), "column vector"),
        ("power", json!({"matrix": [[0]], "exponent": -1}), "singular"),
        ("smith_form", json!({"matrix": [["1/2"]]}), "expected an integer"),
    ];
    for (name, payload, cause) in cases {
        let text = error(&format!("matrix.compute.{name}"), payload);
        assert!(text.contains(cause), "{text}");
    }
    assert!(error("linear.compute.solution", json!({"matrix": [[1]], "rhs": [1, 2]})).contains("rhs"));
}

#[test]
fn conventions_for_empty_and_zero_matrices() {
    let zero = json!([["0", "0"], ["0", "0"]]);
    let cases = [
        ("determinant", json!("1"), json!("0")),
        ("trace", json!("0"), json!("0")),
        ("rank", json!("0"), json!("0")),
        ("kernel", json!([]), json!([["1", "0"], ["0", "1"]])),
        ("rref", json!([]), zero.clone()),
        ("inverse", json!([]), Json::Null),
        ("adjugate", json!([]), zero.clone()),
        ("characteristic_polynomial", json!("1"), json!("x^2")),
        ("minimal_polynomial", json!("1"), json!("x")),
        ("hermite_form", json!([]), zero.clone()),
        ("smith_form", json!([]), json!([])),
    ];
    for (name, of_empty, of_zero) in cases {
        assert_eq!(value(name, json!({"matrix": []})), of_empty, "{name}");
        assert_eq!(value(name, json!({"matrix": zero})), of_zero, "{name}");
    }
    assert_eq!(value("adjugate", json!({"matrix": [[0]]})), json!([["1"]]));
    assert_eq!(value("power", json!({"matrix": [[0]], "exponent": 0})), json!([["1"]]));
    assert_eq!(value("smith_form", json!({"matrix": [[], []], "transform": true})), json!([]));
    assert_eq!(value("solution", json!({"matrix": [[], []], "rhs": [0, 0]})), json!([]));
    assert_eq!(value("solution", json!({"matrix": [[], []], "rhs": [0, 1]})), Json::Null);
}

#[test]
fn planted_invariant_factors_and_determinants_are_recovered() {
    for (mut random, (order, digits)) in sizes() {
        let mut factor = Integer::from(1);
        let grow = |at: usize| {
            factor *= if at + 4 < order { 1 + u32::from(random.u8(..12) == 0) } else { random.u32(1..3000) };
            factor.clone()
        };
        let factors: Vec<_> = (0..order).map(grow).collect();
        for (height, width) in [(order, order), (order + 2, order + 5), (order + 3, order)] {
            let diagonal = |row: usize, at| factors.get(row).filter(|_| row == at).cloned().unwrap_or_default();
            let ([left, _], [right, _]) = (unimodular(&mut random, height, digits), unimodular(&mut random, width, 1));
            let matrix = written(&times(&times(&left, &table(height, width, diagonal)), &right));
            for transform in [false, true] {
                let found = value("smith_form", json!({"matrix": matrix, "transform": transform}));
                assert_eq!(found, written(&vec![factors.clone()])[0]);
            }
            assert_eq!(value("rank", json!({"matrix": matrix})), order.to_string());
            if height == width {
                let determinant: Integer = factors.iter().product();
                assert_eq!(value("determinant", json!({"matrix": matrix})), determinant.to_string());
            }
        }
    }
}

#[test]
fn a_planted_hermite_form_is_recovered() {
    for (mut random, (rank, digits)) in sizes() {
        let pivots: Vec<_> = (0..rank).map(|_| if random.u8(..3) == 0 { random.u64(2..1 << 20) } else { 1 }).collect();
        let form = table(rank + random.usize(..3), 2 * rank, |row, column| match column % 2 {
            _ if row >= rank || column < 2 * row => 0.into(),
            0 if column == 2 * row => pivots[row].into(),
            0 => random.u64(..pivots[column / 2]).into(),
            _ => random.i8(..).into(),
        });
        let matrix = written(&times(&unimodular(&mut random, form.len(), digits)[0], &form));
        for transform in [false, true] {
            assert_eq!(value("hermite_form", json!({"matrix": matrix, "transform": transform})), written(&form));
        }
    }
}

#[test]
fn planted_inverses_products_and_solutions_are_recovered() {
    for (mut random, (order, digits)) in sizes() {
        let [matrix, inverse] = unimodular(&mut random, order, digits).map(|rows| written(&rows));
        assert_eq!(value("inverse", json!({"matrix": matrix})), inverse);
        assert_eq!(value("adjugate", json!({"matrix": matrix})), inverse);
        let (tall, right) =
            (random_rows(&mut random, order + 2, order, digits), random_rows(&mut random, order, 9, 30));
        let product = times(&tall, &right);
        assert_eq!(value("product", json!({"left": written(&tall), "right": written(&right)})), written(&product));
        let first = |rows: &Rows| rows.iter().map(|row| row[0].to_string()).collect::<Vec<_>>();
        let mut system = json!({"matrix": written(&tall), "rhs": first(&product)});
        assert_eq!(value("solution", system.clone()), json!(first(&right)));
        system["rhs"][0] = "1/3".into();
        assert_eq!(value("solution", system), Json::Null);
    }
}

#[test]
fn planted_jordan_blocks_give_their_polynomials() {
    let expanded =
        |text: String| verified("polynomial.compute.normal_form", json!({"polynomial": text}))["value"].take();
    for (mut random, (order, digits)) in sizes() {
        // Blocks of sizes 3 at the eigenvalues 5 and -2 in turn, and then what is left, at 0.
        let whole = order / 3 * 3;
        let jordan = table(order, order, |row, column| match column.wrapping_sub(row) {
            0 if row < whole => [5, -2][row / 3 % 2].into(),
            1 if column % 3 > 0 => 1.into(),
            _ => 0.into(),
        });
        let [left, right] = unimodular(&mut random, order, digits);
        let payload = json!({"matrix": written(&times(&times(&left, &jordan), &right))});
        let with = |[a, b]: [usize; 2]| expanded(format!("(x-5)^{} * (x+2)^{} * x^{}", 3 * a, 3 * b, order - whole));
        let blocks = [(order / 3).div_ceil(2), order / 6];
        assert_eq!(value("characteristic_polynomial", payload.clone()), with(blocks));
        assert_eq!(value("minimal_polynomial", payload), with(blocks.map(|count| count.min(1))));
    }
}

const SQUARE: [&str; 8] =
    ["determinant", "rank", "kernel", "rref", "inverse", "adjugate", "characteristic_polynomial", "minimal_polynomial"];

#[test]
fn every_field_and_rank_verifies() {
    let moduli =
        [json!(null), json!(2), json!(3), json!(65537), json!(1_000_000_007), json!("2^61-1"), json!("2^89-1")];
    for (mut random, modulus) in rounds(7).zip(moduli.iter().cycle()) {
        for (order, lacking) in [(3, 0), (4, 1), (10, 0), (13, 1), (18, 5)] {
            let [left, right] = [(order, order - lacking), (order - lacking, order)]
                .map(|(height, width)| random_rows(&mut random, height, width, 1));
            let fraction = |(at, entry): (usize, &Integer)| format!("{entry}/{}", [1, 5, 49][at % 3]);
            let matrix: Vec<Vec<_>> =
                times(&left, &right).iter().map(|row| row.iter().enumerate().map(fraction).collect()).collect();
            for name in SQUARE {
                value(name, json!({"matrix": matrix, "modulus": modulus}));
            }
            value("solution", json!({"matrix": matrix, "rhs": matrix[0], "modulus": modulus}));
            value("power", json!({"matrix": matrix, "exponent": 5, "modulus": modulus}));
        }
    }
}

/// Multiples of the first primes that the producer tries hide pivots from it, or move them.
#[test]
fn unlucky_primes_are_passed_over() {
    let unlucky: Integer = [16_777_213u64, 16_777_199, 16_777_183].map(Integer::from).iter().product();
    for (mut random, order) in rounds(2).zip([3, 12].into_iter().cycle()) {
        for column in [0, order - 1] {
            let mut rows = random_rows(&mut random, order, order + 1, 2);
            rows.iter_mut().for_each(|row| row[column] *= &unlucky);
            for name in ["rref", "kernel", "hermite_form"] {
                value(name, json!({"matrix": written(&rows)}));
            }
            rows.iter_mut().for_each(|row| row.truncate(order));
            for name in SQUARE {
                assert!(!["0".into(), Json::Null].contains(&value(name, json!({"matrix": written(&rows)}))));
            }
            assert!(value("solution", json!({"matrix": written(&rows), "rhs": vec![1; order]})).is_array());
        }
    }
}

#[test]
fn a_few_long_entries_are_lifted_apart() {
    for mut random in rounds(2) {
        let (mut rows, unknowns) = (random_rows(&mut random, 14, 12, 2), random_rows(&mut random, 12, 1, 3));
        for (row, column) in [(3, 5), (3, 7), (13, 0)] {
            rows[row][column] = random_integer(&mut random, 400).parse().unwrap();
        }
        let system = json!({"matrix": written(&rows), "rhs": written(&times(&rows, &unknowns))});
        assert_eq!(value("solution", system), written(&vec![unknowns.concat()])[0]);
        rows.truncate(12);
        assert!(value("inverse", json!({"matrix": written(&rows)})).is_array());
    }
}

/// Its inverse has many primes in its denominators, so one combination misses some.
#[test]
fn a_diagonal_of_many_primes_is_inverted() {
    let rows = table(70, 70, |row, column| if row == column { (40 + row).into() } else { 0.into() });
    assert_eq!(value("inverse", json!({"matrix": written(&rows)}))[69][69], "1/109");
    assert_eq!(value("inverse", json!({"matrix": "hilbert(40)"}))[0][0], "1600");
}

#[test]
fn a_wrong_solution_is_refused_with_its_equation() {
    let reply =
        unknown("linear.solution.verify", json!({"matrix": [[1, 1], [1, 2]], "rhs": [2, 4], "solution": [1, 1]}));
    assert!(reply["diagnostics"][0]["message"].as_str().unwrap().contains("equation 2"));
}
