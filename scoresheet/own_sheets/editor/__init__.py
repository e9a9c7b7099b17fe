"""The editor's forms: one for each part of a declared sheet."""
