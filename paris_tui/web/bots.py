"""Simulated people, for a rehearsal. They use the pages, as anybody does."""

import asyncio
from collections import Counter
from contextlib import suppress

import aiohttp
import numpy as np

from paris_tui.camps import BLUE, RED
from paris_tui.engine.arrays import Floats, generator
from paris_tui.engine.scale import HIGH, LOW, MIDDLE
from paris_tui.engine.world import World
from paris_tui.text import plain
from paris_tui.views.tour import MOST_ANSWERS
from paris_tui.web.forms import NO_RATING
from paris_tui.web.person import DIAL, FEED, FINISHED
from paris_tui.web.phone import Form, Phone

PACE = 1.0  # mean seconds between a bot's actions: quicker than people, for a short rehearsal
MOST_ACTIONS = 100  # a second, among them all, so that real phones are still served
# On 1..10: how far a camp leans on an item of its own, and how far a bot strays from its camp.
LEAN, NOISE = 2.5, 1.5


class Opinions:
    """What each bot thinks. It takes after one of the world's users, where there are any."""

    def __init__(self, world: World, seed: int) -> None:
        self._world, self.seed, n_items = world, seed, len(world.items)
        self.most = MOST_ANSWERS if world.users else n_items  # answers in an act
        self._items = {plain(title): item for item, title in enumerate(world.titles)}
        self._lean: Floats = np.zeros(n_items)
        self._appeal: Floats = np.zeros(n_items)
        if not world.users:  # the statements have no sides, so a rehearsal makes some up
            sides = generator(seed, "bots' sides").choice([RED, BLUE, RED, BLUE, 0], n_items)
            self._lean, self._appeal = LEAN * sides, LEAN * (sides == 0)
        elif camps := world.camps:
            self._lean = camps.lean
            self._appeal += 0 if camps.common is None else LEAN * camps.common

    def rating(self, bot: int, title: str) -> float:
        """On the world's own scale: its user's rating, or else what their camp makes likely."""
        world, item, side = self._world, self._items.get(plain(title), 0), (RED, BLUE)[bot % 2]
        if world.users:
            user = generator(self.seed, "bots' users", bot).integers(len(world.users), size=1)
            row, side = world.truth.rows(user), world.camps.users[user[0]] if world.camps else 0
            for recorded in row.ratings[row.items == item].tolist():
                return float(world.scale.outward(recorded))
        noise = generator(self.seed, "bots' noise", bot, item).normal(0, NOISE)
        likely = MIDDLE + side * self._lean[item] + self._appeal[item] + noise
        return world.scale.outward(float(np.clip(likely, LOW, HIGH)))


class Bot:
    def __init__(self, number: int, phone: Phone, opinions: Opinions) -> None:
        self._number, self._phone, self._opinions = number, phone, opinions
        self.rng = generator(opinions.seed, "bots", number)
        self._answers: Counter[str] = Counter()  # by page
        self._turned = False

    async def act(self) -> bool:
        """Do the next thing that its page offers, or wait for the host. False once it is done."""
        phone, page = self._phone, self._phone.page
        rates = page.forms("rate") and (
            page.name == FEED or self._answers[page.name] < self._opinions.most
        )
        dials = [form for form in page.forms("turn") if form.choices]
        if not page.name:
            await phone.join(simulated=True)
        elif page.name == FINISHED or (page.name == DIAL and not rates):
            return False
        elif forms := page.forms("consent") + page.forms("answer"):
            choices = forms[0].choices.items()
            await phone.submit(forms[0], **{name: str(self.rng.choice(of)) for name, of in choices})
        elif dials and not self._turned:
            await phone.submit(dials[0], discovery=str(self.rng.integers(2, 7) / 10))
            self._turned = True
        elif rates:
            form, rating = self.choose()
            await phone.submit(form, rating=rating)
            self._answers[page.name] += 1
        elif forms := page.forms("next"):
            await phone.submit(forms[0])
        elif await phone.is_behind():
            await phone.reload()
        return True

    def choose(self) -> tuple[Form, str]:
        """Any item of its list, and the button nearest to what it thinks of that."""
        forms = self._phone.page.forms("rate")
        form = forms[self.rng.integers(len(forms))]
        thought = self._opinions.rating(self._number, form.title)
        buttons = [value for value in form.choices["rating"] if value != NO_RATING]
        return form, min(buttons, key=lambda value: abs(float(value) - thought))


async def run_bots(link: str, count: int, world: World, seed: int, pace: float = PACE) -> None:
    """Each answers so many lists in an act of a class, or goes through a study to its end."""
    opinions, pace = Opinions(world, seed), pace * max(1, count / MOST_ACTIONS)

    async def live(number: int) -> None:
        async with Phone(link) as phone:
            bot, going = Bot(number, phone, opinions), True
            while going:
                await asyncio.sleep(bot.rng.uniform(0, 2 * pace))
                with suppress(aiohttp.ClientError):  # a pause or a full disk: it tries again
                    going = await bot.act()

    await asyncio.gather(*map(live, range(count)))
