#!/usr/bin/env bash
# Installs Jacobian's HTTP server as a systemd service. See --help, and docs/remote.md.
set -euo pipefail

usage() {
  cat <<'END'
usage: install.sh [--domain NAME | --funnel] [OPTION...]

Installs Jacobian's HTTP server as a hardened systemd service, and prints its first token once.
Run it again to upgrade or to change an option. Tokens, stores and the policy stay.

Where it serves:
  (neither)        this machine only
  --domain NAME    https://NAME/mcp, behind Caddy, which must be installed
  --funnel         this machine's public ts.net name, through Tailscale Funnel, which must be signed in

Options:
  --binary FILE    the native jacobian binary [default: the one on PATH]
  --port PORT      the loopback port [default: 8765]
  --subject NAME   who gets the first token [default: admin]
  --root DIR       only write the files, under DIR: add no user and start nothing
  --dry-run        show each file and command, and change nothing
  -h, --help       show this
END
}

fail() {
  echo "error: $*" >&2
  exit 2
}

here=$(dirname "${BASH_SOURCE[0]}")
binary='' domain='' funnel=false port=8765 subject=admin root='' dry_run=false
while [ $# -gt 0 ]; do
  case $1 in
    --binary=* | --domain=* | --port=* | --subject=* | --root=*) set -- "${1%%=*}" "${1#*=}" "${@:2}" && continue ;;
    --binary | --domain | --port | --subject | --root)
      [ -n "${2:-}" ] || fail "$1 needs a value"
      printf -v "${1#--}" %s "$2"
      shift
      ;;
    --funnel) funnel=true ;;
    --dry-run) dry_run=true ;;
    -h | --help) usage && exit ;;
    *) fail "there is no option $1. See --help." ;;
  esac
  shift
done

program=/usr/local/bin/jacobian
state=/var/lib/jacobian
site=/etc/caddy/jacobian.caddy
caddyfile=/etc/caddy/Caddyfile

is_live() { [ -z "$root" ]; }
need() { command -v "$1" >/dev/null || fail "$1 is not installed"; }

# These go into a unit and a Caddyfile, where a space or a brace would be syntax.
is_host_name() { [[ $1 =~ ^([a-zA-Z0-9]([a-zA-Z0-9-]*[a-zA-Z0-9])?\.)*[a-zA-Z]([a-zA-Z0-9-]*[a-zA-Z0-9])?$ ]]; }

check_request() {
  [[ $port =~ ^[1-9][0-9]{3,4}$ && $port -ge 1024 && $port -le 65535 ]] || fail "--port takes a number from 1024 to 65535"
  [[ $subject =~ ^[a-z0-9]([a-z0-9._@-]{0,62}[a-z0-9])?$ ]] ||
    fail "--subject takes lower-case letters and digits, with . _ @ or - between them"
  [ -z "$domain" ] || ! $funnel || fail "choose --domain or --funnel, not both"
  [ -z "$domain" ] || is_host_name "$domain" || fail "--domain takes a bare name, such as math.example.org"
  binary=${binary:-$(command -v jacobian)} || fail "jacobian is not on PATH. Name it with --binary."
  [ "$(head -c 4 -- "$binary" 2>/dev/null | tr -d '\0')" = $'\x7fELF' ] ||
    fail "$binary is not the native binary. Build it with \`cargo build --release\`, and name it with --binary."
  binary=$(realpath -- "$binary")
  [[ $("$binary" mcp --help) == *--http* ]] || fail "$binary cannot serve HTTP. Use a later Jacobian."
  if is_live && ! $dry_run; then
    [ "$(id -u)" -eq 0 ] || fail "run this as root, or see what it would do with --dry-run"
    [ -d /run/systemd/system ] || fail "systemd is not running this machine"
    need runuser
    [ -z "$domain" ] || need caddy
  fi
}

funnel_name() {
  tailscale status --json --peers=false | sed -n 's/.*"DNSName": *"\([^"]*\)\.".*/\1/p' | sed -n 1p
}

# Everything but the token goes to standard error.
run() {
  echo "+ ${*@Q}" | sed -E "s/'([a-zA-Z0-9_.\/:=-]+)'/\1/g" >&2
  $dry_run || "$@" >&2
}

# usage: place PATH   Writes standard input there in one step.
place() {
  echo "+ write $root$1" >&2
  if $dry_run; then
    sed 's/^/    /' >&2
  else
    install -D -m 644 /dev/stdin "$root$1.new"
    mv -f "$root$1.new" "$root$1"
  fi
}

