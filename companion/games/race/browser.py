"""What the television and the phones are told, beyond the summary. Anyone may read it."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Any

from companion.games.race.rules import Move, State
from companion.games.race.screens.base import Checkpoint
from companion.games.race.screens.track_lights import colours_of
from companion.table.playing import read_checkpoint


def _progress(state: State, moves: Sequence[Move]) -> dict[str, list[int]]:
    """How far each card had come after each flight, which gives the cards away."""
    states = accumulate(moves, State.apply, initial=state.setup.start())
    flown = {each.flown: each for each in states}.values()
    return {name: [each.progress(name) for each in flown] for name in state.players}


def public(state: State, moves: Sequence[Move], checkpoint: Mapping[str, Any]) -> dict[str, object]:
    setup, die = state.setup, read_checkpoint(checkpoint, Checkpoint).die
    return {
        "rules": setup.rules,
        "track": setup.track,
        "balloons": setup.balloons,
        "colours": colours_of(setup.balloons),
        "computers": list(state.computers),
        "flown": state.flown,
        "last": state.last and {"player": state.last[0], "flight": state.last[1]},
        "die": die,
        "choices": [state.flight(each, die) for each in state.movable] if die else [],
        "cards": setup.cards if state.over else None,
        "progress": _progress(state, moves) if state.over else None,
    }
