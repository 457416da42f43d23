"""Read a user's text file, however their editor saved it."""

import re
import sys
from pathlib import Path

from companion.errors import Mistake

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
        raise Mistake(f"{error.strerror}; give the path of a {kind} file", path) from error
    if len(data) > limit:
        raise Mistake(f"too large; a {kind} file may hold {limit // MEGABYTE} MB at most", path)
    best = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0).best()
    if best is None or "\0" in (text := str(best)):
        raise Mistake(f"not a text file; save the {kind} as text, in UTF-8", path)
    return re.sub(r"\r\r?\n|\r", "\n", text.lstrip("\ufeff").removesuffix("\x1a"))
