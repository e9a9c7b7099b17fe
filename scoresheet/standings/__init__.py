"""Rankings, people, their records, and merging names."""
