"""The game itself: no I/O, no clock and no global randomness."""
