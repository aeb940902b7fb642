"""A visitor to a hub that runs in the test's own process."""

import json
import secrets

from roshambo.server.rooms.visitor import Visitor, identify


class Guest(Visitor):
    def __init__(self, code, token=None):
        super().__init__(identify(code, token or secrets.token_hex(16)))
        self.states, self.refusal, self.dismissal = [], None, None

    @property
    def room(self):
        return json.loads(self.states[-1])["room"]

    def send_state(self, frame, poll_key=None):
        self.states.append(frame)

    def send_reaction(self, frame):
        pass

    def refuse(self, refusal, id):
        self.refusal = refusal

    def dismiss(self, refusal):
        self.dismissal = refusal.code


async def give(live, guest, command):
    """Give a command, and wait for its answer. Raises a Refusal."""
    live.submit(guest, command, site="")
    await guest.wait_answered()
    if refusal := guest.refusal:
        guest.refusal = None
        raise refusal
