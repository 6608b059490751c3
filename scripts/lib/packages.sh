# shellcheck shell=bash
# What the scripts need from the system, and installing whatever is missing.

# A row is a Debian package, then a command that succeeds if its contents are here. So a library
# or a Node.js from another source counts, and is left alone.
build_needs() {
    cat <<'EOF'
build-essential       have cc
meson                 have meson ninja
esbuild               have esbuild
pkg-config            have pkg-config
librsvg2-bin          have rsvg-convert
libuv1-dev            pkg-config libuv
libllhttp-dev         have_llhttp
libcjson-dev          pkg-config libcjson
libsqlite3-dev        pkg-config sqlite3
libpq-dev             pkg-config libpq
liblua5.4-dev         pkg-config lua5.4
libsodium-dev         pkg-config libsodium
libcsv-dev            have_libcsv
libqrencode-dev       pkg-config libqrencode
libicu-dev            pkg-config icu-uc icu-i18n
libcurl4-openssl-dev  pkg-config libcurl
libglib2.0-dev        pkg-config glib-2.0
tzdata                test -f /usr/share/zoneinfo/Europe/Berlin
libssl-dev            pkg-config libcrypto
zlib1g-dev            pkg-config zlib
EOF
}

unit_needs() {
    build_needs
    postgres_needs
    node_needs
    echo 'check  pkg-config check'
}

package_needs() {
    build_needs
    echo 'dpkg-dev  have dpkg-shlibdeps'
}

node_needs() {
    echo 'nodejs  have node'
    echo 'npm     have npm'
}

lint_needs() {
    unit_needs
    node_needs
    cat <<'EOF'
clang-format  have clang-format
clang-tidy    have clang-tidy
shellcheck    have shellcheck
lua-check     have luacheck
EOF
}

postgres_needs() {
    echo 'postgresql  have_postgres'
}

api_needs() {
    package_needs
    postgres_needs
    node_needs
    cat <<'EOF'
curl              have curl
jq                have jq
sqlite3           have sqlite3
openssl           have openssl
python3-aiosmtpd  /usr/bin/python3 -c __import__("aiosmtpd")
EOF
}

# The libraries are those of PgBouncer, which is unpacked and not installed.
hosting_needs() {
    api_needs
    echo 'libevent-dev   pkg-config libevent'
    echo 'libc-ares-dev  pkg-config libcares'
}

chromium_needs() {
    echo 'chromium-headless-shell  have_chromium'
    echo 'fonts-dejavu-core        have_font'
}

browser_needs() {
    build_needs
    node_needs
    chromium_needs
    cat <<'EOF'
firefox-esr        have firefox-esr
webkit2gtk-driver  have WebKitWebDriver
xvfb               have Xvfb
zbar-tools         have zbarimg
openssl            have openssl
python3-aiosmtpd   /usr/bin/python3 -c __import__("aiosmtpd")
EOF
}

fuzz_needs() {
    build_needs
    echo 'clang            have clang'
    echo 'libclang-rt-dev  have_libfuzzer'
}

have() {
    local program
    for program; do
        command -v "$program" || return 1
    done
}

have_llhttp() {
    pkg-config libllhttp || test -f /usr/share/llhttp/llhttp.c
}

have_libcsv() {
    echo "#include <csv.h>" | cc -E -
}

have_postgres() {
    compgen -G '/usr/lib/postgresql/*/bin/initdb' || have initdb postgres psql
}

have_libfuzzer() {
    find "$(clang -print-resource-dir)/" -name 'libclang_rt.fuzzer*' | grep .
}

have_chromium() {
    have chromium-headless-shell || have chromium
}

have_font() {
    find /usr/share/fonts -name DejaVuSans.ttf | grep .
}

# Reads rows, and prints the packages of those whose command fails.
missing_packages() {
    local row
    while read -r -a row; do
        "${row[@]:1}" </dev/null >/dev/null 2>&1 || echo "${row[0]}"
    done | sort -u
}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)

# One unreachable source fails the update, though the others may have all that is needed.
apt_update() {
    quietly as_root "${apt[@]}" update || true
}

# Debian's PostgreSQL makes and starts a cluster as it is installed, unless it finds this setting.
# It is there only until the calling subshell ends.
forbid_system_cluster() {
    local folder=/etc/postgresql-common/createcluster.d
    setting=$folder/turnkeep.conf
    trap 'as_root rm -f "$setting"' EXIT
    as_root mkdir -p "$folder" && as_root tee "$setting" <<<'create_main_cluster = false' >/dev/null
}

apt_install() (
    local packages=("$@")
    apt_update
    [[ " $* " != *' postgresql '* ]] || forbid_system_cluster || exit
    # Debian 12 has llhttp only as the C sources in a Node.js package.
    if ! apt-cache madison libllhttp-dev | grep . >/dev/null; then
        packages=("${packages[@]/#libllhttp-dev/node-llhttp}")
    fi
    say "Installing ${packages[*]}"
    quietly as_root "${apt[@]}" install -y --no-install-recommends --no-remove --no-upgrade \
        "${packages[@]}"
)

# require_packages build_needs unit_needs ...
require_packages() {
    local needs rows missing
    rows=$(for needs; do "$needs"; done | sort -u)
    read -r -a missing <<<"$(missing_packages <<<"$rows" | xargs)"
    ((${#missing[@]} > 0)) || return 0

    local names=${missing[*]/#libllhttp-dev/libllhttp-dev (node-llhttp on Debian 12)}
    have apt-get >/dev/null || die "Install your system's versions of these Debian packages: $names"
    ((EUID == 0)) || have sudo >/dev/null ||
        die "There is no sudo here. Run $0 once as root, or have root install: $names"
    apt_install "${missing[@]}" || die "Could not install: ${missing[*]}"

    read -r -a missing <<<"$(missing_packages <<<"$rows" | xargs)"
    ((${#missing[@]} == 0)) || die "Still missing after the installation: ${missing[*]}"
}

unpack_program() (
    mkdir -p build-tools && cd build-tools || exit
    trap 'rm -f ./*.deb' EXIT
    "${apt[@]}" download "$2" &&
        dpkg-deb --fsys-tarfile ./*.deb | tar -x --strip-components=3 --wildcards "./usr/*bin/$1"
)

# require_program PROGRAM PACKAGE...: from the first package that has it. Installing these would
# start a server, so the one program is unpacked into build-tools/, where the tests look too.
require_program() {
    local program=$1 first package
    shift
    [[ ! -x build-tools/$program ]] && ! have "$program" >/dev/null || return 0
    have apt-get >/dev/null || die "Install $program."
    say "Unpacking $program"
    for first in true apt_update; do
        "$first"
        for package; do
            unpack_program "$program" "$package" 2>/dev/null && return
        done
    done
    die "Could not get $program from: $*"
}

# require_node_modules FOLDER
require_node_modules() {
    local folder=$1 installed
    installed=$folder/node_modules/.installed-$(cksum <"$folder/package-lock.json" | tr ' ' -)
    node -e 'process.exit(parseInt(process.versions.node) < 18 ? 1 : 0)' ||
        die "The tests need Node.js 18 or later, and this is $(node --version)."
    [[ ! -f $installed ]] || return 0
    say "Installing the npm packages of $folder/package.json"
    quietly npm ci --prefix "$folder" --ignore-scripts || die "npm could not install them."
    touch "$installed"
}
