// Puts the site together from web/src and the built wasm modules.
// usage: node assemble.js FOLDER

import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

const site = process.argv[2];
const inCheckout = (/** @type {string[]} */ ...parts) =>
  join(fileURLToPath(new URL("../..", import.meta.url)), ...parts);
const source = (/** @type {string} */ name) => readFileSync(inCheckout("web/src", name), "utf8");
const gzipped = (/** @type {string} */ path) => gzipSync(readFileSync(path), { level: 9 });

const SHARED_STYLES = ["base.css", "result.css"];
const IMPORT = /^import [^;]* from "\.\/(.*)";\n/gm;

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

function copyFonts() {
  for (const [, file, family, weight] of source("fonts.css").matchAll(/fonts\/((.*)-latin-(\w+)-normal\.woff2)/g)) {
    const home = inCheckout("web/node_modules", weight === "wght" ? "@fontsource-variable" : "@fontsource", family);
    copyFileSync(join(home, "files", file), join(site, "fonts", file));
    copyFileSync(join(home, "LICENSE"), join(site, "fonts", `${family}.LICENSE.txt`));
  }
}

/** @param {string} variant of the wasm build */
function workerScript(variant) {
  const bindings = readFileSync(inCheckout("wasm/pkg", variant, "jacobian.js"), "utf8");
  return joined("worker.js", (name) => (name === "jacobian.js" ? bindings : source(name)));
}

/** Few files, since every request delays the first result. */
function writePlayground() {
  const kernel = inCheckout("wasm/pkg/kernel/jacobian_bg.wasm");
  const files = {
    "index.html": source("index.html"),
    "icon.svg": source("icon.svg"),
    "style.css": ["fonts.css", ...SHARED_STYLES, "playground.css", "editor.css"].map(source).join("\n"),
    "main.js": joined("main.js", source),
    "worker.js": workerScript("kernel"),
    "counterexample.json": readFileSync(inCheckout("docs/counterexample.json")),
    "jacobian.wasm": readFileSync(kernel),
    "jacobian.wasm.gz": gzipped(kernel),
  };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(site, name), content);
}

function writeReplayPage() {
  const checker = gzipped(inCheckout("wasm/pkg/replay/jacobian_bg.wasm")).toString("base64");
  const [script, style] = [joined("replay-page.js", source), SHARED_STYLES.map(source).join("\n")];
  const hash = (/** @type {string} */ text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  const allowed = `script-src ${hash(script)} 'wasm-unsafe-eval'; style-src ${hash(style)}; worker-src blob:; img-src data:`;
  /** @type {Record<string, string>} What takes the place of each `<!-- part -->`. */
  const parts = {
    policy: `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; ${allowed}" />`,
    style: `<style>${style}</style>`,
    scripts: [
      `<script type="module">${script}</script>`,
      `<script id="worker" type="text/plain">${workerScript("replay")}</script>`,
      `<script id="checker" type="text/plain">${checker}</script>`,
    ].join("\n"),
  };
  const page = source("replay.html").replace(/<!-- (\w+) -->/g, (_, part) => parts[part]);
  writeFileSync(join(site, "replay.html"), page);
}

mkdirSync(join(site, "fonts"), { recursive: true });
writePlayground();
writeReplayPage();
copyFonts();
