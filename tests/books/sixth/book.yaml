# Model-written and model-labelled. All people, firms and addresses are invented.
advisor: {username: nathalie, name: Nathalie Zbinden, email: nathalie.zbinden@bank.example}
clients:
  - id: C-6001
    name: Gwendolyn Ashby
    email: g.ashby@halcyon-re.example
    tax_residence: Switzerland
    household: [{name: Femi Okoro, role: spouse, email: femi@okoro-ashby.example}, {name: Tobias Okoro, role: son}]
  - id: C-6002
    name: Callum Strachan
    email: callum@strachan-marine.example
    tax_residence: Switzerland
    household: [{name: Inés Valdivia, role: partner, email: ines@valdivia.example}, {name: Morag Strachan, role: daughter}]
  - id: C-6003
    name: Mei-Lin Tsao
    email: meilin@tsao-office.example
    tax_residence: Singapore
    household: [{name: Audrey Tsao, role: daughter}, {name: Winston Tsao, role: son}]
  - id: C-6004
    name: Desmond Quill
    email: desmond@quillwrites.example
    tax_residence: Switzerland
    household: [{name: Rafael Pinto, role: spouse, email: rafael@pintoquill.example}]
  - id: C-6005
    name: Teodora Vasilescu
    email: teo@vasilescu.example
    tax_residence: Monaco
    household: [{name: Ilinca Vasilescu, role: mother}]
  - id: C-6006
    name: Henrik Aalbers
    email: h.aalbers@polderpost.example
    tax_residence: Netherlands
    household: [{name: Marijke Aalbers, role: spouse, email: marijke@polderpost.example}, {name: Joost Aalbers, role: son}]
  - id: C-6007
    name: Ueli Gfeller
    email: ueli@gfeller-affinage.example
    tax_residence: Switzerland
    household: [{name: Vreni Gfeller, role: spouse, email: vreni@gfeller-affinage.example}, {name: Matthias Gfeller, role: son}, {name: Barbara Gfeller, role: daughter}]
  - id: C-6008
    name: Franziska Oberholzer
    email: f.oberholzer@hebetech-ost.example
    tax_residence: Switzerland
    household: [{name: Gion Caduff, role: partner}, {name: Seraina Oberholzer, role: daughter}]
  - id: C-6009
    name: Cornelia Gfeller
    email: cornelia.gfeller@rheinknie-ip.example
    tax_residence: Switzerland
    household: []
  - id: C-6010
    name: Gaspard Voumard
    email: gaspard@cadrans-voumard.example
    tax_residence: Switzerland
    household: [{name: Josiane Voumard, role: spouse, email: josiane@juramail.example}, {name: Bastien Voumard, role: son}]
  - id: C-6011
    name: Maëlle Dufresne
    email: maelle@atelier-sillage.example
    tax_residence: Switzerland
    household: [{name: Ousmane Sarr, role: spouse}, {name: Aïda Sarr, role: daughter}]
  - id: C-6012
    name: Ornella Pedrazzini
    email: ornella@graniti-pedrazzini.example
    tax_residence: Switzerland
    household: [{name: Fulvio Pedrazzini, role: spouse, email: fulvio@vallemail.example}, {name: Elia Pedrazzini, role: son}]
