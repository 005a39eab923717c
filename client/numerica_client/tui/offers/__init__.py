"""Turning what the server offers into keys, menu rows and questions."""
