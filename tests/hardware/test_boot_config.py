import pytest

from hardware.boot_config import missing

PI_4, PI_5 = "Raspberry Pi 4 Model B Rev 1.4", "Raspberry Pi 5 Model B Rev 1.0"
I2C, FAST, SPI = "dtparam=i2c_arm=on", "dtparam=i2c_arm_baudrate=400000", "dtparam=spi=on"
BUSES = f"{I2C}\n{FAST}\n{SPI}\n"


@pytest.mark.parametrize(
    ("model", "clock"),
    [
        ("Zero 2 W Rev 1.0", ["core_freq=250"]),
        ("3 Model B Rev 1.2", ["core_freq=250"]),
        ("3 Model A Plus Rev 1.0", ["core_freq=250"]),
        ("4 Model B Rev 1.4", ["core_freq=500", "core_freq_min=500"]),
        ("400 Rev 1.0", ["core_freq=500", "core_freq_min=500"]),
        ("Compute Module 4 Rev 1.1", ["core_freq=500", "core_freq_min=500"]),
        ("5 Model B Rev 1.0", []),
        ("500 Rev 1.0", []),
        ("40 Model Z", []),
    ],
)
def test_an_empty_file_lacks_the_buses_and_the_models_clock(model, clock):
    assert missing("", f"Raspberry Pi {model}") == [I2C, FAST, SPI, *clock]


@pytest.mark.parametrize(
    "config",
    [
        BUSES,
        BUSES.replace("\n", "\r\n"),
        "\ufeff" + BUSES,
        "dtparam=audio=on,i2c_arm=on,i2c_arm_baudrate=400000,spi=on",
        "dtparam=i2c,spi=true\n  dtparam=i2c_baudrate=400000  # for the OLED",
        f"dtparam=spi=off\n{BUSES}#dtparam=spi=off",
        f"[pi4]\n[pi5]\n{BUSES}",
        f"[none]\n[gpio4=1]\n[all]\n{BUSES}",
        f"{BUSES}[cm5]\ndtparam=spi=off\n[none]\ndtparam=i2c_arm=off",
        f"{BUSES}[gpio4=1]\n{SPI}",
    ],
)
def test_every_way_to_switch_the_buses_on_counts(config):
    assert missing(config, PI_5) == []


@pytest.mark.parametrize(
    "rest",
    [
        f"#{SPI}",
        f"{SPI}\ndtparam=audio=on,spi=off",
        f"[pi4]\n{SPI}",
        f"[cm5]\n{SPI}",
        f"[none]\n{SPI}",
        f"[none]\n[pi5]\n{SPI}",
        f"[EDID=ABC-1]\n[pi5]\n{SPI}",
        f"{SPI}\n[gpio4=1]\ndtparam=spi=off",
        "spi=on",
    ],
)
def test_a_line_that_may_not_reach_this_pi_does_not_count(rest):
    assert missing(f"{I2C}\n{FAST}\n{rest}\n", PI_5) == [SPI]


def test_a_compute_module_reads_its_own_section_and_its_familys():
    config = f"{BUSES}[pi4]\ncore_freq=500\n[cm4]\ncore_freq_min=500\n"
    assert missing(config, "Raspberry Pi Compute Module 4 Rev 1.1") == []
    assert missing(config, PI_4) == ["core_freq_min=500"]


def test_a_zero_2_does_not_read_the_section_of_a_pi_3():
    zero = "Raspberry Pi Zero 2 W Rev 1.0"
    assert missing(f"{BUSES}[pi3]\ncore_freq=250", zero) == ["core_freq=250"]
    assert missing(f"{BUSES}[pi0]\ncore_freq=250", zero) == []


def test_the_last_value_wins():
    config = f"{BUSES}core_freq=500\ncore_freq_min=500\ncore_freq=550\ndtparam=i2c_baudrate=100000"
    assert missing(config, PI_4) == [FAST, "core_freq=500"]


@pytest.mark.parametrize(
    ("above", "lacking"),
    [
        ("", []),
        ("dtoverlay=vc4-kms-v3d", ["dtparam=audio=off"]),
        ("dtoverlay=vc4-kms-v3d-pi5,cma-256\n[cm4]\ndtoverlay=dwc2\n[all]", ["dtparam=audio=off"]),
        ("dtoverlay=vc4-kms-v3d\n[gpio4=1]\ndtoverlay=\n[all]", ["dtparam=audio=off"]),
        ("dtoverlay=vc4-kms-v3d\ndtoverlay=", []),
        ("dtoverlay=vc4-kms-v3d\ndtoverlay=dwc2", []),
        ("[pi4]\ndtoverlay=vc4-kms-v3d\n[all]", []),
    ],
)
def test_under_the_hdmi_overlay_audio_is_that_overlays_but_the_buses_are_not(above, lacking):
    config = f"{above}\n{BUSES}dtparam=audio=off\ndtoverlay=pwm,pin=18,func=2\n"
    assert missing(config, PI_5, buzzer=18) == lacking
