"""Why the RPi.GPIO back end cannot work on this system, if it cannot."""

import re
from importlib.metadata import distributions
from importlib.util import find_spec
from pathlib import Path

_CURE = 'set pins.backend = "gpiod"'
_FIRST_KERNEL_WITHOUT_IT = 6, 6


def objection(model: str) -> str | None:
    """Return the cause and the cure, or None if RPi.GPIO can work."""
    kernel = Path("/proc/sys/kernel/osrelease").read_text().strip()
    if "Pi 5" in model:
        return f"RPi.GPIO does not work on a Pi 5; {_CURE}"
    if tuple(map(int, re.findall(r"\d+", kernel)[:2])) >= _FIRST_KERNEL_WITHOUT_IT:
        return f"RPi.GPIO cannot detect edges on kernel 6.6 or later, and this is {kernel}; {_CURE}"
    spec, install = find_spec("RPi"), "or run `sudo systemd/install.sh --rpi-gpio`"
    if spec is None:
        return f"RPi.GPIO is not installed; {_CURE}, {install}"
    beside_it = [str(Path(folder).parent) for folder in spec.submodule_search_locations or ()][:1]
    if any(distributions(name="rpi-lgpio", path=beside_it)):
        return f"the RPi.GPIO that is installed is really rpi-lgpio's shim; {_CURE}, {install}"
    return None
