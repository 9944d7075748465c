"""The Click commands, and what joins them to Click."""
