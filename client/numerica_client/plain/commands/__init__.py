"""The commands that are typed in line mode, one topic a file."""
