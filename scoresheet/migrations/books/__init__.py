"""The steps of 0010_fill_books. Like any migration, they import none of the app's live code.

`old` reads the database, `owning` and `seating` make `new` books of it, and `writing` stores them.
"""
