"""A game night on virtual time: everything goes through the mock pins."""

from companion.daemon.start import Launch
from companion.daemon.workers import InlineWorker, Job
from companion.settings import Settings
from companion.simulator.virtual import VirtualDevice
from companion.storage.archive import stored_games
from companion.storage.settings_file import settings_from
from companion.storage.shelf import read_shelf
from companion.table.opening import Wish
from companion.views.frame import view
from companion.views.picture import fits
from hardware.inputs import Button

OK, BACK, GOLD, SILVER = Button.OK, Button.BACK, Button.GOLD, Button.SILVER
FOUR = ("Ann", "Ben", "Cy", "Di")
EIGHT = (
    *("Björn-Émile", "Maximilianus", "Wolfgang-Uwe", "Ägidius"),
    *("Anna-Magdalena von Bach", "Zoë", "Łukasz", "Hannah-Marie"),
)


class SlowWorker:
    """Runs a job only when the test says so."""

    def __init__(self):
        self.waiting = []
        self.slow = False

    def submit(self, work):
        self.waiting.append(job := Job(work))
        if not self.slow:
            self.finish()
        return job

    def finish(self):
        while self.waiting:
            self.waiting.pop(0).run()
            self.wake()


class Night(VirtualDevice):
    """Every page that it ever shows must fit in both languages, and a bug fails the test."""

    def __init__(self, folder, settings=None, wish=None, seed=1, shelf=None):
        self.folder, self.seed = folder, seed
        self.settings = settings_from(settings) if settings else Settings()
        self.shelf = shelf or read_shelf(self.settings, folder)
        self.disk, self.thinker, self.keeper = SlowWorker(), SlowWorker(), SlowWorker()
        self.pages, self.screens, self.tones = set(), set(), []
        self.bugs_expected = False
        super().__init__(folder, Launch(self.settings, self.shelf, wish=wish), seed, self._hire)

    def _hire(self, name, wake):
        worker = {"disk": self.disk, "thinker": self.thinker, "keeper": self.keeper}.get(name)
        if worker is None:
            return InlineWorker(name, wake)
        worker.wake = wake
        return worker

    def turn(self):
        wake_at = super().turn()
        page = self.daemon.frame.page
        self.screens.add(type(self.table.screen))
        if page not in self.pages:
            self.pages.add(page)
            other = "de" if self.table.settings.table.language == "en" else "en"
            translated = view(self.table.set("table.language", other), self.now).page
            for each in () if self.bugs_expected else (page, translated):
                assert fits(each), each.text
                assert len(each.rows) <= (2 if each.big else 4), each.text
        if self.box.tone not in (0, *self.tones[-1:]):
            self.tones.append(self.box.tone)
        assert self.bugs_expected or self.table.screen.name != "error"
        return wake_at

    def power_cut(self, wish=None):
        """Start again from what is on the disk, with no chance to save."""
        self.log.close()
        again = Night.__new__(Night)
        again.__dict__.update(self.__dict__, seed=self.seed + 1, tones=[])
        again.disk, again.thinker, again.keeper = SlowWorker(), SlowWorker(), SlowWorker()
        VirtualDevice.__init__(
            again,
            self.folder,
            Launch(self.settings, self.shelf, wish=wish),
            again.seed,
            again._hire,
        )
        return again

    def restart(self, wish=None):
        self.daemon.close()
        return self.power_cut(wish)

    # Eyes

    @property
    def table(self):
        return self.daemon.table

    @property
    def screen(self):
        return self.status["screen"]

    @property
    def game(self):
        return self.status["game"]

    @property
    def scores(self):
        return self.game["scores"]

    @property
    def ring(self):
        return list(self.box.leds.colours)

    @property
    def stored(self):
        with stored_games(self.folder) as games:
            return [game.match for game in games]

    # Hands

    def seat_of(self, name):
        seating = self.table.game.setup.seating
        return Button(next(seat for seat, player in seating.items() if player == name))

    def press(self, *whats):
        """Buttons, or the names of those who press their own, once the screen takes presses."""
        for what in whats:
            self.wait(max(0, self.table.guarded_until - self.now) + 0.01)
            self.tap(what if isinstance(what, Button) else self.seat_of(what))
        return self

    def point_at(self, label):
        """By a part of what the item says, or by the English for all of it."""
        label = self.table.say(label)
        for _ in range(120):
            if any(row.cursor and label in row.text for row in self.daemon.frame.page.rows):
                return self
            self.dial(1)
        raise AssertionError(f"no {label!r} in this menu:\n{self.text}")

    def choose(self, *labels):
        for label in labels:
            self.point_at(label).press(OK)
        return self

    def flip(self):
        assert self.press(OK).screen == "running"
        return self

    def let_sand_run_out(self):
        assert self.wait(self.status["seconds_left"] + 0.05).screen == "last_chance"
        return self.press(OK)

    def score(self, value, correct=()):
        assert self.screen == "answers"
        return self.press(*correct, OK, GOLD if value == 2 else SILVER)

    def play_round(self, locks=(), value=1, correct=()):
        self.flip().press(*locks)
        if self.screen == "running":
            self.press(OK).choose("End round").press(OK)
        return self.score(value, correct)


def balloon(players=FOUR, **choices):
    return Wish("balloon", tuple(players), choices)


def race(players=FOUR, **choices):
    return Wish("race", tuple(players), choices)
