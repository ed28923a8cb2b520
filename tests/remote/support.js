import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { binary, command, scratch } from "../e2e/support.js";

export const gcd = (left = 84, mode = "EXPLORE") => ({ capability_id: "integer.compute.gcd", payload: { left, right: 30 }, mode });
export const JSON_HEADERS = { "content-type": "application/json", accept: "application/json, text/event-stream" };
export const toolCall = (name, args, id = 1) => ({ jsonrpc: "2.0", id, method: "tools/call", params: { name, arguments: args } });

export async function until(find, what) {
  for (const deadline = Date.now() + 30_000; Date.now() < deadline; await sleep(10)) {
    const found = await find();
    if (found) return found;
  }
  assert.fail(`never happened: ${what ?? find}`);
}

/** With `node:http`, since fetch will not send another Host. */
export async function exchange(url, { method = "POST", headers = {}, body, send = request, ...options } = {}) {
  const outgoing = send(url, { method, headers: { ...JSON_HEADERS, ...headers }, ...options });
  outgoing.end(typeof body === "object" ? JSON.stringify(body) : body);
  const [response] = await once(outgoing, "response");
  outgoing.on("error", () => {});
  return { status: response.statusCode, headers: response.headers, text: await text(response) };
}

/** Starts a server with these words, and waits until it listens. */
export async function started(context, [program, ...words]) {
  const child = spawn(program, words, { stdio: ["ignore", "inherit", "pipe"] });
  context.after(() => child.kill("SIGKILL"));
  const log = [];
  createInterface({ input: child.stderr }).on("line", (line) => log.push(JSON.parse(line)));
  const logged = (test) => until(() => log.find(test), test);
  return { child, log, logged, url: (await logged(({ event }) => event === "listening")).url };
}

/** A server of our own on a free loopback port. */
export async function httpServer(context, flags = [], state = scratch()) {
  const server = await started(context, [binary, "mcp", "--http", "0", "--state-dir", state, ...flags]);
  function subject(name) {
    const token = command(state, ["token", "add", name]).stdout.trim();
    const headers = { authorization: `Bearer ${token}` };
    const post = (body, options = {}) => exchange(server.url, { body, ...options, headers: { ...headers, ...options.headers } });
    const tool = async (tool, args) => JSON.parse((await post(toolCall(tool, args))).text).result.structuredContent;
    return { token, headers, post, tool, invoke: (args) => tool("capability_invoke", args) };
  }
  return { ...server, state, subject };
}
