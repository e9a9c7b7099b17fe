"""A browser's past games: the list, statistics, export and import."""
