use jacobian_check::combinatorics::{self as check, Page, Parts};
use jacobian_compute::combinatorics::Sums;
use jacobian_runtime::{Entry, Example, Finding, Listing, Provider, Source};
use jacobian_values::{Budget, Error, Integer, Stop};

/// A list is whole unless the caller asks for a page, so that a claim about all of it never sees a part.
const LONGEST_LIST: u32 = 250_000;

pub static PARTITIONS: Entry<Parts, (), Page, ()> = Entry {
    listing: Listing {
        id: "combinatorics.enumerate.partitions",
        title: "List the partitions of an integer",
        description: "The ways to write n as a sum of positive parts in no order, each with its largest part first. \
            0 has one, with no parts. It lists them all, or with `limit` one page, and always counts them all.",
        tags: "integer partitions, Young diagrams, restricted, generate, how many",
        paraphrases: "show every way to break a number into summands ignoring order; write out all unordered sums \
            adding up to n; Ferrers diagrams or shapes of size n; nonincreasing lists with a given total",
        provider: Provider::JACOBIAN,
        examples: &[
            Example {
                payload: r#"{"n": 4}"#,
                value: r#"[["4"], ["3", "1"], ["2", "2"], ["2", "1", "1"], ["1", "1", "1", "1"]]"#,
            },
            Example {
                payload: r#"{"n": 10, "k": 3, "max_part": 5, "offset": 1, "limit": 2}"#,
                value: r#"[["5", "3", "2"], ["4", "4", "2"]]"#,
            },
        ],
    },
    relation: &check::PARTITIONS,
    source: Source::Producer,
    produce: |parts, (), job| page(parts, true, job.budget),
};

pub static COMPOSITIONS: Entry<Parts, (), Page, ()> = Entry {
    listing: Listing {
        id: "combinatorics.enumerate.compositions",
        title: "List the compositions of an integer",
        description: "The ways to write n as an ordered sum of positive parts. 0 has one, with no parts. It lists \
            them all, or with `limit` one page, and always counts them all.",
        tags: "ordered partitions, stars and bars, dice sums, generate, how many",
        paraphrases: "show every way to write a number as a sum where order matters; all ordered tuples of positive \
            integers adding up to n; sequences of summands with a given total",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"n": 3}"#, value: r#"[["3"], ["2", "1"], ["1", "2"], ["1", "1", "1"]]"# },
            Example {
                payload: r#"{"n": 10, "k": 2, "max_part": 6}"#,
                value: r#"[["6", "4"], ["5", "5"], ["4", "6"]]"#,
            },
        ],
    },
    relation: &check::COMPOSITIONS,
    source: Source::Producer,
    produce: |parts, (), job| page(parts, false, job.budget),
};

fn page(parts: &Parts, is_sorted: bool, budget: &Budget) -> Result<Finding<Page, ()>, Error> {
    let sums = Sums { n: parts.n, k: parts.k, largest: parts.max_part.unwrap_or(parts.n), is_sorted };
    let (count, offset) = (sums.count(budget)?, parts.offset.unwrap_or(0));
    let left = u32::try_from((&count - offset).max(Integer::ZERO)).unwrap_or(u32::MAX);
    let length = left.min(parts.limit.unwrap_or(left));
    if length > LONGEST_LIST {
        return Err(Stop::Limit("a list may hold 250,000 sums: send `limit` for a page of them and their count").into());
    }
    let next_offset = Some(Integer::from(offset) + length).filter(|end| *end < count);
    Ok(Finding::certified(Page { value: sums.page(offset, length, budget)?, count, next_offset }, ()))
}
