"""The manual's links lead to a file and its heading, and the paths that it names exist."""

import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

PROJECT = Path(__file__).parents[1]
MANUAL = sorted(PROJECT.glob("docs/**/*.md"))
READMES = sorted([*PROJECT.glob("tests/*/README.md"), *PROJECT.glob("examples/*/README.md")])
PAGES = [*sorted(PROJECT.glob("*.md")), *MANUAL, *READMES]


def name_of(page):
    return page.relative_to(PROJECT).as_posix()


def prose(page):
    return re.sub(r"(?ms)^ *```.*?^ *```", "", page.read_text("utf-8"))


def anchors(page):
    """As GitHub makes them, with a number for a heading that comes again."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    names = [re.sub(r"[^\w -]", "", each.strip().lower()).replace(" ", "-") for each in headings]
    return {
        f"{name}-{names[:place].count(name)}" if name in names[:place] else name
        for place, name in enumerate(names)
    }


def broken_links(page):
    for link in re.findall(r"\]\(([^)\s]+)[^)]*\)", re.sub(r"`[^`]*`", "", prose(page))):
        parts = urlsplit(link)
        if parts.scheme:
            continue
        target = page.parent / unquote(parts.path) if parts.path else page
        anchor = unquote(parts.fragment)
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield link


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_every_link_leads_somewhere(page):
    assert list(broken_links(page)) == []


@pytest.mark.parametrize("page", [*MANUAL, *READMES], ids=name_of)
def test_the_paths_that_a_page_names_exist(page):
    folders = "benchmarks|companion|docs|examples|hardware|maker|systemd|tests"
    paths = re.findall(rf"`((?:{folders})/[\w/.-]+)`", prose(page))
    assert [path for path in paths if not (PROJECT / path).exists()] == []


def test_the_readme_leads_to_every_page():
    linked = re.findall(r"\]\(([^)#]+)", prose(PROJECT / "README.md"))
    assert [name_of(page) for page in MANUAL if name_of(page) not in linked] == []


def test_a_missing_file_or_heading_is_noticed(tmp_path):
    (page := tmp_path / "a.md").write_text(
        "# It's `on`!\n## Twice\n## Twice\n```sh\n# comment [z](z.md)\n```\n"
        "[a](#its-on) [b](a.md#twice-1) [c](https://example.org/c) `d[0](d)`\n"
        "[e](#comment) ![f](f.png) [`g`](a.md#gone)\n"
    )
    assert list(broken_links(page)) == ["#comment", "f.png", "a.md#gone"]
