//! Graphs that have a name, such as `petersen` and `kneser(7, 3)`.

use super::draft::Draft;
use super::maker::{Made, Maker};
use super::six;
use crate::{Error, Value, closest, shortened};

/// Each name, with its parameters as the message for a wrong call shows them.
const FAMILIES: [(&str, &str); 21] = [
    ("empty", "n"),
    ("path", "n"),
    ("cycle", "n), with n >= 3, such as cycle(5"),
    ("complete", "n"),
    ("star", "leaves"),
    ("wheel", "n), with n >= 4 vertices, such as wheel(6"),
    ("complete_bipartite", "m, n"),
    ("complete_multipartite", "a, b, …"),
    ("turan", "n, parts"),
    ("grid", "rows, columns, …"),
    ("torus", "rows, columns, …), each at least 3, such as torus(3, 4"),
    ("hypercube", "dimension"),
    ("rook", "rows, columns"),
    ("queen", "rows, columns"),
    ("kneser", "n, k), with 1 <= k <= n, such as kneser(5, 2"),
    ("johnson", "n, k), with 1 <= k <= n, such as johnson(5, 2"),
    ("paley", "q), with q an odd prime power, such as paley(13"),
    ("mycielski", "k), with k >= 1, such as mycielski(4"),
    ("circulant", "n, jump, …), with 0 < jump < n, such as circulant(8, 1, 4"),
    ("generalized_petersen", "n, k), with 0 < 2k < n, such as generalized_petersen(5, 2"),
    ("prism", "n), with n >= 3, such as prism(5"),
];

const NAMED: [(&str, &str); 26] = [
    ("petersen", "generalized_petersen(5,2)"),
    ("groetzsch", "mycielski(4)"),
    ("grotzsch", "mycielski(4)"),
    ("grötzsch", "mycielski(4)"),
    ("triangle", "complete(3)"),
    ("claw", "star(3)"),
    ("tetrahedron", "complete(4)"),
    ("cube", "hypercube(3)"),
    ("octahedron", "turan(6,3)"),
    ("dodecahedron", "generalized_petersen(10,2)"),
    ("icosahedron", "icosahedron(0)"),
    ("desargues", "generalized_petersen(10,3)"),
    ("moebius_kantor", "generalized_petersen(8,3)"),
    ("nauru", "generalized_petersen(12,5)"),
    ("wagner", "circulant(8,1,4)"),
    ("heawood", "lcf(14,5,9)"),
    ("franklin", "lcf(12,5,7)"),
    ("pappus", "lcf(18,5,7,11,7,11,13)"),
    ("frucht", "lcf(12,7,10,8,2,5,10,2,5,10,7,4,2)"),
    ("mcgee", "lcf(24,12,7,17)"),
    ("tutte_coxeter", "lcf(30,17,21,7,23,9,13)"),
    ("shrikhande", "shrikhande(0)"),
    ("clebsch", "clebsch(0)"),
    ("chvatal", "chvatal(0)"),
    ("hoffman_singleton", "hoffman_singleton(0)"),
    ("moser_spindle", "moser_spindle(0)"),
];

pub fn is_named(name: &str) -> bool {
    FAMILIES.iter().chain(&NAMED).any(|(known, _)| *known == name)
}

/// `Complete Bipartite Graph(3, 3)` gives `complete_bipartite` and `3, 3`.
fn split(text: &str) -> (String, Option<&str>) {
    let (name, arguments) = match text.trim().strip_suffix(')').and_then(|call| call.split_once('(')) {
        Some((name, arguments)) => (name, Some(arguments).filter(|arguments| !arguments.trim().is_empty())),
        None => (text, None),
    };
    let name = shortened(name.trim(), 60).to_ascii_lowercase().replace('Ö', "ö").replace([' ', '-'], "_");
    (name.trim_end_matches("graph").trim_end_matches('_').to_owned(), arguments)
}

/// `K5`, `K_{3,3}`, `C7`, `P4` and `Q3`.
fn abbreviation(text: &str) -> Option<(&'static str, &str)> {
    let (letter, rest) = text.split_at_checked(1)?;
    let numbers = rest.trim_start_matches('_').trim_matches(['{', '}', '(', ')']);
    let is_numbers = numbers.split(',').all(|number| number.trim().parse::<u64>().is_ok());
    let name = match letter {
        "K" if numbers.contains(',') => "complete_multipartite",
        "K" => "complete",
        _ if numbers.contains(',') => return None,
        "C" => "cycle",
        "P" => "path",
        "Q" => "hypercube",
        _ => return None,
    };
    (is_numbers && !rest.starts_with(' ')).then_some((name, numbers))
}

pub(super) fn looks_like_a_name(line: &str) -> bool {
    let name = line.split_once('(').filter(|_| line.ends_with(')')).map_or(line, |(name, _)| name);
    name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphanumeric() || c == '_')
}

pub(super) fn unknown(text: &str) -> Error {
    let fix = match closest(&split(text).0, FAMILIES.iter().chain(&NAMED).map(|(name, _)| *name)) {
        Some(meant) => format!("Did you mean `{meant}`?"),
        None => format!("The families are {}.", FAMILIES.map(|(name, _)| name).join(", ")),
    };
    Error::invalid(format!("`{}` is neither the name of a graph nor graph6", shortened(text, 40)), fix)
}

