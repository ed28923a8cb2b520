//! Permutations of whole numbers, and lists of them that generate a group.

use serde_json::json;

use crate::notation::characters::trimmed;
use crate::notation::list_items;
use crate::value::expected;
use crate::{Arrange, Budget, Error, Json, Kind, Reader, Stop, Value, read_field, refuse_unknown_fields};

const CYCLES: &str = "Write cycles as \"(1,2,3)(4,5)\", or images as {\"images\": [2, 3, 1, 5, 4]}.";

#[derive(Clone, Debug, Default)]
pub struct Permutation {
    /// Each point that it moves, rising, with its image.
    moves: Vec<[u32; 2]>,
    /// The least and the greatest point in its text, which may be fixed.
    named: Option<[u32; 2]>,
    /// Whether it came as a bare list, which its writer may have meant as one cycle.
    is_bare: bool,
}

impl Permutation {
    /// From each point with its image, in any order. `None` unless they are a permutation.
    fn new(mut moves: Vec<[u32; 2]>) -> Option<Self> {
        moves.arrange();
        let mut images: Vec<u32> = moves.iter().map(|[_, image]| *image).collect();
        images.arrange();
        let agree = moves.iter().zip(&images).all(|([point, _], image)| point == image);
        let named = images.first().map(|first| [*first, images[images.len() - 1]]);
        moves.retain(|[point, image]| point != image);
        (agree && images.is_sorted_by(|a, b| a < b)).then_some(Permutation { moves, named, is_bare: false })
    }

    /// The inverse of [`Permutation::on`].
    pub fn from_positions(images: &[u32], points: &[u32]) -> Self {
        let moves = points.iter().zip(images).map(|(point, image)| [*point, points[*image as usize]]);
        Permutation::new(moves.collect()).expect("a permutation")
    }

    pub fn moves(&self) -> &[[u32; 2]] {
        &self.moves
    }

    /// The position of each point's image among these rising points. `None` if it moves any other.
    pub fn on(&self, points: &[u32]) -> Option<Vec<u32>> {
        let mut images: Vec<u32> = (0..points.len() as u32).collect();
        for [point, image] in &self.moves {
            images[points.binary_search(point).ok()?] = points.binary_search(image).ok()? as u32;
        }
        Some(images)
    }

    fn from_cycles(cycles: &[Vec<u32>]) -> Result<Self, Error> {
        let mut moves = Vec::new();
        for cycle in cycles {
            moves.extend((0..cycle.len()).map(|at| [cycle[at], cycle[(at + 1) % cycle.len()]]));
        }
        let fix = "Books multiply cycles in either order, so write disjoint ones. Put commas between generators.";
        Permutation::new(moves).ok_or_else(|| Error::new("ambiguous", "a point stands twice in one permutation", fix))
    }

    fn from_images(json: &Json, is_bare: bool, reader: &Reader) -> Result<Self, Error> {
        let images = Vec::<u32>::read(json, reader)?;
        let first = u32::from(!images.contains(&0));
        let read = Permutation::new((first..).zip(images).map(|(point, image)| [point, image]).collect());
        let message = "a list of images holds each of 1 to n once, or each of 0 to n - 1";
        Ok(Permutation { is_bare, ..read.ok_or_else(|| Error::invalid(message, CYCLES))? })
    }

    fn from_text(text: &str, budget: &Budget) -> Result<Self, Error> {
        let refusal = || expected("a permutation of whole numbers", "\"(1,2,3)(4,5)\"", &text.into());
        let (mut cycles, mut rest) = (Vec::new(), if matches!(text, "e" | "id") { "()" } else { text });
        while !rest.is_empty() || cycles.is_empty() {
            let (cycle, after) = rest.strip_prefix('(').and_then(|rest| rest.split_once(')')).ok_or_else(refusal)?;
            budget.allocate(cycle.len() as u64, 16)?;
            let mut points = Vec::new();
            for word in cycle.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty()) {
                budget.work(100)?;
                // A leading zero is a sign of points run together, as in (012), or of a thousands separator.
                points.push(word.parse().ok().filter(|_| word == "0" || !word.starts_with('0')).ok_or_else(refusal)?);
            }
            cycles.push(points);
            rest = after.trim_start();
        }
        // A cycle repeats no point, so only distinct digits from 1 to 9 can be several.
        let is_a_run = |point: u32| {
            let digits = point.to_string();
            digits.len() > 1
                && !digits.contains('0')
                && digits.char_indices().all(|(at, digit)| !digits[..at].contains(digit))
        };
        let is_unclear = |cycle: &Vec<u32>| cycle.len() == 1 && is_a_run(cycle[0]);
        let named = cycles.iter().map(Vec::len).sum::<usize>();
        // With every point from 1 up written out, a single one is plainly fixed.
        let moves_nothing =
            cycles.iter().all(|cycle| cycle.len() < 2) && cycles.iter().flatten().any(|point| *point > 9);
        if moves_nothing || cycles.iter().any(|cycle| is_unclear(cycle) && cycle[0] as usize > named) {
            let message = "a cycle such as (12) could hold one point or several";
            return Err(Error::new("ambiguous", message, "Put commas between the points: (1,2). The identity is ()."));
        }
        Permutation::from_cycles(&cycles)
    }
}

