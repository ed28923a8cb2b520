// From a claim about all n to a Lean proof of it, and the meaning of the translation.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertUnknown, assertVerified, command, connect, scratch } from "./support.js";

const { assertTranscripts } = await import("../e2e/transcripts.js");

test("the commands of the page on claims files print what it shows", () => assertTranscripts("docs/claims-files.md"));

test("a claim goes from TESTED through goals and prove to PROVEN, and turns stale when edited", () => {
  const [state, folder] = [scratch(), scratch()];
  const path = (name) => join(folder, name);
  const run = (...args) => {
    const { status, stdout } = command(state, [...args, "--cases", "50", "--json"]);
    return { status, ...JSON.parse(stdout).output };
  };
  const proofs = (name, verb = "prove") => {
    const { status, value } = run(verb, path(name));
    return [status, ...value.map((row) => `${row.status} ${row.proof}`)];
  };
  const claims = "claim halves: forall n in 1..: n/n == 1\nclaim even: forall n in integers: n % 2 == 0 or n % 2 == 1\n";
  writeFileSync(path("a.claims"), claims);
  assert.deepEqual(proofs("a.claims", "check"), [0, "TESTED undefined", "TESTED undefined"]);
  assert.equal(run("check", path("a.claims"), "--require", "proven").status, 3);

  run("goals", folder);
  const goals = readFileSync(path("a.goals.lean"), "utf8");
  assert.ok(goals.startsWith(`-- claims sha256 ${createHash("sha256").update(claims).digest("hex")}\n`));
  const proved = (text) => {
    writeFileSync(path("a.lean"), text);
    return proofs("a.lean");
  };
  const proving = (name, proof, text = goals) => text.replace(new RegExp(`(theorem ${name} .*:=\n)(  .*\n)?`), `$1${proof}\n`);
  const helper = "theorem positive (n : Nat) (h : (1 : Int) ≤ n) : (n : Rat) ≠ 0 := by\n  simp\n  omega\n\n";
  const whole = proving("claim_halves", "  by intro n h; have := positive n h; grind", proving("defined_1_halves", "  by intro n h; omega")).replace("theorem claim_halves", `${helper}$&`);

  assert.deepEqual(proved(proving("defined_1_halves", "", whole)), [3, "TESTED missing", "PROVEN accepted"]);
  assert.deepEqual(proved(proving("claim_even", "  sorry", whole)), [3, "TESTED refused", "TESTED refused"]);
  const weakened = whole.replace(/theorem claim_even .*\n.*/, "theorem claim_even : True := trivial");
  assert.deepEqual(proved(weakened), [3, "PROVEN accepted", "TESTED failed"]);
  assert.deepEqual(proved(whole.replaceAll("\n", "\r\n")), [0, "PROVEN accepted", "PROVEN accepted"]);

  const { status, value } = run("report", folder, "--require", "proven");
  assert.equal(status, 0);
  const evidence = command(state, ["export", value[0].record_uri]).stdout;
  const replay = (input) => command(scratch(), ["replay", "-"], { input });
  assert.match(replay(evidence).stdout, /^forall n in 1\.\.: n\/n == 1\nTRUE · VERIFIED/);
  assert.equal(replay(evidence.replaceAll("n in 1..:", "n in 0..:")).status, 1);

  appendFileSync(path("a.claims"), "# edited\n");
  assert.deepEqual(proofs("a.claims"), [3, "TESTED stale", "TESTED stale"]);
  assert.match(command(state, ["report", folder, "--cases", "50"]).stdout, /the proofs are stale/);
});

test("each operation means the same on both sides", async (context) => {
  const { client, invoke } = await connect(context);
  const described = await client.callTool({ name: "capability_describe", arguments: { capability_id: "claim.proof.verify" } });
  assertVerified(await invoke("claim.proof.verify", described.structuredContent.payload));
  const numbers = ["-7", "-2", "3", "7"];
  const pairs = numbers.flatMap((a) => numbers.map((b) => [a, b]));
  const forms = ["a - b", "a/b", "a % b", "a // b", "a // 2", "(a % b)/2 - a/3", "abs(a) - min(a, b)*max(b, 0)", "-a^2", "gcd(a, b) - 9"];
  forms.push("(1 - 2)^3 + 2^(3 - 1)", "sum([k/2 - a for k in a..b where k != 0])", "if a | b then 2 - 5 else 1/2");
  for (const form of forms) {
    const instances = pairs.map(([a, b]) => `(let a = ${a}; let b = ${b}; ${form})`);
    const { value } = (await invoke("expression.evaluate", { expression: `[${instances}]` })).output;
    const claim = instances.map((instance, index) => `${instance} == ${value[index]}`).join(" and ");
    const proof = "by repeat' (first | decide +kernel | constructor | intro _)";
    assertVerified(await invoke("claim.proof.verify", { claim, proof }));
  }
  // Each of these would be a theorem if it were translated word for word.
  for (const claim of ["forall n in naturals: n - 1 >= 0", "1/2 == 0", "1/0 == 0", "5 % 0 == 5", "2^(1 - 2) == 1"]) {
    assertUnknown(await invoke("claim.proof.verify", { claim, proof: "by first | decide +kernel | (intros; omega)" }), /proof/);
  }
  const refused = await invoke("claim.proof.verify", { claim: "forall n in naturals: n! > 0", proof: "by simp" });
  assert.equal(refused.error.code, "not_translatable");
});
