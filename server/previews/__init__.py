"""What a link says of its game in a chat: words and a picture."""
