"""From what a GM wrote to checked blocks and house rules."""
