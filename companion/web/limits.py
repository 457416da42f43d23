"""How much a browser may ask of the server. Each limit is far above what a table needs."""

import time
from collections import deque

from companion.reading.text import MEGABYTE

MESSAGE_BYTES = 4096
MESSAGES_A_SECOND = 60  # on one connection
PAGES = 200  # open at once
PAGES_FROM_ONE_ADDRESS = 100
CONNECTIONS = 400  # with those that only fetch a file
REQUEST_SECONDS = 10.0  # for a request's headers to arrive
UPLOAD_PAUSE_SECONDS = 60.0
ASKS_A_MINUTE = 60  # for a seat or to be the host, from one address
ORDERS_WAITING = 100  # for the box
JOBS_WAITING = 4  # such as a backup
FILE_BYTES = MEGABYTE
FILES_OF_A_KIND = 50
BACKUP_BYTES = 100 * MEGABYTE


class Allowance:
    """Allows `count` takes in any stretch of so many seconds."""

    def __init__(self, count: int, seconds: float) -> None:
        self._times: deque[float] = deque(maxlen=count)
        self._seconds = seconds

    @property
    def unused(self) -> bool:
        return not self._times or time.monotonic() - self._times[-1] > self._seconds

    def take(self) -> bool:
        now = time.monotonic()
        if len(self._times) == self._times.maxlen and now - self._times[0] < self._seconds:
            return False
        self._times.append(now)
        return True
