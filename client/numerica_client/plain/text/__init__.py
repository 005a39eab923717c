"""Boards, rooms and scores as lines of text."""
