# Model-written and model-labelled. The rules are tuned on these.
# `done` are the items that the mail fulfils, `open` the others. After a ~ comes an item's original sentence.

- mail: "Please find attached the mortgage comparison."
  done: ["Send the mortgage comparison"]
  open: ["Book a table for the anniversary dinner"]
- mail: "Anbei wie versprochen der Steuerauszug."
  done: ["Send the tax statement"]
  open: ["Send the mortgage comparison"]
- mail: "Je vous ai envoyé le relevé fiscal par courrier ce matin."
  done: ["Send the tax statement"]
  open: ["Call the notary"]
- mail: "I've booked the table for Friday at eight."
  done: ["Book a table at the Kronenhalle ~ I'll book us a table at the Kronenhalle for next week."]
  open: ["Send the fee schedule"]
- mail: "The fee has been refunded. Apologies again."
  done: ["Refund the custody fee"]
  open: ["Send the fee schedule"]
- mail: "Ho disposto il bonifico di CHF 20'000 a Marco."
  done: ["Transfer CHF 20,000 to Marco"]
  open: ["Transfer CHF 5,000 to Giulia"]
- mail: "Attached is the tax statement; the comparison will follow tomorrow."
  done: ["Send the tax statement"]
  open: ["Send the mortgage comparison"]
- mail: "Here it is, as promised."
  about: "Pension analysis"
  done: ["Send the pension analysis"]
  open: ["Send the portfolio report"]
- mail: "Anbei, wie besprochen."
  about: "Unser Gespräch\nHypothekenvergleich.pdf"
  done: ["Send the mortgage comparison"]
  open: ["Send the tax statement"]
- mail: "Attached is your tax statement for 2025."
  done: ["Send the 2025 tax statement"]
  open: ["Send the 2024 tax statement"]
- mail: "Im Anhang finden Sie den Bericht zum dritten Quartal."
  done: ["Send the Q3 report"]
  open: ["Send the Q2 report"]
- mail: "Vous trouverez ci-joint la proposition de placement."
  done: ["Send the investment proposal"]
  open: ["Send the account opening forms"]
- mail: "In allegato trova il confronto delle ipoteche."
  done: ["Den Hypothekenvergleich schicken"]
  open: ["Den Notar anrufen"]
- mail: "Ich habe heute mit dem Notar telefoniert."
  done: ["Call the notary"]
  open: ["Send the draft contract"]
- mail: "I have spoken to your lawyer about the trust, and she agrees."
  done: ["Call the lawyer about the trust"]
  open: ["Send the trust brochure"]
- mail: "Die Kreditkarte wurde gesperrt."
  done: ["Block the credit card"]
  open: ["Order a new credit card"]
- mail: "J'ai réservé deux places pour l'opéra."
  done: ["Book opera tickets"]
  open: ["Réserver le restaurant"]
- mail: "Le ho inviato ieri il rapporto sulla performance."
  done: ["Send the performance report"]
  open: ["Send the sustainability report"]
- mail: "We sold the Nestlé shares this morning at 92.40."
  done: ["Sell the Nestlé shares"]
  open: ["Sell the Roche shares"]
- mail: "Sorry for the delay, here is the overview of our fees."
  done: ["Send the fee schedule"]
  open: ["Send the fund factsheet"]
- mail: "Gerne sende ich Ihnen das Factsheet zum Goldfonds."
  done: ["Send the gold fund factsheet"]
  open: ["Send the bond fund factsheet"]
- mail: "Le virement de 15 000 euros a été effectué ce matin."
  done: ["Transfer EUR 15,000 to the Paris account"]
- mail: "Il conto per Sofia è stato aperto."
  done: ["Open an account for Sofia"]
  open: ["Open an account for Luca"]
- mail: "I enclose the power of attorney form, which you can sign and return at your leisure."
  done: ["Send the power of attorney form"]
- mail: "Der Dauerauftrag ist eingerichtet."
  done: ["Set up the standing order"]
  open: ["Send the account statement"]
