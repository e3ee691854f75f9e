"""The screening monitor raises findings, and only signatures settle them."""

import pytest

from cards.card import cards_to_sign
from cards.save_answer import give_answer, undo_answer
from memory import service
from memory.access import NotFound, Refused
from tests.fakes import Fake
from tests.remy.screening.files import EU
from tests.support import PlainJudge, source

HEADER = "id,schema,name,aliases,birth_date,countries,sanctions,dataset\n"


def listed(bank, name="Markus Frey", born="", id="x-1", file="list.csv"):
    """Put a sanctions list in the inbox, with this person and one who is no client."""
    other = "x-0,Person,Orsolya Vantherbrook,,,,Programme,Test list\n"
    return bank.put(f"lists/{file}", f"{HEADER}{other}{id},Person,{name},,{born},de,Programme,Test list\n")


def sign(user, option, reason="Checked against the passport"):
    [card] = cards_to_sign(user)
    return give_answer(user, card.id, option, seen=card.seal, reason=reason)


def findings(bank):
    """Return the status, disposition and confirmation of each finding."""
    facts = bank.facts(field="screening-findings")
    return [(fact.status, fact.cells["disposition"], fact.confirmation) for fact in facts]


@pytest.fixture
def flagged(bank):
    bank.export_clients(date_of_birth="1961-04-21", nationality="CH")
    listed(bank, '"FREI, Markus"', "1975")
    assert bank.monitor("screening").state == "complete"
    return bank


def test_without_a_list_nobody_is_screened_and_every_page_says_so(bank, client, colin):
    assert "Not screened" in client.get("/clients/C-1/screening/").text
    run = bank.monitor("screening")
    assert run.state == "unavailable"
    assert source(run, "lists")["status"] == "unavailable"
    for page in (client.get("/clients/C-1/screening/"), client.get("/today/"), colin.get("findings/")):
        assert "Not screened: there is no usable list" in page.text


def test_a_broken_list_beside_a_good_one_is_named(bank, client):
    listed(bank, "Somebody Else")
    bank.put("lists/un.xml", "<CONSOLIDATED_LIST><INDIVIDUALS>")
    run = bank.monitor("screening")
    assert run.state == "partial"
    assert findings(bank) == []
    assert "un.xml" in source(run, "lists")["problems"][0]
    assert "Screened in part" in client.get("/clients/C-1/screening/").text


def test_a_client_who_came_after_the_run_is_not_screened(flagged, client):
    flagged.export(
        "clients", [{"client_id": key, "name": f"Name {key}", "advisor": "anna"} for key in ("C-1", "C-2", "C-3")]
    )
    flagged.refresh()
    assert "Not screened" not in client.get("/clients/C-2/screening/").text
    assert "Not screened" in client.get("/clients/C-3/screening/").text


def test_a_finding_says_why_and_why_not_and_is_made_once(flagged, client):
    [card] = flagged.cards()
    assert card.kind == "screening"
    assert findings(flagged) == [("held", "pending", "proposed")]
    assert "the same name" in card.new.cells["why"]
    for part in ("1961-04-21", "1975", "nationality"):
        assert part in card.new.cells["why_not"]
    assert not any(button.key for button in card.buttons)
    assert "Why it may not" in client.get("/today/").text
    before = flagged.files()
    flagged.monitor("screening")
    assert flagged.files() == before


def test_the_household_and_both_holders_of_a_joint_account_are_screened(bank):
    bank.export_clients(name="Lea & Markus Frei", date_of_birth="1970-01-02")
    bank.export("household", [{"client_id": "C-2", "name": "Ilja Tschernow", "date_of_birth": "1990-03-04"}])
    listed(bank, "Markus Frei", "1950-06-07")
    listed(bank, "Ilya Chernov", "1990-03-04", "x-2", "more.csv")
    bank.monitor("screening")
    assert sorted((card.client.id, card.new.person) for card in bank.cards()) == [
        ("C-1", "Markus Frei"),
        ("C-2", "Ilja Tschernow"),
    ]


@pytest.mark.parametrize("born", ["1990-03-04", ""])
def test_a_household_members_finding_shows_their_own_birth_date_and_never_the_clients(bank, colin, born):
    bank.export_clients(date_of_birth="1951-06-07", nationality="Austria")
    bank.export("household", [{"client_id": "C-1", "name": "Ilja Tschernow", "role": "child", "date_of_birth": born}])
    listed(bank, "Ilja Tschernow")
    bank.monitor("screening")
    [card] = bank.cards()
    page = colin.get(f"findings/{card.id}/").text
    assert f"<dt>Date of birth</dt><dd>{born or 'Not on file'}</dd>" in page
    assert "1951" not in page
    assert "Austria" not in page


