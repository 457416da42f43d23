import runpy

import pytest

from hardware.boot_config import missing
from hardware.wiring import Pins
from tests.systemd.scratch_pi import PROJECT, STOCK_CONFIG

# By its path: the name `systemd` may belong to the system's own bindings.
SCRIPT = runpy.run_path(str(PROJECT / "systemd/config_block.py"))
with_block, without_block, BEGIN = SCRIPT["with_block"], SCRIPT["without_block"], SCRIPT["BEGIN"]
PI_3, PI_4 = "Raspberry Pi 3 Model B Rev 1.2", "Raspberry Pi 4 Model B Rev 1.4"


@pytest.mark.parametrize(
    "config",
    [
        "",
        STOCK_CONFIG,
        STOCK_CONFIG.replace("\n", "\r\n"),
        "[none]\n",
        "dtparam=spi=off\n[pi4]\ncore_freq=550\n",
        f"{BEGIN}\nthe_owners=line\n",
    ],
)
def test_the_block_wins_stays_and_comes_out_cleanly(config):
    edited = with_block(config, PI_4)
    assert missing(edited, PI_4) == []
    assert with_block(edited, PI_4) == edited
    assert without_block(edited) == config
    assert edited.count("\r\n") in (0, edited.count("\n"))


def test_a_last_line_without_its_end_is_not_run_into():
    assert with_block("arm_boost=1", PI_4).startswith(f"arm_boost=1\n{BEGIN}\n")


def test_a_card_moved_to_another_model_gets_one_block_for_that_model():
    assert with_block(with_block(STOCK_CONFIG, PI_3), PI_4) == with_block(STOCK_CONFIG, PI_4)


def test_lines_added_below_the_block_still_apply_to_every_model_once_it_is_gone():
    config = with_block("[cm4]\notg_mode=1\n", PI_4) + "gpu_mem=16\n"
    assert without_block(config) == "[cm4]\notg_mode=1\n[all]\ngpu_mem=16\n"


def test_bytes_that_are_not_utf_8_pass_through(tmp_path, capsysbinary):
    (tmp_path / "config.txt").write_bytes(b"# f\xfcr Jana\r\n")
    SCRIPT["main"]("add", str(tmp_path / "config.txt"), PI_4, str(tmp_path / "settings.toml"))
    assert capsysbinary.readouterr().out.startswith(b"# f\xfcr Jana\r\n# BEGIN")


def overlays(config):
    return [line for line in config.splitlines() if line.startswith("dtoverlay=pwm")]


def test_the_pwm_overlay_follows_the_buzzer():
    config = with_block(STOCK_CONFIG, PI_4)
    assert (overlays(config), "audio=off" in config) == (["dtoverlay=pwm,pin=18,func=2"], True)
    assert overlays(with_block(config, PI_4, 13)) == ["dtoverlay=pwm,pin=13,func=4"]
    for without_pwm in (14, None):
        moved = with_block(config, PI_4, without_pwm)
        assert (overlays(moved), "audio=off" in moved, missing(moved, PI_4)) == ([], False, [])


def test_an_upgrade_adds_the_overlay_to_the_block_that_is_there():
    assert with_block(with_block("", PI_4, None), PI_4) == with_block("", PI_4)


@pytest.mark.parametrize("line", ["dtoverlay=pwm,pin=12,func=4", "dtoverlay=pwm-2chan"])
def test_the_owners_own_pwm_overlay_is_not_replaced(line):
    edited = with_block(f"{line}\n", PI_4)
    assert (overlays(edited), with_block(edited, PI_4)) == ([line], edited)


@pytest.mark.parametrize(
    ("text", "pin"),
    [("", 18), ("pins.buzzer = 13", 13), ("pins.buzzer = false", None), ("[pins", None)],
)
def test_the_buzzers_pin_comes_from_the_settings(tmp_path, text, pin):
    (tmp_path / "settings.toml").write_text(text, encoding="utf-16")
    assert SCRIPT["buzzer_in"](tmp_path / "settings.toml") == pin


def test_with_no_settings_it_is_the_default_one(tmp_path):
    assert SCRIPT["buzzer_in"](tmp_path / "absent") == Pins().buzzer


def test_on_a_stock_card_no_parameter_of_ours_falls_under_an_overlay():
    ours = with_block(STOCK_CONFIG, PI_4).removeprefix(STOCK_CONFIG).splitlines()
    assert [line for line in ours if line.startswith("dt")] == [
        "dtoverlay=",
        "dtparam=i2c_arm=on",
        "dtparam=i2c_arm_baudrate=400000",
        "dtparam=spi=on",
        "dtparam=audio=off",
        "dtoverlay=pwm,pin=18,func=2",
    ]


@pytest.mark.parametrize(
    ("buzzer", "lines"), [(18, "dtparam=audio=off\ndtoverlay=pwm,pin=18,func=2\n"), (None, "")]
)
def test_an_upgrade_mends_the_block_of_the_release(buzzer, lines):
    released = (
        f"{STOCK_CONFIG}# BEGIN balloon-companion\n[all]\n"
        f"dtparam=i2c_arm=on\ndtparam=i2c_arm_baudrate=400000\ndtparam=spi=on\n{lines}"
        "[pi4]\ncore_freq=500\ncore_freq_min=500\n[all]\n# END balloon-companion\n"
    )
    assert with_block(released, PI_4, buzzer) == with_block(STOCK_CONFIG, PI_4, buzzer)


def test_a_file_with_no_overlay_or_parameter_still_lets_a_hat_load_its_own():
    assert "dtoverlay=" not in with_block("arm_boost=1\n", PI_4).splitlines()


def test_a_parameter_below_the_block_does_not_fall_to_hdmi_once_the_block_is_gone():
    config = with_block(STOCK_CONFIG, PI_4) + "dtparam=audio=off\n"
    assert without_block(config) == f"{STOCK_CONFIG}dtoverlay=\ndtparam=audio=off\n"
