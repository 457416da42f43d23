import pytest

from companion.games.balloon.deck import draw
from companion.games.balloon.deck_file import DECKS
from companion.testing import Night
from hardware.inputs import Button
from tests.rig import BACK, OK, balloon

WORDS = {"balloon": {"words": True}}


def words_shown(night):
    return [row.text for row in night.daemon.frame.page.rows]


def test_the_explainer_picks_a_word_unseen_and_its_value_is_then_known(tmp_path):
    night = Night(tmp_path, WORDS, balloon())
    assert night.tap(Button(2), hold=1).screen == "ready"
    night.box.contact(Button(1), True)
    easy, hard, *_ = four = words_shown(night.wait(1))
    assert (easy, hard) in night.table.files(DECKS)["en"].cards
    night.point_at(hard).box.contact(Button(1), False)
    night = night.wait(0.15).power_cut()
    night.pages.clear()
    night.flip().press("Ben").let_sand_run_out()
    assert night.screen == "reveal"
    assert not any(word in page.text for word in four for page in night.pages)
    assert f"{hard}\n2 points".upper() in night.press(OK).text.upper()
    night.press("Ben", OK)
    assert (night.screen, night.scores["Ann"], night.stored[0].moves[-1].word) == ("ready", 2, hard)
    assert hard.upper() in night.press(BACK, BACK).text.upper()


def test_the_dial_and_ok_are_enough_and_a_void_brings_new_words(tmp_path):
    night = Night(tmp_path, WORDS | {"table": {"language": "de"}}, balloon())
    first = words_shown(night.press(OK, OK))
    assert tuple(first[2:]) in night.table.files(DECKS)["de"].cards
    night.choose(first[2]).flip().box.contact(Button(1), True)
    assert first[2] in night.wait(0.7).text
    night.box.contact(Button(1), False)
    assert first[2] not in night.wait(0.15).text
    night.press(OK).choose("Void round", "Yes")
    assert not set(first) & set(words_shown(night.press(OK, OK)))


def test_no_card_repeats_until_an_own_deck_is_used_up_across_evenings(tmp_path):
    (tmp_path / "decks").mkdir()
    cards = "".join(f"easy {n};hard {n}\n" for n in range(8))
    (tmp_path / "decks/Ours.csv").write_text(f"Our words\n\nEasy;Hard\n{cards}", encoding="utf-16")
    night, seen = Night(tmp_path, WORDS).choose("Settings", "Deck"), []
    for evening in range(8):
        night = night.power_cut(balloon(seconds=60 + evening))
        seen += words_shown(night.press(OK, OK))[::2]
    assert sorted(seen[:8]) == sorted(seen[8:]) == [f"easy {n}" for n in range(8)]


def test_the_last_card_of_an_odd_deck_is_not_skipped():
    deck, used, seen = [(str(n), "hard") for n in range(5)], (), []
    for seed in range(5):
        hand, used = draw(deck, used, seed)
        assert hand[0] != hand[1]
        seen += hand
    assert sorted(seen) == sorted(deck * 2)


@pytest.mark.parametrize("meddle", [lambda night: night.press("Ann"), lambda night: night.dial(1)])
def test_a_known_value_cannot_change_unseen_under_nobody_right(night, meddle):
    night.start("balloon", settings={"balloon": {"words": True}}).press("ok", "ok", "ok").flip()
    value = night.table.screen.sheet.value
    assert "Nobody right?" in night.let_sand_run_out().press("ok", "ok", "ok").text
    assert meddle(night).press("Cy", "ok").scores["Ann"] == value
