import socket
import sys

import pytest

from companion.web.address import listen


@pytest.mark.skipif(sys.platform != "linux", reason="the options differ between systems")
def test_a_connection_that_is_silent_for_a_minute_is_probed():
    with listen("127.0.0.1", 0) as listener, socket.create_connection(listener.getsockname()):
        connection, _ = listener.accept()
        with connection:
            assert connection.getsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE) == 1
            assert connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPIDLE) == 60
