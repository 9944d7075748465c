"""The names of the files in a campaign's `.gmkit/`."""

OWN = ".gmkit"
SCENE = "scene.toml"
BACKUP = "backup.toml"
LOG = "log.toml"
LATEST = "latest.toml"
"""Holds a step's entry from before the scene is written, so that a kill cannot lose it."""
HISTORY = "history"
LEFT = "left"
INDEX = "bestiary.index"
"""A cache of what each file of the bestiary holds."""
GIT_IGNORE = ".gitignore"
SHARED_WITH_GIT = b"""\
# Written by gmkit. Only these are worth sharing: the rest would conflict.
*
!scene.toml
!log.toml
!left/
!left/*/
!left/*/*.toml
"""
