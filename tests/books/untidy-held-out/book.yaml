# A fresh untidy mailbox. Model-written and model-labelled; all people and firms are invented.
advisor:
  username: nadja
  name: Nadja Brunold
  email: nadja.brunold@bank.example
clients:
- id: C-3301
  name: Desmond Harkaway
  email: desmond@harkaway.example
  tax_residence: Switzerland
  household:
  - name: Philippa Harkaway
    role: spouse
    email: philippa@harkaway.example
  - name: Toby Harkaway
    role: son
- id: C-3302
  name: Yewande Falade
  email: yewande@falade.example
  tax_residence: Switzerland
  household:
  - name: Marit Sunde
    role: partner
  - name: Tunde Falade
    role: son
- id: C-3303
  name: Lorna McIlwraith
  email: lorna@mcilwraith.example
  tax_residence: United Kingdom
  household:
  - name: Ishbel McIlwraith
    role: daughter
    email: ishbel@mcilwraith.example
  - name: Rory McIlwraith
    role: grandson
- id: C-3304
  name: Tomasz Wieliczko
  email: t@wieliczko.example
  tax_residence: Switzerland
  household:
  - name: Hana Wieliczko
    role: spouse
  - name: Zosia Wieliczko
    role: daughter
- id: C-3305
  name: Wendelin Zgraggen
  email: wendelin@urnatec.example
  tax_residence: Switzerland
  household:
  - name: Trudi Zgraggen
    role: spouse
    email: trudi@zgraggen.example
  - name: Pirmin Zgraggen
    role: son
  - name: Regula Zgraggen
    role: daughter
- id: C-3306
  name: Almut Rehberg
  email: almut@rehberg.example
  tax_residence: Germany
  household:
  - name: Henning Voss
    role: partner
  - name: Frauke Rehberg
    role: daughter
- id: C-3307
  name: Gaspard Monnerat
  email: gaspard@monnerat.example
  tax_residence: Switzerland
  household:
  - name: Solène Monnerat
    role: spouse
  - name: Apolline Monnerat
    role: daughter
  - name: Léandre Monnerat
    role: son
- id: C-3308
  name: Loredana Quadranti
  email: loredana@quadranti.example
  tax_residence: Switzerland
  household:
  - name: Ettore Quadranti
    role: spouse
  - name: Nicolò Quadranti
    role: son
  - name: Ginevra Quadranti
    role: daughter
items:
- id: m001
  night: 1
  kind: email
  style: list
  lang: en
  client: C-3302
  date: 2026-10-01T22:16
  from: Yewande Falade <yewande@falade.example>
  subject: numbers you wanted
  body: |
    Nadja - from my spreadsheet, excuse formatting

    what | where | how much
    pay, as General Counsel | Corvanta AG | CHF 610k p.a.
    vested benefits acct | Freizug Stiftung Rigi | CHF 480k
    flat (let) | Ikoyi, Lagos | USD 700k
    Tunde's fees | Lyceum Aldenberg | CHF 88k p.a.

    Yewande Falade
    General Counsel | Corvanta AG
    This message may be privileged. If you are not the intended recipient, delete it.
  facts:
  - id: m001a
    says: Earns CHF 610,000 a year as General Counsel of Corvanta AG.
    pages:
    - cash-flow
    keys:
    - Corvanta
    amount: CHF 610000
    relation: new
  - id: m001b
    says: Has CHF 480,000 in a vested benefits account at Freizug Stiftung Rigi.
    pages:
    - balance-sheet
    keys:
    - Rigi
    amount: CHF 480000
    relation: new
  - id: m001c
    says: Owns a let flat in Ikoyi, Lagos, worth USD 700,000.
    pages:
    - balance-sheet
    keys:
    - Ikoyi
    amount: USD 700000
    relation: new
  - id: m001d
    says: Pays CHF 88,000 a year for Tunde's fees at Lyceum Aldenberg.
    pages:
    - cash-flow
    keys:
    - Aldenberg
    amount: CHF 88000
    relation: new
- id: m002
  night: 1
  kind: transcript
  style: talk
  lang: de
  client: C-3305
  date: 2026-10-02T08:15
  subject: Tel. Zgraggen
  body: |
    Wendelin Zgraggen: ja Zgraggen
    Nadja Brunold: grüezi Herr Zgraggen, Brunold, ich bruuchti no öppis fürs Dossier, woher s Vermöge chunnt
    Wendelin Zgraggen: ja vo de Seilbahne dänk. d Urnatec, Rolle und Chlemme, die han ich sälber ufbaut, alles chunnt vo dete
    Nadja Brunold: und wie gaht s wiiter mit de Firma
    Wendelin Zgraggen: de Pirmin übernimmt. uf de erscht Jänner achtezwänzg, äh, ja, zweituusigachtezwänzg, dänn isch Schluss für mich
    Nadja Brunold: händ Sie no Gäld bi andere Banke
    Wendelin Zgraggen: bi de Sparkasse Reusstal, öppe sibehundert, nei, sibehundertfüfzgtuusig Franke
    Nadja Brunold: guet
    Wendelin Zgraggen: und gälled Sie, kei Private Equity. das Züüg wott ich nöd
  facts:
  - id: m002a
    says: Made his wealth by building the cable-car parts firm Urnatec.
    pages:
    - sow
    keys:
    - Urnatec
    relation: new
  - id: m002b
    says: Plans to hand the firm to Pirmin on 1 January 2028.
    pages:
    - goals
    keys:
    - Pirmin
    due: '2028-01-01'
    relation: new
  - id: m002c
    says: Holds about CHF 750,000 at Sparkasse Reusstal.
    pages:
    - balance-sheet
    keys:
    - Reusstal
    amount: CHF 750000
    relation: new
  - id: m002d
    says: Does not want private equity.
    pages:
    - risk
    keys:
    - Private Equity
    relation: new
- id: m003
  night: 1
  kind: email
  style: ramble
  lang: en
  client: C-3301
  date: 2026-10-02T10:41
  from: Desmond Harkaway <desmond@harkaway.example>
  subject: After Wednesday
  body: |
    Dear Nadja,

    Thank you for Wednesday. You asked how a man with no O-levels came to be sitting in your nice room, and I gave you a flippant answer. The proper one is tugs. I built up Harkaway Towage over thirty-one years and sold it in 2019 for GBP 22 million, and everything we have comes from that.

    Not all of it is with you, as you guessed. There is GBP 1.8m on deposit with Pellew Bank, which I keep meaning to look at. We also still own the old pilot's house at Fowey, which the agent puts at £950,000.

    One request. Please never show me anything to do with airlines. I have watched three friends go down with them and I do not intend to be the fourth.

    Yours ever,
    Desmond
  facts:
  - id: m003a
    says: Made his wealth by building Harkaway Towage and selling it in 2019 for GBP 22,000,000.
    pages:
    - sow
    keys:
    - Towage
    amount: GBP 22000000
    relation: new
  - id: m003b
    says: Has GBP 1,800,000 on deposit with Pellew Bank.
    pages:
    - balance-sheet
    keys:
    - Pellew
    amount: GBP 1800000
    relation: new
  - id: m003c
    says: Owns a house at Fowey valued at GBP 950,000.
    pages:
    - balance-sheet
    keys:
    - Fowey
    amount: GBP 950000
    relation: new
  - id: m003d
    says: Does not want to be shown airline investments.
    pages:
    - risk
    keys:
    - airline
    relation: new
- id: m004
  night: 1
  kind: email
  style: reply
  lang: en
  client: C-3304
  date: 2026-10-03T01:12
  from: Tomasz Wieliczko <t@wieliczko.example>
  subject: 'Re: onboarding, a few gaps'
  body: |
    > Origin of assets?
    sold my game studio (Mothlight) 2023. EUR 31m my share
    > Anything held elsewhere?
    bitcoin, cold storage, call it USD 2.2m. and a loft in Krakow, 640k eur
    > Best way to reach you?
    Threema. i don't pick up calls
    > Middle name as in passport?
    it's on the scan

    t
  facts:
  - id: m004a
    says: Made his wealth by selling his game studio Mothlight in 2023; his share was EUR 31,000,000.
    pages:
    - sow
    keys:
    - Mothlight
    amount: EUR 31000000
    relation: new
  - id: m004b
    says: Holds about USD 2,200,000 of bitcoin in cold storage.
    pages:
    - balance-sheet
    keys:
    - bitcoin
    amount: USD 2200000
    relation: new
  - id: m004c
    says: Owns a loft in Krakow worth EUR 640,000.
    pages:
    - balance-sheet
    keys:
    - Krakow
    amount: EUR 640000
    relation: new
  - id: m004d
    says: Prefers Threema and does not take calls.
    pages:
    - relationship
    keys:
    - Threema
    relation: new
- id: m005
  night: 1
  kind: email
  style: ramble
  lang: en
  client: C-3303
  date: 2026-10-05T11:27
  from: Lorna McIlwraith <lorna@mcilwraith.example>
  subject: Your letter of the 28th
  body: |
    Dear Ms Brunold,

    Thank you for your letter. I shall take your questions in order, as my late husband would not have done.

    The money came from seed potatoes. Alec and I grew and exported them for forty years under the name Glenisla Growers, and there was never any other source.

    I have kept 300 acres at Kirriemuir, which were valued in the spring at £2,700,000. I also draw an annuity from Caledon Mutual of £54,000 a year.

    As to what it is all for: I should like my grandson Rory to have the land when I die. He is the only one who has ever asked to see it.

    I would ask you not to telephone before noon.

    Yours sincerely,
    Lorna McIlwraith (Mrs)
  facts:
  - id: m005a
    says: Her wealth came from growing and exporting seed potatoes as Glenisla Growers.
    pages:
    - sow
    keys:
    - potato
    relation: new
  - id: m005b
    says: Owns 300 acres at Kirriemuir valued at GBP 2,700,000.
    pages:
    - balance-sheet
    keys:
    - Kirriemuir
    amount: GBP 2700000
    relation: new
  - id: m005c
    says: Draws an annuity of GBP 54,000 a year from Caledon Mutual.
    pages:
    - cash-flow
    keys:
    - Caledon
    amount: GBP 54000
    relation: new
  - id: m005d
    says: Wants her grandson Rory to inherit the land.
    pages:
    - goals
    keys:
    - Rory
    relation: new
  - id: m005e
    says: Does not want to be telephoned before noon.
    pages:
    - relationship
    keys:
    - noon
    relation: new
  - id: m005f
    says: Is a widow; her late husband was Alec.
    pages:
    - relationship
    keys:
    - husband
    relation: new
    optional: true
- id: m006
  night: 1
  kind: email
  style: ramble
  lang: fr
  client: C-3307
  date: 2026-10-05T18:30
  from: Gaspard Monnerat <gaspard@monnerat.example>
  subject: Suite à notre déjeuner
  body: |
    Chère Madame,

    Je vous remercie de ce déjeuner. Comme promis, quelques précisions. Ma fortune provient de la vente de Cadrans Monnerat, que j'ai cédée en 2021 pour 14 millions de francs. Je conserve un mandat d'administrateur chez Horlaxe, rémunéré 85'000 francs par an.

    Nous possédons par ailleurs un mas près d'Uzès, estimé à 1,3 million d'euros.

    Mon grand projet est de racheter le domaine viticole des Grillettes, si possible d'ici au 30 septembre 2027; j'y consacrerais 2,5 millions de francs.

    Veuillez agréer, chère Madame, mes salutations les meilleures.
    Gaspard Monnerat
  facts:
  - id: m006a
    says: Made his wealth by selling Cadrans Monnerat in 2021 for CHF 14,000,000.
    pages:
    - sow
    keys:
    - Cadrans
    amount: CHF 14000000
    relation: new
  - id: m006b
    says: Earns CHF 85,000 a year as a director of Horlaxe.
    pages:
    - cash-flow
    keys:
    - Horlaxe
    amount: CHF 85000
    relation: new
  - id: m006c
    says: Owns a farmhouse near Uzès valued at EUR 1,300,000.
    pages:
    - balance-sheet
    keys:
    - Uzès
    amount: EUR 1300000
    relation: new
  - id: m006d
    says: Wants to buy the Grillettes wine estate for CHF 2,500,000 by 30 September 2027.
    pages:
    - goals
    keys:
    - Grillettes
    amount: CHF 2500000
    due: '2027-09-30'
    relation: new
- id: m007
  night: 1
  kind: email
  style: noise
  lang: en
  client: null
  date: 2026-10-06T06:30
  from: Research Desk <research@bank.example>
  subject: 'Morning Brief: gold, yen and the long end'
  body: |
    We raise our twelve-month gold target to USD 3,900 and stay underweight long bonds. Many clients tell us they want to retire earlier and dislike fees; see page 6 for talking points. The next edition appears on 13 October.

    For internal use only.
  facts: []
