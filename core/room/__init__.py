"""A room: up to eight seats, a queue, and the series that they play."""
