"""Who may hear secrets and give commands on the local socket."""

import os
import secrets
import socket
import struct
from contextlib import suppress
from pathlib import Path

from companion.daemon import status

TOKEN_FILE = "link-token"
_PEER_GROUPS = 59  # SO_PEERGROUPS, which Python has no name for


def new_token(folder: Path) -> bytes:
    """Where the system cannot say who is calling, leaving a token in the state folder proves it."""
    if status.ABSTRACT_NAMES:
        return b""
    token, path = secrets.token_hex().encode(), folder / TOKEN_FILE
    path.unlink(missing_ok=True)
    with open(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as file:
        file.write(token)
    return token


def is_trusted(peer: socket.socket, token: bytes, folder: Path) -> bool:
    """Trust the box's own user, root and the box's group; off Linux, whoever has the token."""
    if not status.ABSTRACT_NAMES:
        with suppress(OSError):
            return bool(token) and secrets.compare_digest(token, (folder / TOKEN_FILE).read_bytes())
        return False
    _, user, group = struct.unpack(
        "iII", peer.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12)
    )
    if user in (0, os.geteuid()):
        return True
    groups = memoryview(peer.getsockopt(socket.SOL_SOCKET, _PEER_GROUPS, 1024)).cast("I")
    return os.getegid() in (group, *groups)
