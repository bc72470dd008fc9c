#!/usr/bin/env bash
# Runs a command with the tools of scripts/install-toolchain.sh in reach.
set -euo pipefail

export TWIDDLE_TOOLCHAIN="${TWIDDLE_TOOLCHAIN:-${XDG_CACHE_HOME:-$HOME/.cache}/twiddle-lab}"
# Appended, because Emscripten's folder holds a Node and a Python that must not hide the system's.
export PATH="$PATH:$TWIDDLE_TOOLCHAIN/clang-tools/bin:$TWIDDLE_TOOLCHAIN/linters/bin:$TWIDDLE_TOOLCHAIN/emscripten/bin"
exec "$@"
