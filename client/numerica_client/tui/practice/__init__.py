"""Puzzles from my own costly moves."""
