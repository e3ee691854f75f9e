"""Which promise does a deed keep? A wrong "looks done" is worse than a missed one, so it has to be shown.

The act must be the promised one, no figure may differ, and the deed must name the promised thing and not another.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from memory.facts.fact import Fact
from memory.reading.compare.features import alike
from memory.reading.looks_done.actions import Errand, done_in, promised_in, titles_in
from memory.reading.looks_done.glossary import ACTS, STEPS, THINGS
from memory.reading.models.heads import unit
from memory.reading.models.model import Model

SAME_WORD_FROM, SAME_SENSE_FROM = 0.65, 0.5  # for two words alone, and in their sentences
ENOUGH = 0.5  # of the promise's terms, if the deed names nothing in place of the others
MOST_DEEDS = 40


def fulfils(deeds: Sequence[str], about: str, items: Sequence[Fact], model: Model) -> dict[str, str]:
    promises, titles, found = (
        {item.id: promised_in(item, model) for item in items},
        titles_in(about, model),
        dict[str, str](),
    )
    for deed in deeds[:MOST_DEEDS]:
        for done in done_in(deed, model):
            fits = {key: _fit(promise, done, titles, model) for key, promise in promises.items()}
            for key, fit in fits.items():
                rivals = (other for rival, other in fits.items() if promises[rival] != promises[key])
                if fit and not any(other.outdoes(fit) for other in rivals if other):
                    found.setdefault(key, deed)
    return found


@dataclass(frozen=True)
class Fit:
    met: frozenset[str]  # the deed's terms that answer to the promise's
    share: float

    def outdoes(self, other: "Fit") -> bool:
        """Words that suit two promises equally well show neither to be kept."""
        return self.met >= other.met and self.share >= other.share


def _fit(promise: Errand, done: Errand, titles: list[Errand], model: Model) -> Fit | None:
    is_confirmed = done.act == "send" and "confirmation" in done.terms and promise.act in ("pay", "book", "do")
    if not (is_confirmed or _is_the_act(promise, done, model)):
        return None
    # A title completes a deed that names nothing else, and no other.
    is_vague = _paired(promise, done, model)[1] == done.terms
    readings = [done.told_by(title) for title in titles] if is_vague else []
    fits = (fit for reading in readings or [done] if (fit := _names_it(promise, reading, model)))
    best = max(fits, key=lambda fit: fit.share, default=None)
    if best or any(_figures_differ(promise, reading) for reading in readings):
        return best
    return fit if (fit := _names_it(promise, done, model)) and fit.share >= 1 else None


def _is_the_act(promise: Errand, done: Errand, model: Model) -> bool:
    wanted, act = promise.act, done.act
    if act == "do":
        return wanted not in ("send", "call") and done.terms - {"transfer", "order"} <= _paired(promise, done, model)[1]
    if act == "send":
        return wanted in ("send", "prepare")
    if wanted == "do":
        return act in ("pay", "book")
    return wanted == act or (not {wanted, act} <= ACTS.keys() and _mean_the_same(wanted, act, model))


def _names_it(promise: Errand, done: Errand, model: Model) -> Fit | None:
    if _figures_differ(promise, done) or (done.terms & STEPS) - promise.terms:
        return None
    named, met = _paired(promise, done, model)
    stated = {kind for kind, values in promise.figures.items() if values} - {"currency"}
    shown = {kind for kind in stated if done.figures[kind]}
    share = (len(named) + len(shown)) / max(len(promise.terms) + len(stated), 1)
    names_another = named != promise.terms and bool(done.terms - met - {"transfer", "confirmation"})
    is_shown = share >= ENOUGH and (named or "amount" in shown)
    return Fit(met | shown, share) if is_shown and not names_another else None


def _figures_differ(promise: Errand, done: Errand) -> bool:
    return any(
        values and done.figures[kind] and not values <= done.figures[kind] for kind, values in promise.figures.items()
    )


def _paired(promise: Errand, done: Errand, model: Model) -> tuple[frozenset[str], frozenset[str]]:
    """The terms on each side that have a counterpart. The glossary keeps apart what it lists apart."""

    def answers(a: str, b: str) -> bool:
        if a in promise.names or {a, b} <= THINGS.keys():
            return a == b
        return float(promise.senses[a] @ done.senses[b]) >= SAME_SENSE_FROM or _mean_the_same(a, b, model)

    model.encode(promise.terms | done.terms)
    pairs = [(a, b) for a in promise.terms for b in done.terms if answers(a, b)]
    return frozenset(a for a, _ in pairs), frozenset(b for _, b in pairs)


def _mean_the_same(a: str, b: str, model: Model) -> bool:
    one, other = (unit(word.mean - model.comparer.centre) for word in model.encode([a, b]))
    return alike(a, b) or float(one @ other) >= SAME_WORD_FROM
