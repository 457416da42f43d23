"""A name, a secret and a win belong to a person, and a seat is only where they sit now."""

import pytest

from companion.storage.game_store import GameStore
from companion.testing import Night
from tests.rig import FOUR


def places(night):
    return {each["seat"]: each["name"] for each in night.tv["places"] if each["named"]}


def seating(night):
    return night.table.game.state.seating


def takes(night, seat, name, browser=None):
    """A phone says who it is and asks for a seat, and that seat's button lets it in."""
    browser = browser or night.browser()
    assert browser.send("ask", seat=seat, name=name) is None
    night.press(seat).wait(1)
    return browser


def moves(night, phone, seat):
    takes(night, seat, None, phone)


def ben_wins(night):
    return night.play_round(["Ben"], 1, ["Ben"]).dial(1).choose("Finish now", "Yes")


def home(night):
    return night.press("ok").choose("Home")


def rematch(night):
    return night.press("ok").choose("Rematch")


def quit_after_a_flight(night):
    while not night.table.game.moves:
        night.press("ok")
    return night.wait(4).dial(1).choose("Quit", "Yes")


def card_of(night, player):
    return list(night.table.game.setup.cards[player])


@pytest.mark.parametrize("by", ["host", "phone"])
def test_another_name_on_the_winners_seat_leaves_the_win_and_plays_the_rematch(night, by):
    ben = ben_wins(night).phone("Ben")
    if by == "host":
        assert night.host().send("reseat", seat=2, name="Zoe") is None
    else:
        assert takes(night, 2, "Zoe").view["player"] is None
    assert night.power_cut().stored[0].state.winners == ("Ben",)
    assert seating(rematch(night)) == {1: "Ann", 2: "Zoe", 3: "Cy", 4: "Di"}
    assert (ben.view["name"], ben.view["seat"], ben.view["player"]) == ("Ben", None, None)


@pytest.mark.parametrize("then", [lambda night: night, home], ids=["at the result", "at home"])
def test_two_phones_that_trade_seats_each_keep_their_person(night, then):
    ann, ben = night.phone("Ann"), night.phone("Ben")
    then(ben_wins(night))
    ann.send("ask", seat=2)
    ben.send("ask", seat=1)
    night.press(2, 1).wait(1)
    assert [(p.view["name"], p.view["seat"]) for p in (ann, ben)] == [("Ann", 2), ("Ben", 1)]
    assert (ann.send("name", name="Ann"), ben.send("name", name="Ben")) == (None, None)
    assert night.stored[0].state.winners == ("Ben",)


def test_a_rematch_goes_by_the_new_seats_and_the_same_person_begins(night):
    ben_wins(night).host().send("swap", seats=(1, 3))
    assert list(seating(rematch(night)).items()) == [(3, "Ann"), (4, "Di"), (1, "Cy"), (2, "Ben")]


def test_extra_sand_goes_with_its_person_and_not_with_the_seat(night):
    night.start("balloon", extra_sand={"Ann": 15, "Ben": 30})
    ben_wins(night).host().send("reseat", seat=2, name="Zoe")
    assert rematch(night).table.game.setup.extra_sand == {"Ann": 15}


def test_a_computer_makes_room_for_a_person_in_the_rematch(empty_night):
    night = empty_night.choose("Great Balloon Race").press(1, "ok", "ok", "ok")
    night.dial(1).choose("Finish now", "Yes")
    takes(night, 2, "Zoe")
    assert seating(rematch(night)) == {1: "Player 1", 2: "Zoe", 3: "Robot 2", 4: "Robot 3"}
    assert list(night.table.game.setup.computers) == ["Robot 2", "Robot 3"]


@pytest.mark.parametrize("names", [FOUR[:2], ("Player 1", "Player 2")])
@pytest.mark.parametrize("way", ["home", "history"])
def test_in_a_race_that_is_continued_after_a_swap_each_sees_their_own_card(night, names, way):
    first, second = night.start("race", names).phone(1), night.phone(2)
    quit_after_a_flight(night).host().send("swap", seats=(1, 2))
    if way == "home":
        night.choose("Continue last game")
    else:
        night.choose("Great Balloon Race").press("ok")
        quit_after_a_flight(night).choose("History").dial(2).press("ok", "ok")
    assert f"Back to your seats\n{names[0]}: seat 1\n{names[1]}: seat 2" in night.text
    night.press("ok")
    assert [first.secrets["card"], second.secrets["card"]] == [card_of(night, n) for n in names]
    assert [bool(first.can), bool(second.can)] == [night.game["turn"] == name for name in names]
    assert (first.view["seat"], second.view["seat"]) == (1, 2)


