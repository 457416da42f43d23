"""Past games, and who has won how many."""

from functools import partial
from textwrap import shorten
from typing import ClassVar

from msgspec.structs import replace

from companion.screens.awaiting_edit import change
from companion.screens.continuing import continue_game
from companion.screens.names import rename_among
from companion.table.clock import clock_text
from companion.table.core import Action, Screen, Table
from companion.table.game import Item
from companion.table.match import name_key
from companion.table.messages import Answer, Delete, Part, Recall, Recalled, StoredGame
from companion.table.page import STAR, Page, Row, centred, in_columns
from companion.table.scene import Scene
from companion.table.stats import Player
from companion.typesetting.picture import shortened
from companion.widgets.display_names import display_name
from companion.widgets.menus import Lazy, Listing, Menu, Notice, choose, confirmed

RECALLED_GAMES = 200  # each is replayed, which a Pi Zero must manage while the table waits


def open_history(table: Table) -> Table:
    if Part.REPAIR in table.equipment.faults:
        text = table.say("The saved games are being repaired. You can play meanwhile.")
        return table.go(Notice(table.say("History"), text, behind=table.screen))
    return table.go(Recalling(behind=table.screen)).ask(Recall(RECALLED_GAMES))


def _title(table: Table, game: StoredGame) -> str:
    return shortened(table.words.translated(game.match.setup.title), 120)


class Recalling(Screen, frozen=True):
    name: ClassVar[str] = "history"
    lists_games: ClassVar[bool] = True

    def answer(self, table: Table, answer: Answer) -> Table:
        if not isinstance(answer, Recalled):
            return table
        say, behind = table.say, self.behind
        text = say("No games yet.") if answer.games == () else say("The disk cannot be read.")
        if answer.games:
            behind = History(answer.games, answer.players, behind=behind)
            if not answer.left_out and not answer.lost:
                return table.go(behind)
        if answer.lost:
            text = table.words.count(
                "Damage has cost {n} game. A backup may have it.",
                "Damage has cost {n} games. A backup may have them.",
                answer.lost,
            )
        elif answer.left_out:
            text = table.words.count(
                "{n} game cannot be shown by this version. It is kept.",
                "{n} games cannot be shown by this version. They are kept.",
                answer.left_out,
            )
        return table.go(Notice(say("History"), text, behind=behind))

    def page(self, scene: Scene) -> Page:
        return Page(
            scene.say("History"),
            centred("", scene.say("Reading…")),
            scene.hint(back=scene.say("Back: home")),
        )


class History(Menu, frozen=True):
    name: ClassVar[str] = "history"
    lists_games: ClassVar[bool] = True

    games: tuple[StoredGame, ...]
    players: tuple[Player, ...]

    def title(self, table: Table) -> str:
        return table.say("History")

    def game_at(self, place: int) -> StoredGame | None:
        return self.games[place - 1] if 0 < place <= len(self.games) else None

    def items(self, table: Table) -> Lazy[Item]:
        """The tools come last, which is one click back from the first line."""
        others = [Item(table.say("Standings"), self._standings)]
        if self.players:
            others.append(Item(table.say("Rename somebody"), self._rename))
        others.append(Item(table.say("Delete a game"), self._delete))

        def item(at: int) -> Item:
            if game := self.game_at(at):
                return self._item(
                    table, game, partial(Table.go, screen=PastGame(game, behind=self))
                )
            return others[at and at - len(self.games)]

        return Lazy(len(self.games) + len(others), item)

    def _rename(self, table: Table) -> Table:
        names = sorted((player.name for player in self.players), key=name_key)
        return rename_among(table, names, self.behind, open_history)

    def _delete(self, table: Table) -> Table:
        def item(at: int) -> Item:
            game = self.games[at]
            question = table.say("Delete game {n}?", n=game.number)
            state = game.match.state
            names = (display_name(table, name, state) for name in state.players)
            players = shorten(", ".join(names), 20, placeholder="…")
            which = f"{players}\n{game.started[:16].replace('T', ' ')}"
            act = partial(change, edit=Delete(game.match.seed), over=self.behind, then=open_history)
            return self._item(table, game, confirmed(question, which, act))

        return choose(table, table.say("Delete a game"), Lazy(len(self.games), item))

    def _standings(self, table: Table) -> Table:
        teams = ((p.best_tier, p.best_team_points or 0) for p in self.players if p.best_tier)
        best = max(teams, default=None)
        return table.go(Standings(self.players, len(self.games), best, behind=self))

    def _item(self, table: Table, game: StoredGame, act: Action) -> Item:
        state, (_, month, number) = game.match.state, map(int, game.started[:10].split("-"))
        months = table.say("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec").split()
        day = table.say("{day} {month}", day=number, month=months[month - 1])
        if not state.over:
            label = table.say("unfinished")
        elif winners := state.winners:
            label = (
                table.say("shared win")
                if winners[1:]
                else f"{STAR} {display_name(table, winners[0], state)}"
            )
        else:
            label = table.say("no winner")
            if state.counts and state.team_score is not None:
                label = table.say("team {n}, tier {tier}", n=state.team_score, tier=state.team_tier)
        return Item(label, act, day)

    def page(self, scene: Scene) -> Page:
        shown = super().page(scene)
        game = self.game_at(self.cursor)
        if game is None:
            return shown
        return replace(shown, corner=game.started[11:16], hint=_title(scene.table, game))


