"""Turns characters, events and odds into reports, and reports into text."""
