"""How much one socket, token, address or room may ask of the server."""
