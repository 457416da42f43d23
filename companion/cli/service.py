"""Ask systemd whether the box's service keeps failing, and why."""

import subprocess
from contextlib import suppress

from companion.storage.folders import NAME


def _lines_of(*command: str) -> list[str]:
    with suppress(OSError, subprocess.SubprocessError):
        done = subprocess.run(command, capture_output=True, errors="replace", timeout=15)
        return done.stdout.splitlines()
    return []


def service_failure() -> str | None:
    """Return the service's own last error if it has failed, or restarts without coming up."""
    shown = _lines_of("systemctl", "show", "--property=ActiveState,NRestarts,SubState", NAME)
    state = dict(line.partition("=")[::2] for line in shown)
    again = state.get("SubState") == "auto-restart" or state.get("NRestarts", "0") != "0"
    if state.get("ActiveState") != "failed" and not (
        again and state["ActiveState"] == "activating"
    ):
        return None
    said = _lines_of(
        "journalctl", "-q", "-b", "-n", "1", "-o", "cat", f"_SYSTEMD_UNIT={NAME}.service"
    )
    unread = f"`sudo journalctl -u {NAME} -n 30` says why"
    return said[-1].removeprefix("companion: ") if said else unread
