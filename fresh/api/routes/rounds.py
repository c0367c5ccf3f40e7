"""The daily round: its photos, its to-do list and its papers."""

from http import HTTPStatus
from typing import Annotated, Any, TypedDict

from fastapi import APIRouter, Depends, File, Path, Query, Request
from pydantic import Field
from starlette.responses import Response

from fresh.access import Right, right_to_round
from fresh.api.forms import LARGEST_ID, CheckForm, Day, Fields, Id
from fresh.api.guard import needs, require
from fresh.api.replies import described, reply
from fresh.api.retries import Once
from fresh.api.turns import TURNS
from fresh.costs.dates import NO_DATE, PackDate
from fresh.grades import GRADES
from fresh.records import DateKind
from fresh.reports.markdown_labels import DEFAULT_SHEET, SHEETS
from fresh.reports.round_exports import EXPORTS, export
from fresh.rounds import running, tasks
from fresh.rounds.record import ItemRecord, item_record
from fresh.rounds.running import Summary, round_summary
from fresh.store.rounds import STORE_LOG, Round

router = APIRouter(prefix="/rounds", tags=["Rounds"])


def _round(request: Request, round_id: Id) -> Round:
    found = STORE_LOG.round(round_id)
    require(request, right_to_round(found))
    return found


TheRound = Annotated[Round, Depends(_round)]


class RoundSummary(Summary):
    """`marked_down` and `thrown_away` count what is ticked off, in `currency`."""


class Added(TypedDict):
    """`repeated` says that the round had this very photo already, and did not count it again."""

    items: list[ItemRecord]
    repeated: bool


class Finding(Fields):
    grade: str | None = Field(description="Null takes it back.", json_schema_extra={"enum": [*GRADES, None]})


class ToldDate(Fields):
    date: Day | None = Field(description="Null for a pack that has none.")
    date_kind: DateKind | None = None


class Tick(Fields):
    done: bool = Field(strict=True)


@router.post("", status_code=201, dependencies=needs(Right.CONFIRM), responses=described(RoundSummary, 201))
def start_round(
    once: Once, shared: Annotated[bool, Query(description="False starts a round of its own.")] = True
) -> Response:
    """Joins the round that the store's phones work on, or starts it."""
    return once(
        lambda: round_summary(STORE_LOG, running.start_round(STORE_LOG, shared).id), HTTPStatus.CREATED
    )


@router.get("", dependencies=needs(Right.MANAGE), responses=described(list[RoundSummary]))
def list_rounds(
    limit: Annotated[int, Query(ge=1, le=100)] = 20, skip: Annotated[int, Query(ge=0, le=LARGEST_ID)] = 0
) -> Response:
    """The newest first. Needs a staff key."""
    return reply([round_summary(STORE_LOG, each.id) for each in STORE_LOG.rounds(limit, skip)])


@router.get("/{round_id}", dependencies=needs(Right.CONFIRM), responses=described(RoundSummary))
def read_round(found: TheRound) -> Response:
    return reply(round_summary(STORE_LOG, found.id))


@router.post("/{round_id}/photos", dependencies=needs(Right.CONFIRM), responses=described(Added))
def add_photo(found: TheRound, form: Annotated[CheckForm, File()], once: Once) -> Response:
    """Checks the photo. Its items are on the disk when the answer comes."""

    @TURNS.take()
    def work() -> Added:
        found.require_open()
        logged = running.add_result(STORE_LOG, found.id, form.checked())
        return Added(items=list(map(item_record, logged.items)), repeated=logged.repeated)

    return once(work)


@router.get("/{round_id}/items", dependencies=needs(Right.CONFIRM), responses=described(list[ItemRecord]))
def list_items(found: TheRound) -> Response:
    """The worst first. Those with a `task` are the to-do list."""
    return reply(list(map(item_record, STORE_LOG.items(found.id, worst_first=True))))


_ON_ITEM: dict[str, Any] = {"dependencies": needs(Right.CONFIRM), "responses": described(ItemRecord)}


@router.put("/{round_id}/items/{item_id}/done", **_ON_ITEM)
def tick_item(found: TheRound, item_id: Id, tick: Tick) -> Response:
    """Ticks its task off, or takes the tick back."""
    return reply(item_record(tasks.tick(STORE_LOG, found.id, item_id, tick.done)))


@router.put("/{round_id}/items/{item_id}/finding", **_ON_ITEM)
def record_finding(found: TheRound, item_id: Id, finding: Finding) -> Response:
    """What a hand check found."""
    return reply(item_record(tasks.record_finding(STORE_LOG, found.id, item_id, finding.grade)))


@router.put("/{round_id}/items/{item_id}/date", **_ON_ITEM)
def correct_date(found: TheRound, item_id: Id, told: ToldDate) -> Response:
    """What a person read on the pack."""
    pack_date = PackDate.told(told.date, told.date_kind) if told.date else NO_DATE
    return reply(item_record(tasks.correct_date(STORE_LOG, found.id, item_id, pack_date)))


@router.post("/{round_id}/finish", dependencies=needs(Right.CONFIRM), responses=described(RoundSummary))
def finish_round(found: TheRound) -> Response:
    """It takes no more photos. Its to-do list can still be worked off."""
    return reply(round_summary(STORE_LOG, running.finish_round(STORE_LOG, found.id).id))


@router.get(
    "/{round_id}/exports/{kind}",
    dependencies=needs(Right.CONFIRM),
    response_class=Response,
    responses={200: {"content": {each.media_type: {} for each in EXPORTS.values()}}},
)
@TURNS.take()
def export_round(
    found: TheRound,
    kind: Annotated[str, Path(json_schema_extra={"enum": [*EXPORTS]})],
    sheet: Annotated[str, Query(json_schema_extra={"enum": [*SHEETS]})] = DEFAULT_SHEET,
) -> Response:
    """Its record as `csv` or `html`, or its markdown labels as `pdf` on the paper `sheet`."""
    content, details = export(STORE_LOG, found.id, kind, sheet), EXPORTS[kind]
    headers = {"Content-Disposition": f'attachment; filename="{details.file_name(found)}"'}
    return Response(content, headers=headers, media_type=details.media_type)
