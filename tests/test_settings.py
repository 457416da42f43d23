import re
from pathlib import Path

import pytest
from msgspec.structs import asdict

from companion.settings import Settings, display_settings, read_settings
from hardware.inputs import Button
from hardware.wiring import DisplaySpec

DOCS = Path(__file__).parents[1] / "docs"
KEYS = {f"{name}.{key}" for name, part in asdict(Settings()).items() for key in asdict(part)}


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("[ring]\nled = 24", "ring.led: unknown key; did you mean leds?"),
        ("[Ring]\nleds = 24", "Ring: unknown key; did you mean ring?"),
        ("leds = 24", "leds: unknown key; put it under [ring]"),
        ("[ring]\nleds = '24'", "ring.leds: expected a whole number, got text"),
        ("[ring]\nleds = 161", "ring.leds: expected a whole number of at most 160"),
        ("[ring]\nleds = 24\nfirst = 24", "ring.first: there is no LED 24; use 0 to 23"),
        ("ring = 5", "ring: expected a table of keys"),
        ("[display]\ndriver = 'x'", "display.driver: unknown value 'x'; use sh1106 or ssd1306"),
        ("[pins]\ngold = 5", "pins.gold: BCM pin 5 is taken by pins.seats, entry 1"),
        ("[pins]\nok = 3", "pins.ok: BCM pin 3 is taken by I2C"),
        ("[pins]\nseats = [5, 8]", "pins.seats, entry 2: BCM pin 8 is taken by SPI"),
        ("[pins]\nback = 40", "pins.back: 40 is not a pin; give a BCM number"),
        ("[pins]\nback = true", "pins.back: true is not a pin"),
        ("[pins]\ndial_a = false", "a dial needs both"),
        ("[balloon]\nseconds = 0", "balloon.seconds: expected a whole number of at least 1"),
        ("[balloon.tiers]\n5 = [4, 3, 2, 1]", "balloon.tiers.5: tiers must be four rising"),
        (
            "[ring]\nleds = 24\ndisplay.address = 61",
            "ring.display: unknown key; move it to a section [display]",
        ),
        ("[ring]\n[ring]", "give each section and key only once"),
        ("[ring\nleds = 24", "line 1"),
        pytest.param("#" * (1 << 20) + "\n", "1 MB at most", id="too large"),
    ],
)
def test_a_bad_setting_gets_one_line_with_the_file_and_the_key(refusal, tmp_path, text, line):
    (path := tmp_path / "box.toml").write_text(text)
    for command in (("check", path), ("run", "--config", path)):
        said = refusal(*command)
        assert line in said
        assert str(path) in said


def test_pins_can_be_moved_or_left_out(tmp_path):
    (path := tmp_path / "box.toml").write_text(
        "[pins]\nseats = [0, false, 10]\ngold = false\n[ring]\nenabled = false", encoding="utf-16"
    )
    buttons = read_settings(path).pins.buttons
    assert buttons == {
        Button(1): 0,
        Button(3): 10,
        Button.SILVER: 24,
        Button.OK: 22,
        Button.BACK: 4,
    }


@pytest.mark.parametrize(
    "text",
    [
        "[display]\ndriver = 'sh1106'\n[ring\nleds == 2",
        "[display]\n# as in [Parts]\ndriver = 'sh1106'",
        "[display]\nupside_down = yes\naddress = 'x'\ndriver = 'sh1106'",
        "display.driver = 'sh1106'\n[ring]\nenabled = false",
        "display = { driver = 'sh1106' }",
    ],
)
def test_the_displays_settings_count_in_any_spelling_and_in_a_broken_file(tmp_path, text):
    (path := tmp_path / "box.toml").write_text(text)
    assert display_settings(path) == DisplaySpec(driver="sh1106")


def test_the_manual_names_every_key_and_no_other():
    manual = (DOCS / "build/settings.md").read_text(encoding="utf-8")
    first_cells = " ".join(re.findall(r"^\| (`.*?) \|", manual, re.MULTILINE))
    assert set(re.findall(r"`(.*?)`", first_cells)) == KEYS


def test_the_keys_that_players_and_makers_are_told_of_exist():
    manual = "\n".join(
        page.read_text("utf-8") for part in ("play", "build") for page in DOCS.glob(f"{part}/*.md")
    )
    sections = "|".join(asdict(Settings()))
    named = set(re.findall(rf"`((?:{sections})\.\w+)[` ]", manual))
    assert named - KEYS == set()