- id: m008
  night: 1
  kind: email
  style: ramble
  lang: de
  client: C-3306
  date: 2026-10-06T20:03
  from: Almut Rehberg <almut@rehberg.example>
  subject: Ihre Fragen vom Montag
  body: |
    Sehr geehrte Frau Brunold,

    gern fasse ich zusammen, was am Telefon zu kurz kam. Mein Vermögen stammt im Wesentlichen aus dem Erbe meines Vaters, dem die Ziegelei Okertal gehörte. Als Partnerin der Patentkanzlei Dornbusch verdiene ich derzeit rund 390.000 Euro im Jahr.

    Zum 30. April 2029 möchte ich mich zur Ruhe setzen und danach nur noch Cello spielen, was ich schon heute jeden Morgen tue.

    Eine Bitte habe ich: Von Unternehmen, die mit Fracking Geld verdienen, möchte ich nichts im Depot sehen.

    Mit freundlichen Grüßen
    Dr. Almut Rehberg
  facts:
  - id: m008a
    says: Her wealth was inherited from her father, who owned the Okertal brickworks.
    pages:
    - sow
    keys:
    - Okertal
    relation: new
  - id: m008b
    says: Earns about EUR 390,000 a year as a partner at the patent firm Dornbusch.
    pages:
    - cash-flow
    keys:
    - Dornbusch
    amount: EUR 390000
    relation: new
  - id: m008c
    says: Wants to retire on 30 April 2029.
    pages:
    - goals
    keys:
    - April
    due: '2029-04-30'
    relation: new
  - id: m008d
    says: Plays the cello every morning.
    pages:
    - relationship
    keys:
    - Cello
    relation: new
  - id: m008e
    says: Wants no companies that earn money from fracking.
    pages:
    - risk
    keys:
    - Fracking
    relation: new
- id: m009
  night: 1
  kind: transcript
  style: talk
  lang: en
  client: C-3302
  date: 2026-10-07T07:45
  subject: Y. Falade (from car)
  body: |
    Yewande Falade: you've got me till the tunnel
    Nadja Brunold: okay so, values, anything you won't own
    Yewande Falade: prisons. private prisons, the operators, I did, I did pro bono work on that and just no
    Nadja Brunold: and things you'd like more of
    Yewande Falade: um uranium actually. I know. but I like it, I think it's got ten years in it
    Nadja Brunold: and longer term
    Yewande Falade: I want to set up a scholarship, for girls reading law, a million, francs, and I want it up and running by, so by my fiftieth which is twelfth of September twenty twenty-nine
    Nadja Brunold: that's lovely
    Yewande Falade: my boss is putting five million into some polo thing so, you know, each to their. oh and video, can we do meetings on video from now on, I can't keep coming into town
    Nadja Brunold: of cour
    Yewande Falade: tunnel
  facts:
  - id: m009a
    says: Will not own private prison operators.
    pages:
    - risk
    keys:
    - prison
    relation: new
  - id: m009b
    says: Likes uranium as an investment and would like more.
    pages:
    - risk
    keys:
    - uranium
    relation: new
  - id: m009c
    says: Wants to set up a CHF 1,000,000 scholarship for girls reading law by 12 September 2029.
    pages:
    - goals
    keys:
    - scholarship
    amount: CHF 1000000
    due: '2029-09-12'
    relation: new
  - id: m009d
    says: Wants meetings held by video.
    pages:
    - relationship
    keys:
    - video
    relation: new
  - id: m009e
    says: Turns fifty on 12 September 2029.
    pages:
    - relationship
    keys:
    - September
    relation: new
    optional: true
- id: m010
  night: 1
  kind: email
  style: ramble
  lang: it
  client: C-3308
  date: 2026-10-07T15:20
  from: Loredana Quadranti <loredana@quadranti.example>
  subject: Qualche informazione
  body: |
    Gentile signora Brunold,

    come d'accordo Le scrivo due righe. Il mio patrimonio viene dall'albergo Miralago, che ho gestito per trent'anni e venduto nel 2022 per 11 milioni di franchi.

    Mi è rimasta una palazzina a Morcote, stimata 3,4 milioni di franchi. Ho poi un conto presso la Banca Ceresiana con 520'000 franchi.

    Vorrei regalare a mia figlia Ginevra un atelier tutto suo entro il 30 giugno 2027.

    Per favore mi scriva su WhatsApp, la posta elettronica la guardo di rado.

    Cordiali saluti
    Loredana Quadranti
  facts:
  - id: m010a
    says: Made her wealth from the Miralago hotel, sold in 2022 for CHF 11,000,000.
    pages:
    - sow
    keys:
    - Miralago
    amount: CHF 11000000
    relation: new
  - id: m010b
    says: Owns a building in Morcote valued at CHF 3,400,000.
    pages:
    - balance-sheet
    keys:
    - Morcote
    amount: CHF 3400000
    relation: new
  - id: m010c
    says: Holds CHF 520,000 at Banca Ceresiana.
    pages:
    - balance-sheet
    keys:
    - Ceresiana
    amount: CHF 520000
    relation: new
  - id: m010d
    says: Wants to give her daughter Ginevra her own studio by 30 June 2027.
    pages:
    - goals
    - cash-flow
    keys:
    - Ginevra
    due: '2027-06-30'
    relation: new
  - id: m010e
    says: Prefers WhatsApp to email.
    pages:
    - relationship
    keys:
    - WhatsApp
    relation: new
- id: m011
  night: 1
  kind: transcript
  style: talk
  lang: en
  client: C-3301
  date: 2026-10-08T14:30
  subject: Call D. Harkaway
  body: |
    Nadja Brunold: is now still all right
    Desmond Harkaway: yes yes hang on let me shut the, there. sorry I'm only just back from the audiologist they've fitted these things and everyone sounds like a kettle
    Nadja Brunold: I'll be brief then, anything large going out next year
    Desmond Harkaway: well the ketch. she's having a refit and the yard wants a hundred and, no I tell a lie, two hundred and ten thousand francs, that's payable the twenty-sixth of February
    Nadja Brunold: two ten okay
    Desmond Harkaway: and that's because, did I say, I mean to sail her to Svalbard. we cast off the fifth of June twenty twenty-eight, it's the one thing I've left to do
    Nadja Brunold: goodness. and on the cash I'd, um, my advice would be a bond ladder rather than leaving it idle
    Desmond Harkaway: no. no I've thought about it and I'd rather not, thank you
    Nadja Brunold: understood. I will get you the custody tariff though, you'll have it by the sixteenth
    Desmond Harkaway: of this month
    Nadja Brunold: of this month
  facts:
  - id: m011a
    says: Must pay CHF 210,000 for the refit of his ketch on 26 February 2027.
    pages:
    - cash-flow
    keys:
    - refit
    amount: CHF 210000
    due: '2027-02-26'
    relation: new
  - id: m011b
    says: Wants to sail his ketch to Svalbard, leaving on 5 June 2028.
    pages:
    - goals
    - relationship
    keys:
    - Svalbard
    due: '2028-06-05'
    relation: new
  - id: m011c
    says: Nadja advised a bond ladder for his idle cash and he declined.
    pages:
    - commitments
    - risk
    keys:
    - ladder
    relation: new
  - id: m011d
    says: Nadja promised to send the custody tariff by 16 October 2026.
    pages:
    - commitments
    - actions
    keys:
    - tariff
    due: '2026-10-16'
    relation: new
  never:
  - audiologist
- id: m012
  night: 1
  kind: email
  style: reply
  lang: fr
  client: C-3307
  date: 2026-10-09T07:31
  from: Gaspard Monnerat <gaspard@monnerat.example>
  subject: 'RE: pour vous joindre'
  body: |
    Par SMS de préférence. Le reste, je ne le vois pas.

    > Quel est le meilleur moyen de vous joindre, cher Monsieur?
  facts:
  - id: m012a
    says: Prefers to be contacted by SMS.
    pages:
    - relationship
    keys:
    - SMS
    relation: new
- id: m013
  night: 1
  kind: teams
  style: noise
  lang: de
  client: null
  date: 2026-10-09T15:37
  from: Mirjam Tschudi <mirjam.tschudi@bank.example>
  subject: Chat
  body: |
    chunnsch au no uf es Bier?
    ich mues bis am 20. no mini eigeti Stüürerchlärig mache, dritti Fristverlängerig 🙈
  facts: []
- id: m014
  night: 1
  kind: transcript
  style: talk
  lang: en
  client: C-3304
  date: 2026-10-09T16:00
  subject: Meeting T. Wieliczko, room 2
  body: |
    Tomasz Wieliczko: so the, the mandate, honestly it's too cautious, it's like it was built for my grandmother
    Nadja Brunold: we can look at that. I would still say, and this is formal advice, hedge the dollars
    Tomasz Wieliczko: yeah fine. yes. do the hedge
    Nadja Brunold: good. plans
    Tomasz Wieliczko: I want to build an observatory. like a real one, public, for kids. open by, uh, first of August twenty-eight, there's, no wait, twenty-nine. first of August twenty twenty-nine
    Nadja Brunold: and anything committed already
    Tomasz Wieliczko: capital call from Brackwater, the VC fund, four hundred thousand euros, fifteenth December
    Nadja Brunold: this December
    Tomasz Wieliczko: yep. sorry I'm all over the place they've switched my ADHD meds
    Nadja Brunold: not at all
    Tomasz Wieliczko: oh and no loot box companies. gambling mechanics for children, I won't own that
  facts:
  - id: m014a
    says: Finds the mandate too cautious.
    pages:
    - mandate
    keys:
    - cautious
    relation: new
  - id: m014b
    says: Nadja advised hedging the dollars and he agreed.
    pages:
    - commitments
    - actions
    keys:
    - dollars
    relation: new
  - id: m014c
    says: Wants to open a public observatory for children by 1 August 2029.
    pages:
    - goals
    keys:
    - observatory
    due: '2029-08-01'
    relation: new
  - id: m014d
    says: Has a Brackwater capital call of EUR 400,000 due on 15 December 2026.
    pages:
    - cash-flow
    keys:
    - Brackwater
    amount: EUR 400000
    due: '2026-12-15'
    relation: new
  - id: m014e
    says: Will not own companies that sell loot boxes.
    pages:
    - risk
    keys:
    - loot
    relation: new
  never:
  - ADHD
- id: m015
  night: 1
  kind: sent
  style: reply
  lang: en
  client: C-3302
  date: 2026-10-12T09:05
  subject: Following up
  body: |
    Dear Yewande,

    As promised on Friday, you will have a written Lombard offer from me by 23 October. From your side, we agreed that you would upload the Corvanta share plan rules by 30 October.

    Thank you, too, for referring your colleague Benedikt Strahm to us. I shall look after him.

    Kind regards,
    Nadja

    Nadja Brunold | Senior Client Advisor
  facts:
  - id: m015a
    says: Nadja promised a written Lombard offer by 23 October 2026.
    pages:
    - commitments
    - actions
    - commercial
    keys:
    - Lombard
    due: '2026-10-23'
    relation: new
  - id: m015b
    says: Will upload the Corvanta share plan rules by 30 October 2026.
    pages:
    - actions
    - commitments
    keys:
    - rules
    due: '2026-10-30'
    relation: new
  - id: m015c
    says: Referred her colleague Benedikt Strahm to the bank.
    pages:
    - referrals
    - network
    keys:
    - Strahm
    relation: new
- id: m016
  night: 1
  kind: email
  style: reply
  lang: it
  client: C-3308
  date: 2026-10-12T09:55
  from: Loredana Quadranti <loredana@quadranti.example>
  subject: 'R: invito'
  body: |
    Grazie ma quella sera no, ho il rosario in parrocchia. Però se avete biglietti per il jazz ci vengo sempre, è la mia passione.

    > Le farebbe piacere venire alla nostra serata sui mercati?
  facts:
  - id: m016a
    says: Is passionate about jazz and welcomes tickets.
    pages:
    - relationship
    keys:
    - jazz
    relation: new
  never:
  - parrocchia
  - rosario
