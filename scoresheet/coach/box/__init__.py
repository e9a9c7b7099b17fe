"""Best play in a box game. Only `solver` needs more than the standard library."""
