#!/bin/sh
# Starts Journeyman on Linux. A file manager may give it no window, so it opens one if it can.
if [ ! -t 1 ] && [ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ] && [ -z "${JOURNEYMAN_HAS_WINDOW:-}" ]; then
  export JOURNEYMAN_HAS_WINDOW=1
  for terminal in "x-terminal-emulator -e" "gnome-terminal --" "ptyxis --" "konsole -e" "xterm -e"; do
    command -v "${terminal%% *}" >/dev/null && exec $terminal sh "$0" "$@"
  done
fi
exec sh "$(dirname "$0")/macos.command" "$@"
