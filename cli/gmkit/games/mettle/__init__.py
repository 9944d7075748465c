"""METTLE Core, player-facing: d6 pools and Saves."""
