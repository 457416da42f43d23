"""Browsers at a game night, with no server between them and the box."""

import json
from functools import partial

from companion.errors import Mistake
from companion.remote import commands, wire
from companion.remote.views import views_of
from companion.table.web import HOST
from companion.web.address import with_code


class Browsers:
    """Each is known by a key. The phone of seat 3 has the key "3"."""

    def __init__(self, night):
        self.night = night
        self.attach()

    def attach(self):
        self.do(partial(commands.attached, address=with_code("http://192.168.178.123:8080/")))
        return self.do(lambda table: commands.with_phones(table, frozenset(range(1, 9))))

    def do(self, act):
        self.night.daemon.submit(act)
        self.night.wait(0.01)
        return self

    def send(self, key, command):
        """Returns why the box refused, or None."""
        refusals = []

        def act(table):
            try:
                return commands.apply_command(table, str(key), command)
            except Mistake as error:
                refusals.append(str(error))
                return table

        self.do(act)
        return next(iter(refusals), None)

    def seat(self, *seats):
        for seat in seats:
            assert self.send(seat, wire.Ask(seat)) is None
            self.night.press(seat).wait(1)
        return self

    def host(self):
        assert self.send("host", wire.Ask(HOST)) is None
        self.night.wait(1).press("ok").wait(1)
        return self

    @property
    def views(self):
        return views_of(self.night.table, self.night.now)

    @property
    def public(self):
        return json.loads(bytes(self.views.public))

    def own(self, key):
        own = (self.views.hosts if key == "host" else self.views.phones).get(str(key))
        return own and json.loads(bytes(own.view))

    def act(self, seat, name):
        return self.send(seat, wire.Act(name, self.own(seat)["stamp"]))
