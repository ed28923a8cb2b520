import assert from "node:assert/strict";
import { test } from "node:test";
import { copied, link, open } from "./support.js";

/** The answer that the page shows for a call. */
async function answer(page, id, texts) {
  await page.evaluate(
    (hash) => {
      document.querySelector("main").replaceChildren();
      location.hash = hash;
    },
    link(id, "explore", texts),
  );
  await page.locator(".outcome .answer").waitFor();
  return page.locator(".outcome .answer");
}

const stored = (page, value) => answer(page, "artifact.put", { value: JSON.stringify(value) });
const counts = (place, ...selectors) => Promise.all(selectors.map((selector) => place.locator(selector).count()));

/** MathML in short: a fraction as {a|b}, a power as a^{b} and an index as a_{b}. */
function outline(root) {
  const spell = (node) => {
    if (node.nodeType === Node.TEXT_NODE) return node.data.replace("\u2062", "");
    const [first, second] = [...node.childNodes].map(spell);
    const forms = { mfrac: `{${first}|${second}}`, msup: `${first}^{${second}}`, msub: `${first}_{${second}}` };
    return forms[node.localName] ?? [...node.childNodes].map(spell).join("");
  };
  return spell(root);
}

test("typesetting keeps the meaning of the notation", async (t) => {
  const page = await open(t, "#replay");
  const cases = {
    "-1/2*x^2*y + x10 - 3": "−{1|2}x^{2}y+x_{10}−3",
    "x - (y - 1)/(x + 1)/2": "x−{{y−1|x+1}|2}",
    "2*3^2*4! - x*-y": "2⋅3^{2}⋅4!−x(−y)",
    "(1/2)^-3 + 2^3^2": "({1|2})^{−3}+2^{3^{2}}",
    "-x^2 + (-x)^2": "−x^{2}+(−x)^{2}",
    "2*1/3": "{2⋅1|3}",
    "1/2x": "1/2x",
    "not a formula": "not a formula",
  };
  for (const [text, expected] of Object.entries(cases)) {
    assert.equal(await (await stored(page, text)).locator("dd").evaluate(outline), expected);
  }
  const jacobian = await answer(page, "polynomial_map.compute.jacobian", { map: "x^2 - y^2, x*y/2" });
  const cells = await Promise.all((await jacobian.locator("mtd").all()).map((cell) => cell.evaluate(outline)));
  assert.deepEqual(cells, ["2x", "−2y", "{1|2}y", "{1|2}x"]);
});

test("an interval keeps its brackets", async (t) => {
  const page = await open(t, "#replay");
  await answer(page, "polynomial.compute.real_roots", { polynomial: "x^2 - 2", interval: "(-infinity, 1/2]" });
  assert.equal(await page.locator("[data-field=interval] dd").evaluate(outline), "(−∞,{1|2}]");
});

test("a graph is drawn with what the fields beside it pick out", async (t) => {
  const page = await open(t, "#replay");
  const edges = [0, 1, 2, 3, 4].map((vertex) => [vertex, (vertex + 1) % 5]);
  const parts = [".vertex", ".edge", ".vertex.marked", ".edge.marked"];

  let shown = await stored(page, { vertices: 5, edges, coloring: [0, 1, 0, 1, 2], path: [2, 1, 0], clique: [3, 4] });
  assert.deepEqual(await counts(shown, ...parts), [5, 5, 2, 2]);
  assert.deepEqual(await shown.locator(".vertex.marked text").allTextContents(), ["3", "4"]);
  const fills = await shown
    .locator(".vertex circle:not(.ring)")
    .evaluateAll((circles) => circles.map((circle) => getComputedStyle(circle).fill));
  assert.deepEqual(
    fills.map((fill) => fills.indexOf(fill)),
    [0, 1, 0, 1, 4],
  );

  shown = await stored(page, { graph: { vertices: 5, edges }, cycle: [0, 1, 2, 3, 4], degrees: [2, 2, 2, 2, 2] });
  assert.deepEqual(await counts(shown, ...parts), [5, 5, 0, 5]);
  shown = await stored(page, {
    vertices: 5,
    edges,
    directed: true,
    path: [1, 0],
    matching: [
      [0, 1],
      [2, 3],
    ],
  });
  assert.deepEqual(await counts(shown, ...parts), [5, 5, 0, 2]);
  shown = await stored(page, {
    vertices: ["a", "b", "c"],
    edges: [
      ["a", "b"],
      ["c", "c"],
    ],
    coloring: { a: "red", b: "blue", c: "red" },
  });
  assert.match(await shown.locator("figcaption").textContent(), /Colours: 2/);
  shown = await stored(page, { vertices: 3, edges: [[0, 1]], components: [[0, 1], [2]] });
  assert.match(await shown.locator("figcaption").textContent(), /Colours: components/);
  shown = await stored(page, { vertices: 2, edges: [[0, 7]] });
  assert.deepEqual(await counts(shown, "figure"), [0]);
  shown = await stored(page, { vertices: 10 ** 12, edges });
  assert.match(await shown.locator("figcaption").textContent(), /too large to draw/);
});

