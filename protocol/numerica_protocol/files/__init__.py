"""The files that people save and load, as bytes and text: records, the CSV and deal files."""
