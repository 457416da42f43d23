#!/usr/bin/env python3
"""Run Balloon Companion from a checkout, in a virtual environment that this script makes.

python3 start.py              play
python3 start.py test         run the tests on several cores, or give arguments for pytest
python3 start.py case         make the enclosure's files; `case test` runs its tests
python3 start.py COMMAND ...  any `companion` command
"""

import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ON_ALL_CORES = ["-p", "tests.workers", "--dist=loadgroup", "-n", "auto", "--maxprocesses=5"]


def set_up(extras: str, folder: str = ".venv") -> str:
    """Install again only when the checkout has moved or its requirements have changed.

    Returns the environment's Python.
    """
    venv = ROOT / folder
    python = venv / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    stamp = venv / "installed"
    wanted = f"{ROOT}\n{(ROOT / 'pyproject.toml').read_text(encoding='utf-8')}"
    have = stamp.read_text(encoding="utf-8") if stamp.exists() and python.exists() else ""
    if have in (wanted + extras, wanted + "[dev]"):
        return str(python)
    print(f"Setting up {folder}; this happens once.", file=sys.stderr)
    if not have and subprocess.call([sys.executable, "-m", "venv", "--clear", str(venv)]):
        sys.exit("Cannot make a virtual environment. On Debian: sudo apt install python3-venv")
    install = [str(python), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*install, "--editable", f".{extras}"], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed; pip says why above. It needs the internet once.")
    stamp.write_text(wanted + extras, encoding="utf-8")
    return str(python)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this script is the one that finds out)
        sys.exit(f"Balloon Companion needs Python 3.11 or later, not {sys.version.split()[0]}.")
    if arguments[:1] == ["test"]:
        os.chdir(ROOT)
        options = arguments[1:] or ON_ALL_CORES
        command = [set_up("[dev]"), "-m", "pytest", *options]
    elif arguments[:1] == ["case"]:  # its libraries take a gigabyte, so they are kept apart
        python = set_up("[case]", ".venv-case")
        tests = ["pytest", str(ROOT / "maker/case/tests"), *arguments[2:]]
        make = ["maker.case", *arguments[1:]]
        command = [python, "-m", *(tests if arguments[1:2] == ["test"] else make)]
    else:
        if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
            arguments = ["play", *arguments]
        command = [set_up(""), "-m", "companion", *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the child's to handle
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
