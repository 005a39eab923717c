"""A match as a file: its record, or its tally as CSV."""
