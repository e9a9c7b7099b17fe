"""The games: dice, boxes, moves and the document. Immutable, on the standard library alone."""