def test_a_phone_that_is_let_in_later_finds_its_named_person_in_an_old_game(night):
    quit_after_a_flight(night.start("race"))
    ben = takes(night, 7, "Ben")
    night.choose("Continue last game")
    assert (ben.view["seat"], ben.secrets["card"]) == (2, card_of(night, "Ben"))


def test_a_phone_without_a_name_is_not_the_player_1_of_another_evening(empty_night):
    night = quit_after_a_flight(empty_night.start("race", ["Player 1", "Player 2"]))
    phone = night.phone(1)
    night.choose("Continue last game")
    assert (phone.view["player"], phone.view["secrets"]) == (None, {})


@pytest.mark.parametrize("by", ["dial", "host", "phone", "phone without a name"])
def test_a_phone_without_a_name_shows_no_secret_of_whoever_takes_its_seat(empty_night, by):
    night, old = empty_night, empty_night.phone(1)
    if by == "dial":
        night.choose("Names").type("Zoe\n").press("back")
    elif by == "host":
        night.host().send("reseat", seat=1, name="Zoe")
    else:
        takes(night, 1, "Zoe" if by == "phone" else "")
    night.choose("Great Balloon Race").press(2, "ok")
    assert list(seating(night)) == [1, 2]
    assert (old.view["seat"], old.view["secrets"]) == (None, {})


def test_the_phone_of_somebody_who_is_forgotten_is_signed_out(night):
    ann = night.phone("Ann")
    night.dial(1).choose("Quit", "Yes", "Names", "Forget a name", "Ann", "Yes").press("back")
    night.choose("Great Balloon Race").press("ok")
    assert (seating(night)[1], ann.view) == ("Player 1", None)


def test_a_phone_goes_with_a_corrected_name_but_not_to_somebody_who_takes_over(night):
    night.start("race", ["Ann", "Ben"]).phone("Ben")
    ann, host = night.phone("Ann"), night.host()
    host.send("correct", seat=1, name="Anne")
    assert (ann.view["player"], ann.secrets["card"]) == ("Anne", card_of(night, "Anne"))
    host.send("correct", seat=1, name="Cy")  # who played the game before
    assert (seating(night)[1], ann.view["name"], ann.view["secrets"]) == ("Cy", "Anne", {})


@pytest.mark.parametrize("name_first", [False, True])
def test_a_guest_who_takes_a_leavers_seat_by_phone_joins_at_0(night, name_first):
    di = night.phone("Di")
    night.play_round(["Di"], 1, ["Di"]).dial(1).choose("Somebody leaves", "Di")
    guest = takes(night, 4, "Zoe" if name_first else None)
    guest.send("name", name="Zoe")
    night.press(4, "ok")
    assert (seating(night)[4], night.scores["Zoe"], night.scores["Di"]) == ("Zoe", 0, 3)
    assert (guest.view["player"], di.view["player"]) == ("Zoe", None)
    night.dial(1).choose("Somebody is back", "Di", "5")
    assert (di.view["player"], di.view["seat"]) == ("Di", 5)


def test_a_phone_that_moves_to_a_free_seat_at_the_result_takes_its_name_along(night):
    moves(night, ben_wins(night).phone("Di"), 8)
    assert seating(rematch(night)) == {1: "Ann", 2: "Ben", 3: "Cy", 8: "Di"}


def test_a_name_that_is_typed_while_the_box_asks_who_takes_the_seat_goes_along(night):
    phone = night.phone(8)
    assert "▶ Player 8" in night.press(8).text
    phone.send("name", name="Zoe")
    assert (seating(night.press("ok"))[8], phone.view["player"]) == ("Zoe", "Zoe")


@pytest.mark.parametrize("over_it", [(), ("gold",)], ids=["on it", "in Names"])
def test_somebody_who_is_swapped_to_an_empty_seat_on_who_plays_still_plays(night, over_it):
    night.press("back", *over_it).host().send("swap", seats=(4, 6))
    night.press(*["back" for _ in over_it], "ok")
    assert seating(night) == {1: "Ann", 2: "Ben", 3: "Cy", 6: "Di"}


def test_a_name_that_another_seat_has_swaps_the_two(night):
    home(ben_wins(night)).host().send("reseat", seat=1, name="Cy")
    assert places(night) == {1: "Cy", 2: "Ben", 3: "Ann", 4: "Di"}


