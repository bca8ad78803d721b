"""Checking the functions that play at random, and so have no one right answer to compare with."""

import re
import time
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

from bot.checking.findings import (
    DoesNotCall,
    Foul,
    Mark,
    Remark,
    Right,
    Trials,
    Undecided,
    Verdict,
    Waiting,
    WrongCount,
    WrongGame,
    WrongResult,
    WrongScores,
)
from bot.checking.functions import Function, first_not_right, recursive_helpers
from bot.sandbox.instance import Stopped
from bot.sandbox.outcomes import Failure, Kind, Outcome, checked, read_outcome, text
from bot.sandbox.program import SMALL_BUDGET, Budget, Program, Run
from bot.sandbox.recording import with_replay
from engine.tictactoe.board import DRAW, EMPTY, EMPTY_BOARD, O, X, full_lines

_BOARD = {"size": len(EMPTY_BOARD), "marks": X + O + EMPTY}
_BATCH, _SEEDED_GAMES = 50, 100
_FIRST_GAME_SECONDS, _OTHER_GAMES_SECONDS = 3, 1.5
_LABELS = {X: r"\bx\b", O: r"\bo\b", DRAW: r"\b(?:draws?|drawn|ties?|tied)\b"}


class _Game(NamedTuple):
    replay: list[int]
    boards: list[str]  # as each random choice found it, and as it was left
    ending: Outcome | None  # None if it came to a position that another game goes on from
    has_last_board: bool


@dataclass(frozen=True)
class PerfectGame:
    """A function that plays a random X against an O who never loses, and returns the winner."""

    name: str
    search: str  # the function that O is meant to think with
    judge: str  # and the one that says when a game is over

    def check(
        self, program: Program, earlier: Mapping[str, Verdict], known: Mapping[str, Function]
    ) -> tuple[Verdict, list[Remark]]:
        """Play every way that its random choices allow, and then some games from seeds."""
        doubted = first_not_right(program, self.name, earlier)
        can_tell_the_end = self.judge not in earlier or earlier[self.judge].mark is not Mark.WRONG
        if doubted and _leaves_something_behind(earlier.get(self.search)):  # no cache would be true
            return Waiting(self.name, doubted.name), []
        played, verdict = 0, None
        try:
            with program.run() as run:
                for game in self._games(program, run):
                    played += game.ending is not None
                    if verdict := self._judge(game, doubted, can_tell_the_end=can_tell_the_end):
                        break
        except Stopped as stopped:
            if not played or stopped.kind is not Kind.UNFINISHED:
                verdict = self._find_why_it_stopped(program, stopped)
            else:
                verdict = Right(self.name, played, Trials.GAMES, was_cut_short=True)
        verdict = verdict or Right(self.name, played, Trials.GAMES)
        is_sure = isinstance(verdict, Right | WrongGame)
        return Waiting(self.name, doubted.name) if doubted and not is_sure else verdict, []

    def _games(self, program: Program, run: Run, budget: Budget | None = None) -> Iterator[_Game]:
        searches = searches_of(program, self.name, self.search)
        run.remember(searches)

        def play(count: int, seconds: float, seeds: list[int]) -> list[_Game]:
            details = {"count": count, "seeds": seeds, "searches": searches, "budget": budget}
            return run.ask(
                "play", _read_games, seconds, function=self.name, board=_BOARD, **details
            )

        yield from play(1, _FIRST_GAME_SECONDS, [])  # which also fills the cache
        deadline = time.perf_counter() + _OTHER_GAMES_SECONDS
        while games := play(_BATCH, deadline - time.perf_counter(), []):
            yield from games
        # A shuffle, or a choice made from a float, cannot be dictated.
        yield from play(_SEEDED_GAMES, deadline - time.perf_counter(), [*range(_SEEDED_GAMES)])

    def _find_why_it_stopped(self, program: Program, stopped: Stopped) -> Verdict:
        """Watch the first games. One that goes round in circles does so before it searches."""
        try:
            with program.run() as run:
                game = next(self._games(program, run, SMALL_BUDGET))
                if game.ending and game.ending.failure and game.ending.failure.is_their_fault:
                    return self._failed(game, game.ending)
        except Stopped:
            pass
        return Undecided(self.name, f"{self.name}()", stopped)

    def _judge(
        self, game: _Game, doubted: Verdict | None, *, can_tell_the_end: bool
    ) -> Verdict | None:
        ending, boards = game.ending or Outcome(), ["", "", *game.boards]
        helper = doubted.name if doubted and doubted.mark is Mark.WRONG else ""

        def wrong(foul: Foul, before: str, after: str) -> WrongGame:
            call = with_replay(f"{self.name}()", game.replay)
            return WrongGame(self.name, call, foul, before, after, ending, helper)

        for before, after in pairwise([EMPTY_BOARD, *game.boards]):
            foul = _foul_between(before, after)
            if foul and (can_tell_the_end or foul is not Foul.AFTER_THE_END):
                return wrong(foul, before, after)
        if ending.failure:
            return self._failed(game, ending)
        last = boards[-1] if game.has_last_board else ""
        if not game.ending:
            return None
        on_the_board = _result(last) if can_tell_the_end else ""  # empty if it is not known
        if on_the_board not in ("", ending.value) or ending.value not in (X, O, DRAW):
            return wrong(Foul.WRONG_RESULT, "", last)
        return wrong(Foul.LOST, "", last) if ending.value == X else None

    def _failed(self, game: _Game, ending: Outcome) -> Verdict:
        call = with_replay(f"{self.name}()", game.replay)
        if ending.failure and not ending.failure.is_their_fault:
            return Undecided(self.name, call, ending.failure)
        return WrongResult(self.name, call, ending, None)


