"""Reads `conflict-policy.md`: the six questions of the check, the allowlist and the cards."""

from typing import Annotated, Literal, NamedTuple, Self, get_args

from pydantic import Field, PositiveInt, model_validator

from policies.markdown import PolicyError, Rules, Section, fill
from policies.rules.schema import Schema
from policies.setting_types import AnyCase, Commas, Days, Names, phrase_with

# The six questions, in the order in which the check asks them.
Test = Literal["own-value", "excluded", "same", "different", "said-by-advisor", "allowlisted"]
# What a yes to one of them can end in.
Verdict = Literal["add", "update", "corroborate", "not stored", "ask advisor"]
# What a button does.
Option = Literal["add", "update", "keep", "decline", "open", "reported"]
# A card's form decides its wording and buttons. Its kind decides its place in the queue.
Form = Literal["new", "similar", "proposed", "conflict", "core", "enriched", "blank", "screening", "sender", "warning"]
CardKind = Literal["screening", "conflict", "core", "attribution", "new", "sender", "warning"]

ALLOWLIST = "Auto-write allowlist"  # the section's title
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
# The answers that a form of card can never offer.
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


class CardPlaceholders(NamedTuple):
    """Holds the values that a card's headline, note and buttons may name in braces."""

    new: str
    stored: str
    person: str
    field: str
    system: str

    def fill(self, wording: str) -> str:
        return fill(wording, **self._asdict())


Phrase = Annotated[str, phrase_with(*CardPlaceholders._fields)]


class Step(Rules):
    """Holds one of the six questions, and the outcome of a yes."""

    test: Annotated[Test, AnyCase]
    question: str
    if_yes: Annotated[Verdict, AnyCase]
    reason: str

    @model_validator(mode="after")
    def _check_verdict_is_permitted(self) -> Self:
        if self.if_yes not in PERMITTED[self.test]:
            raise ValueError(f"a yes to “{self.test}” can only end in: {', '.join(PERMITTED[self.test])}")
        return self


class Button(Rules):
    """Holds one answer that a form of card offers."""

    card: Annotated[Form, AnyCase]
    option: Annotated[Option, AnyCase]
    key: Annotated[Literal["1", "2", "3", "4", "5", "b", ""], AnyCase] = ""
    button: Phrase

    @model_validator(mode="after")
    def _check_option_is_possible(self) -> Self:
        if self.option in FORBIDDEN.get(self.card, ()):
            raise ValueError(f"a “{self.card}” card cannot offer “{self.option}”")
        if self.card == "screening" and self.key:
            raise ValueError("a screening finding is not answered by a key")
        return self


class Wording(Rules):
    """Holds the words of one form of card."""

    card: Annotated[Form, AnyCase]
    headline: Phrase
    note: Phrase = ""


# A copy of the policy that has no screening card gets this one, with a button for each disposition.
SCREENING_CARD = Wording(card="screening", headline="Possible match, not verified")
DISPOSITIONS: dict[str, str] = {"decline": "false positive", "add": "true match", "open": "escalated"}
# A copy that lacks the two cards which ask whether a mail is genuine gets these, with these answers.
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
    """Says what the allowlist may save without a card. A setting that a copy lacks has the safe value."""

    from_a_known_sender: bool = True
    from_a_colleague: bool = False
    from_an_unknown_sender: bool = False
    from_a_tool: bool = False
    with_an_amount: bool = False
    with_new_contact_details: bool = False


class Allowed(Rules):
    """Holds one row of the allowlist."""

    topic: str
    why: str = ""


class Display(Rules):
    """Says which open questions an advisor is shown, and in what order."""

    order: Annotated[tuple[CardKind, ...], Commas, AnyCase]
    meetings_first: bool
    review_after_days: Days
    due_within_days: Annotated[int, Field(ge=0, le=366)]
    deadlines_within_days: Annotated[int, Field(ge=0, le=366)] = 21
    cards_shown: PositiveInt
    backlog_after_days: Days
    never_together: Names = ()


class Otherwise(Rules):
    """Holds the reasons that a card gives when none of the six questions was answered with yes."""

    reason: str
    reason_if_money: str
    reason_if_in_doubt: str
    reason_if_declined_before: str
    reason_if_sender: str = "What comes from this sender is not saved without you."


class ConflictPolicy(Rules):
    """Holds the whole conflict policy."""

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
    """Read the policy, and add the cards and buttons that a bank's older copy lacks."""
    questions = document["Questions"]
    cards = document["Cards"]
    answers = document["Answer options"]
    steps = _read_steps(questions)
    allowlist = _read_allowlist(document[ALLOWLIST], schema)
    worded = cards.read_table(Wording, key=["card"])
    wordings = {wording.card: wording for wording in (SCREENING_CARD, *SENDER_CARDS, *worded)}
    buttons = _read_buttons(answers)
    buttons += _missing_buttons(buttons)
    forms_with_buttons = {button.card for button in buttons}
    for form in get_args(Form):
        if form not in wordings:
            raise PolicyError(cards.number, f"the card “{form}” has no wording")
        if form not in forms_with_buttons:
            raise PolicyError(answers.number, f"the card “{form}” has no answer")
    return ConflictPolicy(
        rules=tuple(item.text for item in document["Rules"].for_model("compare").listed()),
        steps=steps,
        otherwise=questions.settings().read(Otherwise),
        allowlist=allowlist,
        unasked=document.optional("Saved without asking").settings().read(Unasked),
        buttons=buttons,
        wordings=wordings,
        display=_read_display(document["Open questions"], schema),
    )


def _read_display(section: Section, schema: Schema) -> Display:
    settings = section.settings()
    display = settings.read(Display)
    settings.expect("never_together", display.never_together, "field", schema.fields)
    return display


def _read_steps(section: Section) -> tuple[Step, ...]:
    """Read the six questions, which a bank may reword but not reorder."""
    steps = section.read_table(Step)
    tests = tuple(step.test for step in steps)
    if tests != get_args(Test):
        raise PolicyError(section.number, f"the tests must be, in this order: {', '.join(get_args(Test))}")
    return steps


def _read_allowlist(section: Section, schema: Schema) -> frozenset[str]:
    """Read the topics on which a mined fact is saved without asking."""
    topics = set()
    for row in section.rows(Allowed.model_fields):
        topics.add(schema.topic_named(row.read(Allowed).topic, row.number))
    return frozenset(topics)


def _read_buttons(section: Section) -> tuple[Button, ...]:
    """Read the buttons, and check that no card has an option or a key twice."""
    buttons = section.read_table(Button)
    for position, row in enumerate(section.rows(Button.model_fields)):
        button = buttons[position]
        for earlier in buttons[:position]:
            shares_key = button.key != "" and button.key == earlier.key
            if button.card == earlier.card and (shares_key or button.option == earlier.option):
                raise PolicyError(row.number, f"the card “{button.card}” has this option or key twice")
    return buttons


def _missing_buttons(buttons: tuple[Button, ...]) -> tuple[Button, ...]:
    """Return a button for each disposition that is not offered, and the answers of a sender card that has none."""
    missing = []
    offered = {button.option for button in buttons if button.card == "screening"}
    for option, disposition in DISPOSITIONS.items():
        if option not in offered:
            values = {"card": "screening", "option": option, "button": disposition.capitalize()}
            missing.append(Button.model_validate(values))
    forms_with_buttons = {button.card for button in buttons}
    for wording in SENDER_CARDS:
        if wording.card not in forms_with_buttons:
            for answer in SENDER_ANSWERS:
                missing.append(Button.model_validate({"card": wording.card, **answer}))
    return tuple(missing)
