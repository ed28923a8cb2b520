// The playground: starts the kernel, and shows the view that the address names.

import { CatalogList } from "./catalog.js";
import { byId, html } from "./dom.js";
import { ClaimEditor } from "./editor.js";
import { Engine } from "./engine.js";
import { loadCatalog } from "./kernel.js";
import { landingView } from "./landing.js";
import { replayView } from "./replay.js";
import { readFragment } from "./share.js";
import { shortened } from "./text.js";
import { offerThemes } from "./theme.js";
import { notice } from "./verdict.js";
import { Workbench } from "./workbench.js";

const module = WebAssembly.compileStreaming(fetch("jacobian.wasm"));
// A call holds its Worker until it ends, so the catalog, the editor and replaying have their own.
const [guide, runner, decider, checker] = [0, 1, 2, 3].map(() => new Engine(() => new Worker("worker.js"), module));

const editor = new ClaimEditor(guide, decider);
const landing = landingView(guide, editor);
const offline = html("a", { href: "replay.html", download: "replay.html" }, "replay.html");
const footnote = html(
  "span",
  {},
  "To check with no site at all, save ",
  offline,
  ": one file that holds only the checker.",
);
const replay = replayView(checker, () => (location.hash = "replay"), footnote);
// The landing page's results come first, unless the address asks for something else.
const catalog = (location.hash ? Promise.resolve() : landing.checked).then(() => loadCatalog(guide));
const list = catalog.then((capabilities) => new CatalogList(capabilities, guide));

/**
 * @param {string} title
 * @param {string} message
 * @returns {View}
 */
function apology(title, message) {
  return { title, node: html("div", {}, html("h1", {}, title), notice(message)) };
}

/**
 * @param {ReturnType<typeof readFragment>} link
 * @returns {Promise<() => View>}
 */
async function viewFor({ name, ...call }) {
  if (name === "" || name === "catalog") return () => landing;
  if (name === "claim") {
    return () => {
      if (call.texts?.claim) editor.run(call.texts.claim);
      return landing;
    };
  }
  if (name === "replay") return () => replay;
  const capabilities = await catalog;
  const capability = capabilities.find(({ capability_id }) => capability_id === name);
  if (capability) return () => new Workbench(capability, capabilities, runner, call);
  return () => apology("No such capability", `The catalog has no \`${shortened(name, 80)}\`. Try a search.`);
}

/** @type {View | undefined} */
let shown;

async function route() {
  const address = location.hash;
  const link = readFragment(address);
  const make = await viewFor(link).catch((error) => () => apology("The kernel did not start", error.message));
  if (address !== location.hash) return;
  const isFirst = !shown;
  shown?.leave?.();
  shown = make();
  document.title = `${shown.title} · Jacobian`;
  document.body.dataset.view = link.name;
  byId("view").replaceChildren(shown.node);
  scrollTo(0, 0);
  if (!isFirst) byId(link.name === "catalog" ? "query" : "view").focus({ preventScroll: true });
  (await list).mark(link.name);
}

addEventListener("hashchange", route);
addEventListener("keydown", (event) => {
  if (event.key !== "/" || (event.target instanceof Element && event.target.matches("input, textarea, select"))) return;
  event.preventDefault();
  byId("query").focus();
});
byId("skip").addEventListener("click", () => byId("view").focus());
offerThemes();
route();
