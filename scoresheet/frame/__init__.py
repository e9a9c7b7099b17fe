"""What every page has: its browser, its language, dialogs and refusals."""
