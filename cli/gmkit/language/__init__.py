"""From a GM's words to typed values. It knows no Click and no files."""
