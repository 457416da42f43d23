import json
from random import Random

import pytest

from companion.testing.random_hands import fumble
from tests.rig import FOUR


def test_only_its_owner_sees_a_card_even_while_the_oled_shows_it(night):
    night.start("race").press("ok")
    cards, public = night.table.game.setup.cards, night.view_for(None)
    assert cards["Ann"][0].capitalize() in night.text
    assert (public, night.view_for(8)) == (night.game, night.game)
    assert [night.view_for(name) for name in FOUR] == [
        public | {"card": list(cards[name])} for name in FOUR
    ]


def test_the_explainer_sees_four_words_and_then_the_one_that_they_picked(night):
    night.start("balloon", settings={"balloon": {"words": True}}).press("ok", "ok")
    rows = night.daemon.frame.page.rows
    assert night.view_for("Ann")["words"] == [row.text for row in rows]
    assert night.press("ok").flip().view_for("Ann") == night.game | {
        "word": next(row.text for row in rows if row.cursor)
    }


@pytest.mark.parametrize("seed", range(3))
def test_no_presses_bring_a_word_to_anyone_but_the_explainer(night, seed):
    night.start("balloon", settings={"balloon": {"words": True, "seconds": 3}})
    dice, secrets = Random(seed), 0
    for _ in range(200):
        fumble(night, dice)
        if night.game and night.game.get("explainer"):
            own = night.view_for(night.game["explainer"])
            words = [*own.get("words", ()), *filter(None, [own.get("word")])]
            others = [name for name in night.game["scores"] if name != night.game["explainer"]]
            seen = json.dumps([night.status, *map(night.view_for, others)], ensure_ascii=False)
            assert not any(f'"{word}"' in seen for word in words)
            secrets += bool(words)
    assert secrets > 0
