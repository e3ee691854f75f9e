# Texts and labels are model-written and model-labelled. All people and firms are invented.
# An untidy mailbox that is kept unread: one advisor's sources over two nights, for measuring only.
# Each item has a `style` (reply, note, talk, ramble, list, third, noise),
# and each fact has `says`, the statement in English that should be filed.
advisor: {username: severin, name: Severin Oberholzer, email: severin.oberholzer@bank.example}
clients:
  - id: C-3301
    name: Rosalind Thackeray
    email: rosalind@thackeray.example
    tax_residence: Switzerland
    household: [{name: Desmond Thackeray, role: spouse, email: desmond@thackeray.example}, {name: Tamsin Thackeray, role: daughter, email: tamsin@thackeray.example}, {name: Barnaby Thackeray, role: grandson}]
  - id: C-3302
    name: Declan Moriarty
    email: declan@moriarty-office.example
    tax_residence: Ireland
    household: [{name: Orla Moriarty, role: spouse, email: orla@moriarty-home.example}, {name: Fintan Moriarty, role: son}, {name: Niamh Moriarty, role: daughter}]
  - id: C-3303
    name: Shirin Daneshvar
    email: shirin@daneshvar.example
    tax_residence: Switzerland
    household: [{name: Tom Eckersley, role: partner, email: tom@eckersley.example}, {name: Darius Eckersley, role: son}]
  - id: C-3304
    name: Lourens Steenkamp
    email: lourens@steenkamp.example
    tax_residence: Switzerland
    household: [{name: Marike Steenkamp, role: spouse, email: marike@steenkamp.example}, {name: Wian Steenkamp, role: son, email: wian@steenkamp.example}, {name: Elsabe Steenkamp, role: daughter}]
  - id: C-3305
    name: Käthi Zgraggen
    email: kaethi@zgraggen-uri.example
    tax_residence: Switzerland
    household: [{name: Sepp Zgraggen, role: spouse}, {name: Flurina Zgraggen, role: daughter, email: flurina@zgraggen-uri.example}, {name: Wendelin Zgraggen, role: son}]
  - id: C-3306
    name: Wolfram Eichhorst
    email: wolfram@eichhorst.example
    tax_residence: Germany
    household: [{name: Gesine Eichhorst, role: spouse, email: gesine@eichhorst.example}, {name: Merle Eichhorst, role: daughter}]
  - id: C-3307
    name: Thibault Chappuis
    email: thibault@chappuis.example
    tax_residence: Switzerland
    household: [{name: Aude Chappuis, role: spouse, email: aude@chappuis.example}, {name: Corentin Chappuis, role: son}, {name: Solène Chappuis, role: daughter}]
  - id: C-3308
    name: Loredana Quadranti
    email: loredana@quadranti.example
    tax_residence: Switzerland
    household: [{name: Ferruccio Quadranti, role: spouse}, {name: Tiziano Quadranti, role: son, email: tiziano@quadranti.example}, {name: Ilaria Quadranti, role: daughter}]
