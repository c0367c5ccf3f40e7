"""Teaching in the background."""

import threading
from unittest.mock import Mock

import pytest

from fresh.errors import FreshError
from fresh.teaching.jobs import MOST_JOBS, Job
from fresh.ui.teach.draft import Brought, Draft, photos_in
from fresh.ui.upload.inbox import Batch, File, Inboxes


def finished(job):
    assert job.done.wait(120)
    return job


def test_one_runs_a_few_wait_and_more_are_refused():
    begun, go = threading.Event(), threading.Event()

    def work(progress):
        progress(0.5)
        begun.set()
        go.wait()
        return "taught"

    jobs = [Job(work) for _ in range(MOST_JOBS)]
    try:
        begun.wait()
        assert [job.share for job in jobs if job.share is not None] == [0.5]
        with pytest.raises(FreshError, match="Try again when one is ready"):
            Job(work)
        next(job for job in jobs if job.share is None).stopping = True
    finally:
        go.set()
    assert sorted(finished(job).result or job.error for job in jobs) == [
        "You stopped it.",
        "taught",
        "taught",
    ]
    assert finished(Job(work)).result == "taught"


@pytest.mark.parametrize(
    ("error", "said"),
    [(FreshError("No photo."), "No photo."), (MemoryError(), "memory"), (KeyError(), "log")],
)
def test_a_failure_is_kept_in_plain_words(error, said):
    assert said in finished(Job(Mock(side_effect=error))).error


def test_a_draft_starts_once_and_gives_up_only_the_uploads_that_were_learned():
    draft, inboxes = Draft(), Inboxes()

    def upload(name):
        inboxes[draft.box_for("fresh")].put([File(name, b"")])
        draft.collect(inboxes)

    upload("early.jpg")
    early, teach = list(draft.uploads), Mock(side_effect=[FreshError("The disk is full."), "report"])
    draft.start("ours", teach, early)
    assert (finished(draft.job).error, list(draft.uploads)) == ("The disk is full.", early)
    upload("late.jpg")
    for _ in range(2):
        draft.start("ours", teach, early)
    assert (finished(draft.job).result, teach.call_count) == ("report", 2)
    assert [each.batch.files[0].name for each in draft.uploads.values()] == ["late.jpg"]


def test_folders_of_every_class_in_one_classs_box_do_not_all_become_that_class():
    batch = Batch((File("shop/Fresh/1.jpg", b""), File("shop/Spoiled/2.jpg", b""), File("3.jpg", b"")))
    found = photos_in([Brought("fresh", batch)], ["fresh", "spoiled"])
    assert [photo.name for photo in found.photos] == ["shop/Fresh/1.jpg", "3.jpg"]
    assert found.skipped == ["shop/Spoiled/2.jpg is in a folder for spoiled, but in the box for fresh."]
