"""Everything that a step can change. A deep copy of it is a checkpoint."""

from dataclasses import dataclass

from paris_tui.engine.arrays import Floats, Ints
from paris_tui.engine.model.known import Known
from paris_tui.engine.model.sparse import SparseRows
from paris_tui.engine.recommenders.base import Recommender


@dataclass(slots=True)
class State:
    known: Known
    recommender: Recommender
    recommender_name: str
    dial: Floats  # each user's λ; `known` learns of it only with a rating
    skipped: SparseRows | None  # items that each user passed over, and is not offered again
    left: Ints  # how many items are still on offer to each user
    camps: Ints
    opinions: Floats
