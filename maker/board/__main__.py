"""Make the soldering guide's pictures and tables from the netlist: `python -m maker.board`."""

from hardware.wiring import Pins
from maker import DOCS
from maker.board.drawing import pictures
from maker.board.layout import lay_out
from maker.board.netlist import netlist
from maker.board.tables import with_tables


def main() -> None:
    board = lay_out(netlist(Pins()))
    guide = DOCS / "build/soldering.md"
    guide.write_text(with_tables(guide.read_text("utf-8"), board), "utf-8")
    for name, picture in pictures(board).items():
        (DOCS / "build/board" / name).write_text(picture, "utf-8")


if __name__ == "__main__":
    main()
