"""What the panels of a room show: functions from the table and a size to lines."""
