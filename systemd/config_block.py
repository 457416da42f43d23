"""Print config.txt with the installer's marked block: `add FILE MODEL SETTINGS`, `remove FILE`."""

import re
import sys
import tomllib
from pathlib import Path

from companion.errors import Mistake
from companion.reading.text import read_text
from hardware.boot_config import END_OF_SCOPE, I2C, SPI, clock, has_pwm_overlay, missing, pwm

BEGIN, END = "# BEGIN balloon-companion", "# END balloon-companion"
USUAL_BUZZER = 18

# A mark that has lost its partner matches nothing, so the owner's lines after it are safe.
_BLOCK = re.compile(rf"^{BEGIN}\r?\n(?:(?!{BEGIN}).*\n)*?{END}\r?(?:\n|\Z)", re.MULTILINE)
_DEVICE_TREE_LINE = re.compile(r"^\s*(dtoverlay|dtparam|include)\b", re.MULTILINE)


def buzzer_in(settings: Path) -> int | None:
    """None if it is left out, or the file is bad: then no pin is taken for the PWM."""
    try:
        data = tomllib.loads(read_text(settings, "settings")) if settings.is_file() else {}
    except (Mistake, tomllib.TOMLDecodeError):
        return None
    pins = data.get("pins", {})
    pin = pins.get("buzzer", USUAL_BUZZER) if isinstance(pins, dict) else None
    return pin if type(pin) is int else None


def with_block(config: str, model: str, buzzer: int | None = USUAL_BUZZER) -> str:
    """The block goes last, where it wins. A file that lacks nothing is left as it is."""
    rest = without_block(config)
    if has_pwm_overlay(rest, model):  # the owner's, for a fan perhaps, which ours would replace
        buzzer = None
    stale = not pwm(buzzer) and has_pwm_overlay(config, model) != has_pwm_overlay(rest, model)
    # As the first line of its kind, it would keep the firmware from loading a HAT's own overlay.
    scope = [END_OF_SCOPE] if _DEVICE_TREE_LINE.search(rest) else []
    if scope and (block := _BLOCK.search(config)):
        stale = stale or END_OF_SCOPE not in block[0].splitlines()
    if not missing(config, model, buzzer) and not stale:
        return config
    newline = _newline_of(config)
    if rest and not rest.endswith("\n"):
        rest += newline
    lines = [BEGIN, "[all]", *scope, *I2C, *SPI, *pwm(buzzer)]
    section, settings = clock(model)
    if settings:  # under the model's own section, as the card may move to another Pi
        lines += [f"[{section}]", *settings, "[all]"]
    return rest + newline.join([*lines, END, ""])


def without_block(config: str) -> str:
    while block := _BLOCK.search(config):
        before, after = config[: block.start()], config[block.end() :]
        sections = re.findall(r"^\s*(\[.*?\])", before, re.MULTILINE)
        if after.strip() and sections and sections[-1] != "[all]":
            # The lines below the block relied on its [all].
            before += "[all]" + _newline_of(config)
        following = _DEVICE_TREE_LINE.search(after)
        shielded = _has_overlay(before) and _has_overlay(block[0])
        if shielded and following and following[1] == "dtparam":
            # The block kept that parameter from the overlay above it.
            before += END_OF_SCOPE + _newline_of(config)
        config = before + after
    return config


def _has_overlay(text: str) -> bool:
    return "dtoverlay" in _DEVICE_TREE_LINE.findall(text)


def _newline_of(config: str) -> str:
    return "\r\n" if "\r\n" in config else "\n"


def main(action: str, file: str, model: str = "", settings: str = "") -> None:
    config = Path(file).read_bytes().decode(errors="surrogateescape")
    if action == "add":
        edited = with_block(config, model, buzzer_in(Path(settings)))
    else:
        edited = without_block(config)
    sys.stdout.buffer.write(edited.encode(errors="surrogateescape"))


if __name__ == "__main__":
    main(*sys.argv[1:])
