"""Choose, build and install the wheels of plug-in games, for install.sh.

All of it happens in CHOSEN, a temporary folder with the wheels that the next release is to have.
install.sh keeps those only once it has switched to that release, so a failure here changes nothing.

    choose CHOSEN KEPT [NAME]...    Start from the kept wheels, without the games to be removed
    build CHOSEN VENV SOURCE        Add a wheel of the source, built by that environment's pip
    install CHOSEN RELEASE          Install them all, and check that their games load
"""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from importlib.metadata import PathDistribution
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple, NoReturn

GROUP = "balloon_companion.games"
ADDED = "added.txt"  # in CHOSEN: the packages that this run adds
NOT_WORKING = "games-not-working.txt"  # in a release: the kept packages that it had to do without
SECONDS_TO_LOAD = 120


class Game(NamedTuple):
    """A line of `companion games`."""

    name: str
    package: str
    left_out: str | None


def stop(message: str, status: int = 1) -> NoReturn:
    print(f"install.sh: {message}", file=sys.stderr)
    sys.exit(status)


def cannot_add(what: str, cause: str) -> NoReturn:
    stop(f"{what} was not added, as {cause}; any earlier install is as it was")


def normalized(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def package_of(wheel: Path) -> str:
    return normalized(wheel.name.split("-")[0])


def games_in(wheel: Path) -> list[str]:
    """Read from the wheel, so that a game which no longer installs can still be named."""
    if not zipfile.is_zipfile(wheel):
        return []
    with zipfile.ZipFile(wheel) as archive:
        return [
            entry.name
            for folder in zipfile.Path(archive).iterdir()
            if folder.name.endswith(".dist-info")
            for entry in PathDistribution(folder).entry_points.select(group=GROUP)
        ]


def choose(chosen: Path, kept: Path, removed: list[str]) -> None:
    # A power cut while a wheel was being replaced leaves two versions, of which the later counts.
    by_age = sorted(kept.glob("*.whl"), key=lambda wheel: wheel.stat().st_mtime)
    wheels = {package_of(wheel): wheel for wheel in by_age}
    unwanted = {package_named(name, wheels) for name in removed}
    chosen.mkdir()
    (chosen / ADDED).touch()
    for package in wheels.keys() - unwanted:
        shutil.copy(wheels[package], chosen)


def package_named(name: str, wheels: dict[str, Path]) -> str:
    if normalized(name) in wheels:
        return normalized(name)
    games = {package: games_in(wheels[package]) for package in sorted(wheels)}
    found = [package for package in games if normalized(name) in map(normalized, games[package])]
    if len(found) > 1:
        stop(f"{' and '.join(found)} each have a game {name}; name the package to remove", 2)
    if not found:
        there = "; ".join(f"{package} ({', '.join(games[package])})" for package in games)
        stop(f"{name} is not an added game; the added games are: {there or 'none'}", 2)
    return found[0]


def pip(venv: Path, action: str, *arguments: str | Path) -> bool:
    command = [f"{venv}/bin/pip", action, "--no-cache-dir", "--disable-pip-version-check"]
    # With a fixed date, an unchanged source gives the same wheel and so the same release.
    environment = {"SOURCE_DATE_EPOCH": "315532800", **os.environ}
    return subprocess.run([*command, *arguments], env=environment).returncode == 0


def build(chosen: Path, venv: Path, source: str) -> None:
    work = Path(mkdtemp(dir=chosen))
    requirement = Path(source).absolute() if os.path.exists(source) else source
    if any(os.path.isfile(f"{source}/{file}") for file in ("pyproject.toml", "setup.py")):
        # pip builds in the source folder, where it would leave files that belong to root.
        requirement = work / "source"
        try:
            shutil.copytree(
                source,
                requirement,
                ignore=shutil.ignore_patterns(".venv", "__pycache__", ".lgd-nfy*"),
                ignore_dangling_symlinks=True,
            )
        except OSError as error:
            cannot_add(source, f"it could not be copied ({error})")
    # No version fits, as whatever an index offers under the box's name is a stranger's.
    constraints = work / "constraints.txt"
    constraints.write_text("balloon-companion<0\n")
    options = "--no-deps", "--constraint", constraints, "--wheel-dir", work
    if not pip(venv, "wheel", *options, requirement) or not any(work.glob("*.whl")):
        cannot_add(source, "it does not build, for the reason above")
    (wheel,) = work.glob("*.whl")
    if not games_in(wheel):
        cannot_add(source, f"it brings no game: it has no entry point in {GROUP}")
    for other in list(chosen.glob("*.whl")):
        if package_of(other) == package_of(wheel):
            other.unlink()
    wheel.rename(chosen / wheel.name)
    with (chosen / ADDED).open("a") as added:
        print(package_of(wheel), file=added)


def pins(release: Path) -> str:
    """Constraints that hold all that the release has, the box itself included, at its version."""
    command = [f"{release}/bin/pip", "list", "--format=freeze", "--disable-pip-version-check"]
    own = subprocess.check_output([*command, "--local"], text=True).splitlines()
    with_apts = subprocess.check_output(command, text=True).splitlines()
    lgpio = [line for line in with_apts if line.startswith("lgpio==")]  # apt's, on Trixie
    # With two equals signs, 1.0 would also admit an index's 1.0+other.
    return "".join(re.sub("=+", "===", line) + "\n" for line in sorted({*own, *lgpio}))


def list_games(release: Path, folder: Path) -> set[Game] | None:
    """None if the command crashes or hangs. Importing lgpio makes a FIFO in the folder."""
    command = [f"{release}/bin/companion", "games", "--json"]
    try:
        done = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, timeout=SECONDS_TO_LOAD)
        listed = json.loads(done.stdout)
    except (subprocess.TimeoutExpired, ValueError):
        return None
    return {Game(game["name"], normalized(game["package"]), game["left_out"]) for game in listed}


