import assert from "node:assert/strict";
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { command, rawServer, scratch } from "./support.js";

const gcd = (left) => ({ capability_id: "integer.compute.gcd", payload: { left, right: 360 }, mode: "VERIFY" });

async function assertAllHeld(context, state, results) {
  const reader = await rawServer(context, state);
  for (const { result_uri, assurance } of results) {
    const again = await reader.invoke({ capability_id: "result.verify", payload: { result_uri } });
    assert.equal(again.assurance?.record_uri, assurance.record_uri);
  }
}

test("the store is made on first use, for its owner alone", async (context) => {
  const state = join(scratch(), "new", "state");
  const server = await rawServer(context, state);
  command(state, ["describe", "gcd"]);
  assert.ok(!existsSync(state));
  await server.invoke(gcd(1));
  assert.equal(statSync(state).mode & 0o777, 0o700);
});

test("several processes create and share one store", async (context) => {
  const state = scratch();
  const servers = await Promise.all([0, 1, 2, 3, 4, 5].map(() => rawServer(context, state)));
  const work = async (server, index) => {
    const results = [];
    for (let n = 0; n < 40; n++) results.push(await server.invoke(gcd(20 * index + n)));
    return results;
  };
  await assertAllHeld(context, state, (await Promise.all(servers.map(work))).flat());
});

test("a kill loses nothing that was acknowledged", async (context) => {
  const state = scratch();
  const acknowledged = [];
  for (const [round, replies] of [1, 2, 7, 40, 150, 330].entries()) {
    const server = await rawServer(context, state);
    for (let n = 0; n < 500; n++) server.send(server.invocation(JSON.stringify(gcd(1000 * round + n))));
    for (let n = 0; n < replies; n++) acknowledged.push((await server.receive()).result.structuredContent);
    server.child.kill("SIGKILL");
  }
  await assertAllHeld(context, state, acknowledged);
});

function edited(state, edit) {
  const path = join(state, "store.sqlite");
  const bytes = readFileSync(path);
  edit(bytes);
  writeFileSync(path, bytes);
  return bytes;
}

const verify = ["invoke", "integer.compute.gcd", "left=777777", "right=7", "--verify", "--json"];

test("altered content is an error, and running the call again mends it", () => {
  const state = scratch();
  const { record_uri } = JSON.parse(command(state, verify).stdout).assurance;
  edited(state, (bytes) => bytes.write("888888", bytes.indexOf('"left":"777777"') + 8));
  const { status, stderr } = command(state, ["export", record_uri]);
  assert.equal(status, 2);
  assert.match(stderr, /has been altered/);
  command(state, verify);
  assert.equal(command(state, ["export", record_uri]).status, 0);
});

test("a store from a newer release is refused and left as it is", () => {
  const state = scratch();
  command(state, ["init"]);
  // SQLite's header keeps user_version at byte 60.
  const before = edited(state, (bytes) => bytes.writeUInt32BE(99, 60));
  assert.match(JSON.parse(command(state, verify).stdout).error.text, /format version 99/);
  assert.deepEqual(readFileSync(join(state, "store.sqlite")), before);
});
