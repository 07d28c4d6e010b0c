#!/bin/sh
# Starts Journeyman on macOS, with uv or with Python. The launcher for Linux runs this too.
cd "$(dirname "$0")" || exit 1
PATH="$PATH:$HOME/.local/bin:/opt/homebrew/bin:/usr/local/bin"
# Without Apple's tools for developers, its python3 only offers to install them.
has_only_apples_stub() {
  [ "$(command -v python3)" = /usr/bin/python3 ] && command -v xcode-select >/dev/null && ! xcode-select -p >/dev/null 2>&1
}
if command -v uv >/dev/null; then
  uv run --quiet --no-project --isolated --python ">=3.11" launch.py "$@" && exit
elif command -v python3 >/dev/null && ! has_only_apples_stub; then
  python3 launch.py "$@" && exit
else
  echo "Journeyman needs Python 3.11 or later. Install it from python.org, and start Journeyman again."
fi
echo "Press Enter to close this window."
read -r _
exit 1
