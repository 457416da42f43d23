"""`npm run check` refuses what Chromium 80 or iOS 15 lacks, and older browsers are told so."""

import shutil
import subprocess
from pathlib import Path

import pytest

from tests.conftest import needs

ROOT = Path(__file__).parents[2]
TOO_NEW = {
    "at.js": "[1].at(-1);",
    "has-own.js": "Object.hasOwn({}, 'a');",
    "assignment.js": "let a; a ??= 1;",
    "field.js": "class A { #a = 1; }",
    "lookbehind.js": "/(?<=a)b/.test('');",
    "inert.js": "document.body.inert = true;",
    "taken-apart.js": "const { inert } = document.body;",
    "mixin.js": "document.querySelector('p')?.replaceChildren();",
    "global.js": "structuredClone(1);",
    "static.js": "AbortSignal.timeout(1);",
    "constructor.js": "new BroadcastChannel('a');",
    "unguarded.js": "navigator.vibrate(1);",
    "is.css": "a:is(b) { color: red; }",
    "has.css": "a:has(b) { color: red; }",
    "focus.css": "a:focus-visible { color: red; }",
    "inset.css": "a { inset: 0; }",
    "gap.css": "a { display: flex; gap: 1em; }",
    "unit.css": "a { height: 100dvh; }",
    "ratio.css": "a { aspect-ratio: 1; }",
    "prefix.css": "a { user-select: none; }",
    "wrap.css": "a { overflow-wrap: anywhere; }",
}
OLD_ENOUGH = {
    "fine.js": "navigator.vibrate?.(document.body.children[0]?.clientTop ?? 1);",
    "fine.css": "a { display: grid; gap: 1em; }",
}


def test_the_check_finds_each_planted_fault_and_no_other(tmp_path):
    needs((ROOT / "node_modules/stylelint").exists(), "the tools from `npm install`")
    for name in ("package.json", "tsconfig.json", ".stylelintrc.json"):
        shutil.copy(ROOT / name, tmp_path)
    for name in ("node_modules", "tests"):
        (tmp_path / name).symlink_to(ROOT / name)
    (static := tmp_path / "companion/web/static").mkdir(parents=True)
    for name, code in (TOO_NEW | OLD_ENOUGH).items():
        (static / name).write_text(f"{code} export {{}};" if name.endswith(".js") else code)
    said = ""
    for check in ("types", "js", "css"):
        command = shutil.which("npm"), "run", f"check:{check}"
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode, check
        said += done.stdout + done.stderr
    assert {name for name in TOO_NEW | OLD_ENOUGH if f"static/{name}" in said} == TOO_NEW.keys()


@pytest.mark.parametrize(
    ("module", "is_told"),
    [({"body": "a ?! b", "content_type": "text/javascript"}, True), ({"status": 503}, False)],
    ids=["unreadable", "not fetched"],
)
def test_only_a_browser_that_cannot_read_the_pages_is_told_so(serve, browser, module, is_told):
    with browser.new_page() as page:
        page.route("**/connection.js", lambda route: route.fulfill(**module))
        page.goto(f"{serve().server.url}/tv")
        text = page.inner_text("body")
    assert ("browser is too old" in text, "Browser ist zu alt" in text) == (is_told, is_told)
