// Serves a folder's files to this machine alone.
// usage: node serve.js FOLDER PORT   where port 0 is any free one

import { createServer } from "node:http";
import process from "node:process";
import sirv from "sirv";

const [folder, port] = process.argv.slice(2);
const server = createServer(sirv(folder, { dev: true, etag: true, gzip: true }));

server.on("error", (error) => {
  console.error(`Cannot serve on port ${port}: ${error.message}. To choose another: web/serve PORT`);
  process.exit(2);
});
server.listen(Number(port), "127.0.0.1", () => {
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  console.log(`The playground is at http://127.0.0.1:${address.port}/`);
});
