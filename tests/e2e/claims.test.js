// Claims files in a repository: the commands, the files that they write, and their agreement with MCP.
import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { command, rawServer, scratch } from "./support.js";
import { assertTranscripts } from "./transcripts.js";

const EULER = "claim euler: forall n in naturals: is_prime(n^2 + n + 41)\n";
const SQUARES = "claim squares: forall n in integers: n^2 >= n\n";

function repository(files) {
  const cwd = scratch();
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(join(cwd, name, ".."), { recursive: true });
    writeFileSync(join(cwd, name), text);
  }
  const run = (...args) => command(scratch(), args, { cwd });
  return { cwd, run, check: (...args) => run(...args, "--cases", "1000") };
}

for (const page of ["docs/claims.md", "docs/counterexamples.md"]) {
  test(`the transcripts in ${page} are what the command prints`, () => assertTranscripts(page));
}

test("a counterexample is written once, replays, and is tried first from then on", () => {
  const { cwd, run, check } = repository({ "a.claims": EULER + SQUARES, "a.euler.json": '{"mine": true}' });
  assert.equal(check("check", "a.claims").status, 1);
  assert.equal(run("replay", "a.euler.2.json").status, 0);
  const again = run("check", "a.claims", "--cases", "3");
  assert.deepEqual([again.status, readdirSync(cwd).length], [1, 3]);
  assert.match(again.stdout, /^euler +REFUTED +by \{n: 40\}\. An earlier counterexample/);
  assert.equal(readFileSync(join(cwd, "a.euler.json"), "utf8"), '{"mine": true}');

  writeFileSync(join(cwd, "a.claims"), EULER.replace("naturals", "0..39"));
  assert.equal(check("check", "a.claims", "--require", "proven").status, 0);
});

test("the exit status tells tested from refuted, unproven and unreadable", () => {
  const files = { "a.claims": SQUARES, "hole.claims": "claim next: ?", "bad.claims": "claim b: 1 +" };
  const { check } = repository({ ...files, "wide.claims": Buffer.from(`\ufeff${SQUARES}`, "utf16le") });
  const status = (...args) => check(...args).status;
  assert.deepEqual([status("check", "a.claims"), status("check", "a.claims", "--require", "proven")], [0, 3]);
  assert.deepEqual([status("check", "hole.claims"), status("check", "none.claims"), status("prove", "a.claims")], [3, 2, 2]);
  assert.match(check("check", "bad.claims").stderr, /line 1: the text ends too soon/);
  assert.match(check("check", "wide.claims").stderr, /not UTF-8/);
});

test("report is one table of every file, and --json is what MCP returns", async (context) => {
  const { check } = repository({ "b/c.claims": EULER, "a.claims": SQUARES, ".hidden/d.claims": "?" });
  const printed = JSON.parse(check("report", ".", "--json").stdout);
  const server = await rawServer(context);
  const files = [{ name: "a.claims", claims: SQUARES }, { name: "b/c.claims", claims: EULER }];
  const call = JSON.stringify({ capability_id: "spec.report", payload: { files, cases: 1000 } });
  const served = (await server.exchange(server.invocation(call))).result.structuredContent;
  assert.deepEqual({ ...printed, execution: null }, { ...served, execution: null });
  assert.match(check("report", ".").stdout, /^a\.claims squares +TESTED.*\nb\/c\.claims euler +REFUTED/);
});

test("goals keeps a file that someone has written proofs into", () => {
  const { cwd, check } = repository({ "a.claims": SQUARES });
  const read = (name) => readFileSync(join(cwd, name), "utf8");
  assert.equal(check("goals", ".").status, 0);
  const edited = `${read("a.goals.lean")}  by my_proof\n`;
  writeFileSync(join(cwd, "a.goals.lean"), edited);
  check("goals", ".");
  check("goals", ".");
  assert.deepEqual(readdirSync(cwd).sort(), ["a.claims", "a.goals.1.lean", "a.goals.lean"]);
  assert.equal(read("a.goals.1.lean"), edited);
});

test("draft writes a file that check reads, and replaces none", () => {
  const { run, check } = repository({});
  assert.equal(run("draft", "new.claims").status, 0);
  assert.match(check("check", "new.claims").stdout, /example +TESTED[^]*mine +UNKNOWN +The claim is still a hole/);
  assert.equal(run("draft", "new.claims", "--template", "graphs").status, 2);
});

test("a search tries the same cases on any number of threads", () => {
  const claim = "claim c: forall a in 1.., b in 1..a: euler_totient(a*b) >= euler_totient(a) and 1/(a - 77) != b + 1";
  const { cwd } = repository({ "a.claims": claim });
  const scopes = ["1", "3"].map((RAYON_NUM_THREADS) => {
    const env = { ...process.env, RAYON_NUM_THREADS, JACOBIAN_STATE_DIR: scratch() };
    return command("", ["check", "a.claims", "--cases", "30000"], { cwd, env }).stdout;
  });
  assert.equal(scopes[0], scopes[1]);
  assert.match(scopes[0], /^c +TESTED +Tried \d+ cases: 22423 small ones.* undecided, first \{"a":"77","b":"1"\}/);
});
