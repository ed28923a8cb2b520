//! The claim language: what texts mean, and what is refused.

mod agreement;
mod files;
mod forgeries;
mod functions;
mod search;
mod words;

use jacobian_values::Json;
use serde_json::json;

use crate::support::{error, invoke, runtime, unknown, verified};

/// Without JSON's quotes.
fn plain(json: &Json) -> String {
    json.to_string().replace('"', "")
}

#[track_caller]
fn value(expression: &str) -> String {
    plain(&verified("expression.evaluate", json!({"expression": expression}))["value"])
}

#[track_caller]
fn holds(claim: &str) -> bool {
    verified("claim.verify", json!({"claim": claim}))["value"].as_bool().unwrap()
}

#[track_caller]
fn canonical(claim: &str) -> String {
    let result = invoke(&runtime(), "claim.validate", &json!({"claim": claim}), "EXPLORE");
    result["output"]["value"].as_str().unwrap_or_else(|| panic!("{claim}\n{result}")).to_owned()
}

#[test]
fn expressions_have_these_values() {
    for (expression, expected) in [
        (
            "[-7 % 3, 7 % -3, -7 // 2, 7 // -2, (7/2) % 1, -2^2, 2^3^2, 2^-2, 0^0, (-1)^(10^30), 3!^2]",
            "[2,1,-4,-4,1/2,-4,512,1/4,1,1,36]",
        ),
        (
            "[2^62 + 2^62, -2^63 // -1, -2^63 % -1, 2^64 / 2^60, 0.25, 1e3]",
            "[9223372036854775808,9223372036854775808,0,16,1/4,1000]",
        ),
        ("[floor(-7/2), ceil(-7/2), abs(-2/3), sign(-5), numerator(-6/4), denominator(-6/4)]", "[-4,-3,2/3,-1,-3,2]"),
        (
            "[0 | 0, 0 | 3, 3 | 0, -3 | 6, divides(4, 6), 1 < 2 <= 2, 3 > 2 > 2]",
            "[true,false,true,true,false,true,false]",
        ),
        (
            "[sum([]), product([]), gcd([]), lcm([4, -6]), gcd(6, 10, 5), min(3, 1, 2), max([1/2, infinity])]",
            "[0,1,0,12,1,1,infinity]",
        ),
        ("5..3", "[]"),
        ("[[1..3], [(1..2)], {1..2}, {3, 1, 3}, {[2], [1, 5]}]", "[[1,2,3],[[1,2]],[1,2],[1,3],[[1,5],[2]]]"),
        ("[a*b for a in 1..3 for b in a..3 if a != b]", "[2,3,6]"),
        ("sum(k if k % 2 == 0 else -k for k in 1..100)", "50"),
        (
            "let s = [3, 1, 2]; [s[0], s[-1], sorted(s), reversed(s), count(s, 1), concat(s, [0]), flatten([s, s])[3]]",
            "[3,2,[1,2,3],[2,1,3],1,[3,1,2,0],3]",
        ),
        (
            "[union({1}, [2], 2..3), intersection(1..5, 4..9), difference(1..3, [2]), is_subset([1], 1..2)]",
            "[[1,2,3],[4,5],[1,3],true]",
        ),
        (
            "[3 in primes, 1/2 in integers, -1 not in naturals, 5 in 1.., 2 in [1, 2], 1/2 in rationals]",
            "[true,false,true,true,true,true]",
        ),
        ("let a = 2 in let f(n) = n*a in f(f(3))", "12"),
        (
            "let m = [[1, 1], [1, 0]]; [m^10, m*[1, 2], 2m - m, transpose([[1, 2]]), determinant(m*m)]",
            "[[[89,55],[55,34]],[3,1],[[1,1],[1,0]],[[1],[2]],1]",
        ),
        (
            "[(x + 1)^2, degree(x*y^2), coefficients(x^2/2 - 3), division(x^3 + 1, x - 1).remainder]",
            "[x^2 + 2*x + 1,3,[-3,0,1/2],2]",
        ),
        // The kind of an argument chooses the function, even where a polynomial is constant.
        (
            "[gcd(4, 6), gcd(0*x + 4, 6), factorization(12), factorization(x^2 - 1)[0][0] - 1, inverse(3, 7), inverse([[2]])]",
            "[2,1,[[2,2],[3,1]],x,5,[[1/2]]]",
        ),
        ("[gcd(derivative(2x), derivative(4x)), factorization(discriminant(x^2 + 1))]", "[1,[[2,2]]]"),
        (
            "[determinant(hilbert(3)), determinant([[2, 1], [1, 5]], modulus = 7), inverse([[0]]) == none]",
            "[1/2160,2,true]",
        ),
        (
            "[order(petersen), size(complete(5)), degrees(star(2)), neighbors(cycle(4), 0), girth(path(3)), properties(cube).girth]",
            "[10,10,[2,1,1],[1,3],infinity,4]",
        ),
        (
            "[size(product(\"cycle(3)\", \"path(2)\")), product([2, 3]), components(graph(3, [[0, 1]])).count]",
            "[9,6,2]",
        ),
        ("[len([1 for g in graphs(n)]) for n in 0..6]", "[1,1,2,4,11,34,156]"),
        (
            "[len([1 for g in connected_graphs(0..5)]), len([1 for t in trees(9)]), [size(g) for g in graphs(3)]]",
            "[31,47,[0,1,2,3]]",
        ),
        (
            "[permutations(3)[3], subsets([2, 1]), len(matrices(1..2, 2, [0, 1])), len(magmas(2))]",
            "[[1,2,0],[[],[1],[2],[1,2]],20,16]",
        ),
    ] {
        assert_eq!(value(expression), expected, "{expression}");
    }
}