- id: m017
  night: 1
  kind: note
  style: note
  lang: de
  client: C-3305
  date: 2026-10-12T17:00
  subject: Besuch Altdorf
  body: |
    Besuch b. Wendelin Zgraggen, Werk.
    - Maiensäss ob Isenthal, gehört ihm, Schätzung CHF 420'000
    - Tochter Regula erhält Erbvorbezug CHF 600'000, Auszahlung 31.3.27
    - Steuern macht Treuhand Gisler
    - spielt Alphorn, jeden Mittwoch Probe
    - ich: Offerte SARON-Hypothek bis 26.10. zugesagt
    Kd. hinkt, Hüftprothese im Jan. Kaffee scheusslich.
  facts:
  - id: m017a
    says: Owns a mountain hut above Isenthal valued at CHF 420,000.
    pages:
    - balance-sheet
    keys:
    - Isenthal
    amount: CHF 420000
    relation: new
  - id: m017b
    says: Will pay his daughter Regula an advance on her inheritance of CHF 600,000 on 31 March 2027.
    pages:
    - cash-flow
    - goals
    keys:
    - Regula
    amount: CHF 600000
    due: '2027-03-31'
    relation: new
  - id: m017c
    says: Treuhand Gisler does his taxes.
    pages:
    - tax
    keys:
    - Gisler
    relation: new
  - id: m017d
    says: Plays the alphorn and rehearses every Wednesday.
    pages:
    - relationship
    keys:
    - Alphorn
    relation: new
  - id: m017e
    says: Nadja promised a SARON mortgage offer by 26 October 2026.
    pages:
    - commitments
    - actions
    keys:
    - SARON
    due: '2026-10-26'
    relation: new
  never:
  - Hüftprothese
- id: m018
  night: 1
  kind: email
  style: list
  lang: de
  client: C-3306
  date: 2026-10-13T07:35
  from: Almut Rehberg <almut@rehberg.example>
  subject: Fremdbestände
  body: |
    wie gewünscht (TEUR):

    Depot Bankhaus Wendtorf ........ 1.150
    Ferienhaus Spiekeroog ..........   880
    Darlehen an Frauke (Tochter) ...   120

    Hennings Depot (ca. 400) gehört nicht dazu, das ist seins.

    A. R.
  facts:
  - id: m018a
    says: Holds a portfolio of EUR 1,150,000 at Bankhaus Wendtorf.
    pages:
    - balance-sheet
    keys:
    - Wendtorf
    amount: EUR 1150000
    relation: new
  - id: m018b
    says: Owns a holiday house on Spiekeroog worth EUR 880,000.
    pages:
    - balance-sheet
    keys:
    - Spiekeroog
    amount: EUR 880000
    relation: new
  - id: m018c
    says: Has lent her daughter Frauke EUR 120,000.
    pages:
    - balance-sheet
    keys:
    - Frauke
    amount: EUR 120000
    relation: new
- id: m019
  night: 1
  kind: transcript
  style: talk
  lang: en
  client: C-3303
  date: 2026-10-13T14:00
  subject: Mrs McIlwraith
  body: |
    Lorna McIlwraith: is that you dear I've the wireless on
    Nadja Brunold: it's me. you wanted to talk about the statement
    Lorna McIlwraith: I did. one point one per cent. I think the fees are, well I think they're far too high and I look at every line you know
    Nadja Brunold: I do know. let me, I'll do you a comparison with the flat-rate model, I'll have it in the post by the twenty-seventh
    Lorna McIlwraith: October
    Nadja Brunold: October yes
    Lorna McIlwraith: because I've the roof to pay for. the slater's wanting sixty, what was it, sixty-eight thousand pounds on the first of March
    Nadja Brunold: that's a lot of roof
    Lorna McIlwraith: it's a lot of house. Morag down the road paid ninety. and with the sciatica I can't even get up to the attic to see what he's on about
    Nadja Brunold: oh dear. and the Dundee shares, the transfer
    Lorna McIlwraith: still waiting, the registrar's lost the certificates, he's been looking since August
  facts:
  - id: m019a
    says: Thinks the fees of 1.1 per cent are far too high and checks every line.
    pages:
    - risk
    - mandate
    - commercial
    keys:
    - fees
    relation: new
  - id: m019b
    says: Nadja promised to post a comparison with the flat-rate model by 27 October 2026.
    pages:
    - commitments
    - actions
    keys:
    - comparison
    due: '2026-10-27'
    relation: new
  - id: m019c
    says: Must pay GBP 68,000 for the roof on 1 March 2027.
    pages:
    - cash-flow
    keys:
    - roof
    amount: GBP 68000
    due: '2027-03-01'
    relation: new
  - id: m019d
    says: The transfer of her Dundee shares is held up because the registrar lost the certificates.
    pages:
    - in-flight
    keys:
    - Dundee
    relation: new
  never:
  - sciatica
- id: m020
  night: 1
  kind: transcript
  style: talk
  lang: fr
  client: C-3307
  date: 2026-10-14T10:30
  subject: Appel Monnerat
  body: |
    Gaspard Monnerat: oui alors euh les cryptos, non, vous oubliez, j'en veux pas
    Nadja Brunold: c'est noté. des dépenses à prévoir
    Gaspard Monnerat: ben le mariage d'Apolline, c'est moi qui paie, quatre-vingt, enfin non, nonante mille francs, à régler le quinze mai
    Nadja Brunold: félicitations. et pour les impôts c'est
    Gaspard Monnerat: la fiduciaire Jeanbourquin, depuis toujours
    Nadja Brunold: je vous envoie la simulation LPP, disons, pour le vingt-huit octobre sans faute
    Gaspard Monnerat: très bien. pas la semaine d'avant hein, on est en pèlerinage à Lourdes avec la paroisse
  facts:
  - id: m020a
    says: Does not want crypto investments.
    pages:
    - risk
    keys:
    - crypto
    relation: new
  - id: m020b
    says: Will pay CHF 90,000 for Apolline's wedding on 15 May 2027.
    pages:
    - cash-flow
    keys:
    - Apolline
    amount: CHF 90000
    due: '2027-05-15'
    relation: new
  - id: m020c
    says: Fiduciaire Jeanbourquin handles his taxes.
    pages:
    - tax
    keys:
    - Jeanbourquin
    relation: new
  - id: m020d
    says: Nadja promised the LPP pension simulation by 28 October 2026.
    pages:
    - commitments
    - actions
    keys:
    - simulation
    due: '2026-10-28'
    relation: new
  never:
  - pèlerinage
  - Lourdes
- id: m021
  night: 1
  kind: note
  style: note
  lang: en
  client: C-3301
  date: 2026-10-14T15:10
  subject: Lunch DH
  body: |
    Desmond Harkaway, lunch, Zunfthaus. Rain.
    - tax returns: Oberlin Treuhand, has been since the move
    - pays son Toby allowance CHF 4k/mth
    - rings handbells (!) w/ a group in Zug, Thurs eves, v. keen
    - knows Sir Aubrey Maddern well, ex-chair of the harbour board, they were deckhands together
    - discr. mandate: happy, "best decision since the sale"
    Bill on me.
  facts:
  - id: m021a
    says: Oberlin Treuhand prepares his tax returns.
    pages:
    - tax
    keys:
    - Oberlin
    relation: new
  - id: m021b
    says: Pays his son Toby an allowance of CHF 4,000 a month.
    pages:
    - cash-flow
    keys:
    - Toby
    amount: CHF 4000
    relation: new
  - id: m021c
    says: Rings handbells with a group in Zug on Thursday evenings.
    pages:
    - relationship
    keys:
    - handbell
    relation: new
  - id: m021d
    says: Knows Sir Aubrey Maddern, former chair of the harbour board, well.
    pages:
    - network
    keys:
    - Maddern
    relation: new
  - id: m021e
    says: Is happy with the discretionary mandate.
    pages:
    - mandate
    keys:
    - mandate
    relation: new
- id: m022
  night: 1
  kind: teams
  style: third
  lang: en
  client: C-3304
  date: 2026-10-15T10:33
  from: Silvan Oechslin <silvan.oechslin@bank.example>
  subject: Chat
  body: |
    morning! re Tomasz Wieliczko
    he told me at the tech evening he's shopping around, has had a pitch from Bank Aurigon and is thinking of moving part of the assets there
    also he's close mates with Ravi Thiagarajan, the Pixelforge founder
    I lost 200 francs at the poker table, do not ask
  facts:
  - id: m022a
    says: Has had a pitch from Bank Aurigon and is considering moving part of his assets there.
    pages:
    - commercial
    keys:
    - Aurigon
    relation: new
  - id: m022b
    says: Is a close friend of Ravi Thiagarajan, founder of Pixelforge.
    pages:
    - network
    keys:
    - Thiagarajan
    relation: new
- id: m023
  night: 1
  kind: transcript
  style: talk
  lang: it
  client: C-3308
  date: 2026-10-16T11:15
  subject: Telefonata Quadranti
  body: |
    Loredana Quadranti: scusi eh sono al mercato, mi dica
    Nadja Brunold: volevo chiederle delle uscite previste
    Loredana Quadranti: allora c'è il master di Nicolò, quarantacinque, no aspetti, quarantottomila euro, da pagare il dieci gennaio
    Nadja Brunold: va bene. e sugli investimenti
    Loredana Quadranti: il Vietnam no. ci ho già rimesso una volta, niente Vietnam
    Nadja Brunold: chiaro. e la causa con l'impresa Bettosini
    Loredana Quadranti: ancora lì, in pretura, va per le lunghe. e con Ettore in dialisi tre volte a settimana non ho neanche la testa. due etti, grazie. no non dicevo a lei
  facts:
  - id: m023a
    says: Must pay EUR 48,000 for Nicolò's master's degree on 10 January 2027.
    pages:
    - cash-flow
    keys:
    - Nicolò
    amount: EUR 48000
    due: '2027-01-10'
    relation: new
  - id: m023b
    says: Does not want investments in Vietnam after a past loss.
    pages:
    - risk
    keys:
    - Vietnam
    relation: new
  - id: m023c
    says: Her lawsuit with the firm Bettosini is still before the court.
    pages:
    - in-flight
    keys:
    - Bettosini
    relation: new
  never:
  - dialisi
- id: m024
  night: 1
  kind: teams
  style: noise
  lang: en
  client: null
  date: 2026-10-16T11:48
  from: Mirjam Tschudi <mirjam.tschudi@bank.example>
  subject: Chat
  body: |
    are you doing the AML e-learning? due 30 Oct apparently
    I failed the quiz twice
    also we've finally signed for the flat in Wipkingen!! drinks on me friday
  facts: []
- id: m025
  night: 1
  kind: email
  style: noise
  lang: en
  client: C-3304
  date: 2026-10-18T23:49
  from: Tomasz Wieliczko <t@wieliczko.example>
  subject: lol
  body: |
    what if i just put 10 million in pokemon cards

    (joke. do not write that down. see you whenever)
  facts: []
- id: m026
  night: 1
  kind: email
  style: reply
  lang: de
  client: C-3305
  date: 2026-10-19T06:12
  from: Wendelin Zgraggen <wendelin@urnatec.example>
  subject: 'AW: Unterlagen'
  body: |
    Grüezi Frau Brunold

    De Abschluss vo de Urnatec schick ich Ine bis am 10. Novämber.

    Und min Jasskolleg, de Balz Arnold, han ich zu Ine gschickt, er suecht e neui Bank.

    Gruess WZ

    > Bis wann darf ich mit dem Jahresabschluss rechnen?
  facts:
  - id: m026a
    says: Will send Urnatec's annual accounts by 10 November 2026.
    pages:
    - actions
    - commitments
    keys:
    - Urnatec
    due: '2026-11-10'
    relation: new
  - id: m026b
    says: Referred his card-playing friend Balz Arnold, who is looking for a new bank.
    pages:
    - referrals
    - network
    keys:
    - Arnold
    relation: new
- id: m027
  night: 1
  kind: email
  style: reply
  lang: en
  client: C-3302
  date: 2026-10-19T23:02
  from: Yewande Falade <yewande@falade.example>
  subject: 'RE: RE: bonus timing'
  body: |
    yes - I'll move 350k CHF of the bonus over to you, by 31 March.

    Can't do Thurs, Marit has her embryo transfer and I'm going with her.

    Sent from my phone

    > Is it still the idea that some of the bonus comes to us?
    > And would Thursday suit for ten minutes?
  facts:
  - id: m027a
    says: Will move CHF 350,000 of her bonus to the bank by 31 March 2027.
    pages:
    - commercial
    - cash-flow
    keys:
    - bonus
    amount: CHF 350000
    due: '2027-03-31'
    relation: new
  never:
  - embryo
- id: m028
  night: 1
  kind: email
  style: reply
  lang: en
  client: C-3301
  date: 2026-10-20T07:58
  from: Desmond Harkaway <desmond@harkaway.example>
  subject: 'Re: two small things'
  body: |
    Answers below. D

    > Would you like the quarterly reports on paper or in the portal?
    Paper. Always. I cannot read a column of figures off a screen.

    > Is Philippa's power of attorney on the account moving along?
    Stuck at the notary, who wants an apostille. Could be weeks yet.

    > Did you find the car park in the end?
    Eventually.
  facts:
  - id: m028a
    says: Wants his quarterly reports on paper.
    pages:
    - relationship
    keys:
    - paper
    relation: new
  - id: m028b
    says: Philippa's power of attorney is held up at the notary, who wants an apostille.
    pages:
    - in-flight
    keys:
    - attorney
    relation: new
