// The installer, into a scratch root, with systemd's own checks and a real Caddy on loopback.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { request } from "node:https";
import { createServer } from "node:net";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { binary, endless, root as checkout, scratch } from "../e2e/support.js";
import { exchange, gcd, JSON_HEADERS, started, toolCall, until } from "./support.js";

const UNIT = "etc/systemd/system/jacobian.service";
const run = (program, words, options) => spawnSync(program, words, { encoding: "utf8", ...options });
const install = (root, words, options) => run(join(checkout, "native/deploy/install.sh"), ["--binary", binary, "--root", root, ...words], options);
const read = (root, path) => readFileSync(join(root, path), "utf8");

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return String(port);
}

/** The unit's own command, with its paths under the root. */
function service(context, root) {
  const words = read(root, UNIT).match(/^ExecStart=(.*) \$JACOBIAN_OPTIONS$/m)[1].split(" ");
  return started(context, words.map((word) => (word.startsWith("/") ? join(root, word) : word)));
}

function assertSystemdAccepts(root) {
  // systemd looks for its own targets under the root too.
  cpSync("/lib/systemd/system", join(root, "lib/systemd/system"), { recursive: true, verbatimSymlinks: true, filter: (path) => /system$|\.(target|slice)$/.test(path) });
  const verified = run("systemd-analyze", ["verify", `--root=${root}`, "--recursive-errors=no", join(root, UNIT)]);
  assert.deepEqual([verified.status, verified.stdout + verified.stderr], [0, ""]);
  const exposure = run("systemd-analyze", ["security", "--offline=true", "--threshold=15", `--root=${root}`, join(root, UNIT)]);
  assert.equal(exposure.status, 0, exposure.stdout + exposure.stderr);
}

test("help, a dry run and a bad option change nothing", () => {
  const root = scratch();
  assert.match(install(root, ["--help"]).stdout, /--dry-run/);
  const { status, stdout, stderr } = install(root, ["--domain=math.test", "--dry-run"]);
  assert.deepEqual([status, stdout], [0, ""]);
  assert.match(stderr, /ExecStart=.* --host math.test [^]*reverse_proxy 127.0.0.1:8765/);
  const bad = [["--domain", "a.test {"], ["--domain", "https://a.test"], ["--domain", "a.test", "--funnel"], ["--port", "80"], ["--port"], ["--subject", "a b"], ["--binary", "/bin/true"], ["--what"]];
  for (const words of bad) assert.equal(install(root, words).status, 2, words.join(" "));
  assert.deepEqual(readdirSync(root), []);
});

test("for localhost it prints one token once, and keeps the operator's state", async (context) => {
  const [root, port] = [scratch(), await freePort()];
  const first = install(root, ["--port", port]);
  assert.match(first.stdout, /^jacobian_\w+\n$/, first.stderr);
  assert.equal(statSync(join(root, "var/lib/jacobian")).mode & 0o777, 0o700);
  assertSystemdAccepts(root);
  assert.equal(run("systemd-sysusers", [`--root=${root}`]).status, 0);
  assert.match(read(root, "etc/passwd"), /^jacobian:/m);
  writeFileSync(join(root, "etc/jacobian/policy.toml"), 'revoke = ["integer.gcd"]');
  const again = install(root, ["--port", port]);
  assert.deepEqual([again.status, again.stdout], [0, ""]);
  const { url } = await service(context, root);
  const headers = { authorization: `Bearer ${first.stdout.trim()}` };
  assert.match((await exchange(url, { headers, body: toolCall("capability_invoke", gcd(84, "VERIFY")) })).text, /has revoked/);
});

test("for a domain, Caddy serves it over TLS beside the operator's own settings", async (context) => {
  const [root, port, tlsPort] = [scratch(), await freePort(), await freePort()];
  const caddyfile = join(root, "etc/caddy/Caddyfile");
  // Its own authority, no listener but one on loopback, and no change to this machine's trust.
  const own = `{\nadmin off\nlocal_certs\nskip_install_trust\nauto_https disable_redirects\ndefault_bind 127.0.0.1\nhttps_port ${tlsPort}\n}`;
  mkdirSync(join(root, "etc/caddy"), { recursive: true });
  writeFileSync(caddyfile, own);
  const token = install(root, ["--domain", "math.test", "--port", port]).stdout.trim();
  install(root, ["--domain", "math.test", "--port", port]);
  assert.equal(readFileSync(caddyfile, "utf8"), `${own}\nimport jacobian.caddy*\n`);
  assertSystemdAccepts(root);
  const server = await service(context, root);
  const env = { ...process.env, HOME: root, XDG_DATA_HOME: root, XDG_CONFIG_HOME: root };
  const caddy = spawn("caddy", ["run", "--config", caddyfile], { env, stdio: "ignore" });
  context.after(() => caddy.kill("SIGKILL"));
  const authority = "caddy/pki/authorities/local/root.crt";
  await until(() => existsSync(join(root, authority)));
  const address = (path) => `https://127.0.0.1:${tlsPort}${path}`;
  const tls = (headers) => ({ send: request, ca: read(root, authority), servername: "math.test", headers: { host: "math.test", ...JSON_HEADERS, ...headers } });
  await until(() => exchange(address("/health"), { method: "GET", ...tls() }).then(({ status }) => status === 200, () => false));
  const body = toolCall("capability_invoke", gcd(84, "VERIFY"));
  const authorization = `Bearer ${token}`;
  assert.equal((await exchange(address("/mcp"), { body, ...tls() })).status, 401);
  assert.equal((await exchange(address("/mcp"), { body, ...tls({ authorization, origin: "https://other.test" }) })).status, 403);
  assert.match((await exchange(address("/mcp"), { body, ...tls({ authorization }) })).text, /"level":"VERIFIED"/);

  // Progress arrives while the call runs, and closing the stream reaches the server.
  const slow = toolCall("capability_invoke", endless);
  slow.params._meta = { progressToken: 1 };
  const [response] = await once(request(address("/mcp"), { method: "POST", ...tls({ authorization }) }).end(JSON.stringify(slow)), "response");
  assert.match(String(await once(response, "data")), /notifications\/progress/);
  response.destroy();
  await server.logged(({ status }) => status === "CANCELLED");

  install(root, ["--port", port]);
  const adapted = run("caddy", ["adapt", "--config", caddyfile], { env });
  assert.deepEqual([adapted.status, adapted.stdout.includes("math.test")], [0, false]);
});

test("for Funnel it takes the machine's name, from a stand-in for tailscale", async (context) => {
  const [root, tools, port] = [scratch(), scratch(), await freePort()];
  const status = JSON.stringify({ Self: { DNSName: "box.tail1234.ts.net." } }, null, 2);
  writeFileSync(join(tools, "tailscale"), `#!/bin/sh\n[ "$1" = status ] && echo '${status}'\n`, { mode: 0o755 });
  const options = { env: { ...process.env, PATH: tools + delimiter + process.env.PATH } };
  const plan = run(join(checkout, "native/deploy/install.sh"), ["--binary", binary, "--funnel", "--dry-run"], options);
  assert.match(plan.stderr, /\+ systemctl restart jacobian.service\n[^]*\+ tailscale funnel --bg --yes http:\/\/127.0.0.1:8765\n/);
  assert.match(install(root, ["--funnel", "--port", port], options).stderr, /https:\/\/box.tail1234.ts.net\/mcp/);
  assertSystemdAccepts(root);
  const { url } = await service(context, root);
  assert.equal((await exchange(new URL("/health", url), { method: "GET", headers: { host: "box.tail1234.ts.net" } })).status, 200);
});
