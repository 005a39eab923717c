"""Stepping through a saved record."""
