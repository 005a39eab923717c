"""Studying a round that is over: the expert's review, and whether the deal could be perfect."""
