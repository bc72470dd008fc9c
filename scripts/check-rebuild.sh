#!/usr/bin/env bash
# Fails if building from the sources gives anything but the committed files.
set -euo pipefail
cd "$(dirname "$0")/.."

npm run -s rebuild >/dev/null
differences=$(git status --porcelain -- wasm/prebuilt native)
if [ -n "$differences" ]; then
  printf 'After a rebuild, these differ from what is committed:\n%s\n' "$differences" >&2
  exit 1
fi
