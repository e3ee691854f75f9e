# Model-written and model-labelled. Never tune on these, nor read their misses.
# `done` are the items that the mail fulfils, `open` the others. After a ~ comes an item's original sentence.

- mail: "Dear Mr Keller, I am pleased to attach the valuation of your art collection."
  done: ["Send the art collection valuation"]
  open: ["Send the insurance quote"]
- mail: "Beiliegend erhalten Sie die Zinsbescheinigung."
  done: ["Send the interest certificate"]
  open: ["Send the loan agreement"]
- mail: "Veuillez trouver ci-joint le contrat de prêt."
  done: ["Send the loan agreement"]
  open: ["Call the trustee"]
- mail: "Le allego il preventivo dell'assicurazione."
  done: ["Send the insurance quote"]
  open: ["Send the term sheet"]
- mail: "The hotel in Zermatt is booked, two nights from the 14th."
  done: ["Book the hotel in Zermatt"]
  open: ["Book the flight to Nice"]
- mail: "I've wired EUR 12,000 to the school."
  done: ["Pay the school fees of EUR 12,000"]
  open: ["Pay the gardener"]
- mail: "Ich habe Ihr E-Banking-Passwort zurückgesetzt."
  done: ["Reset the e-banking password"]
  open: ["Order a new token"]
- mail: "Nous avons vendu vos actions Tesla hier."
  done: ["Sell the Tesla shares"]
  open: ["Sell the Apple shares"]
- mail: "Ho parlato con il suo commercialista stamattina."
  done: ["Call the accountant"]
  open: ["Call the insurer"]
- mail: "Enclosed is the term sheet for the structured product. Happy to go through it on Monday."
  done: ["Send the term sheet ~ I'll get you the term sheet by Wednesday."]
  open: ["Send the ESG questionnaire"]
- mail: "Hier ist die Präsentation zur Stiftung."
  done: ["Send the presentation on the foundation"]
  open: ["Send the presentation on emerging markets"]
- mail: "Voilà, comme promis."
  about: "Analyse des risques\nanalyse_risques.pdf"
  done: ["Send the risk analysis"]
  open: ["Send the budget"]
- mail: "Eccolo, come promesso."
  about: "Piano di ammortamento"
  done: ["Send the amortisation plan"]
- mail: "The donation to the Red Cross has been paid."
  done: ["Pay the donation to the Red Cross"]
  open: ["Pay the donation to WWF"]
- mail: "Your safe deposit box has been reserved from 1 June."
  done: ["Reserve a safe deposit box"]
- mail: "Im Anhang die Jahresrechnung 2023 der Stiftung."
  done: ["Send the foundation's 2023 annual accounts"]
  open: ["Send the foundation's 2022 annual accounts"]
- mail: "Je vous ai fait parvenir le questionnaire ESG hier."
  done: ["Send the ESG questionnaire"]
- mail: "Abbiamo rimborsato le spese di spedizione."
  done: ["Refund the shipping charges"]
- mail: "I posted the reference letter for your landlord yesterday."
  done: ["Send a reference letter for the landlord"]
  open: ["Send the IBAN"]
- mail: "Attached you will find the currency hedging proposal, and the loan agreement will come next week."
  done: ["Send the currency hedging proposal"]
  open: ["Send the loan agreement"]
- mail: "Die Blumen für Ihre Mutter habe ich bestellt."
  done: ["Order flowers for the mother"]
  open: ["Order euro banknotes"]
- mail: "J'ai modifié votre numéro de téléphone dans nos systèmes."
  done: ["Change the phone number"]
  open: ["Change the mailing address"]
- mail: "Il deposito a termine è stato rinnovato per sei mesi."
  done: ["Renew the term deposit"]
- mail: "I have registered you and your wife for the economic forum."
  done: ["Register the client for the economic forum"]
  open: ["Send the forum programme"]
- mail: "Wie versprochen sende ich Ihnen hiermit die Liste der Immobilienmakler."
  done: ["Send a list of estate agents"]
  open: ["Send a list of schools"]
- mail: "Vous trouverez en annexe le calcul du rachat LPP."
  done: ["Envoyer le calcul du rachat LPP"]
  open: ["Envoyer le règlement de prévoyance"]
