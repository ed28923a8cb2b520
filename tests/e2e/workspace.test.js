// Workspaces, pruning, policy and the fixtures, in whichever store the binary has.
import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { command, commandAside, rawServer, root, scratch } from "./support.js";

const isLauncher = Boolean(process.env.JACOBIAN_OLDEST_NODE);
const fixtures = join(root, "tests/fixtures");
const gcd = (left, mode = "EXPLORE") => ({ capability_id: "integer.compute.gcd", payload: { left, right: 360 }, mode });
const json = (state, ...args) => JSON.parse(command(state, [...args, "--json"]).stdout);
const search = async (server, payload) => (await server.invoke({ capability_id: "knowledge.search", payload })).output;

async function opened(context, state) {
  const server = await rawServer(context, state);
  const { revision_id } = await server.tool("workspace_open", { name: "w", problem: "Find it." });
  server.head = revision_id;
  server.write = async (batch) => {
    const reply = await server.tool("workspace.write", { workspace_id: "w", base_revision: server.head, ...batch });
    server.head = reply.revision_id ?? server.head;
    return reply;
  };
  return server;
}

test("the command line and MCP share a workspace", async (context) => {
  const state = scratch();
  const server = await opened(context, state);
  const goal = '{"client_ref": "g", "kind": "GOAL", "title": "Factor 561"}';
  const written = json(state, "workspace", "write", "w", `base_revision=${server.head}`, `findings=${goal}`);
  assert.deepEqual(written.refs, { g: "card:2" });
  assert.equal((await server.write({ scratch: ["late"] })).error.code, "revision_conflict");
  assert.deepEqual(await server.tool("workspace_query", { workspace_id: "w" }), json(state, "workspace", "query", "w"));
  assert.match(command(state, ["workspace", "query", "w", "view=frontier"]).stdout, /title: Factor 561\n/);
  assert.match(command(state, ["workspace", "print", "w"]).stdout, /^# w\n[^]*## Open\n\n- card:2 Factor 561\n/);
  const { status, stderr } = command(state, ["workspace", "open", "name=v", "description=x"]);
  assert.deepEqual([status, /Did you mean `problem`/.test(stderr)], [2, true]);
});

test("of 16 writers on one base, in 4 processes, exactly one wins", async (context) => {
  const state = scratch();
  const servers = await Promise.all([0, 1, 2, 3].map(() => opened(context, state)));
  let head = servers[0].head;
  for (let round = 1; round <= 20; round++) {
    const race = async (server, index) => {
      for (let n = 0; n < 4; n++) {
        const args = { workspace_id: "w", base_revision: head, scratch: [`${index}.${n}`] };
        server.send(JSON.stringify({ jsonrpc: "2.0", id: `${index}.${n}`, method: "tools/call", params: { name: "workspace_write", arguments: args } }));
      }
      return [await server.receive(), await server.receive(), await server.receive(), await server.receive()];
    };
    const replies = (await Promise.all(servers.map(race))).flat();
    const winners = replies.filter(({ result }) => result.structuredContent.error?.code !== "revision_conflict");
    assert.equal(winners.length, 1);
    head = winners[0].result.structuredContent.revision_id;
    const resume = await servers[round % 4].tool("workspace_query", { workspace_id: "w" });
    assert.deepEqual([resume.revision_id, resume.scratch], [head, { id: `scratch:${round}`, body: winners[0].id }]);
  }
});

const kills = isLauncher ? 20 : 200;

test(`${kills} kills during writes lose no acknowledged revision, and tear none`, async (context) => {
  const state = scratch();
  const acknowledged = new Map();
  for (let round = 0; round < kills; round++) {
    const server = await opened(context, state);
    const finding = (title) => ({ title, body: "x".repeat(3000) });
    const write = async (title) => {
      const params = { name: "workspace_write", arguments: { workspace_id: "w", base_revision: server.head, findings: [finding(title), finding(title)] } };
      const reply = (await server.request("tools/call", params))?.result.structuredContent;
      if (reply) acknowledged.set(reply.refs["findings/1"], title);
      return (server.head = reply?.revision_id);
    };
    await write(`first of ${round}`);
    setTimeout(() => server.child.kill("SIGKILL"), round % 10);
    for (let n = 0; await write(`${round}.${n}`); n++);
  }
  const page = command(state, ["workspace", "print", "w"]).stdout.replaceAll("\\", "");
  const cards = new Map([...page.matchAll(/^### (card:\d+) (.*)$/gm)].map(([, id, title]) => [id, title]));
  assert.ok(acknowledged.size >= kills);
  for (const [id, title] of acknowledged) assert.equal(cards.get(id), title);
  assert.equal(cards.size, 2 * Number(page.match(/rev:(\d+)/)[1]) - 1);
});

test("a chain 10,000 links deep goes stale", async (context) => {
  const server = await opened(context, scratch());
  const findings = Array.from({ length: 10_000 }, (_, n) => ({ client_ref: `n${n}`, title: "t", dependency_refs: [n < 9999 ? `n${n + 1}` : "card:1"] }));
  await server.write({ findings });
  assert.equal((await server.write({ marks: [{ target_ref: "card:1", state: "RETRACTED" }] })).stale, 10_000);
});

test("pruning keeps records and what workspaces refer to", async (context) => {
  const state = scratch();
  const server = await opened(context, state);
  const results = [];
  for (const args of [gcd(1), gcd(2), gcd(3), gcd(3, "VERIFY"), gcd(4)]) results.push(await server.invoke(args));
  const large = await server.invoke({ capability_id: "polynomial.compute.normal_form", payload: { polynomial: "(x+y)^1500" }, view: "SUMMARY" });
  const [linked, mentioned, , , loose] = results.map(({ result_uri }) => result_uri);
  await server.write({ findings: [{ title: "t", artifact_uris: [linked] }], scratch: [`See ${mentioned}.`] });
  const size = json(state, "store", "size");
  assert.deepEqual([size.results.count, size.records.count, size.workspaces.count, size.prunable.results], [6, 1, 1, 2]);
  assert.ok(size.prunable.bytes > 400_000);
  assert.equal((await search(server, { kind: "RESULT" })).total, 5);
  assert.equal(json(state, "store", "prune", "--dry-run").removed.results, 3);
  assert.match(command(state, ["store", "prune"]).stdout, /^Removed 3 results/);
  assert.equal(json(state, "store", "size").prunable.bytes, 0);
  const verify = (result_uri) => server.invoke({ capability_id: "result.verify", payload: { result_uri } });
  for (const uri of [loose, large.result_uri]) assert.equal((await verify(uri)).error.code, "unknown_artifact");
  await server.invoke(gcd(777));
  assert.equal((await search(server, { query: "777" })).total, 1);
  assert.equal((await search(server, { kind: "RESULT" })).total, 4);
  for (const { result_uri } of results.slice(0, 4)) assert.equal((await verify(result_uri)).assurance.level, "VERIFIED");
});

test("pruning beside a writer breaks no link and no record", async (context) => {
  const state = scratch();
  const server = await opened(context, state);
  let isPruning = true;
  const pruning = (async () => {
    for (let n = 0; n < 6; n++) await commandAside(state, ["store", "prune"]);
    isPruning = false;
  })();
  const kept = [];
  for (let n = 0; isPruning || n < 5; n++) {
    const { result_uri } = await server.invoke(gcd(n));
    const { error } = await server.write({ findings: [{ title: "t", artifact_uris: [result_uri] }] });
    if (error) assert.equal(error.code, "unknown_artifact");
    else kept.push(result_uri);
    kept.push((await server.invoke(gcd(-n - 1, "VERIFY"))).result_uri);
  }
  await pruning;
  for (const result_uri of kept) {
    assert.equal((await server.invoke({ capability_id: "result.verify", payload: { result_uri } })).assurance?.level, "VERIFIED");
  }
});

test("the policy holds for the command line and the server", async (context) => {
  const state = scratch();
  const invoke = (...flags) => command(state, ["invoke", "integer.compute.gcd", "left=4", "right=6", ...flags]);
  const evidence = join(state, "evidence.json");
  assert.equal(invoke("--evidence", evidence).status, 0);
  writeFileSync(join(state, "policy.toml"), '\ufeffrevoke = ["integer.gcd"] # why\r\n\r\n[[deny]]\r\ndomain = "matrix"\r\n');
  assert.deepEqual([invoke().status, invoke("--verify").status, command(state, ["replay", evidence]).status], [0, 3, 1]);
  const server = await rawServer(context, state);
  assert.equal((await server.invoke({ capability_id: "matrix.compute.rank", payload: { matrix: [[1]] } })).error.code, "denied");
  assert.match((await server.invoke(gcd(4, "VERIFY"))).diagnostics[0].message, /revoked/);
  writeFileSync(join(state, "other.toml"), 'deny = [{ domain = "integers" }]');
  assert.match(invoke("--policy", join(state, "other.toml")).stderr, /other.toml: deny\/0: .* Did you mean `integer`/);
  assert.equal(invoke("--policy", join(state, "missing.toml")).status, 2);
  writeFileSync(join(state, "policy.toml"), "");
  assert.match(invoke().stderr, /it is empty/);
});

const lines = (name) => readFileSync(join(fixtures, name), "utf8").trim().split("\n").map((line) => JSON.parse(line));

for (const name of readdirSync(fixtures).filter((name) => name.startsWith(isLauncher ? "launcher-" : "store-"))) {
  test(`the fixture ${name} opens whole`, async (context) => {
    const state = scratch();
    cpSync(join(fixtures, name), state, { recursive: true });
    const server = await rawServer(context, state);
    for (const { result_uri, claim, conclusion, level, value } of lines("results.jsonl")) {
      const { contents } = (await server.request("resources/read", { uri: result_uri })).result;
      assert.deepEqual(JSON.parse(contents[0].text).output.value, value);
      const [found] = (await search(server, { query: claim, assurance: level })).value;
      assert.deepEqual([found.uri, found.conclusion, found.assurance], [result_uri, conclusion, level]);
      if (level === "HEURISTIC") continue;
      const again = await server.invoke({ capability_id: "result.verify", payload: { result_uri } });
      assert.deepEqual([again.conclusion, again.assurance.level], [conclusion, "VERIFIED"]);
    }
    if (name.endsWith("-1")) return;
    // Each call with the reply that it got then. A later version may say more, but nothing else.
    for (const { tool, args, reply } of lines("workspace.jsonl")) assertHolds(await server.tool(tool, args), reply);
    assert.equal((await search(server, { query: "Korselt", workspace_id: "carmichael" })).total, 2);
    const { revision_id } = await server.tool("workspace_open", { name: "carmichael" });
    const marks = [{ target_ref: "card:2", state: "ACTIVE" }];
    await server.tool("workspace_write", { workspace_id: "carmichael", base_revision: revision_id, marks });
    assert.equal((await server.tool("workspace_query", { workspace_id: "carmichael", view: "STALE" })).total, 0);
  });
}

function assertHolds(now, then) {
  if (then === null || typeof then !== "object") return assert.equal(now, then);
  if (Array.isArray(then)) assert.equal(now.length, then.length);
  for (const key of Object.keys(then)) assertHolds(now[key], then[key]);
}

test("evidence files of the first format replay", () => {
  const folder = join(fixtures, "evidence-1");
  for (const name of readdirSync(folder)) {
    const { stated, claim_digest } = JSON.parse(readFileSync(join(folder, name)));
    const report = json(scratch(), "replay", join(folder, name));
    assert.deepEqual([report.assurance.level, report.conclusion, report.claim_digest], ["VERIFIED", stated.conclusion, claim_digest]);
  }
});