test("polygons and operation tables are drawn, and other lists of pairs are not", async (t) => {
  const page = await open(t, "#replay");
  let shown = await stored(page, {
    hull: [
      [0, 0],
      [4, 0],
      ["0", "3/2"],
    ],
    points: [[1, "1/2"]],
  });
  const [origin, right, top] = (await shown.locator("polygon").getAttribute("points"))
    .split(" ")
    .map((pair) => pair.split(","));
  assert.equal(((right[0] - origin[0]) / (origin[1] - top[1])).toFixed(6), (4 / 1.5).toFixed(6));
  assert.deepEqual(await counts(shown, ".corner", ".dot"), [3, 1]);
  assert.deepEqual(
    await counts(
      await stored(page, [
        [0, 0],
        [1, 0],
        [0, 1],
      ]),
      "polygon",
    ),
    [1],
  );

  shown = await stored(page, [
    [0, 1, 2],
    [2, 0, 1],
    [1, 2, 0],
  ]);
  assert.equal((await shown.locator(".operation td").allTextContents()).join(""), "012201120");
  assert.deepEqual(
    await counts(
      await stored(page, [
        [0, 5],
        [1, 0],
      ]),
      "figure",
      "mtable",
    ),
    [0, 1],
  );
  assert.deepEqual(await counts(await answer(page, "polynomial_map.compute.jacobian", { map: "x, y" }), "figure"), [0]);
});

/** The numbers in these attributes of each node. */
const measures = (nodes, ...names) =>
  nodes.evaluateAll(
    (all, wanted) =>
      all.map((node) =>
        wanted.flatMap((name) =>
          node
            .getAttribute(name)
            .match(/-?[\d.]+(e-\d+)?/g)
            .map(Number),
        ),
      ),
    names,
  );
const assertNear = (one, other) => assert.ok(Math.abs(one - other) < 1e-6, `${one} is not ${other}`);

test("plane geometry is drawn where it lies", async (t) => {
  const page = await open(t, "#replay");
  let shown = await answer(page, "geometry.compute.circumcircle", { points: "(0, 0), (6, 1), (-1/2, 4)" });
  const [[x, y, radius]] = await measures(shown.locator("circle.stroke"), "cx", "cy", "r");
  assert.deepEqual(await counts(shown, ".dot", ".found"), [3, 1]);
  for (const dot of await measures(shown.locator(".dot"), "cx", "cy"))
    assertNear(Math.hypot(dot[0] - x, dot[1] - y), radius);

  for (const [left, right] of [
    ["y = 3*x/2 - 5", "x + 4*y = -7"],
    ["x = 2", "y = 0"],
  ]) {
    shown = await answer(page, "geometry.compute.line_intersection", { left, right });
    const [[foundX, foundY]] = await measures(shown.locator(".found"), "cx", "cy");
    const lines = await measures(shown.locator("path"), "d");
    assert.equal(lines.length, 2);
    for (const [fromX, fromY, dx, dy] of lines) assertNear((foundX - fromX) * dy, (foundY - fromY) * dx);
  }

  shown = await answer(page, "geometry.compute.convex_hull", { points: "(0, 0), (3, 0), (1, 1), (0, 3), (3, 3)" });
  assert.deepEqual(await counts(shown, "polygon", ".corner", ".dot"), [1, 4, 5]);
  shown = await answer(page, "geometry.compute.segment_intersection", {
    left: "(0, 0), (2, 2)",
    right: "(1, 1), (5, 5)",
  });
  assert.deepEqual(await counts(shown, "path", ".answered", ".found"), [3, 1, 2]);
  shown = await answer(page, "geometry.decide.simple_polygon", { polygon: "(0, 0), (3, 3), (3, 0), (0, 3)" });
  assert.deepEqual(await counts(shown, "polygon", ".answered"), [1, 2]);
  shown = await answer(page, "geometry.compute.centroid", { points: "(10^400, 0), (0, 1)" });
  assert.deepEqual(await counts(shown, "figure"), [0]);
});

