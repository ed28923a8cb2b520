import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { closeSync, openSync, readFileSync, statSync, writeFileSync, writeSync } from "node:fs";
import { delimiter, join, relative } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

const provers = process.env.JACOBIAN_PROVER_DIR;
// Importing it hides every prover.
const { binary, command, endless, pigeonhole, rawServer, scratch } = await import("../e2e/support.js");
const bare = { ...process.env };
process.env.JACOBIAN_PROVER_DIR = provers;

const cadical = join(provers, "cadical/bin/cadical");
const solve = (cnf, more = {}) => ({ capability_id: "sat.decide.satisfiable", payload: { cnf, ...more }, mode: "VERIFY" });
const verdict = (result) => [result.conclusion, result.assurance.level];
const dimacs = (cnf) => `p cnf ${Math.max(...cnf.flat())} ${cnf.length}\n${cnf.map((c) => `${c.join(" ")} 0\n`).join("")}`;
const run = (env, args) => spawnSync(binary, [...args, "--state-dir", scratch()], { encoding: "utf8", env });
const hard = ["invoke", "sat.decide.satisfiable", `cnf=${dimacs(pigeonhole(7))}`, "--verify", "--json"];

function disguised(version, script) {
  const folder = scratch();
  const text = `#!/bin/sh\n[ "$1" = --version ] && echo ${version} && exit\n${script}\n`;
  writeFileSync(join(folder, "cadical"), text, { mode: 0o755 });
  return folder;
}

test("it is used where it is installed, and its evidence replays where it is not", async (context) => {
  const state = scratch();
  const server = await rawServer(context, state);
  const result = await server.invoke(solve(pigeonhole(7)));
  assert.deepEqual(verdict(result), ["FALSE", "VERIFIED"]);
  assert.equal(result.execution.solver, `cadical ${spawnSync(cadical, ["--version"], { encoding: "utf8" }).stdout.trim()}`);
  const input = command(state, ["export", result.assurance.record_uri]).stdout;
  assert.equal(command(state, ["replay", "-"], { input, env: bare }).status, 0);
  assert.match((await server.invoke(solve([[1]], { solver: "varisat" }))).execution.solver, /^varisat/);

  const mycielski = { capability_id: "graph.compute.chromatic_number", payload: { graph: "mycielski(6)" }, mode: "VERIFY" };
  const coloured = await server.invoke(mycielski);
  assert.deepEqual([coloured.output.value, coloured.assurance.level], ["6", "VERIFIED"]);
  assert.match(coloured.execution.solver, /cadical/);
});

test("--prover-dir takes the place of the variable", () => {
  const status = (...flags) => JSON.parse(run(bare, ["prover", "status", "--json", ...flags]).stdout).cadical;
  assert.match(status(), /^not installed/);
  assert.match(status("--prover-dir", relative(".", provers)), /^version/);
});

test("it agrees with the built-in solver on odd and random formulas", async (context) => {
  const server = await rawServer(context);
  let seed = 1;
  const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  const random = (variables) =>
    Array.from({ length: Math.round(4.3 * variables) }, () =>
      [0, 1, 2].map(() => (1 + below(variables)) * (below(2) ? 7 : -7)),
    );
  const odd = [[], [[]], [[1], []], [[1], [-1]], [[1, -1]], [[1, 1], [-1, -1]], [[2e9, 5], [-2e9], [-5]]];
  for (const cnf of [...odd, ...Array.from({ length: 100 }, (_, index) => random(2 + index))]) {
    const outside = await server.invoke(solve(cnf, { solver: "cadical" }));
    const inside = await server.invoke(solve(cnf, { solver: "varisat" }));
    assert.deepEqual(verdict(outside), [inside.conclusion, "VERIFIED"], JSON.stringify([cnf, outside]));
  }
});

test("an older release on PATH serves too, whatever its variables say", () => {
  const PATH = process.env.JACOBIAN_OLDER_CADICAL + delimiter + bare.PATH;
  const result = JSON.parse(run({ ...bare, PATH, CADICAL_BINARY: "0" }, hard).stdout);
  assert.deepEqual(verdict(result), ["FALSE", "VERIFIED"]);
  assert.match(result.execution.solver, /^cadical 2\./);
});

test("one that calls itself too old for LRAT is asked for DRAT", () => {
  const PATH = disguised("sc2021", `exec '${cadical}' "$@"`);
  const result = JSON.parse(run({ ...bare, PATH }, [...hard, "--certificate"]).stdout);
  assert.deepEqual([...verdict(result), result.certificate.refutation.format], ["FALSE", "VERIFIED", "drat"]);
});

