// Every request gets a reply, and none takes the server down.
import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { endless, rawServer } from "./support.js";

const gcd = { capability_id: "integer.compute.gcd", payload: { left: 84, right: 30 } };
const withPayload = (payload) => `{"capability_id": "artifact.put", "payload": ${payload}}`;

test("malformed lines", async (context) => {
  const server = await rawServer(context);
  const lines = [
    ["{oops", null, -32700],
    [Buffer.from([0x7b, 0xff, 0xfe]), null, -32700],
    ['{"jsonrpc": "2.0", "id": 1, "method": "ping"} trailing', null, -32700],
    ["[".repeat(1_000_000), null, -32700],
    ['[{"jsonrpc": "2.0", "id": 1, "method": "ping"}]', null, -32600],
    ["42", null, -32600],
    ['{"jsonrpc": "2.0", "id": {}, "method": "ping"}', null, -32600],
    ['{"id": 7, "method": "ping"}', 7, -32600],
    ['{"jsonrpc": "2.0", "id": "a"}', "a", -32600],
    ['{"jsonrpc": "2.0", "id": 8, "method": "no/such"}', 8, -32601],
    ['{"jsonrpc": "2.0", "id": 9, "method": "tools/call"}', 9, -32602],
    ['{"jsonrpc": "2.0", "id": 10, "method": "tools/call", "params": {"name": "capability_invoke", "arguments": 3}}', 10, -32602],
    [`{"jsonrpc": "2.0", "id": 11, "method": "ping", "params": {"a": ${"[".repeat(999)}${"]".repeat(999)}}}`, 11, -32602],
    ['{"jsonrpc": "2.0", "id": 12, "method": "resources/read", "params": {}}', 12, -32602],
    ['{"jsonrpc": "2.0", "id": 13, "method": "prompts/get", "params": {"name": 3}}', 13, -32602],
    ['{"jsonrpc": "2.0", "id": 14, "method": "ping", "method": "tools/list"}', 14, -32600],
    ['{"jsonrpc": "2.0", "id": 15, "id": 15, "method": "tools/call", "params": {"name": "capability_describe"}}', 15, -32600],
    ['["2.0", "tools/call", 16, {"name": "capability_describe"}]', null, -32600],
    ['{"jsonrpc": "2.0", "id": [17], "method": "tools/call", "params": {"name": "capability_describe"}}', null, -32600],
    ['{"jsonrpc": "2.0", "id": 18, "method": "tools/call", "params": {"name": "capability_describe", "_meta": 5}}', 18, -32602],
    [String.raw`{"jsonrpc": "2.0", "id": 19, "method": "tools/call", "params": {"name": "\ud800"}}`, 19, -32602],
  ];
  for (const [line, id, code] of lines) {
    const reply = await server.exchange(line);
    assert.deepEqual([reply.id, reply.error?.code], [id, code], String(line).slice(0, 80));
  }
  server.send('\r\n{"jsonrpc": "2.0", "id": 1, "result": {}}\n{"jsonrpc": "2.0", "method": "notifications/cancelled", "params": 1}');
  assert.equal((await server.invoke(gcd)).output.value, "6");
});

test("requests that share an id each get their own reply", async (context) => {
  const server = await rawServer(context);
  const call = (args) => JSON.stringify({ jsonrpc: "2.0", id: "same", method: "tools/call", params: { name: "capability_invoke", arguments: args } });
  const cancel = (requestId) => JSON.stringify({ jsonrpc: "2.0", method: "notifications/cancelled", params: { requestId } });
  const status = async () => {
    const { id, result } = await server.receive();
    return `${id} ${result.structuredContent.execution.status}`;
  };
  server.send([call({ ...endless, timeout_seconds: 0.3 }), call(gcd), ...[1, 2, 3].map(cancel)].join("\n"));
  assert.deepEqual([await status(), await status()].sort(), ["same COMPLETED", "same TIMEOUT"]);
  server.send([call(endless), cancel("same"), call({ ...endless, timeout_seconds: 0.1 })].join("\n"));
  assert.equal(await status(), "same TIMEOUT");
});

