"""Best play, and the computer that plays it. Only `solver` needs more than the standard library."""
