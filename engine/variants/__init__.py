"""Three games of tic-tac-toe behind one interface, each solved exactly.

Read `variant` first, then the solvers: `vanishing_solver`, and after it `five_solver`.
"""

from engine.variants.classic import CLASSIC
from engine.variants.five import FIVE
from engine.variants.vanishing import VANISHING
from engine.variants.variant import Variant

VARIANTS: dict[str, Variant] = {variant.name: variant for variant in (CLASSIC, FIVE, VANISHING)}

__all__ = ["CLASSIC", "FIVE", "VANISHING", "VARIANTS", "Variant"]
