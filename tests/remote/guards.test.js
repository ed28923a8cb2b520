// Tokens, isolation and limits.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { command, endless, scratch } from "../e2e/support.js";
import { exchange, gcd, httpServer, toolCall, until } from "./support.js";

const ping = { jsonrpc: "2.0", id: 1, method: "ping" };

test("tokens are needed, kept hashed, and revoked at once", async (context) => {
  const { url, state, subject, log, logged } = await httpServer(context);
  const missing = await exchange(url, { body: ping });
  assert.deepEqual([missing.status, missing.headers["www-authenticate"]], [401, 'Bearer realm="jacobian"']);
  assert.equal((await exchange(new URL("/sse", url), { method: "GET" })).status, 401);
  assert.equal((await exchange(new URL("/health", url), { method: "GET" })).text, '{"status":"ok"}');
  const [first, second, other] = ["ada", "ada", "emmy"].map(subject);
  assert.match(first.token, /^jacobian_[0-9a-f]{64}$/);
  await first.tool("workspace_open", { name: "private name", problem: "private problem" });
  assert.equal((await second.tool("workspace_query", {})).total, 1);
  await exchange(`${url}?token=${first.token}`, { body: toolCall(first.token, {}), headers: first.headers });
  await first.invoke({ capability_id: first.token, payload: {} });

  const { tokens } = JSON.parse(command(state, ["token", "list", "--json"]).stdout);
  assert.deepEqual(tokens.map((token) => token.subject), ["ada", "ada", "emmy"]);
  const statuses = () => Promise.all([first, second, other].map(async (holder) => (await holder.post(ping)).status));
  command(state, ["token", "revoke", (await logged((line) => line.subject === "ada" && line.token_id)).token_id]);
  assert.deepEqual(await statuses(), [401, 200, 200]);
  command(state, ["token", "revoke", "ada"]);
  assert.deepEqual(await statuses(), [401, 401, 200]);
  assert.equal((await first.post(ping)).text, (await exchange(url, { body: ping, headers: { authorization: "Bearer x" } })).text);
  for (const words of [["revoke", "ada"], ["add", "../ada"], ["add", "Ada"], ["add", ""]]) assert.equal(command(state, ["token", ...words]).status, 2);

  await logged(({ error }) => error === "unknown_capability");
  const files = readdirSync(state, { recursive: true }).map((name) => join(state, name)).filter((path) => statSync(path).isFile());
  for (const content of [JSON.stringify(log), ...files, ...files.map((path) => readFileSync(path, "latin1"))]) {
    assert.ok(!content.includes(first.token.slice(9)));
  }
  assert.doesNotMatch(JSON.stringify(log), /private/);
});

