# The talks are model-written. The answers are recorded answers of a large model, which saw only the requests.
talks:
  de:
    client: {language: de}
    greeting: Guten Tag Markus Frei
    only in the note: [Pictet, '[Confidential: do not mention]']
    facts:
    - {field: next-steps, text: "I'll send him the mortgage comparison by Friday.", owner: Anna Berger, due: '2026-03-06'}
    - {field: next-steps, text: Markus will send the pension fund statement by 20 March., owner: Markus Frei, due: '2026-03-20'}
    - {field: advice, text: "Suggested 250k into short bonds, he agreed.", amount: 'CHF 250,000', decision: accepted}
    - {field: stated-goals, text: "Chalet in Arosa, budget now 1.3m, by summer 2027.", amount: 'CHF 1,300,000', due: '2027'}
    - {field: relationship-health, text: "Annoyed re fees, has met Pictet."}
    - {field: family, text: "Daughter is moving out, not to be mentioned.", handling_rule: do not mention}
  fr:
    client: {language: fr}
    greeting: Madame, Monsieur,
    only in the note: []
    facts:
    - {field: next-steps, text: "Formulaire à envoyer d'ici 15.3.", owner: Anna Berger, due: '2026-03-15'}
    - {field: next-steps, text: Er schickt die Steuererklärung bis Ende April., owner: Markus Frei, due: '2026-04-30'}
    - {field: stated-constraints, text: "No tobacco, and keep the Nestlé shares."}
  it:
    client: {language: it}
    greeting: Ciao Markus,
    only in the note: [informally]
    facts:
    - {field: personal-details, text: Ci diamo del tu.}
    - {field: promises, text: Fee goes from 0.95% to 0.80% on 1 April., owner: Anna Berger, due: '2026-04-01'}
    - {field: next-steps, text: Prepare a proposal for EUR 2m from the Lugano sale., owner: Anna Berger, amount: 'EUR 2,000,000'}
