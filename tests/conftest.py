import importlib.metadata
import importlib.util
import os
import shutil
import sys

import pytest
from hypothesis import settings

from companion import plugins
from tests.site import Site


def _only_ours(group):
    """The tests must not depend on the plug-ins of whoever runs them."""
    return importlib.metadata.distribution("balloon-companion").entry_points.select(group=group)


collect_ignore = ["vm"]  # tests/vm/run runs these
plugins.entry_points = _only_ours
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    """No test may read the settings, or touch the games, of whoever runs it."""
    for name in ("options.default_state_dir", "launch_flags.default_settings_file"):
        monkeypatch.setattr(f"companion.cli.{name}", lambda name=name: tmp_path / name)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))


@pytest.fixture
def plug_ins(tmp_path_factory, monkeypatch):
    """Installs and removes plug-ins, for this process and for those that it starts."""
    site = Site(tmp_path_factory.mktemp("site"))
    monkeypatch.syspath_prepend(site.folder)
    monkeypatch.setenv("PYTHONPATH", str(site.folder), prepend=os.pathsep)
    monkeypatch.setattr(plugins, "entry_points", lambda group: [*_only_ours(group), *site.entries])
    yield site
    site.remove_all()


@pytest.fixture
def night(night):
    """Ann, Ben, Cy and Di, with Ann about to explain."""
    return night.start("balloon")


@pytest.fixture
def empty_night(tmp_path):
    """At home, with no names yet."""
    from companion.testing import Night

    night = Night(tmp_path)
    yield night
    night.store.close()


@pytest.fixture
def companion(capsys):
    """Run a command; returns its exit status, its output and its errors."""
    from companion.cli import main  # it looks for the games as it is imported

    def run(*arguments):
        capsys.readouterr()
        with pytest.raises(SystemExit) as stopped:
            main([str(argument) for argument in arguments])
        return stopped.value.code or 0, *capsys.readouterr()

    return run


@pytest.fixture
def run(companion):
    """A command that must succeed, on a folder; returns its output."""

    def run(folder, *arguments):
        status, output, errors = companion(*arguments, "--state-dir", folder)
        assert status == 0, errors
        return output

    return run


@pytest.fixture
def refusal(companion):
    """Run a command that must refuse; returns its one line."""

    def run(*arguments):
        status, output, errors = companion(*arguments)
        assert (status, output, errors.count("\n")) == (2, "", 1), errors
        return errors

    return run


def needs(found, what):
    """Skip where a tool is missing; never in CI."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


@pytest.fixture
def stand_in():
    """Makes stand-in Pis, and puts them away afterwards."""
    needs(sys.platform == "linux", "Linux, for the stand-in Pi")
    needs(shutil.which("cc"), "a C compiler, for the stand-in Pi")
    needs(importlib.util.find_spec("lgpio"), "lgpio, for the stand-in Pi")
    from tests.standin.box import StandInBox

    made = []

    def make(**options):
        made.append(StandInBox(**options))
        return made[-1]

    yield make
    for box in made:
        box.__exit__()
