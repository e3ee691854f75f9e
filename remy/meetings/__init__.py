"""Makes the note of a meeting or call, and drafts the note for the CRM and the follow-up mail from it.

`note` gathers the facts, and `debrief` takes what the advisor adds. `recipients` and `disclosure` decide who may get
the mail and what it may say. `crm_note` and `follow_up` word the drafts. Nothing here is stored, and nothing is sent.
"""
