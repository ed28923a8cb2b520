import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertUnknown, assertVerified, command, connect, easy, scratch, toolchain, version } from "./support.js";

const environment = "MATHLIB";

function project(pin = version) {
  const folder = scratch();
  cpSync(new URL("library", import.meta.url), folder, { recursive: true });
  writeFileSync(join(folder, "lean-toolchain"), `leanprover/lean4:v${pin}\n`);
  return { JACOBIAN_LEAN_PROJECT: folder, JACOBIAN_LEAN_IMPORTS: "Tiny" };
}

test("a project that cannot be used says why", async (context) => {
  for (const [variables, reason] of [
    [{}, /not set up/],
    [{ JACOBIAN_LEAN_PROJECT: scratch() }, /lean-toolchain/],
    [project("4.99.0"), /pins leanprover\/lean4:v4\.99\.0, which is not installed/],
    [{ JACOBIAN_LEAN_PROJECT: project().JACOBIAN_LEAN_PROJECT }, /module Mathlib is not built/],
  ]) {
    assertUnknown(await (await connect(context, variables)).check({ ...easy, environment }), reason);
  }
});

test("a local Lake library", async (context) => {
  const variables = project();
  execFileSync(join(toolchain, "bin/lake"), ["build"], { cwd: variables.JACOBIAN_LEAN_PROJECT, stdio: "pipe" });
  const { check, invoke, state } = await connect(context, variables);
  const messages = async (tactics) =>
    (await invoke("lean.compute.proof_state", { statement: "1 < 2", tactics, environment })).output.messages;

  await context.test("its lemmas, notation and macros serve, and the record names it", async () => {
    const payload = { statement: "∀ n : ℕ, Even (n + n) ∧ n + 2 ≡ n [MOD 2]", proof: "fun n => ⟨even_double n, by arithmetic⟩" };
    const result = await check({ ...payload, environment });
    assertVerified(result);
    assert.match(result.assurance.checker, /MATHLIB \(Tiny with Lake hash \w+\)$/);
    assertUnknown(await check(payload), /^statement:/);
    const input = command(state, ["export", result.assurance.record_uri]).stdout;
    const replay = (more) => command(state, ["replay", "-"], { input, env: { ...process.env, ...more } });
    assert.equal(replay(variables).status, 0);
    assert.match(replay({}).stdout, /UNKNOWN[^]*not set up/);
    const found = await invoke("lean.search.declarations", { query: "Even (_ + _)", environment });
    assert.equal(found.output.value[0].doc, "Doubling gives an even number.");
  });

  await context.test("its axioms and gaps do not", async () => {
    assertUnknown(await check({ statement: "1 = 2", proof: "rests_on_a_wish", environment }), /`wishful`/);
    assertUnknown(await check({ statement: "1 = 2", proof: "unfinished", environment }), /`sorryAx`/);
  });

  await context.test("nor does a tactic that goes round the kernel", async () => {
    assertUnknown(await check({ statement: "1 = 2", proof: "by positivity", environment }), /\(kernel\) declaration type mismatch/);
  });

  await context.test("unknown tactics are refused, and macros by what they expand to", async () => {
    for (const tactic of ["unheard_of", "by_machine", "run_tac pure ()"]) {
      assert.match((await messages(tactic))[0].text, /is not allowed/);
    }
  });

  await context.test("the worker sees our files exactly when status says that there is no sandbox", async () => {
    const confined = /in a bubblewrap sandbox/.test(command(state, ["prover", "status"]).stdout);
    context.diagnostic(confined ? "confined" : "bubblewrap does not work on this machine");
    assert.equal((await messages(`peel "${state}"`))[0].text, `visible: ${!confined}`);
  });
});
