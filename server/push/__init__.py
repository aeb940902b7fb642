"""Web Push: telling a player who is not looking that someone has moved."""
