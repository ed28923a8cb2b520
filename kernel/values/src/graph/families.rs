//! Graphs that have a name, such as `petersen` and `kneser(7, 3)`.

use super::draft::Draft;
use super::{Vertex, allocate, six};
use crate::{Error, Value, closest, shortened};

type Made = Result<(), Error>;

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

struct Maker<'a, 'b>(&'a mut Draft<'b>);

impl Maker<'_, '_> {
    fn count(&mut self, order: u64) -> Made {
        self.0.count(0, order)
    }

    fn join(&mut self, u: u64, v: u64) -> Made {
        self.0.push(u as Vertex, v as Vertex, None)
    }

    fn each(&mut self, order: u64, neighbours: &dyn Fn(u64) -> Vec<u64>) -> Made {
        self.count(order)?;
        for u in 0..order {
            self.0.reader.budget.work(50)?;
            neighbours(u).into_iter().try_for_each(|v| self.join(u, v))?;
        }
        Ok(())
    }

    fn listed(&mut self, rows: &[&[u64]]) -> Made {
        self.each(rows.len() as u64, &|v| rows[v as usize].to_vec())
    }

    fn pairs(&mut self, order: u64, is_edge: &dyn Fn(u64, u64) -> bool) -> Made {
        self.count(order)?;
        for u in 0..order {
            for v in u + 1..order {
                self.0.reader.budget.work(20)?;
                if is_edge(u, v) {
                    self.join(u, v)?;
                }
            }
        }
        Ok(())
    }

    fn multipartite(&mut self, parts: &[u64]) -> Made {
        let (order, mut start) = (parts.iter().sum(), 0);
        self.count(order)?;
        for part in parts {
            (start..start + part).try_for_each(|u| (start + part..order).try_for_each(|v| self.join(u, v)))?;
            start += part;
        }
        Ok(())
    }

    /// The last coordinate runs fastest.
    fn lattice(&mut self, sides: &[u64], wraps: bool) -> Made {
        let order = sides.iter().fold(1u64, |order, side| order.saturating_mul(*side));
        self.count(order)?;
        let mut stride = 1;
        for side in sides.iter().rev().filter(|side| order > 0 && **side > 1) {
            for v in 0..order {
                match v / stride % side + 1 {
                    next if next < *side => self.join(v, v + stride)?,
                    _ if wraps => self.join(v, v - (side - 1) * stride)?,
                    _ => {}
                }
            }
            stride *= side;
        }
        Ok(())
    }

    fn generalized_petersen(&mut self, n: u64, k: u64) -> Made {
        self.each(2 * n, &|v| if v < n { vec![(v + 1) % n, v + n] } else { vec![n + (v + k) % n] })
    }

    /// The k-subsets in lexicographic order, joined when they have `shared` members in common.
    fn subsets(&mut self, n: u64, k: u64, shared: u64) -> Made {
        let budget = self.0.reader.budget;
        let mut order = 1;
        for taken in 0..k.min(n - k) {
            order = order * (n - taken) / (taken + 1);
            allocate(order, 0, budget)?;
        }
        budget.allocate(order, 8 * k + 32)?;
        let mut sets = vec![Vec::from_iter(0..k)];
        while (sets.len() as u64) < order {
            budget.work(50 + k as usize)?;
            let mut set = sets[sets.len() - 1].clone();
            let at = (0..k).rfind(|at| set[*at as usize] < n - k + at).unwrap_or(0) as usize;
            (set[at] + 1..).zip(&mut set[at..]).for_each(|(member, place)| *place = member);
            sets.push(set);
        }
        self.pairs(order, &|u, v| {
            // An error here comes back at the next charge, since a budget that has run out stays so.
            _ = budget.work(10 * k as usize);
            let common = sets[u as usize].iter().filter(|member| sets[v as usize].binary_search(member).is_ok());
            common.count() as u64 == shared
        })
    }

    /// From one vertex, then one edge, then the 5-cycle. The k-th has chromatic number k.
    fn mycielski(&mut self, k: u64) -> Made {
        self.count(if k == 1 { 1 } else { (3 << (k.min(40) - 2)) - 1 })?;
        let (mut order, mut edges) = (2, if k == 1 { vec![] } else { vec![(0, 1)] });
        for _ in 2..k {
            allocate(0, 3 * edges.len() as u64, self.0.reader.budget)?;
            let shadows: Vec<_> = edges.iter().flat_map(|&(u, v)| [(u, v + order), (v, u + order)]).collect();
            edges.extend(shadows.into_iter().chain((order..2 * order).map(|shadow| (shadow, 2 * order))));
            order = 2 * order + 1;
        }
        edges.into_iter().try_for_each(|(u, v)| self.join(u, v))
    }

    /// Elements are joined when they differ by a square, which gives a tournament if q is 3 modulo 4.
    ///
    /// An element is a polynomial over the prime field, with its coefficients as digits.
    fn paley(&mut self, q: u64) -> Result<bool, Error> {
        allocate(q, q * (q - 1) / 4, self.0.reader.budget)?;
        let p = (3..=q).find(|p| q.is_multiple_of(*p)).unwrap_or(q);
        if p.pow(q.ilog(p)) != q {
            return Ok(false);
        }
        let places = || (0..q.ilog(p)).map(|place| p.pow(place));
        let add = |a: u64, times: u64, b: u64| places().map(|at| (a / at + times * (b / at)) % p * at).sum::<u64>();
        // If x^degree = reduced makes x a generator, the ring is the field and the even powers are its squares.
        let powers = |reduced: u64| {
            let next = |power: &u64| Some(add(power * p % q, power * p / q, reduced)).filter(|next| *next != 1);
            Vec::from_iter(std::iter::successors(Some(1), next).take(q as usize))
        };
        let mut candidates = (1..q).filter(|reduced| reduced % p != 0).map(powers);
        let powers = candidates.find(|powers| powers.len() as u64 == q - 1).unwrap_or_default();
        let is_directed = *self.0.directed.get_or_insert(true);
        let arcs = |v| powers.iter().step_by(2).map(move |square| add(v, 1, *square));
        self.each(q, &|v| arcs(v).filter(|end| is_directed || q % 4 == 3 || *end > v).collect()).map(|()| true)
    }
}
