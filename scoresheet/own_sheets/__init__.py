"""The editor, and the list of a browser's own sheets."""
