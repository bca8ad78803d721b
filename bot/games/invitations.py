"""The messages that offer Accept, so that a challenge which ends elsewhere can be taken off them.

They are only in memory. After a restart such a message is put right by the next click on it.
"""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from bot.games.game import Game

Close = Callable[[Game], Awaitable[None]]  # rewrites one message

_MOST_KEPT = 1000


class _Posted(NamedTuple):
    game_id: int
    lapses_at: int
    close: Close


class Invitations:
    """The challenges that this process has posted, and that can still be accepted."""

    def __init__(self, now: Callable[[], int]) -> None:
        self._now = now
        self._posted: dict[int, _Posted] = {}  # by message, the oldest first

    def add(self, message_id: int, challenge: Game, close: Close) -> None:
        """Note a message that shows a challenge."""
        self.drop_old()
        self._posted[message_id] = _Posted(challenge.id, challenge.lapses_at, close)

    async def close(self, ended: Game, except_on: int | None = None) -> None:
        """Rewrite each message that still shows a challenge, but for one that was just redrawn."""
        messages = [key for key, posted in self._posted.items() if posted.game_id == ended.id]
        closers = {key: self._posted.pop(key).close for key in messages}
        for message_id, close in closers.items():
            if message_id != except_on:
                await close(ended)

    def drop_old(self) -> None:
        """Let go of those that have lapsed, and of the oldest if there are too many."""
        while self._posted:
            message_id, oldest = next(iter(self._posted.items()))
            if oldest.lapses_at > self._now() and len(self._posted) < _MOST_KEPT:
                return
            del self._posted[message_id]
