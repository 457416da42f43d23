"""Deal the explainer's four words, and keep a deal from being made twice."""

from random import Random

from msgspec.structs import replace

from companion.games.balloon.deck import Deck, draw
from companion.games.balloon.deck_file import DECKS
from companion.games.balloon.rules import Setup
from companion.games.balloon.screens.sheet import Checkpoint, Deal, Hand, state_of
from companion.games.balloon.settings import settings_of
from companion.table.core import Table
from companion.table.playing import read_checkpoint


def _chosen_deck(table: Table) -> tuple[str, Deck]:
    decks = table.files(DECKS)
    name = next(
        each
        for each in (settings_of(table).deck.casefold(), table.settings.table.language)
        if each in decks
    )
    return name, decks[name].in_language(table.settings.table.language)


def deal_hand(table: Table) -> tuple[Table, Hand]:
    """Deal four words. The cursor starts anywhere, so that the dial's clicks give none away."""
    name, deck = _chosen_deck(table)
    cards, used = draw(deck.cards, table.memory.used_cards.get(name, ()), table.seed)
    table = table.remember(used_cards=table.memory.used_cards | {name: used}).reseeded()
    words = (*cards[0], *cards[1])
    values = (*deck.values_of(cards[0]), *deck.values_of(cards[1]))
    return table.reseeded(), Hand(words, Random(table.seed).randrange(len(words)), values=values)


def deals_taken_over(table: Table) -> tuple[Deal, ...]:
    """Return what was dealt in the game before this new one, if that was left without a move.

    Back leads from there to "Who plays?", where OK begins another game. Only a table that has
    chosen another deck meanwhile gets other words.
    """
    left = table.current.snapshot
    if left is None or left.match.setup.game != Setup.game or left.match.moves:
        return ()
    before, now = left.match.state, state_of(table)
    deals = read_checkpoint(left.checkpoint, Checkpoint).sheet.deals
    known = {*before.players, *(deal.player for deal in deals)}
    renamed = {
        before.seating[seat]: name
        for seat, name in now.seating.items()
        if name not in known and before.seating.get(seat) not in (None, *now.players)
    }
    return tuple(
        Deal(renamed.get(deal.player, deal.player), 0, replace(deal.hand, picked=False))
        for deal in deals
        if deal.spent == 0 and deal.hand.words[:2] in _chosen_deck(table)[1].cards
    )
