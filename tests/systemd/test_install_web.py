"""The installer's --web and --no-web."""

import os
import shutil

import pytest

from tests.systemd.scratch_pi import PROJECT, ScratchPi

RELOAD = "systemctl daemon-reload"
ENABLE = "systemctl enable --quiet balloon-companion-web"
RESTART = "systemctl restart balloon-companion-web"
ADDRESS = "http://gamebox.local:8080/tv"
JOURNAL = "journalctl -u balloon-companion-web -n 30"


@pytest.fixture(scope="module")
def serving_original(tmp_path_factory, used_original):
    pi = ScratchPi(tmp_path_factory.mktemp("serving"), like=used_original)
    pi.run("--web")
    return pi


@pytest.fixture
def serving(tmp_path, serving_original):
    return ScratchPi(tmp_path, like=serving_original)


def running(pi):
    """The versions of the box and of the web service; None for one that is not running."""
    facts = "active", "web-active"
    return tuple(pi.fact(fact) if (pi.facts / fact).exists() else None for fact in facts)


def traces(pi):
    return [*pi.root.rglob("balloon-companion-web*"), *pi.facts.glob("web-*")]


def change_the_unit(pi):
    with (pi.checkout / "systemd/balloon-companion-web.service").open("a") as unit:
        unit.write("# newer\n")


def test_without_the_option_there_is_no_web_service(used):
    used.publish("second")
    assert "TV" not in used.run()
    assert traces(used) == []
    assert used.run("--no-web") == "Up to date: nothing has changed.\n"


def test_it_is_added_without_disturbing_the_box_and_says_where_it_is(used):
    said = used.run("--web")
    assert used.calls == [ENABLE, RELOAD, RESTART]
    assert used.web_unit.read_text() == (PROJECT / "systemd" / used.web_unit.name).read_text()
    assert ADDRESS in said
    assert '"Phones and TV" on the box\'s home menu' in said


def test_a_first_install_starts_it_even_while_the_box_waits_for_a_reboot(pi):
    assert "sudo reboot" in pi.run("--web")
    assert running(pi) == (None, "first")


def test_in_an_image_it_is_only_enabled(pi):
    shutil.rmtree(pi.root / "run/systemd")
    pi.run("--web")
    assert (pi.calls[-1], running(pi)) == (ENABLE, (None, None))


@pytest.mark.parametrize("options", [(), ("--web",)])
def test_a_second_run_changes_nothing(serving, options):
    before = serving.files()
    assert "nothing has changed" in serving.run(*options)
    assert (serving.files(), serving.calls) == (before, [])


def test_once_stopped_it_is_started_when_asked_for(serving):
    (serving.facts / "web-active").unlink()
    assert "nothing has changed" in serving.run()
    serving.run("--web")
    assert running(serving) == ("first", "first")


def test_an_upgrade_remembers_and_restarts_it(serving):
    serving.publish("second")
    assert ADDRESS in serving.run()
    assert running(serving) == ("second", "second")


def test_a_changed_unit_restarts_it_alone(serving):
    change_the_unit(serving)
    serving.run()
    assert serving.calls == [RELOAD, RESTART]


def test_a_roll_back_restarts_it_with_the_old_release_and_unit(serving):
    unit = serving.web_unit.read_text()
    change_the_unit(serving)
    serving.publish("second")
    serving.know(broken="start second")
    assert "the old one is running again" in serving.run(status=1)
    assert (serving.calls[-1], running(serving)) == (RESTART, ("first", "first"))
    assert serving.web_unit.read_text() == unit


def test_an_upgrade_that_is_rolled_back_does_not_add_it(used):
    used.publish("second")
    used.know(broken="start second")
    used.run("--web", status=1)
    assert (traces(used), running(used)) == ([], ("first", None))


def test_it_is_added_even_if_a_new_box_does_not_start(pi):
    pi.know(broken="start first")
    assert "companion doctor" in pi.run("--web", "--keep-boot-config", status=1)
    assert running(pi) == (None, "first")


def test_if_it_does_not_start_the_box_is_upgraded_and_the_next_run_tries_again(serving):
    serving.publish("second")
    serving.know(broken="web-start second")
    said = serving.run(status=1)
    assert (JOURNAL in said, ADDRESS in said) == (True, False)
    assert running(serving) == ("second", None)
    assert len(os.listdir(serving.releases)) == 2  # the release, and the link to it

    serving.know(broken="")
    serving.run()
    assert (serving.calls, running(serving)) == ([RELOAD, RESTART], ("second", "second"))


def test_no_web_removes_it_for_good_without_disturbing_the_box(serving):
    assert ADDRESS not in serving.run("--no-web")
    assert serving.calls == [
        "systemctl stop balloon-companion-web",
        "systemctl disable --quiet balloon-companion-web",
        RELOAD,
    ]
    serving.publish("second")
    serving.run()
    assert (traces(serving), running(serving)) == ([], ("second", None))


def test_no_web_holds_even_if_the_upgrade_is_rolled_back(serving):
    serving.publish("second")
    serving.know(broken="start second")
    serving.run("--no-web", status=1)
    assert (traces(serving), running(serving)) == ([], ("first", None))


def test_uninstall_removes_it_even_if_it_never_started(used):
    used.know(broken="web-start first")
    used.run("--web", status=1)
    used.run("--uninstall")
    assert traces(used) == []


def test_a_dry_run_tells_of_adding_it(used):
    before = used.files()
    said = used.run("--dry-run", "--web")
    assert f"Would write {used.web_unit}" in said
    assert "Would start the service for phones and TV afresh" in said
    assert (used.files(), used.calls) == (before, [])


@pytest.mark.parametrize(
    ("options", "verb"), [((), "start"), (("--no-web",), "stop"), (("--uninstall",), "stop")]
)
def test_a_dry_run_tells_of_restarting_or_removing_it(serving, options, verb):
    serving.publish("second")
    before = serving.files()
    assert f"Would {verb} the service for phones and TV" in serving.run("--dry-run", *options)
    assert (serving.files(), serving.calls) == (before, [])
