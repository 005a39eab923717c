"""What a terminal keeps on disk: seats, statistics and saved matches."""
