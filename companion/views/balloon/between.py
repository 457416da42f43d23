"""Before a round, and after the last one."""

from companion.games.balloon import State
from companion.table.balloon.between import Ready, Result
from companion.table.balloon.sheet import state_of
from companion.table.balloon.words import Pick
from companion.table.core import short
from companion.views import lights
from companion.views.common import shield, winners_heading
from companion.views.page import (
    STAR,
    Page,
    Row,
)
from companion.views.scene import Scene, page, ring
from hardware.parts import Colour


def _standings(state: State) -> list[Row]:
    last = state.played[-1].points if state.played and not state.over else {}
    rows = []
    for name, score in sorted(state.scores.items(), key=lambda entry: -entry[1]):
        gained = f"(+{last[name]}) " if last.get(name) else ""
        won = name in state.winners
        rank = 1 + sum(other > score for other in state.scores.values())
        sign = f"{STAR} " if won else f"{rank}. " * state.begun
        rows.append(Row(sign + short(name), f"{gained}{score}", bold=won))
    return rows


def _team(state: State, scene: Scene) -> list[Row]:
    say = scene.say
    rows = [Row(say("Team points"), str(state.team_points), bold=True)]
    if state.played and not state.over:
        rows.append(Row(say("Last round"), f"+{state.played[-1].team_points}"))
    rows.append(Row(say("Tier"), say("{n} of {most}", n=state.tier, most=len(state.tiers) + 1)))
    if state.tier <= len(state.tiers):
        rows.append(Row(say("Next tier at"), str(state.tiers[state.tier - 1])))
    return rows


@page.register
def _ready(ready: Ready, scene: Scene) -> Page:
    state, say = state_of(scene.table), scene.say
    rows = _team(state, scene) if state.setup.coop else _standings(state)
    heading = say("{name} explains", name=short(state.explainer))
    hints = [say("OK: flip   Dial: menu")]
    if ready.needs_a_word(scene.table):
        hints = [say("Hold your button: words"), say("OK: words   Dial: menu")]
    hints.append(
        say(
            "Round {n} of {most}, {sand} s", n=state.round, most=state.setup.rounds, sand=state.sand
        )
    )
    if not scene.table.game.moves:
        hints.append(say("Dial: names, who begins"))
    hint = scene.hint(*hints)
    return Page(heading, scene.alternating(rows), hint)


@ring.register
def _ready_ring(_: Ready, scene: Scene) -> list[Colour]:
    return lights.waiting(scene.leds)


@page.register
def _pick(pick: Pick, scene: Scene) -> Page:
    say, hand = scene.say, pick.hand
    if not pick.shown:
        return shield(scene, say("Your words"), state_of(scene.table).explainer, say("OK: show"))
    rows = tuple(Row(word, str(1 + at % 2), at == hand.at) for at, word in enumerate(hand.words))
    hint = say("Dial one, then let go") if pick.held else say("Dial one, then OK")
    return Page(say("Your words"), rows, hint, say("points"))


def _verdict(tier: int, scene: Scene) -> str:
    say = scene.say
    return (
        say("Nothing but hot air"),
        say("The gas ran out"),
        say("Up in the sky!"),
        say("Above the clouds!"),
        say("Off to the stars!"),
    )[tier - 1]


@page.register
def _result(_: Result, scene: Scene) -> Page:
    state, say = state_of(scene.table), scene.say
    hint = say("OK: rematch or home")
    if state.setup.coop:
        heading = _verdict(state.tier, scene) if state.counts else winners_heading(scene)
        return Page(heading, tuple(_team(state, scene)), hint)
    return Page(winners_heading(scene), scene.alternating(_standings(state)), hint)


@ring.register
def _result_ring(_: Result, scene: Scene) -> list[Colour]:
    state = state_of(scene.table)
    share = state.tier / (len(state.tiers) + 1) if state.setup.coop else 1.0
    if not state.counts:
        return lights.resting(scene.leds)
    return lights.arc(scene.leds, share, lights.dimmed(lights.GOLD, 0.6))
