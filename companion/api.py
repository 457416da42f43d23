"""The public names for writing a game. `docs/extend/python.md` says what each is for."""

from companion.errors import Mistake, Phrase
from companion.screens.game_lines import help_item
from companion.screens.game_menus import finish_item, open_join, result_items, ways_out, what_next
from companion.screens.speller import name_item
from companion.table.clock import Clock, clock_text
from companion.table.core import GameScreen, Screen, Table
from companion.table.files import FileKind
from companion.table.flags import Flag, Printed, PrintOrder, Printout
from companion.table.game import BrowserView, Game, Item, Offer, RingLabel
from companion.table.match import Illegal, Match, Move, Setup, State, name_key, require
from companion.table.messages import Cue
from companion.table.page import Page, Row, centred, in_columns
from companion.table.playing import begin, from_player, read_checkpoint
from companion.table.scene import Scene
from companion.table.script import Demo, Driver
from companion.table.stats import Award, Figure
from companion.typesetting.picture import shortened, wrapped
from companion.widgets.display_names import display_name
from companion.widgets.lights import GOLD, URGENT, arc, dimmed, sectors
from companion.widgets.menus import Menu, choose, confirmed, cycling
from companion.widgets.numbers import number_item
from companion.widgets.pages import winners_heading
from companion.widgets.saving import once_saved, undone_once_saved
from companion.widgets.seat_arcs import bar, seat_colour, seat_ring
from companion.widgets.setting_items import setting_item
from hardware.inputs import Button
from hardware.parts import Colour

__all__ = [
    "GOLD",
    "URGENT",
    "Award",
    "BrowserView",
    "Button",
    "Clock",
    "Colour",
    "Cue",
    "Demo",
    "Driver",
    "Figure",
    "FileKind",
    "Flag",
    "Game",
    "GameScreen",
    "Illegal",
    "Item",
    "Match",
    "Menu",
    "Mistake",
    "Move",
    "Offer",
    "Page",
    "Phrase",
    "PrintOrder",
    "Printed",
    "Printout",
    "RingLabel",
    "Row",
    "Scene",
    "Screen",
    "Setup",
    "State",
    "Table",
    "arc",
    "bar",
    "begin",
    "centred",
    "choose",
    "clock_text",
    "confirmed",
    "cycling",
    "dimmed",
    "display_name",
    "finish_item",
    "from_player",
    "help_item",
    "in_columns",
    "name_item",
    "name_key",
    "number_item",
    "once_saved",
    "open_join",
    "read_checkpoint",
    "require",
    "result_items",
    "seat_colour",
    "seat_ring",
    "sectors",
    "setting_item",
    "shortened",
    "undone_once_saved",
    "ways_out",
    "what_next",
    "winners_heading",
    "wrapped",
]
