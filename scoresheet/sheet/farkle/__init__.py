"""Farkle: a row for each round, a keypad and a calculator."""
