//! Readers of values: what one accepts is written, and reads back as the same value.

use jacobian_check::claim::{Claim, Formula};
use jacobian_values::erased::{Boxed, Read, read};
use jacobian_values::graph::{Graph, Network, Poset};
use jacobian_values::*;

use crate::budget;
use crate::claims_file::ClaimsFile;

/// The first byte of an input to `notation` picks one, and has this bit set if the rest is JSON.
pub const AS_JSON: u8 = 128;

pub const READERS: &[Read] = &[
    read::<Integer>,
    read::<Rational>,
    read::<Modulus>,
    read::<Vec<Rational>>,
    read::<Vec<Vec<Integer>>>,
    read::<Variables>,
    read::<Polynomial>,
    read::<Vec<Polynomial>>,
    read::<notation::Unexpanded>,
    read::<notation::RationalFunction>,
    read::<Matrix<Rational>>,
    read::<Matrix<Polynomial>>,
    read::<Graph>,
    read::<Network>,
    read::<Poset>,
    read::<Complex>,
    read::<permutation::Permutation>,
    read::<permutation::Generators>,
    read::<universal_algebra::Laws>,
    read::<universal_algebra::Algebra>,
    read::<probability::Distribution>,
    read::<probability::Event>,
    read::<probability::OutcomeMap>,
    read::<constant::Constant>,
    read::<constant::Inequality>,
    read::<RealInterval>,
    read::<constraints::Constraints>,
    read::<optimization::Linear>,
    read::<optimization::Constraints>,
    read::<geometry::Points>,
    read::<geometry::Polygon>,
    read::<geometry::Line>,
    read::<geometry::Arrangement>,
];

/// `None` if the budget ran out, which is no fault.
fn read_back(read: Read, written: &Json) -> Option<Boxed> {
    match read(written, &Reader::canonical(&budget())) {
        Err(Error::Invalid(problem)) => panic!("what was written is refused: {written}: {problem}"),
        other => other.ok(),
    }
}

fn survives(read: Read, json: &Json) -> bool {
    let Ok(value) = read(json, &Reader::new(&budget())) else { return false };
    if let Ok(written) = value.written(&budget())
        && let Some(Ok(again)) = read_back(read, &written).map(|value| value.written(&budget()))
    {
        assert!(written == again, "what was written reads back otherwise: {written} and {again}");
    }
    true
}

fn text(bytes: &[u8]) -> Json {
    String::from_utf8_lossy(bytes).into()
}

pub fn notation(bytes: &[u8]) -> bool {
    let Some((choice, rest)) = bytes.split_first() else { return false };
    let read = READERS[usize::from(choice % AS_JSON) % READERS.len()];
    match choice & AS_JSON {
        0 => survives(read, &text(rest)),
        _ => json::parse(&String::from_utf8_lossy(rest), &budget()).is_ok_and(|json| survives(read, &json)),
    }
}

pub fn claims(bytes: &[u8]) -> bool {
    let is_file = ClaimsFile::read(&String::from_utf8_lossy(bytes), &Reader::new(&budget())).is_ok();
    is_file | survives(read::<Claim>, &text(bytes)) | survives(read::<Formula>, &text(bytes))
}

pub fn dimacs(bytes: &[u8]) -> bool {
    let text = text(bytes);
    survives(read::<cnf::Cnf>, &text) | survives(read::<cnf::Model>, &text) | survives(read::<Network>, &text)
}

pub fn graph6(bytes: &[u8]) -> bool {
    let Ok(graph) = Network::read(&text(bytes), &Reader::new(&budget())) else { return false };
    // The dense formats take time by the square of the order.
    if graph.order() <= 200 {
        let edges = |graph: &Network| {
            let mut edges = graph.edges().to_vec();
            edges.sort_unstable();
            (graph.order(), edges)
        };
        for code in graph.graph6().into_iter().chain((!graph.is_directed()).then(|| graph.to_sparse6())) {
            let again = read_back(read::<Network>, &Json::from_iter([("graph6", &*code)]));
            assert!(
                again.is_none_or(|again| edges(erased::borrow(&again)) == edges(&graph)),
                "{code} is another graph"
            );
        }
    }
    survives(read::<Network>, &text(bytes))
}

pub fn smtlib(bytes: &[u8]) -> bool {
    survives(read::<smt::Script>, &text(bytes))
}
