"""Makes the note of a meeting or call, and drafts the note for the CRM and the follow-up mail from it.

`note` gathers the facts, and `debrief` takes what the advisor adds. No note or draft is stored, and nothing is sent.
"""
