"""Adding, keeping and removing games with the installer."""

import os
import shutil

import pytest

from tests.systemd.scratch_pi import ScratchPi

UP_TO_DATE = "Up to date: nothing has changed.\n"
RESTART = "systemctl restart balloon-companion"
QUIZ = "balloon_companion_quiz-1.0-py3-none-any.whl"
QUIZ_2 = "balloon_companion_quiz-2.0-py3-none-any.whl"
DARTS = "balloon_companion_darts-1.0-py3-none-any.whl"


@pytest.fixture(scope="module")
def quiz_original(tmp_path_factory, used_original):
    pi = ScratchPi(tmp_path_factory.mktemp("quiz"), like=used_original)
    pi.run("--add-game", pi.write_plug_in("quiz"))
    return pi


@pytest.fixture
def with_quiz(tmp_path, quiz_original):
    return ScratchPi(tmp_path, like=quiz_original)


def state(pi):
    """What a failed run must leave as it was."""
    return (
        {wheel.name: wheel.read_bytes() for wheel in pi.wheels.glob("*")},
        sorted(os.listdir(pi.releases)),
        (pi.releases / "current").readlink(),
        pi.plug_ins(),
        pi.fact("active"),
    )


def test_a_first_install_adds_two_games_and_leaves_their_folders_clean(pi):
    pi.run("--add-game", pi.write_plug_in("quiz"), "--add-game", pi.write_plug_in("darts"))
    assert pi.plug_ins() == pi.kept_wheels() == [DARTS, QUIZ]
    assert os.listdir(pi.home / "my games/quiz") == ["pyproject.toml"]
    pi.reboot()
    assert (pi.run(), pi.calls) == (UP_TO_DATE, [])


def test_the_service_cannot_write_to_the_kept_wheels(with_quiz):
    assert not with_quiz.wheels.is_relative_to(with_quiz.games)
    assert with_quiz.wheels.stat().st_mode & 0o777 == 0o755
    assert (with_quiz.wheels / QUIZ).stat().st_mode & 0o777 == 0o644
    assert not [call for call in with_quiz.calls if str(with_quiz.wheels) in call]  # no new owner


def test_a_game_outlives_its_folder_an_upgrade_and_an_uninstall(with_quiz):
    assert RESTART in with_quiz.calls
    shutil.rmtree(with_quiz.home / "my games")
    with_quiz.publish("second")
    with_quiz.run()
    assert (with_quiz.fact("active"), with_quiz.plug_ins()) == ("second", [QUIZ])
    assert str(with_quiz.wheels) in with_quiz.run("--uninstall").split("Kept:")[1]
    with_quiz.run()
    assert with_quiz.plug_ins() == [QUIZ]


def test_the_same_game_again_from_its_folder_or_a_wheel_changes_nothing(with_quiz):
    shutil.copy(with_quiz.wheels / QUIZ, with_quiz.home)
    before = with_quiz.files()
    for source in ("my games/quiz", QUIZ):
        assert with_quiz.run("--add-game", source).endswith(UP_TO_DATE)
    assert with_quiz.files() == before


def test_another_version_or_an_edit_replaces_the_wheel(with_quiz):
    with_quiz.run("--add-game", with_quiz.write_plug_in("quiz", "2.0"))
    assert with_quiz.plug_ins() == with_quiz.kept_wheels() == [QUIZ_2]
    with_quiz.run("--add-game", with_quiz.write_plug_in("quiz", "2.0", games=["quiz", "duel"]))
    assert b"duel" in (with_quiz.releases / "current" / QUIZ_2).read_bytes()
    assert b"duel" in (with_quiz.wheels / QUIZ_2).read_bytes()


def test_of_two_versions_left_by_a_power_cut_the_later_stays(with_quiz):
    old = with_quiz.wheels / "balloon_companion_quiz-0.9-py3-none-any.whl"
    shutil.copy(with_quiz.wheels / QUIZ, old)
    os.utime(old, (0, 0))
    with_quiz.run()
    assert with_quiz.plug_ins() == with_quiz.kept_wheels() == [QUIZ]


@pytest.mark.parametrize("name", ["quiz", "Balloon_Companion-QUIZ"])
def test_a_game_is_removed_by_its_name_or_its_packages(with_quiz, name):
    with_quiz.run("--remove-game", name, "--add-game", with_quiz.write_plug_in("darts"))
    assert with_quiz.plug_ins() == with_quiz.kept_wheels() == [DARTS]
    assert (with_quiz.games / "games.sqlite3").read_text() == "an evening"
    assert "leds = 24" in with_quiz.settings.read_text()


def test_an_unknown_name_is_refused_with_what_is_there(with_quiz):
    before = with_quiz.files()
    (line,) = with_quiz.run("--remove-game", "quiz", "--remove-game", "race", status=2).splitlines()
    assert line.endswith("the added games are: balloon-companion-quiz (quiz)")
    assert (with_quiz.files(), with_quiz.calls) == (before, [])


