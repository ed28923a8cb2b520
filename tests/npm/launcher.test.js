// The installed package, each way that it can run.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once, setMaxListeners } from "node:events";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, test } from "node:test";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { counterexample, endless, root, scratch } from "../e2e/support.js";
import { bothWays, everyWay, installed, launcher, nativeBinary, user } from "./support.js";

const [native, wasm] = bothWays;
const points = [[0, 0, "-1/4"], [1, "-3/2", "13/2"], [-1, "3/2", "13/2"]];
const { map } = JSON.parse(readFileSync(counterexample));
const collision = ["invoke", "polynomial_map.collision.verify", `@${counterexample}`, `points=${JSON.stringify(points)}`];
const verdict = (result) => [result.conclusion, result.assurance.level, result.output.value];
const refuted = ["FALSE", "VERIFIED", ["-1/4", "0", "0"]];

async function connect(context, way, me) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StdioClientTransport({ command: way.node, args: [launcher, "mcp"], env: me.env, cwd: me.home }));
  context.after(() => client.close());
  const invoke = async (args, options) => (await client.callTool({ name: "capability_invoke", arguments: args }, options)).structuredContent;
  return { client, invoke };
}

for (const way of everyWay) {
  describe(way.name, () => {
    test("the command verifies the counterexample, exports it and replays it", () => {
      const me = user(way);
      assert.match(me.run("describe", "injective").stdout, /polynomial_map\./);
      const { status, stdout } = me.run(...collision, "--json");
      assert.deepEqual([status, ...verdict(JSON.parse(stdout))], [1, ...refuted]);
      const evidence = me.run("export", JSON.parse(stdout).assurance.record_uri).stdout;
      me.write("evidence.json", evidence);
      me.write("forged.json", evidence.replace("13/2", "15/2"));
      assert.deepEqual([me.run("replay", "evidence.json").status, me.run("replay", "forged.json").status], [0, 1]);
      assert.ok(Object.keys(me.contents()).some((name) => name.startsWith(`.local/share/jacobian/${way.store}`)));
    });

    test("the server verifies the counterexample, and the command finds its record", async (context) => {
      const me = user(way);
      const { invoke } = await connect(context, way, me);
      const keller = await invoke({ capability_id: "polynomial_map.decide.keller", payload: { map }, mode: "VERIFY" });
      assert.deepEqual([...verdict(keller), keller.output.determinant], ["TRUE", "VERIFIED", true, "-2"]);
      const result = await invoke({ capability_id: "polynomial_map.collision.verify", payload: { map, points } });
      assert.deepEqual(verdict(result), refuted);
      assert.equal(me.run("export", result.assurance.record_uri).status, 0);
    });

    test("a signal to the launcher ends its server", async () => {
      const child = spawn(way.node, [launcher, "mcp"], { env: user(way).env });
      child.stdin.write("{\n");
      await once(child.stdout, "data");
      child.kill("SIGTERM");
      assert.deepEqual(await once(child, "close"), [null, "SIGTERM"]);
    });
  });
}

test("both ways write the same evidence file", () => {
  const [first, second] = bothWays.map((way) => {
    const me = user(way);
    me.run(...collision, "--evidence", "evidence.json");
    return me.read("evidence.json");
  });
  assert.equal(first, second);
});

test("the wasm server drops cancelled calls, running or waiting, and goes on", async (context) => {
  const { invoke } = await connect(context, wasm, user(wasm));
  setMaxListeners(30);
  const stop = new AbortController();
  const options = { signal: stop.signal, onprogress: () => stop.abort() };
  const slow = Array.from({ length: 20 }, () => invoke(endless, options).catch(() => "stopped"));
  const queued = invoke({ capability_id: "integer.compute.gcd", payload: { left: 84, right: 30 } }, { timeout: 30_000 });
  assert.deepEqual(new Set(await Promise.all(slow)), new Set(["stopped"]));
  assert.equal((await queued).output.value, "6");
});

test("the wasm store refuses altered content, and mends it when the call is run again", () => {
  const me = user(wasm);
  const { record_uri } = JSON.parse(me.run(...collision, "--json").stdout).assurance;
  const [name, content] = Object.entries(me.contents()).find(([, content]) => content.includes("13/2"));
  me.write(name, content.replace("13/2", "15/2"));
  const uri = `artifact://sha256/${name.split("/").slice(-2).join("")}`;
  assert.match(me.run("export", uri).stderr, /has been altered/);
  me.run(...collision);
  assert.equal(me.run("export", record_uri).status, 0);
});

test("the package has the command's version, and nothing to run or fetch when it is installed", () => {
  const { version, scripts, dependencies } = JSON.parse(readFileSync(join(installed, "package.json")));
  assert.equal(user(wasm).run("--version").stdout, `jacobian ${version}\n`);
  assert.deepEqual([Object.keys(scripts), dependencies], [["prepack"], undefined]);
});

test("a platform's own package is used where it is installed, and wasm where no binary runs", () => {
  const modules = join(scratch(), "node_modules");
  cpSync(installed, join(modules, "jacobian"), { recursive: true });
  const me = user({ ...native, launcher: join(modules, "jacobian/bin/jacobian.js") });
  const server = () => JSON.parse(me.run("setup", "--cursor", "--dry-run", "--json").stdout).command.join(" ");
  const packed = nativeBinary.replace(installed, join(modules, "jacobian"));
  writeFileSync(packed, "#!/bin/sh\necho 'version GLIBC_9.9 not found' >&2\nexit 1\n");
  assert.match(server(), /jacobian-wasm\.js mcp$/);
  rmSync(dirname(packed), { recursive: true });
  assert.match(server(), /jacobian-wasm\.js mcp$/);
  const own = `jacobian-${process.platform}-${process.arch}`;
  execFileSync(process.execPath, [join(root, "npm/platform-package.js"), nativeBinary, join(modules, own)]);
  assert.ok(server().endsWith(`/node_modules/${own}/jacobian mcp`));
});
