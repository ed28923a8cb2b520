import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

// The shared support hides every prover as it loads.
export const provers = process.env.JACOBIAN_PROVER_DIR;
export const { binary, command, scratch } = await import("../e2e/support.js");
process.env.JACOBIAN_PROVER_DIR = provers;

export const toolchain = readFileSync(join(provers, "lean/toolchain"), "utf8");
export const version = readFileSync(join(toolchain, "include/lean/version.h"), "utf8").match(/STRING "(.*)"/)[1];
export const easy = { statement: "∀ a b : Nat, a + b = b + a", proof: "by omega" };

export async function connect(context, variables = {}) {
  const state = scratch();
  const env = { ...process.env, ...variables };
  const transport = new StdioClientTransport({ command: binary, args: ["mcp", "--state-dir", state], env });
  const client = new Client({ name: "test", version: "1" });
  await client.connect(transport);
  context.after(() => client.close());
  const invoke = async (capability_id, payload, { signal, ...rest } = {}) => {
    const call = { name: "capability_invoke", arguments: { capability_id, payload, ...rest } };
    return (await client.callTool(call, undefined, { signal })).structuredContent;
  };
  const check = (payload, options) => invoke("lean.check", payload, options);
  return { client, state, pid: transport.pid, invoke, check };
}

export function assertVerified(result) {
  assert.deepEqual([result.conclusion, result.assurance?.level], ["TRUE", "VERIFIED"], JSON.stringify(result));
}

export function assertUnknown(result, reason) {
  assert.deepEqual([result.conclusion, result.assurance], ["UNKNOWN", { level: "HEURISTIC" }], JSON.stringify(result));
  assert.match(result.diagnostics[0].message, reason);
}

/** Those that have not ended. */
export function processes() {
  return readdirSync("/proc").flatMap((pid) => {
    try {
      const [, name, state, parent] = readFileSync(`/proc/${pid}/stat`, "utf8").match(/\((.*)\) (\S) (\d+)/);
      return /^\d+$/.test(pid) && state !== "Z" ? [{ pid: Number(pid), name, parent: Number(parent) }] : [];
    } catch {
      return [];
    }
  });
}

export function descendants(pid, all = processes()) {
  return all.filter(({ parent }) => parent === pid).flatMap((child) => [child, ...descendants(child.pid, all)]);
}

export async function eventually(found) {
  for (let tries = 0; tries < 1500; tries++) {
    const value = found();
    if (value) return value;
    await sleep(20);
  }
  assert.fail(`it never happened: ${found}`);
}
