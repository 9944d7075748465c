"""Voidmarked: flips from one shared deck."""
