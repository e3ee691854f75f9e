# Recorded answers of a large model to three questions about an invented household. A claim's citations are given by
# the facts' texts, in place of their numbers in the request.
client: Hans und Beatrice Brunner
facts:
- field: stated-constraints
  text: 'No weapons investments: a new rule that both Hans and Beatrice want.'
  said: 2026-09-15
- field: held-away-assets
  text: Hans Brunner has about 1.5m at ZKB, mostly in cash.
  amount: 1,500,000
  said: 2025-07-08
- field: held-away-assets
  text: Beatrice owns half of the chalet in Klosters, which her mother left to her and her sister Regula.
  said: 2025-10-19
- field: held-away-assets
  text: Hans has CHF 2,150,000 in his pension fund, Swiss Re PK.
  amount: CHF 2,150,000
  said: 2026-04-14
- field: held-away-assets
  text: They have CHF 310,000 between them in pillar 3a at VIAC.
  amount: CHF 310,000
  said: 2026-04-14
- field: held-away-assets
  text: They jointly own the house in Küsnacht, worth CHF 3,800,000; the debt on it is with this bank.
  amount: CHF 3,800,000
  said: 2026-04-14
- field: held-away-assets
  text: About 550,000 is left at the ZKB after paying for Klosters.
  amount: 550,000
  said: 2026-09-15
- field: held-away-assets
  text: Hans plans to take his pension fund half as a lump sum and half as an annuity.
  said: 2026-09-15
- field: expected-inflows
  text: The Winterthur flat is sold for 1.02m, with completion on 1 February.
  amount: 1,020,000
  due: '2027-02-01'
  said: 2026-12-21
- field: next-steps
  text: ZKB offers 1.35% for a 10-year mortgage, competing with this bank.
  said: 2026-12-21
- field: stated-goals
  text: They have neither wills nor a Vorsorgeauftrag yet.
  said: 2026-09-15
- field: stated-goals
  text: Hans will now retire at 65, in March 2029 instead of spring 2027, as he was asked to stay on.
  due: 2029-03
  said: 2026-09-15
exchanges:
- question: When does Hans retire?
  queries: '{"queries": [{"filters": [{"kind": "facts", "fields": ["stated-goals", "career", "lifecycle-stage"], "about":
    "", "country": "", "outside_country": "", "currency": "", "min_amount": null, "max_amount": null, "first_day": null,
    "last_day": null, "dates": "due", "owed_by": "", "contact_by": "", "negated": false}], "clients": ["Hans und Beatrice
    Brunner"], "order": "", "limit": null, "total": false}]}'
  claims:
  - text: Hans will now retire in March 2029, at 65.
    cites:
    - Hans will now retire at 65, in March 2029 instead of spring 2027, as he was asked to stay on.
- question: How much do the Brunners hold at ZKB?
  queries: '{"queries": [{"filters": [{"kind": "facts", "fields": ["held-away-assets", "earmarked-money", "share-of-wallet"],
    "about": "", "country": "", "outside_country": "", "currency": "", "min_amount": null, "max_amount": null, "first_day":
    null, "last_day": null, "dates": "due", "owed_by": "", "contact_by": "", "negated": false}], "clients": ["Hans und
    Beatrice Brunner"], "order": "", "limit": null, "total": false}]}'
  claims:
  - text: About 550,000 is left at ZKB after paying for Klosters.
    cites:
    - About 550,000 is left at the ZKB after paying for Klosters.
- question: What are their investment exclusions?
  queries: '{"queries": [{"filters": [{"kind": "facts", "fields": ["stated-constraints", "constraints", "investment-preferences"],
    "about": "", "country": "", "outside_country": "", "currency": "", "min_amount": null, "max_amount": null, "first_day":
    null, "last_day": null, "dates": "due", "owed_by": "", "contact_by": "", "negated": false}], "clients": ["Hans und
    Beatrice Brunner"], "order": "", "limit": null, "total": false}]}'
  claims:
  - text: They exclude weapons investments, a new rule that both Hans and Beatrice want.
    cites:
    - 'No weapons investments: a new rule that both Hans and Beatrice want.'
