use jacobian_check::Only;
use jacobian_check::group::{
    self as check, BothStructures, Generated, Link, Structure, Subgroup, WithElement, WithPoint, WithPoints,
};
use jacobian_compute::group::{self as compute, Group};
use jacobian_runtime::{Capability, Entry, Example, Finding, Listing, Provider, Source};
use jacobian_values::Integer;

use crate::plainly;
use crate::synonyms::Synonyms;

pub static CAPABILITIES: &[&dyn Capability] =
    &[&ORDER, &Synonyms(&MEMBER, &[("permutation", "element")]), &ORBITS, &STABILIZER];

fn structure(group: &Group) -> Structure {
    let (jordan, links) = group.certificate();
    let link = |compute::Link { base, programme, kept }| Link { base, programme, kept };
    Structure { jordan, chain: links.into_iter().map(link).collect() }
}

static ORDER: Entry<Generated, (), Only<Integer>, Structure> = Entry {
    listing: Listing {
        id: "group.compute.order",
        title: "Order of a permutation group",
        description: "The number of permutations that the generators give. Points are whole numbers. The cycles of one \
            permutation must be disjoint, so no answer depends on the order of composition. A list such as [2, 3, 1] \
            gives the images of 1, 2, 3, or of 0, 1, 2 if it holds 0. No generators give the trivial group.",
        tags: "size, cardinality, Schreier Sims, stabiliser chain, symmetric, alternating, Mathieu, Rubik's cube",
        provider: Provider::JACOBIAN,
        examples: &[
            Example {
                payload: r#"{"generators": ["(1,2,3,4,5,6,7,8,9,10,11)", "(3,7,11,8)(4,10,5,6)"]}"#,
                value: r#""7920""#,
            },
            Example { payload: r#"{"generators": [[2, 3, 4, 1], [3, 2, 1, 4]]}"#, value: r#""8""# },
        ],
    },
    relation: &check::ORDER,
    source: Source::Producer,
    produce: |Generated { generators }, (), job| {
        let group = Group::new(generators, None, job.budget)?;
        Ok(Finding::Answer(Only { value: group.order(job.budget)? }, job.certify.then(|| structure(&group))))
    },
};

static MEMBER: Entry<WithElement, (), Only<bool>, Structure> = Entry {
    listing: Listing {
        id: "group.decide.member",
        title: "Membership in a permutation group",
        description: "Whether a permutation is a product of the generators.",
        tags: "contains, element, generated subgroup, sifting, puzzle position is solvable or reachable",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"generators": ["(1,2,3)", "(2,3,4)"], "element": "(1,2)(3,4)"}"#, value: "true" },
            Example { payload: r#"{"generators": ["(1,2,3)", "(2,3,4)"], "element": "(1,2)"}"#, value: "false" },
        ],
    },
    relation: &check::MEMBER,
    source: Source::Producer,
    produce: |WithElement { generators, element }, (), job| {
        let group = Group::new(generators, None, job.budget)?;
        let value = group.contains(element, job.budget)?;
        Ok(Finding::Answer(Only { value }, job.certify.then(|| structure(&group))))
    },
};

static ORBITS: Entry<WithPoints, (), Only<Vec<Vec<u32>>>, ()> = Entry {
    listing: Listing {
        id: "group.compute.orbits",
        title: "Orbits of a permutation group",
        description: "The orbits on the points, each in rising order. A fixed point is an orbit of its own.",
        tags: "action, transitive, orbit of a point",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"generators": ["(1,2)(5,6)", "(2,3)"]}"#, value: "[[1, 2, 3], [4], [5, 6]]" },
            Example { payload: r#"{"generators": ["(1,2)(5,6)", "(2,3)"], "points": [6]}"#, value: "[[5, 6]]" },
        ],
    },
    relation: &check::ORBITS,
    source: Source::Producer,
    produce: |WithPoints { generators, points }, (), job| {
        plainly(compute::orbits(generators, points.as_deref().unwrap_or_default(), job.budget)?)
    },
};

static STABILIZER: Entry<WithPoint, (), Subgroup, BothStructures> = Entry {
    listing: Listing {
        id: "group.compute.stabilizer",
        title: "Stabiliser of a point in a permutation group",
        description: "Generators of the subgroup that fixes a point, and its order. The trivial group has none. To fix \
            several points, pass one result on as the next `generators`.",
        tags: "stabilizer, isotropy subgroup, orbit-stabiliser theorem",
        provider: Provider::JACOBIAN,
        examples: &[Example {
            payload: r#"{"generators": ["(1,2,3,4)", "(1,3)"], "point": 1}"#,
            value: r#"["(2,4)"]"#,
        }],
    },
    relation: &check::STABILIZER,
    source: Source::Producer,
    produce: |WithPoint { generators, point }, (), job| {
        let (value, [group, subgroup]) = compute::stabilizer(generators, *point, job.budget)?;
        let structures =
            job.certify.then(|| BothStructures { group: structure(&group), subgroup: structure(&subgroup) });
        Ok(Finding::Answer(Subgroup { value, order: subgroup.order(job.budget)? }, structures))
    },
};
