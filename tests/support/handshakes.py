"""For tests that write a WebSocket's bytes themselves."""

from websockets.client import ClientProtocol
from websockets.uri import parse_uri


def handshake(code):
    """A client's side of a socket to this room, and the request that opens it."""
    client = ClientProtocol(parse_uri(f"ws://127.0.0.1/ws/{code}"))
    client.send_request(client.connect())
    return client, b"".join(client.data_to_send())