- id: m029
  night: 1
  kind: sent
  style: reply
  lang: de
  client: C-3306
  date: 2026-10-20T15:45
  subject: Unser Gespräch
  body: |
    Sehr geehrte Frau Dr. Rehberg

    Ich halte fest: Ich habe Ihnen empfohlen, die Position in Lumitron zu halbieren; Sie möchten das nicht und behalten alle Aktien. Das ESG-Reporting sende ich Ihnen verbindlich bis zum 5. November.

    Der Übertrag aus dem Nachlass in Vaduz läuft noch, die dortige Bank prüft den Erbschein.

    Freundliche Grüsse
    Nadja Brunold
  facts:
  - id: m029a
    says: Nadja advised halving the Lumitron position and she declined.
    pages:
    - commitments
    - risk
    keys:
    - Lumitron
    relation: new
  - id: m029b
    says: Nadja promised the ESG report by 5 November 2026.
    pages:
    - commitments
    - actions
    keys:
    - ESG
    due: '2026-11-05'
    relation: new
  - id: m029c
    says: The transfer from the estate in Vaduz is pending while the bank checks the certificate of inheritance.
    pages:
    - in-flight
    keys:
    - Vaduz
    relation: new
- id: m030
  night: 1
  kind: note
  style: note
  lang: fr
  client: C-3307
  date: 2026-10-21T09:10
  subject: GM tél.
  body: |
    Gaspard Monnerat, tél. 5 min. Mandat: mécontent, trop de titres US à son goût. Joue au curling, club de Saignelégier, passionné. Ami proche de Maître Odile Vuilleumier (notaire). Son voisin vend son chalet 3 mio, sans intérêt pour nous.
  facts:
  - id: m030a
    says: Is unhappy with the mandate because it holds too many US securities.
    pages:
    - mandate
    keys:
    - Mandat
    relation: new
  - id: m030b
    says: Is passionate about curling at the Saignelégier club.
    pages:
    - relationship
    keys:
    - curling
    relation: new
  - id: m030c
    says: Is a close friend of the notary Odile Vuilleumier.
    pages:
    - network
    keys:
    - Vuilleumier
    relation: new
- id: m031
  night: 1
  kind: email
  style: third
  lang: en
  client: C-3303
  date: 2026-10-21T19:44
  from: Ishbel McIlwraith <ishbel@mcilwraith.example>
  subject: Mum
  body: |
    Hi Nadja,

    Mum asked me to pass on two things as her printer/email/patience is broken. She's got £320k in Strathmore Building Society that she forgot to put on your form. And she will send back the signed W-8BEN by 6 Nov.

    If the bank does Christmas presents, she loves hellebores, has dozens of kinds and can't get enough.

    I'm remortgaging myself at the moment (£410k, ugh) but that's with my own lot, not asking!

    Ishbel
  facts:
  - id: m031a
    says: Holds GBP 320,000 at Strathmore Building Society.
    pages:
    - balance-sheet
    keys:
    - Strathmore
    amount: GBP 320000
    relation: new
  - id: m031b
    says: Will return the signed W-8BEN by 6 November 2026.
    pages:
    - actions
    - commitments
    keys:
    - W-8BEN
    due: '2026-11-06'
    relation: new
  - id: m031c
    says: Loves hellebores and would welcome them as a gift.
    pages:
    - relationship
    keys:
    - hellebore
    relation: new
- id: m032
  night: 1
  kind: email
  style: noise
  lang: en
  client: C-3302
  date: 2026-10-22T08:00
  from: Yewande Falade <yewande@falade.example>
  subject: 'Automatic reply: Lombard'
  body: |
    I am in arbitration hearings until 26 October with limited access to email. For contract approvals above CHF 250,000 please contact Legal Operations.
  facts: []
- id: m033
  night: 1
  kind: email
  style: noise
  lang: de
  client: C-3305
  date: 2026-10-22T12:40
  from: Wendelin Zgraggen <wendelin@urnatec.example>
  subject: 'AW: Parkplatz'
  body: |
    Isch guet. Merci.

    Wendelin Zgraggen
    Urnatec AG | Industriestrasse 4 | 6460 Altdorf
    Besuchen Sie uns an der Interalpin, Halle B!

    > Ich habe Ihnen den Besucherparkplatz 2 reserviert.
  facts: []
- id: m034
  night: 1
  kind: event
  style: noise
  lang: it
  client: C-3308
  date: 2026-10-22T14:00
  subject: Caffè con la signora Quadranti
  body: |
    Lugano, bar davanti alla stazione. Treno delle 11.05, ritorno aperto.
  facts: []
- id: m035
  night: 1
  kind: note
  style: note
  lang: en
  client: C-3308
  date: 2026-10-22T16:30
  subject: LQ, Lugano
  body: |
    Loredana Quadranti, coffee in Lugano. Breeds camellias, shows them at Locarno. Tax: Studio Pagnamenta. Agreed she sends the tenancy schedule by 16 Nov. Waiter dropped a tray.
  facts:
  - id: m035a
    says: Breeds camellias and shows them at Locarno.
    pages:
    - relationship
    keys:
    - camellia
    relation: new
  - id: m035b
    says: Studio Pagnamenta handles her taxes.
    pages:
    - tax
    keys:
    - Pagnamenta
    relation: new
  - id: m035c
    says: Will send the tenancy schedule by 16 November 2026.
    pages:
    - actions
    - commitments
    keys:
    - tenancy
    due: '2026-11-16'
    relation: new
- id: m036
  night: 1
  kind: email
  style: noise
  lang: en
  client: C-3301
  date: 2026-10-23T16:20
  from: Desmond Harkaway <desmond@harkaway.example>
  subject: 'Fwd: Winter lay-up notice'
  body: |
    Sorry, meant for Philippa. Ignore.

    ---------- Forwarded message ----------
    From: Marina office <office@seehafen-marina.example>
    Dear berth holders, the water on the pontoons will be turned off on 9 November. The harbour committee has approved CHF 380,000 for a new crane, to be installed by 30 April.
  facts: []
- id: m037
  night: 1
  kind: sent
  style: list
  lang: en
  client: C-3304
  date: 2026-10-23T17:25
  subject: Where we are
  body: |
    Hi Tomasz,

    Short version, as requested:

    * Me: private equity shortlist to you by 13 November. Promise.
    * You: Zosia's passport copy by 9 November, as agreed.
    * Still running: the Polish withholding tax reclaim. Filed, no answer yet, expect months.

    Enjoy the bouldering trip. I know it's the one thing you never skip.

    Nadja
  facts:
  - id: m037a
    says: Nadja promised a private equity shortlist by 13 November 2026.
    pages:
    - commitments
    - actions
    keys:
    - shortlist
    due: '2026-11-13'
    relation: new
  - id: m037b
    says: Will send a copy of Zosia's passport by 9 November 2026.
    pages:
    - actions
    - commitments
    keys:
    - passport
    due: '2026-11-09'
    relation: new
  - id: m037c
    says: His Polish withholding tax reclaim is filed and awaiting an answer.
    pages:
    - in-flight
    - tax
    keys:
    - reclaim
    relation: new
  - id: m037d
    says: Is devoted to bouldering.
    pages:
    - relationship
    keys:
    - bouldering
    relation: new
- id: m038
  night: 1
  kind: email
  style: noise
  lang: de
  client: C-3306
  date: 2026-10-26T08:09
  from: Almut Rehberg <almut@rehberg.example>
  subject: Termin morgen
  body: |
    Liebe Frau Brunold, ich muss morgen leider absagen, die Migräne hat mich wieder erwischt. Ich melde mich. A. Rehberg
  facts: []
  never:
  - Migräne
- id: m039
  night: 1
  kind: sent
  style: noise
  lang: en
  client: C-3303
  date: 2026-10-26T10:15
  subject: Clocks
  body: |
    Dear Mrs McIlwraith,

    The clocks went back here on Sunday as well, so we are still one hour apart. No need to change anything.

    Kind regards,
    Nadja Brunold
  facts: []
- id: m040
  night: 1
  kind: teams
  style: third
  lang: de
  client: C-3305
  date: 2026-10-27T09:21
  from: Mirjam Tschudi <mirjam.tschudi@bank.example>
  subject: Chat
  body: |
    hoi Nadja, hatte grad Wendelin Zgraggen am Draht
    er will uns CHF 1.5 Mio aus dem Landverkauf in Erstfeld bringen, bis 18.12.
    und er sei per Du mit dem Chef der Gotthard Energie, Meinrad Furger, alte Militärkameraden
    mein Kunde Huber zieht übrigens 3 Mio ab, super Woche 🙄
  facts:
  - id: m040a
    says: Plans to bring CHF 1,500,000 from a land sale in Erstfeld to the bank by 18 December 2026.
    pages:
    - commercial
    - cash-flow
    keys:
    - Erstfeld
    amount: CHF 1500000
    due: '2026-12-18'
    relation: new
  - id: m040b
    says: Is an old army friend of Meinrad Furger, head of Gotthard Energie.
    pages:
    - network
    keys:
    - Furger
    relation: new
- id: m041
  night: 1
  kind: email
  style: third
  lang: en
  client: C-3301
  date: 2026-10-27T18:05
  from: Philippa Harkaway <philippa@harkaway.example>
  subject: from Philippa
  body: |
    Nadja, Desmond is up a mast so I am secretary today.

    He says to tell you that we shall give the Mevagissey lifeboat appeal £75,000, and it has to be with them by 15 January. Our neighbour has just sunk two million into a vineyard in Sicily, which makes us feel quite prudent. (Strictly between us, the neighbour's wife is carrying on with the tiler, so I doubt she'll see a grape of it.)

    Oh, and he turns seventy on 3 March. He will deny it.

    Philippa
  facts:
  - id: m041a
    says: Will give GBP 75,000 to the Mevagissey lifeboat appeal by 15 January 2027.
    pages:
    - cash-flow
    - goals
    keys:
    - Mevagissey
    amount: GBP 75000
    due: '2027-01-15'
    relation: new
  - id: m041b
    says: Turns seventy on 3 March 2027.
    pages:
    - relationship
    keys:
    - March
    relation: new
    optional: true
  never:
  - the tiler
- id: m042
  night: 1
  kind: event
  style: note
  lang: en
  client: C-3302
  date: 2026-10-28T12:00
  subject: Yewande Falade - catch-up (video)
  body: |
    Link in invite. 30 min.
    NB from her PA: she fences (epee) competitively, Swiss veterans circuit, good ice-breaker. Her tax adviser is Lindqvist Partner; they will not be dialling in.
  facts:
  - id: m042a
    says: Fences epee competitively on the Swiss veterans circuit.
    pages:
    - relationship
    keys:
    - epee
    relation: new
  - id: m042b
    says: Her tax adviser is Lindqvist Partner.
    pages:
    - tax
    keys:
    - Lindqvist
    relation: new
- id: m043
  night: 1
  kind: email
  style: noise
  lang: fr
  client: C-3307
  date: 2026-10-28T17:52
  from: Gaspard Monnerat <gaspard@monnerat.example>
  subject: 'RE: simulation'
  body: |
    Bien reçu, merci. Je regarde ça ce week-end.

    GM

    Envoyé de mon iPad
  facts: []
- id: m044
  night: 1
  kind: email
  style: third
  lang: it
  client: C-3308
  date: 2026-10-28T19:26
  from: Loredana Quadranti <loredana@quadranti.example>
  subject: 'I: fattura'
  body: |
    Questa la pago io, la metta in conto per favore. Il vicino per lo stesso lavoro ha speso il doppio.

    > Da: Ascensori Verbanix <ufficio@verbanix.example>
    > Sostituzione ascensore: totale CHF 72'000, pagabile entro il 15 febbraio 2027.
    > Verbanix, dal 1974 sempre più in alto.
  facts:
  - id: m044a
    says: Must pay Verbanix CHF 72,000 for a new lift by 15 February 2027.
    pages:
    - cash-flow
    keys:
    - Verbanix
    amount: CHF 72000
    due: '2027-02-15'
    relation: new
- id: m045
  night: 1
  kind: event
  style: note
  lang: en
  client: C-3304
  date: 2026-10-29T09:30
  subject: Tomasz Wieliczko - tax hand-over
  body: |
    Purpose: meet his tax advisor, Kessler Fiscal (Ms Dora Kessler).
    Background from T.: earns CHF 120k a year as advisor to Nimbrel, otherwise no salary.
    Bring: visitor badges x2
  facts:
  - id: m045a
    says: His tax advisor is Dora Kessler of Kessler Fiscal.
    pages:
    - tax
    keys:
    - Kessler
    relation: new
  - id: m045b
    says: Earns CHF 120,000 a year as advisor to Nimbrel.
    pages:
    - cash-flow
    keys:
    - Nimbrel
    amount: CHF 120000
    relation: new
