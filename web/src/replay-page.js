// replay.html. A page opened from disk may load no other file, so the build puts the Worker and the checker inside it.

import { byId } from "./dom.js";
import { Engine } from "./engine.js";
import { replayView } from "./replay.js";
import { offerThemes } from "./theme.js";

async function compileChecker() {
  const packed = Uint8Array.from(atob(byId("checker").textContent), (character) => character.charCodeAt(0));
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

const workerUrl = URL.createObjectURL(new Blob([byId("worker").textContent], { type: "text/javascript" }));
const checker = new Engine(() => new Worker(workerUrl), compileChecker());
const contents = "This one file holds Jacobian's checker and no solver. It works from disk, with no network.";

offerThemes();
byId("view").append(replayView(checker, () => {}, contents).node);
