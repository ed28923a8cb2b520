//! Names that could mean something other than one variable. Listing one in `variables` settles it.

const GREEK: [&str; 23] = [
    "alpha", "beta", "gamma", "delta", "epsilon", "zeta", "eta", "theta", "iota", "kappa", "lambda", "mu", "nu", "xi",
    "omicron", "rho", "sigma", "tau", "upsilon", "phi", "chi", "psi", "omega",
];

/// A constant that is not rational, which an indeterminate would silently misstate.
pub(super) fn is_constant(name: &str) -> bool {
    ["pi", "π", "inf", "infinity", "oo", "nan"].iter().any(|constant| name.eq_ignore_ascii_case(constant))
}

/// What other programs print in place of a number.
pub(super) fn is_printed_value(name: &str) -> bool {
    ["zoo", "true", "false", "none", "null"].iter().any(|word| name.eq_ignore_ascii_case(word))
}

const FUNCTIONS: &str = "sin cos tan cot sec csc sinh cosh tanh asin acos atan arcsin arccos arctan exp log sqrt cbrt \
    abs floor ceil";
const OPERATORS: &str = "mod div choose plus minus times over squared cubed equals and not xor";

/// A function without brackets, as in `sin^2 x`, `cos2x` and `sqrt2`, or an operator spelt out, as in `x mod p`.
pub(super) fn is_operation(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let is_argument =
        |rest: &str| matches!(rest.trim_matches(|c: char| c.is_ascii_digit()), "" | "x" | "y" | "z" | "θ");
    FUNCTIONS.split(' ').any(|function| name.strip_prefix(function).is_some_and(is_argument))
        || OPERATORS.split(' ').any(|operator| name == operator)
}

/// Whether `name` could be √-1. Beside the letters next to it, it is one of a run of variables.
pub(super) fn is_imaginary_unit(name: &str, is_variable: impl Fn(&str) -> bool) -> bool {
    matches!(name, "i" | "I") && !["h", "j", "H", "J"].into_iter().any(is_variable)
}

/// Whether a number such as `2e-3` could hold the variable `e`, or one such as `2e3` the variable `e3`.
/// `1e-3`, `2.5e3` and `2e-05` are written only as numbers, unless that variable is known.
pub(super) fn could_hold_a_variable(number: &str, expected: bool, is_variable: impl Fn(&str) -> bool) -> bool {
    let (mantissa, name) = number.split_at(number.find(['e', 'E']).unwrap_or(0));
    let plainly_a_number =
        mantissa == "1" || mantissa.contains('.') || name[1..].trim_start_matches(['+', '-']).starts_with('0');
    is_variable(&name[..1]) || is_variable(name) || (expected && !plainly_a_number)
}

/// `0.(3)`, from the number and the text after it.
pub(super) fn could_repeat(number: &str, after: &str) -> bool {
    let after_digits = after.strip_prefix('(').map(|rest| rest.trim_start_matches(|c: char| c.is_ascii_digit()));
    after_digits.is_some_and(|rest| rest.starts_with(')')) && number.contains('.')
}

/// The name cut before each letter: `x1y` gives `x1` and `y`.
fn pieces(name: &str) -> Vec<&str> {
    let mut previous = '_';
    let starts_piece = |(_, c): &(usize, char)| std::mem::replace(&mut previous, *c) != '_' && c.is_alphabetic();
    let cuts: Vec<_> = [0].into_iter().chain(name.char_indices().filter(starts_piece).map(|(at, _)| at)).collect();
    cuts.iter().zip(cuts[1..].iter().chain([&name.len()])).map(|(start, end)| &name[*start..*end]).collect()
}

/// The product that `name` could stand for, if it looks like one: it is short, as `xy` is, or no word, as
/// `pqr` is, or its pieces are numbered or are variables themselves.
pub(super) fn as_product(name: &str, is_variable: impl Fn(&str) -> bool) -> Option<String> {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '_');
    if stem.len() == 1 || GREEK.iter().any(|letter| stem.eq_ignore_ascii_case(letter)) {
        return None;
    }
    let pieces = pieces(name);
    let numbered = |piece: &&str| piece.ends_with(|c: char| c.is_ascii_digit());
    let within = |letters: &str| name.chars().all(|c| letters.contains(c));
    let likely = pieces.len() == 2
        || within("xyzwuvt")
        || within("abcde")
        || !(name.contains('_') || name.chars().skip(1).any(|c| "aeiouAEIOU".contains(c)))
        || pieces.iter().all(numbered)
        || pieces.iter().all(|piece| is_variable(piece));
    (pieces.len() > 1 && likely).then(|| pieces.join("*"))
}

/// Whether `name(…)` is a product whatever the brackets hold. `f(x + 1)` and `sin(x + 1)` are not.
pub(super) fn is_never_a_function(name: &str) -> bool {
    pieces(name).len() == 1 && !name.starts_with(['f', 'g', 'h', 'F', 'G', 'H', 'P', 'Q'])
}
