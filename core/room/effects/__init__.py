"""What each event does to a room, in a file for each of seats, throws and series."""
