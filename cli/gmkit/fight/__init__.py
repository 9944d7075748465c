"""The model of a fight: a scene and an action give a new scene and events. No text, no files."""
