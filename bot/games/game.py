"""One game as a frozen value, and the changes that it allows."""

from dataclasses import dataclass, replace
from functools import reduce

from engine.tictactoe.board import EMPTY_BOARD, UNFINISHED, O, place, winner
from engine.tictactoe.players import Level, choose_move


@dataclass(frozen=True)
class Game:
    """A person as X against the unbeatable O."""

    id: int
    channel_id: int
    owner_id: int
    moves: str = ""
    status: str = "playing"
    result: str | None = None
    version: int = 0

    @property
    def board(self) -> str:
        """The position that the moves lead to."""
        return reduce(place, map(int, self.moves), EMPTY_BOARD)

    def play(self, slot: int) -> "Game":
        """Make the person's move and the bot's reply."""
        game = replace(self, moves=f"{self.moves}{slot}", version=self.version + 1)
        if winner(game.board) == UNFINISHED:
            game = replace(game, moves=f"{game.moves}{choose_move(Level.UNBEATABLE, game.board)}")
        result = winner(game.board)
        return game if result == UNFINISHED else replace(game, status="finished", result=result)

    def resign(self) -> "Game":
        """Give the game to the bot."""
        return replace(self, status="resigned", result=O, version=self.version + 1)
