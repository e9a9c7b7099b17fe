"""The steps of 0010_fill_books. Like any migration, they import none of the app's live code."""