- id: m046
  night: 1
  kind: teams
  style: third
  lang: de
  client: C-3306
  date: 2026-10-29T13:05
  from: Silvan Oechslin <silvan.oechslin@bank.example>
  subject: Chat
  body: |
    kurz zu Almut Rehberg, hab sie am Anlass gesprochen
    Steuerberater ist die Kanzlei Eickhoff
    sie muss am 10.12. noch 95'000 Euro ans Finanzamt Hannover nachzahlen
    Buffet war mässig
  facts:
  - id: m046a
    says: Her tax advisor is Kanzlei Eickhoff.
    pages:
    - tax
    keys:
    - Eickhoff
    relation: new
  - id: m046b
    says: Must pay EUR 95,000 in back tax to the Hannover tax office on 10 December 2026.
    pages:
    - cash-flow
    - tax
    keys:
    - Hannover
    amount: EUR 95000
    due: '2026-12-10'
    relation: new
- id: m047
  night: 1
  kind: note
  style: note
  lang: en
  client: C-3303
  date: 2026-10-29T14:50
  subject: LMcI
  body: |
    Lorna McIlwraith rang. Old school friend = Dame Hester Colquhoun (the publisher), they speak weekly. Wants gilts, likes them, "you know where you are". Long detour re the minister's sermon, she's a kirk elder. Nothing to do.
  facts:
  - id: m047a
    says: Is an old school friend of the publisher Dame Hester Colquhoun.
    pages:
    - network
    keys:
    - Colquhoun
    relation: new
  - id: m047b
    says: Likes gilts.
    pages:
    - risk
    keys:
    - gilts
    relation: new
  never:
  - kirk elder
- id: m048
  night: 1
  kind: email
  style: reply
  lang: de
  client: C-3305
  date: 2026-10-30T06:05
  from: Wendelin Zgraggen <wendelin@urnatec.example>
  subject: 'AW: Kundenanlass'
  body: |
    Golf isch nüt für mich, da chönd Sie mich vo de Lischte striiche, für immer.

    WZ

    > Dürfen wir Sie im Frühling an unser Golfturnier einladen?
  facts:
  - id: m048a
    says: Does not like golf and wants no invitations to golf events.
    pages:
    - relationship
    keys:
    - Golf
    relation: new
- id: m049
  night: 1
  kind: email
  style: reply
  lang: fr
  client: C-3307
  date: 2026-10-30T08:44
  from: Gaspard Monnerat <gaspard@monnerat.example>
  subject: 'RE: pièces manquantes'
  body: |
    > La copie de votre convention d'actionnaires Horlaxe?
    Vous l'aurez le 12 novembre.
    > D'autres avoirs ailleurs?
    Un compte à la Caisse Doubiste, 240'000 fr. C'est tout. Celui de ma mère ne me concerne pas.
  facts:
  - id: m049a
    says: Will send a copy of his Horlaxe shareholders' agreement on 12 November 2026.
    pages:
    - actions
    - commitments
    keys:
    - Horlaxe
    due: '2026-11-12'
    relation: new
  - id: m049b
    says: Holds CHF 240,000 at Caisse Doubiste.
    pages:
    - balance-sheet
    keys:
    - Doubiste
    amount: CHF 240000
    relation: new
- id: m050
  night: 1
  kind: sent
  style: reply
  lang: en
  client: C-3301
  date: 2026-10-30T11:20
  subject: 'Re: Maddern'
  body: |
    Dear Desmond,

    How kind. Yes, I should be delighted to meet your godson Piers Trevanion, and thank you for recommending us to him.

    You asked me to put in writing what we settled: you will let me have Philippa's specimen signature by 12 November.

    Kind regards,
    Nadja
  facts:
  - id: m050a
    says: Recommended the bank to his godson Piers Trevanion.
    pages:
    - referrals
    - network
    keys:
    - Trevanion
    relation: new
  - id: m050b
    says: Will provide Philippa's specimen signature by 12 November 2026.
    pages:
    - actions
    - commitments
    keys:
    - specimen
    due: '2026-11-12'
    relation: new
- id: m051
  night: 1
  kind: email
  style: reply
  lang: en
  client: C-3302
  date: 2026-10-30T18:47
  from: Yewande Falade <yewande@falade.example>
  subject: 'Re: anything else for the file?'
  body: |
    Only that Marit and I are getting married, 19 June next year. No presents.

    And put me down as a hater of structured products. Burnt once.

    > Anything else I should know before I close the annual review?
  facts:
  - id: m051a
    says: Is marrying Marit on 19 June 2027.
    pages:
    - relationship
    - goals
    keys:
    - Marit
    due: '2027-06-19'
    relation: new
  - id: m051b
    says: Dislikes structured products after a bad experience.
    pages:
    - risk
    keys:
    - structured
    relation: new
- id: m052
  night: 2
  kind: email
  style: reply
  lang: en
  client: C-3304
  date: 2026-11-02T00:37
  from: Tomasz Wieliczko <t@wieliczko.example>
  subject: 'Re: address check'
  body: |
    actually no. we moved. tax resident in Cyprus as of 15 oct, should have said

    also sold the Krakow loft, done and gone

    and yes Threema, still the only thing i answer

    > Hi Tomasz, annual check: still resident in Switzerland, and are the
    > contact details and assets on file still right?
  facts:
  - id: m052a
    says: Has been tax resident in Cyprus since 15 October 2026.
    pages:
    - tax
    keys:
    - Cyprus
    relation: different
    to: core
  - id: m052b
    says: Has sold the Krakow loft.
    pages:
    - balance-sheet
    keys:
    - Krakow
    relation: different
    to: m004c
  - id: m052c
    says: Still answers only on Threema.
    pages:
    - relationship
    keys:
    - Threema
    relation: same
    to: m004d
- id: m053
  night: 2
  kind: transcript
  style: talk
  lang: de
  client: C-3305
  date: 2026-11-03T08:10
  subject: Tel. Zgraggen
  body: |
    Wendelin Zgraggen: Sie, das mit em Pirmin, das verschiebt sich. er wott zersch no uf Kanada. Übergab isch jetzt de erscht Juli zweituusigdrissg
    Nadja Brunold: aha, und für Sie isch das in Ornig
    Wendelin Zgraggen: mues ja. und de Abschluss vo de Urnatec, de Revisor isch hindedrii, dä chunnt erscht am, äh, am drissigschte Novämber
    Nadja Brunold: keis Problem. ich hett da no es Produkt, wo
    Wendelin Zgraggen: isch das wider so Private Equity. ich han s Ine gseit, nöd mit mir
    Nadja Brunold: verstande
    Wendelin Zgraggen: Gold hingäge, das gfallt mer, Barre, öppis zum Aalange
  facts:
  - id: m053a
    says: The handover to Pirmin is postponed to 1 July 2030.
    pages:
    - goals
    keys:
    - Pirmin
    due: '2030-07-01'
    relation: different
    to: m002b
  - id: m053b
    says: Urnatec's annual accounts will now come on 30 November 2026.
    pages:
    - actions
    - commitments
    keys:
    - Urnatec
    due: '2026-11-30'
    relation: different
    to: m026a
  - id: m053c
    says: Still refuses private equity.
    pages:
    - risk
    keys:
    - Private Equity
    relation: same
    to: m002d
  - id: m053d
    says: Likes physical gold bars.
    pages:
    - risk
    keys:
    - Gold
    relation: new
- id: m054
  night: 2
  kind: email
  style: reply
  lang: en
  client: C-3301
  date: 2026-11-03T08:22
  from: Desmond Harkaway <desmond@harkaway.example>
  subject: 'Re: Liquidity plan, draft'
  body: |
    Two corrections, otherwise fine.

    Yard has found rot under the deck. Refit now 265,000 francs and they won't want it until 30 April.

    Pellew: down to £1.1m, the tax man having called.

    D

    On 2 Nov 2026, Nadja Brunold wrote:
    > Dear Desmond, the draft assumes CHF 210,000 for the refit in February
    > and GBP 1.8m at Pellew Bank. Do shout if anything is off.
  facts:
  - id: m054a
    says: The refit will now cost CHF 265,000, payable on 30 April 2027.
    pages:
    - cash-flow
    keys:
    - Refit
    amount: CHF 265000
    due: '2027-04-30'
    relation: different
    to: m011a
  - id: m054b
    says: His deposit at Pellew Bank is down to GBP 1,100,000.
    pages:
    - balance-sheet
    keys:
    - Pellew
    amount: GBP 1100000
    relation: different
    to: m003b
- id: m055
  night: 2
  kind: email
  style: reply
  lang: fr
  client: C-3307
  date: 2026-11-04T09:18
  from: Gaspard Monnerat <gaspard@monnerat.example>
  subject: 'RE: Financement'
  body: |
    Les Grillettes, c'est fini: les héritiers ne vendent plus, j'abandonne le projet.

    Pour Apolline rien ne bouge, 90'000 francs au 15 mai.

    GM

    > Cher Monsieur, souhaitez-vous que nous préparions le financement du domaine
    > (CHF 2,5 mio, septembre 2027)? Et le budget du mariage tient-il toujours?
  facts:
  - id: m055a
    says: Has abandoned the plan to buy the Grillettes estate.
    pages:
    - goals
    keys:
    - Grillettes
    relation: different
    to: m006d
  - id: m055b
    says: Apolline's wedding still costs CHF 90,000, due on 15 May 2027.
    pages:
    - cash-flow
    keys:
    - Apolline
    amount: CHF 90000
    due: '2027-05-15'
    relation: same
    to: m020b
- id: m056
  night: 2
  kind: email
  style: ramble
  lang: en
  client: C-3302
  date: 2026-11-04T21:38
  from: Yewande Falade <yewande@falade.example>
  subject: News (confidential until Monday)
  body: |
    Dear Nadja,

    I wanted you to hear this from me. I have left Corvanta, and since the first of the month I am Chief Legal Officer at Halcyra, on CHF 740,000 a year. It all happened rather fast.

    There is a cost. By leaving I forfeit the bonus, so the money I told you I would bring over in March will not be coming. I am sorry about that.

    The scholarship is untouched by any of this: one million francs, in place by the day I turn fifty, 12 September 2029. And I have added a second ambition, which is to have the mortgage paid off entirely by 31 December 2031.

    Warm regards,
    Yewande
  facts:
  - id: m056a
    says: Has left Corvanta and is Chief Legal Officer at Halcyra on CHF 740,000 a year.
    pages:
    - cash-flow
    keys:
    - Halcyra
    amount: CHF 740000
    relation: different
    to: m001a
  - id: m056b
    says: Forfeits her bonus, so the transfer planned for March will not come.
    pages:
    - commercial
    - cash-flow
    keys:
    - bonus
    relation: different
    to: m027a
  - id: m056c
    says: Still wants the CHF 1,000,000 scholarship in place by 12 September 2029.
    pages:
    - goals
    keys:
    - scholarship
    amount: CHF 1000000
    due: '2029-09-12'
    relation: same
    to: m009c
  - id: m056d
    says: Wants the mortgage paid off by 31 December 2031.
    pages:
    - goals
    keys:
    - mortgage
    due: '2031-12-31'
    relation: new
- id: m057
  night: 2
  kind: email
  style: ramble
  lang: en
  client: C-3303
  date: 2026-11-05T12:33
  from: Lorna McIlwraith <lorna@mcilwraith.example>
  subject: A change of mind
  body: |
    Dear Ms Brunold,

    Rory has been to stay, and has told me, very nicely, that he intends to be a sound engineer in Berlin and would sell every acre. I have therefore decided that the land shall go on my death to the Angus Woodland Trust instead. We remain the best of friends.

    The W-8BEN will not reach you tomorrow, as I signed in the wrong box. You shall have a fresh one by 20 November.

    I have read your comparison twice. It has not altered my opinion that your fees are a good deal more than they ought to be.

    Yours sincerely,
    Lorna McIlwraith (Mrs)
  facts:
  - id: m057a
    says: Now wants the land to go to the Angus Woodland Trust instead of Rory.
    pages:
    - goals
    keys:
    - Woodland
    relation: different
    to: m005d
  - id: m057b
    says: Will now send the W-8BEN by 20 November 2026.
    pages:
    - actions
    - commitments
    keys:
    - W-8BEN
    due: '2026-11-20'
    relation: different
    to: m031b
  - id: m057c
    says: Still thinks the bank's fees are too high.
    pages:
    - risk
    - mandate
    - commercial
    keys:
    - fees
    relation: same
    to: m019a
