import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import {
  copied,
  downloaded,
  drop,
  environment,
  inCheckout,
  link,
  native,
  open,
  pigeonhole,
  press,
  scratchFile,
  verdict,
} from "./support.js";

const field = (page, name) => page.getByLabel(name, { exact: true });
const outcome = (page) => verdict(page.locator(".outcome"));
const result = async (page) => JSON.parse(await copied(page, "Copy result"));

async function catalog() {
  const { initSync, Kernel } = await import("../../wasm/pkg/kernel/jacobian.js");
  initSync({ module: readFileSync(inCheckout("wasm/pkg/kernel/jacobian_bg.wasm")) });
  return JSON.parse(new Kernel().catalog()).capabilities;
}

/** Runs in the page, since a round trip for each click would make hundreds of examples slow. */
async function runExamples({ id, count }) {
  const until = async (find) => {
    while (!find()) await new Promise((resolve) => setTimeout(resolve));
    return find();
  };
  const control = (label) => [...document.querySelectorAll("button")].find((node) => node.textContent === label);
  (await until(() => document.querySelector(`#capabilities [href="#${id}"]`))).click();
  await until(() => document.querySelector(".id")?.textContent === id);
  const replies = [];
  navigator.clipboard.writeText = (text) => replies.push(JSON.parse(text));
  for (let example = 1; example <= count; example++) {
    control(`Example ${example}`).click();
    document.querySelector("form .primary").click();
    const card = await until(() => document.querySelector(".outcome > article"));
    if (!control("Copy result")) throw new Error(`${id}, example ${example}: ${card.textContent}`);
    control("Copy result").click();
    replies.at(-1).badge = card.querySelector(".badge + .badge").textContent;
  }
  return replies;
}

test("every example of every capability runs through its form", async (t) => {
  const page = await open(t);
  // Backwards, so that an example that cites an earlier result cannot count on its having run.
  for (const { capability_id: id, domain, examples, modes, unavailable } of (await catalog()).reverse()) {
    const replies = await page.evaluate(runExamples, { id, count: examples.length });
    // Of a claims file only the rows are verified, each by itself.
    const level = modes.includes("VERIFY") && domain !== "spec" ? "VERIFIED" : "HEURISTIC";
    assert.deepEqual(
      replies.map(({ capability_id, output, badge }) => [capability_id, output.value, badge]),
      examples.map(({ value }) => (unavailable ? [id, null, "HEURISTIC"] : [id, value, level])),
    );
    assert.equal(await page.getByText("A browser cannot run this").count(), unavailable ? 1 : 0, id);
  }
});

test("the keyboard alone goes from a search to a result, and Explore is never VERIFIED", async (t) => {
  const page = await open(t);
  await page.locator("#capabilities summary").first().waitFor();
  await page.keyboard.press("/");
  await page.keyboard.type("are these expressions equal");
  await page.keyboard.press("Enter");
  await page.getByRole("heading", { name: "Check an algebraic identity" }).waitFor();
  await page.keyboard.press("/");
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText("normal_f");
  // The last search's matches hold it too, further down.
  await page.locator("#capabilities > a").first().filter({ hasText: "polynomial.compute.normal_form" }).waitFor();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await field(page, "polynomial").waitFor();
  for (let presses = 0; (await page.evaluate(() => document.activeElement.textContent)) !== "Explore"; presses++) {
    assert.ok(presses < 40, "Tab does not reach Explore");
    await page.keyboard.press("Tab");
  }
  await page.keyboard.press("Enter");
  assert.equal(await outcome(page), "TRUE COMPUTED");
  assert.equal(await page.getByRole("button", { name: "Save evidence" }).count(), 0);
});

