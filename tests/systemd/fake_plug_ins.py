"""Plays pip and `companion games` where plug-ins are concerned, for fake_tool.sh.

To install a wheel is to copy it into the release. The fact `broken` may hold `build PACKAGE`,
`install PACKAGE`, `hide PACKAGE`, `crash PACKAGE` or `load GAME`.
"""

import json
import os
import shutil
import sys
import time
import tomllib
import zipfile
from pathlib import Path

GROUP = "balloon_companion.games"

tool, action, *arguments = sys.argv[1:]
release = Path(tool).parents[1]
broken_file = Path(os.environ["FACTS"], "broken")
broken = broken_file.read_text().splitlines() if broken_file.exists() else []


def option(name):
    return Path(arguments[arguments.index(name) + 1])


def project_in(wheel):
    return json.loads(zipfile.ZipFile(wheel).read("project.json"))


def games_of(project):
    return project["entry-points"][GROUP]


def build_wheel():
    source = Path(arguments[-1])
    if source.suffix == ".whl":
        shutil.copy(source, option("--wheel-dir"))
        return
    if not (source / "pyproject.toml").exists():
        sys.exit(f"ERROR: No matching distribution found for {source}")
    project = tomllib.loads((source / "pyproject.toml").read_text())["project"]
    (source / "build").mkdir(exist_ok=True)
    if f"build {project['name']}" in broken:
        sys.exit("ERROR: Failed to build one or more wheels")
    stem = f"{project['name'].replace('-', '_')}-{project['version']}"
    entries = "".join(f"{name} = {value}\n" for name, value in games_of(project).items())
    with zipfile.ZipFile(option("--wheel-dir") / f"{stem}-py3-none-any.whl", "w") as wheel:
        wheel.writestr(zipfile.ZipInfo("project.json"), json.dumps(project))
        wheel.writestr(
            zipfile.ZipInfo(f"{stem}.dist-info/entry_points.txt"), f"[{GROUP}]\n{entries}"
        )
        wheel.comment = os.environ.get("SOURCE_DATE_EPOCH", str(time.time())).encode()


def install():
    project = project_in(arguments[-1])
    lines = option("--constraint").read_text().split() if "--constraint" in arguments else []
    pinned = dict(line.split("===") for line in lines)
    for requirement in project["dependencies"]:
        name, _, version = requirement.partition("==")
        if version and pinned.get(name, version) != version:
            sys.exit("ERROR: ResolutionImpossible")
    if f"install {project['name']}" in broken:
        sys.exit("ERROR: No matching distribution found")
    shutil.copy(arguments[-1], release)


def uninstall():
    for wheel in release.glob(f"{arguments[-1].replace('-', '_')}-*.whl"):
        wheel.unlink()


def list_games():
    games = [{"name": "balloon", "package": "balloon-companion", "left_out": None}]
    for project in map(project_in, sorted(release.glob("*.whl"))):
        if f"crash {project['name']}" in broken:
            sys.exit("Segmentation fault")
        if f"hide {project['name']}" in broken:
            continue
        for name in games_of(project):
            cause = "No module named 'cards'" if f"load {name}" in broken else None
            if any(game["name"] == name for game in games):
                cause = "its name is taken"
            games.append({"name": name, "package": project["name"], "left_out": cause})
    print(json.dumps(games))
    sys.exit(any(game["left_out"] for game in games))


{
    "wheel": build_wheel,
    "install": install,
    "uninstall": uninstall,
    "games": list_games,
}[action]()
