"""Every screen, at every size, in light and in dark."""

import pytest

from tests.browser.layout import FLAWS
from tests.browser.phones import SIDEWAYS, SMALL, TALL, TV
from tests.browser.tour import WALKS, duel, group, watching
from tests.browser.tour_of_tournaments import entrant

SIZES = [SMALL, (568, 320), SIDEWAYS, TV, TALL]

DOCK = "document.querySelector('.page:not(.watching, .home, [data-showing]) .dock')?.offsetTop"


@pytest.mark.parametrize("walk", [duel, group, entrant])
def test_the_main_screens_fit_the_smallest_phone(phone, server, connect, walk):
    sam, flaws = phone("Sam", SMALL), []
    for screen in walk(sam, server, connect):
        sam.settle()
        flaws += [(screen, flaw) for flaw in sam.page.evaluate(FLAWS)]
    assert flaws == [], "\n".join(map(str, flaws))


@pytest.mark.sweep
@pytest.mark.parametrize("walk", sorted(WALKS, key=lambda walk: walk is not watching))
def test_each_screen_fits_keeps_its_controls_still_and_passes_axe(phone, server, connect, walk):
    sam = phone("Sam")
    flaws, docks = [], {size: set() for size in SIZES}
    for screen in walk(sam, server, connect):
        for size in SIZES:
            sam.resize(size)
            flaws += [(screen, size, flaw) for flaw in sam.page.evaluate(FLAWS)]
            docks[size].add(sam.page.evaluate(DOCK))
        for scheme in ("light", "dark"):
            sam.page.emulate_media(color_scheme=scheme)
            flaws += [(screen, scheme, violation) for violation in sam.violations()]
    assert flaws == [], "\n".join(map(str, flaws))
    assert all(len(places - {None}) <= 1 for places in docks.values()), docks
