"""Game files, archives and spreadsheets coming in."""
