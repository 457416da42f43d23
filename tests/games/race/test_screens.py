import json

import pytest
from msgspec.structs import replace

from companion.games.race.board import Board, board_choices
from companion.games.race.boards import FULL, SHORT
from companion.games.race.screens import entry
from companion.testing import Night
from companion.widgets import lights
from hardware.inputs import Button
from tests.rig import BACK, EIGHT, GOLD, OK, race

TINY = Board("Tiny", ("forward", "forward", "lightning", "sun", "deflated", "forward", "forward"))
RED, BLUE = lights.RAINBOW[0], lights.RAINBOW[5]


def dealt(folder, players=("Ann", "Ben"), settings=None, board=TINY, **choices):
    night = Night(folder, settings, race(players, **board_choices(board), **choices))
    while night.screen == "deal":
        night.press(OK)
    return night


def move(night, die, balloon):
    """With a real die."""
    return night.point_at(f"shows {die}").press(OK).choose(balloon).press(OK)


def card_of(night, name):
    return [balloon.capitalize() for balloon in night.table.game.setup.cards[name]]


def race_to_the_end(night):
    for _ in range(3000):
        if night.screen == "result":
            return night
        night.press(OK)
    raise AssertionError("the race did not end")


@pytest.mark.parametrize("edition", ["Great Balloon Race", "Himmelsstürmer"])
def test_a_whole_race_from_the_home_screen_with_ok_alone(tmp_path, companion, edition):
    night = Night(tmp_path).choose(edition).press(Button(2), Button(5), Button(7), OK)
    assert night.screen == ("deal" if "Great" in edition else "roll_off")
    game = race_to_the_end(night).game
    for winner in game["winners"]:
        assert {game["positions"][name.lower()] for name in card_of(night, winner)} == {20}
    assert len(game["winners"]) >= 1
    shown = "\n".join(night.dial(1).text for _ in range(2))
    assert all(", ".join(card_of(night, f"Player {n}")) in shown for n in (2, 5, 7))
    (tmp_path / "r.json").write_text(companion("export", "--state-dir", tmp_path)[1], "utf-8")
    assert json.loads(companion("replay", "--json", tmp_path / "r.json")[1]) == game
    assert night.press(OK).choose("Rematch").game["positions"]["red"] == 0


def test_the_highest_roll_begins_in_himmel(tmp_path):
    night = Night(tmp_path).choose("Himmel").dial(5).press(OK)
    rolls = night.table.game.setup.roll_off
    assert rolls[night.game["turn"]] == max(rolls.values())


def test_eight_players_race_on_for_every_place_on_the_full_board(tmp_path):
    computers = dict(zip(EIGHT[1:], ["easy", "hard"] * 4, strict=False))
    night = dealt(tmp_path, EIGHT, board=FULL, rules="himmel", play_on=True, computers=computers)
    assert sorted(
        name for place in race_to_the_end(night).game["places"] for name in place
    ) == sorted(EIGHT)


def test_one_person_gets_two_computers_who_move_by_themselves(tmp_path):
    night = Night(tmp_path).choose("Great").press(Button(8), OK, OK, OK)
    assert night.table.game.setup.computers == {"Robot 1": "easy", "Robot 2": "easy"}
    while night.game["turn"] == "Player 8":
        night.press(OK)
    assert (night.wait(30).screen, night.game["turn"]) == ("roll", "Player 8")


def test_the_deal_shows_each_card_only_to_its_owner(tmp_path):
    night = Night(tmp_path, wish=race(["Ann", "Ben", "Cy"], computers={"Ben": "hard"}))
    for name in ("Ann", "Cy"):
        assert f"{name},\nshield the screen" in night.text
        night.press(OK)
        assert all(balloon in night.text for balloon in card_of(night, name))
        night = night.power_cut()
        assert f"{name},\nshield the screen" in night.press(*[BACK] * (name == "Cy")).text
        night.press(OK, OK).tap(OK)  # a double press does not show the next card
    assert night.screen == "move"


