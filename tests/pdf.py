"""Read back what a printout draws. A point is a complex number, in millimetres."""

import re
import zlib
from base64 import a85decode
from typing import NamedTuple

MM = 72 / 25.4


class Shape(NamedTuple):
    at: complex  # its middle
    size: complex  # its width and height
    dashed: bool

    def holds(self, point, margin=0.0):
        off = point - self.at
        return all(
            abs(each) <= side / 2 - margin + 0.001
            for each, side in ((off.real, self.size.real), (off.imag, self.size.imag))
        )


class Text(NamedTuple):
    words: str  # only its ASCII, with single spaces
    at: complex
    size: float


class Page:
    """What a page draws, from its lower left corner."""

    def __init__(self, stream):
        self.circles, self.rectangles, self.lines, self.texts, self.polygons = [], [], [], [], []
        self.frame = None  # what the drawing is clipped to
        origin, unit, saved, operands, dashed = 0j, 1 / MM + 0j, [], [], False
        path, curves = [], 0
        for token in re.findall(r"\((?:\\.|[^\\)])*\)|\[.*?\]|\S+", stream):
            if not re.fullmatch(r"[A-Za-z*]+", token):
                operands.append(token)
                continue
            if token in ("cm", "Tm", "m", "l", "c"):
                point = origin + unit * complex(*map(float, operands[-2:]))
            match token:
                case "q":
                    saved.append((origin, unit))
                case "Q":
                    origin, unit = saved.pop()
                case "cm":
                    origin, unit = point, unit * complex(*map(float, operands[:2]))
                case "d":
                    dashed = operands[0] != "[]"
                case "Tm" | "m":
                    path, curves = [point], 0
                case "l":
                    self.lines.append((path[-1], point))
                    path.append(point)
                case "c":
                    path.append(point)
                    curves += 1
                case "S" if curves == 4 == len(path) - 1:
                    right, top, left, bottom, _ = path
                    size = complex(abs(right - left), abs(top - bottom))
                    self.circles.append(Shape((left + right) / 2, size, dashed))
                case "h":
                    self.polygons.append(path)
                case "re":
                    x, y, width, height = map(float, operands)
                    size, path = unit * complex(width, height), []
                    middle = origin + unit * complex(x, y) + size / 2
                    self.rectangles.append(Shape(middle, size, dashed))
                case "W" | "W*":
                    self.frame = self.rectangles.pop()
                case "Tf":
                    type_size = abs(unit) * float(operands[1])
                case "Tj":
                    words = re.sub(r"\\\d{3}", "", operands[0][1:-1]).replace("\\", "")
                    self.texts.append(Text(" ".join(words.split()), path[0], type_size))
            operands = []

    @classmethod
    def all_in(cls, pdf):
        packed = re.findall(rb"\bstream\r?\n([!-z\s]*~>)\s*endstream", pdf)
        streams = [zlib.decompress(a85decode(data, adobe=True)).decode("latin1") for data in packed]
        return [cls(stream) for stream in streams if " cm" in stream]

    @property
    def words(self):
        return " ".join(text.words for text in self.texts)