def searches_of(program: Program, game: str, search: str) -> list[str]:
    """List the recursive functions that a game thinks with, and not any that plays it."""
    own = recursive_helpers(program, search) if program.outline.has_written(search) else []
    others = recursive_helpers(program, game)
    return sorted({*own, *(name for name in others if not _draws_lots(program, name))})


def _leaves_something_behind(verdict: Verdict | None) -> bool:
    return isinstance(verdict, WrongResult) and bool(verdict.kept or verdict.needs_earlier_calls)


def _draws_lots(program: Program, name: str) -> bool:
    ways = {"random", "choice", "randint", "randrange", "shuffle", "sample"}
    return any(used.lstrip(".") in ways for used in program.outline.names_used_by(name))


def _result(board: str) -> str:
    """Give a board's winner, a draw, or the mark of a free slot while it goes on."""
    if lines := full_lines(board) if board else []:
        return board[lines[0][0]]
    return board and (EMPTY if EMPTY in board else DRAW)


def _foul_between(before: str, after: str) -> Foul | None:
    if any(was not in (EMPTY, now) for was, now in zip(before, after, strict=True)):
        return Foul.TAKEN_SLOT
    if after.count(X) - after.count(O) not in (0, 1):
        return Foul.EXTRA_MOVES
    winners = {after[line[0]] for line in full_lines(after)}
    last_mover = X if after.count(X) > after.count(O) else O
    has_gone_on = before != after and bool(full_lines(before))
    return Foul.AFTER_THE_END if has_gone_on or winners - {last_mover} else None


def _read_games(parts: Any) -> list[_Game]:
    games = []
    for game in parts:
        boards = [_read_board(board) for board in game["boards"]]
        last = game["last_board"] and _read_board(game["last_board"])
        # A game that passes new boards from call to call leaves its first one behind, unchanged.
        has_last_board = bool(boards and last) and last.count(EMPTY) < boards[-1].count(EMPTY)
        ending = read_outcome(game) if "value" in game or "failure" in game else None
        replay = [checked(number, int) for number in game["replay"]]
        games.append(_Game(replay, boards + [last] * has_last_board, ending, has_last_board))
    return games


def _read_board(board: Any) -> str:
    if not re.fullmatch(f"[{X}{O}{EMPTY}]{{{len(EMPTY_BOARD)}}}", board):
        raise ValueError("not a board")
    return str(board)


@dataclass(frozen=True)
class Scoreboard:
    """A function that plays n games, and prints X's wins, O's wins and the draws."""

    name: str
    game: str  # the function that plays one, whose results are dictated
    search: str  # and the one that that thinks with

    def check(
        self, program: Program, earlier: Mapping[str, Verdict], known: Mapping[str, Function]
    ) -> tuple[Verdict, list[Remark]]:
        """Dictate some results, and look for their counts, in whatever words they are printed."""
        if self.game not in program.outline.names_used_by(self.name):
            return DoesNotCall(self.name, self.game), []
        scripts = "O", "D", "X", "DO", "OXDOODOXOD", "DDDDXDDXDXODDXDDODDDXD"
        verdicts = (self._try(program, results) for results in scripts)
        return next(filter(None, verdicts), Right(self.name, len(scripts))), []

    def _try(self, program: Program, results: str) -> Verdict | None:
        call, counts = f"{self.name}({len(results)})", Counter(results)
        details = {"given": len(results), "replaced": self.game, "results": list(results)}
        try:
            with program.run() as run:
                got, played, printed = run.ask(
                    "stand_in", _read_scores, 2, function=self.name, budget=SMALL_BUDGET, **details
                )
        except Failure as stopped:
            return Undecided(self.name, call, stopped)
        if got.failure and not got.failure.is_their_fault:
            return Undecided(self.name, call, got.failure)
        if got.failure:
            return WrongResult(self.name, call, got, None)
        if played != len(results):
            return WrongCount(self.name, call, played, len(results))
        if not _shows_the_counts(printed, counts):
            return WrongScores(self.name, call, printed, (counts[X], counts[O], counts[DRAW]))
        return None


def _shows_the_counts(printed: str, counts: Counter[str]) -> bool:
    """Each count must be there. Where a phrase names one result alone, it must have that one's."""
    if Counter(counts.values()) - Counter(_whole_numbers(printed)):
        return False
    beside: dict[str, list[int]] = {result: [] for result in _LABELS}
    for phrase in re.split(r"[\n,;|/]", printed):
        named = [result for result, label in _LABELS.items() if re.search(label, phrase, re.I)]
        if len(named) == 1:
            beside[named[0]] += _whole_numbers(phrase)
    return all(counts[result] in beside[result] for result in counts if beside[result])


def _whole_numbers(printed: str) -> list[int]:
    return list(map(int, re.findall(r"(?<![\d.])\d{1,9}(?!\d|\.\d|\s?%)", printed)))


def _read_scores(parts: Any) -> tuple[Outcome, int, str]:
    return read_outcome(parts), checked(parts["calls"], int), text(parts["printed"])
