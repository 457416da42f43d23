import json

import pytest

from companion.testing import Night
from tests.web.chromium import TV


@pytest.fixture
def served(night, serve):
    for guesser in ("Ben", "Cy", "Ann", "Ben"):
        night.play_round(locks=[guesser], correct=[guesser], value=2)
    night.press("ok", "ok").play_round(locks=["Ben"], correct=["Ben"])
    return serve()


@pytest.fixture
def host(night, served, tab):
    host = tab(f"{served.server.url}/host", TV, served.until)
    host.tap("Ask to be the host").shows("Now press OK on the box")
    night.wait(1).press("ok").wait(1)
    return host.shows("★ Ben").shows("Points a round")


def choose_file(host, label, path):
    host.page.get_by_label(label).first.set_input_files(path)


def test_names_rounds_and_settings(night, served, host):
    host.check("host")
    form = host.page.locator("#game")
    form.get_by_role("checkbox", name="Di").check()
    form.get_by_role("combobox", name="Gold").select_option("Di")
    host.button("Fix this round").dblclick()
    host.shows("Round 1 is saved.")
    served.until(lambda: night.scores == {"Ann": 2, "Ben": 1, "Cy": 0, "Di": 3})
    assert host.page.inner_text("#note") == ""

    name = host.page.get_by_label("Name for seat 3")
    name.fill("Ben")
    name.press("Enter")
    host.shows("Somebody else is called Ben.")
    name.fill("<b>Cyd</b>")
    name.press("Tab")
    served.until(lambda: "<b>Cyd</b>" in night.scores)

    host.page.get_by_label("Brightness").select_option("60%")
    host.page.get_by_label("Language").select_option("Deutsch")
    host.shows("Namen und Plätze").shows("Wortlisten").shows("Punkte je Runde").check("host-german")
    assert night.table.memory.changes == {"ring.brightness": 60, "table.language": "de"}


def test_a_word_list_is_pasted_dealt_from_kept_and_removed(night, served, host, tmp_path):
    host.page.get_by_label("Or paste its text").first.fill("Bär\nIgel\nMöwe\nWal")
    host.page.get_by_label("A name for it").first.fill("../Tiere")
    host.page.locator("#decks").get_by_role("button", name="Save").click()
    host.shows("a deck of 2 cards")
    host.page.get_by_label("Words from the box").select_option("on")
    served.until(lambda: "words" in night.text)
    (tmp_path / "empty.csv").write_text("")
    choose_file(host, "Upload a file", tmp_path / "empty.csv")
    host.shows("That did not work: empty.csv:")

    later = night.after_a_power_cut().press("ok")
    assert sorted(later.view_for("Ben")["words"]) == ["Bär", "Igel", "Möwe", "Wal"]
    later.store.close()
    host.tap("Remove")
    served.until(lambda: "balloon.deck" not in night.table.memory.changes)
    assert list((night.folder / "uploads/decks").iterdir()) == []


def test_a_list_with_a_sharp_s_in_its_name_can_be_replaced(host, tmp_path):
    for words, cards in (("Bär Igel Möwe Wal", 2), ("Bär Igel Möwe Wal Hai Aal", 3)):
        (tmp_path / "Spaß.txt").write_text("\n".join(words.split()), "utf-8")
        choose_file(host, "Upload a file", tmp_path / "Spaß.txt")
        host.shows(f"spass.txt: a deck of {cards} cards").shows("spass Remove")


def test_rename_delete_and_a_backup_that_moves_to_another_box(night, served, host, tmp_path):
    other = Night(tmp_path / "other", seed=99).start("balloon", ["X", "Y", "Z"]).play_round()
    other.daemon.close()
    choose_file(host, "Import a backup", other.folder / "games.sqlite3")
    host.shows("Added 1 game.").shows("X 0, Y 0, Z 0")

    host.page.locator("[name=old]").select_option("Ben")
    host.page.get_by_label("New name").fill("--Benno")
    host.tap("Rename").shows("Ben is now --Benno.").shows("★ --Benno")
    assert "--Benno" in night.wait(3).scores

    host.page.locator("#history li", has_text="X 0").get_by_role("button").click()
    host.shows("is deleted.")
    with host.page.expect_download() as download:
        host.tap("Download a backup")
    download.value.save_as(tmp_path / "new/games.sqlite3")
    moved = Night(tmp_path / "new")
    assert [json.dumps(each.summary()) for each in moved.stored] == [
        json.dumps(each.summary()) for each in night.stored
    ]
    assert (len(moved.stored), download.value.suggested_filename[:18]) == (2, "balloon-companion-")
    moved.store.close()


def test_a_file_that_is_chosen_while_another_is_read_waits_its_turn(night, served, host, tmp_path):
    for name in ("first", "second"):
        (tmp_path / f"{name}.txt").write_text("Bär\nIgel\nMöwe\nWal", "cp1252")
        choose_file(host, "Upload a file", tmp_path / f"{name}.txt")
    host.shows("first Remove second Remove").shows("second.txt: a deck of 2 cards")
