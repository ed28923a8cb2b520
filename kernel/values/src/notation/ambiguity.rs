//! Names that could mean something other than one variable. Listing one in `variables` settles it.

const GREEK: [&str; 23] = [
    "alpha", "beta", "gamma", "delta", "epsilon", "zeta", "eta", "theta", "iota", "kappa", "lambda", "mu", "nu", "xi",
    "omicron", "rho", "sigma", "tau", "upsilon", "phi", "chi", "psi", "omega",
];

/// A constant that is not rational, which an indeterminate would silently misstate.
pub(super) fn is_constant(name: &str) -> bool {
    ["pi", "π", "inf", "infinity", "oo", "nan"].iter().any(|constant| name.eq_ignore_ascii_case(constant))
}

/// The name cut before each letter: `x1y` gives `x1` and `y`.
fn pieces(name: &str) -> Vec<&str> {
    let mut previous = '_';
    let starts_piece = |(_, c): &(usize, char)| std::mem::replace(&mut previous, *c) != '_' && c.is_alphabetic();
    let cuts: Vec<_> = [0].into_iter().chain(name.char_indices().filter(starts_piece).map(|(at, _)| at)).collect();
    cuts.iter().zip(cuts[1..].iter().chain([&name.len()])).map(|(start, end)| &name[*start..*end]).collect()
}

/// The product that `name` could stand for, if it looks like one: it is short, as `xy` is, or its pieces are
/// numbered or are variables themselves.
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
        || pieces.iter().all(numbered)
        || pieces.iter().all(|piece| is_variable(piece));
    (pieces.len() > 1 && likely).then(|| pieces.join("*"))
}

/// Whether `name(…)` is a product whatever the brackets hold. `f(x + 1)` and `sin(x + 1)` are not.
pub(super) fn is_never_a_function(name: &str) -> bool {
    pieces(name).len() == 1 && !name.starts_with(['f', 'g', 'h', 'F', 'G', 'H', 'P', 'Q'])
}
