"""Greets the readers at the top of a letter or a mail."""

from collections.abc import Mapping, Sequence

from memory.facts.fact import Fact
from memory.facts.titles_and_forms_of_address import Gender, first_name_of, gender_of, surname_of
from memory.text.person_and_company_names import holders_of, is_company
from policies.markdown import fill
from policies.rules.meetings import Phrases


def salutation(account_name: str, facts: Sequence[Fact], phrases: Phrases, gender: Gender = "") -> str:
    """Return the line that greets each holder. `gender` is the advisor's choice for a sole holder."""
    if is_company(account_name):
        return greet({account_name: ""}, phrases)
    genders = genders_of_holders(account_name, facts, gender)
    if not all(genders.values()):  # One of a couple is never greeted more politely than the other.
        return fill(phrases.greeting, names=phrases.without_a_title or phrases.to_a_company)
    return greet(genders, phrases)


def genders_of_holders(account_name: str, facts: Sequence[Fact], gender: Gender = "") -> dict[str, Gender]:
    """Return who is Mr and who is Ms, by the holder's name, as far as that is chosen or on file."""
    return {name: gender or gender_of(name, facts) for name in holders_of(account_name)}


def greet(genders: Mapping[str, Gender], phrases: Phrases) -> str:
    """Return the line that greets these names in order, such as "Sehr geehrte Frau Frei, sehr geehrter Herr Frei"."""
    templates = {"man": phrases.to_a_man, "woman": phrases.to_a_woman, "": phrases.to_anyone}
    greetings = []
    for name, gender in genders.items():
        if is_company(name):
            greetings.append(phrases.to_a_company)
        else:
            greeting = fill(templates[gender], name=name, first_name=first_name_of(name), surname=_surname(name))
            greetings.append(greeting)
    first, *others = dict.fromkeys(greetings or [phrases.to_a_company])
    further = [greeting[:1].lower() + greeting[1:] for greeting in others]
    return fill(phrases.greeting, names=", ".join([first, *further]))


def _surname(name: str) -> str:
    """Return the surname, or the whole name if a word in the middle could be a given name or a first surname."""
    first_name = first_name_of(name)
    from_first_name = name[name.index(first_name) :]
    if from_first_name == f"{first_name} {surname_of(name)}":
        return surname_of(name)
    return from_first_name
