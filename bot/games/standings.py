"""Duel ratings, daily streaks, and the leaderboard that shows both."""

from dataclasses import dataclass

from bot.games.game import DAY_SECONDS, Game, Mode
from bot.games.storage.store import Standing, Store

FIRST_RATING = 1000
TOP = 10
# Elo's K, for two people's first, second and third duel in a week. Further ones are not rated.
_STAKES = (32, 16, 8)
_WEEK_SECONDS = 7 * DAY_SECONDS
FEWEST_RATED_MOVES = 4  # two each
_GRACE_SECONDS = 3600  # to finish a daily puzzle that was begun just before midnight


@dataclass(frozen=True)
class Ranking:
    """One half of a leaderboard."""

    top: list[Standing]
    own_points: int | None  # None if the asker is not in it
    own_place: int


@dataclass(frozen=True)
class Leaderboard:
    """A server's best, as one person sees them."""

    ratings: Ranking
    streaks: Ranking


def rating_change(store: Store, game: Game) -> int | None:
    """Work out what a duel's owner gains, and the other player loses. None if it is not rated."""
    if game.mode is not Mode.DUEL or game.result is None or game.guild_id is None:
        return None
    owner, opponent = game.people
    since = game.changed_at - _WEEK_SECONDS
    earlier = store.rated_duels(owner, opponent, game.guild_id, since)
    for one, other in (owner, opponent), (opponent, owner):
        if store.rating(game.guild_id, other) is None:  # perhaps the same person, after /forget
            earlier += store.erased_rated_duels(one, game.guild_id, since)
    if len(game.moves) < FEWEST_RATED_MOVES or earlier >= len(_STAKES):
        return None
    lead = _rating(store, game.guild_id, owner) - _rating(store, game.guild_id, opponent)
    expected = 1 / (1 + 10 ** (-lead / 400))
    achieved = (game.score(game.owner_mark) + 1) / 2
    return round(_STAKES[earlier] * (achieved - expected))


def count_result(store: Store, game: Game) -> None:
    """Move the ratings or the streak that a game's end affects."""
    if game.rating_change is not None and game.guild_id is not None:
        for user_id, mark in game.people.items():
            rating = _rating(store, game.guild_id, user_id) + game.rating_changes[mark]
            store.enrol(game.guild_id, user_id, game.name(mark), rating)
    if game.day is not None and game.is_for_a_streak:
        days, last_day = store.streak(game.owner_id)
        is_in_time = (game.changed_at - _GRACE_SECONDS) // DAY_SECONDS <= game.day
        if is_in_time and game.day > last_day:
            before = days if last_day == game.day - 1 else 0
            store.set_streak(game.owner_id, before + 1 if game.is_solved else 0, game.day)


def streak(store: Store, user_id: int, today: int) -> int:
    """Count the days in a row, up to today or yesterday, that a person solved at the first try."""
    days, last_day = store.streak(user_id)
    return days if last_day >= today - 1 else 0


def leaderboard(store: Store, guild_id: int, user_id: int, name: str, today: int) -> Leaderboard:
    """Rank a server's players. People with equal points share a place."""
    rating, days = store.rating(guild_id, user_id), streak(store, user_id, today)
    if days or rating is not None:  # the streak may be from elsewhere, or the name new
        store.enrol(guild_id, user_id, name)
    ratings, higher = store.best_ratings(guild_id, TOP, rating or 0)
    streaks, longer = store.best_streaks(guild_id, today - 1, TOP, days)
    return Leaderboard(
        Ranking(ratings, rating, higher + 1), Ranking(streaks, days or None, longer + 1)
    )


def _rating(store: Store, guild_id: int, user_id: int) -> int:
    rating = store.rating(guild_id, user_id)
    return FIRST_RATING if rating is None else rating