- mail: "Voici le procès-verbal de notre réunion."
  done: ["Send the minutes of the meeting"]
  open: ["Schedule the next meeting"]
- mail: "Ecco la simulazione del credito lombard."
  done: ["Prepare a Lombard loan simulation"]
  open: ["Send the tax statement"]
- mail: "I've updated your address in our system."
  done: ["Update the address"]
  open: ["Update the risk profile"]
- mail: "Wir haben die Limite Ihrer Karte auf CHF 30'000 erhöht."
  done: ["Raise the card limit"]
- mail: "Comme convenu, je vous transmets l'offre hypothécaire."
  done: ["Die Hypothekarofferte senden"]
  open: ["Steuerauszug senden"]
- mail: "I'm sending you the retirement plan with this mail. Let me know what you think."
  done: ["Send the retirement plan"]
  open: ["Call about the bond"]
- mail: "Attached are the tax statement and the portfolio valuation."
  done: ["Send the tax statement", "Send the portfolio valuation"]
  open: ["Send the mortgage offer"]
- mail: "Anbei der Kontoauszug, der Vergleich folgt morgen."
  done: ["Send the account statement"]
  open: ["Send the comparison"]
- mail: "Your new debit card went out by courier today."
  done: ["Send the new debit card"]
- mail: "Ho prenotato il tavolo per giovedì sera."
  done: ["Réserver une table pour jeudi"]
  open: ["Envoyer le relevé"]
- mail: "La commission vous a été remboursée."
  done: ["Die Gebühr zurückerstatten"]
  open: ["Die Gebührenübersicht senden"]
- mail: "I have now checked the withholding tax on the dividend: it was correct."
  done: ["Check the withholding tax on the dividend"]
  open: ["Send the dividend calendar"]
- mail: "Please see the attached."
  about: "Re: lunch\nSuccession_plan_v2.pdf"
  done: ["Send the succession plan"]
  open: ["Book lunch"]
- mail: "Die Unterlagen zur Säule 3a habe ich Ihnen gestern per Post geschickt."
  done: ["Send the pillar 3a documents"]
  open: ["Send the mortgage documents"]
- mail: "Good news: the 50k has been transferred to your daughter."
  done: ["Transfer CHF 50,000 to the daughter"]
- mail: "As promised, a short note on private equity is attached."
  done: ["Send information on private equity"]
  open: ["Send information on hedge funds"]
- mail: "Ci-joint l'attestation fiscale 2024."
  done: ["Inviare il certificato fiscale 2024"]
  open: ["Inviare il certificato fiscale 2023"]
- mail: "Le trasmetto in allegato il contratto di mandato."
  done: ["Send the mandate agreement"]
- mail: "I cancelled the standing order to the golf club today."
  done: ["Cancel the golf club standing order"]
  open: ["Set up a standing order for the rent"]
- mail: "Den Termin mit unserem Steuerexperten habe ich für den 12. Mai vereinbart."
  done: ["Arrange a meeting with the tax expert"]
  open: ["Send the tax statement"]
- mail: "Nous avons acheté les obligations Novartis comme convenu."
  done: ["Buy the Novartis bonds"]
  open: ["Sell the Novartis shares"]
- mail: "You'll find the cash flow projection attached."
  done: ["Send the cash flow projection ~ I will run a cash flow projection and send it over by Friday."]
- mail: "Here are the contact details of the architect I mentioned."
  done: ["Send the architect's contact details"]
  open: ["Send the lawyer's contact details"]
- mail: "Sie erhalten in der Beilage die Vermögensübersicht."
  done: ["Send the asset overview"]
  open: ["Send the fee overview"]
- mail: "J'ai appelé M. Favre ce matin."
  done: ["Call Mr Favre"]
  open: ["Call Mrs Genoud"]
- mail: "Abbiamo chiuso il conto in dollari."
  done: ["Close the dollar account"]
  open: ["Close the euro account"]