def test_a_card_can_be_seen_again_by_holding_a_seat_button_or_from_the_menu(tmp_path):
    night = dealt(tmp_path)
    night.box.contact(Button(2), True)
    assert night.wait(0.5).screen == "roll"
    night.wait(0.2)
    assert all(balloon in night.text for balloon in card_of(night, "Ben"))
    night.box.contact(Button(2), False)
    assert night.wait(0.15).screen == "roll"
    assert "shield" in night.press(OK).choose("Menu", "Look at my card").text
    night.press(OK)
    assert all(balloon in night.text for balloon in card_of(night, "Ann"))
    assert night.press(OK).screen == "move"


def test_nothing_else_depends_on_the_cards(tmp_path, monkeypatch, caplog):
    """The same presses with other cards give the very same ring, pages, sound and status."""

    def watch(folder, shift):
        def deal(seed, cards, players):
            return dict(zip(players, cards[shift:], strict=False))

        monkeypatch.setattr(entry, "deal", deal)
        night, seen = dealt(folder, board=FULL), []
        for press in range(60):
            night.dial(press % 3 if night.screen == "move" else 0).press(OK)
            report = night.table.game.state.report()
            seen.append((night.text, night.ring, night.status, night.box.tone, report))
        return seen

    assert watch(tmp_path / "a", 0) == watch(tmp_path / "b", 3)
    assert caplog.text == ""


def test_a_move_is_previewed_animated_and_told(tmp_path):
    night = move(dealt(tmp_path, dice="real"), 2, "Blue")
    night.point_at("shows 2").press(OK)
    assert "▶ Red start → 2\nBumps Blue → ϟ start" in night.text
    assert night.ring != night.wait(0.45).ring
    night.press(OK)
    reds = []
    while night.screen == "flight":
        assert "Red bumps Blue into lightning" in night.text.replace("\n", " ")
        reds.append(night.ring.index(RED))
        night.wait(0.05)
    assert (len(set(reds)), reds == sorted(reds)) == (3, True)
    assert night.wait(0.5).ring.index(BLUE) < 12


def test_himmel_uses_its_own_words_and_a_sun_rolls_again(tmp_path):
    night = move(dealt(tmp_path, dice="real", rules="himmel"), 4, "Red")
    assert "Ann again!" in night.text
    move(night, 5, "Blue").point_at("shows 3").press(OK)
    labels = {night.dial(1).daemon.frame.page.rows[0].text for _ in range(9)}
    assert "Blue" not in labels  # it is held
    assert "Bad Weather" in night.point_at("Green").text


def test_back_takes_back_a_persons_move_and_the_computers_since_and_keeps_the_roll(tmp_path):
    night = dealt(
        tmp_path,
        ("Ann", "Ben", "Cy"),
        board=replace(TINY, track=("forward",) * 30),
        computers={"Ben": "easy", "Cy": "hard"},
    )
    before = night.press(OK).dial(2).text, night.game
    assert len(night.press(OK).wait(20).table.game.moves) == 3
    assert (night.press(BACK).text, night.game) == before
    assert night.press(BACK, OK).dial(2).text == before[0]
    assert night.after_a_power_cut().dial(2).text == before[0]


def test_a_computer_that_thinks_for_long_stalls_nothing_and_a_stale_answer_is_dropped(tmp_path):
    night = dealt(tmp_path, dice="real", computers={"Ben": "hard"})
    night.thinker.slow = True
    assert move(night, 1, "Red").wait(5).screen == "computer"
    assert night.press(BACK).screen == "move"
    night.thinker.finish()
    assert (night.wait(5).screen, night.table.game.moves) == ("move", ())


def test_finish_now_shows_the_cards_and_back_warns(tmp_path):
    night = dealt(tmp_path, dice="real")
    only_bens = next(each for each in card_of(night, "Ben") if each not in card_of(night, "Ann"))
    move(night, 2, only_bens).choose("Menu", "Finish now", "Yes")
    assert (night.screen, night.game["winners"]) == ("result", ["Ben"])
    assert "1. Ben sum 2" in night.text
    assert "All cards have been seen" in night.press(BACK).text
    assert (night.choose("Yes").game["over"], night.game["turn"]) == (False, "Ben")


