# shellcheck shell=bash
# What the scripts share: finding the tools they need, installing the rest, and building.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

data_home=${XDG_DATA_HOME:-$HOME/.local/share}
own_node=$data_home/factotum-build/node
rust_version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
build_packages=(
  build-essential pkg-config curl ca-certificates xz-utils xdg-utils fonts-noto-cjk bubblewrap
  cmake libclang-dev libwebkit2gtk-4.1-dev libayatana-appindicator3-dev librsvg2-dev
)

# say ENGLISH CHINESE
say() {
  local words=$1
  if [[ ${LC_ALL:-${LC_MESSAGES:-${LANG:-}}} == zh* ]]; then words=$2; fi
  printf '==> %s\n' "$words" >&2
}

fail() {
  say "$@"
  exit 1
}

has() { command -v "$1" >/dev/null; }

download() { curl --proto '=https' --fail --location --retry 3 --progress-bar "$@"; }

# at_least VERSION MINIMUM
at_least() { printf '%s\n' "$2" "$1" | sort --version-sort --check=quiet; }

rust_is_ready() {
  has cargo && at_least "$(rustc --version 2>/dev/null | cut -d' ' -f2)" "$rust_version"
}

# Vite runs on 20.19 and later, except from 21.0 to 22.11.
node_is_ready() {
  has node && has npm || return
  local version
  version=$(node --print process.versions.node)
  at_least "$version" 22.12 || { [[ $version == 20.* ]] && at_least "$version" 20.19; }
}

# prepare [DEBIAN_PACKAGE...]: makes sure of all that a build needs, and of these packages too.
prepare() {
  # An earlier run may have installed these, and it left the user's profile alone.
  rust_is_ready || PATH=${CARGO_HOME:-$HOME/.cargo}/bin:$PATH
  node_is_ready || PATH=$own_node/bin:$PATH
  if has apt-get && has dpkg-query; then
    install_packages "${build_packages[@]}" "$@"
    rust_is_ready || install_rust
    node_is_ready || install_node
  elif ! { rust_is_ready && node_is_ready && has cmake && web_view_is_ready; }; then
    say_what_to_install "$@"
    exit 1
  fi
  install_npm_packages ui
}

# choose_profile [--dev]: sets `profile` from the script's own arguments.
choose_profile() {
  case $* in
    '') profile=release ;;
    --dev) profile=debug ;;
    *)
      say "Usage: scripts/${0##*/} [--dev]. --dev builds sooner, and the app runs slower." \
        "用法：scripts/${0##*/} [--dev]。使用 --dev 构建更快，但应用运行较慢。"
      [[ $* == -h || $* == --help ]] && exit 0
      exit 2
      ;;
  esac
}

# Builds both programs with `profile`, and sets `built` to their folder.
build() {
  say "Building Factotum. The first build is a long one." "正在构建 Factotum，首次构建耗时较长。"
  if [[ $profile == release ]]; then
    cargo build --workspace --bins --release
  else
    cargo build --workspace --bins
  fi
  # shellcheck disable=SC2034 # The caller reads it.
  built=$(cd "${CARGO_TARGET_DIR:-target}/$profile" && pwd)
}

# add_launcher SHARE EXEC: puts the launcher entry and its icons under SHARE, such as /usr/share.
add_launcher() {
  local entry icons=$1/icons/hicolor
  install -D -m 644 icons/icon.svg "$icons/scalable/apps/factotum.svg"
  install -D -m 644 icons/32x32.png "$icons/32x32/apps/factotum.png"
  install -D -m 644 icons/128x128.png "$icons/128x128/apps/factotum.png"
  install -D -m 644 icons/128x128@2x.png "$icons/256x256/apps/factotum.png"
  entry=$(<packaging/factotum-desktop.desktop)
  install -D -m 644 /dev/stdin "$1/applications/factotum-desktop.desktop" \
    <<<"${entry//Exec=factotum-desktop/"Exec=$2"}"
}

