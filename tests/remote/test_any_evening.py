"""Random evenings with phones and a host, by a test that knows whose hand holds each phone.

It keeps its own account of who sits where and of who was which player, and never asks the box.
"""

from collections import Counter
from itertools import count
from random import Random

from companion.games.balloon import Flip
from companion.testing import Night
from tests.monkey import HastyDevice

SEATS = range(1, 7)
AT_THE_RESULT = "scan", "trade_seats", "give_a_seat", "correct_a_name", "rematch", "rematch"
SETTINGS = {"ring": {"leds": 12}, "balloon": {"words": True, "seconds": 1}}


class HastyNight(HastyDevice, Night):
    pass


class Human:
    def __init__(self, name=None):
        self.name, self.phone = name, None
        self.games = set()  # the seeds of those that they have played since their phone was let in


class Evening:
    def __init__(self, folder, seed):
        self.night, self.dice = HastyNight(folder, SETTINGS, seed=1000 * seed), Random(seed)
        self.host = self.night.host()
        self.names = (f"Guest{number}" for number in count())
        self.humans, self.chairs = [], {}
        self.hands = {}  # every browser that ever asked, and who holds it
        self.players = {}  # for each game's seed, who each of its players is, in their order
        self.strangers = {}  # by name
        self.finished = {}
        self.plan = []  # what happens next, before chance takes over again
        self.seen = Counter()

    @property
    def match(self):
        return self.night.table.match_in_play

    @property
    def playing(self):
        """The seats of the game that is under way."""
        return self.match.state.seating if self.match and not self.match.state.over else {}

    @property
    def in_the_game(self):
        return self.players[self.match.seed] if self.playing else ()

    def index_of(self, player):
        return self.match.state.players.index(player)

    def chair_of(self, human):
        return next((seat for seat, each in self.chairs.items() if each is human), None)

    def sit(self, human, seat):
        if own := self.chair_of(human):
            self.chairs[own] = self.chairs.get(seat)
        self.chairs[seat] = human

    def new_human(self, named):
        self.humans.append(Human(next(self.names) if named else None))
        return self.humans[-1]

    def any(self, things):
        things = list(things)
        return self.dice.choice(things) if things else None

    def somebody(self, may_be_unnamed):
        """A newcomer, or somebody with a name who is not in the game."""
        known = self.any(h for h in self.humans if h.name and h not in self.in_the_game)
        if known and self.dice.random() < 0.5:
            return known
        return self.new_human(named=not may_be_unnamed or self.dice.random() < 0.5)

    def with_a_phone(self):
        seated = self.dice.random() < 0.8
        among = self.chairs.values() if seated else self.humans
        return self.any(each for each in among if each and each.phone)

    def granted(self, browser, seat, **fields):
        if browser.send("ask", seat=seat, **fields) or self.night.screen != "request":
            return False
        self.night.press(seat).wait(1)
        return True

    def lose_track_of(self, human):
        """Under another name, and with no phone to say otherwise, the box must see a stranger."""
        for match in self.night.stored:
            players = self.players.get(match.seed, [])
            if human in players and match.seed not in human.games and not match.state.over:
                name = match.state.players[at := players.index(human)]
                if name.startswith("Player"):
                    players[at] = None
                elif name != human.name:
                    players[at] = self.strangers.setdefault(name, Human(name))

    def scan(self):
        seat, browser, fields = self.dice.choice(SEATS), self.night.browser(), {}
        if player := self.playing.get(seat):
            players, at = self.players[self.match.seed], self.index_of(player)
            human = players[at] = players[at] or self.new_human(named=False)
        else:
            human = self.somebody(may_be_unnamed=True)
            fields = {"name": human.name or ""}
        self.hands[browser] = human
        if self.granted(browser, seat, **fields):
            human.phone = browser
            if player:
                human.games.add(self.match.seed)
            self.sit(human, seat)
            return True
        return False

    def trade_seats(self):
        human, seat = self.with_a_phone(), self.dice.choice(SEATS)
        if human and self.granted(human.phone, seat):
            self.sit(human, seat)
            return True
        return False

    def correct_a_name(self):
        human, name = self.with_a_phone(), next(self.names)
        if not human or human.phone.send("name", name=name):
            return False
        human.name = name
        if human.phone.view.get("former_names"):
            everywhere = self.dice.random() < 0.5
            assert human.phone.send("earlier", correct=everywhere) is None
            self.night.wait(1)
            self.check_finished_games(renamed=human if everywhere else None)
        self.lose_track_of(human)
        return True

    def sign_out(self):
        human = self.with_a_phone()
        if human and human.name and human not in self.in_the_game:
            human.phone.send("leave")
            human.phone, human.games = None, set()
            self.lose_track_of(human)
            return True
        return False

    def give_a_seat(self):
        human, seat = self.somebody(may_be_unnamed=False), self.dice.choice(SEATS)
        if self.host.send("reseat", seat=seat, name=human.name) is None:
            self.sit(human, seat)
            return True
        return False

    def swap(self):
        one, other = self.dice.sample(SEATS, 2)
        if self.host.send("swap", seats=(one, other)) is None:
            self.chairs[one], self.chairs[other] = self.chairs.get(other), self.chairs.get(one)
            return True
        return False

    def forget(self):
        human = self.any(each for each in self.chairs.values() if each and each.name)
        if human and not self.match:
            self.night.choose("Names", "Forget a name", human.name, "Yes").press("back")
            self.chairs[self.chair_of(human)], human.phone, human.games = None, None, set()
            self.lose_track_of(human)
            return True
        return False

    def note_the_players(self):
        """Whoever sits at a new player's seat is that player, and all go to the game's seats."""
        state, players = self.match.state, self.players.setdefault(self.match.seed, [])
        for name in state.players[len(players) :]:
            human = self.chairs.get(state.seat_of(name))
            human = None if human in players else human
            assert name == human.name if human and human.name else name.startswith("Player")
            players.append(human)
        for human in players:
            if human and human.phone:
                human.games.add(self.match.seed)
        for seat, name in state.seating.items():
            if human := players[self.index_of(name)]:
                self.chairs.pop(self.chair_of(human), None)
            self.chairs[seat] = human

    def begin(self):
        if self.match:
            return False
        self.night.choose(self.dice.choice(["It's a Balloon!?", "Great Balloon Race"]))
        wanted = self.dice.sample(SEATS, self.dice.randint(3, 5))
        self.night.press(*sorted({*wanted} ^ {*self.night.table.screen.seats}))
        if self.dice.random() < 0.3:
            self.swap()
        self.night.press("ok")
        return self.first_move()

    def first_move(self):
        self.note_the_players()
        self.check_phones()
        while not self.match.moves:
            self.night.press("ok")
        self.night.wait(4)
        while isinstance(self.match.moves[0], Flip) and self.night.screen != "ready":
            self.night.press("ok")
        return True

    def menu(self, *lines):
        if self.night.screen in ("ready", "roll"):
            self.night.dial(1)
        else:
            self.night.choose("Menu")
        self.night.choose(*lines)

    def quit(self):
        if self.playing:
            self.menu("Quit", "Yes")
        elif self.match:
            self.night.press("ok").choose("Home")
        else:
            return False
        return True

    def finish(self):
        if self.playing:
            self.menu("Finish now", "Yes")
            self.plan += self.dice.choices(AT_THE_RESULT, k=3)
            return True
        return False

    def rematch(self):
        if self.match and not self.playing:
            self.night.press("ok").choose("Rematch")
            return self.first_move()
        return False

    def carry_on(self):
        stored = [each for each in self.night.stored if each.moves]
        at = self.any(at for at, each in enumerate(stored) if not each.state.over)
        if self.match or at is None:
            return False
        if at == 0 and self.dice.random() < 0.5:
            self.night.choose("Continue last game")
        else:
            self.night.choose("History").dial(at + 1).press("ok", "ok")
        if self.night.screen == "notice":
            self.night.press("ok")
        assert self.match.seed == stored[at].seed
        self.note_the_players()
        return True

    def leave(self):
        if self.night.screen == "ready" and len(self.playing) > 3:
            self.menu("Somebody leaves")
            self.night.press(self.dice.choice([*self.playing]), "ok")
            if self.night.screen == "confirm":
                self.night.choose("Yes")
            return True
        return False

    def join(self):
        seat = self.any(seat for seat in SEATS if seat not in self.playing)
        if self.night.screen == "ready" and seat:
            sitter = self.chairs.get(seat)
            self.night.press(seat, "ok")
            self.note_the_players()
            assert self.chairs[seat] is sitter or sitter is None
            return True
        return False

    def cut_the_power(self):
        self.night.power_cut()
        return True

    def check_phones(self):
        players = self.players[self.match.seed] if self.match else []
        for browser, human in self.hands.items():
            view = browser.view or {}
            own = self.match.state.players[players.index(human)] if human in players else None
            seat = own and self.match.state.seat_of(own)
            assert view.get("player") in (None, own), "a phone stands for somebody else"
            secrets = view.get("secrets", {})
            assert secrets.items() <= (self.night.view_for(seat) if seat else {}).items()
            self.seen["secrets"] += bool(secrets)
            if browser is human.phone:
                assert view["seat"] == self.chair_of(human)
                if seat and (self.match.seed in human.games or own == human.name):
                    assert view["player"] == own, "a phone has lost its player"

    def check_finished_games(self, renamed=None):
        for match in self.night.stored:
            was = self.finished.get(match.seed, match)
            if renamed and match != was:
                pairs = zip(was.state.players, match.state.players, strict=True)
                changes = {at: new for at, (old, new) in enumerate(pairs) if old != new}
                assert changes == {self.players[match.seed].index(renamed): renamed.name}
                self.seen["finished games renamed"] += 1
            else:
                assert match == was, "a finished game has changed"
            if match.state.over:
                self.finished[match.seed] = match


ACTS = {
    "scan": 5,
    "trade_seats": 3,
    "correct_a_name": 3,
    "sign_out": 1,
    "give_a_seat": 2,
    "swap": 2,
    "forget": 1,
    "begin": 5,
    "quit": 3,
    "finish": 1,
    "rematch": 1,
    "carry_on": 3,
    "leave": 2,
    "join": 2,
    "cut_the_power": 1,
}


def play(folder, seed, steps):
    evening = Evening(folder, seed)
    for _ in range(steps):
        act = (
            evening.plan.pop() if evening.plan else evening.dice.choices([*ACTS], ACTS.values())[0]
        )
        evening.seen[act] += bool(getattr(evening, act)())
        evening.night.wait(1)
        evening.check_phones()
        evening.check_finished_games()
    evening.night.store.close()
    return evening.seen


def test_no_phone_gets_anothers_secret_and_no_finished_game_changes_unasked(tmp_path):
    seen = sum((play(tmp_path / str(seed), seed, steps=80) for seed in range(12)), Counter())
    assert {*ACTS, "secrets", "finished games renamed"} - {*seen} == set()
