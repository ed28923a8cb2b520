import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { COUNTEREXAMPLE, downloaded, inCheckout, native, open, site, verdict } from "./support.js";

test("the landing page verifies the Jacobian counterexample, and the native build replays its evidence", async (t) => {
  const page = await open(t);
  const [determinant, collision] = await page.locator(".step").all();
  assert.equal(await verdict(determinant), "TRUE VERIFIED");
  assert.equal(await determinant.locator(".shown").textContent(), "detJF=−2");
  assert.equal(await verdict(collision), "FALSE VERIFIED");
  assert.equal(await collision.locator(".collision > math").textContent(), "(−14,0,0)");
  assert.equal(await collision.locator(".collision > div > math").count(), 3);
  const [first] = await page.evaluate(() => performance.getEntriesByName("result").map((mark) => mark.startTime));
  t.diagnostic(`the first result came ${Math.round(first)} ms after navigation began`);

  const report = native("replay", await downloaded(page, collision.getByRole("button", { name: "Save evidence" })));
  const expected = native("invoke", "polynomial_map.collision.verify", JSON.stringify(COUNTEREXAMPLE));
  assert.deepEqual([report.conclusion, report.assurance.level], ["FALSE", "VERIFIED"]);
  assert.equal(report.claim_digest, expected.claim_digest);
});

test("the landing page's verdict is the checker's: another map gets none", async (t) => {
  const page = await open(t, "about:blank");
  await page.route("**/counterexample.json", (route) => route.fulfill({ json: { map: ["x", "y", "z^2"] } }));
  await page.goto(site.url);
  const [determinant, collision] = await page.locator(".step").all();
  assert.equal(await verdict(determinant), "FALSE VERIFIED");
  assert.equal(await verdict(collision), "UNKNOWN HEURISTIC");
});

test("the counterexample opens in its form, where a changed point is refused", async (t) => {
  const page = await open(t);
  await page.locator(".step").last().getByRole("link", { name: "Change the input" }).click();
  assert.equal(await verdict(page.locator(".outcome")), "FALSE VERIFIED");
  await page.getByLabel("points", { exact: true }).fill("(0, 0, -1/4), (1, -3/2, 6)");
  assert.equal(await page.locator(".outcome.stale").count(), 1);
  await page.keyboard.press("Control+Enter");
  assert.equal(await verdict(page.locator(".outcome")), "UNKNOWN HEURISTIC");
});

test("a kernel that does not load is said to be so", async (t) => {
  const page = await open(t, "about:blank", { crashes: true });
  await page.route("**/jacobian.wasm", (route) => route.fulfill({ status: 404 }));
  await page.goto(`${site.url}#integer.compute.gcd`);
  assert.match(await page.locator("main .notice").textContent(), /module did not load/);
});

test("a phone has no sideways scrolling, and reaches a result through the catalog", async (t) => {
  const page = await open(t, "", { viewport: { width: 360, height: 700 }, hasTouch: true });
  const width = () => page.evaluate(() => document.documentElement.scrollWidth);
  await verdict(page.locator(".step").last());
  assert.equal(await width(), 360);
  await page.getByRole("link", { name: "Catalog" }).tap();
  await page.getByRole("searchbox").fill("polynomial.compute.normal_form");
  await page.locator("#capabilities > a").first().tap();
  await page.getByLabel("polynomial", { exact: true }).fill("(x + y + 10^30)^6");
  await page.getByRole("button", { name: "Verify" }).tap();
  assert.equal(await verdict(page.locator(".outcome")), "TRUE VERIFIED");
  assert.equal(await width(), 360);
  const { y } = await page.locator(".outcome .badges").boundingBox();
  assert.ok(y > 0 && y < 700, `the verdict is at ${y}`);
});

test("the colours follow the system until the button chooses, and the choice is kept", async (t) => {
  const page = await open(t, "#replay", { colorScheme: "dark" });
  const isDark = () => page.evaluate(() => /\d+/.exec(getComputedStyle(document.body).backgroundColor)[0] < 128);
  assert.equal(await isDark(), true);
  await page.getByRole("button", { name: "Switch between light and dark" }).click();
  await page.reload();
  assert.equal(await isDark(), false);
});

test("the builds are within their budgets", (t) => {
  const [kernel, checker] = [join(site.folder, "jacobian.wasm"), inCheckout("wasm/pkg/replay/jacobian_bg.wasm")];
  const sizes = [
    ["the kernel, gzipped", gzipSync(readFileSync(kernel)).length, 2_000_000],
    ["the replay build, gzipped", gzipSync(readFileSync(checker)).length, 700_000],
  ];
  for (const [name, bytes, budget] of sizes) {
    t.diagnostic(`${name}: ${bytes} bytes`);
    assert.ok(bytes < budget, `${name} has ${bytes} bytes, and its budget is ${budget}`);
  }
});
