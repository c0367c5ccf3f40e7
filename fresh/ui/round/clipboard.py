"""What one visitor carries through a round: the photos on their way in, and which round they look at."""

import weakref
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from fresh.cards import DEFAULT_MODEL, Card
from fresh.checking import Source, check_each
from fresh.costs.scenario import Scenario
from fresh.data.examples import example
from fresh.errors import FreshError
from fresh.reports.markdown_labels import DEFAULT_SHEET
from fresh.rounds.feed import Checker, Delivery, Feed
from fresh.rounds.pictures import Pictures
from fresh.rounds.running import start_round
from fresh.store.rounds import STORE_LOG, Log, NoSuchRoundError, PracticeLog, Round
from fresh.subjects import OPENS_ON, SUBJECTS, Subject
from fresh.ui.access import may_use_taught, offered_cards, trusted
from fresh.ui.changes import setting
from fresh.ui.uploads import Upload
from fresh.ui.visit import visit

Assumptions = tuple[Scenario, ...]  # Of each subject.
PRACTISE = "practise"
_STORE_PICTURES = Pictures(128 * 2**20)  # For every phone that is signed in.


@dataclass(frozen=True)
class Method:
    """How photos are checked."""

    model: Card
    scenarios: Callable[[Subject], Scenario]
    use_taught: bool

    @property
    def assumptions(self) -> Assumptions:
        return tuple(map(self.scenarios, SUBJECTS.values()))

    @property
    def key(self) -> object:
        """With `auto`, any model and any subject's scenario may answer."""
        versions = [card.version for card in (self.model, *offered_cards(self.model.about.task))]
        return self.model.name, versions, self.assumptions


@dataclass(frozen=True)
class Shown:
    """The round on the page."""

    log: Log
    round: Round
    pictures: Pictures
    is_example: bool = False


Undo = tuple[str, Shown, Callable[[], object]]  # What was done, in which round, and what takes it back.


@dataclass
class _Examples:
    key: object = None
    log: PracticeLog = field(default_factory=PracticeLog)
    feed: Feed = field(default_factory=Feed)


class Clipboard:
    def __init__(self) -> None:
        self.feed, self.practice, self.pictures = Feed(), PracticeLog(), Pictures(32 * 2**20)
        self.examples = _Examples()
        self.model = DEFAULT_MODEL
        self.assumed = defaultdict[tuple[Log, int], set[Assumptions]](set)  # By round, for its photos.
        self.picked: dict[Log, int] = {}  # An earlier round.
        self.list_shown, self.sheet = "", DEFAULT_SHEET
        self.batch = ""  # The last that was handed in, with what it was checked by and what it left out.
        self.method: object = None
        self.skipped: Sequence[str] = ()
        self.shot: Source | None = None  # The last photo that came alone, for checking it again.
        self.shot_bytes = 0
        self.rechecked: set[tuple[str, str]] = set()  # Barcodes that were added, each with its photo.
        self.note = ""  # What went wrong with the last tap.
        self.undo: Undo | None = None
        weakref.finalize(self, self.feed.stop)  # A forgotten visit frees its photos.

    @property
    def nbytes(self) -> int:
        return self.feed.nbytes + self.practice.nbytes + self.pictures.nbytes + self.shot_bytes

    def choose_model(self, card: Card) -> None:
        self.model = card.name

    def has_other_assumptions(self, shown: Shown, method: Method) -> bool:
        """Whether this visitor had photos of that round checked under others than they have now."""
        return bool(self.assumed.get((shown.log, shown.round.id), set()) - {method.assumptions})

    def log(self) -> Log:
        return STORE_LOG if trusted() and not setting(PRACTISE) else self.practice

    def pictures_of(self, log: Log) -> Pictures:
        return _STORE_PICTURES if log.is_stored else self.pictures

    def start(self, log: Log) -> Round:
        self.picked.pop(log, None)
        return start_round(log)

    def take(self, upload: Upload, log: Log, method: Method, again: bool = False) -> None:
        """A new choice joins the open round, or starts one. No click can cut this short."""
        if (upload.batch.id == self.batch and not again) or not upload.batch.files:
            return
        photos, key = upload.found.photos, method.key
        if photos:
            self._deliver(log, self.start(log).id, photos, method, nbytes=upload.batch.nbytes)
        self.shot = photos[0] if len(photos) == 1 else None
        self.shot_bytes = upload.batch.nbytes * bool(self.shot)
        self.batch, self.method, self.skipped, self.undo = upload.batch.id, key, upload.found.skipped, None
        if not photos:
            self.note = "There are no photos among those files."

    def check_again(self, shown: Shown, method: Method, food: str | None = None) -> None:
        """The last shot, whose new items take the place of its old ones."""
        if self.shot:
            self._deliver(shown.log, shown.round.id, [self.shot], method, food, replacing=True)

    def shown(self, log: Log) -> Shown | None:
        """The round that was picked, or else the open one, or else the latest."""
        found = None
        with suppress(NoSuchRoundError):
            found = log.round(self.picked[log]) if log in self.picked else None
        found = found or log.open_round() or next(iter(log.rounds(limit=1)), None)
        return Shown(log, found, self.pictures_of(log)) if found else None

    def example_round(self, method: Method) -> tuple[Shown, Feed]:
        if (key := method.key) != self.examples.key:
            self.examples.feed.stop()
            examples, found = _Examples(key), map(example, OPENS_ON[method.model.about.task].examples)
            photos: list[Source] = [(each.name, partial(bytes, each.data)) for each in found]
            round_id = start_round(examples.log).id
            examples.feed.add(Delivery(examples.log, round_id, photos, _checker(method), self.pictures))
            self.examples = examples
        log = self.examples.log
        return Shown(log, log.rounds(limit=1)[0], self.pictures, is_example=True), self.examples.feed

    def deliveries(self, shown: Shown) -> list[Delivery]:
        """The latest that this visitor made to it."""
        recent = (*self.feed.recent, *self.examples.feed.recent * shown.is_example)
        return [each for each in recent if (each.log, each.round_id) == (shown.log, shown.round.id)]

    def act(self, log: Log, change: Callable[[], object], undo: Undo | None = None) -> None:
        """For a button. It runs before its page, and the sign-in may have ended since that was drawn."""
        if log.is_stored and not trusted():
            return
        try:
            change()
            self.undo = undo
        except FreshError as error:
            self.note = str(error)

    def _deliver(
        self,
        log: Log,
        round_id: int,
        photos: Sequence[Source],
        method: Method,
        food: str | None = None,
        nbytes: int = 0,
        replacing: bool = False,
    ) -> None:
        checker, pictures = _checker(method, food), self.pictures_of(log)
        self.assumed[log, round_id].add(method.assumptions)
        self.feed.add(Delivery(log, round_id, photos, checker, pictures, nbytes, replacing))


def clipboard() -> Clipboard:
    return visit().of(Clipboard)


def method_of(model: Card, scenarios: Callable[[Subject], Scenario]) -> Method:
    return Method(model, scenarios, may_use_taught())


def _checker(method: Method, food: str | None = None) -> Checker:
    model, scenarios = method.model.name, method.scenarios
    return partial(check_each, model=model, scenario=scenarios, food=food, use_taught=method.use_taught)