test("the link, the command and the MCP JSON each repeat the call", async (t) => {
  const page = await open(t, "#sat.decide.satisfiable");
  const cnf = 'c it\'s 100% "quoted" & $(so) on + #1\np cnf 2 2\n1 2 0\n-1 0';
  await field(page, "cnf").fill(cnf);
  await press(page, "Verify");
  const { claim_digest } = await result(page);
  const [address, command, mcp] = [
    await copied(page, "Copy link"),
    await copied(page, "Copy command"),
    await copied(page, "Copy MCP JSON"),
  ];

  const script = `jacobian() { "$JACOBIAN_BINARY" "$@" --json; }; ${command}`;
  const fromShell = JSON.parse(spawnSync("sh", ["-c", script], { env: environment }).stdout);
  const client = new Client({ name: "test", version: "1" });
  t.after(() => client.close());
  await client.connect(
    new StdioClientTransport({ command: process.env.JACOBIAN_BINARY, args: ["mcp"], env: environment }),
  );
  const fromMcp = (await client.callTool(JSON.parse(mcp))).structuredContent;
  const other = await open(t, address);
  for (const reply of [fromShell, fromMcp, await result(other)]) {
    assert.deepEqual([reply.claim_digest, reply.assurance.level], [claim_digest, "VERIFIED"]);
  }
  assert.equal(await field(other, "cnf").inputValue(), cnf);
});

test("no number is rounded on its way to the kernel", async (t) => {
  const page = await open(
    t,
    link("polynomial_map.compute.image", "verify", { map: "x, y", point: "[9007199254740993, 0.1]" }),
  );
  assert.deepEqual((await result(page)).output.value, ["9007199254740993", "1/10"]);
  await field(page, "point").fill('[{"num": 9007199254740993, "den": 1}, 0]');
  await press(page, "Verify");
  await page.locator(".refusal").waitFor();
});

test("bad input is refused at its field, and loses nothing", async (t) => {
  const page = await open(t, link("polynomial.compute.normal_form", "verify", { polynomial: "(x + 1" }));
  assert.match(await page.locator(".refusal").textContent(), /never closed.*Close it: \(x \+ 1\)/);
  assert.equal(await field(page, "polynomial").getAttribute("aria-invalid"), "true");
  assert.equal(await field(page, "polynomial").inputValue(), "(x + 1");

  await page.evaluate((hash) => (location.hash = hash), link("integer.compute.gcd", "verify", { left: 4, rihgt: 6 }));
  await page.getByText("The link has an unknown field, `rihgt`.").waitFor();
  await page.evaluate(() => (location.hash = "integer.compute.nothing"));
  await page.getByRole("heading", { name: "No such capability" }).waitFor();
  await page.evaluate(() => (location.hash = "polynomial.compute.normal_form"));
  assert.equal(await field(page, "polynomial").inputValue(), "(x + 1");
});

test("a field takes a file: text, binary, or too long to edit", async (t) => {
  const page = await open(t, "#sat.proof.verify");
  const load = (name, content) =>
    page.locator(`.field:has(#field-${name}) input[type=file]`).setInputFiles(scratchFile(name, content));
  await load("cnf", Buffer.from("\ufeffp cnf 1 1\n1 0\n", "utf16le"));
  await page.getByText("cnf is not UTF-8 text").waitFor();
  await load("cnf", `\ufeff${"c padding\r\n".repeat(20_000)}p cnf 2 3\r\n1 2 0\r\n-1 0\r\n-2 0\r\n`);
  await page.getByPlaceholder(/characters are loaded/).waitFor();
  await drop(page, field(page, "proof"), [scratchFile("proof", Buffer.from([0x61, 8, 0, 4, 6, 2, 0]))]);
  await page.waitForFunction(() => document.querySelector("#field-proof").value.includes("base64"));
  await press(page, "Verify");
  assert.equal(await outcome(page), "TRUE VERIFIED");
  await press(page, "Copy link");
  await page.getByText("Too large for a link").waitFor();
});

