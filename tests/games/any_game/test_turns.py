import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.games.any_game.turns import HOLD_TO_SIT_OUT
from companion.table.messages import Cue, Save
from companion.table.step import step
from companion.testing import Night
from hardware.inputs import Button, Press
from hardware.parts import Glow
from tests.rig import BACK, GOLD, OK

THREE = ["Ann", "Ben", "Cy"]


@pytest.fixture
def night(empty_night):
    return empty_night


def seconds(night):
    return {name: round(used) for name, used in night.game["seconds"].items()}


def big(night):
    return night.daemon.frame.page.big


def test_only_the_button_of_whoever_is_up_passes_the_turn(night):
    night.start("any", THREE).press(OK).wait(10).press("Cy", "Ben", GOLD)
    assert night.game["turn"] == "Ann"
    night.press("Ann").wait(5)
    assert (night.game["turn"], seconds(night)) == ("Ben", {"Ann": 10, "Ben": 5, "Cy": 0})
    assert (big(night), "Next: Cy" in night.text) == ("0:05", True)


def test_a_pause_counts_for_nobody(night):
    night.start("any", THREE).press(OK).wait(10).press(OK).wait(500).press(OK).wait(5)
    assert seconds(night) == {"Ann": 15, "Ben": 0, "Cy": 0}


def test_an_undone_pass_gives_its_player_all_the_time_since(night):
    night.start("any", THREE).press(OK).wait(10).press("Ann").wait(4).press(BACK)
    assert (night.game["turn"], seconds(night)) == ("Ann", {"Ann": 14, "Ben": 0, "Cy": 0})


def test_the_order_can_be_reversed(night):
    night.start("any", THREE).press(OK, "Ann").dial(1).choose("Reverse the order")
    assert night.press("Ben").game["turn"] == "Ann"
    assert night.press("Ann").game["turn"] == "Cy"


def test_a_hold_sits_out_the_round_and_the_last_one_ends_it(night):
    hold = HOLD_TO_SIT_OUT + 0.1
    night.start("any", THREE).press(OK).hold("Ann", hold).press("Ben", "Cy")
    assert night.game["turn"] == "Ben"
    assert set(night.arc_of("Ann")) == {(0, 0, 0)}
    night.hold("Ben", hold).wait(1).hold("Cy", hold)
    assert (night.screen, night.game["round"], night.game["turn"]) == ("ready", 2, "Ben")


def test_a_turn_that_runs_out_is_shown_and_goes_on(night):
    night.start("any", THREE, clock="turn", seconds=20).press(OK)
    full = night.wait(2).arc_of("Ann")
    assert night.wait(5).arc_of("Ann") != full
    assert night.wait(13.1).table.cue[0] is Cue.TIME_UP
    night.wait(7)
    assert (big(night), "Time is up" in night.text, night.game["turn"]) == ("-0:07", True, "Ann")
    assert big(night.press("Ann")) == "0:20"


def test_a_bank_gains_its_increment_after_each_turn(night):
    night.start("any", THREE[:2], clock="bank", seconds=300, increment=5).press(OK).wait(29.5)
    assert big(night.press("Ann").wait(3).press("Ben")) == "4:36"


def test_with_no_clock_there_are_only_turns(night):
    night.start("any", THREE, clock="off").press(OK).wait(30).press("Ann")
    assert ("Ben's turn" in night.text, seconds(night)["Ann"]) == (True, 0)


def test_gold_passes_the_turn_of_a_seat_with_no_button(night):
    night.start("any", THREE, settings={"pins": {"seats": False}}).press(OK).wait(1)
    assert night.tap(GOLD, then=0.12).tap(GOLD).game["turn"] == "Ben"


def test_the_clock_runs_on_behind_the_dice_and_the_turn_can_be_passed(night):
    night.start("any", THREE).press(OK).wait(1).dial(1).choose("Dice").dial(1)
    totals = {int(big(night.press(OK).wait(1))) for _ in range(150)}
    assert totals == set(range(2, 13))
    assert night.press("Ann").game["turn"] == "Ben"
    assert seconds(night)["Ann"] > 150


def test_the_ring_picks_each_player_some_time(night):
    firsts = set()
    for number in range(12):
        night.start("any", THREE, name=f"Game {number}").dial(1).choose(
            "Who begins?", "Spin the ring"
        )
        firsts.add(night.wait(4).game["turn"])
        assert night.press(OK).screen == "turn"
    assert firsts == set(THREE)


def test_each_name_keeps_its_set_up(night):
    night.choose("Any game", "Another game…").type("Hearts\n")
    night.choose("Clock", "Seconds a turn").type("45\n").choose("Who wins", "Play")
    night.press(1, 2, OK).choose("Player 2").press(OK).power_cut()
    assert night.game["turn"] == "Player 2"
    setup = night.start("any", THREE, name="hearts").table.game.setup
    assert (setup.clock, setup.seconds, setup.wins) == ("turn", 45, "lowest")
    assert night.start("any", THREE, name="Go").table.game.setup.clock == "up"


def test_the_flags_begin_a_game_whose_record_replays(night, run, companion, tmp_path):
    night.start("any", THREE, name="Go").press(OK).wait(7).press("Ann").restart()
    (record := tmp_path / "record.json").write_text(run(night.folder, "export"))
    summary = json.loads(companion("replay", record, "--json")[1])
    assert (summary["turn"], round(summary["seconds"]["Ann"])) == ("Ben", 7)


