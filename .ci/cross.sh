# Sourced by the scripts that build for other systems, on Debian with micromamba.
# shellcheck shell=bash

cross=$PWD/target/cross
windows=x86_64-pc-windows-gnu
rust_version=1.96.0

# Takes pairs of a command and the package that has it.
need_from_debian() {
  local pair missing=()
  for pair in "$@"; do
    command -v "${pair%:*}" >/dev/null || missing+=("${pair#*:}")
  done
  if ((${#missing[@]})); then
    apt-get update -qq
    apt-get install -y -qq --no-install-recommends "${missing[@]}"
  fi
}

# Takes the name of a folder in $cross, and then micromamba's arguments.
need_from_conda() {
  local prefix=$cross/$1
  shift
  [ -s "$prefix/conda-meta/history" ] ||
    micromamba create --quiet --yes --prefix "$prefix" --override-channels -c conda-forge "$@"
}

# Puts first on PATH a Rust that has the standard libraries of Windows and macOS.
use_cross_rust() {
  need_from_conda rust \
    {rust,rust-src,rust-std-x86_64-pc-windows-msvc,rust-std-aarch64-apple-darwin}="$rust_version"
  # Only Rust's own commands: the environment also has a C compiler, which tests must not find.
  mkdir -p "$cross/bin"
  ln -sf "$cross"/rust/bin/{cargo,cargo-clippy,clippy-driver,rustc,rustdoc} "$cross/bin"
  export PATH=$cross/bin:$PATH CARGO_TARGET_DIR=$cross/build
}

# Linking for MSVC needs Microsoft's libraries, and conda-forge has no standard library for MinGW.
# So that one is built from source, with the two objects that Cargo leaves out.
build_std_for_windows() {
  need_from_debian x86_64-w64-mingw32-gcc:gcc-mingw-w64-x86-64-win32
  export RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std,panic_abort
  local object rustlib=$cross/rust/lib/rustlib
  mkdir -p "$rustlib/$windows/lib"
  for object in rsbegin rsend; do
    rustc --target $windows --emit=obj -o "$rustlib/$windows/lib/$object.o" \
      "$rustlib/src/rust/library/rtstartup/$object.rs"
  done
}
