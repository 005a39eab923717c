"""The parts that every screen and dialog is made of."""
