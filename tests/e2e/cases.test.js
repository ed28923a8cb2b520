// Every acceptance case and catalog example through MCP, the command line and wasm, which must agree.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Ajv2020 } from "ajv/dist/2020.js";
import * as full from "../../wasm/pkg/kernel/jacobian.js";
import * as checker from "../../wasm/pkg/replay/jacobian.js";
import { cases, command, endless, rawServer, root, scratch } from "./support.js";

full.initSync({ module: readFileSync(join(root, "wasm/pkg/kernel/jacobian_bg.wasm")) });
checker.initSync({ module: readFileSync(join(root, "wasm/pkg/replay/jacobian_bg.wasm")) });
const kernel = new full.Kernel();
const inWasm = (args, listener) => JSON.parse(kernel.invoke(JSON.stringify(args), listener)).structuredContent;
const needsNoProver = (capability) => !capability.unavailable;
const timeless = (result) => ({ ...result, execution: result.execution?.status });

/** Expected values may be spelt in any notation, so they are compared as the expander prints them. */
function meaning(value) {
  if (Array.isArray(value)) return value.map(meaning);
  if (value === null || typeof value === "boolean") return value;
  if (/^[a-z]{4,}$/.test(value)) return value;
  return inWasm({ capability_id: "polynomial.compute.normal_form", payload: { polynomial: value } }).output.value;
}

function assertExpected(result, { expect, mode }) {
  if (expect.error || (expect.unverified && result.error)) return assert.ok(result.error);
  if (expect.unverified) return assert.deepEqual([result.conclusion, result.assurance.level], ["UNKNOWN", "HEURISTIC"]);
  assert.equal(result.assurance?.level, mode === "VERIFY" ? "VERIFIED" : "COMPUTED", JSON.stringify(result));
  if (expect.conclusion) assert.equal(result.conclusion, expect.conclusion);
  const comparable = (value) => (expect.unordered && Array.isArray(value) ? meaning(value).sort() : meaning(value));
  for (const [field, value] of Object.entries({ ...expect.output, ...("value" in expect && { value: expect.value }) })) {
    assert.deepEqual(comparable(result.output[field]), comparable(value));
  }
}

function assertReplaysEverywhere(result, state) {
  const { record_uri } = result.assurance;
  const file = command(state, ["export", record_uri]).stdout;
  assert.equal(kernel.export(record_uri), file);
  const report = JSON.parse(command(scratch(), ["replay", "-", "--json"], { input: file }).stdout);
  assert.deepEqual(JSON.parse(checker.replay(Buffer.from(file))), report);
  assert.deepEqual([report.claim_digest, report.conclusion], [result.claim_digest, result.conclusion]);
}

test("acceptance cases", async (context) => {
  const state = scratch();
  const server = await rawServer(context, state);
  for (const item of cases) {
    await context.test(item.name, async () => {
      const result = (await server.exchange(server.invocation(item.text))).result.structuredContent;
      assertExpected(result, item);
      const flags = item.mode === "VERIFY" ? ["--verify", "--json"] : ["--json"];
      const printed = JSON.parse(command(state, ["invoke", item.id, item.payload, ...flags]).stdout);
      assert.deepEqual(timeless(printed), timeless(result));
      const { id: capability_id, mode, payload } = item;
      assert.deepEqual(timeless(inWasm({ capability_id, mode, payload })), timeless(result));
      if (result.assurance?.record_uri) assertReplaysEverywhere(result, state);
    });
  }
});

test("catalog examples fit their schemas, and give the same result in wasm", async (context) => {
  const state = scratch();
  const server = await rawServer(context, state);
  const { capabilities } = JSON.parse(kernel.catalog());
  assert.deepEqual(JSON.parse(command(state, ["init", "--json"]).stdout).capabilities, capabilities);
  const ajv = new Ajv2020({ allowUnionTypes: true, keywords: ["x-kind", "x-follows"] });
  for (const { capability_id, input_schema, output_schema, examples, modes } of capabilities.filter(needsNoProver)) {
    for (const { payload } of examples) {
      assert.ok(ajv.validate(input_schema, payload), `${capability_id}: ${ajv.errorsText()}`);
      for (const mode of modes) {
        const result = await server.invoke({ capability_id, payload, mode });
        assert.ok(ajv.validate(output_schema, result.output), `${capability_id}: ${ajv.errorsText()}`);
        assert.deepEqual(timeless(inWasm({ capability_id, payload, mode })), timeless(result));
        // A claims file has a record for each row, and none of its own.
        if (mode === "VERIFY" && !capability_id.startsWith("spec.")) assertReplaysEverywhere(result, state);
      }
    }
  }
});

test("wasm keeps to its limits and goes on", () => {
  const stages = [];
  const late = inWasm({ ...endless, timeout_seconds: 0.7 }, (stage) => stages.push(stage));
  assert.deepEqual([late.execution.status, stages[0]], ["TIMEOUT", "solving"]);
  const expand = (polynomial) =>
    inWasm({ capability_id: "polynomial.compute.normal_form", payload: { polynomial }, mode: "VERIFY" });
  assert.equal(expand(`${"(".repeat(200)}x${"+1)*1".repeat(200)}`).output.value, "x + 200");
  assert.equal(expand("(".repeat(100_000)).error.code, "limit");
  assert.equal(expand("(x+y)^(10^9)").diagnostics[0].code, "limit");
  assert.equal(expand("x^(4*10^9)*(y^(4*10^9) + 1)*(z + 1) - 1").assurance.level, "VERIFIED");
});
