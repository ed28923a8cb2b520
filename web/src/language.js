// Claims to start from, and the language in brief.

import { html, prose } from "./dom.js";

export const EXAMPLE_CLAIMS = [
  { name: "Euler's primes", claim: "forall n in naturals: is_prime(n^2 + n + 41)" },
  { name: "Fermat numbers", claim: "forall n in naturals: is_prime(2^(2^n) + 1)" },
  {
    name: "Cyclotomic coefficients",
    claim: "forall n in 1..: forall c in coefficients(cyclotomic(n)): c in [-1, 0, 1]",
  },
  { name: "Ramsey's R(3, 3)", claim: "forall g in graphs(6): clique_number(g) >= 3 or independence_number(g) >= 3" },
  { name: "Hamiltonian paths", claim: "forall g in connected_graphs where min_degree(g) >= 2: is_traceable(g)" },
  { name: "Sum of cubes", claim: "forall n in naturals: sum([k^3 for k in 1..n]) == (n*(n + 1)/2)^2" },
];

const IN_BRIEF = {
  Quantifiers: "`forall a in 1..9, b in 1..9 where a < b: a^2 < b^2` and `exists n in primes: n > 100`",
  Numbers:
    "`1..100` with both ends, `1..`, `naturals` from 0, `integers`, `rationals`, `primes`, or a list: `[2, 3, 5]`",
  Structures:
    "`graphs(6)`, `connected_graphs(6)`, `trees(6)`, `permutations(4)`, `subsets(1..4)`, `matrices(2, 2, 0..1)`, " +
    "`magmas(2)`. A size may be a range.",
  Arithmetic: "`+` `-` `*` `^` `!`, exact `/`, `//` rounds down, and `%` is never negative",
  Logic: "`==` `!=` `<` `<=` `>` `>=` `in`, `|` for divides, `not` `and` `or` `implies` `iff`",
  Lists: "`[k^2 for k in 1..9 where k % 2 == 1]`, with `sum` `product` `min` `max` `len` `sorted`. They count from 0.",
  Definitions: "`let f(n) = n^2 + 1; f(2) == 5`",
  Functions:
    "Each capability in the catalog, by the last part of its id: `gcd(12, 18)`, `chromatic_number(petersen)`. " +
    "One that decides has is_ before it: `is_prime(97)`.",
};

export function languageReference() {
  const row = (/** @type {[string, string]} */ [topic, text]) =>
    html("div", {}, html("dt", {}, topic), html("dd", {}, ...prose(text)));
  return html(
    "details",
    { class: "reference" },
    html("summary", {}, "Domains and operators"),
    html("dl", { class: "fields" }, ...Object.entries(IN_BRIEF).map(row)),
  );
}
