"""Past games: the list, results, notes, export and deleting."""
