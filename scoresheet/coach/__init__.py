"""Best play, the review, on-screen dice and the computer."""
