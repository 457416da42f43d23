"""Decode text in a child process, so that the box does not keep the decoder's 3 MB for days."""

import marshal
import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

from companion.reading.text import DECODER, decoded


@contextmanager
def decoding_in_a_child() -> Iterator[None]:
    """It forks, so it is for Linux, and for a program that has no threads yet."""
    ours, theirs = socket.socketpair()
    if not (child := os.fork()):
        try:
            ours.close()
            decoded(b"")  # loads it, while the parent has other things to load
            with theirs.makefile("rb") as requests:
                while True:  # until the parent closes its end
                    theirs.sendall(marshal.dumps(decoded(marshal.load(requests))))
        finally:
            os._exit(0)
    theirs.close()

    def ask(data: bytes) -> str | None:
        ours.sendall(marshal.dumps(data))
        return cast(str | None, marshal.load(answers))

    token = DECODER.set(ask)
    try:
        with ours, ours.makefile("rb") as answers:
            yield
    finally:
        DECODER.reset(token)
        os.waitpid(child, 0)
