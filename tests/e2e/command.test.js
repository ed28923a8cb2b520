import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { binary, command, endless, scratch } from "./support.js";
import { assertTranscripts } from "./transcripts.js";

test("exit statuses", () => {
  const state = scratch();
  const runs = [
    [0, "init"],
    [0, "--help"],
    [0, "describe"],
    [0, "describe", "integer.compute.gcd"],
    [0, "invoke", "integer.compute.gcd", "left=84", "right=-30"],
    [0, "invoke", "artifact.put", "value=[1, 2]"],
    [1, "invoke", "polynomial.identity.verify", "left=(x+y)^2", "right=x^2+y^2"],
    [2, "invoke", "integer.compute.gcd", "left=84"],
    [2, "invoke", "integer.compute.gcd", "84", "30"],
    [2, "invoke", "integer.compute.gcd", "@no-such-file"],
    [2, "invoke", "no.such.thing"],
    [2, "export", "nonsense"],
    [2, "replay", "no-such-file"],
    [2, "--no-such-flag"],
    [3, "invoke", "polynomial_map.search.collision", "map=x^3+x", "height=3"],
    [3, "invoke", "polynomial_map.collision.verify", "map=x^2", "points=[[1], [2]]"],
    [3, "invoke", "artifact.put", "value=1", "--verify"],
    [3, "invoke", "integer.compute.gcd", "left=84", "right=30", "--timeout", "0"],
  ];
  for (const [expected, ...args] of runs) {
    const { status, stdout, stderr } = command(state, args);
    assert.equal(status, expected, args.join(" "));
    assert.ok(expected === 2 ? stderr && !stdout : stdout && !stderr, args.join(" "));
  }
});

test("a payload comes from JSON, files, fields and standard input alike", () => {
  const [state, cwd] = [scratch(), scratch()];
  writeFileSync(join(cwd, "whole.json"), '\ufeff{"cnf": [[1, 2], [-1], [-2]],\r\n "proof": "4 0 2 3 1 0"}\r\n');
  writeFileSync(join(cwd, "formula.cnf"), "c small\np cnf 2 3\n1 2 0\n-1 0\n-2 0\n");
  writeFileSync(join(cwd, "binary.lrat"), Buffer.from([0x61, 0x80, 0x02, 0, 4, 6, 2, 0]));
  writeFileSync(join(cwd, "wide.cnf"), Buffer.from("\ufeffp cnf 1 1\n1 0\n", "utf16le"));
  const run = (...pieces) => command(state, ["invoke", "sat.proof.verify", "--json", ...pieces], { cwd, input: "4 0 2 3 1 0" });
  const ways = [
    ["@whole.json"],
    ["cnf=@formula.cnf", "proof=@binary.lrat", "format=lrat"],
    ["cnf=[[1,2],[-1],[-2]]", "proof=@-"],
    ['{"cnf": [[1]], "proof": "4 0 2 3 1 0"}', "cnf=@formula.cnf"],
  ];
  const digests = ways.map((pieces) => JSON.parse(run(...pieces).stdout).claim_digest);
  assert.ok(digests[0] && new Set(digests).size === 1);
  assert.match(run("@formula.cnf").stdout, /field=@FILE/);
  assert.match(run("cnf=@wide.cnf", "proof=0").stdout, /not UTF-8/);
});

test("a graph comes from a file in any notation, with its settings beside it", () => {
  const [state, cwd] = [scratch(), scratch()];
  const files = {
    "roads.csv": '\ufeff"Source","Target"\r\n"a","b"\r\n"b","c"\r\n',
    "path.col": "c a path\np edge 3 2\ne 1 2\ne 2 3\n",
    "path.json": "[[1, 2], [2, 3]]\n",
    // graph6 begins with a brace on 60 vertices.
    "complete.g6": `{${"~".repeat(295)}\n`,
  };
  Object.entries(files).forEach(([name, text]) => writeFileSync(join(cwd, name), text));
  const run = (...pieces) => command(state, ["invoke", "graph.compute.diameter", "--json", ...pieces], { cwd }).stdout;
  const diameter = (...pieces) => JSON.parse(run(...pieces)).output.value;
  assert.deepEqual(
    Object.keys(files).map((name) => diameter(`graph=@${name}`)),
    ["2", "2", "2", "1"],
  );
  assert.equal(diameter("graph.edges=@roads.csv", "graph.directed=true"), "infinity");
  assert.match(run("graph=@roads.csv", "graph.directed=true"), /both whole and in parts/);
});

test("evidence replays with no store, and an altered file is refused", () => {
  const [state, cwd] = [scratch(), scratch()];
  command(state, ["invoke", "integer.compute.gcd", "left=84", "right=30", "--evidence", "e.json"], { cwd });
  const file = readFileSync(join(cwd, "e.json"), "utf8");
  const unused = join(scratch(), "unused");
  const replay = (input) => command(unused, ["replay", "-"], { input });
  for (const saved of [file, `\ufeff${file.replaceAll("\n", "\r\n")}`, JSON.stringify(JSON.parse(file), null, 4)]) {
    assert.match(replay(saved).stdout, /^gcd\(84, 30\) = 6\.\nTRUE · VERIFIED/);
    assert.equal(replay(saved).status, 0);
  }
  for (const altered of [file.replace('"value":"6"', '"value":"3"'), file.slice(0, -20), "", "[]"]) {
    const { status, stdout } = replay(altered);
    assert.ok(status === 1 && !stdout.includes("VERIFIED"), stdout);
  }
  assert.ok(!existsSync(unused));
});

test("Ctrl-C ends a call as cancelled", async () => {
  const args = ["invoke", endless.capability_id, "@-", "--json", "--state-dir", scratch()];
  const child = spawn(binary, args);
  child.stdin.end(JSON.stringify(endless.payload));
  await sleep(1000);
  child.kill("SIGINT");
  const [[output], [status]] = await Promise.all([once(child.stdout, "data"), once(child, "exit")]);
  assert.deepEqual([status, JSON.parse(output).execution.status], [3, "CANCELLED"]);
});

test("bash completes commands and capabilities", () => {
  const script = command(scratch(), ["completions", "bash"]).stdout;
  const complete = (...words) => {
    const ask = `COMP_WORDS=(jacobian ${words.join(" ")}); COMP_CWORD=${words.length}`;
    const input = `${script}\n${ask}; _jacobian jacobian ${words.at(-1)} ${words.at(-2) ?? "jacobian"}; echo "\${COMPREPLY[@]}"`;
    return spawnSync("bash", { input, encoding: "utf8" }).stdout.trim();
  };
  assert.equal(complete("inv"), "invoke");
  assert.equal(complete("invoke", "sat.pr"), "sat.proof.verify");
});

for (const page of ["README.md", "docs/first-result.md"]) {
  test(`the transcripts in ${page} are what the command prints`, () => assertTranscripts(page));
}
