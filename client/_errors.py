"""What can go wrong, besides the server saying no."""

import os
import socket
import ssl

from websockets.exceptions import InvalidProxy, ProxyError


class Unreachable(ConnectionError):
    """There is no Roshambo server to talk to at that address."""


class BrokenSeal(Exception):
    """A revealed pick is not the one that was sealed."""


def unreachable(server: str, error: BaseException) -> Unreachable:
    """Say in one line why a server could not be reached."""
    match error:
        case TimeoutError():
            why = "it didn't answer in time"
        case ImportError():
            why = "your proxy is a SOCKS proxy, which needs `pip install python-socks[asyncio]`"
        case InvalidProxy():
            why = f"the address in your proxy variable can't be used ({error.msg})"
        case ProxyError():
            why = "your proxy refused the connection"
        case socket.gaierror():
            why = "there is no such host"
        case ssl.SSLCertVerificationError():
            why = f"its certificate isn't trusted ({error.verify_message})"
        case ssl.SSLError():
            why = "it doesn't speak https, so try http://"
        case OSError(errno=int(number)):
            why = os.strerror(number).lower()
        case OSError():
            why = "the connection failed"
        case _:
            why = "what answered isn't a Roshambo server"
    return Unreachable(f"Can't reach {server}: {why}.")
