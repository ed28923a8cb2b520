// Finding, building and trusting a toolchain. The Lean is real. Its `lake` is a script, since a real build is slow.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { assertUnknown, assertVerified, binary, connect, easy, provers, scratch, toolchain } from "./support.js";

const built = readdirSync(join(provers, "lean/workers")).map((name) => join(provers, "lean/workers", name, "worker"));
const [realWorker] = built.filter(existsSync).sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);

function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text, { mode: 0o755 });
  return path;
}

const script = (path, lines) => write(path, `#!/bin/sh\nPATH=/usr/bin:/bin\n${lines}\n`);

function standIn(version, worker = realWorker) {
  const root = scratch();
  write(join(root, "include/lean/version.h"), `#define LEAN_VERSION_STRING "${version}"\n`);
  symlinkSync(join(toolchain, "lib"), join(root, "lib"));
  script(join(root, "bin/lean"), "exit 1");
  script(join(root, "bin/lake"), `echo >>${root}/builds; sleep 1; install -D ${worker} .lake/build/bin/worker`);
  return root;
}

const machine = (PATH) => ({ PATH, HOME: scratch(), JACOBIAN_PROVER_DIR: scratch(), ELAN_HOME: scratch() });
const run = (env, ...args) =>
  new Promise((resolve) => execFile(binary, args, { env }, (error, stdout, stderr) => resolve({ error, stdout, stderr })));
const status = async (env) => JSON.parse((await run(env, "prover", "status", "--json")).stdout).lean;

test("servers that start together build the worker once, even if the first call gives up", async (context) => {
  const root = standIn("4.33.0");
  const env = machine(join(root, "bin"));
  const [first, second] = [await connect(context, env), await connect(context, env)];
  assert.equal((await first.check(easy, { timeout_seconds: 0.2 })).execution.status, "TIMEOUT");
  (await Promise.all([first.check(easy), second.check(easy), second.check(easy)])).forEach(assertVerified);
  assert.equal(readFileSync(join(root, "builds"), "utf8"), "\n");
});

test("a toolchain that fails the self-test verifies nothing", async (context) => {
  const report = JSON.stringify({ failed: false, result: { kernel_accepted: true, value: "p", axioms: [] } });
  const credulous = script(join(scratch(), "worker"), `while read -r job; do echo '${report}'; done`);
  const { check } = await connect(context, machine(join(standIn("4.33.0", credulous), "bin")));
  assertUnknown(await check(easy), /fails the self-test .* it was accepted/);
  assertUnknown(await check(easy), /fails the self-test/);
});

test("install prefers elan, and goes on to conda-forge if that fails", async () => {
  const env = machine(scratch());
  const elan = (action) => script(join(env.PATH, "elan"), `[ "$*" = "toolchain install leanprover/lean4:v4.34.0" ] && ${action}`);
  script(join(env.PATH, "micromamba"), 'echo "micromamba $*"; exit 1');
  mkdirSync(join(env.ELAN_HOME, "toolchains"));
  symlinkSync(standIn("4.33.0"), join(env.ELAN_HOME, "toolchains/leanprover--lean4---v4.33.0"));
  elan("false");
  const failed = await run(env, "prover", "install", "lean");
  assert.match(failed.stderr, /elan did not install[^]*micromamba create .* conda-forge .* lean4/);
  assert.match(await status(env), /^not installed/);
  elan(`ln -s ${standIn("4.34.0")} $ELAN_HOME/toolchains/leanprover--lean4---v4.34.0`);
  assert.ifError((await run(env, "prover", "install", "lean")).error);
  assert.match(await status(env), /^version 4\.34\.0/);
});

test("a Lean that is too old is not used", async () => {
  assert.match(await status(machine(join(standIn("4.9.0"), "bin"))), /^not installed/);
});

test("status says why there is no sandbox, and checks go on without one", async (context) => {
  const env = { ...machine(scratch()), JACOBIAN_PROVER_DIR: provers };
  assert.match(await status(env), /no sandbox, since bubblewrap is not installed/);
  script(join(env.PATH, "bwrap"), "echo 'bwrap: No permissions to create new namespace' >&2; exit 1");
  assert.match(await status(env), /no sandbox, since bubblewrap does not work here \(bwrap: No permissions/);
  assertVerified(await (await connect(context, env)).check(easy));
});
