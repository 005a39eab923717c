"""The middle of the room's screen, one view for each thing that a seat can be doing."""
