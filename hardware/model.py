"""Which Raspberry Pi this is, if any."""

from pathlib import Path

from hardware.errors import HardwareError


def pi_model() -> str | None:
    """Return a name such as "Raspberry Pi 4 Model B Rev 1.4", or None on another computer."""
    try:
        name = Path("/proc/device-tree/model").read_bytes().rstrip(b"\0").decode(errors="replace")
    except OSError:
        return None
    return name if name.startswith("Raspberry Pi") else None


def require_pi() -> str:
    if model := pi_model():
        return model
    raise HardwareError("this is not a Raspberry Pi; use `companion play` to play on this computer")
