import assert from "node:assert/strict";
import { test } from "node:test";
import { assertUnknown, assertVerified, connect, descendants, easy, eventually, processes } from "./support.js";

const endless = { statement: "True", proof: "by repeat skip" };
const workers = (pid) => descendants(pid).filter(({ name }) => name === "worker").map((worker) => worker.pid);
const ended = (pids) => eventually(() => processes().every(({ pid }) => !pids.includes(pid)));

test("the workers of one server", async (context) => {
  const { client, pid, check, invoke } = await connect(context);
  const spare = () => eventually(() => workers(pid).length === 1 && workers(pid)[0]);
  let last;
  /** Waits until a new spare has taken the place of the last one. */
  const replaced = async () => {
    await ended([last]);
    last = await spare();
  };

  await context.test("none starts until it is needed", async () => {
    const { structuredContent } = await client.callTool({ name: "capability_describe", arguments: {} });
    assert.match(structuredContent.provers.lean, /^version 4\./);
    assert.deepEqual(descendants(pid), []);
  });

  await context.test("each check has a process of its own, started ahead", async () => {
    const first = check(easy);
    last = await spare();
    assertVerified(await first);
    await replaced();
    assertVerified(await check(easy));
    await replaced();
  });

  await context.test("a timeout kills it", async () => {
    const result = await check(endless, { timeout_seconds: 0.5 });
    assertUnknown(result, /time limit/);
    assert.equal(result.execution.status, "TIMEOUT");
    await replaced();
  });

  await context.test("a cancellation kills it", async () => {
    await assert.rejects(check(endless, { signal: AbortSignal.timeout(300) }));
    await replaced();
  });

  await context.test("a crash is reported, whether or not it comes during a call", async () => {
    const doomed = check(endless);
    setTimeout(() => process.kill(last, "SIGKILL"), 300);
    assertUnknown(await doomed, /worker ended/);
    await replaced();
    process.kill(last, "SIGKILL");
    await eventually(() => descendants(pid).every(({ name }) => name === "sh"));
    assertVerified(await check(easy));
  });

  await context.test("memory is bounded", async () => {
    const huge = "1 <<< 4000000000";
    const sum = [1, 2, 3, 4, 5, 6].map((small) => `(${huge} + ${small})`).join(" + ");
    assertUnknown(await check({ statement: `(${sum}) % 2 = 1`, proof: "by decide +kernel" }), /memory limit/);
  });

  await context.test("exploring recovers from a timeout, and keeps its worker otherwise", async () => {
    const run = (tactics, options) => invoke("lean.compute.proof_state", { statement: "True", tactics }, options);
    assert.equal((await run("repeat skip", { timeout_seconds: 0.3 })).execution.status, "TIMEOUT");
    assert.ok((await run("trivial")).output.complete);
    const before = await eventually(() => workers(pid).length === 2 && workers(pid));
    assert.ok((await run("trivial")).output.complete);
    assert.deepEqual(workers(pid), before);
  });

  await context.test("none outlives a server that is killed, not even a busy one", async () => {
    const busy = check(endless);
    await invoke("lean.compute.statement", { statement: "True" });
    const all = descendants(pid).map((child) => child.pid);
    process.kill(pid, "SIGKILL");
    await assert.rejects(busy);
    await ended(all);
  });
});
