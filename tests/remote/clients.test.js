// The HTTP server, through the official TypeScript clients.
import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { Client, SSEClientTransport, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { Client as OlderClient } from "@modelcontextprotocol/sdk/client/index.js";
import { SSEClientTransport as OlderSse } from "@modelcontextprotocol/sdk/client/sse.js";
import { StreamableHTTPClientTransport as OlderStreamable } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { endless } from "../e2e/support.js";
import { gcd, httpServer, until } from "./support.js";

const me = { name: "test", version: "1" };
const newer = (mode) => () => new Client(me, { versionNegotiation: { mode } });
const older = () => new OlderClient(me);

for (const [name, makeClient, Transport, path] of [
  ["Streamable HTTP at 2026-07-28", newer({ pin: "2026-07-28" }), StreamableHTTPClientTransport, "/mcp"],
  ["Streamable HTTP at 2025-11-25", newer("legacy"), StreamableHTTPClientTransport, "/mcp"],
  ["Streamable HTTP from the first-generation client", older, OlderStreamable, "/mcp"],
  ["SSE", newer("legacy"), SSEClientTransport, "/sse"],
  ["SSE from the first-generation client", older, OlderSse, "/sse"],
]) {
  test(name, async (context) => {
    const server = await httpServer(context);
    const client = makeClient();
    await client.connect(new Transport(new URL(path, server.url), { requestInit: { headers: server.subject("team").headers } }));
    context.after(() => client.close());
    const call = async (name, args, options) => {
      const params = { name, arguments: args };
      return (await (makeClient === older ? client.callTool(params, undefined, options) : client.callTool(params, options))).structuredContent;
    };
    assert.equal((await client.listTools()).tools.length, 5);
    assert.equal((await call("capability_describe", { query: "gcd of two integers" })).matches[0].capability_id, "integer.compute.gcd");
    const { assurance, result_uri } = await call("capability_invoke", gcd(84, "VERIFY"));
    assert.equal(JSON.parse((await client.readResource({ uri: assurance.record_uri })).contents[0].text).claim, "gcd(84, 30) = 6.");
    const { revision_id } = await call("workspace_open", { name: "w", problem: "p" });
    await call("workspace_write", { workspace_id: "w", base_revision: revision_id, findings: [{ title: "t", artifact_uris: [result_uri] }] });
    assert.equal((await call("workspace_query", { workspace_id: "w" })).recent[0].evidence[0].assurance, "VERIFIED");

    // A call is cancelled whether or not its answer has begun as a stream.
    const cancelled = () => server.log.filter(({ status }) => status === "CANCELLED").length;
    for (const [index, hasProgress] of [true, false].entries()) {
      const [stop, reports] = [new AbortController(), []];
      const slow = call("capability_invoke", endless, { signal: stop.signal, onprogress: hasProgress ? (report) => reports.push(report) : undefined });
      assert.equal((await call("capability_invoke", { ...endless, timeout_seconds: 0.3 })).execution.status, "TIMEOUT");
      await until(() => !hasProgress || reports.length > 0);
      stop.abort();
      await assert.rejects(slow);
      await until(() => cancelled() === index + 1);
    }

    // At a stop, a short call ends as it would have, and a long one is answered as cancelled.
    const running = new Set();
    const calls = [1.5, 50].map((timeout_seconds) => call("capability_invoke", { ...endless, timeout_seconds }, { onprogress: () => running.add(timeout_seconds) }));
    await until(() => running.size === 2);
    const exited = once(server.child, "exit");
    server.child.kill("SIGTERM");
    assert.deepEqual((await Promise.all(calls)).map(({ execution }) => execution.status), ["TIMEOUT", "CANCELLED"]);
    assert.deepEqual(await exited, [0, null]);
  });
}
