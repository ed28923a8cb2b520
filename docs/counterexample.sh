#!/usr/bin/env bash
# Checks a counterexample to the Jacobian conjecture, and replays the evidence in a process with no store.
set -euo pipefail
cd "$(dirname "$0")"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

jacobian() {
  printf '\n> jacobian %s\n' "${*//$scratch\//}"
  if [ -n "${JACOBIAN_BINARY:-}" ]; then "$JACOBIAN_BINARY" "$@"; else cargo run --quiet --release --locked -- "$@"; fi
}
[ -n "${JACOBIAN_BINARY:-}" ] || cargo build --release --locked

export JACOBIAN_STATE_DIR="$scratch/state"
jacobian invoke polynomial_map.decide.keller @counterexample.json --verify
# Exit status 1 means FALSE.
jacobian invoke polynomial_map.collision.verify @counterexample.json \
  'points=(0,0,-1/4),(1,-3/2,13/2),(-1,3/2,13/2)' --evidence "$scratch/evidence.json" || [ $? -eq 1 ]

rm -r "$JACOBIAN_STATE_DIR"
jacobian replay "$scratch/evidence.json"
