//! Colourings of vertices and of edges.

use jacobian_values::graph::{Graph, Label, Network, Vertex};
use jacobian_values::{Arrange, Budget, Error, Integer, Json, Reader, Stop, Value, fields};
use rustc_hash::FxHashSet;

use super::{Branches, has_size, membership, named};
use crate::graph::UndirectedGraph;
use crate::sat::{Encoder, Proof, refutes};
use crate::{Checked, Checker, Method, Only, Refusal, Relation, Statement, Truth, require};

/// Each vertex with its colour, which is a number or a name.
pub struct Coloring(pub Vec<(Label, Label)>);

impl Value for Coloring {
    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        let object = json.as_object().ok_or_else(|| Error::invalid("expected a colour for each vertex", ""))?;
        let pair = |(vertex, color): (&String, _)| Ok((vertex.as_str().into(), Label::read(color, reader)?));
        reader.budget.work(100 * object.len())?;
        object.iter().map(pair).collect::<Result<_, Error>>().map(Coloring)
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        budget.allocate(self.0.len() as u64, 200)?;
        self.0.iter().map(|(vertex, color)| budget.work(200).map(|()| (vertex.to_string(), color.to_json()))).collect()
    }

    fn schema() -> Json {
        serde_json::json!({"type": "object", "additionalProperties": Label::schema()})
    }
}

fields! {
    pub struct Colored {
        value: Integer,
        /// The colour of each vertex, from 0.
        coloring: Coloring,
    }

    pub struct EdgeColored {
        value: Integer,
        /// The edges of each colour.
        matchings: Vec<Vec<Vec<Label>>>,
    }

    pub struct Palette {
        /// Edges such as [[0, 1], [1, 2]], {"vertices", "edges"}, graph6, DIMACS, "petersen" or "cycle(5)".
        graph: Network,
        /// The most colours that may be used.
        colors: Option<u32>,
    } => simple;

    /// Why some vertices cannot be coloured with so few colours.
    #[derive(Default)]
    pub struct Obstacle {
        /// More vertices than there are colours, all joined.
        clique: Option<Vec<u32>>,
        crowded: Option<Crowded>,
        refuted: Option<Refuted>,
    }

    /// More vertices than the colours can cover, with at most `independence` each.
    pub struct Crowded { independence: u32, branches: Branches }

    pub struct Refuted { order: Vec<u32>, proof: Proof }

    #[derive(Default)]
    pub struct EdgeObstacle {
        /// Vertices with more edges among them than that many matchings can cover.
        overfull: Option<Vec<u32>>,
        /// For the line graph, whose vertices are the places of the edges.
        line: Option<Obstacle>,
    }
}

fn simple(Palette { graph, .. }: &mut Palette) -> Result<(), Error> {
    graph.drop_weights();
    graph.require_undirected().and_then(|()| graph.require_simple()).map_err(|error| error.at("graph"))
}

pub static CHROMATIC_NUMBER: Relation<UndirectedGraph, Colored, Obstacle> = Relation {
    statement: Statement {
        id: "graph.chromatic_number",
        version: 1,
        claim: "The chromatic number of {graph} is {value}.",
        scope: "This graph only.",
        truth: Truth::Confirms(Method::Certificate),
    },
    checker: Checker::Plain(|UndirectedGraph { graph }, Colored { value, coloring }, obstacle, budget| {
        let used = colors_used(graph, coloring, budget)?;
        has_size(value, used)?;
        used.checked_sub(1).map_or(Ok(()), |fewer| obstacle.forbids(fewer, graph, budget))
    }),
};

pub static COLORABLE: Relation<Palette, ColoringOrNone, Obstacle> = Relation {
    statement: Statement {
        id: "graph.colorable",
        version: 1,
        claim: "There is a proper colouring of {graph}{ whose colours number at most ?colors}.",
        scope: "This graph only.",
        truth: Truth::Finds { if_found: Method::Witness, if_null: Method::Certificate },
    },
    checker: Checker::Plain(|Palette { graph, colors }, Only { value }, obstacle, budget| {
        let most = colors.map_or(graph.order(), |colors| colors as usize);
        match value {
            Some(coloring) => require(colors_used(graph, coloring, budget)? <= most, "it uses too many colours"),
            None => obstacle.forbids(most, graph, budget),
        }
    }),
};

pub type ColoringOrNone = Only<Option<Coloring>>;

fn colors_used(graph: &Graph, Coloring(pairs): &Coloring, budget: &Budget) -> Checked<usize> {
    budget.work(100 * pairs.len() + 10 * graph.size())?;
    let (vertices, _) = named(graph, &pairs.iter().map(|(vertex, _)| vertex.clone()).collect::<Vec<_>>())?;
    require(vertices.len() == graph.order(), "a vertex has no colour")?;
    let mut colors = vec![None; graph.order()];
    vertices.iter().zip(pairs).for_each(|(vertex, (_, color))| colors[*vertex as usize] = Some(color));
    if let Some((u, v)) = graph.edges().iter().find(|(u, v)| colors[*u as usize] == colors[*v as usize]) {
        let [u, v] = [u, v].map(|end| graph.label(*end).quoted());
        return Err(Refusal::wrong(&format!("the neighbours {u} and {v} have the same colour")));
    }
    Ok(colors.into_iter().collect::<FxHashSet<_>>().len())
}

