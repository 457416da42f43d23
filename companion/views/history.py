"""Past games, and the standings."""

from msgspec.structs import replace

from companion.table.core import short
from companion.table.editing import Changing
from companion.table.history import RECALLED_GAMES, History, PastGame, Recalling, Standings
from companion.table.menus import Lazy
from companion.views.common import menu_page
from companion.views.page import ROWS, STAR, Page, Row, centred
from companion.views.scene import Scene, page


@page.register
def _recalling(_: Recalling, scene: Scene) -> Page:
    return Page(scene.say("History"), centred("", scene.say("Reading…")), scene.say("Back: home"))


@page.register
def _changing(_: Changing, scene: Scene) -> Page:
    return Page(rows=centred("", scene.say("Saving…")))


@page.register
def _history(history: History, scene: Scene) -> Page:
    shown = menu_page(history, scene)
    game = history.game_at(history.cursor)
    if game is None:
        return shown
    return replace(shown, corner=game.started[11:16], hint=game.match.setup.title)


@page.register
def _standings(standings: Standings, scene: Scene) -> Page:
    say = scene.say

    def row(at: int) -> Row:
        player = standings.players[at]
        if player.coop_games and not player.games:
            return Row(short(player.name), say("tier {n}", n=player.best_tier))
        return Row(short(player.name), say("{n} of {most}", n=player.wins, most=player.games))

    rows = Lazy(len(standings.players), row)
    cut = standings.games == RECALLED_GAMES
    heading = say("Wins, last {n} games", n=standings.games) if cut else say("Games won")
    hints = [say("OK: close")]
    if team := standings.best_team:
        hints.append(say("Best team: {n}, tier {tier}", n=team[1], tier=team[0]))
    if not rows:
        return Page(heading, centred("", say("Nobody has a name yet.")), scene.hint(*hints))
    return Page(heading, scene.alternating(rows, standings.scrolled * ROWS), scene.hint(*hints))


@page.register
def _past_game(past: PastGame, scene: Scene) -> Page:
    say, setup, state = scene.say, past.game.match.setup, past.game.match.state
    scores = state.scores
    names = sorted(setup.players, key=lambda n: (n not in state.winners, -scores.get(n, 0)))
    rows = [
        Row(f"{STAR} " * (n in state.winners) + short(n), str(scores.get(n, ""))) for n in names
    ]
    if state.team_score is not None:
        points = Row(say("Team points"), str(state.team_score), bold=True)
        rows = [points, Row(say("Tier"), str(state.team_tier)), *rows]
    action = say("OK: close") if state.over else say("OK: continue this game")
    hint = scene.hint(
        action, say("Game {n}, {date}", n=past.game.number, date=past.game.started[:10])
    )
    return Page(setup.title, scene.alternating(rows, past.scrolled * ROWS), hint)
