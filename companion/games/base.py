"""Public names for programs that replay the rules. Games take them from `companion.api`."""

from companion.table.match import Illegal, Match, Move, Setup, State

__all__ = ["Illegal", "Match", "Move", "Setup", "State"]