test("without it, status and calls give the command that installs it", () => {
  assert.match(run(process.env, ["prover", "status"]).stdout, /cadical.*version \d/);
  assert.match(run(bare, ["prover", "status"]).stdout, /jacobian prover install cadical/);
  const asked = run(bare, [...hard, "solver=cadical"]);
  assert.equal(asked.status, 2);
  assert.match(asked.stdout, /jacobian prover install cadical/);
  assert.match(run({ ...bare, PATH: "" }, ["prover", "install", "cadical"]).stderr, /micromamba create .*cadical/);
});

test("a solver that lies or crashes verifies nothing", () => {
  const scripts = ["echo s UNSATISFIABLE; exit 20", "echo s SATISFIABLE; echo v 1 0; exit 10", "kill -s SEGV $$"];
  for (const script of scripts) {
    const result = JSON.parse(run({ ...bare, PATH: disguised("3.0.0", script) }, hard).stdout);
    assert.deepEqual([result.execution.status, ...verdict(result)], ["ERROR", "UNKNOWN", "HEURISTIC"]);
  }
});

async function eventually(look) {
  for (let tries = 0; tries < 1000; tries++) {
    const found = look();
    if (found) return found;
    await sleep(10);
  }
  assert.fail(`never: ${look}`);
}

test("it dies on a timeout, a cancellation and our own death", async (context) => {
  const ends = {
    timeout: () => {},
    cancellation: (server) => server.send('{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":2}}'),
    death: (server) => server.child.kill("SIGKILL"),
  };
  const ps = (...options) => spawnSync("ps", options, { encoding: "utf8" }).stdout;
  for (const [name, end] of Object.entries(ends)) {
    const server = await rawServer(context);
    server.send(server.invocation(JSON.stringify({ ...endless, timeout_seconds: name === "timeout" ? 2 : 100 })));
    const [, solver] = await eventually(() => ps("-o", "pid=,args=", "--ppid", server.child.pid).match(/(\d+) .*cadical -q/));
    end(server);
    await eventually(() => /^(Z|$)/.test(ps("-o", "stat=", "-p", solver)));
  }
});

test("its own proof files hold in every format, and not for another formula", () => {
  const folder = scratch();
  const [formula, easier, proof] = ["formula.cnf", "easier.cnf", "proof"].map((name) => join(folder, name));
  const cnf = pigeonhole(7);
  writeFileSync(formula, dimacs(cnf));
  writeFileSync(easier, dimacs([[1, -1], ...cnf.slice(1)]));
  // Factoring adds variables, by RAT steps.
  for (const options of [[], ["--no-binary"], ["--lrat"], ["--lrat", "--no-binary"]].flatMap((o) => [o, [...o, "--factor"]])) {
    assert.equal(spawnSync(cadical, ["-q", ...options, formula, proof]).status, 20);
    const format = options.includes("--lrat") ? "lrat" : "drat";
    const check = (file) => run(bare, ["invoke", "sat.proof.verify", `cnf=@${file}`, `proof=@${proof}`, `format=${format}`]);
    assert.equal(check(formula).status, 0, String(options));
    assert.match(check(easier).stdout, /step \d+, at (line|byte) \d+/);
  }
});

test("the command line checks a proof of 300 MB within 2 GiB", () => {
  const folder = scratch();
  const [proof, usage] = [join(folder, "proof.lrat"), join(folder, "usage")];
  const file = openSync(proof, "w");
  const step = (id) => `${id} 1 ${"7 -88 999 ".repeat(40)}0 1 2 0\n${id} d ${id} 0\n`;
  const block = Buffer.from(Array.from({ length: 2500 }, (_, index) => step(10 + index)).join(""));
  while (statSync(proof).size < 300e6) writeSync(file, block);
  writeSync(file, "5 1 0 1 2 0\n6 0 5 3 4 0\n");
  closeSync(file);
  const measure = `import resource, subprocess, sys
status = subprocess.call(sys.argv[2:])
open(sys.argv[1], "w").write(str(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss))
sys.exit(status)`;
  const call = ["invoke", "sat.proof.verify", "cnf=[[1,2],[1,-2],[-1,2],[-1,-2]]", `proof=@${proof}`, "--state-dir", folder];
  const checked = spawnSync("python3", ["-c", measure, usage, binary, ...call], { encoding: "utf8" });
  assert.match(checked.stdout, /TRUE · VERIFIED/);
  assert.ok(Number(readFileSync(usage, "utf8")) < 2 * 1024 * 1024);
});