@pytest.mark.parametrize(
    ("plug_in", "broken", "reason"),
    [
        ({}, "build balloon-companion-darts", "does not build"),
        ({}, "install balloon-companion-darts", "does not install"),
        ({}, "load darts", "darts is left out: No module named 'cards'"),
        ({}, "hide balloon-companion-darts", "brings no game"),
        ({}, "crash balloon-companion-darts", "gives no list"),
        ({"games": []}, "", "no entry point in balloon_companion.games"),
        ({"games": ["quiz"]}, "", "quiz is left out: its name is taken"),
        ({"requires": ["pillow==9.0"]}, "", "does not install"),
        ({"requires": ["lgpio==9.0"]}, "", "does not install"),
        ({"requires": ["balloon-companion==9.0"]}, "", "does not install"),
    ],
)
def test_a_bad_game_is_not_added(with_quiz, plug_in, broken, reason):
    before = state(with_quiz)
    with_quiz.know(broken=broken)
    said = with_quiz.run("--add-game", with_quiz.write_plug_in("darts", **plug_in), status=1)
    assert "darts was not added" in said.splitlines()[-1]
    assert reason in said.splitlines()[-1]
    assert state(with_quiz) == before
    assert RESTART not in with_quiz.calls


def test_a_game_may_bring_a_newer_version_of_what_only_apt_has(used):
    used.run("--add-game", used.write_plug_in("quiz", requires=["numpy==2.0"]))
    assert used.plug_ins() == [QUIZ]


def test_a_bad_newer_version_leaves_the_old_one(with_quiz):
    before = state(with_quiz)
    with_quiz.know(broken="load quiz")
    with_quiz.run("--add-game", with_quiz.write_plug_in("quiz", "2.0"), status=1)
    assert state(with_quiz) == before


def test_a_roll_back_undoes_adding_and_removing(with_quiz):
    before = state(with_quiz)
    with_quiz.publish("second")
    with_quiz.know(broken="start second")
    darts = with_quiz.write_plug_in("darts")
    said = with_quiz.run("--add-game", darts, "--remove-game", "quiz", status=1)
    assert "the old one is running again" in said
    assert state(with_quiz) == before


def test_with_nothing_to_go_back_to_a_failed_start_keeps_what_is_installed(pi):
    pi.know(broken="start first")
    pi.run("--keep-boot-config", "--add-game", pi.write_plug_in("quiz"), status=1)
    assert pi.plug_ins() == pi.kept_wheels() == [QUIZ]


@pytest.mark.parametrize(
    ("broken", "installed"),
    [
        ("install balloon-companion-quiz", []),
        ("crash balloon-companion-quiz", []),
        ("load quiz", [QUIZ]),  # so that `companion games` can say why
    ],
)
def test_a_kept_game_that_fails_is_warned_of_and_tried_again(with_quiz, broken, installed):
    warning = "Warning: balloon-companion-quiz is kept but does not work"
    with_quiz.publish("second")
    with_quiz.know(broken=broken)
    assert warning in with_quiz.run()
    assert (with_quiz.fact("active"), with_quiz.kept_wheels()) == ("second", [QUIZ])
    assert with_quiz.plug_ins() == installed

    before = state(with_quiz)
    said = with_quiz.run()
    assert warning in said
    assert said.endswith(UP_TO_DATE)
    assert RESTART not in with_quiz.calls
    assert "was not added" in with_quiz.run("--add-game", "my games/quiz", status=1)
    assert state(with_quiz) == before

    with_quiz.know(broken="")
    assert "Warning" not in with_quiz.run()
    assert (with_quiz.plug_ins(), RESTART in with_quiz.calls) == ([QUIZ], True)
    assert (with_quiz.run(), with_quiz.calls) == (UP_TO_DATE, [])


def test_a_retry_never_costs_a_game_that_works(with_quiz):
    with_quiz.know(broken="install balloon-companion-quiz")
    with_quiz.run("--add-game", with_quiz.write_plug_in("darts"))
    with_quiz.know(broken="install balloon-companion-darts")
    with_quiz.run()
    assert with_quiz.plug_ins() == [DARTS]
    assert "Warning" in with_quiz.run("--remove-game", "quiz")
    assert with_quiz.kept_wheels() == [DARTS]


def test_a_dry_run_says_what_it_would_add_and_remove(with_quiz):
    darts = with_quiz.write_plug_in("darts")
    before = with_quiz.files()
    with_quiz.know(uid=1000)
    for options, plan in {
        ("--add-game", darts): f"Would build a wheel of {darts}",
        ("--remove-game", "quiz"): f"Would remove {with_quiz.wheels / QUIZ}",
    }.items():
        said = with_quiz.run("--dry-run", *options)
        assert plan in said
        assert "Would start the service afresh" in said
        assert (with_quiz.files(), with_quiz.calls) == (before, [])
