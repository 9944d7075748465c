"""Cards, dice and their exact odds. Nothing here knows a game or touches a file."""
