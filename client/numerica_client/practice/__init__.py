"""Practising my own costly moves as puzzles, for both terminal front ends."""
