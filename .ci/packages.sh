# The Debian 12 packages that the project needs, and how to get them. Read by ./run and .ci/run.

build_packages=(
    g++ cmake ninja-build pkgconf python3-glad
    libglm-dev libfmt-dev nlohmann-json3-dev libcli11-dev libassimp-dev zlib1g-dev libstb-dev libutf8proc-dev libgif-dev
    libmeshoptimizer-dev libdraco-dev liblua5.4-dev
    libimgui-dev libglfw3-dev libegl-dev libgl-dev libegl-mesa0 libgl1-mesa-dri
    fonts-inter fonts-font-awesome fonts-ipaexfont-gothic fonts-dejavu-core
)
test_packages=(catch2 xvfb xdotool x11-xkb-utils x11-utils git dpkg-dev file)
bench_packages=(libbullet-dev xvfb xdotool)
windows_packages=(g++-mingw-w64-x86-64-posix libz-mingw-w64-dev libutfcpp-dev dpkg-dev)
browser_packages=(libutfcpp-dev dpkg-dev)
toolchain_packages=(debootstrap)
lint_packages=(clang-format-19 clang-tidy-19 libbullet-dev)

has_apt() {
    command -v apt-get >/dev/null && command -v dpkg-query >/dev/null
}

missing_packages() {
    local installed package
    installed=$(dpkg-query -W -f='${Package} ${db:Status-Status}\n' "$@" 2>/dev/null || true)
    for package in "$@"; do
        grep -qxF "$package installed" <<<"$installed" || echo "$package"
    done
}

# Without apt, says what is needed and goes on: CMake then names anything that is not there.
install_packages() {
    local missing as_root=()
    if ! has_apt; then
        echo "There is no apt here. Install your system's equivalents of: $*" >&2
        return
    fi
    mapfile -t missing < <(missing_packages "$@")
    [ ${#missing[@]} -gt 0 ] || return 0
    echo "Installing: ${missing[*]}" >&2
    if [ "$(id -u)" != 0 ]; then
        if ! command -v sudo >/dev/null; then
            echo "There is no sudo here. As root, run: apt-get install ${missing[*]}" >&2
            exit 2
        fi
        as_root=(sudo)
    fi
    # One unreachable source fails the update, though the packages may well come from another.
    "${as_root[@]}" apt-get update -qq >&2 || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends -o DPkg::Lock::Timeout=120 "${missing[@]}" >&2 </dev/null
}
