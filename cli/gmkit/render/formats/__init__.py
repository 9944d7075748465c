"""Reports as rich tables, plain text, Markdown, CSV, JSON and TOML. Nothing here knows a rule."""
