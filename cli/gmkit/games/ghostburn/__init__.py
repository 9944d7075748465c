"""Ghostburn: 2d10 and Threat."""
