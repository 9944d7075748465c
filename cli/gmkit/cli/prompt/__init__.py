"""`gmkit play`: short lines, each of which becomes one of the ordinary commands."""
