# shellcheck shell=bash
# What scripts/check and scripts/test share.

# shellcheck source=scripts/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

check() {
  say "$*" "$*"
  "$@"
}

# prepare_checks [DEBIAN_PACKAGE...]
prepare_checks() {
  # Tests start a keychain of their own, and the shell's tests run the last two.
  prepare dbus gnome-keyring libsecret-tools tzdata git python3 "$@"
  install_npm_packages tests/servers
  if ! { cargo fmt --version && cargo clippy --version; } >/dev/null 2>&1; then
    has rustup || fail "Install rustfmt and clippy, then try again." "请先安装 rustfmt 和 clippy 再重试。"
    rustup component add rustfmt clippy
  fi
  cargo nextest --version >/dev/null 2>&1 || check cargo install --locked cargo-nextest
}

lint_and_test_the_ui() {
  check cargo fmt --all --check
  check ui/node_modules/.bin/biome ci --error-on-warnings
  check npm --prefix ui run typecheck
  # Clippy goes through our crates one after another, which leaves a core free for these tests.
  check npm --prefix ui test &
  local ui_tests=$! status=0
  # With --all-targets, each library that has no unit tests would be checked twice.
  check cargo clippy --workspace --lib --bins --tests --examples --features benchmarks -- -D warnings ||
    status=$?
  wait "$ui_tests"
  return "$status"
}
