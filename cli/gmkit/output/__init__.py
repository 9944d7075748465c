"""Reports as rich tables, plain text, Markdown, JSON and TOML. Nothing here knows a rule."""
