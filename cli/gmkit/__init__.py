"""A game master's dice and card tool. Every module is internal: the interface is the command."""

__version__ = "0.4.0"