- mail: "Here's the breakdown of your equity holdings by sector."
  done: ["Send a sector breakdown of the equities"]
  open: ["Send the bond maturities"]
- mail: "Die Rechnung des Architekten wurde heute bezahlt."
  done: ["Payer la facture de l'architecte"]
  open: ["Payer la facture du dentiste"]
- mail: "Ho appena spedito la copia del testamento."
  done: ["Send a copy of the will"]
- mail: "We've converted USD 100,000 into francs at 0.88."
  done: ["Convert USD 100,000 into francs"]
  open: ["Convert GBP 40,000 into francs"]
- mail: "Attached: the prospectus and the subscription form."
  done: ["Send the prospectus", "Send the subscription form"]
  open: ["Send the annual report"]
- mail: "Ich habe Frau Brunner angerufen und alles geklärt."
  done: ["Call Mrs Brunner"]
  open: ["Call Mr Vogt"]
- mail: "Votre procuration a été annulée."
  done: ["Cancel the power of attorney"]
- mail: "Please find enclosed the first-quarter commentary."
  done: ["Den Kommentar zum 1. Quartal senden"]
  open: ["Den Kommentar zum 4. Quartal senden"]
- mail: "In allegato la lettera di conferma del saldo."
  done: ["Send the balance confirmation letter"]
- mail: "I forwarded the inheritance checklist to you earlier today."
  done: ["Send the inheritance checklist"]
- mail: "Anbei die gewünschten Dokumente."
  about: "Ihre Anfrage\nPfandvertrag.pdf"
  done: ["Send the pledge agreement"]
  open: ["Send the interest certificate"]
- mail: "J'ai fixé le rendez-vous avec le fiduciaire au 3 mars."
  done: ["Arrange an appointment with the trustee"]
- mail: "The gold bars were purchased on Tuesday."
  done: ["Buy gold bars"]
  open: ["Buy silver coins"]
- mail: "Abbiamo aumentato il limite di credito."
  done: ["Die Kreditlimite erhöhen"]
- mail: "I've attached the agenda for the family meeting."
  done: ["Draft an agenda for the family meeting"]
  open: ["Book a room for the family meeting"]
- mail: "Das Sparkonto für Ihren Enkel ist eröffnet."
  done: ["Open a savings account for the grandson"]
- mail: "All done: I have rebalanced the portfolio."
  done: ["Rebalance the portfolio"]
  open: ["Send the portfolio commentary"]
- mail: "Je vous adresse ci-joint notre étude sur l'immobilier suisse."
  done: ["Send the study on Swiss real estate"]
- mail: "The wine was delivered to your office this morning."
  done: ["Send the wine"]
- mail: "Ho corretto l'errore nell'estratto."
  done: ["Correct the error in the statement"]
- mail: "You will have the art valuation by the end of the week."
  open: ["Send the art collection valuation"]
- mail: "Die Zinsbescheinigung ist noch in Bearbeitung."
  open: ["Send the interest certificate"]
- mail: "Le contrat de prêt vous sera envoyé dès que possible."
  open: ["Send the loan agreement"]
- mail: "Appena ho ricevuto il preventivo, glielo mando."
  open: ["Send the insurance quote"]
- mail: "I still owe you the term sheet, I know."
  open: ["Send the term sheet"]
- mail: "I have chased the insurer for the quote."
  open: ["Send the insurance quote"]
- mail: "Unfortunately the hotel was fully booked."
  open: ["Book the hotel in Zermatt"]
- mail: "I've wired EUR 2,000 to the school."
  open: ["Pay the school fees of EUR 12,000"]
- mail: "Wir haben die Apple-Aktien verkauft."
  open: ["Sell the Tesla shares"]
- mail: "Ci-joint les comptes annuels 2022."
  open: ["Send the 2023 annual accounts"]
- mail: "Shall I book the flight to Nice?"
  open: ["Book the flight to Nice"]
- mail: "Grazie per avermi inviato il questionario."
  open: ["Send the questionnaire"]
- mail: "Ich habe mit der Risikoanalyse angefangen."
  open: ["Prepare the risk analysis"]
