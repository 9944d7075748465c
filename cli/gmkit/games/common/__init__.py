"""What every game is built from. Nothing here knows which games there are."""
