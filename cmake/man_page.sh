#!/usr/bin/env bash
# Writes the man page: resources/desktop/rigscope.1, with each command's options taken from the program's own --help.
# Usage: cmake/man_page.sh PROGRAM OUTPUT.gz
set -euo pipefail
program=$1
template=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../resources/desktop/rigscope.1

describe_commands() {
    for command in $("$program" --help | sed -nE '/^Subcommands:/,/^$/s/^  ([a-z]+) .*/\1/p'); do
        echo ".SS $command"
        "$program" "$command" --help | sed -E \
            -e '/^(Positionals:|Options:|  -h,--help.*)?$/d' \
            -e 's/ (TEXT|REQUIRED|Needs: --[a-z-]+|Excludes:( --[a-z-]+)+|\.\.\.)( |$)/ /g; s/ REQUIRED//; s/TEXT://' \
            -e 's/-/\\-/g' \
            -e 's/^Usage: (.*)/.PP\n.B \1/' \
            -e 's/^  (rigscope .*)/.EX\n\1\n.EE/' \
            -e 's/^Example:/.PP/' \
            -e 's/^  ([^ ]( ?[^ ])*) *$/.TP\n.B \1/' \
            -e 's/^  ([^ ]( ?[^ ])*)  +/.TP\n.B \1\n/' \
            -e 's/^ +//'
    done
}

sed -e "s/@VERSION@/$("$program" --version)/" -e '/@COMMANDS@/{r /dev/stdin' -e 'd}' "$template" \
    < <(describe_commands) | gzip -9n >"$2"