filled() { sed -e "s/@PORT@/$port/" -e "s/@NAME@/$name/" -e "s/ @HOST@/${name:+ --host $name}/" "$here/$1"; }

as_service() {
  if is_live; then runuser -u jacobian -- "$@"; else "$@"; fi
}

install_service() {
  # A new file takes the name, since a running program's own cannot be written.
  run install -D -m 755 "$binary" "$root$program.new"
  run mv -f "$root$program.new" "$root$program"
  # The service cannot write there, and a new release may need a new worker.
  if [ -d "$root/opt/jacobian/provers/lean" ]; then
    run env JACOBIAN_PROVER_DIR="$root/opt/jacobian/provers" "$root$program" prover install lean
  fi
  place /etc/sysusers.d/jacobian.conf <<<"u jacobian - \"Jacobian MCP server\" $state"
  filled jacobian.service | place /etc/systemd/system/jacobian.service
  [ -e "$root/etc/jacobian/policy.toml" ] || place /etc/jacobian/policy.toml <"$here/policy.toml"
  run install -d -m 700 "$root$state"
  if is_live; then
    run systemd-sysusers /etc/sysusers.d/jacobian.conf
    run chown jacobian: "$state"
    run systemctl daemon-reload
    run systemctl enable jacobian.service
    run systemctl restart jacobian.service
    run wait_until_healthy
  fi
}

wait_until_healthy() {
  for _ in {1..50}; do
    sleep 0.2
    systemctl is-active --quiet jacobian.service || continue
    if (exec 3<>"/dev/tcp/127.0.0.1/$port" && printf 'GET /health HTTP/1.0\r\nHost: localhost\r\n\r\n' >&3 &&
      timeout 2 grep -q '"status":"ok"' <&3) 2>/dev/null; then return; fi
  done
  fail "the service did not start. See \`journalctl -u jacobian\`."
}

# The operator's other sites stay as they are, and a pattern lets the site's file be removed later.
install_site() {
  local import="import ${site##*/}*" sites
  filled jacobian.caddy | place "$site"
  if ! grep -qsxF "$import" "$root$caddyfile"; then
    sites=$([ ! -e "$root$caddyfile" ] || cat "$root$caddyfile")
    echo "+ append \"$import\" to $root$caddyfile" >&2
    $dry_run || printf '%s\n' ${sites:+""} "$import" >>"$root$caddyfile"
  fi
  if is_live; then
    run runuser -u caddy -- caddy validate --config "$caddyfile" --adapter caddyfile || {
      rm -f "$site"
      fail "Caddy refuses its configuration, so the site was taken out again"
    }
    run systemctl enable caddy.service
    run systemctl reload-or-restart caddy.service
  fi
}

# A site left from an earlier run would keep the server public.
remove_site() {
  [ -e "$root$site" ] || return 0
  run rm "$root$site"
  ! is_live || run systemctl try-reload-or-restart caddy.service
}

# The folder outlasts its tokens, so revoking them all does not make the next run add one.
add_first_token() {
  if [ -e "$root$state/tokens" ]; then
    echo "The tokens stay as they are. \`jacobian token add SUBJECT --state-dir $state\` makes another." >&2
  elif $dry_run; then
    echo "+ $program token add $subject --state-dir $state" >&2
  else
    echo "The token for $subject, which is not shown again:" >&2
    as_service env -u JACOBIAN_POLICY "$root$program" token add "$subject" --state-dir "$root$state"
  fi
}

check_request
[ -z "$root" ] || root=$(realpath -m -- "$root")
[ "$root" != / ] || fail "--root / would skip the service's user. Leave --root out."
umask 022
name=$domain
if $funnel; then
  need tailscale
  name=$(funnel_name) || name=''
  is_host_name "$name" || fail "Tailscale gives this machine no name. Run \`tailscale up\`, with MagicDNS on."
fi

install_service
if [ -n "$domain" ]; then install_site; else remove_site; fi
if $funnel && is_live; then run tailscale funnel --bg --yes "http://127.0.0.1:$port"; fi
add_first_token
if [ -n "$name" ]; then url="https://$name/mcp"; else url="http://127.0.0.1:$port/mcp"; fi
echo "Clients call $url with the header \"Authorization: Bearer TOKEN\"." >&2
