"""Takes the board's picture, from a real room on the generated world, with simulated students.

    python -m docs.pictures.make_board

It needs what make_app.py does.
"""

import asyncio
import tempfile

from docs.pictures.make_app import photograph
from tests.tui.boards import lesson


async def main(folder):
    async with lesson(folder) as now:
        await now.join(range(32), simulated=True)
        await now.act(11)
        await now.room.next_act()
        await now.room.next_act()
        await now.act(5)
        async with now.board((132, 34)) as pilot:
            await photograph(pilot, "board")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(folder))
