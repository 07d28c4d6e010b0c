"""For someone at a terminal: a command to type, a code to scan, and a window that can be closed."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
from io import StringIO
from pathlib import Path
from threading import current_thread, main_thread

from django.conf import settings

# From the fixed part of the 256 colours, since a theme may change the first sixteen.
WHITE_ON_BLACK = "\x1b[38;5;231;48;5;16m"
USUAL_COLOURS = "\x1b[0m"


def command(*arguments: str) -> str:
    """How to run this program again from the same folder. After `make run` it is not on PATH."""
    script = Path(sys.argv[0])
    on_path = shutil.which(script.name)
    if script.suffix == ".py":
        program = [sys.executable, sys.argv[0]]
    elif on_path and Path(on_path).parent == script.parent:
        program = [script.name]
    else:
        program = [sys.argv[0]]
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return join([*program, *arguments])


def site_command(*arguments: str) -> str:
    """As `command`, but it acts on this data folder whatever the terminal's variables are."""
    return command("--data", str(settings.DATA_DIR), *arguments)


def qr_code(text: str, *, coloured: bool) -> str:
    """The light squares are drawn as text, so without colours of its own the code is right only on a dark ground."""
    # Imported only when needed, to keep a server small.
    import segno

    drawing = StringIO()
    segno.make(text, micro=False).terminal(drawing, compact=True)
    lines = drawing.getvalue().splitlines()
    if coloured:
        lines = [f"{WHITE_ON_BLACK}{line}{USUAL_COLOURS}" for line in lines]
    return "\n".join(lines)


def stop_gently_if_closed() -> None:
    """Closing the window then makes a backup, as Ctrl-C does. Windows has no such signal, and `nohup` ignores it."""
    hang_up = getattr(signal, "SIGHUP", None)
    if hang_up and signal.getsignal(hang_up) == signal.SIG_DFL and current_thread() is main_thread():
        signal.signal(hang_up, lambda *_: signal.raise_signal(signal.SIGTERM))
