"""A tournament as a worker runs it, with thousands of phones on one log."""