def install_wheel(wheel: Path, release: Path) -> str | None:
    """Returns what is wrong with it, if anything."""
    chosen, package = wheel.parent, package_of(wheel)
    before = list_games(release, chosen) or set()
    constraints = chosen / "constraints.txt"
    constraints.write_text(pins(release))
    options = "--constraint", constraints, "--find-links", chosen, "--no-warn-conflicts"
    if not pip(release, "install", *options, wheel):
        return "it does not install, for the reason above"
    after = list_games(release, chosen)
    if after is None:
        pip(release, "uninstall", "--yes", package)  # or it would take the box down with it
        return "`companion games` gives no list while it is installed"
    own = {game for game in after if game.package == package}
    if not own:
        return "it brings no game"
    # Another package's game counts too if this one has pushed it out, as by taking its name.
    left_out = sorted(game for game in own | (after - before) if game.left_out)
    return "; ".join(f"{game.name} is left out: {game.left_out}" for game in left_out) or None


def install(chosen: Path, release: Path) -> None:
    """One by one and the kept ones first, so that the right package is blamed for a fault."""
    added = (chosen / ADDED).read_text().split()
    for wheel in sorted(chosen.glob("*.whl"), key=lambda each: (package_of(each) in added, each)):
        package = package_of(wheel)
        if fault := install_wheel(wheel, release):
            if package in added:
                cannot_add(package, fault)
            print(f"Warning: going on without {package}, as {fault}", file=sys.stderr)
            with (release / NOT_WORKING).open("a") as not_working:
                print(package, file=not_working)


def main(action: str, chosen: str, folder: str, *rest: str) -> None:
    if action == "choose":
        choose(Path(chosen), Path(folder), list(rest))
    elif action == "build":
        build(Path(chosen), Path(folder), rest[0])
    else:
        install(Path(chosen), Path(folder))


if __name__ == "__main__":
    main(*sys.argv[1:])