- mail: "I've introduced you to Clara Meier by separate mail."
  done: ["Introduce the client to Clara Meier"]
- mail: "Attached is the comparison you asked for."
  about: "Mortgage"
  done: ["Send the mortgage comparison"]
- mail: "Die CHF 8'000 sind überwiesen."
  done: ["Pay the invoice of CHF 8,000"]
  open: ["Pay the invoice of CHF 3,000"]
- mail: "Your mortgage has been renewed for five years."
  done: ["Renew the mortgage"]
  open: ["Send the mortgage comparison"]
- mail: "Je viens de bloquer votre carte."
  done: ["Bloccare la carta"]
- mail: "Just sent you the research note on gold."
  done: ["Send the research on gold"]
- mail: "Le invio il riepilogo dei costi, come promesso."
  done: ["Send the summary of costs"]
- mail: "I'll send it tomorrow."
  about: "Mortgage comparison"
  open: ["Send the mortgage comparison"]
- mail: "I haven't sent the tax statement yet."
  open: ["Send the tax statement"]
- mail: "Den Steuerauszug schicke ich Ihnen morgen."
  open: ["Send the tax statement"]
- mail: "Je vous enverrai la proposition lundi."
  open: ["Envoyer la proposition"]
- mail: "Le invierò il rapporto domani."
  open: ["Send the report"]
- mail: "Sorry that the mortgage comparison is taking so long."
  open: ["Send the mortgage comparison"]
- mail: "Have you received the tax statement?"
  open: ["Send the tax statement"]
- mail: "Once the transfer has been made, I will let you know."
  open: ["Make the transfer"]
- mail: "Thank you for sending the signed form."
  open: ["Send the form"]
- mail: "I have started on the pension analysis."
  open: ["Prepare the pension analysis"]
- mail: "I've asked the tax team to prepare the tax statement."
  open: ["Send the tax statement"]
- mail: "Attached is the tax statement for 2024."
  open: ["Send the 2025 tax statement"]
- mail: "Attached is the invitation to our summer concert."
  about: "Re: Mortgage comparison"
  open: ["Send the mortgage comparison"]
- mail: "Anbei unser Marktausblick."
  about: "Steuerauszug"
  open: ["Send the tax statement", "Send the portfolio report"]
- mail: "Ich habe den Vergleich leider noch nicht geschickt."
  open: ["Den Vergleich schicken"]
- mail: "Sobald die Karte gesperrt ist, melde ich mich."
  open: ["Block the card"]
- mail: "Je n'ai pas encore réservé la table."
  open: ["Book the table"]
- mail: "Non ho ancora disposto il bonifico."
  open: ["Make the transfer"]
- mail: "Please send me the signed power of attorney."
  open: ["Send the power of attorney"]
- mail: "Attached is the form for the transfer."
  open: ["Transfer CHF 50,000 to the daughter"]
- mail: "I have transferred CHF 5,000 to Marco."
  open: ["Transfer CHF 20,000 to Marco"]
- mail: "I have transferred CHF 20,000 to Giulia."
  open: ["Transfer CHF 20,000 to Marco"]
- mail: "Attached is the Q2 report."
  open: ["Send the Q3 report"]
- mail: "Ci-joint le relevé de compte."
  open: ["Send the tax statement"]
- mail: "In allegato il rapporto di sostenibilità."
  open: ["Send the performance report"]
- mail: "I have prepared the investment proposal and will send it after compliance has seen it."
  open: ["Send the investment proposal"]
- mail: "Ich habe die Steuerabteilung gebeten, den Auszug zu erstellen."
  open: ["Send the tax statement"]
- mail: "J'ai demandé le relevé fiscal à notre back-office."
  open: ["Send the tax statement"]
- mail: "Ho chiesto al collega di preparare la proposta."
  open: ["Inviare la proposta"]
- mail: "We have bought the Roche shares."
  open: ["Sell the Roche shares"]
- mail: "I've received the mortgage documents, thank you."
  open: ["Send the mortgage documents"]
