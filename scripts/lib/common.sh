# shellcheck shell=bash
# Shared by the scripts, which source it from the top folder.

# shellcheck source=scripts/lib/packages.sh
source scripts/lib/packages.sh

say() {
    echo "$*" >&2
}

die() {
    say "$*"
    exit 1
}

# Shows a command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) && return
    say "$output"
    return 1
}

cores() {
    getconf _NPROCESSORS_ONLN
}

# configure FOLDER OPTIONS...: does nothing if the folder was last set up with the same options,
# and the same games.
configure() {
    local folder=$1 again=() wanted
    shift
    wanted="$* $(scripts/list-games)"
    if [[ -f $folder/build.ninja ]]; then
        [[ $(cat "$folder/options.txt" 2>/dev/null) != "$wanted" ]] || return 0
        # Meson 1.0 ignores a change of c_args that is given only with --reconfigure.
        quietly meson configure "$folder" "$@" || return
        again=(--reconfigure)
    fi
    quietly meson setup ${again[@]+"${again[@]}"} "$folder" "$@" &&
        echo "$wanted" >"$folder/options.txt"
}

# On a terminal, Ninja keeps its progress to one line.
compile() {
    if [[ -t 2 ]]; then ninja -C "$@" >&2; else quietly ninja -C "$@"; fi
}

# scripts/test sets WERROR. A user's newer compiler may have new warnings, and must still build.
build_release() {
    configure build --buildtype=release -Dwerror="${WERROR:-false}" && compile build
}

# The same server, with the tests' own games too.
build_tested() {
    build_release && compile build tests/turnkeep "$@"
}

# Without -no-pie, older ASan runtimes crash at random where the kernel has 32 bits of ASLR.
# At -O1, instrumenting the inlined JSON writer takes GCC eight times as long as at -Og.
# -g1 keeps the files and lines of a report; describing variables too takes a quarter longer.
configure_sanitized() {
    configure build-test -Ddebug=true -Doptimization=g -Db_sanitize=address,undefined -Dwerror=true \
        -Dc_args='-g1 -fno-sanitize-recover=all' -Dc_link_args=-no-pie
}

build_sanitized() {
    configure_sanitized && compile build-test
}
