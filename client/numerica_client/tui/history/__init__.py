"""My past matches and statistics."""