test("a repeated key is refused wherever it stands", async (context) => {
  const server = await rawServer(context);
  const twice = '{"capability_id": "artifact.put", "payload": {"value": 1}, "payload": {"value": 2}}';
  assert.match((await server.exchange(server.invocation(twice))).error.message, /"payload" appears twice/);
  const inner = server.invocation('{"workspace_id": "w", "findings": [{"title": "a", "title": "b"}]}');
  const { result } = await server.exchange(inner.replace("capability.invoke", "workspace.write"));
  assert.match(result.content[0].text, /"title" appears twice/);
});

test("nesting is taken to 200 levels and refused beyond", async (context) => {
  const server = await rawServer(context);
  const put = async (depth) => {
    const payload = `{"value": ${"[".repeat(depth - 1)}1${"]".repeat(depth - 1)}}`;
    return (await server.exchange(server.invocation(withPayload(payload)))).result.structuredContent;
  };
  const { result_uri } = await put(200);
  assert.equal((await server.invoke({ capability_id: "artifact.put", payload: { value: result_uri } })).result_uri, result_uri);
  const deeper = await server.invoke({ capability_id: "artifact.put", payload: { value: [result_uri] } });
  for (const { error } of [deeper, await put(201), await put(2_000_000)]) assert.match(error.text, /limit of 200 levels/);
});

test("a request is taken to 64 MiB and refused beyond, by its id", async (context) => {
  const server = await rawServer(context);
  const line = (mebibytes) => server.invocation(`{"capability_id": "artifact.put", "view": "SUMMARY", "payload": {"value": "${"a".repeat(mebibytes << 20)}"}}`);
  assert.equal((await server.exchange(line(63))).result.isError, false);
  const { id, error } = await server.exchange(line(65));
  assert.deepEqual([id, error.code], [3, -32600]);
  assert.match(error.message, /64 MiB/);
  assert.equal((await server.invoke(gcd)).output.value, "6");
});

test("only a payload may hold over 10,000 values", async (context) => {
  const server = await rawServer(context);
  const many = Array(10_001).fill(1);
  const requests = [
    ["ping", { many }],
    ["prompts/get", { name: "jacobian-discover", arguments: { payload: many } }],
    ["tools/call", { name: "capability_describe", arguments: { query: many } }],
    ["tools/call", { name: "capability_invoke", arguments: gcd, _meta: { many } }],
  ];
  const keys = Object.fromEntries(many.entries());
  requests.push(["tools/call", { name: "capability_invoke", arguments: keys }]);
  const { id, error: atTheTop } = await server.exchange(JSON.stringify({ ...keys, jsonrpc: "2.0", method: "ping", id: "last" }));
  assert.deepEqual([id, /10,000 values/.test(atTheTop.message)], ["last", true]);
  for (const [method, params] of requests) assert.match((await server.request(method, params)).error.message, /10,000 values/);
  const { error } = await server.invoke({ ...gcd, payload: { left: many, right: 1 } });
  assert.equal(error.path, "/left");
  const query = String.raw`gcd \" ${many}`;
  assert.ok((await server.request("tools/call", { name: "capability_describe", arguments: { query } })).result);
});

test("work that cannot fit is refused by name", async (context) => {
  const server = await rawServer(context);
  const heavy = [
    ["polynomial.compute.normal_form", { polynomial: "(x+y+z)^100000" }, /2 GiB/],
    ["polynomial_map.compute.image", { map: ["x^(10^9)"], point: [3] }, /2\^23 bits/],
    ["polynomial.compute.normal_form", { polynomial: "(x^(2^31))^2" }, /2\^32/],
  ];
  for (const [capability_id, payload, limit] of heavy) {
    const { result } = await server.exchange(server.invocation(JSON.stringify({ capability_id, payload })));
    assert.equal(result.isError, true);
    assert.match(result.content[0].text, limit);
  }
});

test("requests sent before the input ends are answered, and the server then exits", async (context) => {
  const server = await rawServer(context);
  const exited = once(server.child, "exit");
  server.send(server.invocation(JSON.stringify(endless)));
  server.child.stdin.end(server.invocation(JSON.stringify(gcd)));
  assert.equal((await server.receive()).result.structuredContent.output.value, "6");
  assert.equal((await server.receive()).result.structuredContent.execution.status, "CANCELLED");
  assert.deepEqual(await exited, [0, null]);
});
