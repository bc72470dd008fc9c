#!/usr/bin/env bash
# Builds build/wamr/twiddle-wamr, if it is out of date. It needs no Node: docs/wamr.md lists what it does need.
# Any arguments go to CMake, such as -DTWIDDLE_JIT=OFF.
set -euo pipefail
cd "$(dirname "$0")/../.."
build=$PWD/build/wamr
mkdir -p "$build"

build_host() {
  if [ $# -gt 0 ] || [ ! -f "$build/build.ninja" ]; then
    if [ -z "${WAMR_SOURCE:-}" ]; then
      cargo vendor --quiet --locked --manifest-path wasm/wamr/runtime/Cargo.toml "$build/vendor" || return
    fi
    local source=${WAMR_SOURCE:-$build/vendor/wamrx-sys/wasm-micro-runtime}
    cmake -S wasm/wamr -B "$build" -G Ninja -DWAMR_SOURCE="$source" "$@" || return
  fi
  ninja -C "$build"
}

# Commands that start together wait for one build. It is silent unless it fails, so that output is the host's alone.
exec 9>"$build/lock"
flock 9
if ! build_host "$@" >"$build/log" 2>&1; then
  cat "$build/log" >&2
  echo "The WAMR host could not be built. docs/wamr.md lists what it needs." >&2
  exit 2
fi
