"""The scores between rounds and at the end, as rows of a page."""

from companion.games.balloon.rules import State
from companion.table.core import short
from companion.table.page import STAR, Row
from companion.table.scene import Scene


def standings(state: State) -> list[Row]:
    last = state.played[-1].points if state.played and not state.over else {}
    rows = []
    for name, score in sorted(state.scores.items(), key=lambda entry: -entry[1]):
        gained = f"(+{last[name]}) " if last.get(name) else ""
        won = name in state.winners
        rank = 1 + sum(other > score for other in state.scores.values())
        sign = f"{STAR} " if won else f"{rank}. " * state.begun
        rows.append(Row(sign + short(name), f"{gained}{score}", bold=won))
    return rows


def team_rows(state: State, scene: Scene) -> list[Row]:
    say = scene.say
    rows = [Row(say("Team points"), str(state.team_points), bold=True)]
    if state.played and not state.over:
        rows.append(Row(say("Last round"), f"+{state.played[-1].team_points}"))
    rows.append(Row(say("Tier"), say("{n} of {most}", n=state.tier, most=len(state.tiers) + 1)))
    if state.tier <= len(state.tiers):
        rows.append(Row(say("Next tier at"), str(state.tiers[state.tier - 1])))
    return rows


def verdict(tier: int, scene: Scene) -> str:
    say = scene.say
    return (
        say("Nothing but hot air"),
        say("The gas ran out"),
        say("Up in the sky!"),
        say("Above the clouds!"),
        say("Off to the stars!"),
    )[tier - 1]
