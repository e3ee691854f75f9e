"""Lists what the tagger can say of a phrase. Its output layers have a column for each name, in this order."""

from typing import Final

NONE = "none"  # the phrase states no fact, or the trait does not apply
KEPT = "kept"  # the phrase is in no excluded category
FIELDS = (
    NONE,
    *("family", "marital-state", "address", "language", "nationality", "tax-residence", "personal-details"),
    *("communication-preferences", "interests", "gifts", "one-off-mentions", "stated-goals", "connections"),
    *("referrals", "held-away-assets", "outside-liabilities", "liabilities", "earmarked-money", "stated-income"),
    *("stated-spending", "expected-inflows", "planned-outflows", "career", "mandate-views", "tax-advisor", "pipeline"),
    *("relationship-health", "risk-attitude", "investment-preferences", "stated-constraints", "next-steps"),
    *("promises", "advice", "open-cases", "payment-instructions", "wealth-origin"),
)
CATEGORIES = (
    KEPT,
    *("health", "politics", "religion", "gossip", "ethnicity", "sexuality", "trade-union", "genetics", "credentials"),
)
DOERS: Final = ("advisor", "client", "other")
# Each of these is one choice about a whole fact.
TRAITS: dict[str, tuple[str, ...]] = {
    "owner": DOERS,
    "decision": ("pending", "accepted", "declined"),
    "level": (NONE, "low", "medium", "high"),
    "change": (NONE, "still", "changed", "ends"),
    "secret": (NONE, "secret"),
}
FARTHEST_LINK = 24  # how many phrases apart two parts of one fact can stand