- mail: "Vielen Dank, dass Sie das Formular geschickt haben."
  open: ["Das Formular schicken"]
- mail: "Merci de m'avoir envoyé le contrat."
  open: ["Envoyer le contrat"]
- mail: "The report will be attached to my next mail."
  open: ["Send the report"]
- mail: "The fee should have been refunded by now, let me check."
  open: ["Refund the fee"]
- mail: "I have read the mortgage comparison with interest."
  open: ["Send the mortgage comparison"]
- mail: "Here is the thing: the tax statement is late."
  open: ["Send the tax statement"]
- mail: "Der Steuerauszug wird nächste Woche verschickt."
  open: ["Send the tax statement"]
- mail: "Haben Sie den Betrag schon überwiesen?"
  open: ["Den Betrag überweisen"]
- mail: "Le virement sera effectué demain."
  open: ["Make the transfer"]
- mail: "Anbei das Factsheet zum Obligationenfonds."
  open: ["Send the gold fund factsheet"]
- mail: "I have booked the meeting room."
  open: ["Book a table for dinner"]
- mail: "Here is a first draft of the succession plan, the final version follows next week."
  open: ["Send the final succession plan"]
- mail: "Could you return the attached form by Friday?"
  about: "Risk profile"
  open: ["Update the risk profile"]
- mail: "I called the notary but could not reach him."
  open: ["Call the notary"]
- mail: "Your accountant has sent me the tax return."
  open: ["Send the tax return"]
- mail: "Attached is the mortgage contract."
  open: ["Send the mortgage comparison"]
- mail: "Ich habe den Termin mit dem Notar abgesagt."
  open: ["Arrange a meeting with the notary"]
- mail: "Il bonifico è stato rifiutato dalla banca."
  open: ["Make the transfer"]
- mail: "Here it is, as promised."
  about: "Wine list"
  open: ["Send the pension analysis"]
- mail: "Attached is the March statement."
  open: ["Send the April statement"]
- mail: "Anbei der Steuerauszug für Ihre Frau."
  open: ["Send the tax statement for the son"]
- mail: "I was going to send the fee schedule today."
  open: ["Send the fee schedule"]
- mail: "We discussed the investment proposal last week."
  open: ["Send the investment proposal"]
- mail: "Si le virement a été effectué, vous le verrez demain."
  open: ["Effectuer le virement"]
- mail: "I have sent the tax statement to our compliance team for review."
  open: ["Send the tax statement"]
- mail: "Voici la liste des documents nécessaires pour ouvrir le compte."
  open: ["Open the account"]
- mail: "Le invio il rapporto la settimana prossima."
  open: ["Inviare il rapporto"]
- mail: "Ich sende Ihnen die Offerte am Freitag."
  open: ["Send the offer"]
- mail: "Attached is the fee schedule."
  open: ["Refund the fee"]
- mail: "Attached is everything except the tax statement."
  open: ["Send the tax statement"]
- mail: "Please find it attached."
  about: "Re: Tax statement\nConcert_invitation.pdf"
  open: ["Send the tax statement"]
- mail: "I have attached the liquidity plan."
  done: ["Send the liquidity plan"]
- mail: "We have enclosed the brochure on philanthropy."
  done: ["Send the philanthropy brochure"]
- mail: "Den Grundbuchauszug habe ich beigefügt."
  done: ["Send the land register extract"]
- mail: "J'ai joint la liste des écoles."
  done: ["Die Liste der Schulen senden"]
- mail: "Ho allegato il numero del conto estero."
  done: ["Inviare il numero del conto estero"]
- mail: "I hope you are well, and attach the trust deed."
  done: ["Send the trust deed"]
- mail: "I've ordered a new chequebook for you."
  done: ["Order a chequebook"]
- mail: "Ich habe Sie für den Golfanlass angemeldet."
  done: ["Sign the client up for the golf event"]
- mail: "Nous avons commandé votre nouvelle carte."
  done: ["Order a new card"]