/// Nothing if the text names no graph.
pub(super) fn read(text: &str, draft: &mut Draft) -> Option<Made> {
    let (name, arguments) = match abbreviation(text.trim()) {
        Some((name, arguments)) => (name.to_owned(), Some(arguments)),
        None => split(text),
    };
    if let (Some((_, call)), None) = (NAMED.iter().find(|(known, _)| *known == name), arguments) {
        let (family, arguments) = split(call);
        return Some(call_family(&family, arguments, draft).map(drop));
    }
    let (_, parameters) = FAMILIES.iter().find(|(known, _)| *known == name)?;
    // `Path` is too short for graph6, but a family's bare name need not be.
    if arguments.is_none() && six::is_written_in(text) {
        return None;
    }
    let misused =
        || Error::invalid(format!("`{}` is not a graph", shortened(text, 40)), format!("Write {name}({parameters})."));
    Some(call_family(&name, arguments, draft).and_then(|fits| if fits { Ok(()) } else { Err(misused()) }))
}

/// Says whether the arguments fit.
fn call_family(name: &str, arguments: Option<&str>, draft: &mut Draft) -> Result<bool, Error> {
    let Some(arguments) = arguments else { return Ok(false) };
    let numbers = Vec::<u32>::read(&arguments.replace(['[', ']'], "").into(), draft.reader)?;
    let numbers: Vec<u64> = numbers.into_iter().map(u64::from).collect();
    if name != "paley" || numbers.first().is_none_or(|q| q % 4 != 3) {
        draft.undirected()?;
    }
    draft.multigraph = Some(false);
    let mut maker = Maker(draft);
    match (name, &numbers[..]) {
        ("empty", &[n]) => maker.count(n),
        ("path", &[n]) => maker.lattice(&[n], false),
        ("cycle", &[n @ (3..)]) => maker.lattice(&[n], true),
        ("complete", &[n]) => maker.pairs(n, &|_, _| true),
        ("star", &[n]) => maker.multipartite(&[1, n]),
        ("wheel", &[n @ (4..)]) => maker.each(n, &|v| if v == 0 { vec![] } else { vec![0, v % (n - 1) + 1] }),
        ("complete_bipartite", parts @ [_, _]) | ("complete_multipartite", parts) => maker.multipartite(parts),
        ("turan", &[n, parts @ (1..)]) => maker.pairs(n, &|u, v| u % parts != v % parts),
        ("grid", sides @ [_, _, ..]) => maker.lattice(sides, false),
        ("torus", sides @ [_, _, ..]) if sides.iter().all(|side| *side >= 3) => maker.lattice(sides, true),
        ("hypercube", &[dimension]) => maker.lattice(&vec![2; dimension.min(40) as usize], false),
        ("rook", &[rows, n]) => maker.pairs(rows * n, &|u, v| u / n == v / n || u % n == v % n),
        ("queen", &[rows, n]) => maker.pairs(rows * n, &|u, v| {
            let (down, across) = ((u / n).abs_diff(v / n), (u % n).abs_diff(v % n));
            down == 0 || across == 0 || down == across
        }),
        ("kneser", &[n, k @ (1..)]) if k <= n => maker.subsets(n, k, 0),
        ("johnson", &[n, k @ (1..)]) if k <= n => maker.subsets(n, k, k - 1),
        ("paley", &[q @ (3..)]) if q % 2 == 1 => return maker.paley(q),
        ("mycielski", &[k @ (1..)]) => maker.mycielski(k),
        ("circulant", &[n, ref jumps @ ..]) if jumps.iter().all(|jump| (1..n).contains(jump)) => {
            maker.each(n, &|v| jumps.iter().map(|jump| (v + jump) % n).collect())
        }
        ("generalized_petersen", &[n, k @ (1..)]) if 2 * k < n => maker.generalized_petersen(n, k),
        ("prism", &[n @ (3..)]) => maker.generalized_petersen(n, 1),
        ("lcf", &[n, ref jumps @ ..]) => {
            maker.each(n, &|v| vec![(v + 1) % n, (v + jumps[v as usize % jumps.len()]) % n])
        }
        ("shrikhande", _) => {
            maker.each(16, &|v| [(0, 1), (1, 0), (1, 1)].map(|(x, y)| (v / 4 + x) % 4 * 4 + (v + y) % 4).to_vec())
        }
        ("clebsch", _) => maker.pairs(16, &|u, v| matches!((u ^ v).count_ones(), 1 | 4)),
        // Two poles, 10 and 11, over an antiprism.
        ("icosahedron", _) => {
            maker.each(12, &|v| if v < 10 { vec![(v + 1) % 10, (v + 2) % 10, 10 + v % 2] } else { vec![] })
        }
        ("chvatal", _) => maker.listed(&[
            &[1, 4, 6, 9],
            &[2, 5, 7],
            &[3, 6, 8],
            &[4, 7, 9],
            &[5, 8],
            &[10, 11],
            &[10, 11],
            &[8, 11],
            &[10],
            &[10, 11],
            &[],
            &[],
        ]),
        ("moser_spindle", _) => maker.listed(&[&[1, 2, 4, 5], &[2, 3], &[3], &[6], &[5, 6], &[6], &[]]),
        // Five pentagons and five pentagrams: vertex j of pentagon h meets vertex h*i + j of pentagram i.
        ("hoffman_singleton", _) => maker.each(50, &|v| {
            let (h, j) = (v / 5, v % 5);
            let across = (0..5).filter(|_| h < 5).map(|i| 25 + 5 * i + (h * i + j) % 5);
            across.chain([5 * h + (j + 1 + h / 5) % 5]).collect()
        }),
        _ => return Ok(false),
    }
    .map(|()| true)
}
