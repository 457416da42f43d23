"""One check for every new name, and no two names alike on a screen."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.errors import Mistake
from companion.table.names import checked_name
from companion.typesetting.picture import layout
from companion.widgets.display_names import display_name

KNOWN = ("D'Arcy", "Ann", "Cy")
INVISIBLE = "A name needs a letter that can be seen."
REFUSED = [
    ("D’Arcy", "That looks just like D'Arcy"),
    ("Ann\u200b", "That looks just like Ann"),
    ("A\u00adnn\ufe0f", "That looks just like Ann"),
    ("\u0410nn", "That looks just like Ann"),
    ("Ａnn", "That looks just like Ann"),
    ("\u200b", INVISIBLE),
    ("\u3164\u2800", INVISIBLE),
    ("\u0301", INVISIBLE),
    ("...", INVISIBLE),
    ("Player\u200b 2", "That is what the box calls a seat"),
    ("\u202ennA", "A name cannot hold a control character"),
]


@pytest.fixture
def night(night):
    return night.start("balloon", [*KNOWN, "Di"])


@pytest.mark.parametrize(("typed", "cause"), REFUSED, ids=range(len(REFUSED)))
def test_every_way_to_give_a_name_refuses_the_same_ones(night, refusal, typed, cause):
    phone, host = night.phone("Di"), night.host()
    assert cause in phone.send("name", name=typed)
    assert cause in night.browser().send("ask", seat=6, name=typed)
    assert cause in host.send("correct", seat=4, name=typed)
    assert cause in host.send("reseat", seat=6, name=typed)
    assert cause in refusal("rename", "Di", typed, "--yes", "--state-dir", night.folder)
    assert cause in refusal("play", "--players", ",".join((*KNOWN, typed)))


@pytest.mark.parametrize(("typed", "cause"), [REFUSED[0], REFUSED[3], REFUSED[8]])
def test_the_speller_refuses_them_too(night, typed, cause):
    night.dial(1).choose("Change a name", "Di", "New name")
    night.type(f"{typed}\n")
    assert cause in night.text.replace("\n", " ")


def test_typing_after_a_refusal_begins_another_name(night):
    assert "Zoe" in night.dial(1).choose("Change a name", "Di").type("Ann\nzoe\n").scores


@pytest.mark.parametrize("name", ["Anne", "Änn", "Анна", "7", "🎈", "李明", "می\u200cنا", "ann b"])
def test_names_that_can_be_told_from_the_others_are_taken_as_typed(name):
    assert checked_name(name, taken=KNOWN) == name


def test_a_name_is_tidied_and_may_not_be_taken():
    assert checked_name(" Zoe\u0308\u00a0 K ") == "Zoë K"
    with pytest.raises(Mistake, match="Somebody else is called ANN"):
        checked_name("ANN", taken=KNOWN)


def test_names_that_are_stored_already_stay_and_can_be_merged(night, companion):
    night.start("balloon", ["D’Arcy", "\u200b", "Ann\u200b", "Ann"]).play_round()
    assert list(night.power_cut().scores) == ["D’Arcy", "\u200b", "Ann\u200b", "Ann"]
    assert companion("rename", "D’Arcy", "D'Arcy", "--yes", "--state-dir", night.folder)[0] == 0
    assert "D'Arcy" in night.wait(3).scores


def test_a_curled_apostrophe_finds_somebody_who_has_played_here_before(night):
    phone = night.start("balloon", ["X", "Y", "Z"]).browser()
    assert phone.send("ask", seat=5, name="D’Arcy") is None
    assert (night.press(5).screen, phone.view["name"]) == ("ready", "D'Arcy")


def test_long_names_that_begin_alike_are_told_apart(night):
    names = ["Maximiliane Schmidt", "Maximiliane Schulz", "Anna-Magdalena von Bach"]
    night.start("balloon", names)
    labels = ["Max…Schmidt", "Max…Schulz", "Anna-Magdal…"]
    assert [display_name(night.table, name) for name in names] == labels


def drawn_names(night):
    """The names on "Who plays?", as they are cut to fit."""
    texts = [each.text for each in layout(night.daemon.frame.page) if 9 < each.baseline < 62]
    return [text for text in texts if text and not (text.isdigit() or "seat " in text)]


STEMS = "Maximiliane Sch", "Christ", "Wolfgang-Amadeus ", "Anna Maria ", "WWWWWW", "Zoë "
ENDS = "", "midt", "ulz", "ian", "ina", "opher", "ophe", "1", "2", "🎈", "🎉", "a b", "a c"
ALIKE = st.builds(lambda *parts: "".join(parts).strip(), *map(st.sampled_from, (STEMS, ENDS)))


def test_no_two_names_at_one_table_are_drawn_alike(night):
    @given(st.lists(ALIKE, min_size=3, max_size=8, unique=True))
    def check(names):
        drawn = drawn_names(night.start("balloon", names).press("back"))
        assert len(set(drawn)) == len(names), drawn

    check()
