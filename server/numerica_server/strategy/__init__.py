"""Bots, hints, reviews and the solver. docs/strategy.md explains how they work."""
