"""The editor, and the list of a book's own sheets."""
