"""The man pages and completion scripts, made from the commands."""
