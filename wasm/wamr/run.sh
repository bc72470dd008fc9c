#!/usr/bin/env bash
# Builds the WAMR host if need be, and runs it with these arguments.
set -euo pipefail
here=$(dirname "$0")
"$here/build.sh"
exec "$here/../../build/wamr/twiddle-wamr" "$@"
