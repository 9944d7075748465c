"""Files: stat blocks, the bestiary, house rules, and the scene with its history."""
