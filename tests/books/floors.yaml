books:
  untidy-held-out: {recall: 0.75, precision: 0.75, amounts right: 0.76, dates right: 0.5, relations right: 0.74,
    pairs right: 0.65, conflicts raised: 0.49, conflicts real: 0.64, near misses kept: 0.8, excluded kept out: 0.98,
    swallowed: 3, wrong client: 0, junk saved unasked: 1}
  sixth: {recall: 0.92, precision: 0.87, amounts right: 0.93, dates right: 0.86, relations right: 0.88,
    pairs right: 0.72, conflicts raised: 0.88, conflicts real: 0.84, near misses kept: 0.68, excluded kept out: 0.98,
    swallowed: 3, wrong client: 0, junk saved unasked: 1}
questions: {answers right: 0.67, wanted facts shown: 0.75, no data when there is none: 0.79}