- mail: "Attached is our Christmas newsletter."
  about: "Re: Loan agreement"
  open: ["Send the loan agreement", "Send the prospectus"]
- mail: "Voici le menu du dîner."
  about: "Contrat de prêt"
  open: ["Envoyer le contrat de prêt"]
- mail: "I had hoped to have the prospectus attached to this mail."
  open: ["Send the prospectus"]
- mail: "Bitte senden Sie mir den unterschriebenen Pfandvertrag zurück."
  open: ["Send the pledge agreement"]
- mail: "Nous n'avons pas encore vendu les actions Tesla."
  open: ["Sell the Tesla shares"]
- mail: "La fattura non è stata ancora pagata."
  open: ["Pay the invoice"]
- mail: "As soon as I have spoken to the trustee, you will hear from me."
  open: ["Call the trustee"]
- mail: "Enclosed is the application form for a safe deposit box."
  open: ["Reserve a safe deposit box"]
- mail: "I have reviewed the loan agreement internally."
  open: ["Send the loan agreement"]
- mail: "Anbei die Präsentation zu den Schwellenländern."
  open: ["Send the presentation on the foundation"]
- mail: "Ho chiamato il signor Bianchi."
  open: ["Call Mr Rossi"]
- mail: "The donation to WWF has been paid."
  open: ["Pay the donation to the Red Cross"]
- mail: "J'ai commencé à rédiger l'ordre du jour."
  open: ["Draft the agenda"]
- mail: "Here is the commentary for the second quarter."
  open: ["Send the Q1 commentary"]
- mail: "I see that you have paid the architect's invoice yourself."
  open: ["Send the architect's invoice"]
- mail: "Morgen erhalten Sie die Liste der Makler."
  open: ["Send a list of estate agents"]
- mail: "We have closed the savings account."
  open: ["Open a savings account"]
- mail: "In allegato la polizza di assicurazione."
  open: ["Send the insurance quote"]
- mail: "I've put the reference letter on my list for next week."
  open: ["Send the reference letter"]
- mail: "Das Passwort kann erst zurückgesetzt werden, wenn Sie anrufen."
  open: ["Reset the password"]
- mail: "Je vous envoie le questionnaire ESG la semaine prochaine."
  open: ["Send the ESG questionnaire"]
- mail: "My colleague said the term deposit was renewed, but I doubt it."
  open: ["Renew the term deposit"]
- mail: "I am working on the hedging proposal and it is nearly finished."
  open: ["Send the hedging proposal"]
- mail: "Here you go."
  about: "Parking directions"
  open: ["Send the subscription form", "Send the budget"]
- mail: "Attached is the architect's invoice for your approval."
  open: ["Pay the architect's invoice"]
- mail: "Wurde die Spende schon überwiesen?"
  open: ["Pay the donation"]
- mail: "Mi scusi per il ritardo con il piano di ammortamento."
  open: ["Send the amortisation plan"]
- mail: "I left a message for Mrs Brunner."
  open: ["Call Mrs Brunner"]
- mail: "Vous m'avez envoyé la copie du testament, merci."
  open: ["Envoyer la copie du testament"]
- mail: "The flowers are ordered for your wife."
  open: ["Order flowers for the mother"]
- mail: "I have reminded the back office about the interest certificate."
  open: ["Send the interest certificate"]
- mail: "Anbei die Liste der Privatschulen."
  open: ["Send a list of estate agents"]
- mail: "Abbiamo ricevuto la lettera di conferma."
  open: ["Send the confirmation letter"]
- mail: "The rebalancing has been scheduled for next Tuesday."
  open: ["Rebalance the portfolio"]
- mail: "Attached is Peter's pension certificate."
  open: ["Send Maria's pension certificate"]
- mail: "J'aurais dû vous envoyer l'étude hier."
  open: ["Send the study"]
- mail: "I sent you the old prospectus by mistake."
  open: ["Send the new prospectus"]
- mail: "Ich hätte den Vertrag gerne heute geschickt."
  open: ["Send the contract"]
- mail: "Here is why the annual report is delayed."
  open: ["Send the annual report"]
- mail: "We have reduced the credit limit."
  open: ["Raise the credit limit"]
- mail: "Le manderemo la copia appena possibile."
  open: ["Send the copy"]
