"""Whole fights, played out many times from tables that the fight core fills."""
