// The server, through the official TypeScript clients.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client as OlderClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as OlderTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { binary, counterexample, endless, scratch } from "./support.js";

const me = { name: "test", version: "1" };
const launch = () => ({ command: binary, args: ["mcp", "--state-dir", scratch()] });
const gcd = { capability_id: "integer.compute.gcd", payload: { left: 84, right: 30 } };

async function connect(context, mode) {
  const client = new Client(me, { versionNegotiation: { mode } });
  await client.connect(new StdioClientTransport(launch()));
  context.after(() => client.close());
  const call = (name) => (args, options) => client.callTool({ name, arguments: args }, options);
  const invoke = call("capability_invoke");
  const result = async (args) => (await invoke(args)).structuredContent;
  const find = async (args) => (await call("capability.describe")(args)).structuredContent;
  const read = async (uri) => (await client.readResource({ uri })).contents[0].text;
  return { client, invoke, result, find, read };
}

for (const [version, mode] of [
  ["2025-11-25", "legacy"],
  ["2026-07-28", { pin: "2026-07-28" }],
]) {
  describe(`protocol ${version}`, () => {
    test("lists tools that every client can take", async (context) => {
      const { client } = await connect(context, mode);
      assert.equal(client.getNegotiatedProtocolVersion(), version);
      const { tools } = await client.listTools();
      assert.deepEqual(
        tools.map((tool) => [tool.name, tool.title, tool.annotations.readOnlyHint]),
        [
          ["capability_describe", "capability.describe", true],
          ["capability_invoke", "capability.invoke", true],
          ["workspace_open", "workspace.open", false],
          ["workspace_write", "workspace.write", false],
          ["workspace_query", "workspace.query", true],
        ],
      );
      assert.ok(JSON.stringify(tools).length < 8000);
      assert.doesNotMatch(JSON.stringify(tools), /\$ref|oneOf|anyOf/);
      await assert.rejects(client.callTool({ name: "other", arguments: {} }), /capability_invoke/);
    });

    test("finds, refutes and records in two calls", async (context) => {
      const { find, invoke, read } = await connect(context, mode);
      const [{ capability_id }] = (await find({ query: "find a counterexample to injectivity" })).matches;
      const payload = JSON.parse(readFileSync(counterexample));
      const { structuredContent: result, content, isError } = await invoke({ capability_id, payload, mode: "VERIFY" });
      assert.deepEqual([isError, result.conclusion, result.assurance.level], [false, "FALSE", "VERIFIED"]);
      assert.deepEqual(JSON.parse(content[0].text), result);
      assert.ok(content[0].text.length < 1024);
      const record = await read(result.assurance.record_uri);
      assert.ok(result.assurance.record_uri.endsWith(createHash("sha256").update(record).digest("hex")));
      assert.equal(JSON.parse(record).claim_digest, result.claim_digest);
    });

    test("has its resources and prompts", async (context) => {
      const { client, read } = await connect(context, mode);
      const { resources } = await client.listResources();
      assert.deepEqual(resources.map(({ uri }) => uri), ["jacobian://instructions", "capability://catalog"]);
      assert.equal(await read("jacobian://instructions"), client.getInstructions());
      assert.ok(JSON.parse(await read("capability://catalog")).capabilities.every((item) => item.input_schema));
      assert.equal((await client.listResourceTemplates()).resourceTemplates.length, 1);
      await assert.rejects(read(`artifact://sha256/${"0".repeat(64)}`), /does not hold/);
      const { prompts } = await client.listPrompts();
      assert.deepEqual(prompts.map(({ name }) => name), ["jacobian-discover", "jacobian-check-evidence"]);
      const { messages } = await client.getPrompt({ name: "jacobian-discover", arguments: { task: "Is 91 prime?" } });
      assert.match(messages[0].content.text, /capability_describe[^]*Is 91 prime\?/);
    });

    test("reports progress, answers meanwhile, and stops when cancelled", async (context) => {
      const { client, invoke, result } = await connect(context, mode);
      const stop = new AbortController();
      const reports = [];
      const slow = invoke(endless, { signal: stop.signal, onprogress: (report) => reports.push(report) });
      while (reports.length < 2) await sleep(20);
      assert.ok(reports[1].progress > reports[0].progress && reports[1].total === 50);
      assert.equal((await result(gcd)).output.value, "6");
      stop.abort();
      await assert.rejects(slow);
      if (process.platform === "linux") {
        const ticks = () => readFileSync(`/proc/${client.transport.pid}/stat`, "utf8").split(" ")[13];
        await sleep(500);
        const before = ticks();
        await sleep(300);
        assert.equal(ticks(), before, "the cancelled call is still running");
      }
    });
  });
}

test("the first-generation client works too", async (context) => {
  const client = new OlderClient(me);
  await client.connect(new OlderTransport(launch()));
  context.after(() => client.close());
  assert.equal((await client.listTools()).tools.length, 5);
  const { structuredContent } = await client.callTool({ name: "capability_invoke", arguments: { ...gcd, mode: "VERIFY" } });
  assert.equal(structuredContent.assurance.level, "VERIFIED");
});

