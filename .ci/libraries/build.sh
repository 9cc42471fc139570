# Builds the program's libraries for another system, from the sources of the Debian packages that Linux uses.
# Read by the scripts in .ci/toolchains, which set `root` and `folder`.
prefix=$folder/libraries
work=$folder/unfinished
libraries=(libassimp-dev libdraco-dev libfmt-dev libgif-dev libglfw3-dev libimgui-dev liblua5.4-dev
    libmeshoptimizer-dev libutf8proc-dev zlib1g-dev)

# With a list of sources of its own, so that the system's stays as it is.
download_sources() {
    local options=(-qq -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts=-
        -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work" -o APT::Sandbox::User="$(id -un)")
    local release package name
    release=$(source /etc/os-release && echo "${VERSION_CODENAME:-}")
    apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' |
        awk -v release="$release" '$3 ~ "^" release "(-updates|-security)?$" && !seen[$0]++' >"$work/sources.list"
    if [ ! -s "$work/sources.list" ]; then
        echo "apt knows no mirror for $release. Run apt-get update, and try again." >&2
        exit 2
    fi
    apt-get "${options[@]}" update
    for package in "${libraries[@]}"; do
        name=$(dpkg-query -W -f '${source:Package}' "$package")
        (cd "$work" && apt-get "${options[@]}" source --only-source --download-only "$name")
        dpkg-source -q --no-check -x "$work/${name}_"*.dsc "$work/$name"
    done
}

# Takes the system's name, its toolchain file, and the compiler's version. Does nothing if all is as it was.
build_libraries() {
    local system=$1 toolchain=$2 recipe
    recipe=$({
        cat "$root/.ci/libraries/"* "$toolchain"
        dpkg-query -W "${libraries[@]}"
        echo "$3 $prefix"
    } | sha256sum)
    if [ "$(cat "$prefix/recipe" 2>/dev/null)" = "$recipe" ]; then return; fi
    echo "Building the libraries for $system in $folder. That takes a few minutes." >&2
    rm -rf "$prefix" "$work"
    mkdir -p "$prefix" "$work/lists/partial"
    {
        download_sources
        cmake -S "$root/.ci/libraries" -B "$work/build" -G Ninja --log-level=WARNING --toolchain "$toolchain" \
            -DSOURCES="$work" -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_INSTALL_PREFIX="$prefix"
        cmake --build "$work/build" -j "${JOBS:-$(nproc)}"
        cmake --install "$work/build"
    } >&2
    echo "$recipe" >"$prefix/recipe"
    rm -rf "$work"
}
