"""How `start.py test` shares out the tests: a plug-in for pytest, with `--dist loadgroup`.

The tests that play in real time mostly wait. They get a worker of their own, on top of one for
each core, and so never run beside each other. All other tests run at a lower priority, so that
those in real time get a core when they want one.
"""

import compileall
import os

import pytest

REAL_TIME = {"stand_in", "playing"}  # the fixtures that such tests use
NICENESS = 10


def in_real_time(item):
    return not REAL_TIME.isdisjoint(item.fixturenames)


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers():
    return (yield) + 1


def pytest_xdist_setupnodes(config):
    """Under PYTHONDONTWRITEBYTECODE, each of some hundred processes would compile these afresh."""
    for package in ("companion", "hardware"):
        compileall.compile_dir(config.rootpath / package, quiet=2)


@pytest.hookimpl(tryfirst=True)  # xdist reads the marks in the same hook
def pytest_collection_modifyitems(items):
    """xdist deals out the largest group first, so its worker has not yet given up its priority."""
    for item in filter(in_real_time, items):
        item.add_marker(pytest.mark.xdist_group("real-time"))


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    if hasattr(os, "nice") and not in_real_time(item):
        os.nice(max(0, NICENESS - os.nice(0)))
