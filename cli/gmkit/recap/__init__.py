"""From the log, which has every step, to an account of what finally stood."""