exchanges:
- material:
    language: German
    address: formally (Sie, vous, Lei)
    names: [Markus Frei]
    facts:
    - {fact: 1, kind: advice, said: '2026-03-02', text: 'Suggested 250k into short bonds, he agreed. · amount: CHF 250,000
        · decision: accepted · said by: Anna Berger'}
    - {fact: 2, kind: stated goals, said: '2026-03-02', text: 'Chalet in Arosa, budget now 1.3m, by summer 2027. · amount:
        CHF 1,300,000 · date: 2027 · said by: Anna Berger'}
    - {fact: 3, kind: the advisor's task, said: '2026-03-02', text: 'I''ll send him the mortgage comparison by Friday. · date:
        2026-03-06 · owner: Anna Berger · state: open · said by: Anna Berger'}
    - {fact: 4, kind: the client's task, said: '2026-03-02', text: 'Markus will send the pension fund statement by 20 March.
        · date: 2026-03-20 · owner: Markus Frei · state: open · said by: Anna Berger'}
  answer:
    claims:
    - text: Sie haben meinem Vorschlag zugestimmt, CHF 250'000 in kurzlaufende Anleihen anzulegen.
      facts: [1]
    - text: Für das Chalet in Arosa, das Sie bis Sommer 2027 anstreben, beträgt Ihr Budget nun CHF 1'300'000.
      facts: [2]
    - text: Ich sende Ihnen den Hypothekenvergleich bis Freitag, 6. März.
      facts: [3]
    - text: Sie senden mir den Pensionskassenausweis bis zum 20. März.
      facts: [4]
- material:
    names: [Markus Frei, Anna Berger]
    facts:
    - {fact: 1, kind: 'Advice and decisions: Advice given', said: '2026-03-02', text: 'Suggested 250k into short bonds, he
        agreed. · amount: CHF 250,000 · decision: accepted · said by: Anna Berger'}
    - {fact: 2, kind: 'The bank owes: Next steps', said: '2026-03-02', text: 'I''ll send him the mortgage comparison by Friday.
        · date: 2026-03-06 · owner: Anna Berger · state: open · said by: Anna Berger'}
    - {fact: 3, kind: 'The client owes: Next steps', said: '2026-03-02', text: 'Markus will send the pension fund statement
        by 20 March. · date: 2026-03-20 · owner: Markus Frei · state: open · said by: Anna Berger'}
    - {fact: 4, kind: 'Also learned: Family', said: '2026-03-02', text: 'Daughter is moving out, not to be mentioned. · handling
        rule: do not mention · said by: Anna Berger'}
    - {fact: 5, kind: 'Also learned: Relationship health', said: '2026-03-02', text: 'Annoyed re fees, has met Pictet. · said
        by: Anna Berger'}
    - {fact: 6, kind: 'Also learned: Stated goals', said: '2026-03-02', text: 'Chalet in Arosa, budget now 1.3m, by summer
        2027. · amount: CHF 1,300,000 · date: 2027 · said by: Anna Berger'}
  answer:
    claims:
    - text: Anna Berger suggested putting CHF 250,000 into short bonds, and Markus Frei agreed.
      facts: [1]
    - text: Anna Berger is to send Markus Frei the mortgage comparison by 6 March 2026.
      facts: [2]
    - text: Markus Frei is to send the pension fund statement by 20 March 2026.
      facts: [3]
    - text: Markus Frei's daughter is moving out, which is not to be mentioned.
      facts: [4]
    - text: Markus Frei is annoyed about fees.
      facts: [5]
    - text: Markus Frei has met Pictet.
      facts: [5]
    - text: Markus Frei aims for a chalet in Arosa by summer 2027, with a budget that is now CHF 1,300,000.
      facts: [6]
- material:
    language: French
    address: formally (Sie, vous, Lei)
    names: [Markus Frei]
    facts:
    - {fact: 1, kind: stated constraints, said: '2026-03-02', text: 'No tobacco, and keep the Nestlé shares. · said by: Anna
        Berger'}
    - {fact: 2, kind: the advisor's task, said: '2026-03-02', text: 'Formulaire à envoyer d''ici 15.3. · date: 2026-03-15
        · owner: Anna Berger · state: open · said by: Anna Berger'}
    - {fact: 3, kind: the client's task, said: '2026-03-02', text: 'Er schickt die Steuererklärung bis Ende April. · date:
        2026-04-30 · owner: Markus Frei · state: open · said by: Anna Berger'}
  answer:
    claims:
    - text: Vous ne souhaitez aucun placement dans le tabac.
      facts: [1]
    - text: Vous souhaitez conserver les actions Nestlé.
      facts: [1]
    - text: Je vous enverrai le formulaire d'ici au 15 mars.
      facts: [2]
    - text: Vous m'enverrez la déclaration d'impôts d'ici à fin avril.
      facts: [3]
- material:
    names: [Markus Frei, Anna Berger]
    facts:
    - {fact: 1, kind: 'Advice and decisions: Constraints', said: '2026-03-02', text: 'No tobacco, and keep the Nestlé shares.
        · said by: Anna Berger'}
    - {fact: 2, kind: 'The bank owes: Next steps', said: '2026-03-02', text: 'Formulaire à envoyer d''ici 15.3. · date: 2026-03-15
        · owner: Anna Berger · state: open · said by: Anna Berger'}
    - {fact: 3, kind: 'The client owes: Next steps', said: '2026-03-02', text: 'Er schickt die Steuererklärung bis Ende April.
        · date: 2026-04-30 · owner: Markus Frei · state: open · said by: Anna Berger'}
  answer:
    claims:
    - text: Markus Frei wants no tobacco investments.
      facts: [1]
    - text: Markus Frei wants to keep the Nestlé shares.
      facts: [1]
    - text: Anna Berger is to send the form by 15 March 2026.
      facts: [2]
    - text: Markus Frei is to send the tax return by 30 April 2026.
      facts: [3]
- material:
    language: Italian
    address: familiarly (du, tu)
    names: [Markus Frei]
    facts:
    - {fact: 1, kind: the advisor's task, said: '2026-03-02', text: 'Fee goes from 0.95% to 0.80% on 1 April. · date: 2026-04-01
        · owner: Anna Berger · state: open · said by: Anna Berger'}
    - {fact: 2, kind: the advisor's task, said: '2026-03-02', text: 'Prepare a proposal for EUR 2m from the Lugano sale. ·
        amount: EUR 2,000,000 · owner: Anna Berger · state: open · said by: Anna Berger'}
  answer:
    claims:
    - text: Il 1° aprile la tua commissione passerà dallo 0.95% allo 0.80%.
      facts: [1]
    - text: Ti preparerò una proposta per EUR 2'000'000 provenienti dalla vendita di Lugano.
      facts: [2]
- material:
    names: [Markus Frei, Anna Berger]
    facts:
    - {fact: 1, kind: 'The bank owes: Commitments', said: '2026-03-02', text: 'Fee goes from 0.95% to 0.80% on 1 April. ·
        date: 2026-04-01 · owner: Anna Berger · state: open · said by: Anna Berger'}
    - {fact: 2, kind: 'The bank owes: Next steps', said: '2026-03-02', text: 'Prepare a proposal for EUR 2m from the Lugano
        sale. · amount: EUR 2,000,000 · owner: Anna Berger · state: open · said by: Anna Berger'}
    - {fact: 3, kind: 'Also learned: Personal details', said: '2026-03-02', text: 'Ci diamo del tu. · said by: Anna Berger'}
  answer:
    claims:
    - text: Anna Berger committed to the fee going from 0.95% to 0.80% on 1 April 2026.
      facts: [1]
    - text: Anna Berger is to prepare a proposal for EUR 2,000,000 from the Lugano sale.
      facts: [2]
    - text: Markus Frei and Anna Berger address each other informally, with "tu".
      facts: [3]