test("a subject cannot tell what another has from what nobody has", async (context) => {
  const { url, subject } = await httpServer(context);
  const [ada, emmy] = ["ada", "emmy"].map(subject);
  const known = await (await httpServer(context)).subject("ada").invoke(gcd(84, "VERIFY"));
  const { revision_id } = await emmy.tool("workspace_open", { name: "own", problem: "p" });
  const asked = [
    { jsonrpc: "2.0", id: 1, method: "resources/read", params: { uri: known.assurance.record_uri } },
    { jsonrpc: "2.0", id: 1, method: "resources/list" },
    toolCall("capability_invoke", { capability_id: "result.verify", payload: { result_uri: known.result_uri } }),
    toolCall("capability_invoke", gcd(known.result_uri)),
    toolCall("capability_invoke", { capability_id: "knowledge.search", payload: { query: "gcd secret" } }),
    toolCall("workspace_open", { name: "secret" }),
    toolCall("workspace_query", {}),
    toolCall("workspace_write", { workspace_id: "own", base_revision: revision_id, findings: [{ title: "t", artifact_uris: [known.result_uri] }] }),
  ];
  const answers = () => Promise.all(asked.map(async (body) => (await emmy.post(body)).text.replace(/runtime_ms\\?":\d+/g, "")));
  const before = await answers();
  assert.equal((await ada.invoke(gcd(84, "VERIFY"))).result_uri, known.result_uri);
  await ada.tool("workspace_open", { name: "secret", problem: "p" });
  assert.deepEqual(await answers(), before);
  assert.match((await ada.post(asked[0])).text, /gcd\(84, 30\)/);

  const stream = (await fetch(new URL("/sse", url), { headers: ada.headers })).body.getReader();
  const endpoint = new URL(Buffer.from((await stream.read()).value).toString().match(/data: (.*)/)[1], url);
  const status = async ({ headers }) => (await exchange(endpoint, { headers, body: ping })).status;
  assert.deepEqual([await status(emmy), await status({}), await status(ada)], [404, 401, 202]);
  await stream.cancel();
  await until(async () => (await status(ada)) === 404);

  const headers = { "mcp-session-id": "the same" };
  const slow = ada.post(toolCall("capability_invoke", { ...endless, timeout_seconds: 1 }, 7), { headers });
  await ada.invoke({ ...endless, timeout_seconds: 0.2 });
  await emmy.post({ jsonrpc: "2.0", method: "notifications/cancelled", params: { requestId: 7 } }, { headers });
  assert.match((await slow).text, /TIMEOUT/);
});

test("Host and Origin are checked on every path", async (context) => {
  const { url, subject } = await httpServer(context, ["--host", "Math.test", "--origin", "https://app.test/"]);
  const ada = subject("ada");
  const { host } = new URL(url);
  for (const [headers, wanted] of [
    [{ host: "localhost:1" }, 200],
    [{ host: "math.test", origin: "https://math.test" }, 200],
    [{ origin: `http://${host}` }, 200],
    [{ origin: "https://app.test" }, 200],
    [{ host: "other.test" }, 403],
    [{ host: "localhost.other.test" }, 403],
    [{ host: "other.test", origin: "http://other.test" }, 403],
    [{ origin: "http://127.0.0.1:1" }, 403],
    [{ origin: "http://app.test" }, 403],
    [{ origin: "https://app.test:8443" }, 403],
    [{ origin: "null" }, 403],
  ]) {
    assert.equal((await ada.post(ping, { headers })).status, wanted, JSON.stringify(headers));
    assert.equal((await exchange(new URL("/health", url), { method: "GET", headers })).status, wanted);
    if (wanted === 403) assert.equal((await exchange(new URL("/sse", url), { method: "GET", headers: { ...ada.headers, ...headers } })).status, 403);
  }
  const asking = { origin: "https://app.test", "access-control-request-headers": "authorization" };
  const { headers } = await exchange(url, { method: "OPTIONS", headers: asking });
  assert.deepEqual([headers["access-control-allow-origin"], headers["access-control-allow-headers"]], Object.values(asking));
  for (const flags of [["--no-auth", "--host", "math.test"], ["--origin", "app.test"], ["--host", "https://math.test"], ["--max-body", "65"]]) {
    assert.equal(command(scratch(), ["mcp", "--http", "0", ...flags], { timeout: 10_000 }).status, 2);
  }
});

test("a payload crosses as exact text, and a bad body gets an answer", async (context) => {
  const ada = (await httpServer(context)).subject("ada");
  const call = (args) => `{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "capability_invoke", "arguments": ${args}}}`;
  const put = (payload) => call(`{"capability_id": "artifact.put",\n"payload": ${payload}}`);
  for (const [body, status, wanted] of [
    [put('{"value": 123456789012345678901234567890}'), 200, /as a string: \\+"123456789012345678901234567890/],
    [put('{"value": 1, "value": 2}'), 200, /appears twice/],
    [put(`{"value": ${"[".repeat(199)}1${"]".repeat(199)}}`), 200, /"isError":false/],
    [put(`{"value": ${"[".repeat(99_999)}1${"]".repeat(99_999)}}`), 200, /limit of 200 levels/],
    [call('{"mode": "VERIFY", "mode": "EXPLORE"}'), 400, /appears twice/],
    ["{oops", 400, /-32700/],
    ["[]", 400, /batches/],
    ["", 400, /send one/],
  ]) {
    const answer = await ada.post(body);
    assert.equal(answer.status, status);
    assert.match(answer.text, wanted);
  }
  assert.equal((await ada.post(undefined, { method: "GET" })).status, 405);
});

test("broken HTTP gets an answer, and a huge id takes no memory", async (context) => {
  const { url, subject, child } = await httpServer(context);
  const ada = subject("ada");
  const head = `POST /mcp HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer ${ada.token}\r\n`;
  for (const [request, status] of [
    ["oops\r\n\r\n", 400],
    ["GET /health HTTP/1.1\r\n\r\n", 403],
    [`${head}Content-Length: -1\r\n\r\n`, 400],
    [`${head}Content-Length: 99999999999999\r\n\r\n`, 413],
    [`${head}Transfer-Encoding: chunked\r\n\r\nzz\r\n`, 400],
    [`${head}${"A: b\r\n".repeat(500)}\r\n`, 431],
  ]) {
    const socket = connect(new URL(url).port, "127.0.0.1");
    socket.write(request);
    assert.match(String(await once(socket, "data")), new RegExp(`^HTTP/1.1 ${status}`), request.slice(-40));
    socket.destroy();
  }
  assert.match((await ada.post(`{"jsonrpc": "2.0", "method": "ping", "id": [${"1,".repeat(5e6)}1]}`)).text, /a string or an integer/);
  const [, peakKilobytes] = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, "utf8"));
  assert.ok(peakKilobytes < 200_000, peakKilobytes);
  assert.equal((await ada.post(ping)).status, 200);
});

test("body size and storage are bounded for each subject", async (context) => {
  const { state, subject } = await httpServer(context, ["--max-body", "1", "--max-storage", "2"]);
  const [ada, emmy] = ["ada", "emmy"].map(subject);
  const put = (letter, length) => ({ capability_id: "artifact.put", payload: { value: letter.repeat(length) }, view: "SUMMARY" });
  for (const headers of [{}, { "transfer-encoding": "chunked" }]) {
    const { status, text } = await ada.post(toolCall("capability_invoke", put("a", 8 << 20)), { headers });
    assert.deepEqual([status, /limit of 1 MiB/.test(text)], [413, true]);
  }
  const { result_uri } = await ada.invoke(put("a", 900_000));
  await ada.invoke(put("b", 900_000));
  const { error } = await ada.invoke(put("c", 900_000));
  assert.match(error.text, /limit of 2 MiB/);
  assert.ok(!error.text.includes(state));
  assert.ok((await ada.post({ ...ping, method: "resources/read", params: { uri: result_uri } })).text.length > 900_000);
  assert.ok((await emmy.invoke(put("c", 900_000))).result_uri);
  assert.match(command(state, ["store", "prune", "--subject", "ada"]).stdout, /^Removed 2 results/);
  assert.ok((await ada.invoke(put("c", 900_000))).result_uri);
});

test("a subject that fills its queue holds up only itself, and leaving frees it", async (context) => {
  const { subject, log } = await httpServer(context, ["--max-calls", "1"]);
  const [ada, emmy] = ["ada", "emmy"].map(subject);
  const stops = Array.from({ length: 257 }, () => new AbortController());
  const open = stops.map(({ signal }) => ada.post(toolCall("capability_invoke", endless), { signal }).catch(() => {}));
  const { status, headers } = await Promise.race(open);
  assert.deepEqual([status, headers["retry-after"]], [429, "1"]);
  assert.equal((await emmy.invoke(gcd())).output.value, "6");
  assert.equal(log.filter((line) => line.event === "call" && line.subject === "ada").length, 0);
  stops.forEach((stop) => stop.abort());
  await until(async () => (await ada.post(toolCall("capability_invoke", gcd()))).status === 200);
});

test("64 clients get no failed call while another subject's searches time out", async (context) => {
  const { subject } = await httpServer(context);
  const [heavy, ...team] = ["heavy", "a", "b", "c", "d"].map(subject);
  let isSearching = true;
  const search = async () => (await heavy.invoke({ ...endless, timeout_seconds: 1 })).execution.status;
  const searches = Promise.all(Array.from({ length: 12 }, search)).finally(() => (isSearching = false));
  const client = async (_, index) => {
    for (let n = 0; n === 0 || isSearching; n++) {
      const { output, assurance } = await team[index % 4].invoke(gcd(30 * (64 * n + index) + 6, "VERIFY"));
      assert.deepEqual([output.value, assurance.level], ["6", "VERIFIED"]);
    }
  };
  await Promise.all(Array.from({ length: 64 }, client));
  assert.deepEqual(await searches, Array(12).fill("TIMEOUT"));
});

test("the operator's policy holds for every subject", async (context) => {
  const state = scratch();
  writeFileSync(join(state, "policy.toml"), 'deny = [{ domain = "sat" }]\nrevoke = ["integer.gcd"]\n');
  const ada = (await httpServer(context, [], state)).subject("ada");
  assert.equal((await ada.invoke(endless)).error.code, "denied");
  assert.equal((await ada.invoke(gcd(84, "VERIFY"))).assurance.level, "COMPUTED");
});