impl Value for Permutation {
    const KIND: Kind = Kind::Permutation;

    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        match json {
            Json::String(text) if trimmed(text).starts_with('[') => Permutation::from_images(json, true, reader),
            Json::String(text) => Permutation::from_text(trimmed(text), reader.budget),
            Json::Array(items) if items.iter().all(Json::is_array) => {
                Permutation::from_cycles(&Vec::read(json, reader)?)
            }
            Json::Array(_) => Permutation::from_images(json, true, reader),
            Json::Object(object) => {
                refuse_unknown_fields(object, &["images"])?;
                Permutation::from_images(&read_field(object, "images", reader)?, false, reader)
            }
            _ => Err(expected("a permutation", "\"(1,2,3)(4,5)\"", json)),
        }
    }

    /// Each cycle starts at its least point, and those rise.
    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        let (mut text, mut written) = (String::new(), vec![false; self.moves.len()]);
        for start in 0..self.moves.len() {
            let mut at = start;
            while !std::mem::replace(&mut written[at], true) {
                budget.work(100)?;
                let [point, image] = self.moves[at];
                text.push(if at == start { '(' } else { ',' });
                text.push_str(itoa::Buffer::new().format(point));
                at = self.moves.partition_point(|[point, _]| *point < image);
                text.push_str(if at == start { ")" } else { "" });
            }
        }
        Ok(if text.is_empty() { "()".into() } else { text.into() })
    }

    fn schema() -> Json {
        json!({"type": ["string", "array", "object"], "items": {}, "x-kind": "permutation"})
    }
}

#[derive(Clone, Debug, Default)]
pub struct Generators(pub Vec<Permutation>);

impl Generators {
    /// The points that any of them moves, rising.
    pub fn moved(&self) -> Vec<u32> {
        let mut points: Vec<u32> = self.0.iter().flat_map(|each| &each.moves).map(|[point, _]| *point).collect();
        points.arrange();
        points.dedup();
        points
    }

    /// Each as [`Permutation::on`] gives it, for the points that they move.
    pub fn on(&self, moved: &[u32], budget: &Budget) -> Result<Vec<Vec<u32>>, Stop> {
        budget.allocate(self.0.len() as u64, 4 * moved.len() as u64)?;
        let mut all = Vec::new();
        for generator in &self.0 {
            budget.work(moved.len() + 50 * generator.moves.len())?;
            all.push(generator.on(moved).expect("it moves no other point"));
        }
        Ok(all)
    }

    /// From 1, or from 0 if that is named, to the greatest point that is named.
    pub fn named(&self) -> std::ops::RangeInclusive<u32> {
        let named = self.0.iter().filter_map(|each| each.named);
        let [least, greatest] = named.fold([1, 0], |all, own| [all[0].min(own[0]), all[1].max(own[1])]);
        least..=greatest
    }

    /// Bare lists are images, unless they look like cycles: their lengths differ, or each starts at its least point
    /// and one of them counts up, as [1, 2, 3] does.
    pub fn refuse_ambiguous_lists(&self, other: Option<&Permutation>) -> Result<(), Error> {
        let (mut range, mut agree, mut counts_up, mut start_least) = (None, true, false, true);
        for list in self.0.iter().chain(other).filter(|each| each.is_bare) {
            let Some([least, greatest]) = list.named else { continue };
            agree &= *range.get_or_insert([least, greatest]) == [least, greatest];
            counts_up |= list.moves.is_empty() && least < greatest;
            start_least &= list.moves.first().is_none_or(|[point, _]| *point > least);
        }
        match (agree, counts_up && start_least) {
            (false, _) => Err(Error::new("ambiguous", "the lists are not images of the same points", CYCLES)),
            (_, true) => {
                Err(Error::new("ambiguous", "a list such as [1, 2, 3] could be a cycle or the identity", CYCLES))
            }
            _ => Ok(()),
        }
    }
}

impl Value for Generators {
    const KIND: Kind = Kind::List(&Kind::Permutation);

    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        let mut list = json;
        let items: Json;
        // The brackets of "(1,2,3)" belong to a cycle, not to the list.
        if let Some(text) = json.as_str().map(trimmed).filter(|text| !text.starts_with('[')) {
            let text = text.trim_start_matches(['<', '⟨']).trim_end_matches(['>', '⟩']);
            items = list_items(&[text, ","].concat(), reader.budget)?.into_iter().map(Json::from).collect();
            list = &items;
        }
        let generators = Generators(Vec::read(list, reader)?);
        generators.refuse_ambiguous_lists(None).map(|()| generators)
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        self.0.write(budget)
    }

    fn schema() -> Json {
        Vec::<Permutation>::schema()
    }
}
