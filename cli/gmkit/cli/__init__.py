"""The command line: Click commands, the prompt and the manual."""
