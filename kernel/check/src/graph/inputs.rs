//! The inputs that relations on graphs share.

use jacobian_values::graph::{Graph, Network};
use jacobian_values::{Budget, Error, Field, Fields, Object, Reader, Stop, fields, read_field, write_field};

fields! {
    /// Directed or not, and with any loops, but with no parallel edges or weights.
    pub struct OneGraph {
        /// Edges such as [[0, 1], [1, 2]], {"vertices", "edges", "directed"}, graph6, DIMACS, "petersen" or "cycle(5)".
        graph: Graph,
    }
}

/// Undirected and simple, for notions in which weights have no meaning. Any weights are dropped.
pub struct UndirectedGraph {
    pub graph: Graph,
}

impl Fields for UndirectedGraph {
    const NAMES: &[&str] = OneGraph::NAMES;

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
