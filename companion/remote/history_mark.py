"""Marks that tell the host's page which game is which, and when to read its lists again."""

from hashlib import sha256

from msgspec import json

from companion.table.core import Table
from companion.table.match import Match


def game_id(seed: int) -> str:
    """Tell this game from all others, without giving away its cards as its seed would."""
    return sha256(str(seed).encode()).hexdigest()[:16]


def game_version(seed: int, moves: int) -> str:
    """Name the game as somebody saw it, so that they delete no other and no later one."""
    return f"{game_id(seed)}-{moves}"


def _figures(table: Table, match: Match) -> list[object]:
    state = match.state
    try:
        stats = table.games[match.setup.game].stats
        return [[repr(each.value) for each in stats([(state, name)])] for name in state.players]
    except Exception:  # `companion stats` reports this, and leaves the game's figures out
        return []


def _as_listed(table: Table, match: Match) -> tuple[object, ...]:
    """Return what the lists show of a game, which most moves leave as it is."""
    state = match.state
    result = state.over, state.winners, state.scores, state.team_score, state.team_tier
    return bool(match.moves), match.setup.title, state.players, result, _figures(table, match)


def history_mark(table: Table) -> str | None:
    """Return the mark, or None while play must not be slowed by reading all the games."""
    if table.screen.busy:
        return None
    disk = table.current.on_disk
    latest = disk.match and _as_listed(table, disk.match)
    return sha256(json.encode((disk.first_seed, disk.revision, latest))).hexdigest()[:16]
