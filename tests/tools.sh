# shellcheck shell=bash
# Finds or installs what the tests need, in a cache outside the checkout. Sourced from the top of the checkout.

cache="${JACOBIAN_CACHE_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/jacobian-dev}"
target_dir="${CARGO_TARGET_DIR:-$PWD/target}"
export JACOBIAN_BINARY="${JACOBIAN_BINARY:-$target_dir/release/jacobian}"
export PYTHONDONTWRITEBYTECODE=1

missing() {
  echo "Missing: $*" >&2
  exit 2
}

# usage: from_conda_forge NAME PACKAGE...   Leaves the programs in $cache/NAME/bin.
from_conda_forge() {
  local prefix="$cache/$1" manager
  shift
  [ "$(cat "$prefix/.installed" 2>/dev/null)" != "$*" ] || return 0
  manager=$(command -v micromamba || command -v mamba || command -v conda) || return 1
  echo "Installing $* into $prefix" >&2
  rm -rf "$prefix"
  "$manager" create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2 || return 1
  echo "$*" >"$prefix/.installed"
}

# usage: from_debian PACKAGE   Fails on any other system.
from_debian() {
  local as_root=()
  grep -qs '^ID=debian' /etc/os-release || return 1
  [ "$(id -u)" -eq 0 ] || as_root=(sudo --non-interactive)
  echo "Installing Debian's $1" >&2
  "${as_root[@]}" apt-get update --quiet=2 &&
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install --quiet=2 --no-install-recommends "$1" >/dev/null
}

need_node() {
  if ! node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)' 2>/dev/null; then
    from_conda_forge node nodejs=22 || missing "Node.js 20 or later. Install it, or install micromamba."
    PATH="$cache/node/bin:$PATH"
  fi
  if [ ! tests/node_modules/.package-lock.json -nt tests/package-lock.json ]; then
    npm ci --prefix tests --silent --no-audit --no-fund
  fi
}

# usage: need_python NAME REQUIREMENT...   Leaves a virtual environment in $cache/NAME.
need_python() {
  local prefix="$cache/$1" python=${JACOBIAN_PYTHON:-python3}
  shift
  [ "$(cat "$prefix/.installed" 2>/dev/null)" != "$*" ] || return 0
  if ! "$python" -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 10))' 2>/dev/null; then
    from_conda_forge python python=3.12 pip || missing "Python 3.10 or later, with venv. Install it, or install micromamba."
    python="$cache/python/bin/python"
  fi
  echo "Installing $* into $prefix" >&2
  "$python" -m venv --clear "$prefix"
  "$prefix/bin/pip" install --quiet --disable-pip-version-check "$@"
  echo "$*" >"$prefix/.installed"
}

need_python_tests() {
  need_python python-tests maturin pytest sympy numpy networkx
}

need_binary() {
  [ "$JACOBIAN_BINARY" != "$target_dir/release/jacobian" ] || cargo build --quiet --release --locked
}

# The binary and the wasm modules together, since each build leaves a core idle at times.
need_builds() {
  wasm/build kernel replay launcher &
  need_binary
  wait $!
}

# usage: run_each SCRIPT...   Runs them all, and reports each.
run_each() {
  local script started failed=()
  for script in "$@"; do
    echo "== $script"
    started=$SECONDS
    bash -euo pipefail "$script" || failed+=("$script")
    echo "== $script took $((SECONDS - started)) s"
  done
  [ ${#failed[@]} -eq 0 ] || { echo "Failed: ${failed[*]}" >&2 && return 1; }
}

# usage: run_folder FOLDER [NAME...]   Runs the named scripts of a folder, or all of them.
run_folder() {
  local folder=$1
  shift
  [ $# -gt 0 ] || set -- "$folder"/*
  set -- "${@##*/}"
  run_each "${@/#/$folder/}"
}

# usage: need_prover NAME   Installs it as a user would, into the cache. The native build then finds it.
need_prover() {
  export JACOBIAN_PROVER_DIR="$cache/provers"
  [ ! -e "$JACOBIAN_PROVER_DIR/.$1" ] || return 0
  "$JACOBIAN_BINARY" prover install "$1" >&2
  touch "$JACOBIAN_PROVER_DIR/.$1"
}

need_nauty() {
  ! command -v geng >/dev/null || return 0
  from_conda_forge nauty nauty || missing "nauty. Put its geng and labelg on PATH, or install micromamba."
  PATH="$PATH:$cache/nauty/bin"
}

need_polytope_peers() {
  from_conda_forge polytope-peers lrslib cddlib || missing "lrs and cddlib. Install micromamba."
  need_python plain pip
  PATH="$cache/polytope-peers/bin:$cache/plain/bin:$PATH"
}

need_graph_peers() {
  need_python graph-peers networkx igraph
}

need_probability_peers() {
  need_python probability-peers networkx python-flint==0.9.0 graphillion
}

need_algebra_peers() {
  need_python algebra-peers python-flint==0.9.0 cypari sympy==1.14.0
}
