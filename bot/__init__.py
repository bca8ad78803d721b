"""Basecase's Discord bot: it parses commands, calls `engine`, and shows the result."""

__version__ = "1.0.0"
