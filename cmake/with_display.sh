#!/usr/bin/env bash
# Runs a command under an X server of its own. Unlike xvfb-run -a, several can start at once without a race.
set -euo pipefail

coproc server { exec Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 "${SCREEN:-1600x1000}x24" 2>/dev/null; }
# shellcheck disable=SC2154 # coproc sets it.
trap 'kill "$server_PID"' EXIT
read -r -t 60 number <&"${server[0]}" || { echo "Xvfb did not start" >&2 && exit 1; }
DISPLAY=:$number QT_QPA_PLATFORM=xcb "$@"
