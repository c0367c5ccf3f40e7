"""Items as a check would give them, without a model."""

import itertools
import random
from contextlib import nullcontext
from datetime import date, datetime, timedelta

from msgspec.structs import replace

from fresh.catalogue.cards import card
from fresh.costs.dates import DEFAULT_MARKDOWNS, PackDate
from fresh.costs.live import Decision
from fresh.grades import GRADES
from fresh.rounds.items import sampled
from fresh.rounds.running import start_round
from fresh.rounds.tasks import decided_again
from fresh.store.checks import SavedCheck, save_checks
from fresh.store.round_items import Item
from fresh.store.rounds import STORE_LOG, StoreLog

TODAY, DAY = date.today(), timedelta(days=1)
CHANCES = {
    "sell": (0.98, 0.019, 0.001),
    "discount": (0.02, 0.979, 0.001),
    "inspect": (0.5, 0.3, 0.2),
    "discard": (0.01, 0.04, 0.95),
}
LABELS = {"sell": "fresh", "discount": "half-fresh", "inspect": "fresh", "discard": "spoiled"}
_numbers = itertools.count()


def item(look="sell", day=None, kind="use-by", **more):
    plain = Item(
        file="chop.jpg",
        checksum=f"{next(_numbers):064x}",
        checked=datetime.now().astimezone().replace(microsecond=0),
        today=TODAY,
        model="meat",
        version=card("meat").version,
        status="ok",
        standing="ok",
        food="pork",
        label=LABELS[look],
        chances=CHANCES[look],
        look=Decision(look, {"sell": 10.0, "discount": 5.0}.get(look), ""),
        currency="$",
        full_price=10.0,
        discount_price=5.0,
        markdowns=DEFAULT_MARKDOWNS,
        dates=(PackDate.told(day, kind),) if day else (),
        check_chance=1.0 if look == "inspect" else 0.05,
    )
    decided = decided_again(replace(plain, **more))
    return replace(decided, advised=decided.action, done=more.get("done"))


def crate(looks, columns=6):
    """One photo of many apples."""
    checksum, rows = f"{next(_numbers):064x}", -(-len(looks) // columns)
    return [
        item(
            look,
            checksum=checksum,
            file="crate.jpg",
            food="apple",
            place=number + 1,
            places=len(looks),
            aspect=columns / rows,
            box=tuple(
                (start + edge) / count
                for edge in (0.05, 0.95)
                for start, count in ((number % columns, columns), (number // columns, rows))
            ),
        )
        for number, look in enumerate(looks)
    ]


def logged(*items, log=STORE_LOG):
    """Each as a photo of the open round. Returns its number, and then the items."""
    round_id = start_round(log).id
    return round_id, *(log.add(round_id, [each]).items[0] for each in items)


def filled(count, a_round=300, products=400):
    """A store that has done a round a day, and all that they asked for. Today's is open, and not yet done."""
    lots, kinds = random.Random(0), {look: item(look) for look in CHANCES}
    watched, log, now = [], StoreLog(), kinds["sell"].checked
    with STORE_LOG.transaction() as store:
        log.transaction = lambda: nullcontext(store)  # One for all, which is much quicker.
        for first in range(0, count, a_round):
            days_ago = (count - 1 - first) // a_round
            then = now - days_ago * DAY
            round_id = log.start(then, shared=True).id
            for number in range(first, min(first + a_round, count)):
                (look,) = lots.choices([*kinds], (75, 10, 10, 5))
                each = replace(
                    sampled(kinds[look], 0.05, lots),
                    checksum=f"{number:064x}",
                    checked=then,
                    today=then.date(),
                    day=then.date() + lots.randrange(2, 6) * DAY,
                    product=f"Product {lots.randrange(products)}",
                )
                if days_ago and each.asked:
                    each = decided_again(replace(each, found=lots.choices(GRADES, each.chances)[0]))
                log.add(round_id, [replace(each, done=then if days_ago and each.chore else None)])
                seen = each.model, each.version, each.checksum, "ok", each.label
                watched.append(SavedCheck(*seen, day=str(each.today)))
    save_checks(watched)
