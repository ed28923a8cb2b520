//! The DIMACS formats for colouring and cliques (`p edge`, `p col`), flows (`p max`) and shortest paths (`p sp`).

use super::Vertex;
use super::draft::Draft;
use super::text::{lines, on_line};
use crate::{Error, Rational, Value, shortened};

const EXAMPLE: &str = "For example: \"p edge 3 2\\ne 1 2\\ne 2 3\"";

fn content(text: &str) -> impl Iterator<Item = (usize, &str)> {
    lines(text).filter(|(_, line)| !line.starts_with(['c', 'C', '#', '%']))
}

pub(super) fn is_written_in(text: &str) -> bool {
    let words: Vec<_> = content(text).take(1).flat_map(|(_, line)| line.split_whitespace().take(5)).collect();
    let has_no_header = |letter: &str| content(text).all(|(_, line)| line.split_whitespace().next() == Some(letter));
    match words[..] {
        ["p" | "P", _, _, _] => true,
        ["e", u, v] => u.parse::<u64>().is_ok() && v.parse::<u64>().is_ok() && has_no_header("e"),
        _ => false,
    }
}

pub(super) fn read(text: &str, draft: &mut Draft) -> Result<(), Error> {
    let mut lines = content(text);
    let (number, first) = lines.next().unwrap_or((1, ""));
    let (has_arcs, order, size) = header(first).map_err(|error| on_line(number, error))?;
    draft.count(1, order)?;
    // A flow network may have parallel arcs, while the colouring files often list each edge from both ends.
    draft.multigraph.get_or_insert(has_arcs);
    draft.directed.get_or_insert(has_arcs);
    let (mut listed, mut rising, mut falling) = (0, 0, 0);
    for (number, line) in lines {
        draft.reader.budget.work(50 + line.len())?;
        let edge = statement(line, has_arcs, order, draft).map_err(|error| on_line(number, error))?;
        if let Some((u, v)) = edge {
            (listed, rising, falling) = (listed + 1, rising + u64::from(u < v), falling + u64::from(u > v));
        }
    }
    // Published colouring files count each edge once or twice, whichever way they list it. Some count twice and list
    // once, but that cannot be told from a file that was cut in half.
    if size == listed || !has_arcs && rising == falling && size == listed - falling {
        return Ok(());
    }
    let message = format!("the header states {size} edges, but there are {listed}");
    Err(Error::invalid(message, "If the file is whole, correct the header."))
}

fn header(line: &str) -> Result<(bool, u64, u64), Error> {
    let line = shortened(line, 200).to_ascii_lowercase();
    let read = || match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["p", kind @ ("edge" | "edges" | "col" | "clq" | "max" | "sp"), order, size] => {
            Some((matches!(kind, "max" | "sp"), order.parse().ok()?, size.parse().ok()?))
        }
        _ => None,
    };
    read().ok_or_else(|| Error::invalid("expected a DIMACS header: p edge, p col, p max or p sp", EXAMPLE))
}

/// Gives the edge, if the line has one.
fn statement(line: &str, has_arcs: bool, order: u64, draft: &mut Draft) -> Result<Option<(Vertex, Vertex)>, Error> {
    let vertex = |word: &str| match word.parse::<Vertex>() {
        Ok(number) if (1..=order).contains(&number.into()) => Ok(number - 1),
        _ => Err(Error::invalid(
            format!("`{}` is not a vertex", shortened(word, 30)),
            format!("The header numbers them from 1 to {order}."),
        )),
    };
    let words: Vec<_> = line.split_whitespace().take_while(|word| *word != "c").take(5).collect();
    let (u, v, weight) = match (&words[..], has_arcs) {
        (["e" | "E", u, v], false) | (["a" | "A", u, v], true) => (u, v, None),
        (["e" | "E", u, v, weight], false) | (["a" | "A", u, v, weight], true) => (u, v, Some(*weight)),
        (["n" | "N", terminal, role @ ("s" | "t")], true) => {
            let label = draft.declared_label(vertex(terminal)?);
            return match std::mem::replace(&mut draft.terminals[usize::from(*role == "t")], label) {
                None => Ok(None),
                Some(_) => Err(Error::invalid("there is a second source or sink", "Name one of each.")),
            };
        }
        (["n" | "N", _, _], false) if draft.weighted == Some(false) => return Ok(None),
        (["n" | "N", _, _], false) => {
            return Err(Error::invalid("vertex weights are not read", "To ignore them, say \"weighted\": false."));
        }
        _ => {
            let fix = if has_arcs { "Write: a FROM TO WEIGHT" } else { "Write: e FROM TO" };
            return Err(Error::invalid(format!("`{}` is not an edge", shortened(line, 40)), fix));
        }
    };
    let weight = weight.map(|word| Rational::read(&word.into(), draft.reader)).transpose()?;
    let (u, v) = (vertex(u)?, vertex(v)?);
    draft.push(u, v, weight)?;
    Ok(Some((u, v)))
}
