"""`conflict-policy.md`: the questions, the allowlist and the cards."""

from typing import Annotated, Literal, Self, get_args

from pydantic import BeforeValidator, Field, PositiveInt, model_validator

from policies.markdown import PolicyError, Rules, Section
from policies.rules.schema import Schema
from policies.setting_types import AnyCase, Commas, Days, Names, phrase_with

Test = Literal["own-value", "excluded", "same", "different", "said-by-advisor", "allowlisted"]
Verdict = Literal["add", "update", "corroborate", "not stored", "ask advisor"]
Option = Literal["add", "update", "keep", "decline", "open", "reported"]
Form = Literal["new", "similar", "proposed", "conflict", "core", "enriched", "blank", "screening", "sender", "warning"]
CardKind = Literal["screening", "conflict", "core", "attribution", "new", "sender", "warning"]

EXCLUDE = "exclude"  # an answer to every card but a screening finding, which no policy lists or can take away

# What no policy can change: exclusion is never skipped, and no conflict resolves without a person.
PERMITTED: dict[Test, tuple[Verdict, ...]] = {
    "own-value": ("update",),
    "excluded": ("not stored",),
    "same": ("corroborate",),
    "different": ("ask advisor",),
    "said-by-advisor": ("ask advisor",),
    "allowlisted": ("add", "ask advisor"),
}
FORBIDDEN: dict[Form, tuple[Option, ...]] = {
    "new": ("update", "keep"),
    "proposed": ("update", "keep"),
    "core": ("add", "update"),
    "enriched": ("update",),
    "blank": ("add", "update", "keep"),
    "screening": ("update", "keep", "reported"),
    "sender": ("update", "keep", "reported"),
    "warning": ("update", "keep", "reported"),
}
Phrase = Annotated[str, phrase_with("new", "stored", "person", "field", "system")]


class Step(Rules):
    test: Annotated[Test, AnyCase]
    question: str
    if_yes: Annotated[Verdict, AnyCase]
    reason: str

    @model_validator(mode="after")
    def _keeps_the_promises(self) -> Self:
        if self.if_yes not in PERMITTED[self.test]:
            raise ValueError(f"a yes to “{self.test}” can only end in: {', '.join(PERMITTED[self.test])}")
        return self


class Button(Rules):
    card: Annotated[Form, AnyCase]
    option: Annotated[Option, AnyCase]
    key: Annotated[Literal["1", "2", "3", "4", "5", "b", ""], AnyCase] = ""
    button: Phrase

    @model_validator(mode="after")
    def _is_possible(self) -> Self:
        if self.option in FORBIDDEN.get(self.card, ()):
            raise ValueError(f"a “{self.card}” card cannot offer “{self.option}”")
        if self.card == "screening" and self.key:
            raise ValueError("a screening finding is not answered by a key")
        return self


class Wording(Rules):
    card: Annotated[Form, AnyCase]
    headline: Phrase
    note: Phrase = ""


# For a copy of the policy that has no screening card.
SCREENING_CARD = Wording(card="screening", headline="Possible match, not verified")
DISPOSITIONS: dict[str, str] = {"decline": "false positive", "add": "true match", "open": "escalated"}
# Likewise for the two cards that ask whether a mail is genuine.
SENDER_CARDS = (
    Wording(card="sender", headline="Is this mail genuine?", note="Confirm the address only once you have checked it."),
    Wording(card="warning", headline="This mail may be a fraud", note="Check with the client, and not by replying."),
)
SENDER_ANSWERS = (
    {"option": "add", "key": "1", "button": "Keep the warning for the brief"},
    {"option": "decline", "key": "3", "button": "Dismiss"},
    {"option": "open", "key": "4", "button": "Ask the client"},
)


class Unasked(Rules):
    """What the allowlist may save without a card. A copy of the policy that lacks a setting has the safe value."""

    from_a_known_sender: bool = True
    from_a_colleague: bool = False
    from_an_unknown_sender: bool = False
    with_an_amount: bool = False
    with_new_contact_details: bool = False


class Allowed(Rules):
    topic: Annotated[str, BeforeValidator(lambda name: name.lower().removesuffix(".md"))]
    why: str = ""


class Display(Rules):
    order: Annotated[tuple[CardKind, ...], Commas, AnyCase]
    meetings_first: bool
    review_after_days: Days
    due_within_days: Annotated[int, Field(ge=0, le=366)]
    cards_shown: PositiveInt
    backlog_after_days: Days
    never_together: Names = ()


class Otherwise(Rules):
    reason: str
    reason_if_money: str
    reason_if_in_doubt: str
    reason_if_declined_before: str
    reason_if_sender: str = "What comes from this sender is not saved without you."


class ConflictPolicy(Rules):
    rules: tuple[str, ...]
    steps: tuple[Step, ...]
    otherwise: Otherwise
    allowlist: frozenset[str]
    unasked: Unasked
    buttons: tuple[Button, ...]
    wordings: dict[Form, Wording]
    display: Display

    def buttons_on(self, form: Form) -> list[Button]:
        return [button for button in self.buttons if button.card == form]


def read_conflict_policy(document: Section, schema: Schema) -> ConflictPolicy:
    questions, cards, answers = document["Questions"], document["Cards"], document["Answer options"]
    steps = tuple(row.read(Step) for row in questions.rows())
    if tuple(step.test for step in steps) != get_args(Test):
        raise PolicyError(questions.number, f"the tests must be, in this order: {', '.join(get_args(Test))}")
    allowlist = set()
    for row in document["Auto-write allowlist"].rows():
        topic = row.read(Allowed).topic
        if topic not in schema.pages:
            raise PolicyError(row.number, f"there is no topic “{topic}”")
        allowlist.add(topic)
    wordings = {one.card: one for one in (SCREENING_CARD, *SENDER_CARDS, *(row.read(Wording) for row in cards.rows()))}
    buttons = tuple(row.read(Button) for row in answers.rows())
    for n, (row, one) in enumerate(zip(answers.rows(), buttons, strict=True)):
        if any(b.card == one.card and (b.option == one.option or b.key == one.key != "") for b in buttons[:n]):
            raise PolicyError(row.number, f"the card “{one.card}” has this option or key twice")
    offered = {one.option for one in buttons if one.card == "screening"}
    missing = (option for option in DISPOSITIONS if option not in offered)
    buttons += tuple(
        Button.model_validate({"card": "screening", "option": one, "button": DISPOSITIONS[one].capitalize()})
        for one in missing
    )
    for card in SENDER_CARDS:
        if not any(button.card == card.card for button in buttons):
            buttons += tuple(Button.model_validate({"card": card.card, **answer}) for answer in SENDER_ANSWERS)
    for form in get_args(Form):
        if form not in wordings:
            raise PolicyError(cards.number, f"the card “{form}” has no wording")
        if not any(button.card == form for button in buttons):
            raise PolicyError(answers.number, f"the card “{form}” has no answer")
    return ConflictPolicy(
        rules=tuple(item.text for item in document["Rules"].items),
        steps=steps,
        otherwise=questions.settings().read(Otherwise),
        allowlist=frozenset(allowlist),
        unasked=document.optional("Saved without asking").settings().read(Unasked),
        buttons=buttons,
        wordings=wordings,
        display=document["Open questions"].settings().read(Display),
    )
