"""Keeping games, and who may open them. Nothing here knows of a request."""
