import pytest

from fresh.access import Right, Role, make_key, role_of
from fresh.business.example import EXAMPLE
from fresh.cards import shipped_card
from fresh.demo.chain import FOLLOWED, for_client
from fresh.demo.simulation import MARK
from fresh.demo.store import WEEKS, DemoStore
from fresh.errors import FreshError
from fresh.monitoring import saved_drift
from fresh.paths import standing_in
from fresh.rounds.evidence import store_evidence
from fresh.rounds.running import round_summary
from fresh.rounds.tasks import record_finding
from fresh.store.checks import check_counts
from fresh.store.products import Product, save_product, search_products
from fresh.store.rounds import STORE_LOG
from fresh.store.settings import load_settings
from tests.rounds.builders import item, logged

MODEL = shipped_card(FOLLOWED.model)


@pytest.fixture(scope="module")
def demo():
    return DemoStore(for_client(EXAMPLE, "", "€", "40"))


def test_it_has_weeks_of_marked_rounds_and_leaves_today_to_the_presenter(demo):
    today, *past = demo.rounds()
    assert len(past) == 7 * WEEKS
    assert round_summary(demo, today.id)["open_tasks"]
    assert not today.finished
    assert all(each.finished and not round_summary(demo, each.id)["open_tasks"] for each in past)
    items = [one for each in (today, *past) for one in demo.items(each.id)]
    assert all(MARK in each.name and each.currency == "€" for each in items)
    assert {"look", "date", "person"} == {each.decided_by for each in items}
    with standing_in(demo.home):
        assert store_evidence(MODEL).predictions is not None
        assert saved_drift(MODEL).mix_by_day


def test_neither_store_sees_or_changes_the_other(home):
    save_product(Product("Real mince"))
    logged(item())
    key, before = make_key("Office", Role.STAFF), (home / "fresh.sqlite3").read_bytes()
    mine, theirs = DemoStore(EXAMPLE), DemoStore(EXAMPLE)
    with standing_in(mine.home):
        assert all(MARK in each.name for each in search_products())
        assert [right for right in Right if role_of(key).may(right)] == [Right.CHECK, Right.READ]
        save_product(Product("Added in the demo"))
        today, asked = STORE_LOG.open_round(), len(store_evidence(MODEL).asked)
        doubt = next(each for each in mine.items(today.id) if each.asked and each.model == MODEL.name)
        record_finding(mine, today.id, doubt.id, "fresh")
        assert len(store_evidence(MODEL).asked) == asked + 1
    with standing_in(theirs.home):
        assert not search_products("Added")
        assert len(store_evidence(MODEL).asked) == asked
    assert (home / "fresh.sqlite3").read_bytes() == before
    assert ([each.name for each in search_products()], check_counts()) == (["Real mince"], {})
    assert role_of(key) is Role.STAFF


def test_a_stand_in_that_is_gone_reads_nothing_and_saves_nothing(demo):
    save_product(Product("Real mince"))
    with standing_in(demo.home.with_name("gone")):
        assert (search_products(), load_settings().currency) == ([], "$")
        with pytest.raises(FreshError, match="Nothing can be saved"):
            save_product(Product("Lost"))
