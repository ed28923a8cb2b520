// The first message is the compiled module. From then on the module itself answers.

import { initSync, serve } from "./jacobian.js";

self.onmessage = ({ data }) => {
  initSync({ module: data });
  serve();
};

// The page hears of errors only, and must hear of every crash.
self.onunhandledrejection = ({ reason }) => reportError(reason);
