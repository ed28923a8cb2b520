import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { COUNTEREXAMPLE, drop, native, open, pigeonhole, scratch, scratchFile, site, verdict } from "./support.js";

function exported(name, id, payload) {
  const path = join(scratch, name);
  return { path, result: native("invoke", id, payload, "--evidence", path), text: readFileSync(path, "utf8") };
}

const collision = exported("collision.json", "polynomial_map.collision.verify", JSON.stringify(COUNTEREXAMPLE));
const refutation = exported("pigeons.json", "sat.decide.satisfiable", `cnf=${pigeonhole(5)}`);

function aloneOnDisk() {
  mkdirSync(join(scratch, "alone"), { recursive: true });
  copyFileSync(join(site.folder, "replay.html"), join(scratch, "alone/replay.html"));
  return pathToFileURL(join(scratch, "alone/replay.html")).href;
}

async function replayed(page, path) {
  const before = await page.locator(".reports > section").elementHandles();
  await page.locator("input[type=file]").setInputFiles(path);
  await before[0]?.waitForElementState("hidden");
  return { verdict: await verdict(page.locator(".reports")), text: await page.locator(".reports").textContent() };
}

const places = { "the playground": () => "#replay", "replay.html from disk": aloneOnDisk };

for (const [place, address] of Object.entries(places)) {
  test(`${place} replays the native build's evidence, to the same claim`, async (t) => {
    const page = await open(t, address());
    for (const { path, result } of [collision, refutation]) {
      const report = await replayed(page, path);
      assert.equal(report.verdict, "FALSE VERIFIED");
      assert.ok(report.text.includes(result.claim_digest));
    }
    const fromWindows = scratchFile("windows.json", `\ufeff${collision.text.replaceAll("\n", "\r\n")}`);
    assert.equal((await replayed(page, fromWindows)).verdict, "FALSE VERIFIED");

    const restated = scratchFile("restated.json", collision.text.replace('"FALSE"', '"TRUE"'));
    const report = await replayed(page, restated);
    assert.equal(report.verdict, "FALSE VERIFIED");
    assert.match(report.text, /states its claim or conclusion otherwise/);
  });

  test(`${place} shows nothing green for evidence that it has not checked`, async (t) => {
    const page = await open(t, address());
    const lean = { ...JSON.parse(collision.text), relation: "lean.theorem" };
    const files = [
      [collision.text.replaceAll("13/2", "15/2"), /The evidence is refused/],
      [collision.text.replace('"answer":', '"answer": 1, "answer":'), /The evidence is refused/],
      [collision.text.slice(0, -40), /not valid JSON/],
      ["", /not valid JSON/],
      [Buffer.from(`\ufeff${collision.text}`, "utf16le"), /not UTF-8/],
      [JSON.stringify(lean), /needs Lean/],
    ];
    for (const [content, expected] of files) {
      const report = await replayed(page, scratchFile("<img src=x>.json", content));
      assert.equal(report.verdict, "UNKNOWN HEURISTIC");
      assert.match(report.text, expected);
      assert.ok(report.text.startsWith("<img src=x>.json"));
      assert.equal(await page.locator(".verified, img").count(), 0);
    }
  });
}

test("files dropped on any page are replayed, each with its own verdict", async (t) => {
  const page = await open(t, "#integer.compute.gcd");
  await page.locator("form").waitFor();
  const files = [collision.path, scratchFile("notes.txt", "no evidence")];
  await drop(page, page.getByRole("heading", { level: 1 }), files);
  const reports = page.locator(".reports > section");
  assert.equal(await verdict(reports.nth(0)), "FALSE VERIFIED");
  assert.equal(await verdict(reports.nth(1)), "UNKNOWN HEURISTIC");
});

test("the replay build holds the checker and no catalog", async () => {
  const exports = async (variant) => Object.keys(await import(`../../wasm/pkg/${variant}/jacobian.js`));
  assert.ok((await exports("kernel")).includes("Kernel"));
  assert.deepEqual(await exports("replay"), ["default", "initSync", "replay", "serve"]);
});
