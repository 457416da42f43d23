#!/usr/bin/env python3
"""Run Balloon Companion from a checkout, in a virtual environment that this script makes.

python3 start.py              play
python3 start.py test         run the tests on several cores, or give arguments for pytest
python3 start.py COMMAND ...  any `companion` command
"""

import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "installed"


def set_up(extras: str) -> None:
    """Install again only when the checkout has moved or its requirements have changed."""
    wanted = f"{ROOT}\n{(ROOT / 'pyproject.toml').read_text(encoding='utf-8')}"
    have = STAMP.read_text(encoding="utf-8") if STAMP.exists() and PYTHON.exists() else ""
    if have in (wanted + extras, wanted + "[dev]"):
        return
    print("Setting up .venv; this happens once.", file=sys.stderr)
    if not have and subprocess.call([sys.executable, "-m", "venv", "--clear", str(VENV)]):
        sys.exit("Cannot make a virtual environment. On Debian: sudo apt install python3-venv")
    install = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*install, "--editable", f".{extras}"], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed; pip says why above. It needs the internet once.")
    STAMP.write_text(wanted + extras, encoding="utf-8")


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this script is the one that finds out)
        sys.exit(f"Balloon Companion needs Python 3.11 or later, not {sys.version.split()[0]}.")
    if arguments[:1] == ["test"]:
        set_up("[dev]")
        os.chdir(ROOT)
        options = arguments[1:] or ["--numprocesses=auto", "--maxprocesses=4"]
        command = [str(PYTHON), "-m", "pytest", *options]
    else:
        set_up("")
        if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
            arguments = ["play", *arguments]
        command = [str(PYTHON), "-m", "companion", *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the child's to handle
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
