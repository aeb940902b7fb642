"""The rooms that this worker has anyone in: their logs, commands, presence and broadcast."""