def test_a_firm_whose_name_looks_like_a_couples_is_one_finding(bank):
    bank.export_clients(name="Markus Frei & Services Ltd")
    bank.put("lists/list.csv", f"{HEADER}x-1,Company,Markus Frei and Services Limited,,,,Programme,Test list\n")
    bank.monitor("screening")
    assert [card.new.person for card in bank.cards()] == [""]


def test_one_person_on_two_lists_is_one_finding(bank):
    listed(bank, "Markus Frei", "1975-01-02")
    listed(bank, "Frei Markus", "1975-01-02", "y-9", "other.csv")
    bank.monitor("screening")
    assert [len(card.new.sources) for card in bank.cards()] == [2]


def test_the_threshold_is_the_policys(bank):
    listed(bank, "Markus Freii")
    bank.override("screening-policy.md", "Flag from: 0.8", "Flag from: 1")
    assert bank.monitor("screening").told == []
    bank.override("screening-policy.md", "Flag from: 1", "Flag from: 0.8")
    assert len(bank.monitor("screening").told) == 1


def test_nothing_but_a_signature_with_a_reason_gets_rid_of_it(flagged, otto):
    [card] = flagged.cards()
    anna = flagged.advisor
    attempts = [
        lambda: flagged.answer("decline"),
        lambda: flagged.answer("decline", reason=" . "),
        lambda: flagged.answer("decline", reason="He was in hospital with cancer at the time."),
        lambda: service.answer(anna, "C-1", [service.Reply(card.id, "decline", card.seal)], judge=PlainJudge()),
        lambda: service.answer(anna, "C-1", [service.Reply(card.id, "add", card.seal)] * 2, judge=PlainJudge()),
        lambda: service.forget(anna, "C-1", card.new.id, reason="No", judge=PlainJudge()),
        lambda: service.retract(anna, "C-1", card.new.source),
    ]
    for attempt in attempts:
        with pytest.raises(Refused):
            attempt()
    with pytest.raises(NotFound):
        give_answer(otto, card.id, "decline", seen=card.seal, reason="Not mine")
    service.confirm(anna, "C-1", card.new.id)
    flagged.override("conflict-policy.md", ", screening-findings", "")
    flagged.override("conflict-policy.md", "| meetings |", "| screening | Quick |\n| meetings |")
    listed(flagged, "Markus Frei", id="z-1", file="third.csv")
    flagged.monitor("screening")
    assert findings(flagged) == [("held", "pending", "proposed")] * 2


def test_the_advisors_word_waits_for_compliance(flagged, colin):
    flagged.answer("decline", reason="He is fourteen years older")
    assert findings(flagged) == [("held", "pending", "proposed")]
    with pytest.raises(Refused):
        undo_answer(flagged.advisor, flagged.cards()[0].id)
    [card] = cards_to_sign(colin.user)
    assert "fourteen years older" in colin.get(f"findings/{card.id}/").text
    colin.post(f"findings/{card.id}/", option="decline", seen=card.seal, reason="Passport seen")
    assert findings(flagged) == [("history", "false positive", "human-confirmed")]
    assert flagged.cards() == []
    for words in ("fourteen years older", "Passport seen", "screening-policy"):
        assert words in flagged.page("changes")


@pytest.mark.parametrize(
    ("signers", "words", "settled_after"),
    [
        ("advisor", ["anna decline"], 1),
        ("advisor", ["colin decline"], 1),
        ("advisor", ["anna open", "anna decline", "colin decline"], 3),
        ("advisor, compliance", ["colin decline", "anna decline"], 2),
        ("compliance, compliance", ["colin decline", "colin decline", "anna decline", "carla decline"], 4),
        ("compliance", ["anna add", "colin decline"], 2),
    ],
)
def test_the_policy_says_who_must_sign(flagged, colin, carla, signers, words, settled_after):
    flagged.override("screening-policy.md", "| sanctions | compliance |", f"| sanctions | {signers} |")
    users = {"anna": flagged.advisor, "colin": colin.user, "carla": carla.user}
    states = []
    for n, (name, option) in enumerate(map(str.split, words)):
        [card] = cards_to_sign(colin.user)
        give_answer(users[name], card.id, option, seen=card.seal, reason=f"Reason {n}")
        states.append(findings(flagged)[0][0])
    assert states == ["held"] * (settled_after - 1) + ["history"]


