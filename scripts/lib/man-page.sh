#!/usr/bin/env bash
# man-page.sh PROGRAM TEMPLATE: prints the man page, with each command as its --help gives it.
set -euo pipefail
program=$1

describe() {
    local help part
    help=$("$program" "$@" --help)
    if [[ $help == "Usage: turnkeep ${*:+$* }COMMAND "* ]]; then
        while read -r part _; do
            describe "$@" "$part"
        done <<<"$(grep '^  ' <<<"$help")"
        return
    fi
    sed -E -e '/^$/d; s/\\/\\e/g; s/-/\\-/g; s/^/\\\&/' \
        -e 's/^..Usage: (.*)/.SS "\1"/' \
        -e 's/^..  (\\-\\-[^ ]+)( [^ ]+)? +(.*)/.TP\n\\fB\1\\fI\2\\fR\n\\\&\3/' <<<"$help"
}

version=$("$program" --version)
while IFS= read -r line; do
    if [[ $line == @COMMANDS@ ]]; then describe; else printf '%s\n' "${line/@VERSION@/$version}"; fi
done <"$2"
