// Puts the site together from web/src and the built wasm modules.
// usage: node assemble.js FOLDER

import { createHash } from "node:crypto";
import { copyFileSync, cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

const site = process.argv[2];
const inCheckout = (/** @type {string[]} */ ...parts) =>
  join(fileURLToPath(new URL("../..", import.meta.url)), ...parts);
const source = (/** @type {string} */ name) => readFileSync(inCheckout("web/src", name), "utf8");
const gzipped = (/** @type {string} */ path) => gzipSync(readFileSync(path), { level: 9 });

const IMPORT = /^import .* from "\.\/(.*)";\n/gm;

/**
 * A module and all that it imports, each after its own imports.
 * @param {string} name
 * @param {(name: string) => string} read
 * @returns {string[]}
 */
function withImports(name, read) {
  const imported = [...read(name).matchAll(IMPORT)].flatMap(([, other]) => withImports(other, read));
  return [...new Set([...imported, name])];
}

/**
 * The modules as one readable script. They share a scope there, so their top-level names must differ.
 * @param {string} entry
 * @param {(name: string) => string} read
 */
function joined(entry, read) {
  const bare = (/** @type {string} */ name) =>
    read(name)
      .replace(IMPORT, "")
      .replace(/^export (\{.*\};?)?/gm, "");
  const script = `"use strict";\n${withImports(entry, read).map(bare).join("\n")}`;
  const names = [...script.matchAll(/^(?:async )?function (\w+)/gm)].map(([, name]) => name);
  const repeated = names.find((name, index) => names.indexOf(name) !== index);
  if (repeated) throw new Error(`Two modules of ${entry} declare ${repeated}.`);
  return script;
}

/**
 * @param {string} name
 * @param {Record<string, string>} parts what takes the place of each `<!-- part -->`
 */
function writePage(name, parts) {
  writeFileSync(
    join(site, name),
    source(name).replace(/<!-- (\w+) -->/g, (_, part) => parts[part]),
  );
}

function copyFonts() {
  mkdirSync(join(site, "fonts"));
  for (const [, file, family, weight] of source("fonts.css").matchAll(/fonts\/((.*)-latin-(\w+)-normal\.woff2)/g)) {
    const home = inCheckout("web/node_modules", weight === "wght" ? "@fontsource-variable" : "@fontsource", family);
    copyFileSync(join(home, "files", file), join(site, "fonts", file));
    copyFileSync(join(home, "LICENSE"), join(site, "fonts", `${family}.LICENSE.txt`));
  }
}

function writePlayground() {
  const isServed = (/** @type {string} */ path) => !/\.d\.ts$|^replay-page\.js$/.test(basename(path));
  cpSync(inCheckout("web/src"), site, { recursive: true, filter: isServed });
  copyFileSync(inCheckout("docs/counterexample.json"), join(site, "counterexample.json"));
  copyFileSync(inCheckout("wasm/pkg/kernel/jacobian.js"), join(site, "jacobian.js"));
  copyFileSync(inCheckout("wasm/pkg/kernel/jacobian_bg.wasm"), join(site, "jacobian.wasm"));
  writeFileSync(join(site, "jacobian.wasm.gz"), gzipped(join(site, "jacobian.wasm")));
  // Named in the page, the modules load side by side, and not one level of imports at a time.
  const preloads = withImports("main.js", source).map((name) => `<link rel="modulepreload" href="${name}" />`);
  writePage("index.html", { modules: preloads.join("\n    ") });
}

function writeReplayPage() {
  const bindings = readFileSync(inCheckout("wasm/pkg/replay/jacobian.js"), "utf8");
  const worker = joined("worker.js", (name) => (name === "jacobian.js" ? bindings : source(name)));
  const checker = gzipped(inCheckout("wasm/pkg/replay/jacobian_bg.wasm")).toString("base64");
  const [script, style] = [joined("replay-page.js", source), source("base.css") + source("result.css")];
  const hash = (/** @type {string} */ text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  const allowed = `script-src ${hash(script)} 'wasm-unsafe-eval'; style-src ${hash(style)}; worker-src blob:; img-src data:`;
  writePage("replay.html", {
    policy: `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; ${allowed}" />`,
    style: `<style>${style}</style>`,
    scripts: [
      `<script type="module">${script}</script>`,
      `<script id="worker" type="text/plain">${worker}</script>`,
      `<script id="checker" type="text/plain">${checker}</script>`,
    ].join("\n"),
  });
}

writePlayground();
writeReplayPage();
copyFonts();
