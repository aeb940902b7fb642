"""The pictures that links show."""
