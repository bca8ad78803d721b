"""The slash commands and buttons. Each one parses, calls and shows."""
