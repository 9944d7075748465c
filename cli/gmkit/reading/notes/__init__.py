"""Stat blocks in the notes and spreadsheets that a GM has already."""