def test_one_officer_does_not_overrule_another(flagged, colin, carla):
    flagged.override(
        "screening-policy.md",
        "| sanctions | compliance | compliance |",
        "| sanctions | compliance | compliance, compliance |",
    )
    sign(colin.user, "add")
    sign(carla.user, "decline")
    assert findings(flagged)[0][0] == "held"
    sign(carla.user, "add", "He was elected to parliament for the Liberal party")
    assert findings(flagged) == [("current", "true match", "human-confirmed")]


def test_a_dismissed_namesake_stays_dismissed_until_the_list_gives_his_birthday(flagged, colin):
    sign(colin.user, "decline")
    for name, born in (("Markus Frei", "1975"), ("Marcus Frei", "1975-02-03")):
        listed(flagged, name, born)
        flagged.monitor("screening")
        assert flagged.cards() == []
    listed(flagged, "Markus Frei", "1961-04-21")
    flagged.monitor("screening")
    sign(colin.user, "decline")
    flagged.monitor("screening")
    assert [status for status, *_ in findings(flagged)] == ["history", "history"]


def test_compliance_can_reopen(flagged, colin):
    [card] = flagged.cards()
    sign(colin.user, "decline", "Seen in Zermatt")
    seal = colin.get(f"findings/{card.id}/").context["seal"]
    colin.post(f"findings/{card.id}/", option="open", seen=seal, reason="New information")
    assert findings(flagged) == [("held", "escalated", "proposed")]


def test_a_finding_outlasts_its_listing(flagged):
    listed(flagged, "Somebody Else", id="x-7")
    flagged.monitor("screening")
    assert flagged.cards()[0].new.caveats == ["unconfirmed", "proposed", "no longer listed"]


def test_the_brief_says_that_there_is_a_review_and_nothing_of_it(flagged):
    text = flagged.brief().markdown()
    assert "A review is open" in text
    for word in ("sanction", "possible match", "1975", "programme"):
        assert word not in text.lower()


def test_a_list_is_fetched_at_each_run_and_kept_nowhere(bank, settings):
    content = f"{HEADER}x-1,Person,Markus Frei,,,,Programme,Test list\nx-2,Person,Zebedee Quarrington,,,,P,Test list\n"
    with Fake() as server:
        settings.REMY_LIST_URLS = [f"{server.url}/latest?token=hush"]
        server.script = [(503, b""), (302, b"", {"Location": "/v2"}), (200, content.encode())]
        assert bank.monitor("screening").state == "complete"
        assert len(bank.cards()) == 1
        run = bank.monitor("screening")
    assert run.state == "unavailable"
    assert len(server.requests) == 4
    assert "404" in run.problems[1]
    kept = bank.written() + str(run.sources)
    assert "quarrington" not in kept
    assert "hush" not in kept


def test_yente_screens_without_a_list_and_a_merged_id_stays_dismissed(bank, yente, colin):
    yente.list("NK-1", "Markus Frei", "role.pep")
    assert bank.monitor("screening").state == "complete"
    assert bank.cards()[0].new.cells["category"] == "pep"
    sign(colin.user, "decline")
    yente.list("NK-2", "Markus A. Frei", "role.pep", referents=["NK-1"])
    bank.monitor("screening")
    assert bank.cards() == []


def test_yente_gets_one_name_a_request_and_is_asked_again_when_the_results_are_full(bank, yente):
    yente.list("NK-1", "Markus Frei")
    yente.entities = [yente.entities[0] | {"id": f"NK-{number}"} for number in range(12)]
    assert bank.monitor("screening").state == "complete"
    asked = [(len(request.json["queries"]), request.query["limit"]) for request in yente.requests[1:]]
    assert asked == [(1, "10"), (1, "50"), (1, "10")]
    assert len(bank.cards()) == 12


def test_a_download_outlasts_a_burst_of_errors(bank, settings):
    with Fake() as server:
        settings.REMY_LIST_URLS = [f"{server.url}/content"]
        server.script = [(500, b"")] * 6 + [(200, EU.encode())]
        assert bank.monitor("screening").state == "complete"


