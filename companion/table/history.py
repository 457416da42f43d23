"""Past games, and who has won how many."""

from functools import partial
from typing import ClassVar

from msgspec.structs import replace

from companion.games.stats import Player
from companion.table.core import Screen, Table, short
from companion.table.game import resume
from companion.table.menus import Item, Lazy, Listing, Menu, Notice
from companion.table.messages import Answer, Recall, Recalled, StoredGame

RECALLED_GAMES = 200  # each is replayed, which a Pi Zero must manage while the table waits


def open_history(table: Table) -> Table:
    return table.go(Recalling(behind=table.screen)).ask(Recall(RECALLED_GAMES))


class Recalling(Screen, frozen=True):
    name: ClassVar[str] = "history"

    def answer(self, table: Table, answer: Answer) -> Table:
        if not isinstance(answer, Recalled):
            return table
        if answer.games:
            return table.go(History(answer.games, answer.players, behind=self.behind))
        say = table.say
        text = say("No games yet.") if answer.games == () else say("The disk cannot be read.")
        return table.go(Notice(say("History"), text, behind=self.behind))


class History(Menu, frozen=True):
    name: ClassVar[str] = "history"

    games: tuple[StoredGame, ...]
    players: tuple[Player, ...]

    def title(self, table: Table) -> str:
        return table.say("History")

    def items(self, table: Table) -> Lazy[Item]:
        standings = Item(table.say("Standings"), self._standings)
        return Lazy(
            1 + len(self.games),
            lambda at: self._item(table, self.games[at - 1]) if at else standings,
        )

    def _standings(self, table: Table) -> Table:
        return table.go(Standings(self.players, len(self.games), behind=self))

    def _item(self, table: Table, game: StoredGame) -> Item:
        state, (_, month, number) = game.match.state, map(int, game.started[:10].split("-"))
        months = table.say("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec").split()
        day = table.say("{day} {month}", day=number, month=months[month - 1])
        if not state.over:
            label = table.say("unfinished")
        elif winners := state.winners:
            label = table.say("shared win") if winners[1:] else f"★ {short(winners[0])}"
        else:
            team = state.counts and state.team_score is not None
            label = table.say("team") if team else table.say("no winner")
        return Item(label, partial(Table.go, screen=PastGame(game, behind=self)), day)


class Standings(Listing, frozen=True):
    name: ClassVar[str] = "standings"

    players: tuple[Player, ...]
    games: int


class PastGame(Listing, frozen=True):
    name: ClassVar[str] = "past_game"

    game: StoredGame

    def ok(self, table: Table) -> Table:
        if self.game.match.state.over:
            return self.back(table)
        # What the table holds of its latest game may be newer than what the disk has.
        if table.snapshot is None or table.snapshot.match.seed != self.game.match.seed:
            table = replace(table, snapshot=replace(self.game.snapshot, on_table=False))
        return resume(table)
