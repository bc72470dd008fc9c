#!/usr/bin/env bash
# Installs what rebuilding, the linters and the oracle, WAMR and browser suites need, on Debian 12.
# It needs micromamba on PATH. Running it again installs only what is missing.
set -euo pipefail
cd "$(dirname "$0")"
toolchain=$(./with-toolchain.sh printenv TWIDDLE_TOOLCHAIN)
if ! command -v micromamba >/dev/null; then
  echo 'This needs micromamba on PATH: https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html' >&2
  exit 2
fi

# Debian 12 holds these at arm-none-eabi-gcc 12.2, avr-gcc 5.4, simavr 1.6, QEMU 7.2, Yosys 0.23 and Verilator 5.006.
debian_packages=(
  make gcc python3-venv chromium firefox-esr
  gcc-arm-none-eabi binutils-arm-none-eabi libnewlib-arm-none-eabi qemu-system-arm
  g++ cmake ninja-build libasmjit-dev
  gcc-avr binutils-avr avr-libc libsimavr-dev libelf-dev
  yosys yosys-dev verilator
)
# It only fetches WAMR's source. Debian's plain `cargo` is too old for the lock file.
command -v cargo >/dev/null || debian_packages+=(cargo-web)
if ! dpkg --status "${debian_packages[@]}" >/dev/null 2>&1; then
  as_root=()
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${debian_packages[@]}"
fi

# Runs the command after the folder's name, unless that very command has already filled the folder.
install_once() {
  local stamp="$toolchain/$1/.installed"
  shift
  grep -qxF -- "$*" "$stamp" 2>/dev/null && return
  "$@"
  echo "$*" >>"$stamp"
}

conda=(--quiet --yes --override-channels --channel conda-forge --prefix)
# The compiler is pinned too, since the committed .wasm must be rebuilt byte for byte.
install_once emscripten micromamba create "${conda[@]}" "$toolchain/emscripten" emscripten=4.0.9 clang=21.1.8 lld=21.1.8
# The Binaryen that comes with that package is too old for its optimised links.
install_once emscripten micromamba install "${conda[@]}" "$toolchain/emscripten" --no-deps binaryen=121
install_once clang-tools micromamba create "${conda[@]}" "$toolchain/clang-tools" clang-tools=21.1.8
install_once linters micromamba create "${conda[@]}" "$toolchain/linters" actionlint=1.7.12 shellcheck=0.11.0

install_once python python3 -m venv "$toolchain/python"
install_once python "$toolchain/python/bin/pip" install --quiet unicorn==2.1.4 capstone==5.0.9 pyelftools==0.33