test("describe browses, filters, pages and marks weak matches", async (context) => {
  const { find } = await connect(context, "auto");
  const first = await find({});
  assert.deepEqual([first.matches.length, first.provers.varisat], [5, "built in"]);
  const ids = [];
  for (let page = { next_cursor: "" }; page.next_cursor !== undefined; ) {
    page = await find({ domain: "polynomial_map", limit: 3, cursor: page.next_cursor });
    ids.push(...page.matches.map((match) => match.capability_id));
  }
  assert.equal(new Set(ids).size, first.domains.polynomial_map);
  const intents = {
    "gcd of two integers": "integer.compute.gcd",
    "are these two expressions equal": "polynomial.identity.verify",
    "is this CNF satisfiable": "sat.decide.satisfiable",
    "check if a number is prime": "integer.decide.prime",
    "eigenvalues of a matrix": "matrix.compute.characteristic_polynomial",
    "solve a quadratic equation": "polynomial.compute.real_roots",
    "solve congruences": "modular.compute.chinese_remainder",
    "evaluate a polynomial": "polynomial.compute.value",
    "check an LRAT proof": "sat.proof.verify",
    "expand (x+1)^5": "polynomial.compute.normal_form",
  };
  for (const [query, id] of Object.entries(intents)) {
    const [best] = (await find({ query })).matches;
    assert.deepEqual([best.capability_id, best.weak], [id, undefined], query);
  }
  assert.ok((await find({ query: "weather forecast map for tomorrow" })).matches.every((match) => match.weak));
  assert.match((await find({ limit: 21 })).error.text, /1 to 20/);
  assert.match((await find({ capability_id: "integer.compute.gdc" })).error.text, /Did you mean integer.compute.gcd/);
  const keys = async (view) => Object.keys(await find({ capability_id: "integer.compute.gcd", view }));
  const [summary, contract, whole] = await Promise.all(["SUMMARY", "CONTRACT", "FULL"].map(keys));
  assert.ok(summary.includes("scope_rule") && !summary.includes("input_schema"));
  assert.ok(contract.includes("input_schema") && !contract.includes("checker") && whole.includes("checker"));
});

test("views shorten large output, and say so", async (context) => {
  const { invoke, read } = await connect(context, "auto");
  const args = { capability_id: "polynomial.compute.normal_form", payload: { polynomial: "(x+y)^300" } };
  const standard = await invoke(args);
  const { value } = standard.structuredContent.output;
  const { output, mcp_projection } = JSON.parse(standard.content[0].text);
  assert.ok(value.length > 20_000 && standard.content[0].text.length < 2000 && output.value.endsWith("…"));
  const digest = `sha256:${createHash("sha256").update(JSON.stringify(value)).digest("hex")}`;
  assert.deepEqual(mcp_projection.omitted, [{ path: "/output/value", bytes: value.length + 2, digest }]);
  assert.equal(JSON.parse(await read(mcp_projection.full_result_uri)).output.value, value);
  assert.equal(JSON.parse((await invoke({ ...args, view: "FULL" })).content[0].text).output.value, value);
  const summary = await invoke({ ...args, view: "SUMMARY" });
  assert.ok(!("output" in summary.structuredContent) && !("output" in JSON.parse(summary.content[0].text)));
});

test("results chain by URI, and storing raises nothing", async (context) => {
  const { result } = await connect(context, "auto");
  const stored = await result({ capability_id: "artifact.put", payload: { value: ["x + y^2", "y"] }, mode: "VERIFY" });
  assert.deepEqual([stored.conclusion, stored.assurance.level], ["UNKNOWN", "HEURISTIC"]);
  const again = await result({ capability_id: "result.verify", payload: { result_uri: stored.result_uri } });
  assert.equal(again.error.code, "nothing_to_verify");
  const keller = await result({ capability_id: "polynomial_map.decide.keller", payload: { map: stored.result_uri } });
  const payload = { left: `${keller.result_uri}#/determinant`, right: 4 };
  const chained = await result({ capability_id: "integer.compute.gcd", payload });
  assert.equal(chained.claim, "gcd(1, 4) = 1.");
  const [{ capability_id, payload: check }] = chained.relationships;
  const checked = await result({ capability_id, payload: check, include_certificate: true });
  assert.deepEqual([checked.assurance.level, checked.certificate], ["VERIFIED", { s: "1", t: "0" }]);
  const missing = await result({ ...gcd, payload: { left: `${keller.result_uri}#/rank`, right: 4 } });
  assert.match(missing.error.text, /^left: .* It has: determinant, value/);
});

test("a call that cannot run says what to change, and a verdict is no error", async (context) => {
  const { invoke } = await connect(context, "auto");
  const refusals = [
    [{ ...gcd, payload: { left: 1 } }, /`right` is missing\nA payload for integer.compute.gcd: \{"left"/],
    [{ ...gcd, payload: { left: 1, rigth: 2 } }, /Did you mean `right`/],
    [{ ...gcd, payload: { left: 0.5, right: 2 } }, /as a string: "0.5"/],
    [{ ...gcd, mode: "PROVE" }, /EXPLORE, VERIFY/],
    [{ ...gcd, timeout_seconds: 151 }, /150 s/],
    [{ ...gcd, left: 1 }, /inside `payload`/],
    [{ ...gcd, payload: { left: "2^(10^9)", right: 2 } }, /2\^23 bits/],
    [{ payload: {} }, /`capability_id` is missing/],
  ];
  for (const [args, message] of refusals) {
    const { isError, content } = await invoke(args);
    assert.equal(isError, true);
    assert.match(content[0].text, message);
  }
  const late = await invoke({ ...endless, timeout_seconds: 0.1 });
  assert.deepEqual([late.isError, late.structuredContent.execution.status], [false, "TIMEOUT"]);
});
