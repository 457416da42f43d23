"""Read a user's text file, however their editor saved it."""

import re
import sys
from pathlib import Path

from companion.errors import Mistake, Phrase, reworded

MEGABYTE = 1 << 20
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def read_text(path: Path, kind: str, limit: int = MEGABYTE) -> str:
    """Return the file's text, with every line ending in a line feed. `-` is standard input."""
    from charset_normalizer import from_bytes  # a box with no file to read starts without it

    try:
        if str(path) == "-":
            data = sys.stdin.buffer.read(limit + 1)
        else:
            with path.open("rb") as file:
                data = file.read(limit + 1)
    except OSError as error:
        problem = f"{error.strerror}; give the path of a {kind} file"
        on_page = Phrase("it cannot be read; try again")
        raise Mistake(reworded(problem, on_page=on_page), path) from error
    if len(data) > limit:
        problem = f"too large; a {kind} file may hold {limit // MEGABYTE} MB at most"
        on_page = Phrase("That is too large. The limit is {n} MB.", n=limit // MEGABYTE)
        raise Mistake(reworded(problem, on_page=on_page), path)
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0)
    # The library ranks Windows-1252 above valid UTF-8 that has a zero-width space in it.
    best = next((m for m in matches if m.encoding == "utf_8" and b"\0" not in data), matches.best())
    if best is None or "\0" in (text := str(best)):
        problem = f"not a text file; save the {kind} as text, in UTF-8"
        on_page = Phrase("not a text file; save it as text, in UTF-8")
        raise Mistake(reworded(problem, on_page=on_page), path)
    return re.sub(r"\r\r?\n|\r", "\n", text.lstrip("\ufeff").removesuffix("\x1a"))
