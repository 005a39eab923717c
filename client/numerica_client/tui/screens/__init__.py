"""The frame of a screen, and the screens that open over the room's own."""