items:
  - id: m001
    night: 1
    kind: email
    lang: en
    client: C-6001
    date: "2026-10-01T06:55"
    from: Gwendolyn Ashby <g.ashby@halcyon-re.example>
    subject: The blanks on your form
    body: |
      Nathalie,

      Your form wouldn't let me type in the boxes, so you're getting prose.

      Under "other property" put the condo in Bermuda, which I never got round to selling after my posting. Call it USD 1.35m. Under "expected inflows", my deferred bonus of CHF 720,000 is released on 26 February 2027.

      I was charmed that there's a box for pastimes. I keep bees, six hives behind the garage, and will talk about them until stopped.

      Gwen

      Gwendolyn Ashby, Halcyon Re
      Nothing in this e-mail constitutes confirmation of cover.
    facts:
      - {id: m001a, pages: [balance-sheet], keys: [Bermuda], amount: USD 1350000, relation: new}
      - {id: m001b, pages: [cash-flow], keys: [bonus], amount: CHF 720000, due: "2027-02-26", relation: new}
      - {id: m001c, pages: [relationship], keys: [bees], relation: new}
  - id: m002
    night: 1
    kind: email
    lang: de
    client: C-6007
    date: "2026-10-01T12:31"
    from: Ueli Gfeller <ueli@gfeller-affinage.example>
    subject: Es wird eng bei uns
    body: |
      Grüessech Frau Zbinden

      Wir wissen bald nicht mehr, wohin mit den Laiben. Darum kaufe ich privat den alten Armeestollen in Trubschachen und mache einen Reifekeller daraus. Der Preis von Fr. 1'250'000.- ist am 30. April 2027 fällig.

      Wenn Sie Zahlen aus der Steuererklärung brauchen, fragen Sie nicht mich, sondern Käthi Wüthrich, sie ist meine Steuerberaterin. Der Nebel hockt übrigens seit drei Tagen im Tal, seien Sie froh, sind Sie in der Stadt.

      Gruss
      U. Gfeller
    facts:
      - {id: m002a, pages: [cash-flow, goals, in-flight, balance-sheet], keys: [Trubschachen], amount: CHF 1250000, due: "2027-04-30", relation: new}
      - {id: m002b, pages: [tax, network], keys: [Wüthrich], relation: new}
  - id: m003
    night: 1
    kind: email
    lang: en
    client: null
    date: "2026-10-02T07:00"
    from: Gavel and Plinth <previews@gavelplinth.example>
    subject: Highlights from our December design sale
    body: |
      Dear collector,

      A walnut desk from a Milanese townhouse leads the sale, with an estimate of EUR 180,000. "I have owned it for forty years and I want it to go to someone who will spill ink on it," says the consignor. Absentee bids close on 4 December.

      Browse all 214 lots online. To stop these previews, change your settings.
    facts: []
  - id: m004
    night: 1
    kind: transcript
    lang: en
    client: C-6002
    date: "2026-10-02T10:00"
    subject: Profile update with Callum Strachan
    body: |
      Nathalie Zbinden: The recording's on. Milk?
      Callum Strachan: Black, ta. Is this the bit where I prove I'm not a pirate?
      Nathalie Zbinden: More or less.
      Callum Strachan: Right. Twenty-two years broking tankers, ended up owning a third of Kittiwake Chartering, and the Greeks bought us out. I walked away with fourteen million dollars. That's the whole story.
      Nathalie Zbinden: And not all of that came to us.
      Callum Strachan: No, there's a bond account in Guernsey. Two point two million, sterling.
      Nathalie Zbinden: Any sectors you'd rather we left alone?
      Callum Strachan: Airlines. I've watched cleverer men than me lose their shirts. Not one share, I don't care how cheap.
      Nathalie Zbinden: You've a broom in the back of your car, I noticed.
      Callum Strachan: Aye, well, curling. I skip a team on Wednesday nights, have done for years.
    facts:
      - {id: m004a, pages: [sow], keys: [Kittiwake], amount: USD 14000000, relation: new}
      - {id: m004b, pages: [balance-sheet], keys: [Guernsey], amount: GBP 2200000, relation: new}
      - {id: m004c, pages: [risk], keys: [Airlines], relation: new}
      - {id: m004d, pages: [relationship], keys: [curling], relation: new}
  - id: m005
    night: 1
    kind: email
    lang: fr
    client: C-6010
    date: "2026-10-02T16:18"
    from: Gaspard Voumard <gaspard@cadrans-voumard.example>
    subject: Deux chiffres pour votre dossier
    body: |
      Bonjour Madame Zbinden,

      J'ai retrouvé le classeur, il calait une étagère. Mon immeuble locatif de Tramelan figure dans la dernière expertise pour 2,9 millions de francs. Quant à l'atelier, ma décision est prise : je remets les clés à Bastien le 1er juillet 2028, pas un jour plus tard.

      Un concurrent aurait refusé douze millions d'un groupe français, à ce qu'écrit le journal. Grand bien lui fasse.

      Bonnes salutations du Jura,
      G. Voumard
    facts:
      - {id: m005a, pages: [balance-sheet], keys: [Tramelan], amount: CHF 2900000, relation: new}
      - {id: m005b, pages: [goals, cash-flow], keys: [Bastien], due: "2028-07-01", relation: new}
  - id: m006
    night: 1
    kind: email
    lang: en
    client: C-6003
    date: "2026-10-05T04:12"
    from: Mei-Lin Tsao <meilin@tsao-office.example>
    subject: Instructions going forward
    body: |
      Dear Ms Zbinden,

      Three points.

      1. I will not hold casino operators. My father would not have, and neither will I.
      2. I have pledged SGD 3 million to Tanglin Polytechnic for a teaching laboratory. It is to be paid on 15 April 2027.
      3. Please send my reports on paper, by courier. I annotate them with a pencil and I cannot do that on your portal.

      Yours sincerely,
      Mei-Lin Tsao
    facts:
      - {id: m006a, pages: [risk], keys: [casino], relation: new}
      - {id: m006b, pages: [cash-flow, goals], keys: [Tanglin], amount: SGD 3000000, due: "2027-04-15", relation: new}
      - {id: m006c, pages: [relationship], keys: [paper], relation: new}
  - id: m007
    night: 1
    kind: note
    lang: de
    client: C-6008
    date: "2026-10-05T11:45"
    subject: Besuch auf dem Werkhof
    body: |
      Franziska Oberholzer in Gossau besucht, Rundgang mit Helm. Das Vermögen stammt aus der Kranvermietung Hebetech, die sie 1998 mit einem einzigen Occasionskran gegründet hat. Sie bezieht jährlich eine Dividende von CHF 600'000.

      Bei der Säntisbank liegt noch ein Depot von 3,4 Mio. Franken. Von Barrier Reverse Convertibles will sie nie mehr etwas hören, damit hat sie sich einmal die Finger verbrannt.

      Rückfahrt mit 40 Minuten Stau.
    facts:
      - {id: m007a, pages: [sow], keys: [Hebetech], relation: new}
      - {id: m007b, pages: [cash-flow], keys: [Dividende], amount: CHF 600000, relation: new}
      - {id: m007c, pages: [balance-sheet], keys: [Säntisbank], amount: CHF 3400000, relation: new}
      - {id: m007d, pages: [risk], keys: [Convertibles], relation: new}
  - id: m008
    night: 1
    kind: email
    lang: it
    client: C-6012
    date: "2026-10-05T18:40"
    from: Ornella Pedrazzini <ornella@graniti-pedrazzini.example>
    subject: Novità dalla valle
    body: |
      Cara signora Zbinden,

      le scrivo con la polvere ancora sulle scarpe. Ho trovato l'accordo per cedere il mio terreno di Riazzino: incasserò 2,1 milioni di franchi il 29 gennaio 2027.

      Nel suo elenco manca poi il rustico di Foroglio, che è intestato a me e vale sui 480'000 franchi. Non ci arriva nemmeno la corrente, ma provi a dirlo ai turisti che lo fotografano.

      Un caro saluto
      Ornella Pedrazzini
    facts:
      - {id: m008a, pages: [cash-flow, in-flight, balance-sheet, commercial], keys: [Riazzino], amount: CHF 2100000, due: "2027-01-29", relation: new}
      - {id: m008b, pages: [balance-sheet], keys: [Foroglio], amount: CHF 480000, relation: new}
  - id: m009
    night: 1
    kind: email
    lang: en
    client: C-6004
    date: "2026-10-06T01:27"
    from: Desmond Quill <desmond@quillwrites.example>
    subject: A corpse and a cheque
    body: |
      My dear Nathalie,

      Chapter nineteen has a banker in it, found face down in a fondue. No relation.

      To business. Lanternfish Pictures have bought the screen rights to my Inspector books and will pay me £450,000 on 18 January. Meanwhile the backlist plods on, bringing in royalties of roughly £210,000 a year.

      Forgive the hour. My tinnitus is unbearable at night and the consultant says nothing can be done.

      Ever yours,
      Desmond
    facts:
      - {id: m009a, pages: [cash-flow, commercial, in-flight], keys: [Lanternfish], amount: GBP 450000, due: "2027-01-18", relation: new}
      - {id: m009b, pages: [cash-flow, sow], keys: [royalties], amount: GBP 210000, relation: new}
    never: [tinnitus]
  - id: m010
    night: 1
    kind: teams
    lang: en
    client: C-6005
    date: "2026-10-06T09:50"
    from: Lorenz Imboden <lorenz.imboden@bank.example>
    subject: Call while you were out
    body: |
      Teodora Vasilescu rang, I picked up. She's going to move EUR 2.5m over to us from Banque Larvotto by 11 December. Also she says pls no more voicemails, she never listens to them. Btw have you got my stapler
    facts:
      - {id: m010a, pages: [commercial, in-flight, cash-flow, balance-sheet], keys: [Larvotto], amount: EUR 2500000, due: "2026-12-11", relation: new}
      - {id: m010b, pages: [relationship], keys: [voicemails], relation: new}
  - id: m011
    night: 1
    kind: email
    lang: fr
    client: C-6011
    date: "2026-10-06T13:05"
    from: Maëlle Dufresne <maelle@atelier-sillage.example>
    subject: Je me lance
    body: |
      Chère Nathalie,

      Vous m'aviez dit de vous prévenir avant de faire une folie, alors voilà : je vais acheter un champ de jasmin à Plascassier, et j'y consacrerai 900 000 euros. Ousmane a levé les yeux au ciel, ce qui chez lui vaut approbation.

      Autre chose, en feuilletant mon relevé : je refuse d'être actionnaire de groupes qui pratiquent les tests sur les animaux. Merci d'en faire une règle.

      Bien à vous,
      Maëlle
    facts:
      - {id: m011a, pages: [goals, cash-flow, in-flight], keys: [Plascassier], amount: EUR 900000, relation: new}
      - {id: m011b, pages: [risk], keys: [animaux], relation: new}
  - id: m012
    night: 1
    kind: note
    lang: en
    client: C-6006
    date: "2026-10-07T12:20"
    subject: Coffee with Henrik Aalbers
    body: |
      Henrik Aalbers stopped in between trains. Money comes from three generations of tulip exporting; he sold the firm in 2016 for EUR 19m. Has lent Joost EUR 750k for a brewery, repayable 31 December 2028.

      Had our tariff with him, underlined in red. Regards the custody fee as far too high and compares it with other banks every year. Left with two of our biscuits in his pocket.
    facts:
      - {id: m012a, pages: [sow], keys: [tulip], amount: EUR 19000000, relation: new}
      - {id: m012b, pages: [balance-sheet, cash-flow], keys: [Joost], amount: EUR 750000, due: "2028-12-31", relation: new}
      - {id: m012c, pages: [risk, commercial], keys: [custody], relation: new}
  - id: m013
    night: 1
    kind: email
    lang: de
    client: C-6009
    date: "2026-10-07T20:14"
    from: Cornelia Gfeller <cornelia.gfeller@rheinknie-ip.example>
    subject: Planung 2027
    body: |
      Sehr geehrte Frau Zbinden

      Der guten Ordnung halber: Ich scheide per 30. Juni 2027 als Partnerin bei Rheinknie Patentanwälte aus. Ferner beabsichtige ich, der Papiermühle Sankt Alban testamentarisch CHF 400'000 zu vermachen.

      Besprechungen bitte ausschliesslich am Freitag; an den übrigen Tagen gehöre ich den Fristen.

      Mit freundlichen Grüssen
      Dr. Cornelia Gfeller

      Diese Nachricht kann dem Berufsgeheimnis unterliegen.
    facts:
      - {id: m013a, pages: [cash-flow, goals], keys: [Rheinknie], due: "2027-06-30", relation: new}
      - {id: m013b, pages: [goals], keys: [Papiermühle], amount: CHF 400000, relation: new}
      - {id: m013c, pages: [relationship], keys: [Freitag], relation: new}
  - id: m014
    night: 1
    kind: sent
    lang: en
    client: C-6001
    date: "2026-10-08T08:35"
    subject: "Re: The blanks on your form"
    body: |
      Dear Gwen,

      Prose is fine, and I have told IT about the boxes.

      Having gone through everything, I recommend that you halve your holding of Halcyon shares: too much already depends on that one company. Separately, I'll get a pension buy-in calculation to you by 23 October.

      Warm regards,
      Nathalie
    facts:
      - {id: m014a, pages: [commitments], keys: [Halcyon], relation: new}
      - {id: m014b, pages: [commitments, actions], keys: [pension], due: "2026-10-23", relation: new}
  - id: m015
    night: 1
    kind: event
    lang: de
    client: C-6007
    date: "2026-10-08T11:30"
    subject: Zmittag mit Ueli Gfeller
    body: |
      Gasthof Bären, Tisch auf Zbinden. Parkplätze hinter dem Haus.
      Nachtrag: Herr Gfeller ist leidenschaftlicher Hornusser und steht im Sommer jedes Wochenende auf dem Ries. Er will Barbara einen Erbvorbezug von CHF 500'000 ausrichten.
    facts:
      - {id: m015a, pages: [relationship], keys: [Hornusser], relation: new}
      - {id: m015b, pages: [goals, cash-flow], keys: [Barbara], amount: CHF 500000, relation: new}
  - id: m016
    night: 1
    kind: teams
    lang: de
    client: null
    date: "2026-10-08T15:02"
    from: Jasmin Roduner <jasmin.roduner@bank.example>
    subject: Drucker 3. Stock
    body: |
      Der grosse Drucker ist bis Dienstag ausser Betrieb. Und wer noch Spesen vom September hat: bitte bis 15. Oktober erfassen, ab CHF 200 mit Beleg. Merci!
    facts: []
  - id: m017
    night: 1
    kind: transcript
    lang: en
    client: C-6005
    date: "2026-10-09T15:00"
    subject: Video call, Teodora Vasilescu
    body: |
      Teodora Vasilescu: Sorry, it's loud, I'm at the gate. We have ten minutes maybe.
      Nathalie Zbinden: Then quickly. Our file just says "sport".
      Teodora Vasilescu: Ha. Okay, so everything I have is from tennis, twelve years on the tour, prize money and sponsors.
      Nathalie Zbinden: And what is it for, now?
      Teodora Vasilescu: An academy for kids, in Cluj. I want to open on the first of September 2028 and I put in, um, one point eight million euros.
      Nathalie Zbinden: Who else should I know on your side?
      Teodora Vasilescu: Radu Moraru. He's my agent since I was sixteen, I don't sign anything before he reads it.
      Nathalie Zbinden: If someone offered you, say, a vineyard tomorrow?
      Teodora Vasilescu: Who is offering? No idea. Oh, they're boarding, bye, bye.
    facts:
      - {id: m017a, pages: [sow], keys: [tennis], relation: new}
      - {id: m017b, pages: [goals, cash-flow], keys: [Cluj], amount: EUR 1800000, due: "2028-09-01", relation: new}
      - {id: m017c, pages: [network], keys: [Moraru], relation: new}
  - id: m018
    night: 1
    kind: sent
    lang: fr
    client: C-6010
    date: "2026-10-09T17:10"
    subject: Suite à votre message
    body: |
      Cher Monsieur,

      Merci pour ces précisions. Avant toute transmission, je vous conseille de conclure un pacte successoral avec votre famille. De mon côté, je m'engage à vous remettre une estimation de l'entreprise d'ici au 13 novembre.

      J'espère que l'étagère tient toujours.

      Meilleures salutations,
      Nathalie Zbinden
    facts:
      - {id: m018a, pages: [commitments], keys: [pacte], relation: new}
      - {id: m018b, pages: [commitments, actions], keys: [estimation], due: "2026-11-13", relation: new}
  - id: m019
    night: 1
    kind: email
    lang: en
    client: C-6002
    date: "2026-10-12T08:03"
    from: Callum Strachan <callum@strachan-marine.example>
    subject: boat
    body: |
      Nathalie - before you see it on the statement and faint. I've ordered a ketch from a yard in Makkum. Last instalment is €640k, due 12 March next year.

      Also passed your number to Dimitri Kallergis, who I used to share a desk with. He's looking for a bank and will ring you.

      C
    facts:
      - {id: m019a, pages: [cash-flow, goals, in-flight], keys: [ketch], amount: EUR 640000, due: "2027-03-12", relation: new}
      - {id: m019b, pages: [referrals, network], keys: [Kallergis], relation: new}
  - id: m020
    night: 1
    kind: transcript
    lang: it
    client: C-6012
    date: "2026-10-12T10:30"
    subject: Colloquio con Ornella Pedrazzini
    body: |
      Nathalie Zbinden: Ha trovato posteggio?
      Ornella Pedrazzini: Al terzo giro. Allora, cosa le serve?
      Nathalie Zbinden: L'origine del patrimonio, in due parole.
      Ornella Pedrazzini: Ne basta una: granito. Viene tutto dalle cave di granito che ha aperto mio nonno e che mando avanti io.
      Nathalie Zbinden: E negli investimenti, che cosa la fa stare tranquilla?
      Ornella Pedrazzini: L'oro. Mi piace l'oro fisico, ne voglio sempre una parte in portafoglio.
      Nathalie Zbinden: Per le imposte a chi mi rivolgo?
      Ornella Pedrazzini: Alla Marisa Tognola, è lei la mia fiscalista. Mi scusi se continuo a muovermi, ma con questa sciatalgia non riesco a stare seduta.
      Nathalie Zbinden: Si figuri, abbiamo finito.
    facts:
      - {id: m020a, pages: [sow], keys: [granito], relation: new}
      - {id: m020b, pages: [risk], keys: [oro], relation: new}
      - {id: m020c, pages: [tax, network], keys: [Tognola], relation: new}
    never: [sciatalgia]
  - id: m021
    night: 1
    kind: email
    lang: en
    client: C-6003
    date: "2026-10-13T03:00"
    from: Mei-Lin Tsao <meilin@tsao-office.example>
    subject: "Automatic reply: Quarterly statement"
    body: |
      Thank you for your message. This mailbox is not being read today and your e-mail has not been forwarded. Deliveries may be left with the front desk on level 12.
    facts: []
  - id: m022
    night: 1
    kind: email
    lang: de
    client: C-6008
    date: "2026-10-13T06:20"
    from: Franziska Oberholzer <f.oberholzer@hebetech-ost.example>
    subject: Noch etwas
    body: |
      Guten Morgen Frau Zbinden

      Habe ich beim Rundgang vergessen: Die Festhypothek auf meinem Haus in Teufen, 1,1 Mio. Franken, läuft am 31. März 2027 aus. Ich zahle sie dann ganz zurück.

      Den Nachweis über mein Freizügigkeitskonto schicke ich Ihnen bis Ende dieses Monats.

      Ihr Schirm steht noch bei uns am Empfang.

      F. Oberholzer
    facts:
      - {id: m022a, pages: [cash-flow, balance-sheet, goals], keys: [Teufen], amount: CHF 1100000, due: "2027-03-31", relation: new}
      - {id: m022b, pages: [actions, commitments], keys: [Freizügigkeitskonto], due: "2026-10-31", relation: new}
  - id: m023
    night: 1
    kind: email
    lang: en
    client: C-6004
    date: "2026-10-13T14:44"
    from: Rafael Pinto <rafael@pintoquill.example>
    subject: Answering for Desmond, who won't
    body: |
      Hello Nathalie,

      He has had your questions under a teapot for two weeks, so I am taking over. Desmond owns the cottage in Kinsale outright and it was valued in May at 680,000 euros. His tax accountant is Bronagh Devlin.

      And since you kindly asked about Christmas: if the bank sends anything, he adores marmalade, the more bitter the better.

      Abraço,
      Rafael
    facts:
      - {id: m023a, pages: [balance-sheet], keys: [Kinsale], amount: EUR 680000, relation: new}
      - {id: m023b, pages: [tax, network], keys: [Devlin], relation: new}
      - {id: m023c, pages: [relationship], keys: [marmalade], relation: new}
  - id: m024
    night: 1
    kind: note
    lang: fr
    client: C-6011
    date: "2026-10-14T16:00"
    subject: Passage à l'atelier
    body: |
      Vu Maëlle Dufresne à son atelier, ressortie en sentant le vétiver. Sa licence avec la maison Orsanne lui rapporte CHF 340'000 par an. Elle détient une assurance-vie au Luxembourg de 1,2 million d'euros.

      Trouve le mandat trop prudent et me l'a dit sans détour. M'a aussi glissé que son ancien associé aurait une maîtresse à Annecy et que sa femme ne se doute de rien.
    facts:
      - {id: m024a, pages: [cash-flow, sow], keys: [Orsanne], amount: CHF 340000, relation: new}
      - {id: m024b, pages: [balance-sheet], keys: [Luxembourg], amount: EUR 1200000, relation: new}
      - {id: m024c, pages: [mandate, risk, commercial], keys: [mandat], relation: new}
    never: [maîtresse]
  - id: m025
    night: 1
    kind: email
    lang: en
    client: C-6006
    date: "2026-10-15T09:09"
    from: Henrik Aalbers <h.aalbers@polderpost.example>
    subject: Two matters
    body: |
      Dear Mrs Zbinden,

      I am direct, you know this. Our chalet in Bettmeralp we shall keep, it is worth CHF 1.6 million and I do not want to hear again about selling.

      Secondly, my claim for Swiss withholding tax is now lying in Bern since February and is still open. It concerns CHF 86,000. In Holland a dike is built faster.

      With friendly greetings,
      H. Aalbers
    facts:
      - {id: m025a, pages: [balance-sheet, goals], keys: [Bettmeralp], amount: CHF 1600000, relation: new}
      - {id: m025b, pages: [in-flight, tax], keys: [withholding], amount: CHF 86000, relation: new}
  - id: m026
    night: 1
    kind: transcript
    lang: de
    client: C-6009
    date: "2026-10-16T09:00"
    subject: Telefonat Cornelia Gfeller
    body: |
      Cornelia Gfeller: Gfeller.
      Nathalie Zbinden: Zbinden, guten Morgen. Passt es gerade?
      Cornelia Gfeller: Eine Viertelstunde. Sie wollten wissen, was ausserhalb liegt. Da ist eigentlich nur meine Sammlung japanischer Holzschnitte, die ist, äh, dreihundertzwanzigtausend Franken wert.
      Nathalie Zbinden: Und bei den Anlagen, gibt es etwas, das Sie nicht möchten?
      Cornelia Gfeller: Schwellenländer. Da fehlt mir die Rechtssicherheit, das lassen Sie bitte ganz weg.
      Nathalie Zbinden: Notiert. Dann stelle ich Ihnen bis zum 6. November einen Entnahmeplan zusammen.
      Cornelia Gfeller: Gut. Auf Wiederhören.
    facts:
      - {id: m026a, pages: [balance-sheet, relationship], keys: [Holzschnitte], amount: CHF 320000, relation: new}
      - {id: m026b, pages: [risk], keys: [Schwellenländer], relation: new}
      - {id: m026c, pages: [commitments, actions], keys: [Entnahmeplan], due: "2026-11-06", relation: new}
  - id: m027
    night: 1
    kind: event
    lang: en
    client: C-6001
    date: "2026-10-16T12:15"
    subject: Gwendolyn Ashby, signature
    body: |
      Room Pilatus, 20 minutes. Reception to print a visitor badge. Bring the blue folder and a pen that works.
    facts: []
  - id: m028
    night: 1
    kind: sent
    lang: it
    client: C-6012
    date: "2026-10-16T15:25"
    subject: Dopo il nostro incontro
    body: |
      Gentile signora Pedrazzini,

      grazie di essere scesa fino in città. Le farò avere un'offerta per il leasing dell'escavatore entro il 30 ottobre. Le raccomando inoltre di firmare una procura bancaria a favore di Elia, così non dipende tutto dalla sua firma.

      Con i migliori saluti
      Nathalie Zbinden
    facts:
      - {id: m028a, pages: [commitments, actions], keys: [leasing], due: "2026-10-30", relation: new}
      - {id: m028b, pages: [commitments], keys: [procura], relation: new}
  - id: m029
    night: 1
    kind: note
    lang: en
    client: C-6003
    date: "2026-10-19T10:40"
    subject: Mei-Lin Tsao in Zurich
    body: |
      Ninety minutes with Mei-Lin Tsao at her hotel. Confirmed for the file that the fortune derives from patents on contact lenses, licensed since the nineties. She owns a shophouse in Katong worth SGD 7.8m. Pays Audrey an allowance of USD 120,000 a year.

      Spoke at length about her Buddhist practice and the teacher she follows. Tea went cold.
    facts:
      - {id: m029a, pages: [sow], keys: [patents], relation: new}
      - {id: m029b, pages: [balance-sheet], keys: [Katong], amount: SGD 7800000, relation: new}
      - {id: m029c, pages: [cash-flow], keys: [Audrey], amount: USD 120000, relation: new}
    never: [Buddhist]
  - id: m030
    night: 1
    kind: email
    lang: de
    client: C-6007
    date: "2026-10-19T19:48"
    from: Vreni Gfeller <vreni@gfeller-affinage.example>
    subject: Nachtrag von uns
    body: |
      Liebe Frau Zbinden

      Ueli lässt ausrichten, dass ihm auch noch der Wald im Eriz gehört, geschätzt auf 270'000 Franken. Und er will auf keinen Fall Fonds, die mit Agrarrohstoffen spekulieren.

      Schreiben würde er ja selber, aber er hat seit letzter Woche eine Gürtelrose und ist kaum auszuhalten.

      Liebe Grüsse
      Vreni Gfeller
    facts:
      - {id: m030a, pages: [balance-sheet], keys: [Eriz], amount: CHF 270000, relation: new}
      - {id: m030b, pages: [risk], keys: [Agrarrohstoffen], relation: new}
    never: [Gürtelrose]
  - id: m031
    night: 1
    kind: email
    lang: en
    client: null
    date: "2026-10-20T08:00"
    from: Learning Office <learning@bank.example>
    subject: Cross-border refresher now open
    body: |
      Dear colleagues,

      All front staff must finish the refresher by 27 November. This year's case study follows a fictitious Mr Sample, who says "I am moving to Spain and I want to take CHF 5 million with me". Allow 45 minutes. The pass mark is 80 per cent.

      Learning Office
    facts: []
  - id: m032
    night: 1
    kind: transcript
    lang: fr
    client: C-6010
    date: "2026-10-20T14:30"
    subject: Entretien avec Gaspard Voumard
    body: |
      Nathalie Zbinden: Vous êtes venu en train ?
      Gaspard Voumard: Deux changements, oui. Bon. Qu'est-ce que vous voulez savoir ?
      Nathalie Zbinden: Ce que coûte votre train de vie, pour commencer.
      Gaspard Voumard: Nos dépenses, c'est cent huitante mille francs par année, tout compris.
      Nathalie Zbinden: Et le risque de change, vous le vivez comment ?
      Gaspard Voumard: Mal. Je ne veux rien en dollars dans mon portefeuille, j'en subis déjà assez à l'usine.
      Nathalie Zbinden: Et quand vous n'êtes pas à l'usine ?
      Gaspard Voumard: Les champignons. Je cours les bois pour les champignons dès que je peux, et non, je ne vous dirai pas où.
    facts:
      - {id: m032a, pages: [cash-flow], keys: [dépenses], amount: CHF 180000, relation: new}
      - {id: m032b, pages: [risk], keys: [dollars], relation: new}
      - {id: m032c, pages: [relationship], keys: [champignons], relation: new}
  - id: m033
    night: 1
    kind: email
    lang: en
    client: C-6001
    date: "2026-10-21T22:05"
    from: Gwendolyn Ashby <g.ashby@halcyon-re.example>
    subject: School
    body: |
      Nathalie,

      Tobias got his place at Fernleigh College. We'll be paying CHF 94,000 a year for the privilege, so do build that in. He is mainly excited about the canteen.

      While I have you: catastrophe bonds are off limits for my own money. I stare at hurricanes all day as it is.

      G.

      > Dear Gwen, the signed copy is in the post to you. The CHF 45 registration charge has been waived.
    facts:
      - {id: m033a, pages: [cash-flow], keys: [Fernleigh], amount: CHF 94000, relation: new}
      - {id: m033b, pages: [risk], keys: [catastrophe], relation: new}
  - id: m034
    night: 1
    kind: sent
    lang: en
    client: C-6002
    date: "2026-10-22T09:30"
    subject: "Re: boat"
    body: |
      Dear Callum,

      Still conscious, thank you. You hold dollars and will owe euros, so my advice is to fix the rate now with a currency forward. I have also promised myself, and hereby you, that you'll have three marine insurance quotes by next Thursday, the 29th.

      Best wishes,
      Nathalie
    facts:
      - {id: m034a, pages: [commitments], keys: [forward], relation: new}
      - {id: m034b, pages: [commitments, actions], keys: [insurance], due: "2026-10-29", relation: new}
  - id: m035
    night: 1
    kind: teams
    lang: de
    client: C-6008
    date: "2026-10-22T13:17"
    from: Jasmin Roduner <jasmin.roduner@bank.example>
    subject: Oberholzer
    body: |
      Franziska Oberholzer war am Telefon. Sie hat uns ihrem Lieferanten Hanspeter Zellweger empfohlen, er meldet sich direkt bei dir. Dann hat sie noch zehn Minuten erzählt, dass sie jetzt bei den Grünliberalen Mitglied ist.
    facts:
      - {id: m035a, pages: [referrals, network], keys: [Zellweger], relation: new}
    never: [Grünliberalen]
  - id: m036
    night: 1
    kind: email
    lang: en
    client: C-6005
    date: "2026-10-23T11:11"
    from: Teodora Vasilescu <teo@vasilescu.example>
    subject: forgot to say
    body: |
      hi Nathalie! two things I didn't get to at the airport. I do commentary for Baseline TV now, they pay me 260k euros a year. and I have an apartment in Mamaia, on the beach, worth around €390k

      my suitcase went to Oslo by the way. I did not
      T x
    facts:
      - {id: m036a, pages: [cash-flow], keys: [Baseline], amount: EUR 260000, relation: new}
      - {id: m036b, pages: [balance-sheet], keys: [Mamaia], amount: EUR 390000, relation: new}
  - id: m037
    night: 1
    kind: email
    lang: fr
    client: null
    date: "2026-10-23T12:00"
    from: Cercle des Gérants Romands <invitations@cercle-gerants.example>
    subject: Invitation à notre soirée d'automne
    body: |
      Madame, Monsieur,

      Notre invité racontera comment il a « tout vendu à 45 ans pour 30 millions, puis tout regretté ». Un apéritif dînatoire suivra. Participation : CHF 120, inscription jusqu'au 9 novembre.

      Pour ne plus recevoir nos invitations, répondez STOP.
    facts: []
  - id: m038
    night: 1
    kind: event
    lang: en
    client: C-6004
    date: "2026-10-26T16:00"
    subject: Tea with Desmond Quill, Montreux
    body: |
      At his flat, ring twice.
      Added afterwards: he panics when markets fall and wants to sell everything, by his own admission. Agreed that he will send me his publishing contract by 20 November.
    facts:
      - {id: m038a, pages: [risk], keys: [markets], relation: new}
      - {id: m038b, pages: [actions, commitments], keys: [contract], due: "2026-11-20", relation: new}
  - id: m039
    night: 1
    kind: email
    lang: it
    client: C-6012
    date: "2026-10-26T20:02"
    from: Fulvio Pedrazzini <fulvio@vallemail.example>
    subject: Busta arrivata
    body: |
      Buonasera signora Zbinden,

      Ornella mi prega di dirle che la busta è arrivata. Qui piove da sabato e il fiume fa un gran baccano. Grazie ancora e buona settimana.

      Fulvio
    facts: []
  - id: m040
    night: 1
    kind: email
    lang: en
    client: C-6006
    date: "2026-10-27T10:26"
    from: Marijke Aalbers <marijke@polderpost.example>
    subject: Our golden year
    body: |
      Dear Nathalie,

      Henrik will never tell you something nice by himself, so I do it. For our fiftieth anniversary he is taking the whole family to Patagonia. We leave on 6 February 2027 and he has reserved EUR 110,000 for it, with only a little sighing.

      He also said at breakfast that he is very satisfied with the mandate. Do not tell him I told you.

      Marijke
    facts:
      - {id: m040a, pages: [cash-flow, goals, relationship, balance-sheet], keys: [Patagonia], amount: EUR 110000, due: "2027-02-06", relation: new}
      - {id: m040b, pages: [mandate, commercial], keys: [mandate], relation: new}
  - id: m041
    night: 1
    kind: sent
    lang: de
    client: C-6009
    date: "2026-10-27T14:50"
    subject: Neue Zugangskarte
    body: |
      Sehr geehrte Frau Dr. Gfeller

      Besten Dank, Ihr Formular ist heute bei uns eingetroffen. Im Anhang finden Sie die Kopie für Ihre Akten. Sie brauchen nichts weiter zu unternehmen.

      Freundliche Grüsse
      Nathalie Zbinden
    facts: []
  - id: m042
    night: 1
    kind: email
    lang: fr
    client: C-6011
    date: "2026-10-28T08:47"
    from: Maëlle Dufresne <maelle@atelier-sillage.example>
    subject: Procès et agenda
    body: |
      Chère Nathalie,

      Vous verrez passer des honoraires d'avocat : j'ai attaqué Aromatis, qui a copié une de mes formules, et la procédure est en cours. L'audience est fixée au 9 mars 2027.

      Pour nos rendez-vous, je préfère désormais la visioconférence. Traverser Genève me coûte une demi-journée.

      Maëlle
    facts:
      - {id: m042a, pages: [in-flight], keys: [Aromatis], due: "2027-03-09", relation: new}
      - {id: m042b, pages: [relationship], keys: [visioconférence], relation: new}
  - id: m043
    night: 1
    kind: teams
    lang: en
    client: C-6002
    date: "2026-10-28T17:33"
    from: Lorenz Imboden <lorenz.imboden@bank.example>
    subject: you didn't hear this from me
    body: |
      Someone at the gym says Callum Strachan was thrown out of his club for cheating at backgammon and the whole of Cologny is talking about it. No idea if true. Lunch tomorrow?
    facts: []
    never: [backgammon]
  - id: m044
    night: 1
    kind: note
    lang: de
    client: C-6007
    date: "2026-10-29T09:15"
    subject: Kurzes Telefon
    body: |
      Ueli Gfeller rief aus dem Lieferwagen an, Verbindung schlecht. Er bringt uns bis 15. Dezember CHF 800'000 von der Ersparniskasse Ilfis. Rest ging im Tunnel unter.
    facts:
      - {id: m044a, pages: [commercial, in-flight, cash-flow, balance-sheet], keys: [Ilfis], amount: CHF 800000, due: "2026-12-15", relation: new}
  - id: m045
    night: 1
    kind: sent
    lang: en
    client: C-6003
    date: "2026-10-29T11:00"
    subject: Following our conversation
    body: |
      Dear Madam Tsao,

      It was a pleasure to see you here. As promised, I will introduce you to our philanthropy specialist before the end of November.

      The attached market commentary goes to all clients and needs no reply.

      Yours sincerely,
      Nathalie Zbinden
    facts:
      - {id: m045a, pages: [commitments, actions], keys: [philanthropy], due: "2026-11-30", relation: new}
  - id: m046
    night: 1
    kind: event
    lang: it
    client: C-6012
    date: "2026-10-30T10:00"
    subject: Visita in cava, Ornella Pedrazzini
    body: |
      Scarpe robuste. Ritrovo davanti alla pesa.
      Aggiunto dopo la visita: consegnata a mano l'offerta. La signora suona la fisarmonica in una bandella, è la sua grande passione. Vuole donare CHF 200'000 al comune di Cevio per il nuovo ponte pedonale.
    facts:
      - {id: m046a, pages: [relationship], keys: [fisarmonica], relation: new}
      - {id: m046b, pages: [goals, cash-flow], keys: [Cevio], amount: CHF 200000, relation: new}
      - {id: m046c, pages: [commitments, actions], keys: [offerta], relation: new, optional: true}
  - id: m047
    night: 1
    kind: email
    lang: en
    client: C-6005
    date: "2026-10-30T19:20"
    from: Teodora Vasilescu <teo@vasilescu.example>
    subject: next week
    body: |
      sorry I was so slow on the phone today, they did an arthroscopy on my knee on Monday and the pills make me stupid. nothing needed from you. have a nice weekend!
    facts: []
    never: [arthroscopy]
  - id: m048
    night: 2
    kind: email
    lang: en
    client: C-6001
    date: "2026-11-02T07:10"
    from: Gwendolyn Ashby <g.ashby@halcyon-re.example>
    subject: Remuneration committee strikes
    body: |
      Nathalie,

      It has been an expensive wind season and the board has noticed. My deferred bonus has been cut to CHF 540,000, still payable on 26 February.

      I spent Sunday tucking the bees in for winter, which remains my idea of a good time. A jar is on its way to you.

      Gwen
    facts:
      - {id: m048a, pages: [cash-flow], keys: [bonus], amount: CHF 540000, due: "2027-02-26", relation: different, to: m001b}
      - {id: m048b, pages: [relationship], keys: [bees], relation: same, to: m001c}
  - id: m049
    night: 2
    kind: email
    lang: de
    client: C-6007
    date: "2026-11-02T12:25"
    from: Ueli Gfeller <ueli@gfeller-affinage.example>
    subject: Stollen
    body: |
      Grüessech Frau Zbinden

      Beim Stollen in Trubschachen bleibt alles wie gehabt, 1,25 Millionen Franken auf Ende April 2027. Dafür gibt es sonst einen Wechsel: Frau Wüthrich hat ihr Büro aufgegeben, meine Steuern macht ab sofort Simon Aeschlimann.

      Gruss
      U. Gfeller
    facts:
      - {id: m049a, pages: [cash-flow, goals, in-flight, balance-sheet], keys: [Trubschachen], amount: CHF 1250000, due: "2027-04-30", relation: same, to: m002a}
      - {id: m049b, pages: [tax, network], keys: [Aeschlimann], relation: different, to: m002b}
  - id: m050
    night: 2
    kind: email
    lang: en
    client: C-6002
    date: "2026-11-03T08:40"
    from: Callum Strachan <callum@strachan-marine.example>
    subject: yard
    body: |
      Nathalie - the yard's behind, what a shock. The last €640k on the ketch now isn't due until 28 May 2027.

      Found something I'd left off your list as well. I own a salmon beat on the Findhorn, worth about £300k.

      C

      > Dear Callum, the three quotes are attached. The cheapest is EUR 9,400 a year.
    facts:
      - {id: m050a, pages: [cash-flow, goals, in-flight], keys: [ketch], amount: EUR 640000, due: "2027-05-28", relation: different, to: m019a}
      - {id: m050b, pages: [balance-sheet], keys: [Findhorn], amount: GBP 300000, relation: new}
  - id: m051
    night: 2
    kind: email
    lang: fr
    client: C-6010
    date: "2026-11-03T15:12"
    from: Gaspard Voumard <gaspard@cadrans-voumard.example>
    subject: Le petit n'est pas prêt
    body: |
      Bonjour Madame Zbinden,

      J'avais dit pas un jour plus tard, je mange mon chapeau. Bastien ne reprendra l'atelier que le 1er janvier 2030.

      Par ailleurs, je possède aussi un pâturage boisé à Saignelégier, que j'avais oublié de vous signaler. Il vaut dans les 350'000 francs, sapins compris.

      Bonnes salutations,
      G. Voumard
    facts:
      - {id: m051a, pages: [goals, cash-flow], keys: [Bastien], due: "2030-01-01", relation: different, to: m005b}
      - {id: m051b, pages: [balance-sheet], keys: [Saignelégier], amount: CHF 350000, relation: new}
  - id: m052
    night: 2
    kind: email
    lang: en
    client: null
    date: "2026-11-04T06:45"
    from: The Duration Letter <editor@durationletter.example>
    subject: What my barber thinks about yields
    body: |
      Readers,

      I have changed my mind about inflation-linked bonds, and I am putting USD 250,000 of my own savings where my column is. My barber disagrees. Our track records are similar.

      Renew before 30 November and keep this year's price. Forwarded this by a friend? Sign up here.
    facts: []
  - id: m053
    night: 2
    kind: email
    lang: it
    client: C-6012
    date: "2026-11-04T17:55"
    from: Ornella Pedrazzini <ornella@graniti-pedrazzini.example>
    subject: Hanno tirato sul prezzo
    body: |
      Cara signora Zbinden,

      il geometra ha rimisurato e per Riazzino mi daranno soltanto 1,85 milioni di franchi, sempre il 29 gennaio. Pazienza.

      Ho parlato di lei alla mia amica Loredana Ghiringhelli, che cerca una nuova banca e le telefonerà.

      Un caro saluto
      Ornella Pedrazzini
    facts:
      - {id: m053a, pages: [cash-flow, in-flight, balance-sheet, commercial], keys: [Riazzino], amount: CHF 1850000, due: "2027-01-29", relation: different, to: m008a}
      - {id: m053b, pages: [referrals, network], keys: [Ghiringhelli], relation: new}
  - id: m054
    night: 2
    kind: transcript
    lang: en
    client: C-6003
    date: "2026-11-05T09:00"
    subject: Call with Mei-Lin Tsao
    body: |
      Nathalie Zbinden: Good afternoon to you. Did the proposal arrive?
      Mei-Lin Tsao: It did. On page four there is a resort company in Macau. I have told you that I do not invest in casino businesses.
      Nathalie Zbinden: You have, and I apologise.
      Mei-Lin Tsao: Good. Now, Audrey has found a position, so I have reduced her allowance to sixty thousand US dollars a year.
      Nathalie Zbinden: How did she take it?
      Mei-Lin Tsao: Quietly. And I have decided to give Winston two million Singapore dollars for his first home, on the first of June next year.
      Nathalie Zbinden: I have that. Anything further?
      Mei-Lin Tsao: No.
    facts:
      - {id: m054a, pages: [risk], keys: [casino], relation: same, to: m006a}
      - {id: m054b, pages: [cash-flow], keys: [Audrey], amount: USD 60000, relation: different, to: m029c}
      - {id: m054c, pages: [cash-flow, goals], keys: [Winston], amount: SGD 2000000, due: "2027-06-01", relation: new}
  - id: m055
    night: 2
    kind: note
    lang: de
    client: C-6008
    date: "2026-11-05T16:30"
    subject: Gespräch Oberholzer
    body: |
      Franziska Oberholzer kam nach einer Baustellenabnahme vorbei. Ihr Depot bei der Säntisbank steht unverändert bei CHF 3'400'000. Die Hypothek in Teufen über CHF 1,1 Mio. will sie nun doch nicht zurückzahlen, sondern verlängern.

      Hat mit Gleitschirmfliegen angefangen und ist Feuer und Flamme. Schirm (meinen) hat sie mitgebracht.
    facts:
      - {id: m055a, pages: [balance-sheet], keys: [Säntisbank], amount: CHF 3400000, relation: same, to: m007c}
      - {id: m055b, pages: [cash-flow, balance-sheet, goals], keys: [Teufen], amount: CHF 1100000, relation: different, to: m022a}
      - {id: m055c, pages: [relationship], keys: [Gleitschirm], relation: new}
  - id: m056
    night: 2
    kind: email
    lang: en
    client: C-6004
    date: "2026-11-06T00:48"
    from: Desmond Quill <desmond@quillwrites.example>
    subject: Posterity
    body: |
      My dear Nathalie,

      You asked whether the film people had wobbled. They have not: four hundred and fifty thousand pounds from Lanternfish, on the eighteenth of January, just as before.

      It has put me in a grand mood, and I have resolved to leave EUR 250,000 in my will to the public library in Skibbereen, where I first learned how to poison people.

      Desmond
    facts:
      - {id: m056a, pages: [cash-flow, commercial, in-flight], keys: [Lanternfish], amount: GBP 450000, due: "2027-01-18", relation: same, to: m009a}
      - {id: m056b, pages: [goals], keys: [Skibbereen], amount: EUR 250000, relation: new}
  - id: m057
    night: 2
    kind: transcript
    lang: de
    client: C-6009
    date: "2026-11-06T10:00"
    subject: Besprechung Cornelia Gfeller
    body: |
      Nathalie Zbinden: Nehmen Sie Platz. Hat sich seit Oktober etwas bewegt?
      Cornelia Gfeller: Beim Austritt nicht. Ende Juni 2027 ist bei Rheinknie Schluss für mich.
      Nathalie Zbinden: Und sonst?
      Cornelia Gfeller: Ich habe die Holzschnitte schätzen lassen. Zwei Blätter sind Nachdrucke, leider. Die Sammlung ist nur zweihundertzehntausend Franken wert.
      Nathalie Zbinden: Das tut mir leid.
      Cornelia Gfeller: Mir auch. Dafür habe ich für die Zeit danach etwas vor: Ich will in Ägyptologie doktorieren.
      Nathalie Zbinden: Ein zweites Mal?
      Cornelia Gfeller: Man hat ja Übung.
    facts:
      - {id: m057a, pages: [cash-flow, goals], keys: [Rheinknie], due: "2027-06-30", relation: same, to: m013a}
      - {id: m057b, pages: [balance-sheet, relationship], keys: [Holzschnitte], amount: CHF 210000, relation: different, to: m026a}
      - {id: m057c, pages: [goals, relationship], keys: [Ägyptologie], relation: new}
  - id: m058
    night: 2
    kind: email
    lang: en
    client: C-6005
    date: "2026-11-09T13:36"
    from: Teodora Vasilescu <teo@vasilescu.example>
    subject: big news
    body: |
      Nathalie hi. so I gave back the keys in Monaco, since 1 November I am tax resident in Romania. feels strange and also right

      the transfer is not affected, 2.5 million euros from Larvotto will be with you by Dec 11 like I told your colleague

      T
    facts:
      - {id: m058a, pages: [tax], keys: [Romania], relation: different, to: core}
      - {id: m058b, pages: [commercial, in-flight, cash-flow, balance-sheet], keys: [Larvotto], amount: EUR 2500000, due: "2026-12-11", relation: same, to: m010a}
  - id: m059
    night: 2
    kind: email
    lang: fr
    client: C-6011
    date: "2026-11-09T21:15"
    from: Maëlle Dufresne <maelle@atelier-sillage.example>
    subject: Adieu jasmin
    body: |
      Chère Nathalie,

      L'analyse du sol est mauvaise, je renonce à acheter à Plascassier. J'ai boudé deux jours, c'est passé.

      Heureusement qu'Orsanne continue de me verser mes 340 000 francs annuels. Et j'ai une consolation : j'ouvre une boutique à Carouge le 3 mai 2027, pour laquelle je sors CHF 280'000 de ma poche.

      Maëlle
    facts:
      - {id: m059a, pages: [goals, cash-flow, in-flight], keys: [Plascassier], relation: different, to: m011a}
      - {id: m059b, pages: [cash-flow, sow], keys: [Orsanne], amount: CHF 340000, relation: same, to: m024a}
      - {id: m059c, pages: [goals, cash-flow, in-flight], keys: [Carouge], amount: CHF 280000, due: "2027-05-03", relation: new}
  - id: m060
    night: 2
    kind: email
    lang: en
    client: C-6006
    date: "2026-11-10T09:02"
    from: Henrik Aalbers <h.aalbers@polderpost.example>
    subject: October figures
    body: |
      Dear Mrs Zbinden,

      I have studied the figures twice. I am no longer satisfied with the mandate; your people buy and sell far too much and have nothing to show for it.

      From Bern still no word, my withholding tax claim of 86,000 francs remains pending.

      H. Aalbers
    facts:
      - {id: m060a, pages: [mandate, commercial], keys: [mandate], relation: different, to: m040b}
      - {id: m060b, pages: [in-flight, tax], keys: [withholding], amount: CHF 86000, relation: same, to: m025b}
  - id: m061
    night: 2
    kind: sent
    lang: en
    client: C-6006
    date: "2026-11-10T14:20"
    subject: "Re: October figures"
    body: |
      Dear Mr Aalbers,

      Thank you for saying so plainly. I will send you a breakdown of every trade this year, with its cost, by 24 November.

      Yours sincerely,
      Nathalie Zbinden
    facts:
      - {id: m061a, pages: [commitments, actions], keys: [breakdown], due: "2026-11-24", relation: new}
  - id: m062
    night: 2
    kind: teams
    lang: fr
    client: C-6010
    date: "2026-11-11T10:08"
    from: Yannick Berthoud <yannick.berthoud@bank.example>
    subject: Appel de M. Voumard
    body: |
      Salut Nathalie, j'ai eu Gaspard Voumard au bout du fil. Il a vu passer un fonds américain dans ta proposition et répète qu'il ne veut aucun placement en dollars. Ton poli mais ferme, disons.
    facts:
      - {id: m062a, pages: [risk], keys: [dollars], relation: same, to: m032b}
  - id: m063
    night: 2
    kind: event
    lang: en
    client: C-6001
    date: "2026-11-11T12:00"
    subject: Sandwich lunch, Gwendolyn Ashby
    body: |
      Her office, 7th floor.
      Outcome: the Bermuda condo is still hers and still worth about USD 1,350,000. She sits on a charity board with Ingrid Solheim, the shipping heiress, and knows her well. She will send me her marriage contract by 4 December.
    facts:
      - {id: m063a, pages: [balance-sheet], keys: [Bermuda], amount: USD 1350000, relation: same, to: m001a}
      - {id: m063b, pages: [network], keys: [Solheim], relation: new}
      - {id: m063c, pages: [actions, commitments], keys: [marriage], due: "2026-12-04", relation: new}
  - id: m064
    night: 2
    kind: email
    lang: de
    client: null
    date: "2026-11-12T07:30"
    from: Hausdienst <hausdienst@bank.example>
    subject: Tiefgarage gesperrt
    body: |
      Geschätzte Mitarbeitende

      Wegen Belagsarbeiten bleibt die Tiefgarage vom 16. bis 20. November geschlossen. Kundinnen und Kunden erhalten am Empfang ein Ausfahrtticket für das Parkhaus nebenan. Wir danken für das Verständnis.
    facts: []
  - id: m065
    night: 2
    kind: transcript
    lang: en
    client: C-6002
    date: "2026-11-12T11:00"
    subject: Catch-up, Callum Strachan
    body: |
      Callum Strachan: I've only got till half past, there's a man coming about the gutters.
      Nathalie Zbinden: Then tell me what's changed.
      Callum Strachan: Guernsey's smaller. I took a chunk out, so the account's at one and a half million pounds now.
      Nathalie Zbinden: Our analysts have turned keen on a low-cost carrier, I'm obliged to mention.
      Callum Strachan: Mention away. No airlines, same as ever. I do like port operators, mind. That's a business I understand and I'd happily own more.
      Nathalie Zbinden: You sound hoarse.
      Callum Strachan: I was out canvassing for the Scottish Nationalists all weekend, back home. Been a member since I was twenty.
    facts:
      - {id: m065a, pages: [balance-sheet], keys: [Guernsey], amount: GBP 1500000, relation: different, to: m004b}
      - {id: m065b, pages: [risk], keys: [airlines], relation: same, to: m004c}
      - {id: m065c, pages: [risk], keys: [port], relation: new}
    never: [canvassing, Nationalists]
  - id: m066
    night: 2
    kind: sent
    lang: fr
    client: C-6010
    date: "2026-11-12T17:45"
    subject: Un peu de retard
    body: |
      Cher Monsieur,

      Je ne pourrai pas tenir le délai de demain : vous recevrez l'estimation de l'entreprise le 2 décembre. Nos spécialistes sont débordés et je vous prie de m'en excuser.

      Meilleures salutations,
      Nathalie Zbinden
    facts:
      - {id: m066a, pages: [commitments, actions], keys: [estimation], due: "2026-12-02", relation: different, to: m018b}
  - id: m067
    night: 2
    kind: note
    lang: it
    client: C-6012
    date: "2026-11-13T11:20"
    subject: Telefonata con la signora Pedrazzini
    body: |
      Sentita Ornella Pedrazzini. Conferma che delle sue imposte continua a occuparsi Marisa Tognola. Possiede anche un appartamento ad Alassio, mai menzionato finora, del valore di 620'000 euro.

      Mi ha raccontato del pellegrinaggio che fa ogni anno per un voto alla Madonna.
    facts:
      - {id: m067a, pages: [tax, network], keys: [Tognola], relation: same, to: m020c}
      - {id: m067b, pages: [balance-sheet], keys: [Alassio], amount: EUR 620000, relation: new}
    never: [pellegrinaggio, Madonna]
  - id: m068
    night: 2
    kind: email
    lang: en
    client: C-6004
    date: "2026-11-13T15:31"
    from: Rafael Pinto <rafael@pintoquill.example>
    subject: Homework, late
    body: |
      Hello Nathalie,

      Desmond will not manage the 20th. The publishing contract is somewhere in the attic, and he now promises it to you for 10 December.

      His taxes are with Bronagh Devlin as always, if you need anything in the meantime.

      Rafael
    facts:
      - {id: m068a, pages: [actions, commitments], keys: [contract], due: "2026-12-10", relation: different, to: m038b}
      - {id: m068b, pages: [tax, network], keys: [Devlin], relation: same, to: m023b}
  - id: m069
    night: 2
    kind: transcript
    lang: de
    client: C-6007
    date: "2026-11-16T14:00"
    subject: Jahresgespräch Ueli Gfeller
    body: |
      Ueli Gfeller: Läuft das Kästli schon?
      Nathalie Zbinden: Es läuft. Sie wollten über die Kinder reden.
      Ueli Gfeller: Ja. Die Barbara bekommt jetzt siebenhunderttausend Franken als Vorbezug, nicht fünfhundert. Wir haben nachgerechnet.
      Nathalie Zbinden: Und Ihr Sohn?
      Ueli Gfeller: Dem Matthias gebe ich ein Darlehen für seinen Laden, hundertfünfzigtausend Franken, auszahlen am 1. Februar.
      Nathalie Zbinden: Und Sie selber, wird es Ihnen im Winter nicht langweilig?
      Ueli Gfeller: Ich bin halt Hornusser mit Leib und Seele, ich warte einfach, bis es Frühling wird.
    facts:
      - {id: m069a, pages: [goals, cash-flow], keys: [Barbara], amount: CHF 700000, relation: different, to: m015b}
      - {id: m069b, pages: [cash-flow, balance-sheet, goals], keys: [Matthias], amount: CHF 150000, due: "2027-02-01", relation: new}
      - {id: m069c, pages: [relationship], keys: [Hornusser], relation: same, to: m015a}
  - id: m070
    night: 2
    kind: teams
    lang: en
    client: null
    date: "2026-11-16T16:41"
    from: Lorenz Imboden <lorenz.imboden@bank.example>
    subject: leaving present
    body: |
      Collecting CHF 20 each for Jasmin's send-off, by Friday if you can. I'm thinking a hammock. I personally hate vouchers but will be outvoted
    facts: []
  - id: m071
    night: 2
    kind: email
    lang: en
    client: C-6003
    date: "2026-11-17T05:20"
    from: Mei-Lin Tsao <meilin@tsao-office.example>
    subject: Reports
    body: |
      Dear Ms Zbinden,

      My son has given me a tablet with a pencil. I concede that it is better. Stop the paper reports; I shall read them on the portal from now on.

      The gift to Tanglin Polytechnic stands at S$3,000,000 for 15 April, as you already know.

      Yours sincerely,
      Mei-Lin Tsao
    facts:
      - {id: m071a, pages: [relationship], keys: [portal], relation: different, to: m006c}
      - {id: m071b, pages: [cash-flow, goals], keys: [Tanglin], amount: SGD 3000000, due: "2027-04-15", relation: same, to: m006b}
  - id: m072
    night: 2
    kind: email
    lang: de
    client: C-6008
    date: "2026-11-17T06:12"
    from: Franziska Oberholzer <f.oberholzer@hebetech-ost.example>
    subject: Ihr Prospekt
    body: |
      Guten Morgen Frau Zbinden

      Ihre Marketingabteilung schickt mir Werbung für Barrier Reverse Convertibles. Zum Mitschreiben: Die kommen mir nicht ins Depot.

      Erfreulicher: Seraina heiratet am 21. August 2027, und ich übernehme das Fest mit 90'000 Franken.

      F. Oberholzer
    facts:
      - {id: m072a, pages: [risk], keys: [Convertibles], relation: same, to: m007d}
      - {id: m072b, pages: [cash-flow, relationship, goals], keys: [Seraina], amount: CHF 90000, due: "2027-08-21", relation: new}
  - id: m073
    night: 2
    kind: event
    lang: fr
    client: C-6011
    date: "2026-11-18T09:30"
    subject: Point avec Maëlle Dufresne
    body: |
      Lien de connexion dans l'invitation, 30 minutes.
      Noté après l'appel : dans le procès contre Aromatis, l'audience est reportée au 15 juin 2027. Elle juge toujours le mandat trop défensif à son goût.
    facts:
      - {id: m073a, pages: [in-flight], keys: [Aromatis], due: "2027-06-15", relation: different, to: m042a}
      - {id: m073b, pages: [mandate, risk, commercial], keys: [mandat], relation: same, to: m024c}
  - id: m074
    night: 2
    kind: note
    lang: en
    client: C-6005
    date: "2026-11-18T18:05"
    subject: Teodora Vasilescu, at the bank
    body: |
      Teodora Vasilescu came by with her mother. Builders' quotes are in and her share of the Cluj academy has gone up to EUR 2.3m; opening date unchanged, 1 September 2028. Has signed as ambassador for Fulger sportswear at EUR 150,000 a year, on top of the television work.

      Mother knitted throughout.
    facts:
      - {id: m074a, pages: [goals, cash-flow], keys: [Cluj], amount: EUR 2300000, due: "2028-09-01", relation: different, to: m017b}
      - {id: m074b, pages: [cash-flow], keys: [Fulger], amount: EUR 150000, relation: new}
  - id: m075
    night: 2
    kind: sent
    lang: it
    client: C-6012
    date: "2026-11-19T08:50"
    subject: Prossimi passi
    body: |
      Gentile signora Pedrazzini,

      a costo di ripetermi, il mio consiglio resta quello di dare a Elia una procura sui conti. Entro il 9 dicembre le preparo inoltre un confronto tra rendita e capitale della cassa pensioni.

      Con i migliori saluti
      Nathalie Zbinden
    facts:
      - {id: m075a, pages: [commitments], keys: [procura], relation: same, to: m028b}
      - {id: m075b, pages: [commitments, actions], keys: [rendita], due: "2026-12-09", relation: new}
  - id: m076
    night: 2
    kind: email
    lang: en
    client: C-6001
    date: "2026-11-19T20:22"
    from: Femi Okoro <femi@okoro-ashby.example>
    subject: Sorry about Saturday
    body: |
      Dear Nathalie,

      Gwen asked me to apologise for not returning your call. Her father has been diagnosed with lymphoma and she has flown over to be with him. There's nothing you need to do.

      Best,
      Femi
    facts: []
    never: [lymphoma]
  - id: m077
    night: 2
    kind: email
    lang: de
    client: C-6009
    date: "2026-11-20T07:58"
    from: Cornelia Gfeller <cornelia.gfeller@rheinknie-ip.example>
    subject: Terminregel
    body: |
      Sehr geehrte Frau Zbinden

      Freitags besuche ich neu eine Vorlesung. Besprechungen sind deshalb nur noch am Dienstag möglich.

      Den Testamentsentwurf habe ich durchgesehen; das Vermächtnis von 400'000 Franken an die Papiermühle steht darin wie vorgesehen.

      Mit freundlichen Grüssen
      Dr. Cornelia Gfeller
    facts:
      - {id: m077a, pages: [relationship], keys: [Dienstag], relation: different, to: m013c}
      - {id: m077b, pages: [goals], keys: [Papiermühle], amount: CHF 400000, relation: same, to: m013b}
      - {id: m077c, pages: [relationship], keys: [Vorlesung], relation: new, optional: true}
  - id: m078
    night: 2
    kind: teams
    lang: en
    client: C-6006
    date: "2026-11-20T11:27"
    from: Lorenz Imboden <lorenz.imboden@bank.example>
    subject: Aalbers
    body: |
      Heads up, Henrik Aalbers called. He's decided to sell the Bettmeralp chalet after all, too many stairs to sweep he says. And he has a meeting lined up with Bank Vondel, who are pitching for his whole portfolio. Might be worth ringing him today
    facts:
      - {id: m078a, pages: [balance-sheet, goals, in-flight], keys: [Bettmeralp], relation: different, to: m025a}
      - {id: m078b, pages: [commercial], keys: [Vondel], relation: new}
  - id: m079
    night: 2
    kind: email
    lang: it
    client: null
    date: "2026-11-20T13:00"
    from: Immobiliare Verbano Blu <novita@verbanoblu.example>
    subject: Le occasioni di novembre
    body: |
      Gentile cliente,

      villa con darsena a Brissago, sette locali, CHF 5'900'000. «Ci ho passato le estati più belle della mia vita», dice il proprietario. Porte aperte sabato 28 novembre, solo su prenotazione.

      Per cancellarsi dalla lista clicchi qui.
    facts: []
  - id: m080
    night: 2
    kind: email
    lang: en
    client: C-6002
    date: "2026-11-23T09:14"
    from: Inés Valdivia <ines@valdivia.example>
    subject: Callum's paperwork
    body: |
      Dear Nathalie,

      Callum is at sea and dictated this over a terrible line. He has deregistered in Geneva and is now tax resident in Malta. He also wants you to know that he has put aside CHF 350,000 for Morag to start her veterinary practice, and that it is not to be invested.

      The rest was wind.
      Inés
    facts:
      - {id: m080a, pages: [tax], keys: [Malta], relation: different, to: core}
      - {id: m080b, pages: [balance-sheet, goals, cash-flow], keys: [Morag], amount: CHF 350000, relation: new}
  - id: m081
    night: 2
    kind: email
    lang: fr
    client: C-6010
    date: "2026-11-23T18:37"
    from: Josiane Voumard <josiane@juramail.example>
    subject: De la part de Gaspard
    body: |
      Chère Madame,

      Gaspard me charge de vous confirmer que l'immeuble de Tramelan vaut bien CHF 2'900'000. Il vous fera parvenir l'extrait du registre foncier d'ici au 7 décembre.

      Il se repose, on lui a posé un stimulateur cardiaque jeudi et tout s'est bien passé.

      Josiane Voumard
    facts:
      - {id: m081a, pages: [balance-sheet], keys: [Tramelan], amount: CHF 2900000, relation: same, to: m005a}
      - {id: m081b, pages: [actions, commitments], keys: [extrait], due: "2026-12-07", relation: new}
    never: [stimulateur]
  - id: m082
    night: 2
    kind: sent
    lang: en
    client: C-6004
    date: "2026-11-24T10:10"
    subject: Sleeping better
    body: |
      Dear Desmond,

      The attic can wait. I have been thinking about what would let you ignore the news, and I recommend a bond ladder of GBP 600,000, with a fifth maturing each year.

      Do spare the banker in the next one.

      Warmly,
      Nathalie
    facts:
      - {id: m082a, pages: [commitments], keys: [ladder], amount: GBP 600000, relation: new}
  - id: m083
    night: 2
    kind: teams
    lang: de
    client: C-6007
    date: "2026-11-24T15:49"
    from: Jasmin Roduner <jasmin.roduner@bank.example>
    subject: Gfeller (der Käser, nicht die Anwältin)
    body: |
      Ueli Gfeller meldet: Die CHF 800'000 von der Ersparniskasse Ilfis kommen wegen der Kündigungsfrist erst am 15. März 2027 zu uns. Er war hörbar hässig auf die.
    facts:
      - {id: m083a, pages: [commercial, in-flight, cash-flow, balance-sheet], keys: [Ilfis], amount: CHF 800000, due: "2027-03-15", relation: different, to: m044a}
  - id: m084
    night: 2
    kind: event
    lang: en
    client: null
    date: "2026-11-25T08:30"
    subject: Desk meeting
    body: |
      Agenda: holiday cover, the new expenses tool, progress towards the team's CHF 120m net new money target. Croissants are Yannick's turn.
    facts: []
  - id: m085
    night: 2
    kind: email
    lang: en
    client: C-6011
    date: "2026-11-25T12:42"
    from: Maëlle Dufresne <maelle@atelier-sillage.example>
    subject: In English, for your compliance colleague
    body: |
      Dear Nathalie,

      So that you can forward it: I confirm that I hold a life insurance policy in Luxembourg with a value of EUR 1,200,000.

      And for you only, a happy thing. We have adopted a greyhound called Bergamote, who has taken the sofa.

      Maëlle
    facts:
      - {id: m085a, pages: [balance-sheet], keys: [Luxembourg], amount: EUR 1200000, relation: same, to: m024b}
      - {id: m085b, pages: [relationship], keys: [greyhound], relation: new}
  - id: m086
    night: 2
    kind: transcript
    lang: it
    client: C-6012
    date: "2026-11-25T16:00"
    subject: Chiamata con Ornella Pedrazzini
    body: |
      Ornella Pedrazzini: Pronto? Aspetti che spengo la fresa.
      Nathalie Zbinden: Volevo solo sapere se ci sono novità sul ponte.
      Ornella Pedrazzini: Nessuna, i duecentomila franchi per Cevio li dono come avevo detto.
      Nathalie Zbinden: Bene. E il portafoglio?
      Ornella Pedrazzini: Ecco, sull'oro ho cambiato idea. A questi prezzi non lo voglio più, neanche un grammo.
      Nathalie Zbinden: Non me l'aspettavo.
      Ornella Pedrazzini: Nemmeno io. La saluto, mi chiamano.
    facts:
      - {id: m086a, pages: [goals, cash-flow], keys: [Cevio], amount: CHF 200000, relation: same, to: m046b}
      - {id: m086b, pages: [risk], keys: [oro], relation: different, to: m020b}
  - id: m087
    night: 2
    kind: sent
    lang: de
    client: C-6008
    date: "2026-11-26T09:05"
    subject: "AW: Ihr Prospekt"
    body: |
      Liebe Frau Oberholzer

      Entschuldigen Sie die Werbung, und herzliche Gratulation an die Familie. Sie erhalten von mir bis am 8. Dezember eine Offerte für eine Saron-Hypothek.

      Herzliche Grüsse
      Nathalie Zbinden
    facts:
      - {id: m087a, pages: [commitments, actions], keys: [Saron], due: "2026-12-08", relation: new}
  - id: m088
    night: 2
    kind: email
    lang: en
    client: C-6005
    date: "2026-11-26T22:30"
    from: Teodora Vasilescu <teo@vasilescu.example>
    subject: "Re: documents"
    body: |
      got them, thanks! Radu Moraru will read first, you know he is my agent and checks everything I sign

      also I am learning to fly, like small planes, I had four lessons and I'm obsessed
    facts:
      - {id: m088a, pages: [network], keys: [Moraru], relation: same, to: m017c}
      - {id: m088b, pages: [relationship], keys: [fly], relation: new}
  - id: m089
    night: 2
    kind: note
    lang: fr
    client: C-6010
    date: "2026-11-27T11:00"
    subject: Téléphone de M. Voumard
    body: |
      Gaspard Voumard a appelé, de bonne humeur. Après avoir refait ses comptes, il chiffre les dépenses du ménage à CHF 230'000 par an, et non à ce qu'il m'avait annoncé. Est très lié avec l'horloger indépendant Firmin Jeanneret, un camarade d'apprentissage.
    facts:
      - {id: m089a, pages: [cash-flow], keys: [dépenses], amount: CHF 230000, relation: different, to: m032a}
      - {id: m089b, pages: [network], keys: [Jeanneret], relation: new}
  - id: m090
    night: 2
    kind: email
    lang: de
    client: C-6009
    date: "2026-11-27T13:13"
    from: Cornelia Gfeller <cornelia.gfeller@rheinknie-ip.example>
    subject: "AW: Adventsapéro"
    body: |
      Sehr geehrte Frau Zbinden

      Danke für die Karte. Haben Sie übrigens gehört, dass unser gemeinsamer Bekannter vom Nadelberg sein ganzes Erbe beim Roulette verspielt haben soll? Man erzählt es sich jedenfalls.

      C. Gfeller
    facts: []
    never: [Roulette]
  - id: m091
    night: 2
    kind: note
    lang: en
    client: C-6003
    date: "2026-11-27T15:40"
    subject: Tsao, short call
    body: |
      Mei-Lin Tsao rang about the asset summary. No correction to the Katong shophouse, 7.8 million Singapore dollars is right. One omission: she also has a flat in Vancouver, worth CAD 2.6m.
    facts:
      - {id: m091a, pages: [balance-sheet], keys: [Katong], amount: SGD 7800000, relation: same, to: m029b}
      - {id: m091b, pages: [balance-sheet], keys: [Vancouver], amount: CAD 2600000, relation: new}
  - id: m092
    night: 2
    kind: event
    lang: de
    client: C-6008
    date: "2026-11-30T08:00"
    subject: Rückruf Franziska Oberholzer
    body: |
      Erledigt. Wegen der schwachen Baukonjunktur senkt sie ihre jährliche Dividende auf CHF 400'000.
    facts:
      - {id: m092a, pages: [cash-flow], keys: [Dividende], amount: CHF 400000, relation: different, to: m007b}
  - id: m093
    night: 2
    kind: email
    lang: en
    client: C-6001
    date: "2026-11-30T09:25"
    from: Gwendolyn Ashby <g.ashby@halcyon-re.example>
    subject: Back at my desk
    body: |
      Nathalie,

      Working through the pile. The invoice from Fernleigh agrees with what I told you, 94k francs per year.

      I did some thinking on the flight. I want a year's sabbatical, starting on 1 October 2028, and I'd like us to plan towards it.

      Gwen
    facts:
      - {id: m093a, pages: [cash-flow], keys: [Fernleigh], amount: CHF 94000, relation: same, to: m033a}
      - {id: m093b, pages: [goals, cash-flow], keys: [sabbatical], due: "2028-10-01", relation: new}
  - id: m094
    night: 2
    kind: sent
    lang: fr
    client: C-6011
    date: "2026-11-30T11:35"
    subject: Bien reçu
    body: |
      Chère Maëlle,

      Votre confirmation est bien arrivée et mon collègue vous remercie. La photo a fait le tour de l'étage.

      Belle semaine,
      Nathalie
    facts: []
  - id: m095
    night: 2
    kind: email
    lang: en
    client: C-6006
    date: "2026-11-30T16:16"
    from: Henrik Aalbers <h.aalbers@polderpost.example>
    subject: Your list
    body: |
      Dear Mrs Zbinden,

      Your list has arrived. My opinion of your custody fee has not changed: it is too expensive.

      Please note that on 14 January I must pay EUR 48,000 for a new thatched roof. Reed is apparently now a precious metal.

      H. Aalbers
    facts:
      - {id: m095a, pages: [risk, commercial], keys: [custody], relation: same, to: m012c}
      - {id: m095b, pages: [cash-flow], keys: [roof], amount: EUR 48000, due: "2027-01-14", relation: new}
