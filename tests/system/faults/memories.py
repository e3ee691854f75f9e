"""What two runs of the same work must agree on: everything but random ids and the time of day."""

from tests.system.faults.nursery import move_to, run_here


def memory_in(home):
    from memory.models import Appointment, Client, Clue, Mined, Unfiled
    from memory.models.contents import FactRow, QuestionRow

    move_to(home)
    facts = {row.fact_id: row for row in FactRow.objects.filter(until=None)}

    def told(fact):
        return fact.model_dump_json(exclude={"id", "challenges", "successor"})

    def named(fact_id):
        return told(facts[fact_id].fact) if fact_id else ""

    files = sorted(path for path in (home / "kb" / "home").rglob("*") if path.is_file())
    return {
        "clients": sorted(Client.objects.values_list("pk", "advisor__username", "revision")),
        "facts": sorted((row.client_id, named(key), named(row.fact.challenges)) for key, row in facts.items()),
        "cards": sorted((q.form, q.state, named(q.new), named(q.stored)) for q in QuestionRow.objects.all()),
        "unfiled": sorted((one.choices, list(map(told, one.facts))) for one in Unfiled.objects.all()),
        "appointments": sorted(Appointment.objects.values_list("client", "subject", "recorded")),
        "clues": sorted(Clue.objects.values_list("client", "kind", "about")),
        "mined": sorted(Mined.objects.values_list("scope", "mark")),
        "lines": {str(path.relative_to(home)): path.read_bytes().count(b"\n") for path in files},
    }


def verified(home):
    """The memory, once `remy verify` has found nothing wrong and taken nothing for a person's edit."""
    outcome = run_here(home, "verify", "--json")
    assert (outcome.status, outcome.json) == (0, {"ok": True, "problems": [], "set_aside": []}), outcome
    memory = memory_in(home)
    move_to(home)  # or the open database would keep its disk from being unmounted
    return memory


def of_clients(memory):
    """What one write changes at once."""
    return [memory[part] for part in ("clients", "facts", "cards", "lines")]


def complaint_of(outcome):
    """What a command that met a fault said, once it is known to have said it properly."""
    assert outcome.status == 1, outcome
    assert 'File "' not in outcome.err, outcome.err
    return outcome.json.get("error") or " ".join(source["detail"] for source in outcome.json["sources"])