def store_a_board_for_three(folder):
    (folder / "boards").mkdir()
    board = {"name": TINY.name, "track": TINY.track, "cards": TINY.cards[:3]}
    (folder / "boards/tiny.toml").write_text(
        "".join(f"{key} = {json.dumps(value)}\n" for key, value in board.items())
    )


def test_a_board_with_too_few_cards_is_not_swapped_in_silence(tmp_path):
    store_a_board_for_three(tmp_path)
    night = Night(tmp_path, {"race": {"board": "tiny"}}).choose("Great").press(1, 2, 3, 4, OK)
    assert (night.screen, "only 3" in night.text) == ("notice", True)
    assert (night.press(OK).screen, night.table.game.setup.track) == ("deal", SHORT.track)


def test_the_options_set_computers_board_first_player_and_readings(tmp_path):
    store_a_board_for_three(tmp_path)
    night = Night(tmp_path).choose("Great").dial(2).press(OK).dial(1)
    night.choose("Computers", "2 Player", "4 (empty)", "4 Robot", "6 (empty)", "Done")
    night.choose("Board", "Tiny", "Begins", "Robot 4", "Die", "Bump", "Play on", "Done")
    assert "takes 2 to 3" in night.text
    night.press(OK).choose("Computers", "6 Robot", "6 Robot", "Done", "Done")
    setup = night.table.game.setup
    assert setup.seating == {4: "Robot 4", 1: "Player 1", 2: "Player 2"}
    assert (setup.players[0], setup.computers) == (
        "Robot 4",
        {"Player 2": "easy", "Robot 4": "hard"},
    )
    assert (setup.track, setup.dice, setup.bump, setup.play_on) == (
        TINY.track,
        "real",
        "arrow",
        True,
    )


def test_the_ring_shows_each_balloon_and_marks_special_spaces_dimly(tmp_path):
    ring = dealt(tmp_path).wait(0.6).ring
    assert [colour for colour in ring if max(colour) > 64] == list(lights.RAINBOW)
    assert sum(0 < max(colour) <= 64 for colour in ring) > 8  # the special spaces, and the goal


def test_a_crowd_takes_turns_on_a_start_with_one_led(tmp_path):
    night = dealt(tmp_path, settings={"ring": {"leds": 42}}, board=FULL)
    assert {night.wait(0.35).ring[0] for _ in range(32)} >= set(lights.RAINBOW)


def test_on_a_ring_that_is_too_small_the_oled_shows_the_whole_track(tmp_path):
    night = dealt(tmp_path, settings={"ring": {"leds": 12}}, board=FULL).press(OK, OK, OK)
    top, first_half, _, second_half = (row.text for row in night.daemon.frame.page.rows)
    assert (top[0], "R" in top, first_half[0], second_half[-1]) == ("7", True, "▷", "⚑")
    assert len(first_half + second_half) == 42


def test_on_cardboard_the_box_keeps_the_die_the_turn_and_the_rules(tmp_path):
    night = Night(tmp_path).choose("cardboard", "Great").dial(2).press(OK)
    turns = [night.press(button).game["turn"][-1] for button in (OK, OK, GOLD, Button(3), OK)]
    assert turns == list("12231")
    rolled = night.game
    assert str(rolled["die"]) == night.daemon.frame.page.big
    assert night.press(BACK).after_a_power_cut().press(OK).game == rolled
    night = night.power_cut()
    assert "back to the start" in night.choose("Menu", "Special").press(OK, OK).text.replace(
        "\n", " "
    )
    assert night.press(BACK).choose("Menu", "Finish", "Player 2").game["winners"] == ["Player 2"]


def test_a_double_press_of_ok_rolls_and_flies_nothing(tmp_path):
    night = dealt(tmp_path).press(OK).wait(0.2).tap(OK)
    assert (night.screen, night.table.game.moves) == ("move", ())
    assert len(night.wait(0.5).tap(OK).table.game.moves) == 1
