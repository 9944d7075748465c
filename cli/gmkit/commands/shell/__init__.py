"""Between Click and a command: flags, the session, help and Tab."""
