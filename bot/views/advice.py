"""Why a move is good, in words."""

from bot.games.game import Game
from bot.languages import _, ngettext
from bot.text import listed
from bot.views.names import square_name
from engine.variants.coach import Advice, Reason


def hint_text(game: Game, advice: Advice) -> str:
    """Suggest a square, and say why."""
    suggestion = _("Play **{square}**.", square=square_name(game, advice.slot))
    return f"{suggestion} {reason_text(game, game.position, advice)}"


def reason_text(game: Game, position: str, advice: Advice) -> str:
    """Give the reason for a move that has just been named."""
    sentences = [_reason(game, advice)]
    if advice.reason is Reason.BLOCKS and advice.moves:
        sentences.append(_reason(game, advice._replace(reason=Reason.FORCES_WIN)))
    for slot in set(advice.squares) & set(game.variant.next_to_vanish(position)):
        sentences.append(_("This move frees {square}.", square=square_name(game, slot)))
    return " ".join(sentences)


def _reason(game: Game, advice: Advice) -> str:
    names = [square_name(game, slot) for slot in advice.squares]
    squares = listed(names)
    # Translators: in these reasons, "it" is the move that was just suggested. A fork is
    # two threats at once. {square} and {squares} are the numbers of squares.
    match advice.reason:
        case Reason.WINS:
            return _("It wins on the spot.")
        case Reason.BLOCKS:
            return _("It blocks the line that the other side is about to complete.")
        case Reason.FORKS:
            return _("It makes a fork: it threatens {squares} at once.", squares=squares)
        case Reason.FORCES_WIN:
            return ngettext(
                "It forces a win in {count} move.",
                "It forces a win in {count} moves.",
                advice.moves,
            )
        case Reason.STOPS_FORK:
            return _("It stops the other side's fork on {square}.", square=names[0])
        case Reason.THREATENS:
            return _("It threatens to win, so the other side must take {squares}.", squares=squares)
        case Reason.STOPS_WIN:
            return _(
                "It stops a forced win that the other side could start on {squares}.",
                squares=squares,
            )
        case Reason.LASTS_LONGEST if advice.moves == 1:
            return _("No move stops the other side from winning next.")
        case Reason.LASTS_LONGEST:
            return _("The game is lost against best play, but this lasts longest.")
        case Reason.KEEPS_LINES:
            return ngettext(
                "It lies on {count} line that is still open, and no square lies on more.",
                "It lies on {count} lines that are still open, and no square lies on more.",
                advice.moves,
            )
        case Reason.SAFE:
            return _("It leaves the other side no way to force a win.")
