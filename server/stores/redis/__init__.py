"""The shared store: any number of workers and machines."""
