"""A stored result, in a room or from the history."""