DEEDS = "pass", "pass", "hold", "other", "pause", "undo", "reverse", "cut", "restart"


@settings(max_examples=15)
@given(
    st.sampled_from(["up", "turn", "bank"]),
    st.lists(st.tuples(st.sampled_from(DEEDS), st.floats(0.9, 6)), min_size=8, max_size=25),
)
def test_the_times_add_up_to_the_time_played(tmp_path_factory, clock, deeds):
    """A stopwatch at the table runs whenever the box shows a turn."""

    class Watched(Night):
        played, _looked, _ran = 0.0, 0.0, False

        def turn(self):
            self.played += (self.now - self._looked) * self._ran
            wake_at = super().turn()
            self._looked, self._ran = self.now, self.screen in ("turn", "menu")
            return wake_at

        def _boot(self, wish):
            self._ran = False
            super()._boot(wish)

    night = Watched(tmp_path_factory.mktemp("night")).start("any", THREE, clock=clock, seconds=9)
    for deed, thinking in deeds:
        if night.screen != "turn":
            night.wait(thinking).press(OK)
        up = night.wait(thinking).game["turn"]
        before = sum(night.game["seconds"].values())
        match deed:
            case "pass":
                night.press(up)
            case "hold":
                night.hold(up, HOLD_TO_SIT_OUT + 0.2)
            case "other":
                night.press(next(name for name in THREE if name != up))
            case "pause":
                night.press(OK)
            case "undo":
                night.press(BACK)
            case "reverse":
                night.dial(1).choose("Reverse the order")
            case "cut" | "restart":
                night.power_cut() if deed == "cut" else night.restart()
                lost = before - sum(night.game["seconds"].values())
                assert -0.01 <= lost <= 2
                night.played -= lost
        assert sum(night.game["seconds"].values()) == pytest.approx(night.played, abs=0.1)
    night.store.close()


class Counting(Night):
    """Counts the saves, and looks only at the frames that a second apart bring."""

    saves = 0

    def an_hour(self, each_minute=lambda: None):
        for _ in range(60):
            for _ in range(6):
                ticket, self.now = self.table.current.ticket, self.now + 10
                self.turn()
                self.saves += self.table.current.ticket - ticket
                assert self.daemon.frame.glow is Glow.BRIGHT
            each_minute()


def test_a_game_of_three_hours_stays_lit_and_moves_its_picture(tmp_path):
    night, lit = Counting(tmp_path).start("any", THREE).press(OK), []
    for _ in range(3):
        night.an_hour(lambda: lit.append(night.picture.crop((0, 43, 128, 53)).tobytes()))
    assert len(set(lit)) >= 21  # places of a line whose text stays the same
    assert len(set(lit[::21])) == 1
    assert big(night) == "3:00:00"
    assert night.tap(Button(1)).game["turn"] == "Ben"


def test_a_running_clock_writes_no_more_than_a_running_round(night):
    def saves(night):
        ticket = night.wait(1).table.current.ticket
        return night.wait(60).table.current.ticket - ticket

    assert 30 <= saves(night.start("any").press(OK)) <= saves(night.start("balloon").flip())


def test_a_phone_undoes_once_at_a_double_tap_and_ends_its_turn_behind_the_dice(night):
    night.start("any", THREE, {"table": {"phone_buttons": True}})
    ann, ben = night.phone("Ann"), night.phone("Ben")
    night.press(OK, "Ann", "Ben")
    assert (ann.tap("Undo"), ann.tap("Undo"), night.game["turn"]) == (None, None, "Ben")
    assert (ann.tap("Dice"), ben.act("end turn"), night.game["turn"]) == (None, None, "Cy")


def test_the_time_runs_out_aloud_behind_the_dice(night):
    night.start("any", THREE, clock="turn", seconds=10).press(OK).dial(1).choose("Dice").wait(10)
    assert (night.screen, night.table.cue[0]) == ("dice", Cue.TIME_UP)


def test_a_hold_puts_out_nobody_who_passes_meanwhile(night):
    night.start("any", THREE, {"pins": {"seats": [False, 6, 13]}}).press(OK).box.contact(GOLD, True)
    assert night.wait(0.5).press("Ben").wait(2).table.game.state.out == ()


def test_its_help_opens_after_the_language_has_changed_under_its_menu(night):
    night.start("any", THREE).dial(1).choose("Settings", "Language").press(BACK)
    while "▶ Help" not in night.text:
        night.dial(1)
    assert "Züge" in night.press(OK).text


def test_a_back_that_comes_with_the_spins_end_leaves_the_game_as_it_landed(night):
    night.choose("Any game", "Another game…").type("Hearts\n").choose("Play").press(1, 2, OK)
    spinning = night.choose("Spin the ring").table
    table, effects = step(spinning, Press(night.now + 4, Button.BACK))
    assert table.screen.name == "join"
    landed, left = (each.snapshot for each in effects if isinstance(each, Save))
    assert (landed.match, landed.on_table, left.on_table) == (table.game, True, False)


def test_a_second_back_waits_while_the_only_move_is_taken_back_on_a_slow_disk(night):
    night.start("any", THREE).dial(1).choose("Finish the game", "Finish", "Nobody").wait(1)
    night.disk.slow = True
    night.press(BACK, BACK)
    night.disk.finish()
    assert (night.wait(0).screen, night.table.game.moves) == ("ready", ())