def test_nobody_changes_seats_in_a_game_that_is_under_way(night):
    ann, host, fixed = (
        night.phone("Ann"),
        night.host(),
        "Seats stay as they are until the game ends.",
    )
    assert ann.send("ask", seat=7) == fixed
    assert host.send("reseat", seat=1, name="Zoe") == fixed
    assert night.browser().send("ask", seat=1, name="Zoe") == fixed
    assert host.send("reseat", seat=7, name="Ben") == "Somebody else is called Ben."
    assert night.browser().send("ask", seat=7, name="Ben") == "Somebody else is called Ben."


def test_a_phone_cannot_become_somebody_else_without_a_press(night):
    quit_after_a_flight(night.start("race"))
    guest = night.phone(7)
    guest.send("name", name="Ann")
    assert "Ann: yours?\nIt will see your secrets." in night.text
    night.press("back").choose("Continue last game")
    assert (guest.view["name"], guest.view["secrets"]) == ("", {})


@pytest.fixture
def bne(night):
    """The phone of Ben, who has won a game as Bne and has just corrected his name."""
    night.start("balloon", ["Ann", "Bne", "Cy"]).play_round(["Bne"], 1, ["Bne"])
    phone = night.dial(1).choose("Finish now", "Yes").phone("Bne")
    phone.send("name", name="Benny")
    return phone


@pytest.mark.parametrize(("answer", "winner"), [(True, "Benny"), (False, "Bne")])
def test_a_corrected_name_changes_the_earlier_games_only_if_the_phone_says_so(
    night, bne, answer, winner
):
    assert (bne.view["former_names"], night.stored[0].state.winners) == (["Bne"], ("Bne",))
    bne.send("earlier", correct=answer)
    assert (night.wait(1).stored[0].state.winners, bne.view["former_names"]) == ((winner,), [])
    assert bne.view["player"] == winner
    assert seating(rematch(night))[2] == "Benny"


def test_a_name_that_is_first_given_at_the_result_is_offered_for_that_game_alone(empty_night):
    night = empty_night.start("balloon", ["Ann", "Player 2", "Cy"])
    rematch(night.play_round().dial(1).choose("Finish now", "Yes"))
    phone = night.phone(2)
    night.play_round(["Player 2"], 1, ["Player 2"]).dial(1).choose("Finish now", "Yes")
    phone.send("name", name="Zoe")
    assert (phone.view["former_names"], night.game["winners"]) == (["Player 2"], ["Player 2"])
    phone.send("earlier", correct=True)
    assert [match.state.players[1] for match in night.stored] == ["Zoe", "Player 2"]
    assert (phone.view["former_names"], phone.view["player"]) == ([], "Zoe")


def test_a_former_name_that_somebody_else_has_taken_is_not_offered(night, bne):
    night.host().send("reseat", seat=5, name="Bne")
    bne.send("earlier", correct=True)
    assert (bne.view["former_names"], night.wait(1).stored[0].state.winners) == ([], ("Bne",))


def test_the_phone_is_told_if_the_earlier_games_cannot_be_corrected(night):
    ben = home(ben_wins(night)).phone(2)
    ben.send("name", name="Ann")
    night.press(2).wait(1)
    ben.send("earlier", correct=True)
    assert ben.view["note"] == "They sat in one game, so they are two people."
    assert night.stored[0].state.players == FOUR


def test_a_phone_follows_a_rename_in_every_game(night, companion):
    ben = night.start("race").phone("Ben")
    assert companion("rename", "Ben", "Benno", "--yes", "--state-dir", night.folder)[0] == 0
    assert (night.wait(3).table.game.state.players[1], ben.view["name"]) == ("Benno", "Benno")
    assert ben.secrets["card"] == card_of(night, "Benno")


def test_the_seats_and_grants_of_an_earlier_release_carry_over(tmp_path):
    night = Night(tmp_path).start("race", ["Ann", "Player 2", "Cy"])
    phones = [night.browser() for _ in range(4)]
    night.store.close()
    store = GameStore(tmp_path)
    store.save([], {"phones": dict(zip((1, 2, 3, 7), (p.key for p in phones), strict=True))})
    store.close()
    for _ in range(2):
        night.power_cut()
        views = [(p.view["seat"], p.view["name"], p.view["player"]) for p in phones]
        assert views == [(1, "Ann", "Ann"), (2, "", "Player 2"), (3, "Cy", "Cy"), (7, "", None)]
        assert phones[1].secrets["card"] == card_of(night, "Player 2")
    phones[0].send("leave")
    night.power_cut()
    assert phones[0].view is None