- id: m058
  night: 2
  kind: email
  style: reply
  lang: it
  client: C-3308
  date: 2026-11-05T21:40
  from: Loredana Quadranti <loredana@quadranti.example>
  subject: 'R: aggiornamento'
  body: |
    Con Bettosini abbiamo trovato un accordo, causa chiusa, finalmente!!

    Alla Ceresiana ormai ci sono solo 180'000 franchi.

    E mi scriva su WhatsApp, gliel'ho detto, questa l'ho vista per caso.

    > Gentile signora, ci sono novità sulla causa o sugli averi presso terzi?
  facts:
  - id: m058a
    says: The lawsuit with Bettosini has been settled and closed.
    pages:
    - in-flight
    keys:
    - Bettosini
    relation: different
    to: m023c
  - id: m058b
    says: Now holds only CHF 180,000 at Banca Ceresiana.
    pages:
    - balance-sheet
    keys:
    - Ceresiana
    amount: CHF 180000
    relation: different
    to: m010c
  - id: m058c
    says: Still wants to be contacted on WhatsApp.
    pages:
    - relationship
    keys:
    - WhatsApp
    relation: same
    to: m010e
- id: m059
  night: 2
  kind: email
  style: noise
  lang: en
  client: null
  date: 2026-11-06T09:00
  from: IT Service <it-service@bank.example>
  subject: Planned maintenance
  body: |
    The client portal will be unavailable on Saturday 14 November from 22:00 to 04:00. Please change your password by 30 November. Do not reply to this message.
  facts: []
- id: m060
  night: 2
  kind: email
  style: ramble
  lang: de
  client: C-3306
  date: 2026-11-06T19:22
  from: Almut Rehberg <almut@rehberg.example>
  subject: Umzug und anderes
  body: |
    Sehr geehrte Frau Brunold,

    seit dem 1. November wohne ich in Monaco und bin dort auch steuerlich ansässig; den deutschen Wohnsitz habe ich aufgegeben. Bei Dornbusch bleibe ich, allerdings mit halbem Pensum, so dass es künftig nur noch 210.000 Euro jährlich sind.

    Über Lumitron habe ich nach den Quartalszahlen noch einmal nachgedacht. Sie hatten recht, bitte verkaufen Sie die Hälfte.

    Neu ist ein Vorhaben, das mir am Herzen liegt: Bis zum 31. Dezember 2028 möchte ich eine Stiftung für junge Erfinderinnen errichten, sie soll Ada-Fonds heißen und mit 500.000 Euro ausgestattet werden.

    Mit freundlichen Grüßen
    Dr. Almut Rehberg
  facts:
  - id: m060a
    says: Has lived and been tax resident in Monaco since 1 November 2026.
    pages:
    - tax
    keys:
    - Monaco
    relation: different
    to: core
  - id: m060b
    says: Now works half time at Dornbusch and earns EUR 210,000 a year.
    pages:
    - cash-flow
    keys:
    - Dornbusch
    amount: EUR 210000
    relation: different
    to: m008b
  - id: m060c
    says: Now accepts the advice and wants half of Lumitron sold.
    pages:
    - commitments
    - risk
    - actions
    keys:
    - Lumitron
    relation: different
    to: m029a
  - id: m060d
    says: Wants to set up the Ada-Fonds, a EUR 500,000 foundation for young women inventors, by 31 December 2028.
    pages:
    - goals
    keys:
    - Ada
    amount: EUR 500000
    due: '2028-12-31'
    relation: new
- id: m061
  night: 2
  kind: email
  style: noise
  lang: fr
  client: C-3307
  date: 2026-11-09T08:02
  from: Gaspard Monnerat <gaspard@monnerat.example>
  subject: Réponse automatique
  body: |
    Absent jusqu'au 12 novembre. Pour toute question urgente, merci de laisser un message à mon épouse.
  facts: []
- id: m062
  night: 2
  kind: sent
  style: reply
  lang: en
  client: C-3304
  date: 2026-11-09T15:14
  subject: 'Shortlist: running late'
  body: |
    Hi Tomasz,

    Two managers have not sent their numbers, so I won't make this Friday with the shortlist. You will have it on 27 November. Sorry.

    Separately, I'll get you a memo on the exit formalities by 2 December.

    Nadja

    > On 23 Oct, Nadja Brunold wrote:
    > * Me: private equity shortlist to you by 13 November. Promise.
  facts:
  - id: m062a
    says: Nadja will now send the private equity shortlist on 27 November 2026.
    pages:
    - commitments
    - actions
    keys:
    - shortlist
    due: '2026-11-27'
    relation: different
    to: m037a
  - id: m062b
    says: Nadja promised a memo on the exit formalities by 2 December 2026.
    pages:
    - commitments
    - actions
    keys:
    - memo
    due: '2026-12-02'
    relation: new
- id: m063
  night: 2
  kind: transcript
  style: talk
  lang: en
  client: C-3301
  date: 2026-11-10T11:00
  subject: Call D. Harkaway
  body: |
    Desmond Harkaway: you remember that ladder thing with the bonds that I was so rude about
    Nadja Brunold: you were perfectly polite
    Desmond Harkaway: well Philippa's been at me and, yes. go on. I'll take your advice after all
    Nadja Brunold: oh good. while I have you there's a new issue from a, it's a Nordic carrier
    Desmond Harkaway: an airline. Nadja. not now not ever
    Nadja Brunold: no, sorry, I had to ask
    Desmond Harkaway: and I can't stop long it's, we've extra handbell practice, I'm still at it every week you know
    Nadja Brunold: just the one thing then, I need the, um, the Towage sale contract for the file
    Desmond Harkaway: it's in the loft. I'll post it by the twentieth. no, make it the twenty-fourth, I'd need the steps back from next door
    Nadja Brunold: twenty-fourth of November, lovely
  facts:
  - id: m063a
    says: Now accepts Nadja's advice to set up a bond ladder.
    pages:
    - commitments
    - risk
    keys:
    - ladder
    relation: different
    to: m011c
  - id: m063b
    says: Still refuses any airline investment.
    pages:
    - risk
    keys:
    - airline
    relation: same
    to: m003d
  - id: m063c
    says: Still rings handbells every week.
    pages:
    - relationship
    keys:
    - handbell
    relation: same
    to: m021c
  - id: m063d
    says: Will post the Harkaway Towage sale contract by 24 November 2026.
    pages:
    - actions
    - commitments
    keys:
    - contract
    due: '2026-11-24'
    relation: new
- id: m064
  night: 2
  kind: email
  style: reply
  lang: en
  client: C-3302
  date: 2026-11-11T06:51
  from: Yewande Falade <yewande@falade.example>
  subject: 'Re: Ideas for November'
  body: |
    inline

    > 1. Uranium miners basket (you mentioned you liked the theme)
    gone right off it. no uranium please, the price swings are absurd
    > 2. US infrastructure and services fund
    p.4, holding no. 7 runs prisons for profit. still a hard no
    > 3. Catastrophe bonds
    now these I like. more of this sort of thing
    > 4. Japanese small caps
    didn't get that far
  facts:
  - id: m064a
    says: No longer wants uranium because of the price swings.
    pages:
    - risk
    keys:
    - uranium
    relation: different
    to: m009b
  - id: m064b
    says: Still refuses for-profit prison operators.
    pages:
    - risk
    keys:
    - prison
    relation: same
    to: m009a
  - id: m064c
    says: Likes catastrophe bonds and wants more such ideas.
    pages:
    - risk
    keys:
    - Catastrophe
    relation: new
- id: m065
  night: 2
  kind: email
  style: third
  lang: de
  client: C-3305
  date: 2026-11-11T14:26
  from: Trudi Zgraggen <trudi@zgraggen.example>
  subject: von Wendelin
  body: |
    Liebe Frau Brunold

    Mein Mann lässt ausrichten, dass Regula nun 800'000 Franken bekommt, weil das Haus teurer wird als gedacht. Das Datum bleibt der 31. März. Die Steuererklärung liegt wie jedes Jahr bei Gisler.

    Er selber ist heute an der Delegiertenversammlung der SVP, da ist er ja seit dreissig Jahren dabei. Meine Schwester hat übrigens ihre Wohnung in Brunnen für 1,2 Millionen verkauft, stellen Sie sich vor.

    Freundliche Grüsse
    Trudi Zgraggen
  facts:
  - id: m065a
    says: Regula will now receive CHF 800,000 on 31 March 2027.
    pages:
    - cash-flow
    - goals
    keys:
    - Regula
    amount: CHF 800000
    due: '2027-03-31'
    relation: different
    to: m017b
  - id: m065b
    says: Gisler still does his tax return.
    pages:
    - tax
    keys:
    - Gisler
    relation: same
    to: m017c
  never:
  - Delegiertenversammlung
  - SVP
- id: m066
  night: 2
  kind: email
  style: noise
  lang: de
  client: null
  date: 2026-11-12T10:00
  from: Personaldienst <hr@bank.example>
  subject: 'Weihnachtsessen: Anmeldung'
  body: |
    Liebe Kolleginnen und Kollegen

    Das Weihnachtsessen findet am 17. Dezember statt. Bitte meldet euch bis 27. November an. Kundengeschenke über CHF 200 sind weiterhin bewilligungspflichtig.
  facts: []
- id: m067
  night: 2
  kind: transcript
  style: talk
  lang: en
  client: C-3303
  date: 2026-11-12T13:30
  subject: Mrs McIlwraith
  body: |
    Nadja Brunold: I waited till after lunch
    Lorna McIlwraith: well you needn't any more, I'm out every afternoon now, so it's mornings, ring me in the mornings from now on
    Nadja Brunold: mornings, right. has anything changed on the income side
    Lorna McIlwraith: the Caledon pays what it always pays, fifty-four thousand pounds a year. but there's, I've let the top field for a turbine, did I not say, that's eighteen, eighteen thousand a year on top
    Nadja Brunold: pounds
    Lorna McIlwraith: well it's not bawbees. and I've shut the Strathmore, they closed the branch so I closed the account, there's nothing there now
    Nadja Brunold: and, um, any word from the registrar
    Lorna McIlwraith: on the Dundee shares? not a cheep. still hunting for the certificates. they say his partner's been fiddling the golf club raffle, but you didn't get that from me
  facts:
  - id: m067a
    says: Now wants to be telephoned in the mornings.
    pages:
    - relationship
    keys:
    - morning
    relation: different
    to: m005e
  - id: m067b
    says: Her Caledon annuity is unchanged at GBP 54,000 a year.
    pages:
    - cash-flow
    keys:
    - Caledon
    amount: GBP 54000
    relation: same
    to: m005c
  - id: m067c
    says: Receives GBP 18,000 a year from letting a field for a turbine.
    pages:
    - cash-flow
    keys:
    - turbine
    amount: GBP 18000
    relation: new
  - id: m067d
    says: Has closed her Strathmore account.
    pages:
    - balance-sheet
    keys:
    - Strathmore
    relation: different
    to: m031a
  - id: m067e
    says: The Dundee share transfer is still waiting for the lost certificates.
    pages:
    - in-flight
    keys:
    - Dundee
    relation: same
    to: m019d
  never:
  - raffle
- id: m068
  night: 2
  kind: email
  style: noise
  lang: it
  client: C-3308
  date: 2026-11-12T17:03
  from: Loredana Quadranti <loredana@quadranti.example>
  subject: 'R: R: orario'
  body: |
    Va bene anche alle 15.30. Se non rispondo riprovi, sono in giardino.

    > Le andrebbe mercoledì prossimo alle 15?
  facts: []
- id: m069
  night: 2
  kind: transcript
  style: talk
  lang: fr
  client: C-3307
  date: 2026-11-13T14:15
  subject: Appel Monnerat
  body: |
    Gaspard Monnerat: je voulais vous dire, le mandat, depuis que vous avez, euh, allégé l'Amérique, là je suis content. vraiment
    Nadja Brunold: ça me fait plaisir
    Gaspard Monnerat: et chez Horlaxe ils m'ont mis président du conseil, donc c'est cent, cent quarante mille par an maintenant
    Nadja Brunold: en francs
    Gaspard Monnerat: en francs oui. Léandre me tanne avec ses cryptos, il y a mis toutes ses économies, mais moi c'est toujours non
    Nadja Brunold: d'accord
    Gaspard Monnerat: ah et je dois verser soixante mille francs au musée Tourbillon, un don, pour le trente et un janvier
  facts:
  - id: m069a
    says: Is now happy with the mandate since its US holdings were cut.
    pages:
    - mandate
    keys:
    - mandat
    relation: different
    to: m030a
  - id: m069b
    says: Now chairs Horlaxe and earns CHF 140,000 a year.
    pages:
    - cash-flow
    keys:
    - Horlaxe
    amount: CHF 140000
    relation: different
    to: m006b
  - id: m069c
    says: Still refuses crypto.
    pages:
    - risk
    keys:
    - crypto
    relation: same
    to: m020a
  - id: m069d
    says: Will donate CHF 60,000 to the Tourbillon museum by 31 January 2027.
    pages:
    - cash-flow
    - goals
    keys:
    - Tourbillon
    amount: CHF 60000
    due: '2027-01-31'
    relation: new
