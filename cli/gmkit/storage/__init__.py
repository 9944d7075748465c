"""The campaign's files: the scene, its history and log, the bestiary and house rules."""
