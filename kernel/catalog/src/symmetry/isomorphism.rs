use jacobian_check::symmetry::{self as check, GraphPair, Isomorphism, Mapping, MaybeForests};
use jacobian_compute::symmetry::{Symmetry, have_equal_degrees};
use jacobian_runtime::{Entry, Example, Finding, Listing, Provider, Source};
use jacobian_values::graph::{Graph, Label};
use jacobian_values::{Budget, Error, Json, Reader, Stop, Value, fields};

use super::{forest, mapping};

const NO_FORESTS: MaybeForests = MaybeForests { left: None, right: None };

fields! {
    pub struct Given {
        /// {"a": 1, "b": 0}, pairs such as [["a", 1], ["b", 0]], or the images of the left vertices in their order.
        mapping: GivenMapping,
    }
}

pub enum GivenMapping {
    Pairs(Mapping),
    Images(Vec<Label>),
}

impl Value for GivenMapping {
    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        match json {
            Json::Object(images) => {
                let pair = |(vertex, image): (&String, &Json)| {
                    Ok(vec![vertex.as_str().into(), Label::read(image, reader).map_err(|error| error.at(vertex))?])
                };
                images.iter().map(pair).collect::<Result<_, _>>().map(GivenMapping::Pairs)
            }
            Json::Array(items) if items.first().is_some_and(Json::is_array) => {
                Value::read(json, reader).map(GivenMapping::Pairs)
            }
            _ => Value::read(json, reader).map(GivenMapping::Images),
        }
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        match self {
            GivenMapping::Pairs(pairs) => pairs.write(budget),
            GivenMapping::Images(images) => images.write(budget),
        }
    }

    fn schema() -> Json {
        serde_json::json!({"type": ["object", "array"], "items": {}})
    }
}

impl GivenMapping {
    fn pairs(&self, left: &Graph) -> Result<Mapping, Error> {
        match self {
            GivenMapping::Pairs(pairs) => Ok(pairs.clone()),
            GivenMapping::Images(images) if images.len() == left.order() => {
                Ok(left.vertices().zip(images).map(|(vertex, image)| vec![left.label(vertex), image.clone()]).collect())
            }
            GivenMapping::Images(images) => {
                let message = format!("there are {} images for {} vertices", images.len(), left.order());
                Err(Error::invalid(message, "Give one for each vertex of the left graph.").at("mapping"))
            }
        }
    }
}

fn isomorphic_by(mapping: Mapping) -> Finding<Isomorphism, MaybeForests> {
    Finding::certified(Isomorphism { value: true, mapping: Some(mapping) }, NO_FORESTS)
}

pub static ISOMORPHIC: Entry<GraphPair, (), Isomorphism, MaybeForests> = Entry {
    listing: Listing {
        id: "graph.decide.isomorphic",
        title: "Are two graphs isomorphic",
        description: "True with a mapping of the vertices, or false because the degrees or the canonical forms differ. \
            Directions and loops count. Weights and parallel edges are refused.",
        tags: "graph isomorphism, same graph, relabelling, non-isomorphic, equivalent, bijection, digraph, nauty, \
            bliss, relabeling",
        paraphrases: "are two networks the same up to renaming the nodes; do they have identical structure; find a \
            vertex correspondence that preserves adjacency; one graph drawn in two ways; GI, VF2",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"left": "petersen", "right": "kneser(5,2)"}"#, value: "true" },
            Example { payload: r#"{"left": "shrikhande", "right": "rook(4,4)"}"#, value: "false" },
        ],
    },
    relation: &check::ISOMORPHIC,
    source: Source::Producer,
    produce: |GraphPair { left, right }, (), job| {
        let different = Isomorphism { value: false, mapping: None };
        if !have_equal_degrees(left, right) {
            return Ok(Finding::certified(different, NO_FORESTS));
        }
        let (one, other) = (Symmetry::of(left, job.budget)?, Symmetry::of(right, job.budget)?);
        Ok(match one.isomorphism_to(&other) {
            Some(images) => isomorphic_by(mapping(left, right, &images)),
            None => {
                let forests = || MaybeForests { left: Some(forest(one)), right: Some(forest(other)) };
                Finding::Answer(different, job.certify.then(forests))
            }
        })
    },
};

pub static VERIFY: Entry<GraphPair, Given, Isomorphism, MaybeForests> = Entry {
    listing: Listing {
        id: "graph.isomorphism.verify",
        title: "Check an isomorphism of graphs",
        description: "Checks that your own mapping is a bijection from the left graph's vertices to the right one's \
            that takes edges to edges, both ways. A refusal names the fault, and does not say that the graphs differ.",
        tags: "graph isomorphism, mapping, bijection, permutation, automorphism, witness",
        paraphrases: "confirm that my node correspondence preserves adjacency; validate a proposed relabeling between \
            two networks; does this given vertex map carry one graph onto the other",
        provider: Provider::JACOBIAN,
        examples: &[Example {
            payload: r#"{"left": [["a", "b"], ["b", "c"]], "right": [[0, 1], [0, 2]], "mapping": {"a": 1, "b": 0, "c": 2}}"#,
            value: "true",
        }],
    },
    relation: &check::ISOMORPHIC,
    source: Source::Caller,
    produce: |GraphPair { left, .. }, Given { mapping }, _| Ok(isomorphic_by(mapping.pairs(left)?)),
};
