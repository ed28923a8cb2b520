import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { chmodSync, lstatSync, mkdirSync, statSync, symlinkSync } from "node:fs";
import { describe, test } from "node:test";
import { bothWays, launcher, user } from "./support.js";

const desktop = `${process.platform === "darwin" ? "Library/Application Support" : ".config"}/Claude/claude_desktop_config.json`;
const steps = ({ stdout }) => JSON.parse(stdout).steps;

const lived = {
  ".claude.json": '{\n  "numStartups": 12345678901234567890,\n  "mcpServers": {\n    "other": { "command": "é" }\n  },\n  "z": 1.50\n}',
  ".codex/config.toml": '# mine\nmodel = "m"  # why\n\n[mcp_servers.other]\ncommand = \'x\'\n\n[tui]\na = 1\n# b = 2\n',
  ".codex/AGENTS.md": "# Rules\n\nBe brief.\n",
  ".cursor/mcp.json": '\ufeff{\r\n\t"mcpServers": {\r\n\t\t"other": {}\r\n\t}\r\n}\r\n',
  ".gemini/settings.json": '{\n    // theme\n    "ui": {}, /* kept */\n    "mcpServers": {\n        "other": {} // last\n    }\n}\n',
  ".gemini/GEMINI.md": "Be kind.\r\n",
  ".config/opencode/opencode.jsonc": '{\n  // mine\n  "mcp": {\n    "other": { "type": "remote" },\n  },\n}\n',
};

