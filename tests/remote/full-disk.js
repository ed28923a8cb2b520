// Run by tests/suites/remote, which mounts a small disk of its own at JACOBIAN_SMALL_DISK.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { command, rawServer } from "../e2e/support.js";
import { gcd } from "./support.js";

const disk = process.env.JACOBIAN_SMALL_DISK;
const fill = (name) => assert.throws(() => writeFileSync(join(disk, name), Buffer.alloc(16 << 20)), { code: "ENOSPC" });

test("a full disk gives a clear error, and a store that still opens", async (context) => {
  const state = join(disk, "state");
  const server = await rawServer(context, state);
  const { result_uri } = await server.invoke(gcd(84, "VERIFY"));
  let reply = await server.tool("workspace_open", { name: "w", problem: "p" });
  let head;
  writeFileSync(join(disk, "spare"), Buffer.alloc(4 << 20));
  while (!reply.error) {
    head = reply.revision_id;
    reply = await server.tool("workspace_write", { workspace_id: "w", base_revision: head, scratch: ["x ".repeat(20_000)] });
  }
  fill("rest");
  const large = { capability_id: "artifact.put", payload: { value: "y".repeat(2 << 20) } };
  for (const { error } of [reply, await server.invoke(large)]) assert.match(error.text, /the disk that holds .* is full, so nothing was stored/);
  assert.equal((await server.tool("workspace_query", { workspace_id: "w" })).revision_id, head);

  const resumed = () => JSON.parse(command(state, ["workspace", "query", "w", "--json"]).stdout).revision_id;
  server.child.kill("SIGKILL");
  await once(server.child, "exit");
  assert.equal(resumed(), head);

  // Closed cleanly, it has no log and no shared memory beside it, and no room to make them.
  rmSync(join(disk, "spare"));
  assert.equal(resumed(), head);
  assert.deepEqual(readdirSync(state), ["store.sqlite"]);
  fill("more");
  assert.equal(resumed(), head);
  assert.equal(command(state, ["export", result_uri]).status, 0);
  const write = () => command(state, ["workspace", "write", "w", `base_revision=${head}`, "scratch=again"]);
  assert.match(write().stderr, /is full/);
  rmSync(join(disk, "more"));
  assert.equal(write().status, 0);
});
