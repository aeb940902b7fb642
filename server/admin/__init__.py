"""`roshambo rooms`: what an operator does to stored rooms, beside any running servers."""