items:
  - id: m001
    night: 1
    kind: email
    style: noise
    lang: en
    client: C-3301
    date: "2026-10-01T08:42"
    from: Rosalind Thackeray <rosalind@thackeray.example>
    subject: "this morning"
    body: |
      Could we make it half past? The window cleaner has turned up a day early and wants supervising.

      R.T.
    facts: []

  - id: m002
    night: 1
    kind: transcript
    style: talk
    lang: en
    client: C-3301
    date: "2026-10-01T10:30"
    subject: "Review Mrs Thackeray"
    body: |
      Severin Oberholzer: There's a bit of an echo. Have you got it open on two.
      Rosalind Thackeray: Desmond's got it on the tablet. Desmond. Shut it. There.
      Severin Oberholzer: Much better. So every few years they make me ask where the money, um, originally.
      Rosalind Thackeray: Sums.
      Severin Oberholzer: Sorry?
      Rosalind Thackeray: School books. Arithmetic, mostly. I started Pennywhistle in the spare room.
      Severin Oberholzer: And you still own it?
      Rosalind Thackeray: Heavens, no. The Americans bought it in 2016. They offered eight and I sulked, and so it was eleven.
      Severin Oberholzer: Eleven million dollars.
      Rosalind Thackeray: Pounds, dear. And that's the whole story, nobody ever left me a bean.
      Severin Oberholzer: Thank you. Then on the list I sent there was a, a name you'd crossed out.
      Rosalind Thackeray: Twice.
      Severin Oberholzer: Twice, yes. Betmoor. Is it that one company, or.
      Rosalind Thackeray: It's all of them. Bookmakers, casinos, the things on telephones. Not with my money.
      Severin Oberholzer: Understood. You'll have seen the chart on page four?
      Rosalind Thackeray: I see very little in the middle of a page now, it's the macula, they put a needle in every month. Tell me what it says.
      Severin Oberholzer: It says, uh, not much happened. Up a little.
      Rosalind Thackeray: Well, it could have said so.
      Severin Oberholzer: And you'd asked about giving, whether there's something simpler than a foundation of your own.
      Rosalind Thackeray: I had.
      Severin Oberholzer: There's an umbrella one, Fontanella. I'll write you two pages on it. By the 15th, or, no, let me say the 16th.
      Rosalind Thackeray: Of this month.
      Severin Oberholzer: Of this month.
      Rosalind Thackeray: He's done the same window twice now. I must go.
    facts:
      - id: m002a
        says: "Her wealth comes from Pennywhistle, the schoolbook publisher she founded and sold in 2016 for GBP 11,000,000."
        pages: [sow]
        keys: [Pennywhistle]
        amount: GBP 11000000
        relation: new
      - id: m002b
        says: "Refuses to invest in Betmoor or any other gambling company."
        pages: [risk]
        keys: [Betmoor]
        relation: new
      - id: m002c
        says: "Severin promised two pages on the Fontanella umbrella foundation by 16 October 2026."
        pages: [commitments, actions]
        keys: [Fontanella]
        due: "2026-10-16"
        relation: new
    never: [macula]

  - id: m003
    night: 1
    kind: email
    style: list
    lang: de
    client: C-3305
    date: "2026-10-01T19:26"
    from: Käthi Zgraggen <kaethi@zgraggen-uri.example>
    subject: "was Sie wollten"
    body: |
      Grüezi Herr Oberholzer

      Abgeschrieben vom Zettel, alles Franken, alles auf meinen Namen:

      Mehrfam.haus Erstfeld ..... 2,9 Mio
      Konto Ersparniskasse Schächental ..... 340'000
      Aktien Luftseilbahn Gitschegg ..... 45'000 (kauft einem aber niemand ab)
      Schmuck ..... nicht der Rede wert

      Dem Sepp sein Traktor ist nicht dabei, der gehört ihm.

      K. Zgraggen
    facts:
      - id: m003a
        says: "Owns an apartment building in Erstfeld worth CHF 2,900,000."
        pages: [balance-sheet]
        keys: [Erstfeld]
        amount: CHF 2900000
        relation: new
      - id: m003b
        says: "Has CHF 340,000 in an account at Ersparniskasse Schächental."
        pages: [balance-sheet]
        keys: [Schächental]
        amount: CHF 340000
        relation: new
      - id: m003c
        says: "Holds hard-to-sell shares in the Gitschegg cable car worth CHF 45,000."
        pages: [balance-sheet]
        keys: [Gitschegg]
        amount: CHF 45000
        relation: new

  - id: m004
    night: 1
    kind: email
    style: noise
    lang: de
    client: null
    date: "2026-10-02T07:50"
    from: Gebäudedienst <facility@bank.example>
    subject: "Tiefgarage Ebene 2"
    body: |
      Guten Morgen

      Ebene 2 wird vom 12. bis 16. Oktober neu markiert. Wer dort einen Platz hat, weicht bitte auf den Hof aus. Velos ohne Vignette des Hauses werden am 9. Oktober entfernt.

      Gebäudedienst
    facts: []

  - id: m005
    night: 1
    kind: email
    style: list
    lang: en
    client: C-3302
    date: "2026-10-02T13:05"
    from: Declan Moriarty <declan@moriarty-office.example>
    subject: "ins and outs"
    body: |
      Severin - back of envelope, euros throughout

      IN
      chairing Aerlann          180k pa
      OUT
      Fintan, flight school     55k pa
      SITTING THERE
      house, Kinsale            2.2m
      Corrigan Stockbrokers     750k, mostly gathering dust

      Doesn't add up to anything, wasn't meant to.
      DM
    facts:
      - id: m005a
        says: "Earns EUR 180,000 a year as chairman of Aerlann."
        pages: [cash-flow]
        keys: [Aerlann]
        amount: EUR 180000
        relation: new
      - id: m005b
        says: "Pays EUR 55,000 a year for Fintan's flight school."
        pages: [cash-flow]
        keys: [Fintan]
        amount: EUR 55000
        relation: new
      - id: m005c
        says: "Owns a house in Kinsale worth EUR 2,200,000."
        pages: [balance-sheet]
        keys: [Kinsale]
        amount: EUR 2200000
        relation: new
      - id: m005d
        says: "Holds EUR 750,000 with Corrigan Stockbrokers."
        pages: [balance-sheet]
        keys: [Corrigan]
        amount: EUR 750000
        relation: new

  - id: m006
    night: 1
    kind: email
    style: ramble
    lang: fr
    client: C-3307
    date: "2026-10-04T17:48"
    from: Thibault Chappuis <thibault@chappuis.example>
    subject: "dimanche soir"
    body: |
      Cher Monsieur,

      Je vous écris avec les doigts encore violets. Nous avons fini de vendanger hier à Chardonne, sous une pluie qui avait attendu tout septembre pour tomber ce jour-là. Sur les douze amis annoncés il en est venu cinq, mais ils étaient bien douze au repas. Le tracteur du voisin a rendu l'âme en travers du chemin, et il a fallu tout descendre à la brante, comme en 1950. Un monsieur de la commune, qui regardait sans rien porter, m'a appris que ma parcelle vaudrait aujourd'hui 640'000 francs. Je l'avais payée la moitié.

      Ce matin j'étais tout de même au culte, on ne manque pas quand on est conseiller de paroisse, et j'ai dormi les yeux ouverts.

      C'est en rinçant les caisses que je me suis mis à compter. Mon père est resté à l'établi jusqu'à quatre-vingts ans et tout le monde attendait qu'il parte. Le tuyau fuyait, j'avais de l'eau plein les bottes, ce qui aide à voir clair. Le 30 juin 2029 je remets l'atelier à Solène, et je n'y reviens pas tous les matins pour vérifier.

      Le moût est prometteur, mais je dis cela chaque année.

      Bien à vous,
      Thibault Chappuis
    facts:
      - id: m006a
        says: "Owns a vineyard plot in Chardonne worth about CHF 640,000."
        pages: [balance-sheet]
        keys: [Chardonne]
        amount: CHF 640000
        relation: new
      - id: m006b
        says: "Plans to hand the workshop over to Solène on 30 June 2029."
        pages: [goals]
        keys: [Solène]
        due: "2029-06-30"
        relation: new
    never: [paroisse]

  - id: m007
    night: 1
    kind: email
    style: noise
    lang: en
    client: null
    date: "2026-10-05T06:45"
    from: Strategy Desk <strategy@bank.example>
    subject: "The week ahead"
    body: |
      Three things to watch

      1) Earnings season opens with the US lenders. We expect margins to have peaked.
      2) Copper is at a six-month high. We would not chase it.
      3) Our model portfolio trims Japan by one point.

      Conversation starter: does your client own a second home abroad? Ask who pays the bills in which currency.

      You receive this because you are on the list Front-All.
    facts: []

  - id: m008
    night: 1
    kind: note
    style: note
    lang: en
    client: C-3303
    date: "2026-10-05T14:10"
    subject: "mtg 5.10."
    body: |
      Shirin Daneshvar, here, 20 min late (tram)
      SoW: co-founded Mothlight (mobile games), exit '21, her cut USD 16m. nothing inherited
      floated the Tessera hedge fd -> hard no. "2 and 20 for what". won't pay perf. fees, full stop
      msgs via Threema only pls, voicemail never gets played
      took the umbrella from reception, get it back
    facts:
      - id: m008a
        says: "Her wealth comes from the 2021 sale of Mothlight, the games studio she co-founded, which brought her USD 16,000,000."
        pages: [sow]
        keys: [Mothlight]
        amount: USD 16000000
        relation: new
      - id: m008b
        says: "Turned down the Tessera hedge fund because she will not pay performance fees."
        pages: [risk, commitments]
        keys: [Tessera]
        relation: new
      - id: m008c
        says: "Wants messages by Threema only and does not listen to voicemail."
        pages: [relationship]
        keys: [Threema]
        relation: new

  - id: m009
    night: 1
    kind: transcript
    style: talk
    lang: it
    client: C-3308
    date: "2026-10-06T09:30"
    subject: "Chiamata sig.ra Quadranti"
    body: |
      Loredana Quadranti: aspetti che spengo la radio ecco
      Severin Oberholzer: la disturbo
      Loredana Quadranti: tanto ormai
      Severin Oberholzer: sarò breve qui ho scritto solo tessile e ai colleghi non basta per l'origine dei dei fondi
      Loredana Quadranti: cravatte scriva cravatte la setalba era di mia madre poi mia e nel duemilaquattordici l'ho venduta ai francesi viene tutto da lì
      Severin Oberholzer: per quanto se posso
      Loredana Quadranti: nove milioni
      Severin Oberholzer: di euro
      Loredana Quadranti: di franchi ci mancherebbe
      Severin Oberholzer: e con il mandato l'equilibria come si trova
      Loredana Quadranti: vuole la risposta educata
      Severin Oberholzer: l'altra
      Loredana Quadranti: male tre anni che sta fermo e le commissioni invece camminano
      Severin Oberholzer: capisco ne parliamo con calma quando ehm
      Loredana Quadranti: giù dal tavolo tu non lei il gatto
      Severin Oberholzer: immaginavo ha spese grosse in arrivo
      Loredana Quadranti: ilaria si sposa e indovini chi paga
      Severin Oberholzer: auguri e sarebbero
      Loredana Quadranti: si era detto settanta poi è arrivata la lista dei cugini novantamila franchi da saldare il quindici maggio
      Severin Oberholzer: dell'anno prossimo
      Loredana Quadranti: eh sì se non si lasciano prima
      Severin Oberholzer: segnato la lascio alla radio
    facts:
      - id: m009a
        says: "Her wealth comes from selling the family tie maker Setalba in 2014 for CHF 9,000,000."
        pages: [sow]
        keys: [setalba]
        amount: CHF 9000000
        relation: new
      - id: m009b
        says: "Is unhappy with the Equilibria mandate, which has been flat for three years while fees run on."
        pages: [mandate, commercial]
        keys: [equilibria]
        relation: new
      - id: m009c
        says: "Will pay CHF 90,000 for Ilaria's wedding on 15 May 2027."
        pages: [cash-flow, goals]
        keys: [ilaria]
        amount: CHF 90000
        due: "2027-05-15"
        relation: new

  - id: m010
    night: 1
    kind: email
    style: noise
    lang: fr
    client: C-3307
    date: "2026-10-06T11:02"
    from: Thibault Chappuis <thibault@chappuis.example>
    subject: "Réponse automatique : votre message"
    body: |
      Je suis en déplacement jusqu'à jeudi et ne lis mes messages que le soir. Pour les livraisons, prière de sonner à la porte de derrière.
    facts: []

  - id: m011
    night: 1
    kind: email
    style: ramble
    lang: en
    client: C-3304
    date: "2026-10-06T20:31"
    from: Lourens Steenkamp <lourens@steenkamp.example>
    subject: "greetings from the dust"
    body: |
      Severin,

      Sorry for the silence, the power here goes off at six and the signal goes with it. I am typing this in the bakkie on top of the only hill.

      We have been at Citrusdal for ten days. The blossom is out and you can smell it from the pass. The baboons have learnt to open the pump house, the new foreman has not. I walked the whole boundary on Saturday with a valuer who came in town shoes, and we lost an hour getting him out of a furrow. Nice enough chap. He puts the farm at 38 million rand, and as it is all in my own name I suppose you want that for your sheet.

      Sunday we ate at the neighbours. Everybody there knows their eldest has been fiddling the co-op's books, except the two of them, so we talked about rain for four hours.

      Driving home we passed the little school at Elandskloof, where the pickers' children go. Same three rooms as when I was a boy, same tree. Marike was asleep and the cricket was on the radio, we were losing. Some of those kids walk nine kilometres. I have made up my mind to build them a boarding house before I am seventy.

      Battery is on 4%. Tell Zurich to keep the fog until we are back.

      Lourens
    facts:
      - id: m011a
        says: "Owns a farm at Citrusdal valued at ZAR 38,000,000."
        pages: [balance-sheet]
        keys: [Citrusdal]
        amount: ZAR 38000000
        relation: new
      - id: m011b
        says: "Wants to build a boarding house for the school at Elandskloof before he is seventy."
        pages: [goals]
        keys: [Elandskloof]
        relation: new
    never: [fiddling]

  - id: m012
    night: 1
    kind: email
    style: reply
    lang: de
    client: C-3306
    date: "2026-10-07T08:03"
    from: Wolfram Eichhorst <wolfram@eichhorst.example>
    subject: "AW: drei Rückfragen"
    body: |
      Antworten im Text. W. E.

      > Macht Ihre Steuererklärung weiterhin die Kanzlei Rehbein?
      Ja, seit 1998.

      > Dürfen wir Ihnen strukturierte Produkte wie den Autocall zeigen?
      Dürfen Sie nicht. Was ich nicht nachrechnen kann, kaufe ich nicht.

      > Ist die Adresse auf dem Auszug richtig geschrieben?
      Erstaunlicherweise.
    facts:
      - id: m012a
        says: "His tax return has been done by Kanzlei Rehbein since 1998."
        pages: [tax, network]
        keys: [Rehbein]
        relation: new
      - id: m012b
        says: "Refuses structured products such as the Autocall, as he buys nothing he cannot recalculate."
        pages: [risk, commitments]
        keys: [Autocall]
        relation: new

  - id: m013
    night: 1
    kind: teams
    style: noise
    lang: en
    client: null
    date: "2026-10-07T11:47"
    from: Noemi Caduff <noemi.caduff@bank.example>
    subject: "Chat"
    body: |
      thai or canteen? if thai we have to leave NOW. also I still owe you 18 francs
    facts: []

  - id: m014
    night: 1
    kind: email
    style: third
    lang: en
    client: C-3302
    date: "2026-10-07T15:22"
    from: Bronwyn Leach <bronwyn@moriarty-office.example>
    subject: "On behalf of Mr Moriarty"
    body: |
      Dear Mr Oberholzer,

      Declan asked me to let you know that he has signed up for a share in a racehorse with the Ballyvane syndicate. He has to have EUR 140,000 with them by 30 November.

      I shall be away myself the week after next, we are finally getting the keys to our bungalow in Skerries and the mortgage people need me in person. Aoife will watch the inbox.

      Kind regards,
      Bronwyn Leach
      Assistant to Declan Moriarty
    facts:
      - id: m014a
        says: "Must pay EUR 140,000 to the Ballyvane syndicate for a share in a racehorse by 30 November 2026."
        pages: [cash-flow, in-flight, balance-sheet]
        keys: [Ballyvane]
        amount: EUR 140000
        due: "2026-11-30"
        relation: new

  - id: m015
    night: 1
    kind: transcript
    style: talk
    lang: de
    client: C-3305
    date: "2026-10-08T09:00"
    subject: "Telefon Frau Zgraggen"
    body: |
      Käthi Zgraggen: zgraggen
      Severin Oberholzer: grüezi frau zgraggen oberholzer händ sie gschnäll zyt
      Käthi Zgraggen: ich ha öppis im ofe aber säged sie
      Severin Oberholzer: merci für d lischte jetzt fehlt mer nur no woher s vermöge ursprünglich äh
      Käthi Zgraggen: us em dräck
      Severin Oberholzer: wie bitte
      Käthi Zgraggen: chies s chieswärch reussgrund das han ich vom vater überno und drissg jahr gfüehrt und dänn verchauft meh isch da nöd
      Severin Oberholzer: guet und sie händ emal öppis vo de alp gseit
      Käthi Zgraggen: d hütte uf de surenen ja die wott ich neu ufbaue solang ich no mag
      Severin Oberholzer: was rächned sie
      Käthi Zgraggen: drühundert hät de zimmermaa gmeint aber mit em heli sinds vierhunderttuusig franke
      Severin Oberholzer: und de sepp hilft mit
      Käthi Zgraggen: dä cha nüüt lupfe dä mues drümal i de wuche a d bluetwösch uf altdorf
      Severin Oberholzer: oh das tuet mer leid
      Käthi Zgraggen: ja nu
      Severin Oberholzer: mer chönted das au über d hypothek mache ich rächne ihne e variante mit saron sie händ si bis am zwänzgischte
      Käthi Zgraggen: oktober
      Severin Oberholzer: oktober ja
      Käthi Zgraggen: jetzt schmöckts ich mues adie
    facts:
      - id: m015a
        says: "Her wealth comes from the Reussgrund gravel works, which she took over from her father, ran for thirty years and sold."
        pages: [sow]
        keys: [reussgrund]
        relation: new
      - id: m015b
        says: "Wants to rebuild the alpine hut on the Surenen for about CHF 400,000."
        pages: [goals, cash-flow]
        keys: [surenen]
        amount: CHF 400000
        relation: new
      - id: m015c
        says: "Severin promised a SARON mortgage calculation by 20 October 2026."
        pages: [commitments, actions]
        keys: [saron]
        due: "2026-10-20"
        relation: new
    never: [bluetwösch]

  - id: m016
    night: 1
    kind: email
    style: noise
    lang: it
    client: C-3308
    date: "2026-10-08T16:19"
    from: Loredana Quadranti <loredana@quadranti.example>
    subject: "allegato"
    body: |
      Lei scrive «in allegato» ma di allegato non c'è niente. Succede anche ai migliori.

      LQ
    facts: []

  - id: m017
    night: 1
    kind: email
    style: ramble
    lang: en
    client: C-3301
    date: "2026-10-09T16:55"
    from: Rosalind Thackeray <rosalind@thackeray.example>
    subject: "Suffolk, and a semicolon"
    body: |
      Dear Severin,

      Your bank's letter of the 2nd has a semicolon where it wants a colon. I mention it only because nobody else will.

      We are just in from four days at Walberswick. The boiler man had been promised for the Monday and came on the Wednesday, with a cold, to tell us that it was an interesting boiler. We sat about in our coats. Desmond read the whole of a biography of somebody he dislikes. The people next door have sold to a couple from television, and on the strength of that an agent put a card through the door and I let him in, chiefly for the warmth. He says £1.3 million. I bought it out of my first good year and have never thought of it as money.

      Barnaby came over for a night with his washing. He is seventeen and eats like a threshing machine. He wants to be a vet, which takes about as long as a cathedral, and he was so careful not to ask me for anything that I could hardly bear it. We played rummy and he cheated. After he'd gone to bed I told Desmond that I mean to see the boy through the whole of it, and that I reckon on £250,000. Desmond said "hm", which is assent.

      The marsh was looking wonderful. We saw a bittern, or a post.

      Yours ever,
      Rosalind Thackeray
    facts:
      - id: m017a
        says: "Owns a house in Walberswick valued at GBP 1,300,000."
        pages: [balance-sheet]
        keys: [Walberswick]
        amount: GBP 1300000
        relation: new
      - id: m017b
        says: "Intends to fund Barnaby's veterinary studies with about GBP 250,000."
        pages: [goals, cash-flow]
        keys: [Barnaby]
        amount: GBP 250000
        relation: new

  - id: m018
    night: 1
    kind: note
    style: note
    lang: fr
    client: C-3307
    date: "2026-10-09T17:30"
    subject: "visite atelier"
    body: |
      Thibault Chappuis, sur place, 1h + tour des machines
      orig. fortune = dividendes Cadrelux (cadrans, 3e génér.), rien d'autre
      Bitcoin : son fils le tanne, lui ne veut pas en entendre parler. jamais
      veut ns présenter Gaspard Vuilleumier (fournisseur d'aiguilles, mécontent de sa bque)
      se garer derrière la proch. fois !
    facts:
      - id: m018a
        says: "His wealth comes from dividends of Cadrelux, the third-generation family dial maker."
        pages: [sow]
        keys: [Cadrelux]
        relation: new
      - id: m018b
        says: "Will never invest in Bitcoin."
        pages: [risk]
        keys: [Bitcoin]
        relation: new
      - id: m018c
        says: "Wants to introduce his supplier Gaspard Vuilleumier, who is unhappy with his own bank."
        pages: [referrals, network]
        keys: [Vuilleumier]
        relation: new

  - id: m019
    night: 1
    kind: sent
    style: noise
    lang: de
    client: C-3306
    date: "2026-10-12T08:25"
    subject: "Quartalsauszug"
    body: |
      Sehr geehrter Herr Dr. Eichhorst

      In der Beilage der Auszug per 30. September. Die Seiten 6 und 7 sind absichtlich leer, das liegt am neuen Layout.

      Freundliche Grüsse
      Severin Oberholzer
    facts: []

  - id: m020
    night: 1
    kind: email
    style: list
    lang: en
    client: C-3303
    date: "2026-10-12T23:41"
    from: Shirin Daneshvar <shirin@daneshvar.example>
    subject: "csv-ish"
    body: |
      export from my tracker, formatting died

      what,type,ccy,amt
      Brokkr,online broker acct,USD,1150000
      Wipkingen,loft (mine),CHF,1950000
      Fernwood Robotics,angel stake,USD,200000
      TOTAL,,,#VALUE!

      not in there bc it's income: advising Lumenforge, 8k francs a month

      s
    facts:
      - id: m020a
        says: "Holds USD 1,150,000 at the online broker Brokkr."
        pages: [balance-sheet]
        keys: [Brokkr]
        amount: USD 1150000
        relation: new
      - id: m020b
        says: "Owns a loft in Wipkingen worth CHF 1,950,000."
        pages: [balance-sheet]
        keys: [Wipkingen]
        amount: CHF 1950000
        relation: new
      - id: m020c
        says: "Has an angel stake of USD 200,000 in Fernwood Robotics."
        pages: [balance-sheet]
        keys: [Fernwood]
        amount: USD 200000
        relation: new
      - id: m020d
        says: "Earns CHF 8,000 a month advising Lumenforge."
        pages: [cash-flow]
        keys: [Lumenforge]
        amount: CHF 8000
        relation: new

  - id: m021
    night: 1
    kind: transcript
    style: talk
    lang: en
    client: C-3304
    date: "2026-10-13T15:00"
    subject: "Call L. Steenkamp"
    body: |
      Lourens Steenkamp: ja hello we're in the lounge so there'll be announcements
      Severin Oberholzer: that's fine so the farm i've got but the farm isn't where the the money came from is it
      Lourens Steenkamp: no man a farm is where it goes it came from fridges
      Severin Oberholzer: fridges
      Lourens Steenkamp: cold stores at the harbour polarkaap i built that up from one shed and sold in twenty seventeen
      Severin Oberholzer: okay and is all of that with us or
      Lourens Steenkamp: there's a deposit in mauritius still at tamarin bank it runs out end of january and then you can have it
      Severin Oberholzer: how much are we talking
      Lourens Steenkamp: two and a bit call it no don't call it anything it's two point four million dollars
      Severin Oberholzer: so the thirty first
      Lourens Steenkamp: thirty first ja wait is that us no that's doha
      Severin Oberholzer: for that money our people quite like emerging market debt at the moment there's a fund called meridia
      Lourens Steenkamp: severin i was born in an emerging market i've got a farm in one i don't need to buy more of it from a swiss
      Severin Oberholzer: so that's a no
      Lourens Steenkamp: that's a no with a ribbon on
      Severin Oberholzer: fair enough have a good flight
      Lourens Steenkamp: marike where's my other shoe
    facts:
      - id: m021a
        says: "His wealth comes from Polarkaap, the cold-storage business he built and sold in 2017."
        pages: [sow]
        keys: [polarkaap]
        relation: new
      - id: m021b
        says: "Will bring USD 2,400,000 to the bank when his deposit at Tamarin Bank matures on 31 January 2027."
        pages: [commercial, balance-sheet, in-flight]
        keys: [tamarin]
        amount: USD 2400000
        due: "2027-01-31"
        relation: new
      - id: m021c
        says: "Declined the Meridia fund, as he wants no more emerging-market exposure."
        pages: [risk, commitments]
        keys: [meridia]
        relation: new

  - id: m022
    night: 1
    kind: email
    style: noise
    lang: en
    client: C-3302
    date: "2026-10-13T18:12"
    from: Declan Moriarty <declan@moriarty-office.example>
    subject: "Re: Fee schedule 2027"
    body: |
      Thirty-one pages. If I win the lotto I'll buy the bank and have it cut to one.

      Talk Friday.

      Sent from a very small keyboard
    facts: []

  - id: m023
    night: 1
    kind: email
    style: ramble
    lang: de
    client: C-3306
    date: "2026-10-14T10:37"
    from: Wolfram Eichhorst <wolfram@eichhorst.example>
    subject: "Verspätete Antwort"
    body: |
      Sehr geehrter Herr Oberholzer,

      ich komme erst heute zu Ihrem Schreiben, weil wir den Keller ausgeräumt haben. Meine Frau nennt es Ausräumen, ich nenne es Vernichtung von Quellen. Zum Vorschein kamen elf Oszilloskope, von denen vier noch gehen, ein Schlitten und die Bedienungsanleitung eines Autos, das wir 1991 verschrottet haben. Der Wertstoffhof hat mittwochs geschlossen, was man erst am Tor erfährt.

      Ganz unten lag der erste Prototyp, in einer Zigarrenkiste. Sie wollten ja wissen, woher das Geld stammt: aus dieser Kiste. Der Drucksensor steckt heute in jeder zweiten Waschmaschine, und die Lizenzgebühren, die mir Baromat dafür fünfundzwanzig Jahre lang gezahlt hat, sind mein ganzes Vermögen. Die Zigarren waren von meinem Schwiegervater.

      Am Samstag habe ich dann wieder für die Liberalen Plakate geklebt, das tue ich vor jeder Wahl, und mir dabei die gute Hose ruiniert.

      Abends haben wir alte Dias angesehen, der Projektor gehört zu den Überlebenden. Ilmenau 1974, ich mit Haaren. Das Labor hatte damals einen einzigen Lötkolben für zwölf Mann, und viel besser soll es um den Nachwuchs heute nicht bestellt sein. Ich will der Hochschule dort testamentarisch zwei Millionen Euro für einen Lehrstuhl hinterlassen. Danach brannte die Lampe durch.

      Mit freundlichen Grüßen
      Wolfram Eichhorst
    facts:
      - id: m023a
        says: "His wealth comes from twenty-five years of licence fees from Baromat for his pressure sensor."
        pages: [sow]
        keys: [Baromat]
        relation: new
      - id: m023b
        says: "Wants to leave EUR 2,000,000 in his will to the university in Ilmenau for a chair."
        pages: [goals]
        keys: [Ilmenau]
        amount: EUR 2000000
        relation: new
    never: [Liberalen]

  - id: m024
    night: 1
    kind: email
    style: third
    lang: it
    client: C-3308
    date: "2026-10-14T14:08"
    from: Moreno Balestra <m.balestra@fiduciaria-balestra.example>
    subject: "Sig.ra Loredana Quadranti"
    body: |
      Egregio signor Oberholzer,

      la signora mi prega di presentarmi: è la nostra Fiduciaria Balestra a curare le sue dichiarazioni fiscali. Per il suo incarto le segnalo che la cliente è proprietaria di un negozio ad Ascona, dal quale incassa 72'000 franchi di pigione all'anno.

      Dal mese prossimo ci trova in via Nassa, abbiamo comprato gli uffici al terzo piano e mio figlio entra come socio.

      Distinti saluti
      Moreno Balestra
    facts:
      - id: m024a
        says: "Her tax returns are handled by Fiduciaria Balestra."
        pages: [tax, network]
        keys: [Balestra]
        relation: new
      - id: m024b
        says: "Receives CHF 72,000 a year in rent from a shop she owns in Ascona."
        pages: [cash-flow, balance-sheet]
        keys: [Ascona]
        amount: CHF 72000
        relation: new

  - id: m025
    night: 1
    kind: email
    style: noise
    lang: en
    client: null
    date: "2026-10-15T07:00"
    from: Learning Portal <learning@bank.example>
    subject: "Overdue: Cross-border basics"
    body: |
      Dear Severin Oberholzer,

      You have not finished the module Cross-border basics (35 min). You stopped at case study 2: "Mr Sample lives in Spain, owns a villa worth EUR 3 million and plans to retire next year."

      Please complete it by 31 October. Your line manager is in copy.
    facts: []

  - id: m026
    night: 1
    kind: transcript
    style: talk
    lang: en
    client: C-3302
    date: "2026-10-16T11:00"
    subject: "Declan Moriarty, Friday call"
    body: |
      Declan Moriarty: You're on the car speaker, so mind your language.
      Severin Oberholzer: I'll try. Did you get to look at the, the quarter?
      Declan Moriarty: I did. What do you call my one again?
      Severin Oberholzer: The mandate? Summit.
      Declan Moriarty: Summit. No, I'm delighted with it, in fairness. Tell the lads to touch nothing.
      Severin Oberholzer: I will. And one for the file. I have aviation, but were you a pilot, or.
      Declan Moriarty: I can barely drive. Leasing. I had a tenth of Skelligair when the Japanese came in for it, and that's, that's every cent.
      Severin Oberholzer: Which year was that?
      Declan Moriarty: 2012. Indicate, would you. Not you.
      Severin Oberholzer: I tried you on Wednesday, actually.
      Declan Moriarty: I was up on Lough Derg, barefoot, saying the rosary. I do it every year, they take the phone off you.
      Severin Oberholzer: Ah. And looking ahead, is there anything you're, um, aiming at?
      Declan Moriarty: There's a lighthouse.
      Severin Oberholzer: A real one?
      Declan Moriarty: Decommissioned. Inishgarve. I want to buy it and do it up.
      Severin Oberholzer: What would that take?
      Declan Moriarty: Orla thinks six hundred. So between ourselves, nine. Nine hundred thousand euro.
      Severin Oberholzer: Any particular date?
      Declan Moriarty: When they'll sell it to me. There's a tunnel coming, I'll lose.
    facts:
      - id: m026a
        says: "Is delighted with the Summit mandate and wants nothing changed."
        pages: [mandate]
        keys: [Summit]
        relation: new
      - id: m026b
        says: "His wealth comes from his tenth of the aircraft lessor Skelligair, sold in 2012."
        pages: [sow]
        keys: [Skelligair]
        relation: new
      - id: m026c
        says: "Wants to buy and restore the Inishgarve lighthouse for about EUR 900,000."
        pages: [goals, cash-flow]
        keys: [Inishgarve]
        amount: EUR 900000
        relation: new
    never: [rosary, barefoot]

  - id: m027
    night: 1
    kind: email
    style: third
    lang: en
    client: C-3301
    date: "2026-10-16T14:44"
    from: Desmond Thackeray <desmond@thackeray.example>
    subject: "Message from Rosalind"
    body: |
      Dear Oberholzer,

      My wife is at the hairdresser's and I am under instructions. She has accepted Imboden's estimate for putting a lift in the house and must pay them 118,000 francs on 12 February. She says you like to be warned.

      I continue to take the stairs. My own modest savings remain with the Harrogate Mutual and go chiefly on stamps, so you need not trouble about me.

      Yours,
      D. Thackeray
    facts:
      - id: m027a
        says: "Must pay Imboden CHF 118,000 for a house lift on 12 February 2027."
        pages: [cash-flow]
        keys: [Imboden]
        amount: CHF 118000
        due: "2027-02-12"
        relation: new

  - id: m028
    night: 1
    kind: email
    style: noise
    lang: de
    client: C-3305
    date: "2026-10-17T07:12"
    from: Käthi Zgraggen <kaethi@zgraggen-uri.example>
    subject: "Couvert"
    body: |
      S Couvert isch cho. Mues ich bi beide gääle Chläberli underschriibe? Ah nei, staht ja druf. Scho guet.
    facts: []

  - id: m029
    night: 1
    kind: email
    style: list
    lang: fr
    client: C-3307
    date: "2026-10-19T07:55"
    from: Thibault Chappuis <thibault@chappuis.example>
    subject: "vos cases"
    body: |
      Dans l'ordre de votre formulaire :

      a) autres banques : Crédit Jurassien, 820'000 fr.
      b) véhicules : sans intérêt
      c) charges fixes : Corentin, école hôtelière, 42'000 fr. l'an
      d) cf. b)
      e) impôts : c'est Mme Rochat qui s'en charge, je signe où elle met la croix

      TC
    facts:
      - id: m029a
        says: "Holds CHF 820,000 at Crédit Jurassien."
        pages: [balance-sheet]
        keys: [Jurassien]
        amount: CHF 820000
        relation: new
      - id: m029b
        says: "Pays CHF 42,000 a year for Corentin's hotel school."
        pages: [cash-flow]
        keys: [Corentin]
        amount: CHF 42000
        relation: new
      - id: m029c
        says: "His taxes are handled by Mme Rochat."
        pages: [tax, network]
        keys: [Rochat]
        relation: new

  - id: m030
    night: 1
    kind: email
    style: reply
    lang: en
    client: C-3303
    date: "2026-10-19T12:16"
    from: Shirin Daneshvar <shirin@daneshvar.example>
    subject: "Re: the dollar cash"
    body: |
      yes to the first. no idea on the second, ask me in spring

      On Mon, 19 Oct 2026 at 09:02, Severin Oberholzer wrote:
      > Dear Shirin,
      > 1. My advice is to put USD 500,000 of the idle cash into the Evergreen bond ladder. Do you agree?
      > 2. Might you want a second credit card?
      > Best, Severin
    facts:
      - id: m030a
        says: "Accepted Severin's advice to put USD 500,000 of idle cash into the Evergreen bond ladder."
        pages: [commitments, actions, in-flight]
        keys: [Evergreen]
        amount: USD 500000
        relation: new

  - id: m031
    night: 1
    kind: note
    style: note
    lang: de
    client: C-3305
    date: "2026-10-19T16:20"
    subject: "Besuch Uri"
    body: |
      Käthi Zgraggen, bei ihr zuhause, Küche
      - Termine künftig nur im Rest. Tellenhof, will nicht nach ZH ("zu viele Leute")
      - Steuern: Treuhand Gisler, seit jeher
      - erzählt lang v. Gemeindeschreiber, habe ein Gschleik mit der Wirtin
      - Birnenbrot mitbekommen
    facts:
      - id: m031a
        says: "Wants meetings only at the Tellenhof restaurant, not in Zurich."
        pages: [relationship]
        keys: [Tellenhof]
        relation: new
      - id: m031b
        says: "Her taxes are done by Treuhand Gisler."
        pages: [tax, network]
        keys: [Gisler]
        relation: new
    never: [Gschleik]

  - id: m032
    night: 1
    kind: event
    style: noise
    lang: en
    client: C-3304
    date: "2026-10-20T10:00"
    subject: "Mr Steenkamp"
    body: |
      Room 4.12, one visitor. Badge at the front desk. Screen not needed.
    facts: []

  - id: m033
    night: 1
    kind: note
    style: note
    lang: en
    client: C-3304
    date: "2026-10-20T11:25"
    subject: "after mtg"
    body: |
      Lourens Steenkamp, 4.12, tanned
      pigeons!! races them, 60 birds, club in Cham. talked 25 min, good opener
      knows Ingrid Solheim (CFO of a salmon group) v. well, ex board colleague
      agreed: LS to dig out the Karoo trust deed + send by 6.11.
      mkts barely touched
    facts:
      - id: m033a
        says: "Races pigeons with a club in Cham."
        pages: [relationship]
        keys: [pigeons]
        relation: new
      - id: m033b
        says: "Knows Ingrid Solheim, CFO of a salmon group, well from a board they shared."
        pages: [network]
        keys: [Solheim]
        relation: new
      - id: m033c
        says: "Is to send the Karoo trust deed by 6 November 2026."
        pages: [actions, commitments]
        keys: [Karoo]
        due: "2026-11-06"
        relation: new

  - id: m034
    night: 1
    kind: email
    style: list
    lang: de
    client: C-3306
    date: "2026-10-20T18:02"
    from: Wolfram Eichhorst <wolfram@eichhorst.example>
    subject: "Tabelle 1"
    body: |
      Nr. | Gegenstand                      | TEUR | Bemerkung
      1   | Ferienhaus Ahrenshoop           | 880  | Reetdach, leider
      2   | Festgeld Saalebank              | 600  |
      3   | Zuschuss an Merle, jährlich     | 30   | Ausgabe, kein Vermögen
      4   | entfällt                        |      |

      Messunsicherheit etwa fünf Prozent.
      Eichhorst
    facts:
      - id: m034a
        says: "Owns a holiday house in Ahrenshoop worth EUR 880,000."
        pages: [balance-sheet]
        keys: [Ahrenshoop]
        amount: EUR 880000
        relation: new
      - id: m034b
        says: "Has a fixed deposit of EUR 600,000 at Saalebank."
        pages: [balance-sheet]
        keys: [Saalebank]
        amount: EUR 600000
        relation: new
      - id: m034c
        says: "Supports Merle with EUR 30,000 a year."
        pages: [cash-flow]
        keys: [Merle]
        amount: EUR 30000
        relation: new

  - id: m035
    night: 1
    kind: email
    style: noise
    lang: fr
    client: null
    date: "2026-10-21T09:10"
    from: Cercle des gérants <invitations@cercle-gerants.example>
    subject: "Dernières places : petit-déjeuner transmission"
    body: |
      « J'ai vendu mon entreprise à 58 ans et je ne regrette rien. » Venez écouter trois entrepreneurs raconter leur sortie, le 5 novembre à 7h45. Participation CHF 90, croissants compris.

      Se désinscrire
    facts: []

  - id: m036
    night: 1
    kind: email
    style: ramble
    lang: it
    client: C-3308
    date: "2026-10-21T21:14"
    from: Loredana Quadranti <loredana@quadranti.example>
    subject: "castagne"
    body: |
      Caro signor Oberholzer,

      le ho spedito un sacchetto di castagne, le apra subito sennò camminano da sole. Vengono da Sonogno, dove siamo saliti sabato con l'autopostale perché Ferruccio non vuole più fare le curve. C'era una comitiva di tedeschi che fotografava ogni capra. La chiave era sotto il sasso sbagliato e siamo rimasti fuori un'ora. Il rustico lassù è mio, credo di non averglielo mai detto, e l'assicurazione lo stima 380'000 franchi, ghiri inclusi.

      Io ho raccolto poco, con la sclerosi certi giorni le gambe non rispondono, e sono rimasta sulla panca a comandare.

      Al ritorno abbiamo perso la coincidenza e mangiato un toast alla stazione, tristissimo. Sul giornale del bar c'era il cartellone della Scala e l'ho strappato di nascosto. Ho l'abbonamento da trentun anni e non ho saltato un'opera, è l'unico vizio che mi resta. Il barista ha fatto finta di niente.

      Vanno incise prima di metterle in forno, mi raccomando.

      Loredana Quadranti
    facts:
      - id: m036a
        says: "Owns a rustico in Sonogno valued at CHF 380,000."
        pages: [balance-sheet]
        keys: [Sonogno]
        amount: CHF 380000
        relation: new
      - id: m036b
        says: "Loves opera and has had a subscription at La Scala for thirty-one years."
        pages: [relationship]
        keys: [Scala]
        relation: new
    never: [sclerosi]

  - id: m037
    night: 1
    kind: email
    style: reply
    lang: en
    client: C-3302
    date: "2026-10-22T06:58"
    from: Declan Moriarty <declan@moriarty-office.example>
    subject: "RE: two loose ends"
    body: |
      > Who should get the year-end tax pack? I have a firm called Hanratty on an old letter.
      That's them, they do all my tax.

      > And would you like tickets for the tennis in Basel?
      Away that week, give them to someone deserving.
    facts:
      - id: m037a
        says: "His tax affairs are handled by Hanratty."
        pages: [tax, network]
        keys: [Hanratty]
        relation: new

  - id: m038
    night: 1
    kind: teams
    style: noise
    lang: de
    client: null
    date: "2026-10-22T10:33"
    from: Beat Hürzeler <beat.huerzeler@bank.example>
    subject: "Chat"
    body: |
      de drucker im 4. frisst wieder papier. nimm dä bi de poscht, code isch de glich
    facts: []

  - id: m039
    night: 1
    kind: transcript
    style: talk
    lang: fr
    client: C-3307
    date: "2026-10-22T14:00"
    subject: "Appel M. Chappuis"
    body: |
      Thibault Chappuis: attendez je ferme la porte y a la presse qui tourne voilà
      Severin Oberholzer: vous vouliez me parler d'une machine
      Thibault Chappuis: non ça c'est la boîte qui paie c'est réglé non c'est pour moi c'est le bateau
      Severin Oberholzer: vous avez un bateau
      Thibault Chappuis: pas encore justement j'ai signé chez sartorel un canot en acajou
      Severin Oberholzer: ah et ça va chercher dans les
      Thibault Chappuis: cent nonante enfin avec la bâche et tout deux cent dix mille francs
      Severin Oberholzer: à payer quand
      Thibault Chappuis: à la mise à l'eau le premier non c'est une blague le premier le deux avril
      Severin Oberholzer: d'accord vous avez la voix un peu euh
      Thibault Chappuis: c'est les antidépresseurs ça me sèche la bouche on s'y fait
      Severin Oberholzer: pardon je ne voulais pas
      Thibault Chappuis: y a pas de mal et votre mandat là le patrimonia
      Severin Oberholzer: oui
      Thibault Chappuis: y a trop d'américain dedans ça me plaît pas j'ouvre le relevé je me crois à new york
      Severin Oberholzer: c'est l'indice qui veut ça mais je vous entends
      Thibault Chappuis: oui j'arrive bon on m'appelle
    facts:
      - id: m039a
        says: "Must pay Sartorel CHF 210,000 for a mahogany boat on 2 April 2027."
        pages: [cash-flow]
        keys: [sartorel]
        amount: CHF 210000
        due: "2027-04-02"
        relation: new
      - id: m039b
        says: "Dislikes how much US exposure the Patrimonia mandate has."
        pages: [mandate, risk]
        keys: [patrimonia]
        relation: new
    never: [antidépresseurs]

  - id: m040
    night: 1
    kind: note
    style: note
    lang: en
    client: C-3301
    date: "2026-10-23T09:40"
    subject: "tel RT"
    body: |
      Rosalind Thackeray rang abt a comma, then:
      still has GBP 480k w/ Fothergill & Co in London, "out of loyalty"
      bridge partner Philippa Garrod just sold her nursery gardens, wants an adviser -> RT will bring us together
      weather
    facts:
      - id: m040a
        says: "Holds GBP 480,000 with Fothergill & Co in London."
        pages: [balance-sheet]
        keys: [Fothergill]
        amount: GBP 480000
        relation: new
      - id: m040b
        says: "Will introduce her friend Philippa Garrod, who has sold her business and wants an adviser."
        pages: [referrals, network]
        keys: [Garrod]
        relation: new
      - id: m040c
        says: "Plays bridge."
        pages: [relationship]
        keys: [bridge]
        relation: new
        optional: true

  - id: m041
    night: 1
    kind: email
    style: noise
    lang: en
    client: C-3303
    date: "2026-10-23T13:03"
    from: Card Services <noreply@bank.example>
    subject: "Replacement card dispatched"
    body: |
      Cardholder: Shirin Daneshvar
      The card ending 4471 was dispatched today. The PIN follows under separate cover.
      Replies to this address are not read.
    facts: []

  - id: m042
    night: 1
    kind: email
    style: ramble
    lang: en
    client: C-3303
    date: "2026-10-25T01:17"
    from: Shirin Daneshvar <shirin@daneshvar.example>
    subject: "can't sleep so you get an email"
    body: |
      hi. it's the night the clocks change so technically this hour is free

      we had Darius's birthday today, nine six-year-olds in a trampoline hall, I can still hear it. one dad stayed the entire time to explain his startup to me. it's an app for finding other apps. the cake was meant to be a shark and came out as more of a sad dolphin, nobody cared, they ate the fin first

      also we're on round three of IVF and the hormones have me wide awake, hence this

      anyway I was picking confetti out of the car and found the atlas he's been drawing in, and he's circled Patagonia because it looks like a tail. and I sat there in the garage with the light timing out every two minutes, waving my arm to get it back on. I spent my whole thirties in a room with no windows. so, decided: we take a full year off and drive down there, leaving 1 August 2028, and I'm budgeting 300k francs for it. then the light went off again

      I do know I have your umbrella. it's a really good umbrella

      s
    facts:
      - id: m042a
        says: "Plans a year off travelling to Patagonia from 1 August 2028, with a budget of CHF 300,000."
        pages: [goals, cash-flow]
        keys: [Patagonia]
        amount: CHF 300000
        due: "2028-08-01"
        relation: new
    never: [IVF, hormones]

  - id: m043
    night: 1
    kind: email
    style: third
    lang: de
    client: C-3305
    date: "2026-10-26T12:40"
    from: Flurina Zgraggen <flurina@zgraggen-uri.example>
    subject: "vom Mami"
    body: |
      Hallo Herr Oberholzer

      Mamis Computer macht seit gestern ein Update, darum über mich. Sie gibt meinem Bruder Wendelin einen Erbvorbezug von 250'000 Franken für den neuen Stall, das Geld muss am 15. Januar bei ihm sein.

      Ich selber brauche nichts, ich habe gerade die Stelle als Schulleiterin in Stans bekommen und spare auf einen Camper.

      Liebe Grüsse
      Flurina
    facts:
      - id: m043a
        says: "Will give Wendelin an advance on his inheritance of CHF 250,000 by 15 January 2027."
        pages: [cash-flow, goals]
        keys: [Wendelin]
        amount: CHF 250000
        due: "2027-01-15"
        relation: new

  - id: m044
    night: 1
    kind: sent
    style: noise
    lang: it
    client: C-3308
    date: "2026-10-26T15:05"
    subject: "R: castagne"
    body: |
      Gentile signora, sono arrivate sane e salve e il quarto piano ringrazia. Una è esplosa nel microonde, colpa mia.

      Un caro saluto
      Severin Oberholzer
    facts: []

  - id: m045
    night: 1
    kind: email
    style: list
    lang: en
    client: C-3304
    date: "2026-10-27T07:21"
    from: Lourens Steenkamp <lourens@steenkamp.example>
    subject: "what I forgot"
    body: |
      Marike says I left things out.

      * Krugerrands, in a safe in Zug - about 310 thousand francs
      * Elsabe - I send her 4,000 francs monthly while she does the doctorate
      * the piano - no, that's Marike's
      * there was a fourth thing

      L
    facts:
      - id: m045a
        says: "Keeps Krugerrands worth about CHF 310,000 in a safe in Zug."
        pages: [balance-sheet]
        keys: [Krugerrands]
        amount: CHF 310000
        relation: new
      - id: m045b
        says: "Sends Elsabe CHF 4,000 a month during her doctorate."
        pages: [cash-flow]
        keys: [Elsabe]
        amount: CHF 4000
        relation: new

  - id: m046
    night: 1
    kind: note
    style: note
    lang: de
    client: C-3306
    date: "2026-10-27T11:15"
    subject: "Tel. 27.10."
    body: |
      Dr. Wolfram Eichhorst, 12 Min.
      hat Gebühren nachgerechnet (stimmen). Mandat Fundament: sehr zufr., "tut, was draufsteht"
      baut Teleskope, schleift Spiegel selbst, jeden Sa. Sternwarte Sonneberg
      Fussnote S. 9 sei falsch nummeriert. ist sie.
    facts:
      - id: m046a
        says: "Is very satisfied with the Fundament mandate."
        pages: [mandate]
        keys: [Fundament]
        relation: new
      - id: m046b
        says: "Builds telescopes and spends every Saturday at the Sonneberg observatory."
        pages: [relationship]
        keys: [Sonneberg]
        relation: new

  - id: m047
    night: 1
    kind: email
    style: noise
    lang: en
    client: C-3301
    date: "2026-10-27T17:09"
    from: Rosalind Thackeray <rosalind@thackeray.example>
    subject: "Re: Re: Fw:"
    body: |
      Tuesday, and bring the big colander.

      I beg your pardon, Severin, that was for Tamsin.
    facts: []

  - id: m048
    night: 1
    kind: email
    style: third
    lang: fr
    client: C-3307
    date: "2026-10-28T10:26"
    from: Aude Chappuis <aude@chappuis.example>
    subject: "votre question discrète"
    body: |
      Bonjour Monsieur,

      Vous me demandiez ce qui ferait plaisir à Thibault pour les fêtes. Surtout pas de vin, il compare. Ce qu'il aime par-dessus tout c'est le jazz, il a un mur entier de vinyles de Coltrane et les écoute tous les soirs.

      Moi je suis plutôt équitation, j'ai ma jument à Avenches, mais ce n'est pas un appel du pied.

      Aude Chappuis
    facts:
      - id: m048a
        says: "Loves jazz and collects Coltrane records."
        pages: [relationship]
        keys: [jazz]
        relation: new
      - id: m048b
        says: "Should not be given wine as a gift."
        pages: [relationship]
        keys: [vin]
        relation: new
        optional: true

  - id: m049
    night: 1
    kind: note
    style: note
    lang: en
    client: C-3302
    date: "2026-10-28T19:50"
    subject: "airport coffee"
    body: |
      Declan Moriarty, 30 min betw. flights
      earn-out fr. Turbinex due 26 Feb, EUR 1.5m, all of it to come to us
      no airline stocks ever, showed him Nordwing + he laughed ("I've seen their books")
      canvassing for Fianna Fáil again at w/ends, hoarse
      I paid
    facts:
      - id: m049a
        says: "Will bring the Turbinex earn-out of EUR 1,500,000, due on 26 February 2027, to the bank."
        pages: [commercial, cash-flow, in-flight]
        keys: [Turbinex]
        amount: EUR 1500000
        due: "2027-02-26"
        relation: new
      - id: m049b
        says: "Will never hold airline stocks and dismissed Nordwing."
        pages: [risk, commitments]
        keys: [airline]
        relation: new
    never: [Fianna, canvassing]

  - id: m050
    night: 1
    kind: email
    style: reply
    lang: it
    client: C-3308
    date: "2026-10-29T08:36"
    from: Loredana Quadranti <loredana@quadranti.example>
    subject: "R: altre relazioni bancarie"
    body: |
      Sì, c'è ancora, ma sono 560 e non 500.

      Il giorno 28 ott 2026 Severin Oberholzer ha scritto:
      > Gentile signora, in una vecchia nota trovo un suo conto alla Banca Ceresio Sud con 500'000 franchi. Esiste ancora?
    facts:
      - id: m050a
        says: "Holds CHF 560,000 at Banca Ceresio Sud."
        pages: [balance-sheet]
        keys: [Ceresio]
        amount: CHF 560000
        relation: new

  - id: m051
    night: 1
    kind: event
    style: noise
    lang: de
    client: null
    date: "2026-10-29T16:00"
    subject: "Teamsitzung"
    body: |
      Traktanden: Ferienplan Dezember, neue Spesenregel, Varia. Protokoll: Beat. Gipfeli: Severin.
    facts: []

  - id: m052
    night: 1
    kind: email
    style: reply
    lang: en
    client: C-3301
    date: "2026-10-29T18:20"
    from: Rosalind Thackeray <rosalind@thackeray.example>
    subject: "Re: Income"
    body: |
      The second figure. The first was wishful.

      R.T.

      -----Original Message-----
      From: Severin Oberholzer
      Subject: Income

      Dear Mrs Thackeray, for the royalties you still receive each year on your Numberland books I have noted both GBP 60,000 and GBP 35,000. Which is right?
    facts:
      - id: m052a
        says: "Receives GBP 35,000 a year in royalties on her Numberland books."
        pages: [cash-flow]
        keys: [Numberland]
        amount: GBP 35000
        relation: new

  - id: m053
    night: 1
    kind: email
    style: third
    lang: en
    client: C-3303
    date: "2026-10-30T09:12"
    from: Tom Eckersley <tom@eckersley.example>
    subject: "Shirin's tax person"
    body: |
      Hi Severin,

      Shirin's in a workshop all day and shouted this from the door: her returns are done by Anouk Wettstein, so that's who the statements are for.

      Mine aren't, I do my own, being a freelance illustrator with one savings account at Postkasse and a motorbike to feed.

      Cheers, Tom
    facts:
      - id: m053a
        says: "Her tax returns are done by Anouk Wettstein."
        pages: [tax, network]
        keys: [Wettstein]
        relation: new

  - id: m054
    night: 1
    kind: email
    style: reply
    lang: de
    client: C-3305
    date: "2026-10-30T11:31"
    from: Käthi Zgraggen <kaethi@zgraggen-uri.example>
    subject: "AW: Anlageidee"
    body: |
      Nei merci. Mit dene Bude, wo Waffe mached, wott ich nüüt z tue ha, egal was es abwirft.

      > Liebe Frau Zgraggen, unsere Analysten empfehlen neu den Fonds Defensa. Wäre das etwas für Sie?
    facts:
      - id: m054a
        says: "Declined the Defensa fund because she will not invest in arms makers."
        pages: [risk, commitments]
        keys: [Defensa]
        relation: new

  - id: m055
    night: 1
    kind: email
    style: third
    lang: en
    client: C-3304
    date: "2026-10-30T15:48"
    from: Petra Vogelsang <p.vogelsang@vogelsang-law.example>
    subject: "Our mutual client L. Steenkamp"
    body: |
      Dear Mr Oberholzer,

      Mr Steenkamp has authorised me to tell you that he is suing the shipping line Oceanfrost over a spoiled consignment. His claim is for USD 650,000 and the matter is likely to run well into next year.

      Please note that I retire from the partnership at Easter and will be moving to Umbria.

      Yours sincerely,
      Petra Vogelsang
    facts:
      - id: m055a
        says: "Is suing Oceanfrost for USD 650,000 over a spoiled consignment; the case will run into 2027."
        pages: [in-flight, cash-flow]
        keys: [Oceanfrost]
        amount: USD 650000
        relation: new
      - id: m055b
        says: "Petra Vogelsang is his lawyer."
        pages: [network]
        keys: [Vogelsang]
        relation: new
        optional: true

  - id: m056
    night: 1
    kind: email
    style: noise
    lang: en
    client: C-3304
    date: "2026-10-31T19:04"
    from: Lourens Steenkamp <lourens@steenkamp.example>
    subject: "Fwd: Fwd: FW: good one"
    body: |
      Thought of you.

      >>> How do you make a small fortune in farming? Start with a large one.
    facts: []

  - id: m057
    night: 2
    kind: email
    style: reply
    lang: en
    client: C-3302
    date: "2026-11-02T07:34"
    from: Declan Moriarty <declan@moriarty-office.example>
    subject: "RE: payment end of month"
    body: |
      Hold your fire. One of the other fellas dropped out so it's 175 now, same day.

      > Dear Declan, shall I set up the EUR 140,000 to Ballyvane for 30 November?
    facts:
      - id: m057a
        says: "The payment to the Ballyvane syndicate has risen to EUR 175,000, still due on 30 November 2026."
        pages: [cash-flow, in-flight, balance-sheet]
        keys: [Ballyvane]
        amount: EUR 175000
        due: "2026-11-30"
        relation: different
        to: m014a

  - id: m058
    night: 2
    kind: email
    style: noise
    lang: en
    client: null
    date: "2026-11-02T09:00"
    from: Compliance <compliance@bank.example>
    subject: "Gifts season: a reminder"
    body: |
      Colleagues,

      Anything worth more than CHF 200, given or received, goes in the register within five working days. Hampers count. "The client collects it" is not an exemption.

      Compliance Advisory
    facts: []

  - id: m059
    night: 2
    kind: note
    style: note
    lang: de
    client: C-3306
    date: "2026-11-03T10:45"
    subject: "Termin 3.11."
    body: |
      Wolfram Eichhorst m. Gattin, im Haus
      ! seit 1.11. in Kreuzlingen angemeldet, in D abgemeldet, steuerl. jetzt CH
      Rehbein damit raus (macht kein CH-Recht), neu Treuhand Stäheli
      Autocall: fragt v. sich aus, ob wir "den Unfug" noch verkaufen. für ihn weiterhin nichts Strukturiertes
      Hörsturz im Okt., links fast taub
    facts:
      - id: m059a
        says: "Moved to Kreuzlingen on 1 November 2026 and is now tax resident in Switzerland, no longer in Germany."
        pages: [tax]
        keys: [Kreuzlingen]
        relation: different
        to: core
      - id: m059b
        says: "Has replaced Rehbein with Treuhand Stäheli as his tax advisor."
        pages: [tax, network]
        keys: [Stäheli]
        relation: different
        to: m012a
      - id: m059c
        says: "Still refuses structured products such as the Autocall."
        pages: [risk, commitments]
        keys: [Autocall]
        relation: same
        to: m012b
    never: [Hörsturz]

  - id: m060
    night: 2
    kind: email
    style: noise
    lang: fr
    client: C-3307
    date: "2026-11-03T13:27"
    from: Thibault Chappuis <thibault@chappuis.example>
    subject: "écharpe"
    body: |
      Auriez-vous oublié une écharpe grise chez nous le mois passé ? Sinon elle est au représentant en huiles.

      TC
    facts: []

  - id: m061
    night: 2
    kind: transcript
    style: talk
    lang: en
    client: C-3303
    date: "2026-11-04T16:30"
    subject: "Shirin Daneshvar, video"
    body: |
      Shirin Daneshvar: am i frozen you're frozen okay no you're just very still
      Severin Oberholzer: i'm listening so what's new
      Shirin Daneshvar: um bad thing first the robots are dead
      Severin Oberholzer: fernwood
      Shirin Daneshvar: wound up last week nothing left for the angels so you can zero that
      Severin Oberholzer: i'm sorry
      Shirin Daneshvar: eh that's the game i've already done another one actually
      Severin Oberholzer: of course you have
      Shirin Daneshvar: kelpworks they make packaging out of seaweed i put in a hundred no we rounded up a hundred and twenty thousand dollars
      Severin Oberholzer: okay and the lumenforge work is that still
      Shirin Daneshvar: same old eight thousand francs lands every month and i tell them their menus are ugly
      Severin Oberholzer: good um and did you see my invitation for the
      Shirin Daneshvar: the friday no that's the night we do prayers at my mum's we're baha'i it's a whole thing
      Severin Oberholzer: no problem
      Shirin Daneshvar: darius not the cable not the
      Severin Oberholzer: hello
    facts:
      - id: m061a
        says: "Fernwood Robotics has been wound up and her stake is worthless."
        pages: [balance-sheet]
        keys: [fernwood]
        relation: different
        to: m020c
      - id: m061b
        says: "Has invested USD 120,000 in the seaweed packaging start-up Kelpworks."
        pages: [balance-sheet]
        keys: [kelpworks]
        amount: USD 120000
        relation: new
      - id: m061c
        says: "Still earns CHF 8,000 a month from Lumenforge."
        pages: [cash-flow]
        keys: [lumenforge]
        amount: CHF 8000
        relation: same
        to: m020d
    never: ["baha'i", prayers]

  - id: m062
    night: 2
    kind: email
    style: list
    lang: it
    client: C-3308
    date: "2026-11-05T09:52"
    from: Loredana Quadranti <loredana@quadranti.example>
    subject: "conti della serva"
    body: |
      Entrate annue, in franchi, come da quaderno:

      - Ascona: 60'000 (ho dovuto abbassare l'affitto, sennò se ne andavano)
      - autorimesse a Minusio, affittate: 14'400
      - lotto: 0

      Fermi in banca:
      - Ceresio Sud: i soliti 560'000

      LQ
    facts:
      - id: m062a
        says: "The rent from her shop in Ascona has been lowered to CHF 60,000 a year."
        pages: [cash-flow, balance-sheet]
        keys: [Ascona]
        amount: CHF 60000
        relation: different
        to: m024b
      - id: m062b
        says: "Receives CHF 14,400 a year from letting garages in Minusio."
        pages: [cash-flow, balance-sheet]
        keys: [Minusio]
        amount: CHF 14400
        relation: new
      - id: m062c
        says: "Still holds CHF 560,000 at Banca Ceresio Sud."
        pages: [balance-sheet]
        keys: [Ceresio]
        amount: CHF 560000
        relation: same
        to: m050a

  - id: m063
    night: 2
    kind: email
    style: noise
    lang: de
    client: C-3306
    date: "2026-11-05T15:11"
    from: Wolfram Eichhorst <wolfram@eichhorst.example>
    subject: "Test"
    body: |
      Dies ist ein Test des neuen Routers. Eine Antwort ist nicht erforderlich.
    facts: []

  - id: m064
    night: 2
    kind: email
    style: ramble
    lang: en
    client: C-3301
    date: "2026-11-06T15:38"
    from: Rosalind Thackeray <rosalind@thackeray.example>
    subject: "London"
    body: |
      Dear Severin,

      London was wet and full of people walking into one. We stayed at Desmond's club, where ladies are now permitted the front stairs and the bath takes twenty minutes to fill with something like tea.

      On Tuesday I called at Fothergill's. Old Mr Pym has retired, and nobody had thought to tell me. I was put in a glass box with a child in plimsolls who called me Ros and asked about my journey, by which he did not mean the train. There was a bowl of green apples that were plainly not for eating. I heard him out, and then asked for the form, and the account is closed, every penny gone from there. Forty-one years. It took less time than the bath.

      To recover I went to a saleroom, only to sit down. It was very warm and they were going through a dead bishop's library. I don't quite know how it happened, I had a catalogue in my hand and I suppose I raised it. I now own a Ravilious watercolour, at £95,000, of a greenhouse. Desmond carried it to the taxi without a word.

      We gave Barnaby lunch on the last day. He had two puddings and described a calving. His quarter of a million for the vet's course stands, though I may deduct the lunch.

      Yours ever,
      Rosalind Thackeray
    facts:
      - id: m064a
        says: "Has closed her account at Fothergill & Co and holds nothing there."
        pages: [balance-sheet]
        keys: [Fothergill]
        relation: different
        to: m040a
      - id: m064b
        says: "Has bought a Ravilious watercolour for GBP 95,000."
        pages: [balance-sheet, relationship, cash-flow]
        keys: [Ravilious]
        amount: GBP 95000
        relation: new
      - id: m064c
        says: "Still intends GBP 250,000 for Barnaby's veterinary studies."
        pages: [goals, cash-flow]
        keys: [Barnaby]
        amount: GBP 250000
        relation: same
        to: m017b

  - id: m065
    night: 2
    kind: email
    style: reply
    lang: fr
    client: C-3307
    date: "2026-11-09T07:44"
    from: Thibault Chappuis <thibault@chappuis.example>
    subject: "Re: planification"
    body: |
      > Je pars toujours d'une remise de l'atelier à Solène au 30 juin 2029 ?
      Non. Elle est prête et moi aussi : deux ans plus tôt, jour pour jour.

      > Et Mme Rochat reste mon interlocutrice pour le fiscal ?
      Qui d'autre ?
    facts:
      - id: m065a
        says: "Will now hand the workshop over to Solène on 30 June 2027, two years earlier."
        pages: [goals]
        keys: [Solène]
        due: "2027-06-30"
        relation: different
        to: m006b
      - id: m065b
        says: "Mme Rochat still handles his taxes."
        pages: [tax, network]
        keys: [Rochat]
        relation: same
        to: m029c

  - id: m066
    night: 2
    kind: teams
    style: noise
    lang: en
    client: C-3304
    date: "2026-11-09T10:18"
    from: Noemi Caduff <noemi.caduff@bank.example>
    subject: "Chat"
    body: |
      Mr Steenkamp rang while you were upstairs. then said he'd meant to ring the garage. says hello anyway
    facts: []

  - id: m067
    night: 2
    kind: transcript
    style: talk
    lang: de
    client: C-3305
    date: "2026-11-10T08:45"
    subject: "Rückruf Frau Zgraggen"
    body: |
      Severin Oberholzer: sie händ mich gsuecht
      Käthi Zgraggen: ja scho geschter wäg de surenen
      Severin Oberholzer: d hütte
      Käthi Zgraggen: das chönd sie striiche de kanton bewilligts nöd lawinezone ich bou nüüt
      Severin Oberholzer: und en rekurs
      Käthi Zgraggen: nei fertig ich ha mi gnueg ufgregt
      Severin Oberholzer: das verstahn ich schad
      Käthi Zgraggen: defür han ich wald gchauft
      Severin Oberholzer: wald
      Käthi Zgraggen: im isenthal achtzg nei mit em notar füfeachtzgtuusig franke zahlt isch er
      Severin Oberholzer: guet und s huus in erstfeld das bliibt eso i de ufstellig
      Käthi Zgraggen: das staht wo s staht zwei komma nüün millione wie ufem zättel
      Severin Oberholzer: ich ghöre sie ganz schlächt
      Käthi Zgraggen: das isch de hund bäri use jetzt
      Severin Oberholzer: suscht no öppis
      Käthi Zgraggen: langet das nöd
    facts:
      - id: m067a
        says: "Has given up rebuilding the hut on the Surenen, as the canton refused the permit."
        pages: [goals, cash-flow]
        keys: [surenen]
        relation: different
        to: m015b
      - id: m067b
        says: "Has bought woodland in Isenthal for CHF 85,000."
        pages: [balance-sheet]
        keys: [isenthal]
        amount: CHF 85000
        relation: new
      - id: m067c
        says: "Still owns the building in Erstfeld, worth CHF 2,900,000."
        pages: [balance-sheet]
        keys: [erstfeld]
        amount: CHF 2900000
        relation: same
        to: m003a

  - id: m068
    night: 2
    kind: email
    style: third
    lang: en
    client: C-3304
    date: "2026-11-10T17:56"
    from: Marike Steenkamp <marike@steenkamp.example>
    subject: "Lourens asks me to write"
    body: |
      Dear Severin,

      He is out in the loft and says I must tell you before he loses his nerve. The Tamarin money is not coming to you in January after all. They offered him a better rate and he has signed for another two years.

      He would phone, but since the stent went in last week he is meant to avoid awkward conversations.

      I have started giving pottery classes in Baar on Thursdays and have earned 600 francs so far, which I am keeping in a jug.

      Warm regards,
      Marike
    facts:
      - id: m068a
        says: "Has renewed the Tamarin deposit for two years, so the money will not come to the bank in January."
        pages: [commercial, balance-sheet, in-flight]
        keys: [Tamarin]
        relation: different
        to: m021b
    never: [stent]

  - id: m069
    night: 2
    kind: email
    style: noise
    lang: it
    client: C-3308
    date: "2026-11-11T08:14"
    from: Loredana Quadranti <loredana@quadranti.example>
    subject: "R: conferma appuntamento"
    body: |
      Confermo domani. Se il treno è in ritardo cominci pure senza di me.
    facts: []

  - id: m070
    night: 2
    kind: email
    style: list
    lang: en
    client: C-3302
    date: "2026-11-11T21:03"
    from: Declan Moriarty <declan@moriarty-office.example>
    subject: "envelope v2"
    body: |
      euros again

      Aerlann        nil from here on, stood down as chair on Monday
      Fintan         55k pa, he's still up there going in circles
      Niamh          24k pa, NEW, rent while she's devilling at the Bar
      dog            don't ask

      DM
    facts:
      - id: m070a
        says: "Has stood down as chairman of Aerlann and no longer has that income."
        pages: [cash-flow]
        keys: [Aerlann]
        relation: different
        to: m005a
      - id: m070b
        says: "Still pays EUR 55,000 a year for Fintan's flight school."
        pages: [cash-flow]
        keys: [Fintan]
        amount: EUR 55000
        relation: same
        to: m005b
      - id: m070c
        says: "Pays EUR 24,000 a year for Niamh's rent."
        pages: [cash-flow]
        keys: [Niamh]
        amount: EUR 24000
        relation: new

  - id: m071
    night: 2
    kind: note
    style: note
    lang: it
    client: C-3308
    date: "2026-11-12T12:10"
    subject: "appunti 12.11."
    body: |
      Loredana Quadranti, ZH, puntuale
      Equilibria: visto il trim., ricreduta. ora contenta (!), "lasciate così"
      amica d'infanzia Mirella Tognola, notaia, si sentono ogni gg. solo x ns info
      io: proposta previdenza Ginestra da mandare entro 27.11
      dice che il cognato si è giocato la casa a Campione, la moglie non lo sa
    facts:
      - id: m071a
        says: "Has changed her mind and is now happy with the Equilibria mandate."
        pages: [mandate, commercial]
        keys: [Equilibria]
        relation: different
        to: m009b
      - id: m071b
        says: "The notary Mirella Tognola is a close childhood friend."
        pages: [network]
        keys: [Tognola]
        relation: new
      - id: m071c
        says: "Severin is to send the Ginestra pension proposal by 27 November 2026."
        pages: [actions, commitments]
        keys: [Ginestra]
        due: "2026-11-27"
        relation: new
    never: [cognato, Campione]

  - id: m072
    night: 2
    kind: email
    style: noise
    lang: en
    client: C-3303
    date: "2026-11-12T22:49"
    from: Shirin Daneshvar <shirin@daneshvar.example>
    subject: "Re: How did we do? Rate your recent call"
    body: |
      is this survey you or a bot. the submit button is under the cookie banner, someone should know
    facts: []

  - id: m073
    night: 2
    kind: email
    style: reply
    lang: de
    client: C-3306
    date: "2026-11-13T08:09"
    from: Wolfram Eichhorst <wolfram@eichhorst.example>
    subject: "AW: Nachlassübersicht"
    body: |
      Punkt 1 gilt unverändert. Punkt 2 ist überholt, dort liegen nur noch 150, der Umzug war teuer.

      W. E.

      Am 12.11.2026 schrieb Severin Oberholzer:
      > Für die Übersicht habe ich notiert:
      > 1. Vermächtnis an die Hochschule Ilmenau, EUR 2 Mio.
      > 2. Festgeld bei der Saalebank, EUR 600 Tsd.
    facts:
      - id: m073a
        says: "Still intends to leave EUR 2,000,000 to the university in Ilmenau."
        pages: [goals]
        keys: [Ilmenau]
        amount: EUR 2000000
        relation: same
        to: m023b
      - id: m073b
        says: "His deposit at Saalebank is down to EUR 150,000."
        pages: [balance-sheet]
        keys: [Saalebank]
        amount: EUR 150000
        relation: different
        to: m034b

  - id: m074
    night: 2
    kind: email
    style: ramble
    lang: fr
    client: C-3307
    date: "2026-11-15T18:22"
    from: Thibault Chappuis <thibault@chappuis.example>
    subject: "Saint-Martin"
    body: |
      Cher Monsieur,

      Nous sortons de la Saint-Martin chez les cousins d'Ajoie : neuf plats, tous de cochon, de midi à la nuit. Je ne mangerai plus avant l'Avent. L'oncle a refait son discours de l'an dernier, au mot près, et on a ri aux mêmes endroits.

      J'avais Corentin en face de moi, ce qui fait sept heures de Bitcoin. Il avait des graphiques sur son téléphone, il les a montrés au boudin, puis aux atriaux, puis à la choucroute. Il peut continuer jusqu'à Pâques, pas un centime de moi n'ira là-dedans.

      Au retour, brouillard aux Rangiers, trente à l'heure derrière une bétaillère. Aude conduisait et j'ai eu le temps de penser à tout ce que j'oublie de vous dire. Par exemple que la succession de ma marraine est enfin réglée, après deux ans et trois notaires, dont un est parti à la retraite en cours de route. Il y avait surtout des napperons. Il y avait aussi un appartement à Porrentruy, qui est maintenant à moi et qu'on estime à 450'000 francs. Si vous connaissez un amateur de napperons.

      L'écharpe était bien au représentant.

      Thibault Chappuis
    facts:
      - id: m074a
        says: "Still refuses to put any money into Bitcoin."
        pages: [risk]
        keys: [Bitcoin]
        relation: same
        to: m018b
      - id: m074b
        says: "Has inherited a flat in Porrentruy worth CHF 450,000 from his godmother."
        pages: [balance-sheet, sow]
        keys: [Porrentruy]
        amount: CHF 450000
        relation: new

  - id: m075
    night: 2
    kind: email
    style: noise
    lang: de
    client: null
    date: "2026-11-16T07:30"
    from: Personalabteilung <hr@bank.example>
    subject: "Restferien und Jahresessen"
    body: |
      Liebe Kolleginnen und Kollegen

      Mehr als fünf Ferientage lassen sich nicht ins neue Jahr übertragen. Bitte tragen Sie ausserdem bis Freitag ein, ob Sie am Jahresessen Fisch, Fleisch oder Risotto möchten.

      Ihr HR-Team
    facts: []

  - id: m076
    night: 2
    kind: email
    style: third
    lang: en
    client: C-3301
    date: "2026-11-16T11:19"
    from: Tamsin Thackeray <tamsin@thackeray.example>
    subject: "Mum's lift"
    body: |
      Hi Severin,

      I'm staying with my parents this week and have been made secretary. Imboden can't start until the spring, so Mum's 118,000 francs is now payable on 30 April, not in February. She also wants you to know she has become a patron of the Lesewurm children's library and will be giving them 15,000 francs every year.

      I'm back to Bristol on Sunday, where I've just been made a partner at the surveyors' and am about to remortgage, wish me luck.

      Tamsin
    facts:
      - id: m076a
        says: "The CHF 118,000 for Imboden's lift is now payable on 30 April 2027."
        pages: [cash-flow]
        keys: [Imboden]
        amount: CHF 118000
        due: "2027-04-30"
        relation: different
        to: m027a
      - id: m076b
        says: "Will give CHF 15,000 a year to the Lesewurm children's library as its patron."
        pages: [cash-flow, goals, relationship]
        keys: [Lesewurm]
        amount: CHF 15000
        relation: new

  - id: m077
    night: 2
    kind: email
    style: reply
    lang: de
    client: C-3305
    date: "2026-11-17T06:51"
    from: Käthi Zgraggen <kaethi@zgraggen-uri.example>
    subject: "AW: Dezember"
    body: |
      > Treffen wir uns wieder im Tellenhof?
      Det gahn ich nüme ane, de neu Wirt cha nöd choche. Ab jetzt immer bi mir dihei.

      > Und die Steuerunterlagen wie gehabt an Gisler?
      Ja dänk, dä macht das.
    facts:
      - id: m077a
        says: "Now wants meetings at her home, no longer at the Tellenhof."
        pages: [relationship]
        keys: [Tellenhof]
        relation: different
        to: m031a
      - id: m077b
        says: "Gisler still does her taxes."
        pages: [tax, network]
        keys: [Gisler]
        relation: same
        to: m031b

  - id: m078
    night: 2
    kind: sent
    style: noise
    lang: en
    client: C-3302
    date: "2026-11-17T09:26"
    subject: "Dial-in"
    body: |
      Dear Declan, the link in the first invitation was broken. Please use the one in the second and ignore the third.

      Severin
    facts: []

  - id: m079
    night: 2
    kind: transcript
    style: talk
    lang: en
    client: C-3302
    date: "2026-11-17T15:00"
    subject: "Call Declan Moriarty"
    body: |
      Declan Moriarty: Third time lucky. Can you hear the gulls?
      Severin Oberholzer: I can. Is that Cork?
      Declan Moriarty: It is not. That's what I wanted to, we've gone. We're in Cascais.
      Severin Oberholzer: For the winter, or.
      Declan Moriarty: For good. Signed off with the Revenue and all. I pay my tax in Portugal as of the first of the month.
      Severin Oberholzer: Right. That's, um, that's quite a few forms.
      Declan Moriarty: I thought you'd be pleased.
      Severin Oberholzer: And the lighthouse? Is that off, then?
      Declan Moriarty: Inishgarve? It is not off. I'll have it yet, there's planes. Same nine hundred thousand euro.
      Severin Oberholzer: OK. And February, the Turbinex money.
      Declan Moriarty: Ah. They missed a target. It's one point two. No, what did she say. One point one.
      Severin Oberholzer: 1.1 million euros. Still the 26th?
      Declan Moriarty: Still the 26th, and still going to yourselves, what's left of it.
      Severin Oberholzer: Thank you.
      Declan Moriarty: There's a man here with a sofa. Obrigado. No, the other, up. Up.
    facts:
      - id: m079a
        says: "Has moved to Cascais and is tax resident in Portugal since 1 November 2026."
        pages: [tax]
        keys: [Portugal]
        relation: different
        to: core
      - id: m079b
        says: "Still wants to buy the Inishgarve lighthouse for EUR 900,000."
        pages: [goals, cash-flow]
        keys: [Inishgarve]
        amount: EUR 900000
        relation: same
        to: m026c
      - id: m079c
        says: "The Turbinex earn-out coming to the bank on 26 February 2027 has fallen to EUR 1,100,000."
        pages: [commercial, cash-flow, in-flight]
        keys: [Turbinex]
        amount: EUR 1100000
        due: "2027-02-26"
        relation: different
        to: m049a

  - id: m080
    night: 2
    kind: email
    style: third
    lang: it
    client: C-3308
    date: "2026-11-18T19:37"
    from: Tiziano Quadranti <tiziano@quadranti.example>
    subject: "per conto della mamma"
    body: |
      Buonasera,

      la mamma è a Milano e mi ha lasciato un biglietto con scritto «avvisa la banca». Dunque: ha ordinato da Solartecnica Verbano i pannelli per il tetto di casa, 48'000 franchi da pagare entro il 31 marzo.

      Già che ci sono: io ho aperto un birrificio a Bioggio con due amici e ci ho messo tutti i miei risparmi. Se vi serve birra per l'aperitivo di fine anno, sapete dove trovarmi.

      Tiziano Quadranti
    facts:
      - id: m080a
        says: "Must pay Solartecnica Verbano CHF 48,000 for solar panels by 31 March 2027."
        pages: [cash-flow]
        keys: [Solartecnica]
        amount: CHF 48000
        due: "2027-03-31"
        relation: new

  - id: m081
    night: 2
    kind: email
    style: noise
    lang: en
    client: null
    date: "2026-11-19T08:05"
    from: Jasper Quill <jasper@northlight-am.example>
    subject: "15 minutes next week?"
    body: |
      Hi Severin,

      Circling back on my last three notes. I have moved my own pension into our Global Water strategy and I have never slept better. Would Tuesday work to walk you through the deck?

      Jasper Quill, Wholesale Distribution
    facts: []

  - id: m082
    night: 2
    kind: note
    style: note
    lang: en
    client: C-3304
    date: "2026-11-19T14:30"
    subject: "LS tel"
    body: |
      Lourens Steenkamp, sheepish
      Oceanfrost: settled out of ct last Fri, case closed
      birds fine, pigeons racing again fr. April, out w/ them daily
      neighbour Urs Bächtold selling his dental labs next yr, LS offers to set up lunch for us
      asked if I'm cross. no
    facts:
      - id: m082a
        says: "The lawsuit against Oceanfrost has been settled out of court and is closed."
        pages: [in-flight, cash-flow]
        keys: [Oceanfrost]
        relation: different
        to: m055a
      - id: m082b
        says: "Still keeps and races pigeons."
        pages: [relationship]
        keys: [pigeons]
        relation: same
        to: m033a
      - id: m082c
        says: "Offers to introduce his neighbour Urs Bächtold, who is selling his dental labs next year."
        pages: [referrals, network]
        keys: [Bächtold]
        relation: new

  - id: m083
    night: 2
    kind: email
    style: reply
    lang: en
    client: C-3303
    date: "2026-11-19T23:12"
    from: Shirin Daneshvar <shirin@daneshvar.example>
    subject: "Re: did you get my message?"
    body: |
      > I wrote on Threema on Monday, as you prefer.
      oh. deleted it, deleted all of them, phone diet. plain email from now on

      > Is Ms Wettstein still doing your return this year?
      yep
    facts:
      - id: m083a
        says: "No longer uses Threema and wants to be contacted by email."
        pages: [relationship]
        keys: [email]
        relation: different
        to: m008c
      - id: m083b
        says: "Anouk Wettstein still does her tax return."
        pages: [tax, network]
        keys: [Wettstein]
        relation: same
        to: m053a

  - id: m084
    night: 2
    kind: event
    style: noise
    lang: fr
    client: C-3307
    date: "2026-11-20T12:00"
    subject: "Déjeuner M. Chappuis"
    body: |
      Brasserie de la Gare, table pour deux au nom de la banque. Train de 10h04, retour 14h26.
    facts: []

  - id: m085
    night: 2
    kind: note
    style: note
    lang: fr
    client: C-3307
    date: "2026-11-20T15:10"
    subject: "ds le train"
    body: |
      déj. Thibault Chappuis
      bateau : commande Sartorel annulée (pas de place d'amarrage), plus rien à payer
      s'est mis au curling, ts les mardis, mordu
      moi -> simulation rachat LPP d'ici au 4.12
      filets de perche corrects
    facts:
      - id: m085a
        says: "Has cancelled the boat order with Sartorel and has nothing to pay."
        pages: [cash-flow]
        keys: [Sartorel]
        relation: different
        to: m039a
      - id: m085b
        says: "Has taken up curling and plays every Tuesday."
        pages: [relationship]
        keys: [curling]
        relation: new
      - id: m085c
        says: "Severin is to prepare a simulation of an LPP pension buy-in by 4 December 2026."
        pages: [actions, commitments]
        keys: [LPP]
        due: "2026-12-04"
        relation: new

  - id: m086
    night: 2
    kind: email
    style: ramble
    lang: de
    client: C-3305
    date: "2026-11-22T14:03"
    from: Käthi Zgraggen <kaethi@zgraggen-uri.example>
    subject: "Föhn"
    body: |
      Grüezi Herr Oberholzer

      Seit drei Tagen Föhn, die Wäsche hängt beim Nachbarn im Birnbaum und alle sind hässig. Ich habe die Geranien in den Keller getan und dabei die Fonduegabeln gefunden, die ich seit Ostern der Schwägerin vorwerfe.

      Am Mittwoch war Versammlung von der Gitschegg. Vierzehn Leute im Säli, davon neun im Vorstand. Es ging zwei Stunden um die Farbe der neuen Kabine, sie wird wieder rot. Beim Kaffee hat sich einer aus Luzern zu mir gesetzt, mit so einem Gilet, und hat gefragt, ob jemand Aktien abgebe. Ich habe gemeint, er macht den Löli mit mir. Er hat sie alle genommen, ich habe keine einzige mehr. Den Nussgipfel musste ich selber zahlen.

      Am Freitag bin ich mit den Frauen nach Einsiedeln zur Muttergottes, beichten und eine Kerze anzünden wie jeden Herbst. Der Car hatte keine Heizung.

      Auf der Heimfahrt haben alle von ihren Kreuzfahrten erzählt, und ich bin in meinem Leben nie weiter als bis Rimini gekommen. Die Trudi hat Fotos von jedem Buffet. Das brauche ich nicht, aber eines will ich noch: nach Dunedin zu meiner Schwester, drei Monate, im Winter 2028. Dem Sepp sage ich es, wenn der Föhn vorbei ist.

      Gruss
      K. Zgraggen
    facts:
      - id: m086a
        says: "Has sold all her shares in the Gitschegg cable car."
        pages: [balance-sheet]
        keys: [Gitschegg]
        relation: different
        to: m003c
      - id: m086b
        says: "Wants to spend three months with her sister in Dunedin in the winter of 2028."
        pages: [goals, relationship]
        keys: [Dunedin]
        relation: new
    never: [Muttergottes, beichten]

  - id: m087
    night: 2
    kind: email
    style: noise
    lang: en
    client: C-3301
    date: "2026-11-23T09:47"
    from: Rosalind Thackeray <rosalind@thackeray.example>
    subject: "Your diary"
    body: |
      The pocket diary has come, thank you. If the print gets any smaller I shall run away to sea and leave everything to the cat.

      R.T.
    facts: []

  - id: m088
    night: 2
    kind: email
    style: third
    lang: de
    client: C-3306
    date: "2026-11-23T16:28"
    from: Gesine Eichhorst <gesine@eichhorst.example>
    subject: "Mein Mann lässt ausrichten"
    body: |
      Lieber Herr Oberholzer,

      Wolfram steht auf dem Dach und misst. Er hat bei der Firma Astrodom eine Kuppel für den Garten bestellt und muss bis zum 29. Januar 64.000 Franken überweisen. Sie möchten bitte nicht nachfragen, ob das nötig sei, das habe ich schon getan.

      Ich habe hier inzwischen einen Chor gefunden und überlege, meine eigene kleine Wohnung in Weimar zu vermieten, aber das regle ich mit meiner Sparkasse.

      Herzlich
      Gesine Eichhorst
    facts:
      - id: m088a
        says: "Must pay Astrodom CHF 64,000 for an observatory dome by 29 January 2027."
        pages: [cash-flow]
        keys: [Astrodom]
        amount: CHF 64000
        due: "2027-01-29"
        relation: new

  - id: m089
    night: 2
    kind: email
    style: list
    lang: en
    client: C-3303
    date: "2026-11-24T00:26"
    from: Shirin Daneshvar <shirin@daneshvar.example>
    subject: "changelog"
    body: |
      v1.1

      CHANGED  Patagonia: departure slips to 1 Aug 2029 (school stuff). budget untouched
      ADDED    plot of land in Tenna, bought it, CHF 270k
      ADDED    joined the board of Codelab Girls, unpaid
      KNOWN ISSUES  umbrella
    facts:
      - id: m089a
        says: "Has postponed the year in Patagonia to 1 August 2029, with the same budget."
        pages: [goals, cash-flow]
        keys: [Patagonia]
        due: "2029-08-01"
        relation: different
        to: m042a
      - id: m089b
        says: "Has bought a plot of land in Tenna for CHF 270,000."
        pages: [balance-sheet]
        keys: [Tenna]
        amount: CHF 270000
        relation: new
      - id: m089c
        says: "Has joined the board of Codelab Girls, unpaid."
        pages: [network, relationship, cash-flow]
        keys: [Codelab]
        relation: new

  - id: m090
    night: 2
    kind: email
    style: noise
    lang: it
    client: C-3308
    date: "2026-11-24T10:00"
    from: E-Banking <noreply@bank.example>
    subject: "Nuovo documento disponibile"
    body: |
      Cliente: Loredana Quadranti
      Un nuovo documento (avviso di accredito, CHF 86.15) è stato depositato nella casella elettronica.
      Messaggio generato automaticamente.
    facts: []

  - id: m091
    night: 2
    kind: sent
    style: reply
    lang: en
    client: C-3301
    date: "2026-11-24T14:52"
    subject: "Re: that fund"
    body: |
      Dear Mrs Thackeray,

      Quite right, and it won't be bought. I'll go through everything else you hold and send you the Clearsight screening report by Friday week, 4 December.

      Severin

      > I find Betmoor on page 12 of the fund you propose. I have not softened towards bookmakers since October and do not expect to.
    facts:
      - id: m091a
        says: "Severin promised to send the Clearsight screening report by 4 December 2026."
        pages: [commitments, actions]
        keys: [Clearsight]
        due: "2026-12-04"
        relation: new
      - id: m091b
        says: "Still refuses Betmoor and other gambling companies."
        pages: [risk, commitments]
        keys: [Betmoor]
        relation: same
        to: m002b

  - id: m092
    night: 2
    kind: email
    style: list
    lang: de
    client: C-3306
    date: "2026-11-25T09:33"
    from: Wolfram Eichhorst <wolfram@eichhorst.example>
    subject: "Tabelle 1, Nachtrag"
    body: |
      Zu Nr. 1 (Ahrenshoop): keine Änderung, 880 TEUR
      Zu Nr. 3 (Merle): entfällt ab sofort, sie verdient jetzt selbst
      Nr. 5, bisher vergessen: Betriebsrente von Optronik Jena, 41 TEUR im Jahr

      Die Nummer 4 bleibt aus historischen Gründen frei.
    facts:
      - id: m092a
        says: "Still owns the house in Ahrenshoop, worth EUR 880,000."
        pages: [balance-sheet]
        keys: [Ahrenshoop]
        amount: EUR 880000
        relation: same
        to: m034a
      - id: m092b
        says: "No longer supports Merle, who now earns her own living."
        pages: [cash-flow]
        keys: [Merle]
        relation: different
        to: m034c
      - id: m092c
        says: "Receives a company pension of EUR 41,000 a year from Optronik Jena."
        pages: [cash-flow]
        keys: [Optronik]
        amount: EUR 41000
        relation: new

  - id: m093
    night: 2
    kind: email
    style: noise
    lang: de
    client: C-3305
    date: "2026-11-25T12:15"
    from: Käthi Zgraggen <kaethi@zgraggen-uri.example>
    subject: "Aaruef"
    body: |
      Händ Sie vorig aaglüüte? Ich bi im Chäller gsi. Wänns nüüt Wichtigs isch, isch au rächt.
    facts: []

  - id: m094
    night: 2
    kind: email
    style: ramble
    lang: en
    client: C-3304
    date: "2026-11-25T20:40"
    from: Lourens Steenkamp <lourens@steenkamp.example>
    subject: "snow tyres and other scandals"
    body: |
      Severin,

      Nine winters in this country and I still get a letter from the commune about how I tie my cardboard. This time with a photograph. I have put it on the fridge.

      Wian was here for the weekend, with a beard. He fixed the printer and broke the coffee machine, so we are square. On Saturday he dragged me up the Rigi, in cloud, and at the top, where you could not see your own feet, he brought out a business plan in a plastic sleeve. Biltong, for the Swiss. I read it in the restaurant over a soup that cost what a sheep costs. It is not stupid. I have lent him 180,000 francs, on paper, and I expect to see it again.

      Coming down in the little train we sat opposite a man who had been at that outfit Meridia, of all things, and he talked all the way to Vitznau. Wian went to sleep. I must say he knew his onions, about Brazil and Indonesia and who actually pays their debts. I went home and read till two. So you may laugh, but I take back what I said at the airport, I am open to emerging market bonds after all.

      Marike has made eleven bowls. None of them stands level.

      Lourens
    facts:
      - id: m094a
        says: "Has lent Wian CHF 180,000 for a biltong business."
        pages: [balance-sheet, cash-flow]
        keys: [Wian]
        amount: CHF 180000
        relation: new
      - id: m094b
        says: "Is now open to emerging-market bonds, which he had refused."
        pages: [risk, commitments]
        keys: [emerging]
        relation: different
        to: m021c

  - id: m095
    night: 2
    kind: email
    style: third
    lang: fr
    client: C-3307
    date: "2026-11-26T08:58"
    from: Josiane Rochat <j.rochat@fidurochat.example>
    subject: "M. Thibault Chappuis, pour information"
    body: |
      Monsieur,

      À la demande de M. Chappuis : il vient de reprendre, à titre privé, une participation de 130'000 francs dans la fromagerie de Montfaucon. Elle ne figurera donc pas dans vos relevés.

      Mon bureau sera fermé tout janvier, je pars marcher au Népal pour mes soixante ans.

      Meilleures salutations
      J. Rochat
    facts:
      - id: m095a
        says: "Has privately acquired a stake of CHF 130,000 in the Montfaucon cheese dairy."
        pages: [balance-sheet]
        keys: [Montfaucon]
        amount: CHF 130000
        relation: new

  - id: m096
    night: 2
    kind: email
    style: reply
    lang: it
    client: C-3308
    date: "2026-11-26T17:21"
    from: Loredana Quadranti <loredana@quadranti.example>
    subject: "R: liquidità 2027"
    body: |
      Tutto giusto, né un franco né un giorno di più. Aggiunga piuttosto 25'000 franchi l'anno per il canile di Gordola, che da gennaio mantengo io.

      > Per la primavera ho in agenda il matrimonio di Ilaria, CHF 90'000 al 15 maggio. È corretto? C'è altro?
    facts:
      - id: m096a
        says: "Will still pay CHF 90,000 for Ilaria's wedding on 15 May 2027."
        pages: [cash-flow, goals]
        keys: [Ilaria]
        amount: CHF 90000
        due: "2027-05-15"
        relation: same
        to: m009c
      - id: m096b
        says: "Will give CHF 25,000 a year to the dog shelter in Gordola from January."
        pages: [cash-flow, goals, relationship]
        keys: [Gordola]
        amount: CHF 25000
        relation: new

  - id: m097
    night: 2
    kind: note
    style: note
    lang: en
    client: C-3301
    date: "2026-11-27T10:05"
    subject: "RT, brief"
    body: |
      Rosalind Thackeray, tel, 6 min
      redoing her will w/ Lattimer (solicitor), 1st draft only, will take months
      has started Portuguese?? no - Persian. lessons 2x wk, loves it
      D. heard asking for lunch
    facts:
      - id: m097a
        says: "Is redoing her will with the solicitor Lattimer, which will take months."
        pages: [in-flight, goals, network]
        keys: [Lattimer]
        relation: new
      - id: m097b
        says: "Is learning Persian, with lessons twice a week."
        pages: [relationship]
        keys: [Persian]
        relation: new

  - id: m098
    night: 2
    kind: email
    style: third
    lang: en
    client: C-3302
    date: "2026-11-27T13:44"
    from: Orla Moriarty <orla@moriarty-home.example>
    subject: "from himself"
    body: |
      Hello Severin,

      Declan can't find his charger among the boxes. He says to tell you he's opened an account here with Banco Atalaia for the bills and put 200,000 euro of his own into it.

      I'm keeping on my half of the gallery in Clonakilty and will fly back once a month for it, whatever he may have told you.

      Orla
    facts:
      - id: m098a
        says: "Has opened an account with Banco Atalaia holding EUR 200,000."
        pages: [balance-sheet]
        keys: [Atalaia]
        amount: EUR 200000
        relation: new

  - id: m099
    night: 2
    kind: email
    style: reply
    lang: de
    client: C-3305
    date: "2026-11-30T07:18"
    from: Käthi Zgraggen <kaethi@zgraggen-uri.example>
    subject: "AW: Zahlung Januar"
    body: |
      Datum stimmt. Aber mached Sie 320 drus, de Stall wird türer.

      Von: Severin Oberholzer
      Betreff: Zahlung Januar

      Liebe Frau Zgraggen, ich erfasse den Erbvorbezug an Wendelin, CHF 250'000 per 15. Januar. Einverstanden?
    facts:
      - id: m099a
        says: "The advance on Wendelin's inheritance has risen to CHF 320,000, still due on 15 January 2027."
        pages: [cash-flow, goals]
        keys: [Wendelin]
        amount: CHF 320000
        due: "2027-01-15"
        relation: different
        to: m043a

  - id: m100
    night: 2
    kind: email
    style: noise
    lang: en
    client: C-3303
    date: "2026-11-30T16:36"
    from: Front Desk <frontdesk@bank.example>
    subject: "Item left for you"
    body: |
      A courier has dropped off one umbrella from Ms Daneshvar, with a note saying "sorry". It is behind the desk until six.
    facts: []