- id: m070
  night: 2
  kind: teams
  style: noise
  lang: en
  client: C-3304
  date: 2026-11-13T16:55
  from: Silvan Oechslin <silvan.oechslin@bank.example>
  subject: Chat
  body: |
    did the Wieliczko courier envelope go out?
    nvm found it
    btw rumour is his old cofounder got thrown out by his wife over a burlesque dancer 👀
  facts: []
  never:
  - burlesque
- id: m071
  night: 2
  kind: email
  style: list
  lang: de
  client: C-3306
  date: 2026-11-16T07:50
  from: Almut Rehberg <almut@rehberg.example>
  subject: 'AW: Fremdbestände, bitte prüfen'
  body: |
    > Wendtorf 1.150 TEUR
    stimmt noch, 1,15 Mio. Euro
    > Spiekeroog 880 TEUR
    neues Gutachten: 1,02 Mio. Euro
    > Darlehen Frauke 120 TEUR
    hat sie vollständig zurückgezahlt, streichen
    > Weiteres?
    Ein Gemälde von Ottilie Brandes, versichert mit 65.000 Euro. Hatte ich vergessen.
  facts:
  - id: m071a
    says: Her Wendtorf portfolio is still EUR 1,150,000.
    pages:
    - balance-sheet
    keys:
    - Wendtorf
    amount: EUR 1150000
    relation: same
    to: m018a
  - id: m071b
    says: The Spiekeroog house is now valued at EUR 1,020,000.
    pages:
    - balance-sheet
    keys:
    - Spiekeroog
    amount: EUR 1020000
    relation: different
    to: m018b
  - id: m071c
    says: Frauke has repaid the loan in full.
    pages:
    - balance-sheet
    keys:
    - Frauke
    relation: different
    to: m018c
  - id: m071d
    says: Owns a painting by Ottilie Brandes insured for EUR 65,000.
    pages:
    - balance-sheet
    keys:
    - Brandes
    amount: EUR 65000
    relation: new
- id: m072
  night: 2
  kind: email
  style: ramble
  lang: en
  client: C-3301
  date: 2026-11-16T09:47
  from: Desmond Harkaway <desmond@harkaway.example>
  subject: Various
  body: |
    Dear Nadja,

    A wet Monday, so you get a letter.

    I have parted company with Oberlin, who lost the same form twice. From now on the returns will be done by a Frau Imfeld at Stanser Revision, who frightens me, which I take to be a good sign.

    You asked whether the boatyard's news alters the great plan. It does not: bows pointed at Svalbard on 5 June 2028, if I have to row. In the meantime I have started bookbinding, in order to have something to do with my hands while she is out of the water, and find that I love it.

    I don't believe I ever mentioned that we own a lock-up and slipway at Polruan as well. It is worth perhaps £140,000.

    Forgive the late reply; I was out all last week canvassing for the Liberal Democrats at my sister's by-election, as I have since 1988.

    Yours ever,
    Desmond
  facts:
  - id: m072a
    says: Has left Oberlin; Frau Imfeld at Stanser Revision now does his tax returns.
    pages:
    - tax
    keys:
    - Stanser
    relation: different
    to: m021a
  - id: m072b
    says: Still plans to sail for Svalbard on 5 June 2028.
    pages:
    - goals
    - relationship
    keys:
    - Svalbard
    due: '2028-06-05'
    relation: same
    to: m011b
  - id: m072c
    says: Has taken up bookbinding and loves it.
    pages:
    - relationship
    keys:
    - bookbinding
    relation: new
  - id: m072d
    says: Owns a lock-up and slipway at Polruan worth about GBP 140,000.
    pages:
    - balance-sheet
    keys:
    - Polruan
    amount: GBP 140000
    relation: new
  never:
  - canvassing
  - Liberal Democrats
- id: m073
  night: 2
  kind: email
  style: noise
  lang: fr
  client: null
  date: 2026-11-17T08:30
  from: Cercle des Financiers <info@cercle-financiers.example>
  subject: 'Invitation: transmettre son entreprise'
  body: |
    Chère Madame,

    «J'ai vendu ma société pour 40 millions et je ne savais pas quoi faire le lundi.» Venez écouter notre invité le 3 décembre à Lausanne. Inscription jusqu'au 26 novembre, CHF 120.

    Se désabonner
  facts: []
- id: m074
  night: 2
  kind: note
  style: note
  lang: en
  client: C-3302
  date: 2026-11-17T16:40
  subject: tel YF
  body: |
    Tel. Yewande Falade 10 min.
    New office is round the corner -> wants meetings in person from now on, no more video.
    Aldenberg putting fees up, now CHF 94k/yr.
    Rigi vested bens unch., 480k CHF.
    Me: pension buy-in calc to her by 4.12., promised.
    Has been confirmed in the Anglican communion, big family do, hence away last wkend.
  facts:
  - id: m074a
    says: Now wants meetings in person rather than by video.
    pages:
    - relationship
    keys:
    - person
    relation: different
    to: m009d
  - id: m074b
    says: Fees at Aldenberg have risen to CHF 94,000 a year.
    pages:
    - cash-flow
    keys:
    - Aldenberg
    amount: CHF 94000
    relation: different
    to: m001d
  - id: m074c
    says: Her vested benefits at Rigi are unchanged at CHF 480,000.
    pages:
    - balance-sheet
    keys:
    - Rigi
    amount: CHF 480000
    relation: same
    to: m001b
  - id: m074d
    says: Nadja promised a pension buy-in calculation by 4 December 2026.
    pages:
    - commitments
    - actions
    keys:
    - buy-in
    due: '2026-12-04'
    relation: new
  never:
  - Anglican
- id: m075
  night: 2
  kind: transcript
  style: talk
  lang: en
  client: C-3304
  date: 2026-11-18T10:00
  subject: Video T. Wieliczko
  body: |
    Tomasz Wieliczko: can you, am I frozen
    Nadja Brunold: you're back
    Tomasz Wieliczko: okay so I told Aurigon no. I'm staying put, everything stays with you, their app was a crime
    Nadja Brunold: I'm glad
    Tomasz Wieliczko: doesn't mean I love the mandate, it's still way too cautious, it's, it's a bike with stabilisers
    Nadja Brunold: noted. the Brackwater call
    Tomasz Wieliczko: same, four hundred k euros, December fifteen. but there's another one now, Tessellate, that's a hundred fifty thousand dollars on the, hang on, twenty-ninth of January
    Nadja Brunold: and the observatory
    Tomasz Wieliczko: slipping. permits. we're saying first of May twenty thirty-one now. my brother-in-law says he could do it in a year but he also said that about his sauna
  facts:
  - id: m075a
    says: Has turned down Aurigon and is keeping all his assets with the bank.
    pages:
    - commercial
    keys:
    - Aurigon
    relation: different
    to: m022a
  - id: m075b
    says: Still finds the mandate too cautious.
    pages:
    - mandate
    keys:
    - cautious
    relation: same
    to: m014a
  - id: m075c
    says: The Brackwater capital call of EUR 400,000 is still due on 15 December 2026.
    pages:
    - cash-flow
    keys:
    - Brackwater
    amount: EUR 400000
    due: '2026-12-15'
    relation: same
    to: m014d
  - id: m075d
    says: Has a Tessellate capital call of USD 150,000 due on 29 January 2027.
    pages:
    - cash-flow
    keys:
    - Tessellate
    amount: USD 150000
    due: '2027-01-29'
    relation: new
  - id: m075e
    says: Now aims to open the observatory on 1 May 2031.
    pages:
    - goals
    keys:
    - observatory
    due: '2031-05-01'
    relation: different
    to: m014c
- id: m076
  night: 2
  kind: transcript
  style: talk
  lang: it
  client: C-3308
  date: 2026-11-18T15:30
  subject: Telefonata Quadranti
  body: |
    Nadja Brunold: per l'atelier di Ginevra restiamo a giugno
    Loredana Quadranti: no guardi, anticipiamo, ha trovato un posto che le, che le piace, quindi entro il ventotto febbraio
    Nadja Brunold: del ventisette
    Loredana Quadranti: sì sì. e poi ehm ho comprato due posti barca a Caslano, centodiecimila franchi in tutto
    Nadja Brunold: e Morcote
    Loredana Quadranti: sempre mia, sempre tre milioni e quattro, di franchi. ah le ho mandato la mia amica Fiorenza Balestra, vuole aprire un conto da voi
    Nadja Brunold: grazie mille
    Loredana Quadranti: e non lo dica in giro ma pare che il farmacista abbia un figlio segreto a Como
  facts:
  - id: m076a
    says: Now wants to give Ginevra the studio by 28 February 2027.
    pages:
    - goals
    - cash-flow
    keys:
    - Ginevra
    due: '2027-02-28'
    relation: different
    to: m010d
  - id: m076b
    says: Bought two boat berths at Caslano for CHF 110,000.
    pages:
    - balance-sheet
    keys:
    - Caslano
    amount: CHF 110000
    relation: new
  - id: m076c
    says: Still owns the Morcote building, worth CHF 3,400,000.
    pages:
    - balance-sheet
    keys:
    - Morcote
    amount: CHF 3400000
    relation: same
    to: m010b
  - id: m076d
    says: Referred her friend Fiorenza Balestra, who wants to open an account.
    pages:
    - referrals
    - network
    keys:
    - Balestra
    relation: new
  never:
  - figlio segreto
- id: m077
  night: 2
  kind: note
  style: note
  lang: de
  client: C-3305
  date: 2026-11-19T11:05
  subject: Tel. WZ
  body: |
    Wendelin Zgraggen, Tel.
    Reusstal: nur noch CHF 300'000, Rest ging in neue Fräse.
    Neu erfahren: besitzt Wald im Schächental, ca. CHF 90'000.
    Alphorn wie eh und je mittwochs, darum Termin Do.
  facts:
  - id: m077a
    says: Now holds only CHF 300,000 at Sparkasse Reusstal.
    pages:
    - balance-sheet
    keys:
    - Reusstal
    amount: CHF 300000
    relation: different
    to: m002c
  - id: m077b
    says: Owns woodland in the Schächental worth about CHF 90,000.
    pages:
    - balance-sheet
    keys:
    - Schächental
    amount: CHF 90000
    relation: new
  - id: m077c
    says: Still plays the alphorn on Wednesdays.
    pages:
    - relationship
    keys:
    - Alphorn
    relation: same
    to: m017d
- id: m078
  night: 2
  kind: teams
  style: note
  lang: en
  client: C-3301
  date: 2026-11-19T13:12
  from: Silvan Oechslin <silvan.oechslin@bank.example>
  subject: Chat
  body: |
    fyi Desmond Harkaway rang while you were out
    notary finally came through, Philippa's power of attorney is signed + registered, all done
    also wants the standing order changed, Toby gets 2,500 a month from now on (CHF)
    and who took my stapler
  facts:
  - id: m078a
    says: Philippa's power of attorney is now signed and registered.
    pages:
    - in-flight
    keys:
    - attorney
    relation: different
    to: m028b
  - id: m078b
    says: Toby's allowance is now CHF 2,500 a month.
    pages:
    - cash-flow
    keys:
    - Toby
    amount: CHF 2500
    relation: different
    to: m021b
- id: m079
  night: 2
  kind: sent
  style: reply
  lang: de
  client: C-3306
  date: 2026-11-20T12:10
  subject: 'AW: Frage zur Abrechnung'
  body: |
    Sehr geehrte Frau Dr. Rehberg

    Sie haben recht, die Courtage wurde doppelt belastet. Ich habe eine Reklamation eröffnet; sie liegt jetzt bei unserer Abwicklung und dürfte einige Wochen dauern.

    Freundliche Grüsse
    Nadja Brunold

    > Kann es sein, dass mir der Kauf der Norvane-Anleihe zweimal berechnet wurde?
  facts:
  - id: m079a
    says: A complaint about commission charged twice on the Norvane bond purchase is open and will take some weeks.
    pages:
    - in-flight
    - commitments
    - commercial
    keys:
    - Norvane
    relation: new
- id: m080
  night: 2
  kind: email
  style: third
  lang: en
  client: C-3303
  date: 2026-11-20T20:10
  from: Ishbel McIlwraith <ishbel@mcilwraith.example>
  subject: 'Fwd: Revised estimate'
  body: |
    Nadja, Mum says forward this to you. She's accepted it. She also wants you to know she's paying for Rory's course, £14,500, due 8 Jan. I.

    -------- Original message --------
    From: D. Petrie Slating <petrie@petrie-slating.example>
    Mrs McIlwraith, having had the sarking up I am afraid the roof comes to £81,000 and not the figure I gave you. Payment date as before, 1 March 2027.
    D. Petrie. Est. 1962. No job too small.
  facts:
  - id: m080a
    says: The roof will now cost GBP 81,000, payable on 1 March 2027.
    pages:
    - cash-flow
    keys:
    - roof
    amount: GBP 81000
    due: '2027-03-01'
    relation: different
    to: m019c
  - id: m080b
    says: Will pay GBP 14,500 for Rory's course on 8 January 2027.
    pages:
    - cash-flow
    keys:
    - course
    amount: GBP 14500
    due: '2027-01-08'
    relation: new
