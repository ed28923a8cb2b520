import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { scratch } from "../e2e/support.js";

const prefix = realpathSync(process.env.JACOBIAN_PREFIX);
export const installed = join(prefix, "lib/node_modules/jacobian");
export const launcher = join(prefix, "bin/jacobian");
export const nativeBinary = join(installed, "dist", `${process.platform}-${process.arch}`, "jacobian");
export const wasmScript = join(installed, "bin/jacobian-wasm.js");
const oldest = realpathSync(process.env.JACOBIAN_OLDEST_NODE);

const native = (name, node) => ({ name, node, env: {}, server: [nativeBinary, "mcp"], store: "store.sqlite" });
const wasm = (name, node) => ({ name, node, env: { JACOBIAN_WASM: "1" }, server: [node, wasmScript, "mcp"], store: "artifacts-1" });
export const bothWays = [native("native", process.execPath), wasm("wasm", process.execPath)];
export const everyWay = [...bothWays, native("native under Node 18", oldest), wasm("wasm under Node 18", oldest)];

/** A user with an empty home folder and nothing on PATH, so that no real client is ever touched. */
export function user(way, files = {}, variables = () => ({})) {
  const home = realpathSync(scratch());
  const path = (name) => join(home, name);
  const env = { HOME: home, PATH: path("bin"), ...way.env, ...variables(home) };
  const write = (name, content) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  };
  Object.entries(files).forEach(([name, content]) => write(name, content));
  const run = (...args) => spawnSync(way.node, [way.launcher ?? launcher, ...args], { cwd: home, env, encoding: "utf8" });
  const read = (name) => readFileSync(path(name), "utf8");
  const isFile = (name) => statSync(path(name)).isFile();
  const contents = () => Object.fromEntries(readdirSync(home, { recursive: true }).filter(isFile).map((name) => [name, read(name)]));
  return { home, env, path, write, run, read, contents, json: (name) => JSON.parse(read(name)) };
}
