"""A knockout for a whole hall, in which every match throws on one beat."""