impl Obstacle {
    /// Each kind shows it for some of the vertices, which is enough.
    fn forbids(&self, colors: usize, graph: &Graph, budget: &Budget) -> Checked {
        match self {
            Obstacle { clique: Some(clique), .. } => {
                membership(graph.order(), clique)?;
                require(clique.len() > colors, "the clique is too small")?;
                super::subsets::all_joined(graph, clique, budget)
            }
            Obstacle { crowded: Some(Crowded { independence, branches }), .. } => {
                let covered = u64::from(*independence) * colors as u64;
                require(branches.order.len() as u64 > covered, "the colours could cover these vertices")?;
                branches.bound(graph, true, *independence as usize, budget)
            }
            Obstacle { refuted: Some(Refuted { order, proof }), .. } => {
                membership(graph.order(), order)?;
                refutes(proof, &encode(graph, order, colors, budget)?.cnf, budget)
            }
            _ => Err(Refusal::wrong("nothing shows that fewer colours fail")),
        }
    }
}

/// The colours of any colouring can be renamed so that they first appear in rising order along `order`.
fn encode<'a>(graph: &Graph, order: &[Vertex], colors: usize, budget: &'a Budget) -> Result<Encoder<'a>, Stop> {
    let mut encoder = Encoder::new(budget);
    let mut rows = || order.iter().map(|_| encoder.fresh(colors)).collect::<Result<Vec<_>, _>>();
    // The vertex at this place has this colour, and it or an earlier one has.
    let (has, seen) = (rows()?, rows()?);
    let mut places = vec![usize::MAX; graph.order()];
    for (place, vertex) in order.iter().enumerate() {
        encoder.clause(&has[place])?;
        let seen_before = |color: usize| place.checked_sub(1).map(|previous| seen[previous][color]);
        for color in 0..colors {
            let mut clause = vec![-seen[place][color], has[place][color]];
            clause.extend(seen_before(color));
            encoder.clause(&clause)?;
            if color > 0 {
                encoder.clause(&Vec::from_iter([-has[place][color]].into_iter().chain(seen_before(color - 1))))?;
            }
        }
        let mut earlier: Vec<_> = graph.neighbours(*vertex).iter().map(|v| places[*v as usize] as Vertex).collect();
        earlier.arrange();
        for other in earlier.into_iter().filter(|other| (*other as usize) < place) {
            (0..colors).try_for_each(|color| encoder.clause(&[-has[other as usize][color], -has[place][color]]))?;
        }
        places[*vertex as usize] = place;
    }
    Ok(encoder)
}

pub static CHROMATIC_INDEX: Relation<UndirectedGraph, EdgeColored, EdgeObstacle> = Relation {
    statement: Statement {
        id: "graph.chromatic_index",
        version: 1,
        claim: "The chromatic index of {graph} is {value}.",
        scope: "This graph only.",
        truth: Truth::Confirms(Method::Certificate),
    },
    checker: Checker::Plain(chromatic_index),
};

fn chromatic_index(input: &UndirectedGraph, answer: &EdgeColored, obstacle: &EdgeObstacle, budget: &Budget) -> Checked {
    let (graph, colors) = (&input.graph, answer.matchings.len());
    has_size(&answer.value, colors)?;
    let (mut is_colored, mut latest_color) = (vec![false; graph.size()], vec![usize::MAX; graph.order()]);
    for (color, matching) in answer.matchings.iter().enumerate() {
        for ends in matching {
            budget.work(100)?;
            let (u, v) = super::subsets::edge(graph, ends)?;
            let is_new = !std::mem::replace(&mut is_colored[graph.edges_between(u, v)[0] as usize], true);
            require(is_new, "an edge has two colours")?;
            let is_free = [u, v].map(|end| std::mem::replace(&mut latest_color[end as usize], color) != color);
            require(is_free == [true; 2], "two edges of one colour meet")?;
        }
    }
    require(!is_colored.contains(&false), "an edge has no colour")?;
    // The edges at a vertex all differ.
    if colors == graph.vertices().map(|vertex| graph.neighbours(vertex).len()).max().unwrap_or(0) {
        return Ok(());
    }
    match obstacle {
        EdgeObstacle { overfull: Some(vertices), .. } => {
            let is_in = membership(graph.order(), vertices)?;
            let inside = graph.edges().iter().filter(|(u, v)| is_in[*u as usize] && is_in[*v as usize]).count();
            require(inside as u64 > (colors - 1) as u64 * (vertices.len() / 2) as u64, "the vertices are not overfull")
        }
        EdgeObstacle { line: Some(obstacle), .. } => {
            let stars = graph.vertices().map(|vertex| graph.incident(vertex));
            let meeting =
                stars.flat_map(|star| (0..star.len()).flat_map(move |i| (0..i).map(move |j| (star[i], star[j]))));
            obstacle.forbids(colors - 1, &Graph::new(graph.size(), meeting, false, budget)?, budget)
        }
        _ => Err(Refusal::wrong("nothing shows that fewer colours fail")),
    }
}
