crate() {
  tool "$@" || return 1
  put Cargo.toml "[package]" 'name = "demo"' 'version = "0.1.0"' 'edition = "2021"'
  put src/lib.rs ""
}

rust_suite() {
  local skipped='#[test] #[ignore] fn later() {}'
  piped empty "$1"
  put src/lib.rs "$skipped"
  piped skipped "$1"
  put src/lib.rs '#[test] fn reports_error() {}' "$skipped"
  put tests/more.rs '#[test] fn retries_failed() {}'
  both pass "$1"
  piped empty-filtered "$1 nothing"
  put tests/more.rs '#[test] fn retries_failed() {}' '#[test] fn breaks() { panic!("no") }'
  RUST_BACKTRACE=0 both fail "$1"
}

crate cargo-test cargo && rust_suite "cargo test"
crate nextest cargo-nextest && rust_suite "cargo nextest run"
if crate cargo-build cargo; then
  good_and_bad src/lib.rs "pub fn a() {}" "pub fn a() -> u8 { missing }" "cargo build"
  put src/lib.rs "fn a() {}"
  piped warn "cargo check"
fi
if crate clippy cargo-clippy; then
  good_and_bad src/lib.rs "pub fn a() {}" "pub fn a() -> u8 { return 1; }" "cargo clippy -- -D warnings"
  piped warn "cargo clippy"
fi
crate rustfmt && good_and_bad src/lib.rs "pub fn a() {}" "pub  fn a() {}" "cargo fmt --check"
