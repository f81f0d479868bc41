from tests.web import kills


async def test_kills_under_load_lose_nothing_and_count_nothing_twice():
    faults, tally = await kills.run(4, kills_a_room=2)
    assert faults == []
    assert tally["answers accepted"] and tally["forms on their way at a kill"]