#[test]
fn spellings_read_alike_and_the_canonical_one_reads_back() {
    for (typed, expected) in [
        ("∀ n ∈ ℤ: n² ≥ 0 ∧ ¬(n ≠ n) ⇒ n ∉ []", "forall n in integers: n^2 >= 0 and not n != n implies not n in []"),
        (
            "for all a, b in 1..9 where a<b:\r\n\t2a(b+1) != 0 # why not",
            "forall a in 1..9, b in 1..9 where a < b: 2*a*(b + 1) != 0",
        ),
        ("\u{feff}exists n in 1..infinity: n**2 = 4 && True", "exists n in 1..: n^2 == 4 and true"),
        ("forall t in [0,1]: t%2!=3", "forall t in {0, 1}: t % 2 != 3"),
        ("forall g in graphs: size(g) >= 0", "forall g in graphs(1..): size(g) >= 0"),
        ("x(x + 1) == x^{2} + x", "indeterminates x; x*(x + 1) == x^2 + x"),
        (
            "(1 - 2) - (3 - 4) < --1 <-> (true => false) => true",
            "(1 - 2) - (3 - 4) < -(-1) iff (true implies false) implies true",
        ),
    ] {
        assert_eq!(canonical(typed), expected);
        assert_eq!(canonical(expected), expected);
    }
}

#[test]
fn unclear_texts_are_refused_with_their_cause() {
    for (claim, cause) in [
        ("forall n in 1..9: n < m", "`m` is not defined, at column 23"),
        ("forall n in 1..9: 1/2n < 1", "inside or outside the divisor"),
        ("forall n in 1..9: n == 1 mod 5", "`mod` has two meanings"),
        ("forall n in 1..9: n!= 5", "could be a factorial"),
        ("forall n in 1..9: n!! > 0", "`!!` has two meanings"),
        ("forall n in 1..9: |n| > 0", "abs(a)"),
        ("forall n in 1..9, n in 1..3: true", "already defined"),
        ("forall n: n > 0", "Give it a domain"),
        ("(forall x in 1..3: true) and x == x", "also used where it is not bound"),
        ("1 != 2 != 1", "all differ"),
        ("x^2 == 4 implies x == 2", "any number or an indeterminate"),
        ("let f = x^2 + y^2; f != z^2", "any number or an indeterminate"),
        ("forall n in 1..3: is_positive(\"2n - 1\")", "cannot use the variable `n`"),
        ("forall n in 1..9: n < 3 | n >= 3", "means divides"),
        ("5!=121", "could be a factorial"),
        ("forall n in 1..9: n!=n*(n-1)!", "could be a factorial"),
        ("forall abs, b in 1..abs(3): b <= 3", "name of one of its variables"),
        ("pi > 3", "not a rational number"),
        ("let f(n) = f(n - 1); f(1) == 1", "calls itself"),
        ("len([1, 2..5]) == 5", "one item or many"),
        ("is_prim(7)", "Did you mean `is_prime`?"),
        ("is_prime(7, 8)", "It is is_prime(n)"),
        ("is_prime(7).proof", "has no field `proof`"),
        ("is_truth(\"1 == 1\")", "there is no function"),
        ("len([edges(g) for g in graphs(3)]) == 4", "only invariants"),
        ("(1 == 1", "never closed"),
        (&" ".repeat(2 << 20), "longer than the limit"),
    ] {
        let text = error("claim.verify", json!({"claim": claim}));
        assert!(text.contains(cause), "{text}");
    }
}

#[test]
fn the_deepest_text_is_read_printed_and_checked() {
    let work = || {
        assert_eq!(value(&format!("{}2{}", "-(".repeat(58), ")".repeat(58))), "2");
        assert_eq!(value(&format!("{}2{}", "abs(".repeat(115), ")".repeat(115))), "2");
        for deeper in [format!("{}1{}", "(".repeat(5000), ")".repeat(5000)), format!("[1]{}", "[0]".repeat(5000))] {
            assert!(error("expression.evaluate", json!({"expression": deeper})).contains("deeper than the limit"));
        }
    };
    // The stack of the wasm builds, which is the smallest that reads a request.
    std::thread::Builder::new().stack_size(4 << 20).spawn(work).unwrap().join().unwrap();
}

