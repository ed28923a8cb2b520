//! The inputs that relations on graphs share.

use jacobian_values::graph::{Graph, Label, Network, Vertex};
use jacobian_values::{Budget, Error, Field, Fields, Object, Reader, Slot, Stop, fields, read_field, write_field};
use num_traits::Signed;

fields! {
    /// Directed or not, and with any loops, but with no parallel edges or weights.
    pub struct OneGraph {
        /// Edges such as [[0, 1], [1, 2]], {"vertices", "edges", "directed"}, graph6, DIMACS, "petersen" or "cycle(5)".
        graph: Graph,
    }

    /// With any loops and parallel edges, for notions that count edges. Any weights are dropped.
    pub struct AnyGraph {
        /// Edges such as [[0, 1], [1, 2]], {"vertices", "edges", "directed"}, graph6, DIMACS, "petersen" or "cycle(5)".
        graph: Network,
    } => AnyGraph::settle;
}

impl AnyGraph {
    fn settle(&mut self) -> Result<(), Error> {
        self.graph.drop_weights();
        Ok(())
    }
}

/// The vertex that a payload's field names.
pub(super) fn named(graph: &Graph, label: &Label, field: &str) -> Result<Vertex, Error> {
    graph.require_vertex(label).map_err(|error| error.at(field))
}

/// One of the words that a field may hold, or the first if it holds none. A word may be cut short.
pub(super) fn choice(given: &mut Option<String>, words: &[&str], field: &str) -> Result<(), Error> {
    let typed = given.as_deref().unwrap_or(words[0]).trim().to_ascii_lowercase();
    let word = words.iter().find(|word| typed.len() >= 3 && word.starts_with(&typed));
    let unknown = || Error::invalid("this is not one of the choices", format!("Write one of: {}.", words.join(", ")));
    *given = Some((*word.ok_or_else(|| unknown().at(field))?).to_owned());
    Ok(())
}

pub(super) fn has_negative_weight(graph: &Graph) -> bool {
    graph.weights().is_some_and(|weights| weights.iter().any(|weight| weight.numerator().is_negative()))
}

/// Undirected and simple, for notions in which weights have no meaning. Any weights are dropped.
pub struct UndirectedGraph {
    pub graph: Graph,
}

impl Fields for UndirectedGraph {
    const NAMES: &[&str] = OneGraph::NAMES;

    const SLOTS: &[Slot] = OneGraph::SLOTS;

    fn read_fields(object: &Object, reader: &Reader) -> Result<Self, Error> {
        let mut network: Network = read_field(object, "graph", reader)?;
        network.drop_weights();
        network.require_undirected().and_then(|()| network.require_simple()).map_err(|error| error.at("graph"))?;
        Ok(UndirectedGraph { graph: network.graph })
    }

    fn write_fields(&self, budget: &Budget) -> Result<Object, Stop> {
        let mut object = Object::new();
        write_field(&mut object, "graph", &self.graph, budget)?;
        Ok(object)
    }

    fn fields() -> Vec<Field> {
        OneGraph::fields()
    }
}
