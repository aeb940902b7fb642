"""The default store: one worker, and nothing to install."""
