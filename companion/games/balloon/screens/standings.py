"""The scores between rounds and at the end, as rows of a page."""

from companion.games.balloon.rules import State
from companion.table.page import ROWS, STAR, Row, in_columns
from companion.table.scene import Scene
from companion.typesetting.picture import fits_half_a_row
from companion.widgets.display_names import display_name


def standings(state: State, scene: Scene) -> tuple[Row, ...]:
    """Best first. Of more than eight, those who have left are the first to give way."""
    scores, last = state.scores, state.played[-1].points if state.played and not state.over else {}
    ranked = sorted(scores, key=lambda name: -scores[name])
    listed = sorted(ranked, key=lambda name: not state.over and not state.seat_of(name))[: 2 * ROWS]
    roomy, rows, plain = len(listed) <= ROWS, [], []
    for name in (name for name in ranked if name in listed):
        won, score = name in state.winners, scores[name]
        rank = 1 + sum(other > score for other in scores.values())
        sign = STAR + " " * roomy if won else f"{rank}. " if roomy and state.begun else ""
        label = (
            display_name(scene.table, name)
            if state.over or state.seat_of(name)
            else f"({display_name(scene.table, name)})"
        )
        gained = (f"(+{last[name]}) " if roomy else f"+{last[name]}  ") if last.get(name) else ""
        rows.append(Row(sign + label, f"{gained}{score}", bold=won))
        plain.append(Row(sign + label, str(score), bold=won))
    return in_columns(rows if roomy or all(map(fits_half_a_row, rows)) else plain)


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
