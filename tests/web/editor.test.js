import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { describe, test } from "node:test";
import { copied, downloaded, drop, environment, link, native, open, press, verdict } from "./support.js";

const box = (page) => page.getByRole("textbox", { name: "Claim" });
const outcome = (page) => verdict(page.locator(".outcome"));
const text = (page, selector) => page.locator(`.editor ${selector}`).textContent();
const result = async (page) => JSON.parse(await copied(page, "Copy result"));

async function state(page, claim) {
  await box(page).fill(claim);
  await box(page).press("Enter");
}

test("an example claim gets its verdict from one click", async (t) => {
  const page = await open(t);
  const witnesses = { "Euler's primes": /^n=40$/, "Fermat numbers": /^n=5$/, "Cyclotomic coefficients": /^n=105c=−2$/ };
  for (const [name, witness] of Object.entries({
    ...witnesses,
    "Hamiltonian paths": /^g=the graph of order 6 with the edges 0–/,
  })) {
    await press(page, name);
    assert.equal(await outcome(page), "FALSE VERIFIED", name);
    assert.match(await text(page, ".witness"), witness);
  }
  const drawn = await Promise.all([".vertex", ".edge"].map((part) => page.locator(`.editor figure ${part}`).count()));
  assert.deepEqual(drawn, [6, (await result(page)).output.value.g.edges.length]);

  await press(page, "Ramsey's R(3, 3)");
  assert.equal(await outcome(page), "TRUE VERIFIED");
  assert.match(await text(page, ".result .summary"), /^Checked by exhaustion/);
});

test("each graph of a witness is drawn under its name, and no other variable marks it", async (t) => {
  const claim = "forall g in trees(2), h in trees(3), path in [[0, 1]]: size(g) == size(h)";
  const page = await open(t, link("claim", "verify", { claim }));
  assert.equal(await outcome(page), "FALSE VERIFIED");
  const captions = await page.locator(".editor figcaption").allTextContents();
  assert.deepEqual(captions, ["g · Vertices: 2. Edges: 1.", "h · Vertices: 3. Edges: 2."]);
});

test("a claim goes to the call that can decide it", async (t) => {
  const page = await open(t);
  const claims = [
    ["gcd(84, 30) == 6", "claim.verify", "TRUE VERIFIED"],
    ["3^2 + 4^2 == 6^2", "claim.verify", "FALSE VERIFIED"],
    ["exists k in naturals: k^3 == 343", "claim.verify", "TRUE VERIFIED", "Examplek=7"],
    ["∀ a ∈ 1..9, b ∈ 1..9: a*b <= 81", "claim.verify", "TRUE VERIFIED"],
    ["forall a in 1..9: exists b in naturals: b > a", "claim.verify", "TRUE VERIFIED"],
    ["forall a in 1..9, b in 1..9: a*b < 81", "witness.find", "FALSE VERIFIED", "Counterexamplea=9b=9"],
    ["forall k in 0..5: k/k == 1", "witness.find", "UNKNOWN HEURISTIC"],
  ];
  for (const [claim, id, badges, answer] of claims) {
    await state(page, claim);
    assert.deepEqual([await outcome(page), (await result(page)).capability_id], [badges, id], claim);
    assert.deepEqual(await page.locator(".editor .answer").allTextContents(), answer ? [answer] : []);
  }
  assert.match(await text(page, ".scope"), /division by zero/);
});

test("a verdict's evidence replays, its link and its command repeat it, and an edit dims it", async (t) => {
  const claim = "forall p in primes: is_prime(2^p - 1) or p % 10 == 0 + 1";
  const page = await open(t);
  await state(page, claim);
  assert.equal(await outcome(page), "FALSE VERIFIED");
  const { claim_digest } = await result(page);
  const evidence = await downloaded(page, page.locator(".editor").getByRole("button", { name: "Save evidence" }));
  const script = `jacobian() { "$JACOBIAN_BINARY" "$@" --json; }; ${await copied(page, "Copy command")}`;
  const address = await copied(page, "Copy link");
  assert.equal(page.url(), address);
  const other = await open(t, address);
  const fromShell = JSON.parse(spawnSync("sh", ["-c", script], { env: environment }).stdout);
  for (const reply of [native("replay", evidence), fromShell, await result(other)]) {
    assert.deepEqual([reply.claim_digest, reply.assurance.level], [claim_digest, "VERIFIED"]);
  }
  assert.equal(await box(other).inputValue(), claim);

  await other.getByRole("link", { name: "More options" }).click();
  await other.getByLabel("seed", { exact: true }).waitFor();
  assert.equal(await other.getByLabel("claim", { exact: true }).inputValue(), claim);
  await box(page).pressSequentially("0");
  assert.equal(await page.locator(".outcome.stale").count(), 1);
  await drop(page, page.locator("h1"), [evidence]);
  assert.equal(await verdict(page.locator(".reports")), "FALSE VERIFIED");
  assert.equal(await page.locator(".reports .witness").textContent(), "p=23");
});

