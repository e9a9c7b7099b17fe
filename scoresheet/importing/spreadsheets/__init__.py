"""Reading results from a CSV file."""
