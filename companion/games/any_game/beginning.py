"""Who begins: the ring spins, or the table chooses."""

from __future__ import annotations

from functools import partial
from random import Random
from typing import ClassVar

from companion.api import (
    Colour,
    Cue,
    Item,
    Page,
    Scene,
    Screen,
    Table,
    begin,
    centred,
    choose,
    display_name,
    from_player,
    seat_colour,
    seat_ring,
    shortened,
)
from companion.games.any_game import options
from companion.games.any_game.rules import Choose, Setup, State

_HOPS, _HOP = 16, 0.15


def title_of(table: Table, setup: Setup) -> str:
    return shortened(setup.name.strip() or table.say("Any game"), 100)


def _begins(table: Table, player: str) -> Table:
    """Before the first move the game is begun anew, so that its players are listed from them."""
    state, table = table.state(State), table.screen.back(table)
    if table.game.moves:
        return table.play(Choose(player)) if player != state.turn else table
    seating = from_player(state.seating, player)
    table = begin(table, Setup.game, seating, options.options_of(state.setup))
    return table.go(table.screen, guard=0.5)


class Spin(Screen, frozen=True):
    name: ClassVar[str] = "spin"

    lands_on: int

    def _player(self, scene: Scene) -> str:
        players = scene.table.game.state.players
        to_go = max(0, _HOPS - scene.beat(_HOP, scene.table.since))
        return players[(self.lands_on - to_go) % len(players)]

    def due(self, table: Table) -> float:
        return table.since + (_HOPS + 2) * _HOP

    def tick(self, table: Table) -> Table:
        return _begins(table, table.game.state.players[self.lands_on]).signal(Cue.BEEP)

    def page(self, scene: Scene) -> Page:
        name = display_name(scene.table, self._player(scene))
        return Page(scene.say("Who begins?"), centred("", name))

    def ring(self, scene: Scene) -> list[Colour]:
        player = self._player(scene)
        return seat_ring(scene, {player: seat_colour(scene.table.game.state.seat_of(player) or 1)})


def _spin(table: Table) -> Table:
    lands_on = Random(table.seed).randrange(len(table.game.state.players))
    return table.reseeded().go(Spin(lands_on, behind=table.screen.behind))


def ask_who_begins(table: Table) -> Table:
    names = [
        Item(display_name(table, name), partial(_begins, player=name), by_phone=True)
        for name in table.game.state.players
    ]
    spin = Item(table.say("Spin the ring"), _spin, first=True, by_phone=True)
    table = choose(table, table.say("Who begins?"), [spin, *names])
    return table.go(table.screen, guard=0.5)
