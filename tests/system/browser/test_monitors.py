import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def test_the_demo_shows_one_finding_of_each_monitor(page, become):
    become("nora")
    for words in (
        "looks done",
        "copy received",
        "Equities: 58%",
        "unexplained",
        "Proposed introduction",
        "Possible match",
    ):
        expect(page.get_by_text(words).first).to_be_attached()
    page.go("clients/10561/in-flight/")
    expect(page.get_by_text("Equities above the agreed band")).to_be_visible()


def test_a_finding_goes_from_the_advisor_to_compliance(page, become, axe):
    become("nora")
    page.get_by_role("link", name="Possible match").click()
    expect(page.get_by_role("heading", name="Possible match, not verified")).to_be_visible()
    axe("screening card")
    page.keyboard.press("3")
    page.get_by_label("Your reason").fill("Born in Singapore, and never in shipping")
    page.get_by_role("button", name="Not this person").click()
    expect(page.get_by_text("It now waits for others")).to_be_visible()

    become("colin")
    page.get_by_role("link", name="Screening findings without a disposition").click()
    axe("queue")
    page.get_by_role("link", name="Possible match").click()
    expect(page.get_by_text("never in shipping")).to_be_visible()
    page.get_by_label("Your reason").fill("Passport and register extract seen")
    assert axe("finding") == []
    page.get_by_role("button", name="Not this person").click()
    expect(page.get_by_text("The finding is settled.")).to_be_visible()


def test_an_admin_runs_pauses_and_retunes_a_job(page, become, axe):
    become("ada")
    page.get_by_role("link", name="Schedules").first.click()
    page.get_by_role("button", name="Run now: Drift of luca").click()
    cell = page.get_by_role("cell").filter(has=page.get_by_role("button", name="Run now: Drift of luca"))
    expect(cell).to_contain_text("Complete", timeout=60_000)
    page.get_by_role("button", name="Pause: Drift of luca").click()
    expect(cell).to_contain_text("Paused")
    axe("grid")
    cell.get_by_role("link", name="Daily 05:00").click()
    page.get_by_label("Cadence").select_option("weekly")
    axe("schedule")
    page.get_by_role("button", name="Save").click()
    expect(cell).to_contain_text("Mondays 05:00")
    page.go("admin/remy/connection/add/")
    assert axe("source") == []


def test_compliance_sees_a_namesake_and_has_it_reviewed(page, become, axe, demo):
    (demo.home / "inbox" / "lists" / "wanted.csv").write_text(
        "id,schema,name,aliases,birth_date,sanctions,dataset\nw-1,Person,Rajiv Menon,,1988-11-23,,Most Wanted\n"
    )
    demo("monitor", "screening", "--user", "nora")
    become("colin")
    page.go("admin/findings/")
    page.get_by_role("link", name="Namesakes").click()
    expect(page.get_by_text("the listed person on 1988-11-23")).to_be_visible()
    axe("namesakes")
    page.get_by_role("link", name="wanted by the police").click()
    expect(page.get_by_text("Set aside as a namesake")).to_be_visible()
    assert axe("namesake") == []
    page.get_by_label("Your reason").fill("The register gives a second birth date")
    page.get_by_role("button", name="Reopen").click()
    expect(page.get_by_text("Escalated, by colin")).to_be_visible()
