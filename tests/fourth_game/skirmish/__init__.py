"""Skirmish: a d20 against an armour class. It shows that a game is one folder and one entry."""
