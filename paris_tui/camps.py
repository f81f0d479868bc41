"""The two camps. In arrays and files a camp is RED, BLUE, or 0 for neither."""

from typing import Any

RED, BLUE = 1, -1


def is_opposite(item_camp: Any, user_camp: Any) -> Any:
    """Whether an item is from the other side. It takes numbers, or arrays of them."""
    return item_camp * user_camp < 0
