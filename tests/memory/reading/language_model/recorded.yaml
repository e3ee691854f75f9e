# The mails, the answers and the expected cards are all model-written.
first night:
- {'on': '2026-03-02', subject: Overview, body: 'Wir besitzen eine Ferienwohnung in Arosa, sie ist etwa 1,3 Millionen Franken
    wert. Darauf lastet eine Hypothek von 400''000 bei der GKB.'}
- {'on': '2026-03-03', subject: Plans, body: 'Thanks for lunch, the fish was excellent. I want to stop working at the end
    of 2031. On Saturdays I row on the lake.'}
- {'on': '2026-03-04', subject: 'Re: Cash', body: '> I suggest putting between CHF 200k and 300k into short bonds. How much
    shall it be?


    Go ahead with 250.'}
- {'on': '2026-03-05', subject: Parking, body: 'Is there parking near the branch? See you on Monday.'}
second night:
- {'on': '2026-04-06', subject: Nouvelles, body: 'Nous avons vendu l''appartement d''Arosa pour 1,45 million de francs.'}
- {'on': '2026-04-07', subject: Later, body: 'The firm wants me to stay, so I will stop working at the end of 2033 instead.'}
- {'on': '2026-04-08', subject: Weekend, body: Still out on the water with my oars every Saturday. I have also taken up
    chess.}
first cards: ['new: advice: Accepted the advice to put CHF 250,000 into short bonds · CHF 250,000', 'new: held-away-assets:
    Holiday flat in Arosa, worth about CHF 1.3 million · CHF 1,300,000', 'new: interests: Rows on the lake on Saturdays',
  'new: outside-liabilities: Mortgage with GKB on the Arosa flat · CHF 400,000', 'new: stated-goals: Stop working at the
    end of 2031 · 2031-12-31']
second cards: ['conflict: held-away-assets: Sold the flat in Arosa for CHF 1.45 million', 'conflict: stated-goals: Stop
    working at the end of 2033, as the firm wants him to stay · 2033-12-31', 'new: expected-inflows: Sold the flat in Arosa
    for CHF 1.45 million · CHF 1,450,000', 'new: interests: Has taken up chess']
exchanges:
- material:
    date: Monday 2026-03-02
    advisor: Anna Berger
    clients: [Markus Frei]
    subject: Overview
    parts:
    - speaker: Markus Frei (client or family)
      lines: {'1': 'Wir besitzen eine Ferienwohnung in Arosa, sie ist etwa 1,3 Millionen Franken wert.', '2': Darauf lastet
          eine Hypothek von 400'000 bei der GKB.}
  answer:
    excluded: []
    facts:
    - lines: [1]
      field: held-away-assets
      text: Holiday flat in Arosa, worth about CHF 1.3 million
      client: ''
      person: ''
      amount: CHF 1300000
      due: ''
      happened: ''
      cells: []
      sure: true
    - lines: [1, 2]
      field: outside-liabilities
      text: Mortgage with GKB on the Arosa flat
      client: ''
      person: ''
      amount: CHF 400000
      due: ''
      happened: ''
      cells: []
      sure: true
- material:
    date: Tuesday 2026-03-03
    advisor: Anna Berger
    clients: [Markus Frei]
    subject: Plans
    parts:
    - speaker: Markus Frei (client or family)
      lines: {'1': 'Thanks for lunch, the fish was excellent.', '2': I want to stop working at the end of 2031., '3': On
          Saturdays I row on the lake.}
  answer:
    excluded: []
    facts:
    - lines: [2]
      field: stated-goals
      text: Stop working at the end of 2031
      client: ''
      person: ''
      amount: ''
      due: 2031-12
      happened: ''
      cells:
      - {name: type, value: retirement}
      - {name: owner, value: client}
      sure: true
    - lines: [3]
      field: interests
      text: Rows on the lake on Saturdays
      client: ''
      person: ''
      amount: ''
      due: ''
      happened: ''
      cells: []
      sure: true
- material:
    date: Wednesday 2026-03-04
    advisor: Anna Berger
    clients: [Markus Frei]
    subject: 'Re: Cash'
    parts:
    - speaker: (unknown)
      kind: quoted
      lines: {'1': I suggest putting between CHF 200k and 300k into short bonds., '2': 'How much shall it be?'}
    - speaker: Markus Frei (client or family)
      lines: {'3': Go ahead with 250.}
  answer:
    excluded: []
    facts:
    - lines: [1, 2, 3]
      field: advice
      text: Accepted the advice to put CHF 250,000 into short bonds
      client: ''
      person: ''
      amount: CHF 250000
      due: ''
      happened: ''
      cells:
      - {name: decision, value: accepted}
      sure: true
- material:
    date: Thursday 2026-03-05
    advisor: Anna Berger
    clients: [Markus Frei]
    subject: Parking
    parts:
    - speaker: Markus Frei (client or family)
      lines: {'1': 'Is there parking near the branch?', '2': See you on Monday.}
  answer:
    excluded: []
    facts: []
- material:
    date: Monday 2026-04-06
    advisor: Anna Berger
    clients: [Markus Frei]
    subject: Nouvelles
    parts:
    - speaker: Markus Frei (client or family)
      lines: {'1': 'Nous avons vendu l''appartement d''Arosa pour 1,45 million de francs.'}
  answer:
    excluded: []
    facts:
    - lines: [1]
      field: held-away-assets
      text: Sold the flat in Arosa for CHF 1.45 million
      client: ''
      person: ''
      amount: CHF 1450000
      due: ''
      happened: ''
      cells:
      - {name: ended, value: 'yes'}
      sure: true
- material:
    date: Tuesday 2026-04-07
    advisor: Anna Berger
    clients: [Markus Frei]
    subject: Later
    parts:
    - speaker: Markus Frei (client or family)
      lines: {'1': 'The firm wants me to stay, so I will stop working at the end of 2033 instead.'}
  answer:
    excluded: []
    facts:
    - lines: [1]
      field: stated-goals
      text: Stop working at the end of 2033, as the firm wants him to stay
      client: ''
      person: ''
      amount: ''
      due: 2033-12
      happened: ''
      cells:
      - {name: type, value: retirement}
      - {name: owner, value: client}
      sure: true
- material:
    date: Wednesday 2026-04-08
    advisor: Anna Berger
    clients: [Markus Frei]
    subject: Weekend
    parts:
    - speaker: Markus Frei (client or family)
      lines: {'1': Still out on the water with my oars every Saturday., '2': I have also taken up chess.}
  answer:
    excluded: []
    facts:
    - lines: [1]
      field: interests
      text: Still rows every Saturday
      client: ''
      person: ''
      amount: ''
      due: ''
      happened: ''
      cells: []
      sure: true
    - lines: [2]
      field: interests
      text: Has taken up chess
      client: ''
      person: ''
      amount: ''
      due: ''
      happened: ''
      cells: []
      sure: true
- material:
    on_file:
    - {fact: 1, said: '2026-03-02', field: held-away-assets, text: 'Holiday flat in Arosa, worth about CHF 1.3 million',
      amount: 'CHF 1,300,000'}
    - {fact: 2, said: '2026-03-02', field: outside-liabilities, text: Mortgage with GKB on the Arosa flat, amount: 'CHF
        400,000'}
    new:
    - {statement: 1, said: '2026-03-03', field: interests, text: Rows on the lake on Saturdays}
  answer:
    links: []
- material:
    on_file:
    - {fact: 1, said: '2026-03-02', field: held-away-assets, text: 'Holiday flat in Arosa, worth about CHF 1.3 million',
      amount: 'CHF 1,300,000'}
    - {fact: 2, said: '2026-03-02', field: outside-liabilities, text: Mortgage with GKB on the Arosa flat, amount: 'CHF
        400,000'}
    - {fact: 3, said: '2026-03-03', field: interests, text: Rows on the lake on Saturdays}
    - {fact: 4, said: '2026-03-03', field: stated-goals, text: Stop working at the end of 2031, due: '2031-12-31'}
    new:
    - {statement: 1, said: '2026-03-04', field: advice, text: 'Accepted the advice to put CHF 250,000 into short bonds',
      amount: 'CHF 250,000', decision: accepted}
  answer:
    links: []
- material:
    on_file:
    - {fact: 1, said: '2026-03-02', field: held-away-assets, text: 'Holiday flat in Arosa, worth about CHF 1.3 million',
      amount: 'CHF 1,300,000'}
    - {fact: 2, said: '2026-03-02', field: outside-liabilities, text: Mortgage with GKB on the Arosa flat, amount: 'CHF
        400,000'}
    - {fact: 3, said: '2026-03-03', field: interests, text: Rows on the lake on Saturdays}
    - {fact: 4, said: '2026-03-03', field: stated-goals, text: Stop working at the end of 2031, due: '2031-12-31'}
    - {fact: 5, said: '2026-03-04', field: advice, text: 'Accepted the advice to put CHF 250,000 into short bonds', amount: 'CHF
        250,000', decision: accepted}
    new:
    - {statement: 1, said: '2026-04-06', field: held-away-assets, text: Sold the flat in Arosa for CHF 1.45 million, ended: 'yes'}
  answer:
    links:
    - {statement: 1, fact: 1, relation: ends}
- material:
    on_file:
    - {fact: 1, said: '2026-03-02', field: held-away-assets, text: 'Holiday flat in Arosa, worth about CHF 1.3 million',
      amount: 'CHF 1,300,000'}
    - {fact: 2, said: '2026-03-02', field: outside-liabilities, text: Mortgage with GKB on the Arosa flat, amount: 'CHF
        400,000'}
    - {fact: 3, said: '2026-03-03', field: interests, text: Rows on the lake on Saturdays}
    - {fact: 4, said: '2026-03-03', field: stated-goals, text: Stop working at the end of 2031, due: '2031-12-31'}
    - {fact: 5, said: '2026-03-04', field: advice, text: 'Accepted the advice to put CHF 250,000 into short bonds', amount: 'CHF
        250,000', decision: accepted}
    - {fact: 6, said: '2026-04-06', field: expected-inflows, text: Sold the flat in Arosa for CHF 1.45 million, amount: 'CHF
        1,450,000'}
    - {fact: 7, said: '2026-04-06', field: held-away-assets, text: Sold the flat in Arosa for CHF 1.45 million, ended: 'yes'}
    new:
    - {statement: 1, said: '2026-04-07', field: stated-goals, text: 'Stop working at the end of 2033, as the firm wants
        him to stay', due: '2033-12-31'}
  answer:
    links:
    - {statement: 1, fact: 4, relation: contradicts}
- material:
    on_file:
    - {fact: 1, said: '2026-03-02', field: held-away-assets, text: 'Holiday flat in Arosa, worth about CHF 1.3 million',
      amount: 'CHF 1,300,000'}
    - {fact: 2, said: '2026-03-02', field: outside-liabilities, text: Mortgage with GKB on the Arosa flat, amount: 'CHF
        400,000'}
    - {fact: 3, said: '2026-03-03', field: interests, text: Rows on the lake on Saturdays}
    - {fact: 4, said: '2026-03-03', field: stated-goals, text: Stop working at the end of 2031, due: '2031-12-31'}
    - {fact: 5, said: '2026-03-04', field: advice, text: 'Accepted the advice to put CHF 250,000 into short bonds', amount: 'CHF
        250,000', decision: accepted}
    - {fact: 6, said: '2026-04-06', field: expected-inflows, text: Sold the flat in Arosa for CHF 1.45 million, amount: 'CHF
        1,450,000'}
    - {fact: 7, said: '2026-04-06', field: held-away-assets, text: Sold the flat in Arosa for CHF 1.45 million, ended: 'yes'}
    - {fact: 8, said: '2026-04-07', field: stated-goals, text: 'Stop working at the end of 2033, as the firm wants him to
        stay', due: '2033-12-31'}
    new:
    - {statement: 1, said: '2026-04-08', field: interests, text: Still rows every Saturday}
    - {statement: 2, said: '2026-04-08', field: interests, text: Has taken up chess}
  answer:
    links:
    - {statement: 1, fact: 3, relation: repeats}
