"""The process that `roshambo serve` runs. The application depends on none of it."""
