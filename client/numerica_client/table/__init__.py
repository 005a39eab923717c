"""The room as one seat sees it. Nothing here does I/O."""