test("a poset is drawn by its covers alone, each going up", async (t) => {
  const page = await open(t, "#replay");
  const poset = "top < sky, low < mid < top, low < top, low < side < sky, low < sky";
  let shown = await answer(page, "poset.compute.width", { poset });
  assert.deepEqual(await counts(shown, "figure", ".vertex", ".edge", ".vertex.marked"), [1, 5, 5, 2]);
  assert.match(await shown.locator("[data-field=chains] dd").textContent(), /^\[[a-z,]+\],\[[a-z,]+\]$/);
  for (const path of await measures(shown.locator(".edge"), "d")) assert.ok(path.at(-1) < path[1]);
  shown = await answer(page, "poset.compute.height", { poset });
  assert.deepEqual(await counts(shown, ".edge.marked"), [3]);
  shown = await answer(page, "poset.construct.hasse_diagram", { poset: "boolean(3)" });
  assert.deepEqual(await counts(shown, "figure", ".edge"), [1, 12]);
  assert.equal(await shown.locator("[data-field=maximal] dd").textContent(), "7");
});

test("a distribution's bars stand at its outcomes, as tall as their probabilities", async (t) => {
  const page = await open(t, "#replay");
  const texts = { distribution: '[[-1, "1/6"], [1, "1/6"], [0, "1/6"], [2, "1/2"]]', map: "x^2" };
  let shown = await answer(page, "probability.compute.pushforward", texts);
  const captions = await shown.locator("figcaption").allTextContents();
  assert.deepEqual(captions, ["distribution · Outcomes: 4.", "pushforward · Outcomes: 3."]);
  const [zero, one, four] = await measures(shown.locator("figure").last().locator("rect"), "x", "height");
  assertNear(four[0] - zero[0], 4 * (one[0] - zero[0]));
  assertNear(one[1], 2 * zero[1]);
  assertNear(four[1], 3 * zero[1]);
  shown = await answer(page, "probability.compute.variance", { distribution: "binomial(330, 1/10)" });
  assert.match(await shown.locator("figcaption").textContent(), /Outcomes: 331\. The tallest bar is about 0\.0730\./);
});

test("a huge output puts little on the page, says so, and is copied whole", async (t) => {
  const page = await open(t, "#replay");
  const square = Array.from({ length: 100 }, (_, row) => Array.from({ length: 100 }, (_, column) => row * column));
  const calls = [
    ["polynomial.compute.normal_form", { polynomial: "(w + x + y + z + 1)^24" }, /and [\d,]+ more characters/],
    ["artifact.put", { value: JSON.stringify(square) }, /100 × 100/],
    ["artifact.put", { value: JSON.stringify(square.flat()) }, /and 9,\d+ more/],
    ["artifact.put", { value: `${"(".repeat(700)}x${")".repeat(700)}` }, /\({700}x/],
    ["integer.compute.gcd", { left: "10^99999", right: "0" }, /100,000 digits/],
  ];
  for (const [id, texts, note] of calls) {
    const shown = await answer(page, id, texts);
    assert.match(await shown.textContent(), note);
    assert.ok((await shown.locator("*").count()) < 3000);
  }
  assert.equal(JSON.parse(await copied(page, "Copy result")).output.value, `1${"0".repeat(99999)}`);
});

test("users' text stays text", async (t) => {
  const page = await open(t, "#replay");
  const markup = '</textarea><img src="x" onerror="alert(1)"><b>';
  const value = { [markup]: markup, ["__proto__"]: [markup], vertices: [markup, "b"], edges: [[markup, "b"]] };
  const shown = await stored(page, value);
  assert.equal(await shown.locator(".vertex title").first().textContent(), markup);
  assert.ok((await shown.locator("dt").allTextContents()).includes("__proto__"));
  assert.equal(await page.locator("img, b").count(), 0);
  for (const hash of [
    link("integer.compute.gcd", "verify", { left: markup, right: 1 }),
    link("result.verify", "verify", { [markup]: 1 }),
  ]) {
    await page.evaluate((next) => (location.hash = next), hash);
    await page.locator(hash.includes("gcd") ? ".refusal" : ".outcome > .notice", { hasText: "</textarea>" }).waitFor();
    assert.equal(await page.locator("img, b").count(), 0);
  }
});
