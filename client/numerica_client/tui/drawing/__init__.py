"""Pictures of counters and boards, as lines of styled text. Nothing here knows of a room."""
