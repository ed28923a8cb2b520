import assert from "node:assert/strict";
import { test } from "node:test";
import { Ajv2020 } from "ajv/dist/2020.js";
import { assertVerified, connect } from "./support.js";

test("exploring", async (context) => {
  const { client, invoke } = await connect(context);
  const output = async (id, payload) => {
    const result = await invoke(id, payload);
    assert.deepEqual(result.assurance, { level: "HEURISTIC" }, JSON.stringify(result));
    return result.output;
  };
  const state = (statement, tactics, lemmas) => output("lean.compute.proof_state", { statement, tactics, lemmas });

  await context.test("the catalog's examples give their values, and fit their schemas", async () => {
    const { contents } = await client.readResource({ uri: "capability://catalog" });
    const capabilities = JSON.parse(contents[0].text).capabilities.filter(({ domain }) => domain === "lean");
    assert.equal(capabilities.length, 9);
    const ajv = new Ajv2020({ allowUnionTypes: true, keywords: ["x-kind"] });
    for (const { capability_id, input_schema, output_schema, examples, modes } of capabilities) {
      for (const { payload, value } of examples) {
        const result = await invoke(capability_id, payload);
        assert.deepEqual(result.output?.value, value, JSON.stringify(result));
        assert.ok(ajv.validate(input_schema, payload) && ajv.validate(output_schema, result.output), ajv.errorsText());
        if (modes.includes("VERIFY")) assertVerified(result);
      }
    }
  });

  await context.test("declarations are found by name, documentation and type", async () => {
    for (const [query, name] of [
      ["GCD comm", "Nat.gcd_comm"],
      ["List.reverse", "List.reverse"],
      ["greatest common divisor", "Nat.gcd"],
      ["a * b = b * a", "Int.mul_comm"],
      ["_ * 0 = 0", "Rat.mul_zero"],
      ["List.length (_ ++ _)", "List.length_append"],
      ["?a ∣ ?b → ?b ∣ ?c → ?a ∣ ?c", "Nat.dvd_trans"],
      ["∀ a b : Nat, a ≤ a + b", "Nat.le_add_right"],
      ["List ?a → Nat", "List.length"],
    ]) {
      const { value } = await output("lean.search.declarations", { query, limit: 3 });
      assert.ok(value.length <= 3 && value.some((found) => found.name === name), `${query}: ${JSON.stringify(value)}`);
    }
    assert.deepEqual((await output("lean.search.declarations", { query: "zebra" })).value, []);
  });

  await context.test("a declaration has its documentation, dependencies and axioms", async () => {
    const { kind, module, doc, axioms } = await output("lean.compute.declaration", { name: "Classical.em" });
    assert.deepEqual([kind, module, axioms], ["theorem", "Init.Classical", ["Classical.choice", "Quot.sound", "propext"]]);
    assert.match(doc, /Diaconescu/);
    const { value, in_type } = await output("lean.compute.dependencies", { name: "Nat.gcd_comm" });
    assert.ok(value.includes("Nat.dvd_antisymm") && !in_type.includes("Nat.dvd_antisymm") && in_type.includes("Nat.gcd"));
    assert.match((await invoke("lean.compute.declaration", { name: "Nat.gcd_com" })).error.text, /Nat\.gcd_comm/);
  });

  await context.test("the tactic of each premise runs, and leaves as many goals as it says", async () => {
    for (const [statement, before, name] of [
      ["∀ a b : Nat, Nat.gcd a b ∣ a + b", "", "Nat.dvd_add"],
      ["∀ a b : Nat, a < b → ¬ b ≤ a", "intro a b h\n", "Nat.not_le_of_gt"],
      ["∀ xs ys : List Nat, (xs ++ ys).reverse.length = ys.length + xs.length", "", "List.length_reverse"],
      ["∀ a b : Int, 0 ≤ a → 0 ≤ b → 0 ≤ a * b", "", "Int.mul_nonneg"],
    ]) {
      const { value } = await output("lean.search.premises", { statement, tactics: before });
      assert.ok(value.some((premise) => premise.name === name), JSON.stringify(value));
      for (const { tactic, goals_left } of value) {
        const after = await state(statement, before + tactic);
        assert.deepEqual([after.messages, after.value?.length], [undefined, goals_left], tactic);
      }
    }
  });

  await context.test("a proof state is complete only with no goal, gap or error", async () => {
    const both = "∀ p q : Prop, p ∧ q → q ∧ p";
    const conclusions = async (tactics) => {
      const { value, complete } = await state(both, tactics);
      return [value?.map((goal) => goal.split("⊢ ")[1]), complete];
    };
    assert.deepEqual(await conclusions(undefined), [["∀ (p q : Prop), p ∧ q → q ∧ p"], false]);
    assert.deepEqual(await conclusions(["intro p q h", "constructor"]), [["q", "p"], false]);
    assert.deepEqual(await conclusions("by\n  intro p q h\n  constructor\n  sorry"), [["q", "p"], false]);
    assert.deepEqual(await conclusions("intro p q h\nexact h"), [["q ∧ p"], false]);
    assert.deepEqual(await conclusions("intro p q h; exact h.symm"), [[], true]);
    assert.equal((await conclusions("exact sorryAx _ false"))[1], false);
    assert.match((await state(both, "native_decide")).messages[0].text, /not allowed/);
    assert.match((await state("1 = 1", "ring")).messages[0].text, /try `grind`/);
  });

  await context.test("statements are the same only up to names and notation", async () => {
    for (const [left, right, same] of [
      ["∀ n : Nat, n ≠ n + 1", "forall m : Nat, ¬(m = m + 1)", true],
      ["∀ α : Type u, α = α", "∀ β : Type v, β = β", true],
      ["∀ n : Nat, n - 1 < n", "∀ n : Int, n - 1 < n", false],
      ["2 + 2 = 4", "4 = 4", false],
    ]) {
      assert.equal((await output("lean.decide.same_statement", { left, right })).value, same, left);
    }
  });

  await context.test("what Lean cannot read is an error that names the place", async () => {
    for (const [id, payload, text] of [
      ["lean.compute.statement", { statement: "1 =\n  x" }, /^statement: line 2, column 3: Unknown identifier `x`/],
      ["lean.compute.statement", { statement: "theorem t : True" }, /proposition alone/],
      ["lean.decide.same_statement", { left: "True", right: "(" }, /^right: line 1/],
      ["lean.search.declarations", { query: "by_elab pure (.bvar 0)" }, /not allowed/],
    ]) {
      assert.match((await invoke(id, payload)).error.text, text);
    }
  });

  await context.test("nothing of one request shows in the next", async () => {
    const lemmas = [{ name: "confidential", statement: "12345 < 54321", proof: "by decide" }];
    assert.ok((await state("12345 < 54321", "exact confidential", lemmas)).complete);
    assert.match((await state("12345 < 54321", "exact confidential")).messages[0].text, /Unknown identifier/);
    assert.deepEqual((await output("lean.search.declarations", { query: "confidential" })).value, []);
    assert.doesNotMatch(JSON.stringify(await state("12345 < 54321", "exact?")), /confidential/);
  });
});