for (const way of bothWays) {
  const [command, ...args] = way.server;
  const table = `[mcp_servers.jacobian]\ncommand = "${command}"\nargs = [${args.map((word) => `"${word}"`).join(", ")}]\n`;

  describe(`setup, ${way.name}`, () => {
    test("writes each client's own format, with the cue, and a second run changes nothing", () => {
      const me = user(way);
      assert.equal(me.run("setup", "--all", "--yes").status, 0);
      const typed = { mcpServers: { jacobian: { type: "stdio", command, args } } };
      const plain = { mcpServers: { jacobian: { command, args } } };
      assert.deepEqual([".claude.json", ".cursor/mcp.json", desktop, ".gemini/settings.json"].map(me.json), [typed, typed, plain, plain]);
      assert.deepEqual(me.json(".config/opencode/opencode.json"), { mcp: { jacobian: { type: "local", command: way.server } } });
      assert.equal(me.read(".codex/config.toml"), table);
      for (const file of [".claude/rules/jacobian.md", ".codex/AGENTS.md", ".gemini/GEMINI.md"]) assert.match(me.read(file), /^Whenever .* VERIFY .*\n$/);
      for (const folder of [".cursor", ".config/opencode"]) {
        assert.match(me.read(`${folder}/skills/jacobian/SKILL.md`), /^---\nname: jacobian\ndescription: Whenever [^:#]*\n---\n/);
      }
      assert.equal(statSync(me.path(".claude.json")).mode & 0o777, 0o600);
      const inodes = () => Object.keys(me.contents()).map((name) => statSync(me.path(name)).ino);
      const before = inodes();
      assert.match(me.run("setup", "--all", "--yes").stdout, /Nothing to change/);
      assert.deepEqual([before.length, inodes()], [11, before]);
    });

    test("keeps every other byte, and --remove gives the files back", () => {
      const me = user(way, lived);
      assert.equal(me.run("setup", "--yes").status, 0);
      assert.equal(me.read(".codex/config.toml"), `${lived[".codex/config.toml"]}\n${table}`);
      for (const name of Object.keys(lived)) assert.match(me.read(name), /jacobian/);
      assert.doesNotMatch(me.read(".cursor/mcp.json") + me.read(".gemini/GEMINI.md"), /[^\r]\n/);
      assert.equal(me.run("setup", "--remove", "--yes").status, 0);
      assert.deepEqual(me.contents(), lived);
    });

    test("takes TOML in each of its spellings", () => {
      const spellings = [
        'a = 1\r\n\r\n[b]\r\nc = """\r\nd"""\r\n',
        "# only a comment\n",
        'mcp_servers.other.command = "x"\n',
        'mcp_servers = { other = { command = "x" }}\n',
        '[mcp_servers]\nother = { command = "x" }\n',
      ];
      for (const text of spellings) {
        const me = user(way, { ".codex/config.toml": text });
        assert.equal(me.run("setup", "--yes").status, 0, text);
        assert.equal(steps(me.run("setup", "--dry-run", "--json"))[0].action, "none", text);
        me.run("setup", "--remove", "--yes");
        assert.deepEqual(me.contents(), { ".codex/config.toml": text });
      }
    });

    test("updates an entry's command, and keeps the user's own fields", () => {
      const me = user(way, {
        ".codex/config.toml": '[mcp_servers.jacobian] # ours\ncommand = "/old" # path\ntool_timeout_sec = 200\n[mcp_servers.jacobian.env]\nA = "b"\n',
        ".gemini/settings.json": '{"mcpServers": {"jacobian": {"command": "/old", "args": [], "trust": true}}}',
      });
      assert.match(me.run("setup", "--yes").stdout, /update the server in .*config.toml, which now runs \/old/);
      assert.match(me.read(".codex/config.toml"), /^\[mcp_servers.jacobian\] # ours\ncommand = "\/.+" # path\ntool_timeout_sec = 200\nargs = .*\n\[.*env\]\nA = "b"\n$/);
      assert.deepEqual(me.json(".gemini/settings.json").mcpServers.jacobian, { command, args, trust: true });
      me.run("setup", "--remove", "--yes");
      assert.equal(me.read(".codex/config.toml"), "");
    });

    test("leaves alone what it cannot read, says why, and does the rest", () => {
      const broken = [
        [".cursor/mcp.json", '{\n"mcpServers": {"a": {} "b": {}}}', /not valid JSON.* line 2/],
        [".cursor/mcp.json", "[]", /JSON object/],
        [".cursor/mcp.json", '{"mcpServers": []}', /`mcpServers` is not an object/],
        [".cursor/mcp.json", '{"mcpServers": {}, "mcpServers": {}}', /`mcpServers` twice/],
        [".cursor/mcp.json", '{"mcpServers": {"jacobian": {"url": "x"}}}', /remote server/],
        [".cursor/mcp.json", Buffer.from("{}", "utf16le").toString(), /not UTF-8/],
        [".codex/config.toml", 'a = 1\nkey = "secret\n', /not valid TOML.* line 2$/],
        [".codex/config.toml", "[[mcp_servers]]\n", /not a table/],
      ];
      for (const [name, text, reason] of broken) {
        const me = user(way, { [name]: text, ".gemini/settings.json": "" });
        const outcome = me.run("setup", "--yes", "--json");
        assert.match(steps(outcome)[0].reason, reason);
        assert.equal(outcome.status, 2);
        assert.deepEqual(Object.keys(me.contents()).sort(), [name, ".gemini/GEMINI.md", ".gemini/settings.json"]);
        assert.equal(me.read(name), text);
      }
    });

    test("keeps links and modes, and respects a read-only file", () => {
      const me = user(way, { "dotfiles/claude.json": "{}", ".gemini/settings.json": "{}" });
      chmodSync(me.path("dotfiles/claude.json"), 0o664);
      chmodSync(me.path(".gemini/settings.json"), 0o444);
      mkdirSync(me.path(".cursor"));
      symlinkSync("dotfiles/claude.json", me.path(".claude.json"));
      symlinkSync("../dotfiles/not-yet.json", me.path(".cursor/mcp.json"));
      const { status, stdout } = me.run("setup", "--yes");
      assert.match(stdout, /settings.json alone: .*read-only/);
      assert.deepEqual([status, me.read(".gemini/settings.json"), me.contents()[".gemini/GEMINI.md"]], [2, "{}", undefined]);
      assert.ok([".claude.json", ".cursor/mcp.json"].every((name) => lstatSync(me.path(name)).isSymbolicLink()));
      assert.ok(["dotfiles/claude.json", "dotfiles/not-yet.json"].every((name) => me.json(name).mcpServers.jacobian));
      assert.equal(statSync(me.path("dotfiles/claude.json")).mode & 0o777, 0o664);
    });

    test("finds clients by folder or program, and changes nothing unasked", () => {
      assert.match(user(way).run("setup", "--yes").stderr, /found no MCP client.*--claude/);
      const files = { ".cursor/argv.json": "{}", "bin/codex": "" };
      const me = user(way, files);
      const clients = (...flags) => steps(me.run("setup", "--dry-run", "--yes", "--no-cue", "--json", ...flags)).map((step) => step.client);
      assert.deepEqual([clients(), clients("--gemini", "--claude")], [["Codex", "Cursor"], ["Claude Code", "Gemini CLI"]]);
      const { status, stdout, stderr } = me.run("setup");
      assert.match(stdout + stderr, /Codex +add the server to .*config.toml[^]*Add --yes/);
      assert.deepEqual([status, me.contents()], [2, files]);
    });

    test("asks at a terminal, first about the plan and then about the cue", () => {
      const answered = (input) => {
        const me = user(way);
        const script = "import pty, sys; pty.spawn(sys.argv[1:])";
        const env = { ...me.env, PATH: process.env.PATH };
        spawnSync("python3", ["-c", script, way.node, launcher, "setup", "--codex"], { env, input, timeout: 30_000 });
        return Object.keys(me.contents()).sort();
      };
      const [cue, config] = [".codex/AGENTS.md", ".codex/config.toml"];
      assert.deepEqual(["n\n", "\x04", "y\nn\n", "\n\n"].map(answered), [[], [], [config], [cue, config]]);
    });

    test("follows each client's variables, and the file that it really reads", () => {
      const files = { "b/AGENTS.override.md": "Mine.\n", "d/opencode/opencode.json": '{"mcp": {"jacobian": {}}}', "d/opencode/opencode.jsonc": "{}" };
      const me = user(way, files, (home) => ({ CLAUDE_CONFIG_DIR: `${home}/a`, CODEX_HOME: `${home}/b`, GEMINI_CLI_HOME: `${home}/c`, XDG_CONFIG_HOME: `${home}/d` }));
      const planned = steps(me.run("setup", "--claude", "--codex", "--gemini", "--opencode", "--dry-run", "--json"));
      const expected = ["a/.claude.json", "a/rules/jacobian.md", "b/config.toml", "b/AGENTS.override.md", "c/.gemini/settings.json", "c/.gemini/GEMINI.md"];
      assert.deepEqual(planned.map((step) => step.file), [...expected, "d/opencode/opencode.json", "d/opencode/skills/jacobian/SKILL.md"].map(me.path));
    });

    test("spells out a chosen state folder, as text", () => {
      const folder = 'a "b" \\ $c';
      const me = user(way, {}, () => ({ JACOBIAN_STATE_DIR: folder }));
      assert.match(me.run("setup", "--cursor", "--gemini", "--yes").stdout, /Gemini CLI would take the `\$`/);
      assert.deepEqual(me.json(".cursor/mcp.json").mcpServers.jacobian.args, [...args, "--state-dir", me.path(folder)]);
    });

    test("spells out a chosen folder of provers", () => {
      const me = user(way, {}, (home) => ({ JACOBIAN_PROVER_DIR: `${home}/provers` }));
      me.run("setup", "--cursor", "--yes");
      assert.deepEqual(me.json(".cursor/mcp.json").mcpServers.jacobian.args, [...args, "--prover-dir", me.path("provers")]);
    });

    test("a skill of the user's own is neither replaced nor removed", () => {
      const skill = ".cursor/skills/jacobian/SKILL.md";
      const me = user(way, { [skill]: "mine" });
      assert.deepEqual([me.run("setup", "--yes").status, me.run("setup", "--remove", "--yes").status, me.read(skill)], [0, 0, "mine"]);
    });
  });
}
