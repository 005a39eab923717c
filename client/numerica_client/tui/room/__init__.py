"""What a seat has in every phase: the room's screen, its menus and its chat."""
