"""A QR code in terminal cells."""

from functools import lru_cache

import segno

# The standard asks for a margin of 4 modules. Cameras read 2, which is what 24 rows leave.
MARGINS = 4, 3, 2


@lru_cache(8)
def qr_rows(text: str, width: int, height: int) -> tuple[str, ...]:
    """The largest that fits, or nothing.

    The light modules are what is drawn, so the code is still right with no colour on a dark screen.
    """
    code = segno.make_qr(text, error="L")
    side = len(code.matrix)
    for scale in range(2 * height // side, 0, -1):
        for margin in MARGINS:
            if scale * (side + 2 * margin) <= min(width, 2 * height):
                dark = list(code.matrix_iter(scale, margin))
                dark += dark[-1:] * (len(dark) % 2)
                pairs = (
                    zip(*rows, strict=True) for rows in zip(dark[::2], dark[1::2], strict=True)
                )
                return tuple("".join("█▀▄ "[2 * top + low] for top, low in row) for row in pairs)
    return ()
