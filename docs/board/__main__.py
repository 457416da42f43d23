"""Make the soldering guide's pictures and tables from the netlist: `python -m docs.board`."""

from docs.board.drawing import pictures
from docs.board.layout import lay_out
from docs.board.netlist import netlist
from docs.board.tables import with_tables
from docs.wiring import HERE
from hardware.wiring import Pins


def main() -> None:
    board = lay_out(netlist(Pins()))
    guide = HERE / "soldering.md"
    guide.write_text(with_tables(guide.read_text("utf-8"), board), "utf-8")
    for name, picture in pictures(board).items():
        (HERE / "board" / name).write_text(picture, "utf-8")


if __name__ == "__main__":
    main()
