"""Makes the note of a meeting or call, and drafts the note for the CRM and the follow-up mail from it.

`note` gathers the facts, and `debrief` takes what the advisor adds. `recipients` decides who may get the mail, and
`what_the_mail_may_say` what goes into it. `crm_note` and `follow_up` word the drafts. Nothing here is stored, and
nothing is sent.
"""
