"""What a form keeps when the page is drawn again."""

import pytest

DRAW = """async (names) => {
    const { h, patch } = await import("/static/kit/dom.js");
    window.place ??= document.body.appendChild(document.createElement("form"));
    patch(place, [
        h("select", { id: "who" }, names.map((name) => h("option", { value: name }, name))),
        h("div", {}, names.map((value) => h("input", { type: "checkbox", name: "ticked", value }))),
        h("div", {}, names.map((name) => h("input", { key: name, id: name }))),
    ]);
}"""


@pytest.fixture
def page(serve, tab):
    served = serve()
    page = tab(f"{served.server.url}/host", waiting=served.until).page
    page.evaluate(DRAW, ["Ben", "Cy"])
    page.select_option("#who", "Cy")
    page.check("[type=checkbox][value=Cy]")
    page.fill("#Cy", "half-typ")
    return page


def ticked(page):
    return page.evaluate("new FormData(place).getAll('ticked')")


def test_choices_stay_with_their_person_and_go_with_them(page):
    for names in (["Ann", "Ben", "Cy"], ["Cy", "Di"]):
        page.evaluate(DRAW, names)
        assert page.input_value("#who") == "Cy"
        assert ticked(page) == ["Cy"]
        assert page.input_value(":focus") == "half-typ"
    for names in (["Ann", "Di"], ["Al", "Ann", "Di"]):
        page.evaluate(DRAW, names)
        assert page.input_value("#who") == ""
        assert ticked(page) == []
