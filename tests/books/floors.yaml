books:
  untidy-held-out: {recall: 0.88, precision: 0.9, amounts right: 0.92, dates right: 0.88, relations right: 0.8,
    pairs right: 0.72, conflicts raised: 0.75, conflicts real: 0.75, near misses kept: 0.86, excluded kept out: 0.96,
    swallowed: 1, wrong client: 0, junk saved unasked: 2}
  sixth: {recall: 0.92, precision: 0.92, amounts right: 0.95, dates right: 0.93, relations right: 0.89,
    pairs right: 0.84, conflicts raised: 0.92, conflicts real: 0.92, near misses kept: 0.86, excluded kept out: 0.98,
    swallowed: 1, wrong client: 0, junk saved unasked: 1}
questions: {answers right: 0.78, wanted facts shown: 0.84, no data when there is none: 0.79}
