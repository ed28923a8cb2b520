# shellcheck shell=bash
# Installs the fonts and the file server. Sourced from the top of the checkout.

if ! command -v npm >/dev/null; then
  echo "Missing: Node.js 20 or later, with npm." >&2
  exit 2
fi
if [ ! web/node_modules/.package-lock.json -nt web/package-lock.json ]; then
  npm ci --prefix web --silent --no-audit --no-fund
fi
