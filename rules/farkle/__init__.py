"""Farkle: turns of any length, added up until someone reaches the target."""
