import { execFile, spawn, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const binary = process.env.JACOBIAN_BINARY ?? join(root, "target/release/jacobian");
export const counterexample = join(root, "docs/counterexample.json");

const scratchRoot = mkdtempSync(join(tmpdir(), "jacobian-"));
process.on("exit", () => rmSync(scratchRoot, { recursive: true, force: true }));
export const scratch = () => mkdtempSync(join(scratchRoot, "test-"));

// These tests compare the native build with wasm, so it must find no outside prover.
process.env.JACOBIAN_PROVER_DIR = join(scratchRoot, "no-provers");
process.env.PATH = process.env.PATH.split(delimiter)
  .filter((folder) => !["cadical", "cvc5", "lean"].some((prover) => existsSync(join(folder, prover))))
  .join(delimiter);

export const cases = readdirSync(join(root, "tests/cases"))
  .flatMap((file) => readFileSync(join(root, "tests/cases", file), "utf8").trim().split("\n"))
  .map((line) => {
    const { name, id, mode = "VERIFY", expect } = JSON.parse(line);
    // As text, since JSON.parse would round the numbers that some cases are about.
    const payload = line.slice(line.indexOf('"payload": ') + 11, line.search(/, "(mode|expect)": /));
    const text = `{"capability_id": "${id}", "mode": "${mode}", "payload": ${payload}}`;
    return { name, id, mode, expect, payload: payload.startsWith('"') ? JSON.parse(payload) : payload, text };
  });

export function pigeonhole(holes) {
  const range = (count) => [...Array(count).keys()];
  const sits = (pigeon, hole) => pigeon * holes + hole + 1;
  const somewhere = range(holes + 1).map((pigeon) => range(holes).map((hole) => sits(pigeon, hole)));
  const alone = range(holes).flatMap((hole) =>
    range(holes + 1).flatMap((first) => range(first).map((second) => [-sits(first, hole), -sits(second, hole)])),
  );
  return [...somewhere, ...alone];
}

export const endless = { capability_id: "sat.decide.satisfiable", payload: { cnf: pigeonhole(15) } };

export function command(state, args, options = {}) {
  const env = { ...process.env, JACOBIAN_STATE_DIR: state };
  return spawnSync(binary, args, { encoding: "utf8", env, maxBuffer: 1 << 28, ...options });
}

/** Runs while the test goes on, and rejects unless it succeeds. */
export const commandAside = (state, args) => promisify(execFile)(binary, [...args, "--state-dir", state]);

/** A server spoken to in raw lines, for what no client would send. */
export async function rawServer(context, state = scratch()) {
  const child = spawn(binary, ["mcp", "--state-dir", state], { stdio: ["pipe", "pipe", "inherit"] });
  context.after(() => child.kill("SIGKILL"));
  child.stdin.on("error", () => {});
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  let lastId = 0;
  const server = {
    child,
    send: (line) => ["", line, "\n"].forEach((piece) => child.stdin.write(piece)),
    async receive() {
      const { value, done } = await lines.next();
      return done ? undefined : JSON.parse(value);
    },
    exchange(line) {
      server.send(line);
      return server.receive();
    },
    request: (method, params) => server.exchange(JSON.stringify({ jsonrpc: "2.0", id: ++lastId, method, params })),
    // The id comes last, as the official client writes it.
    invocation: (text) =>
      `{"method":"tools/call","params":{"name":"capability.invoke","arguments":${text}},"jsonrpc":"2.0","id":${++lastId}}`,
    tool: async (name, args) => (await server.request("tools/call", { name, arguments: args })).result.structuredContent,
    invoke: async (args) => (await server.exchange(server.invocation(JSON.stringify(args)))).result.structuredContent,
  };
  const clientInfo = { name: "test", version: "1" };
  await server.request("initialize", { protocolVersion: "2025-11-25", capabilities: {}, clientInfo });
  return server;
}
