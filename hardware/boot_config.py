"""What the box needs in the firmware's config.txt, and whether a given file provides it.

Standard library only: the installer runs this before there is a virtual environment.
"""

import re
from collections.abc import Iterator
from pathlib import Path

PATH = Path("/boot/firmware/config.txt")

I2C = ("dtparam=i2c_arm=on", "dtparam=i2c_arm_baudrate=400000")
SPI = ("dtparam=spi=on",)
AUDIO_OFF = "dtparam=audio=off"
END_OF_SCOPE = "dtoverlay="
"""A `dtparam` goes to the overlay above it, if that has one of the same name. This ends that."""
PWM_FUNCTIONS = {12: 4, 13: 4, 18: 2, 19: 2}
"""The pins that have hardware PWM, each with the number that the overlay takes for it."""

# SPI follows the core clock, and the ring turns white when that scales. A Pi 5's does not follow.
_CLOCKS = {
    "pi02": ("core_freq=250",),
    "pi3": ("core_freq=250",),
    "pi4": ("core_freq=500", "core_freq_min=500"),
}

# The sections that each model reads; the first pattern that fits the model's name counts.
_SECTIONS = {
    r"Zero 2": ("pi02", "pi0w", "pi0"),
    r"3 Model [AB] Plus": ("pi3+", "pi3"),
    r"3": ("pi3",),
    r"Compute Module 3 Plus": ("cm3+", "pi3+", "pi3"),
    r"Compute Module 3": ("cm3", "pi3"),
    r"4": ("pi4",),
    r"400": ("pi400", "pi4"),
    r"Compute Module 4": ("cm4", "pi4"),
    r"Compute Module 4S": ("cm4s", "pi4"),
    r"5": ("pi5",),
    r"500": ("pi500", "pi5"),
    r"Compute Module 5": ("cm5", "pi5"),
}
_MODEL_SECTION = re.compile(r"(pi|cm)\d\w*\+?")

_ALIASES = {
    "i2c": "i2c_arm",
    "i2c1": "i2c_arm",
    "i2c_baudrate": "i2c_arm_baudrate",
    "i2c1_baudrate": "i2c_arm_baudrate",
}
_PWM_OVERLAY = "dtoverlay=pwm"
_HDMI_OVERLAY = "vc4-kms-v3d"  # every stock card has it, and it has an `audio` of its own
_HDMI_AUDIO = "hdmi audio"
_ON = ("", "on", "true", "yes", "y", "1")  # a bare name switches on


def missing(config: str, model: str, buzzer: int | None = None) -> list[str]:
    """The lines that `model` needs and that are not in force. An `include` is not followed."""
    in_force = _in_force(config, model)
    needed = (*I2C, *SPI, *clock(model)[1], *pwm(buzzer))
    return [line for line in needed if not dict(_settings(line)).items() <= in_force.items()]


def pwm(pin: int | None) -> tuple[str, ...]:
    """The lines that give this pin hardware PWM, which the headphone socket would also use."""
    if pin is None or pin not in PWM_FUNCTIONS:
        return ()
    return AUDIO_OFF, f"dtoverlay=pwm,pin={pin},func={PWM_FUNCTIONS[pin]}"


def has_pwm_overlay(config: str, model: str) -> bool:
    return _PWM_OVERLAY in _in_force(config, model)


def silences_hdmi_instead(config: str, model: str) -> bool:
    """Say whether a line that should take the PWM from the headphone socket goes to HDMI."""
    in_force = _in_force(config, model)
    astray = in_force.get(_HDMI_AUDIO) == "off" and in_force.get("dtparam=audio") != "off"
    return astray and _PWM_OVERLAY in in_force


def clock(model: str) -> tuple[str, tuple[str, ...]]:
    """The section for the model's clock settings, and those lines; a model may need none."""
    for section in _sections(model):
        if section in _CLOCKS:
            return section, _CLOCKS[section]
    return "all", ()


def _sections(model: str) -> tuple[str, ...]:
    for pattern, sections in _SECTIONS.items():
        if re.match(rf"Raspberry Pi {pattern}\b", model):
            return sections
    return ()


def _in_force(config: str, model: str) -> dict[str, str]:
    sections = _sections(model)
    values: dict[str, str] = {}
    other_model = never = unsure = under_hdmi = False
    for raw in config.removeprefix("\ufeff").split("\n"):
        line = raw.partition("#")[0].strip()
        if line.startswith("["):
            section = line[1:].partition("]")[0].lower()
            if section == "all":
                other_model = never = unsure = False
            elif section == "none":
                never = True
            elif _MODEL_SECTION.fullmatch(section):  # replaces the last model, and nothing else
                other_model = section not in sections
            else:  # a monitor, a serial number or a pin's level: only the firmware can tell
                unsure = True
        elif not (other_model or never):
            if line.startswith(END_OF_SCOPE):
                is_hdmi = line.removeprefix(END_OF_SCOPE).startswith(_HDMI_OVERLAY)
                under_hdmi = is_hdmi or (unsure and under_hdmi)
            for key, value in _settings(line, under_hdmi):
                if not unsure:
                    values[key] = value
                elif values.get(key) != value:
                    values.pop(key, None)
    return values


def _settings(line: str, under_hdmi: bool = False) -> Iterator[tuple[str, str]]:
    """What one line sets, in one spelling."""
    key, _, value = line.partition("=")
    if key == "dtoverlay" and re.match(r"pwm(-2chan)?([,:]|$)", value):
        key = _PWM_OVERLAY  # these set the same pins, so the last one wins
    if key != "dtparam":
        yield key, value
        return
    for parameter in value.split(","):
        name, _, given = parameter.partition("=")
        key = f"dtparam={_ALIASES.get(name, name)}"
        if under_hdmi and name == "audio":
            key = _HDMI_AUDIO
        yield key, "on" if given.lower() in _ON else given
