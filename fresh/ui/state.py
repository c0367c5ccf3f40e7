"""The visitor's photo and model, one of each for every task, which follow them between pages and reloads."""

from dataclasses import dataclass, field

from fresh.cards import Card
from fresh.costs.dates import PackDate
from fresh.data.examples import example
from fresh.photos.intake import Photo, PhotoError, read_photo
from fresh.subjects import OPENS_ON, Task
from fresh.ui.access import offered_cards
from fresh.ui.upload.inbox import Batch, File, Inboxes
from fresh.ui.visit import visit


@dataclass
class Answers:
    """What the user has said about one photo."""

    food: str | None = None  # Where `auto` took it for another.
    labels: dict[tuple[float, ...], str] = field(default_factory=dict)  # By the piece's box.
    dates: dict[tuple[float, ...], PackDate] = field(default_factory=dict)  # Likewise.
    foods: dict[tuple[float, ...], str] = field(default_factory=dict)  # Likewise, of one item of several.
    tapped: tuple[float, ...] | None = None  # The item that the user is looking at.
    is_outlined: bool = False  # Its items have been on screen, so a rerun shows no draft of them.
    to_keep: tuple[float, ...] | None = None  # A piece that is kept only after a question.
    note: str = ""  # What was saved of the last answer.


@dataclass(frozen=True)
class _Held:
    batch_id: str
    photo: Photo | PhotoError  # An error replaces the last photo, whose verdict is not this file's.
    answers: Answers = field(default_factory=Answers)


@dataclass
class _Choices:
    photos: dict[Task, _Held] = field(default_factory=dict)
    models: dict[Task, str] = field(default_factory=dict)

    @property
    def nbytes(self) -> int:
        photos = [held.photo for held in list(self.photos.values())]
        return sum(photo.pixels.nbytes for photo in photos if isinstance(photo, Photo))


def photo_box(task: Task) -> str:
    return f"photo-{task}"


def choose_photo(task: Task, name: str, data: bytes) -> None:
    visit().of(Inboxes)[photo_box(task)].put([File(name, data)])


def hold_photo(task: Task, photo: Photo) -> None:
    batch = visit().of(Inboxes)[photo_box(task)].put([File(photo.name, b"")])
    visit().of(_Choices).photos[task] = _Held(batch.id, photo)


def photo_in(batch: Batch, task: Task) -> Photo | PhotoError:
    """The file that the visitor chose, or else an example."""
    photos = visit().of(_Choices).photos
    held = photos.get(task)
    if held is None or held.batch_id != batch.id:
        held = photos[task] = _Held(batch.id, _read(batch, OPENS_ON[task].examples))
    return held.photo


def current_photo(task: Task) -> Photo | PhotoError | None:
    """None until the visitor has chosen one."""
    batch = visit().of(Inboxes)[photo_box(task)].batch
    return photo_in(batch, task) if batch.turn else None


def answers_about(photo: Photo, task: Task) -> Answers:
    """They go when another photo is chosen, or the same one again."""
    held = visit().of(_Choices).photos.get(task)
    return held.answers if held and held.photo is photo else Answers()


def choose_model(card: Card) -> None:
    visit().of(_Choices).models[card.about.task] = card.name


def chosen_model(task: Task) -> str:
    """It may be on offer no longer."""
    return visit().of(_Choices).models.get(task, OPENS_ON[task].default_model)


def current_model(task: Task) -> Card:
    """The chosen model, or the default if that is gone. To show a model's results, see `model_in_use`."""
    offered = {card.name: card for card in offered_cards(task)}
    return offered.get(chosen_model(task), offered[OPENS_ON[task].default_model])


def _read(batch: Batch, examples: tuple[str, ...]) -> Photo | PhotoError:
    title = batch.example if batch.example in examples else examples[0]
    file = batch.files[0] if batch.files else example(title)
    try:
        return read_photo(file.data, file.name)
    except PhotoError as error:
        return PhotoError(str(error))  # Without its traceback, which holds the decoded picture.
