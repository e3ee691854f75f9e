"""Greets an account's holders at the top of a letter."""

from collections.abc import Sequence

from memory.facts.fact import Fact
from memory.facts.forms_of_address import Gender, first_name_of, gender_of, surname_of
from memory.mining.names import is_company
from memory.text.account_names import people_in
from policies.markdown import fill
from policies.rules.meetings import Phrases


def salutation(account_name: str, facts: Sequence[Fact], phrases: Phrases, gender: Gender = "") -> str:
    """Return the line that greets each holder. `gender` is the advisor's choice for a sole holder."""
    if is_company(account_name):
        return fill(phrases.greeting, names=phrases.to_a_company)
    templates = {"man": phrases.to_a_man, "woman": phrases.to_a_woman, "": phrases.to_anyone}
    holders = people_in(account_name)
    genders = [gender or gender_of(name, facts) for name in holders]
    if not all(genders):
        genders = [""] * len(holders)  # one of a couple is never greeted more politely than the other

    greetings: list[str] = []
    for name, their_gender in zip(holders, genders, strict=True):
        greeting = fill(templates[their_gender], name=name, first_name=first_name_of(name), surname=_surname(name))
        if greeting not in greetings:
            greetings.append(greeting)
    further = [greeting[0].lower() + greeting[1:] for greeting in greetings[1:]]
    return fill(phrases.greeting, names=", ".join([greetings[0], *further]))


def _surname(name: str) -> str:
    """Return the surname, or the whole name if a word in the middle could be a given name or a first surname."""
    first_name = first_name_of(name)
    from_first_name = name[name.index(first_name) :]
    if from_first_name == f"{first_name} {surname_of(name)}":
        return surname_of(name)
    return from_first_name