test("a mistake is marked as it is typed, and running takes the caret there", async (t) => {
  const page = await open(t);
  const mistakes = [
    ['  "𝑥" == 1 +* 2', "*", /^\* is not expected, at column 13\./],
    ["forall k in 1..9:\n  other > k", "other", /^other is not defined, at line 2, column 3\.Bind it/],
    ["forall k in 1..9: is_prim(k)", "is_prim", /^There is no function is_prim, at column 19\.Did you mean is_prime\?/],
  ];
  for (const [claim, wrong, message] of mistakes) {
    await box(page).fill(claim);
    assert.equal(await text(page, "mark"), wrong);
    assert.match(await text(page, ".problem"), message);
    await box(page).press("Enter");
    await page.locator(".editor mark").waitFor();
    assert.deepEqual(await box(page).evaluate((node) => [node.value, node.selectionStart]), [
      claim,
      claim.indexOf(wrong),
    ]);
  }
  await state(page, "2 + 2");
  await page.getByText("Expected a truth value").waitFor();
  assert.equal(await page.locator(".editor .badge").count(), 0);
  await box(page).fill("2 + 2 == 4");
  assert.deepEqual([await text(page, ".problem"), await box(page).getAttribute("aria-invalid")], ["", "false"]);
});

test("a search can be stopped, and the next claim still runs", async (t) => {
  const page = await open(
    t,
    link("claim", "verify", { claim: "forall k in 0..: is_prime(2^(9000 + k) + 1) or k >= 0" }),
  );
  await page.locator(".progress", { hasText: "Looking for a counterexample" }).waitFor();
  await page.keyboard.press("Escape");
  assert.equal(await outcome(page), "UNKNOWN HEURISTIC");
  await page.getByText("Stopped before it finished").waitFor();
  await box(page).fill("");
  await press(page, "Check");
  assert.equal(await outcome(page), "FALSE VERIFIED");
  assert.equal(await box(page).inputValue(), await box(page).getAttribute("placeholder"));
});

describe("a search that finds nothing, which takes some seconds", { concurrency: true }, () => {
  const patiently = { timeout: 120_000 };

  test("leaves a claim about all numbers UNKNOWN, with what was tried", async (t) => {
    const page = await open(t);
    await press(page, "Sum of cubes");
    await page.locator(".editor .result").waitFor(patiently);
    assert.equal(await outcome(page), "UNKNOWN HEURISTIC");
    assert.match(await text(page, ".scope"), /^Tried \d+ cases/);
    assert.equal(await page.locator(".editor").getByRole("button", { name: "Save evidence" }).count(), 0);
  });

  test("goes on to every case of a finite claim, where a Stop keeps what was tried", async (t) => {
    const page = await open(t, link("claim", "verify", { claim: "forall k in 1..10^15: k + 1 > k" }));
    await page.locator(".progress", { hasText: "Trying every case" }).waitFor(patiently);
    await press(page, "Stop");
    assert.equal(await outcome(page), "UNKNOWN HEURISTIC");
    assert.match(await text(page, ".scope"), /^Tried \d+ cases/);
  });
});

test("all the code in the reference is the kernel's language", async (t) => {
  const page = await open(t);
  const samples = await page.locator(".reference code").allTextContents();
  const whole = samples.filter(
    (sample) => /[(.]/.test(sample) || /^(naturals|integers|rationals|primes)$/.test(sample),
  );
  assert.ok(whole.length > 15);
  for (const sample of whole) {
    const claim = /^(forall|exists|let) /.test(sample) ? sample : `forall x in ${sample}: x == x`;
    assert.equal(native("invoke", "claim.validate", JSON.stringify({ claim })).execution.status, "COMPLETED");
  }
});

test("a claim's text stays text, and fits a phone", async (t) => {
  const markup = "</textarea><img src=x onerror=alert(1)><b>";
  const claim = `forall word in ["${markup}"]: word == "${"long".repeat(30)}"`;
  const page = await open(t, link("claim", "verify", { claim }), { viewport: { width: 360, height: 700 } });
  assert.equal(await outcome(page), "FALSE VERIFIED");
  assert.equal(await text(page, ".witness"), `word=${markup}`);
  assert.equal(await text(page, ".claim"), (await result(page)).claim);
  await page.getByText("Domains and operators").click();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  assert.equal(await box(page).evaluate((node) => node.scrollHeight - node.clientHeight), 0);
  assert.equal(await page.locator("img, b").count(), 0);
  await state(page, markup);
  await page.locator(".editor mark").waitFor();
  assert.equal(await text(page, ".copy"), `${markup} `);
  assert.equal(await page.locator("img, b").count(), 0);
});