class Standings(Listing, frozen=True):
    name: ClassVar[str] = "standings"

    players: tuple[Player, ...]
    games: int
    best_team: tuple[int, int] | None  # its tier and its points

    def page(self, scene: Scene) -> Page:
        say, first = scene.say, []
        if team := self.best_team:
            first.append(Row(say("Best team: {n}, tier {tier}", n=team[1], tier=team[0])))
        if not self.players:
            first += centred("", say("Nobody has a name yet."))

        def row(at: int) -> Row:
            if at < len(first):
                return first[at]
            player = self.players[at - len(first)]
            if player.coop_games and not player.games:
                return Row(
                    display_name(scene.table, player.name), say("tier {n}", n=player.best_tier)
                )
            return Row(
                display_name(scene.table, player.name),
                say("{n} of {most}", n=player.wins, most=player.games),
            )

        cut = self.games == RECALLED_GAMES
        heading = say("Wins, last {n} games", n=self.games) if cut else say("Games won")
        return self.listed(
            scene, heading, Lazy(len(first) + len(self.players), row), say("OK: close")
        )


class PastGame(Listing, frozen=True):
    name: ClassVar[str] = "past_game"

    game: StoredGame

    def _can_continue(self, table: Table) -> bool:
        match = self.game.match
        return not match.state.over and match.setup.game in table.games

    def ok(self, table: Table) -> Table:
        if not self._can_continue(table):
            return self.back(table)
        # What the table holds of its latest game may be newer than what the disk has.
        latest = table.current.snapshot
        if latest is None or latest.match.seed != self.game.match.seed:
            table = table.with_current(snapshot=replace(self.game.snapshot, on_table=False))
        return continue_game(table)

    def page(self, scene: Scene) -> Page:
        say, state = scene.say, self.game.match.state
        scores, rows = state.scores, []
        way = 1 if state.lowest_wins else -1
        for name in sorted(
            state.players, key=lambda n: (n not in state.winners, way * scores.get(n, 0))
        ):
            star = f"{STAR} " if name in state.winners else ""
            rows.append(
                Row(star + display_name(scene.table, name, state), str(scores.get(name, "")))
            )
        rows = list(in_columns(rows))
        if state.team_score is not None:
            points = Row(say("Team points"), str(state.team_score), bold=True)
            rows = [points, Row(say("Tier"), str(state.team_tier)), *rows]
        for name, (seconds, _) in state.seconds_and_turns.items():
            rows.append(Row(display_name(scene.table, name, state), clock_text(seconds)))
        rows.append(Row(say("Game {n}, {date}", n=self.game.number, date=self.game.started[:10])))
        ok = say("OK: continue") if self._can_continue(scene.table) else say("OK: close")
        return self.listed(scene, _title(scene.table, self.game), rows, ok)
