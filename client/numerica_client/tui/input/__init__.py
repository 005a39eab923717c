"""Decides which keys and clicks were meant, before any screen hears of them."""
