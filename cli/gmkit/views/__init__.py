"""Characters, events and odds as reports, in the wording that all games share."""