test("a long call shows progress and leaves the page alive, and Stop replaces the Worker", async (t) => {
  const page = await open(t, link("sat.decide.satisfiable", "explore", { cnf: pigeonhole(13) }));
  await page.locator(".progress", { hasText: /Solving.*s of 50 s/ }).waitFor();
  await page.getByRole("searchbox").fill("gcd");
  await page.locator("#capabilities > a", { hasText: "integer.compute.gcd" }).waitFor();
  const ended = Promise.any(page.workers().map((worker) => worker.waitForEvent("close")));
  await press(page, "Stop");
  assert.equal(await outcome(page), "UNKNOWN HEURISTIC");
  await ended;

  await page.getByLabel("Time limit").fill("0.1");
  await press(page, "Explore");
  await page.getByText("The time limit was reached").waitFor();
  assert.equal(await outcome(page), "UNKNOWN HEURISTIC");
  await page.getByLabel("Time limit").fill("");
  await press(page, "Example 1");
  await press(page, "Verify");
  assert.equal(await outcome(page), "TRUE VERIFIED");
});

test("a crash gives UNKNOWN, and the next call gets a new Worker", async (t) => {
  const page = await open(t, link("integer.compute.gcd", "verify", { left: 4, right: 6 }), { crashes: true });
  assert.equal(await outcome(page), "TRUE VERIFIED");
  // The kernel reads the clock, so this throws from inside a call.
  for (const worker of page.workers()) await worker.evaluate(() => void (performance.now = undefined));
  await press(page, "Verify");
  assert.equal(await outcome(page), "UNKNOWN HEURISTIC");
  await page.getByText("The Worker crashed").waitFor();
  await press(page, "Verify");
  assert.equal(await outcome(page), "TRUE VERIFIED");
});

test("witnesses, candidates and expressions are typed into their fields", async (t) => {
  const page = await open(t, "#replay");
  const claim = "forall k in naturals: 2^k > k^2";
  const calls = [
    ["witness.verify", "verify", { claim, witness: '{"k": 3}' }, { k: "3" }],
    ["witness.shrink", "verify", { claim, witness: "4" }, { k: "2" }],
    ["evaluate.batch", "explore", { claim, candidates: '[1, {"k": 2}, -1]' }, [true, false, null]],
    ["expression.evaluate", "verify", { expression: "[0.1 + 0.2, 2^64]" }, ["3/10", "18446744073709551616"]],
    ["coverage.verify", "verify", { universe: "1..6", parts: "[1..3, [4, 5, 6]]" }, true],
  ];
  for (const [id, mode, texts, value] of calls) {
    await page.evaluate((hash) => (location.hash = hash), link(id, mode, texts));
    await page.locator(".id", { hasText: id }).waitFor();
    assert.deepEqual((await result(page)).output.value, value);
  }
});

test("a claims file gives a table, in which only a row with a record is green", async (t) => {
  const claims = [
    "# <b>Three claims</b>",
    "let square(k) = k^2",
    "claim wrong: forall k in naturals: square(k) < 50",
    "claim finite: forall k in 1..7: square(k) < 50",
    "claim open: forall k in integers: square(k) >= k",
  ].join("\n");
  const page = await open(t, link("spec.check", "verify", { claims, cases: 100 }));
  const statuses = async () => {
    await page.locator(".claims").waitFor();
    return page.locator(".claims td:nth-child(2)").allTextContents();
  };
  assert.deepEqual(await statuses(), ["REFUTEDVERIFIED", "PROVENVERIFIED", "TESTED"]);
  assert.equal(await page.locator(".claims .witness").textContent(), "k=8");
  const report = native("replay", await downloaded(page, page.locator(".claims button").last()));
  assert.deepEqual(
    [report.claim, report.conclusion],
    ["let square(k) = k^2; forall k in 1..7: square(k) < 50", "TRUE"],
  );
  await press(page, "Explore");
  assert.deepEqual(await statuses(), ["REFUTED", "TESTED", "TESTED"]);

  await page.evaluate((hash) => (location.hash = hash), link("spec.draft", "explore", { template: "graphs" }));
  assert.equal(await copied(page, "Copy text"), (await result(page)).output.value);
});
