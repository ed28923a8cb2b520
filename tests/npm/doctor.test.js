import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { bothWays, user } from "./support.js";

function examine(me) {
  const { status, stdout } = me.run("doctor", "--json");
  const { findings } = JSON.parse(stdout);
  return { status, findings, ...Object.fromEntries(findings.map((finding) => [finding.subject, finding])) };
}

const cursorWith = (jacobian) => ({ ".cursor/mcp.json": JSON.stringify({ mcpServers: { jacobian } }) });

// A server that shakes hands and has the right value, but has checked nothing.
const unchecked = `console.log('{"id": 1, "result": {"serverInfo": {"version": "0"}}}');
console.log('{"id": 2, "result": {"structuredContent": {"output": {"value": "4095"}, "assurance": {"level": "COMPUTED"}}}}')`;

for (const way of bothWays) {
  const [command, ...args] = way.server;

  describe(`doctor, ${way.name}`, () => {
    test("passes after setup, having had each client's server verify a result", () => {
      const me = user(way);
      me.run("setup", "--all", "--yes");
      const { status, findings, Store, Prover } = examine(me);
      assert.deepEqual([status, findings.filter((finding) => finding.status === "problem")], [0, []]);
      assert.equal(findings.filter(({ status, message }) => status === "ok" && message.endsWith(`verified a result, run by ${command}`)).length, 7);
      assert.equal(Store.message, me.path(`.local/share/jacobian/${way.store}`));
      assert.ok(Prover);
    });

    test("what is merely missing is a note with its fix", () => {
      const { status, Cursor, Codex } = examine(user(way, { ...cursorWith({ command, args }), ".codex/config.toml": "" }));
      assert.deepEqual([status, Cursor.status, Codex.status, Codex.fix], [0, "note", "note", "Run `jacobian setup --codex`."]);
      assert.match(Cursor.message, /without the cue/);
    });

    test("names each problem, and the fix that it gives works", () => {
      const faults = [
        [{ command: "/nowhere/jacobian", args }, /\/nowhere\/jacobian could not run/],
        [{ command: way.node, args: ["-e", "throw new Error('broken')"] }, /did not answer the handshake: .*broken/],
        [{ command: way.node, args: ["-e", unchecked] }, /did not verify a result/],
        [{ command: "npx", args: ["-y", "jacobian@latest", "mcp"] }, /another implementation/],
        [{ command: ["jacobian"] }, /no valid command/],
      ];
      for (const [entry, message] of faults) {
        const me = user(way, cursorWith(entry));
        const { status, Cursor } = examine(me);
        assert.match(Cursor.message, message);
        assert.deepEqual([status, Cursor.fix], [1, "Run `jacobian setup --cursor`."]);
        me.run("setup", "--cursor", "--yes");
        assert.equal(examine(me).Cursor.status, "ok");
      }
    });

    test("an unusable store and unreadable settings are problems", () => {
      const files = { file: "", ".codex/config.toml": "[", ...cursorWith({ command, args, env: { JACOBIAN_STATE_DIR: "file/other" } }) };
      const { status, stdout } = user(way, files).run("doctor", "--state-dir", "file/state");
      assert.equal(status, 1);
      assert.match(stdout, /PROBLEM +Store +cannot use the store at file\/state.*\n +Choose another folder/);
      assert.match(stdout, /PROBLEM +Codex .*not valid TOML/);
      assert.match(stdout, /PROBLEM +Cursor +cannot use the store at file\/other/);
    });
  });
}
