# shellcheck shell=bash
# Installs missing tools: Debian's packages, and the rest in the user's data folder, where Cezve looks for a JDK.

tools=${XDG_DATA_HOME:-$HOME/.local/share}/cezve

apt_install() {
    local as_root=()
    if ! command -v apt-get >/dev/null; then
        echo "dev: please install: $*" >&2
        exit 2
    fi
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    echo "dev: installing $*" >&2
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$@" >&2
}

# need COMMAND PACKAGE
need() { command -v "$1" >/dev/null || apt_install "$2"; }

need_compiler() { need cc build-essential; }

need_verilator() {
    need verilator verilator
    need g++ g++
    need make make
}

# need_each_jar JAR:PACKAGE...
need_each_jar() {
    local pair
    for pair in "$@"; do
        [ -e "/usr/share/java/${pair%:*}.jar" ] || apt_install "${pair#*:}"
    done
}

# Real libraries for the tests, as Debian builds them.
need_jars() {
    need_each_jar commons-codec:libcommons-codec-java jzlib:libjzlib-java gson:libgoogle-gson-java junit4:junit4 \
        rhino:librhino-java
}

need_applications() {
    need_each_jar h2:libh2-java log4j-core:liblog4j2-java lucene-core-8.7.0:liblucene8-java clojure:libclojure-java \
        jython:jython derby:libderby-java Saxon-HE:libsaxonhe-java antlr4:antlr4 groovy-all:groovy xstream:libxstream-java
}

# Without the second, GTK lacks its icons and warns.
need_gtkwave() { command -v gtkwave >/dev/null || apt_install gtkwave librsvg2-common; }

# The tests open waveforms and profiles in these, without a screen.
need_viewers() {
    need_gtkwave
    need xvfb-run xvfb
    need xauth xauth
    need chromium chromium
}

need_rust_component() { cargo "${1#rust}" --version >/dev/null 2>&1 || rustup component add "$1"; }

need_cargo_fuzz() {
    need g++ g++
    need unzip unzip
    PATH=$tools/cargo/bin:$PATH
    command -v cargo-fuzz >/dev/null || cargo install --locked --root "$tools/cargo" cargo-fuzz
}

pip_install() {
    python3 -c 'import ensurepip' 2>/dev/null || apt_install python3 python3-venv ca-certificates
    [ -x "$tools/python/bin/pip" ] || python3 -m venv "$tools/python"
    echo "dev: installing $*" >&2
    "$tools/python/bin/pip" install --quiet "$@" >&2
}

has_jdk() {
    local javac home
    javac=$(readlink -f "$(command -v javac)" || true)
    for home in "${CEZVE_JDK:-}" "${JAVA_HOME:-}" "${javac%/bin/javac}" /usr/lib/jvm/* "$tools/jdk/lib/jvm"; do
        if [ -x "$home/bin/javac" ] && grep -qs '^JAVA_VERSION="25' "$home/release"; then
            return 0
        fi
    done
    return 1
}

# Debian 12 has no JDK 25, so it comes from conda-forge.
install_jdk() {
    echo "dev: installing JDK 25 in $tools/jdk" >&2
    if command -v micromamba >/dev/null; then
        micromamba create --quiet --yes --prefix "$tools/jdk" --override-channels --channel conda-forge 'openjdk=25' >&2
        return
    fi
    pip_install py-rattler
    "$tools/python/bin/python" - "$tools/jdk" >&2 <<'END'
import asyncio, os, sys
from rattler import VirtualPackage, install, solve

async def main() -> None:
    packages = await solve(["conda-forge"], ["openjdk=25"], virtual_packages=VirtualPackage.detect())
    await install(packages, target_prefix=sys.argv[1], show_progress=False)

asyncio.run(main())
# Its worker threads can crash an orderly exit.
os._exit(0)
END
}

need_jdk() { has_jdk || install_jdk; }

# need_python_tool COMMAND PACKAGE
need_python_tool() {
    [ -x "$tools/python/bin/$1" ] || pip_install "$2"
    PATH=$tools/python/bin:$PATH
}

# The copy of the list says which versions are installed.
need_fpga_tools() {
    local pinned
    pinned=$(dirname "${BASH_SOURCE[0]}")/../sim/src/fpga/synth/requirements.txt
    if ! cmp -s "$pinned" "$tools/python/fpga-tools.txt"; then
        pip_install --requirement "$pinned"
        cp "$pinned" "$tools/python/fpga-tools.txt"
    fi
    PATH=$tools/python/bin:$PATH
}
