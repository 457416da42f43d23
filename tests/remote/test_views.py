import json

import pytest
from msgspec.structs import replace

from companion.remote.views import views_of
from companion.table.catalogue import Catalogue


@pytest.mark.parametrize("public", [lambda *_: 1 / 0, lambda *_: {"no JSON": object()}])
def test_a_bug_in_a_games_public_leaves_the_summary_and_is_logged_once(night, caplog, public):
    phone = night.start("race").phone("Ann")
    race = night.table.games["race"]
    broken = replace(race, browser=replace(race.browser, public=public))
    library = replace(night.table.library, games=Catalogue.of([broken], {}))
    table = replace(night.table, library=library)
    for _ in range(2):
        views = views_of(table, night.now)
        assert json.loads(bytes(views.public))["view"] == night.game
        assert "card" in json.loads(bytes(views.phones[phone.key].view))["secrets"]
    assert caplog.text.count("the `public` of race raised") == 1
