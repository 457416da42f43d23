"""The QR codes of the pages' addresses, with and without the secret that gives a free seat."""

import secrets
import time
from functools import lru_cache

import segno

from companion.remote.wire import Address
from companion.table.web import Code, Invitation

RENEW_AFTER = 6 * 3600  # idle seconds, so that last week's photo of the code is worth nothing


class Secret:
    """It goes by the wall clock, which runs on while a laptop sleeps."""

    def __init__(self) -> None:
        self.renew()

    def renew(self) -> None:
        self._text, self._used = secrets.token_urlsafe(6), time.time()

    def current(self) -> str:
        if time.time() - self._used > RENEW_AFTER:
            self.renew()
        return self._text

    def keep(self) -> None:
        """Note that the table is not idle."""
        self.current()
        self._used = time.time()


def _code(url: str) -> Code:
    rows = segno.make_qr(url, error="l").matrix
    return tuple("".join("#" if dark else " " for dark in row) for row in rows)


@lru_cache(maxsize=1)
def with_codes(urls: tuple[str, ...], secret: str) -> Address:
    """The secret follows a `#`, so that a browser puts it in no request and no log."""
    invitation = Invitation(secret, {url: _code(f"{url}#{secret}") for url in urls})
    return Address(urls[0], _code(urls[0]), invitation) if urls else Address("", (), invitation)