# install_npm_packages FOLDER
install_npm_packages() {
  local installed=$1/node_modules/.package-lock.json
  if [[ ! -e $installed || $1/package-lock.json -nt $installed ]]; then
    say "Installing the packages of $1" "正在安装 $1 所需的软件包"
    npm --prefix "$1" ci --include=dev --no-audit --no-fund
  fi
}

web_view_is_ready() {
  [[ $OSTYPE != linux* ]] || pkg-config --exists webkit2gtk-4.1 2>/dev/null
}

say_what_to_install() {
  say "Tools are installed for you only on Debian and its relatives. Install these, then run this again:" \
    "只有 Debian 及其衍生系统支持自动安装。请先安装以下软件，再重新运行："
  {
    echo "    Rust $rust_version+: https://rustup.rs"
    echo "    Node.js 22.12+, npm: https://nodejs.org"
    echo "    CMake: https://cmake.org"
    case $OSTYPE in
      darwin*) echo "    xcode-select --install" ;;
      msys* | cygwin*) echo "    Microsoft C++ Build Tools, LLVM, WebView2" ;;
      *) echo "    gcc, g++, libclang, pkg-config, WebKitGTK 4.1, libayatana-appindicator, librsvg" "$@" ;;
    esac
    echo "    https://tauri.app/start/prerequisites/"
  } >&2
}

install_packages() {
  local package missing=() as_root=(env DEBIAN_FRONTEND=noninteractive)
  for package in "$@"; do
    dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null |
      grep -x installed >/dev/null || missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  say "Installing system packages: ${missing[*]}" "正在安装系统软件包：${missing[*]}"
  if ((EUID != 0)); then
    { has sudo && sudo true; } || fail \
      "This needs sudo. Or run this as root, then try again: apt-get install ${missing[*]}" \
      "这一步需要 sudo。也可以先以 root 身份运行以下命令再重试：apt-get install ${missing[*]}"
    as_root=(sudo "${as_root[@]}")
  fi
  # One dead third-party source fails the update, but need not stop the installation.
  "${as_root[@]}" apt-get update || true
  "${as_root[@]}" apt-get -o DPkg::Lock::Timeout=300 install --yes --no-install-recommends "${missing[@]}"
}

install_rust() {
  # This chooses the toolchain for our own commands, and leaves the user's default as it is.
  export RUSTUP_TOOLCHAIN=stable
  if rust_is_ready; then return; fi
  say "Installing Rust in your home folder" "正在将 Rust 安装到主文件夹"
  if has rustup; then
    rustup toolchain install stable --no-self-update
  else
    download https://sh.rustup.rs | sh -s -- -y --no-modify-path --profile minimal
  fi
  hash -r
  rust_is_ready || fail \
    "Rust $rust_version or later is needed. Install it from https://rustup.rs, then try again." \
    "需要 Rust $rust_version 或更高版本。请从 https://rustup.rs 安装后重试。"
}

install_node() {
  local release=https://nodejs.org/dist/latest-v24.x processor listing archive
  case $(uname -m) in
    x86_64) processor=x64 ;;
    aarch64) processor=arm64 ;;
    *) fail "Install Node.js 22.12 or later, then try again." "请先安装 Node.js 22.12 或更高版本再重试。" ;;
  esac
  say "Installing Node.js in $own_node" "正在将 Node.js 安装到 $own_node"
  listing=$(download "$release/SHASUMS256.txt" | grep -- "-linux-$processor\.tar\.xz$")
  archive=${listing##* }
  # Unpacked beside its place and then moved, so that an interrupted run leaves no half of it there.
  rm -rf "$own_node" "$own_node.new"
  mkdir -p "$own_node.new"
  (
    cd "$own_node.new" || exit
    download --output "$archive" "$release/$archive"
    sha256sum --check --quiet <<<"$listing"
    tar --extract --file "$archive" --strip-components=1 --no-same-owner
    rm "$archive"
  )
  mv "$own_node.new" "$own_node"
  hash -r
}
