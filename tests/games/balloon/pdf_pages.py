"""Read back what reportlab drew."""

import re
import zlib
from base64 import a85decode


def pages_of(pdf):
    streams = re.findall(rb"stream\r?\n([!-uz\s]*~>)\s*endstream", pdf)
    return [zlib.decompress(a85decode(stream, adobe=True)).decode() for stream in streams]


def texts_on(page):
    return re.findall(r"\((.+?)\) Tj", page)
