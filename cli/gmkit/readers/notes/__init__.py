"""Readers for Markdown notes and spreadsheets."""
