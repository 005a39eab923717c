"""What the menus offer, and to whom."""
