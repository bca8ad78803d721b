"""/trace, and its buttons."""

from bot.cogs.feature import Feature


class Trace(Feature):
    """Watching a recursion."""