#[test]
fn what_is_undefined_is_never_false() {
    for (claim, why) in [
        ("forall n in -2..2: 1/n != 0", "division by zero"),
        ("forall n in -2..2 where 1 % n == 0: true", "division by zero"),
        ("1/0 == 1 and false", "division by zero"),
        ("exists n in 0..3: [1][n] == 2", "outside its list"),
        ("[1] == {1}", "a list is compared with a set"),
        ("\"2\" in [1, 2]", "compared with"),
        ("indeterminates x; x^2 >= 0", "no order"),
        ("is_prime(1/2)", "is_prime: expected an integer"),
        ("[1] + [2] == [1, 2]", "concat"),
        ("len(nonisomorphic(6, limit = 10)) == 10", "only one page"),
        ("rational_solution([x^2 + 1]) == none", "found nothing"),
        ("product(\"K2\", \"K3\") == none", "could be matrix.product or graph.product"),
        ("not (forall n in naturals: n >= 0)", "infinite"),
        ("forall p in permutations(10^9): true", "memory limit"),
        (
            "let d(s) = [s, s]; let f(s) = d(d(d(d(d(s))))); forall n in [1]: f(f(f(f(f(n))))) == n",
            "limit of 2^23 values",
        ),
    ] {
        let result = unknown("claim.verify", json!({"claim": claim}));
        assert!(result["scope"].as_str().unwrap().contains(why), "{result}");
    }
    assert!(holds("forall n in -2..2: n == 0 or 1/n != 0"));
    assert!(!holds("forall n in -2..2: 1/n != 1"));
    assert!(holds("exists n in 0..3: 1/n == 1"));
    assert!(holds("forall a, b in permutations(3): order([a, b]) | 6"));
    assert!(holds("forall n in 2..50: exists p in primes: p < 2n and is_prime(2n - p)"));
    assert!(holds("forall q in [-99/100, 100/99, 100]: exists r in rationals: r == q"));
}

#[test]
fn a_claim_that_can_see_labels_ranges_over_all_labellings() {
    for body in [
        "[0, 1] in edges(g)",
        "degree(g, 0) >= degree(g, 2)",
        "distances(g, 0, 1) == 1",
        "let h = complement(g); not is_adjacent(h, 0, 1)",
        "let f(h) = edges(h) == [[0, 1]]; let k(h) = f(h); k(g)",
        "let f(n) = is_adjacent(g, 0, n); f(1)",
        "g == graph(3, [[0, 1]])",
        "forall h in graphs(3) where size(h) == 1: len({g, h}) == 1",
        "radius(g).center == 0 or diameter(g).ends == [0, 2]",
    ] {
        assert!(!holds(&format!("forall g in graphs(3) where size(g) == 1: {body}")), "{body}");
    }
    assert!(holds("forall t in trees(4): sum(degree(t, v) for v in vertices(t)) == 6"));
    // Only one graph of each class could be walked in time.
    assert!(holds(
        "let f(h) = is_connected(h); forall t in trees(10): f(t) and diameter(line_graph(t)) == diameter(t) - 1"
    ));
}

#[test]
fn a_choice_among_right_answers_shows_in_the_claim() {
    let result = invoke(&runtime(), "claim.verify", &json!({"claim": "square_root(4, 7)^2 % 7 == 4"}), "VERIFY");
    assert_eq!(result["output"], json!({"value": true, "chosen": ["square_root"]}));
    assert!(result["claim"].as_str().unwrap().ends_with("choice among the right answers of square_root"));
    assert!(holds("forall a, b in 1..9: a*extended_gcd(a, b).s + b*extended_gcd(a, b).t == gcd(a, b)"));
}

#[test]
fn claims_split_and_cases_cover() {
    let claim = "forall n in 1..9 where n > 2: n > 3 and n != 7 implies n > 0 and n < 10";
    let output = &invoke(&runtime(), "claim.split", &json!({"claim": claim}), "EXPLORE")["output"];
    assert_eq!(output["value"][1], "forall n in 1..9 where n > 2: n > 3 and n != 7 implies n < 10");
    assert_eq!([&output["hypotheses"], &output["goal"]], [&json!(["n > 3", "n != 7"]), &json!("n > 0 and n < 10")]);

    let parts = json!(["[n for n in 0..20 where is_prime(n)]", [0, 2, 4, 6, 8], "[1]"]);
    let cover = |exactly_once| {
        verified("coverage.verify", json!({"universe": "0..9", "parts": parts, "exactly_once": exactly_once}))
    };
    assert_eq!(cover(false), json!({"value": false, "uncovered": ["9"]}));
    assert_eq!(cover(true), json!({"value": false, "uncovered": ["9"], "repeated": ["2"]}));
}

#[test]
fn the_policy_reaches_into_claims() {
    let claim = json!({"claim": "forall n in 1..9: is_prime(n)", "witness": 4});
    for policy in [json!({"revoke": ["integer.prime"]}), json!({"deny": [{"id": "integer.decide.prime"}]})] {
        let runtime = runtime().with_policy(serde_json::from_value(policy).unwrap()).unwrap();
        let result = invoke(&runtime, "witness.verify", &claim, "VERIFY");
        assert_eq!(result["conclusion"], "UNKNOWN", "{result}");
        assert!(result["diagnostics"][0]["message"].as_str().unwrap().contains("operator"), "{result}");
    }
}