- mail: "I've added your son as a signatory."
  done: ["Add the son as a signatory"]
- mail: "Die Verwaltungsgebühr haben wir Ihnen erlassen."
  done: ["Waive the management fee"]
- mail: "Your online access has been reactivated."
  done: ["Reactivate the online access"]
- mail: "Ho attivato l'accesso online."
  done: ["Activate the online access"]
- mail: "Wir haben die Fondsanteile gezeichnet."
  done: ["Subscribe to the fund"]
- mail: "Anbei die Einschätzung unserer Analysten zum Ölpreis."
  done: ["Send our view on the oil price"]
- mail: "Ci-joint notre analyse du marché japonais."
  done: ["Send the analysis of the Japanese market"]
- mail: "In allegato l'elenco dei dividendi."
  done: ["Send a list of dividends"]
- mail: "Anbei die Kopie der Stiftungsurkunde."
  done: ["Send a copy of the foundation deed"]
- mail: "Vous trouverez ci-joint le plan de succession."
  done: ["Den Nachfolgeplan schicken"]
- mail: "Im Anhang die Renditeberechnung für die Wohnung."
  done: ["Send the yield calculation for the flat"]
- mail: "Le allego la brochure sulla filantropia."
  done: ["Send the philanthropy brochure"]
- mail: "I have paid the tax bill of CHF 41,300 from your current account."
  done: ["Pay the tax bill"]
- mail: "J'ai parlé à votre avocat hier."
  done: ["Call the lawyer"]
- mail: "Die Miete wurde überwiesen."
  done: ["Pay the rent"]
- mail: "The car is arranged for Tuesday."
  done: ["Arrange a car from the airport"]
- mail: "Votre adresse a bien été mise à jour."
  done: ["Update the address"]
- mail: "I have attached the liquidity plan."
  open: ["Send the succession plan"]
- mail: "Ci-joint notre analyse du marché chinois."
  open: ["Send the analysis of the Japanese market"]
- mail: "In allegato l'elenco delle obbligazioni."
  open: ["Send a list of dividends"]
- mail: "I've ordered the land register extract."
  open: ["Send the land register extract"]
- mail: "I've removed your son as a signatory."
  open: ["Add the son as a signatory"]
- mail: "Your online access has been deactivated."
  open: ["Reactivate the online access"]
- mail: "Ich habe Sie vom Golfanlass abgemeldet."
  open: ["Sign the client up for the golf event"]
- mail: "J'ai parlé à votre médecin hier."
  open: ["Call the lawyer"]
- mail: "Die Steuern wurden überwiesen."
  open: ["Pay the rent"]
- mail: "Anbei die Einschätzung zum Goldpreis."
  open: ["Send our view on the oil price"]
- mail: "I have looked at the management fee."
  open: ["Waive the management fee"]
- mail: "The payment is scheduled for Monday."
  open: ["Pay the rent"]
- mail: "Anbei der Mietvertrag."
  open: ["Send the purchase contract"]
- mail: "I have located the trust deed in our archive."
  open: ["Send the trust deed"]
- mail: "I have written to the notary."
  open: ["Speak to the notary"]
- mail: "I have attached the brochure on philanthropy."
  open: ["Send the brochure on art lending"]
- mail: "Ich wollte Ihnen den Liquiditätsplan längst schicken."
  open: ["Send the liquidity plan"]
- mail: "Votre carte a été débloquée."
  open: ["Block the card"]
- mail: "Il rapporto è quasi pronto."
  open: ["Send the report"]
- mail: "I have made a note to book the table."
  open: ["Book the table"]
- mail: "Here is an update on the tax statement: it is late."
  open: ["Send the tax statement"]
- mail: "I have sold half of the Nestlé shares."
  open: ["Sell the Nestlé shares"]
- mail: "Ich habe den Steuerauszug bestellt."
  open: ["Send the tax statement"]
- mail: "Avez-vous vu le relevé ci-joint ?"
  open: ["Close the account"]
