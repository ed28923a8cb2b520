import assert from "node:assert/strict";
import { test } from "node:test";
import { honest } from "./honest.js";
import { assertUnknown, assertVerified, command, connect, easy, scratch, version } from "./support.js";
import { unsound } from "./unsound.js";

test("unsound proofs are refused, each for its own reason", { concurrency: 2 }, async (context) => {
  const { check } = await connect(context);
  const refusing = ([name, statement, proof, reason]) =>
    context.test(name, async () => assertUnknown(await check({ statement, proof }), reason));
  await Promise.all(unsound.map(refusing));
});

test("ordinary proofs pass, and their statements read back", async (context) => {
  const { check, invoke } = await connect(context);
  // As the lemmas of one check, since each check starts a process.
  const lemmas = honest.map(([, statement, proof]) => ({ statement, proof }));
  const result = await check({ statement: "True", proof: "trivial", lemmas });
  assertVerified(result);
  assert.deepEqual(result.output.axioms, ["Classical.choice", "Quot.sound", "propext"]);
  for (const [name, left] of honest) {
    const right = (await invoke("lean.compute.statement", { statement: left })).output.value;
    assert.doesNotMatch(right, /@|⋯/, name);
    assert.equal((await invoke("lean.compute.statement", { statement: right })).output.value, right, name);
  }
});

test("the result shows the statement as Lean read it", async (context) => {
  const { check } = await connect(context);
  const truncated = await check({ statement: "\ufeff1 - 2 = 0 -- for integers\r\n", proof: "by\r\n  decide\r\n" });
  assertVerified(truncated);
  assert.deepEqual(truncated.output, { value: "(1 : Nat) - (2 : Nat) = (0 : Nat)", axioms: [] });
  assert.equal(truncated.claim, `In Lean's CORE environment: ${truncated.output.value}`);
  assert.ok(truncated.assurance.checker.endsWith(`with Lean ${version}, CORE (Init, Std)`));
  const disguised = await check({ statement: "@HAdd.hAdd Nat Nat Nat ⟨fun _ _ => 0⟩ 1 1 = 0", proof: "rfl" });
  assert.match(disguised.output.value, /HAdd\.mk|hAdd :=/);
});

test("a failed proof gives positions and goals", async (context) => {
  const { check } = await connect(context);
  const proof = "by\n  intro a b\n  refine ⟨?_, ?_, ?_⟩\n  · omega\n  · exact sorry";
  const result = await check({ statement: "∀ a b : Nat, a ≤ b ∧ b = b ∧ a = b", proof });
  assertUnknown(result, /^proof:1:1: unsolved goals/);
  const places = result.output.messages.map(({ field, line, column }) => `${field}:${line}:${column}`);
  assert.deepEqual(places, ["proof:1:1", "proof:4:5", "proof:5:11"]);
  assert.deepEqual(result.output.goals.map((goal) => goal.split("⊢ ")[1]), ["a = b", "a ≤ b", "b = b"]);
  assert.match((await check({ ...easy, proof: "omega" })).output.messages[1].text, /begins with `by`/);
});

test("helper lemmas are checked too, and cannot change the statement", { concurrency: 2 }, async (context) => {
  const { check } = await connect(context);
  const lemma = (name, statement, proof) => ({ name, statement, proof });
  const chain = [{ statement: "1 < 2", proof: "by decide" }, lemma("h₂", "1 < 3", "Nat.lt_succ_of_lt lemma_1")];
  assertVerified(await check({ statement: "1 ≤ 3", proof: "Nat.le_of_lt h₂", lemmas: chain }));
  const refusals = [
    ["False", "bad", [lemma("bad", "False", "by simp")], /^lemmas\/0\/proof:1:/],
    ["True", "trivial", [lemma("unused", "False", "sorryAx _ true")], /sorryAx/],
    ["False", "a", [lemma("a", "False", "b"), lemma("b", "False", "a")], /Unknown identifier `b`/],
    ["h = h", "rfl", [lemma("h", "True", "trivial")], /^statement:1:1: Unknown identifier/],
    ["False", "propext", [lemma("propext", "False", "sorry")], /already declared/],
    ["True", "trivial", [lemma("_statement.match_1", "True", "trivial")], /plain identifier/],
    ["True", "trivial", [lemma("h", "True", "by run_tac pure ()")], /not allowed/],
  ];
  const refusing = ([statement, proof, lemmas, reason]) =>
    context.test(reason.source, async () => assertUnknown(await check({ statement, proof, lemmas }), reason));
  await Promise.all(refusals.map(refusing));
});

test("evidence replays with Lean, and not without it or once altered", async (context) => {
  const { check, invoke, state } = await connect(context);
  const explored = await check(easy, { mode: "EXPLORE" });
  assert.deepEqual(explored.assurance, { level: "COMPUTED" });
  const result = await invoke("result.verify", { result_uri: explored.result_uri });
  assertVerified(result);
  assert.equal(result.claim_digest, explored.claim_digest);
  const file = command(state, ["export", result.assurance.record_uri]).stdout;
  const replay = (input, options) => {
    const { stdout, status } = command(state, ["replay", "-", "--json"], { input, ...options });
    const report = JSON.parse(stdout);
    assert.equal(status === 0, report.assurance.level === "VERIFIED");
    return report;
  };
  assert.equal(replay(file).claim_digest, result.claim_digest);
  assertUnknown(replay(file, { env: { JACOBIAN_PROVER_DIR: scratch(), HOME: scratch() } }), /needs lean/);
  assertUnknown(replay(file.replace("by omega", "sorry")), /leaves a goal open/);
  assertUnknown(replay(file.replace('"value":"∀ (a b : Nat), a + b', '"value":"∀ (a b : Nat), a')), /otherwise/);
});