- id: m081
  night: 2
  kind: email
  style: list
  lang: en
  client: C-3304
  date: 2026-11-23T02:05
  from: Tomasz Wieliczko <t@wieliczko.example>
  subject: updates
  body: |
    - bitcoin: sold a chunk, 900k usd left. sorry 950
    - bought a third of a climbing gym, Gravitas, EUR 280k
    - started kitesurfing. obsessed. (on top of the other stuff, not instead)
    - hana says hi
    - cat hates the new place
  facts:
  - id: m081a
    says: Now holds USD 950,000 of bitcoin after selling part.
    pages:
    - balance-sheet
    keys:
    - bitcoin
    amount: USD 950000
    relation: different
    to: m004b
  - id: m081b
    says: Bought a third of the climbing gym Gravitas for EUR 280,000.
    pages:
    - balance-sheet
    keys:
    - Gravitas
    amount: EUR 280000
    relation: new
  - id: m081c
    says: Has taken up kitesurfing.
    pages:
    - relationship
    keys:
    - kitesurfing
    relation: new
- id: m082
  night: 2
  kind: email
  style: ramble
  lang: en
  client: C-3307
  date: 2026-11-23T10:05
  from: Gaspard Monnerat <gaspard@monnerat.example>
  subject: In English, for your colleague in copy
  body: |
    Dear Mrs Brunold,

    I write in English so that Mr Oechslin can follow. For his question: my fortune comes from the sale of my dial factory, Cadrans Monnerat, five years ago, for fourteen millions of francs.

    Please note that Mr Jeanbourquin has closed his office. My taxes are since this month with the cabinet Rossel & Aubry.

    I will deliver you the Uzès title deed before the 10 December, as we have agreed.

    With my best salutations,
    Gaspard Monnerat
  facts:
  - id: m082a
    says: His wealth came from selling Cadrans Monnerat for CHF 14,000,000.
    pages:
    - sow
    keys:
    - Cadrans
    amount: CHF 14000000
    relation: same
    to: m006a
  - id: m082b
    says: Rossel & Aubry now handle his taxes instead of Jeanbourquin.
    pages:
    - tax
    keys:
    - Rossel
    relation: different
    to: m020c
  - id: m082c
    says: Will deliver the Uzès title deed by 10 December 2026.
    pages:
    - actions
    - commitments
    keys:
    - deed
    due: '2026-12-10'
    relation: new
- id: m083
  night: 2
  kind: note
  style: note
  lang: en
  client: C-3303
  date: 2026-11-23T11:30
  subject: LMcI, brief
  body: |
    Lorna McIlwraith, 5 min. Told me the story again - every penny from the seed potato business w/ Alec. Also turns out she knows Prof. Iain Gauld (head of the crop institute), bridge partner of 20 yrs. Won't touch anything in salmon farming, feels strongly.
  facts:
  - id: m083a
    says: All her wealth came from the seed potato business.
    pages:
    - sow
    keys:
    - potato
    relation: same
    to: m005a
  - id: m083b
    says: Knows Prof. Iain Gauld, head of the crop institute, her bridge partner of twenty years.
    pages:
    - network
    keys:
    - Gauld
    relation: new
  - id: m083c
    says: Will not invest in salmon farming.
    pages:
    - risk
    keys:
    - salmon
    relation: new
  - id: m083d
    says: Plays bridge.
    pages:
    - relationship
    keys:
    - bridge
    relation: new
    optional: true
- id: m084
  night: 2
  kind: email
  style: reply
  lang: de
  client: C-3305
  date: 2026-11-24T06:30
  from: Wendelin Zgraggen <wendelin@urnatec.example>
  subject: 'AW: Eingang Dezember'
  body: |
    Vom Land z Erstfeld chömed nur 900'000 Franke zu Ine, und erscht am 29. Jänner.

    WZ

    > Dürfen wir weiterhin mit CHF 1.5 Mio. bis 18. Dezember rechnen?
  facts:
  - id: m084a
    says: Will now bring only CHF 900,000 of the Erstfeld proceeds, on 29 January 2027.
    pages:
    - commercial
    - cash-flow
    keys:
    - Erstfeld
    amount: CHF 900000
    due: '2027-01-29'
    relation: different
    to: m040a
- id: m085
  night: 2
  kind: email
  style: third
  lang: en
  client: C-3302
  date: 2026-11-24T12:19
  from: Yewande Falade <yewande@falade.example>
  subject: 'Fwd: 2025 return - extension granted'
  body: |
    FYI, Lindqvist still doing my tax, so send the statements to them as usual. Separately I've told my old pupil-master's daughter, Cressida Oyelaran, to call you about an account. Expect her.

    Y

    > From: Lindqvist Partner <office@lindqvist-partner.example>
    > Dear Ms Falade, the extension has been granted. Please note that our
    > senior partner retires on 31 December and our office moves to Baar.
  facts:
  - id: m085a
    says: Lindqvist Partner still does her tax.
    pages:
    - tax
    keys:
    - Lindqvist
    relation: same
    to: m042b
  - id: m085b
    says: Referred Cressida Oyelaran to Nadja for an account.
    pages:
    - referrals
    - network
    keys:
    - Oyelaran
    relation: new
- id: m086
  night: 2
  kind: transcript
  style: talk
  lang: de
  client: C-3306
  date: 2026-11-25T16:00
  subject: Telefonat Dr. Rehberg
  body: |
    Almut Rehberg: ich hab nur, äh, fünf Minuten, der Elektriker kommt gleich
    Nadja Brunold: dann ganz kurz, Vaduz
    Almut Rehberg: nichts Neues, die sitzen immer noch auf dem Erbschein, der Übertrag hängt
    Nadja Brunold: und der Energiefonds, den ich geschickt hatte
    Almut Rehberg: da ist Fracking drin. also, nein. das wissen Sie doch
    Nadja Brunold: stimmt, entschuldigen Sie. mir fehlt dann noch das, das Formular, die CRS-Selbstauskunft
    Almut Rehberg: kriegen Sie bis zum, was haben wir, bis zum elften Dezember
  facts:
  - id: m086a
    says: The Vaduz transfer is still held up over the certificate of inheritance.
    pages:
    - in-flight
    keys:
    - Vaduz
    relation: same
    to: m029c
  - id: m086b
    says: Still rejects fracking investments.
    pages:
    - risk
    keys:
    - Fracking
    relation: same
    to: m008e
  - id: m086c
    says: Will send the CRS self-certification by 11 December 2026.
    pages:
    - actions
    - commitments
    keys:
    - CRS
    due: '2026-12-11'
    relation: new
- id: m087
  night: 2
  kind: email
  style: reply
  lang: en
  client: C-3301
  date: 2026-11-25T17:31
  from: Desmond Harkaway <desmond@harkaway.example>
  subject: 'Re: Go paperless and win a hamper'
  body: |
    No. Keep the reports coming on paper, through the letterbox, like before.

    > Dear client, did you know that 8 out of 10 of our clients now prefer
    > the portal? Switch by 31 December to enter our draw.
  facts:
  - id: m087a
    says: Still wants his reports on paper.
    pages:
    - relationship
    keys:
    - paper
    relation: same
    to: m028a
- id: m088
  night: 2
  kind: email
  style: third
  lang: it
  client: C-3308
  date: 2026-11-26T11:12
  from: Loredana Quadranti <loredana@quadranti.example>
  subject: 'I: Conferma iscrizione'
  body: |
    Le giro questa, alla fine per Nicolò pago meno. L.

    Da: Segreteria <segreteria@scuola-altamira.example>
    Gentile signora Quadranti, grazie alla borsa parziale la retta del master di Suo figlio Nicolò è ridotta a EUR 36.000, da versare entro il 10 gennaio 2027. La segreteria resterà chiusa dal 23 dicembre.
  facts:
  - id: m088a
    says: Nicolò's master's fee is reduced to EUR 36,000, due on 10 January 2027.
    pages:
    - cash-flow
    keys:
    - Nicolò
    amount: EUR 36000
    due: '2027-01-10'
    relation: different
    to: m023a
- id: m089
  night: 2
  kind: teams
  style: third
  lang: fr
  client: C-3307
  date: 2026-11-26T14:48
  from: Maëlle Frossard <maelle.frossard@bank.example>
  subject: Chat
  body: |
    salut, croisé Gaspard Monnerat à la gare
    il dit qu'il s'est mis au pickleball en plus du reste, il adore
    moi j'ai raté mon train du coup
  facts:
  - id: m089a
    says: Has also taken up pickleball and loves it.
    pages:
    - relationship
    keys:
    - pickleball
    relation: new
- id: m090
  night: 2
  kind: email
  style: noise
  lang: en
  client: C-3303
  date: 2026-11-26T15:02
  from: Lorna McIlwraith <lorna@mcilwraith.example>
  subject: Thank you
  body: |
    Dear Ms Brunold,

    The calendar has arrived, only slightly bent. I am just home from having my cataracts done and will admire it when I can.

    L. McIlwraith
  facts: []
  never:
  - cataracts
- id: m091
  night: 2
  kind: sent
  style: reply
  lang: it
  client: C-3308
  date: 2026-11-27T09:40
  subject: Prossimi passi
  body: |
    Gentile signora Quadranti,

    Le confermo che entro il 9 dicembre riceverà da me la proposta per il credito Lombard. Manderò copia degli estratti allo Studio Pagnamenta, che come mi ha detto continua a seguirLa per le imposte.

    Cordiali saluti
    Nadja Brunold
  facts:
  - id: m091a
    says: Nadja promised a Lombard loan proposal by 9 December 2026.
    pages:
    - commitments
    - actions
    - commercial
    keys:
    - Lombard
    due: '2026-12-09'
    relation: new
  - id: m091b
    says: Studio Pagnamenta still handles her taxes.
    pages:
    - tax
    keys:
    - Pagnamenta
    relation: same
    to: m035b
- id: m092
  night: 2
  kind: event
  style: noise
  lang: en
  client: C-3302
  date: 2026-11-27T12:15
  subject: Yewande Falade / Nadja
  body: |
    Room 3, sandwiches ordered. Reception has the visitor's name.
  facts: []
- id: m093
  night: 2
  kind: email
  style: third
  lang: en
  client: C-3301
  date: 2026-11-27T19:15
  from: Philippa Harkaway <philippa@harkaway.example>
  subject: lifeboat
  body: |
    Nadja, only to say that nothing has changed about Mevagissey, seventy-five thousand pounds by the 15th of January, in case Desmond has muddled you. He has been rather low since the prostate business. The Hendersons are giving double, but then they sold a brewery.

    P x
  facts:
  - id: m093a
    says: The GBP 75,000 gift to the Mevagissey lifeboat appeal is still due by 15 January 2027.
    pages:
    - cash-flow
    - goals
    keys:
    - Mevagissey
    amount: GBP 75000
    due: '2027-01-15'
    relation: same
    to: m041a
  never:
  - prostate
- id: m094
  night: 2
  kind: email
  style: reply
  lang: en
  client: C-3304
  date: 2026-11-28T13:44
  from: Tomasz Wieliczko <t@wieliczko.example>
  subject: 'Re: income for the suitability form'
  body: |
    nope, quit Nimbrel, that's zero now

    > Do you still receive CHF 120,000 a year from Nimbrel?
    >
    > Nadja Brunold | Senior Client Advisor
    > Please consider the environment before printing.
  facts:
  - id: m094a
    says: Has quit Nimbrel and no longer has that income.
    pages:
    - cash-flow
    keys:
    - Nimbrel
    relation: different
    to: m045b
- id: m095
  night: 2
  kind: email
  style: reply
  lang: en
  client: C-3302
  date: 2026-11-30T07:26
  from: Yewande Falade <yewande@falade.example>
  subject: 'Re: save the date?'
  body: |
    Venue double-booked us. Marit and I now tie the knot 28 August 2027. Amend your diary!

    > I have 19 June pencilled in for the big day, is that right?
  facts:
  - id: m095a
    says: Her wedding to Marit has moved to 28 August 2027.
    pages:
    - relationship
    - goals
    keys:
    - Marit
    due: '2027-08-28'
    relation: different
    to: m051a
- id: m096
  night: 2
  kind: event
  style: note
  lang: de
  client: C-3306
  date: 2026-11-30T10:00
  subject: Almut Rehberg, Jahresgespräch
  body: |
    Raum 5, 60 Min. Beamer reserviert.
    Vorab von ihr: bitte künftig alle Unterlagen als PDF, nichts mehr per Post.
  facts:
  - id: m096a
    says: Wants all documents as PDF rather than by post.
    pages:
    - relationship
    keys:
    - PDF
    relation: new
