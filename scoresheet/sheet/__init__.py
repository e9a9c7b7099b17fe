"""The score sheet and the rules page."""