def test_a_stale_or_failing_yente_is_not_a_clean_result(bank, yente):
    yente.is_stale = True
    assert bank.monitor("screening").state == "unavailable"
    yente.script = [(200, {}), (200, {"responses": {}})]
    listed(bank, "Somebody Else")
    run = bank.monitor("screening")
    assert run.state == "partial"
    assert source(run, "yente")["status"] == "unavailable"


def test_adverse_news_keeps_the_finding_and_its_link_and_no_other_result(bank, web):
    listed(bank, "Somebody Else")
    web.publish("Zurich trader Markus Frei charged with fraud", content="The trial opens in Winterthur.")
    web.publish("Markus Frei opens a gallery in Thalwil", "https://news.example/a/2")
    web.publish("Peter Frei convicted of fraud", "https://news.example/a/3")
    web.publish("Markus Frei arrested for fraud", "javascript:alert(1)")
    web.publish("Markus Frei, arrested for fraud, is being treated for cancer", "https://news.example/a/4")
    bank.monitor("screening")
    bank.monitor("screening")
    [card] = bank.cards()
    assert card.new.cells["category"] == "adverse media"
    assert card.new.origin == "external-live"
    assert card.new.source.link == "https://news.example/a/1"
    assert len(web.requests) == 4
    for word in ("winterthur", "thalwil", "cancer"):
        assert word not in bank.written()
    bank.answer("decline", reason="He has never been a trader")
    bank.monitor("screening")
    assert bank.cards() == []


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"json_is_on": False}, "search.formats"),
        ({"suspended": ["bing news", "google news"]}, "engines did not answer"),
    ],
)
def test_a_search_that_fails_is_not_a_search_that_found_nothing(bank, web, fault, cause):
    listed(bank, "Somebody Else")
    vars(web).update(fault)
    run = bank.monitor("screening")
    assert run.state == "partial"
    assert source(run, "web")["status"] == "unavailable"
    assert cause in run.problems[0]


def test_one_suspended_engine_is_no_outage_while_another_answers(bank, web):
    listed(bank, "Somebody Else")
    web.suspended = ["google news"]
    assert bank.monitor("screening").state == "complete"


def test_a_name_is_no_command_to_the_search(bank, web):
    bank.export_clients(name='!!g :de <3 Markus" Frei')
    bank.monitor("screening")
    assert web.queries[0].startswith('"g de 3 Markus Frei" ')


def test_a_son_with_his_fathers_name_is_screened_too(bank):
    bank.export_clients(date_of_birth="1940-01-02")
    bank.export("household", [{"client_id": "C-1", "name": "Markus Frei", "date_of_birth": "1973-12-25"}])
    listed(bank, "Marcus Frey", "1973-12-25")
    bank.monitor("screening")
    assert ("Markus Frei", "agrees") in [(card.new.person, card.new.cells.get("birth_date")) for card in bank.cards()]


def test_a_list_that_shrinks_sharply_is_doubted_until_that_is_accepted(bank):
    rows = [f"x-{n},Person,Orsolya Vantherbrook,,,,P,L\n" for n in range(20)]
    for count, state in ((20, "complete"), (19, "complete"), (5, "partial"), (5, "partial")):
        bank.put("lists/list.csv", HEADER + "".join(rows[-count:]))
        assert bank.monitor("screening").state == state
    assert bank.refresh(job="screening", accept_exports=True).state == "complete"
    assert bank.monitor("screening").state == "complete"


def test_a_list_that_has_lost_only_its_end_is_doubted(bank):
    rows = [f"x-{n},Person,Orsolya Vantherbrook,,,,P,L\n" for n in range(50)]
    bank.put("lists/list.csv", HEADER + "".join(rows))
    bank.monitor("screening")
    bank.put("lists/list.csv", HEADER + "".join(rows[:-1]))
    for _ in range(2):
        assert "may be cut short" in bank.monitor("screening").problems[0]


def test_a_run_says_when_ofacs_aliases_are_missing(bank):
    bank.put("lists/sdn.csv", '7,"VANTHERBROOK, Orsolya","individual","P"' + ",-0- " * 8 + "\n")
    assert "aliases were not checked" in source(bank.monitor("screening"), "lists")["detail"]
    aliases = bank.put("lists/alt.csv", '7,1,"aka","BROOK, Orsi",-0- \n')
    assert "aliases" not in source(bank.monitor("screening"), "lists")["detail"]
    aliases.unlink()
    assert "The OFAC alias list is missing" in bank.monitor("screening").problems[0]
