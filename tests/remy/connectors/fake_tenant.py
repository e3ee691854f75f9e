"""What a Microsoft 365 tenant holds for Anna, and the ways in which people change it."""

import hashlib
import itertools
from collections import defaultdict
from datetime import UTC, timedelta
from urllib.parse import quote

from django.utils import timezone

USER_ID = "0b7c41d2-5e0a-4c1f-9d36-7a52c8e4f190"
TENANT_ID = "5d1e8a40-73b2-4f6c-a9d1-20c4e7b3f865"
WELL_KNOWN = ("inbox", "sentitems", "drafts", "junkemail", "deleteditems", "outbox")
SITE = "https://bank.sharepoint.example/sites/wealth"
PEOPLE = {
    "anna": {"name": "Anna Berger", "address": "anna@bank.example"},
    "markus": {"name": "Markus Frei", "address": "Markus@Frei.example"},
    "sailor": {"name": "Skipper", "address": "markus@frei.example"},
    "julia": {"name": "Julia Senn", "address": "julia@senn.example"},
}


def ago(**span):
    return timezone.now().replace(microsecond=0) - timedelta(**span)


def stamp(moment):
    return f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%S}.000Z"


def times(start):
    ends = {"start": start, "end": start + timedelta(hours=1)}
    return {name: {"dateTime": f"{stamp(at)[:19]}.0000000", "timeZone": "UTC"} for name, at in ends.items()}


def attendee(who, response="accepted"):
    return {"type": "required", "status": {"response": response}, "emailAddress": PEOPLE[who]}


def vtt(*turns):
    cues = (f"0:0:{n}.0 --> 0:0:{n}.9\n<v {who}>{words}</v>\n" for n, (who, words) in enumerate(turns))
    return "\n".join(["WEBVTT\n", *cues]).encode()


class Tenant:
    def __init__(self):
        self.serial = itertools.count(1)
        self.users = [{"id": USER_ID, "mail": "Anna@bank.example", "userPrincipalName": "u4711@bank.example"}]
        self.folders = dict.fromkeys(WELL_KNOWN)  # each with its parent
        self.mails = {}
        self.mail_log = defaultdict(list)
        self.events = {}
        self.chats = {}
        self.meetings = {}
        self.transcripts = defaultdict(list)
        self.items = {"root": {"id": "root", "name": "root", "folder": {}}}
        self.drive_log = []
        self.contents = {}

    def deliver(self, path, folder="inbox", **fields):
        """Takes the mail out of Remy's inbox."""
        n = next(self.serial)
        mail = {"id": f"AAk/{n}=", "mime": path.read_bytes(), "receivedDateTime": stamp(ago(days=1)), "isDraft": False}
        mail |= {"webLink": f"https://outlook.example/owa/?ItemID={n}", "folder": folder} | fields
        path.unlink()
        self.mails[mail["id"]] = mail
        self.mail_log[folder].append(mail)
        return mail

    def mark_read(self, mail):
        self.mail_log[mail["folder"]].append({"id": mail["id"], "folder": mail["folder"], "isRead": True})

    def move(self, mail, folder):
        self.mail_log[mail["folder"]].append({"id": mail["id"], "folder": mail["folder"], "@removed": {}})
        self.mails[mail["id"]] = moved = mail | {"folder": folder}
        self.mail_log[folder].append(moved)

    def event(self, subject, start, who="markus", notes="", **fields):
        n = next(self.serial)
        join_url = f"https://teams.example/l/meetup-join/19%3am{n}%40thread.v2/0?context=%7b%22Tid%22%7d"
        self.meetings[join_url] = f"meeting-{n}"
        self.events[f"event-{n}"] = event = {
            "id": f"event-{n}",
            "type": "singleInstance",
            "iCalUId": f"040000008200E00074C5B7101A82E00800000000{n:072X}",
            "subject": subject,
            "body": {"contentType": "text", "content": notes},
            "organizer": {"emailAddress": PEOPLE["anna"]},
            "isOrganizer": True,
            "attendees": [attendee(who)],
            "sensitivity": "normal",
            "onlineMeeting": {"joinUrl": join_url},
            "webLink": f"https://outlook.example/owa/?itemid={n}",
            **times(start),
            **fields,
        }
        return event

    def series(self, subject, starts):
        """The master, and its occurrences, which are bare."""
        master = self.event(subject, starts[0], type="seriesMaster")
        bare = {"type": "occurrence", "seriesMasterId": master["id"]}
        occurrences = [{"id": f"event-{next(self.serial)}"} | bare | times(start) for start in starts]
        self.events |= {one["id"]: one for one in occurrences}
        return master, occurrences

    def transcribe(self, event, at, content):
        key = f"transcript-{next(self.serial)}"
        self.contents[key] = content
        meeting = self.meetings[event["onlineMeeting"]["joinUrl"]]
        self.transcripts[meeting].append({"id": key, "meetingId": meeting, "createdDateTime": stamp(at)})

    def chat(self, *people, topic=None, tenant=TENANT_ID):
        key = f"19:{next(self.serial)}@thread.v2"
        members = []
        for who in people:
            member = {"userId": who, "displayName": PEOPLE[who]["name"], "email": PEOPLE[who]["address"]}
            members.append(member | {"tenantId": TENANT_ID if who == "anna" else "a-clients-tenant"})
        link = f"https://teams.example/l/chat/{quote(key)}/0"
        self.chats[key] = {"id": key, "topic": topic, "webUrl": link, "members": members, "messages": []}
        self.chats[key]["tenantId"] = tenant
        return self.chats[key]

    def post(self, chat, who, words, at):
        """From nobody, it is a system event."""
        message = {
            "id": str(int(at.timestamp() * 1000)),
            "chatId": chat["id"],
            "messageType": "message" if who else "unknownFutureValue",
            "createdDateTime": stamp(at),
            "lastModifiedDateTime": stamp(at),
            "webUrl": None,
            "from": who and {"application": None, "user": {"id": who, "displayName": PEOPLE[who]["name"]}},
            "body": {"contentType": "html", "content": f"<p>{words}</p>"},
        }
        chat["messages"].append(message)
        return message

    def children(self, parent):
        return [item for item in self.items.values() if item.get("parentReference") == {"id": parent}]

    def store(self, name, parent="root", text=None, **fields):
        """Without a text it is a folder. Returns its id."""
        key = f"item-{next(self.serial)}"
        path = f"{self.items[parent].get('webUrl', SITE)}/{quote(name)}"
        ids = {"siteUrl": SITE, "listItemUniqueId": key}
        self.items[key] = {"id": key, "name": name, "webUrl": path, "sharepointIds": ids}
        self.change(key, parent=parent, text=text, **({"folder": {}} if text is None else {}) | fields)
        return key

    def change(self, key, *, parent=None, text=None, **fields):
        item = self.items[key] | {"eTag": str(next(self.serial)), "lastModifiedDateTime": stamp(ago(days=1))}
        if parent:
            item["parentReference"] = {"id": parent}
        if text is not None:
            self.contents[key] = data = text.encode()
            item |= {"size": len(data), "file": {"hashes": {"quickXorHash": hashlib.sha256(data).hexdigest()}}}
        self.items[key] = item | fields
        self.drive_log.append(self.items[key])

    def delete(self, key):
        del self.items[key]
        self.drive_log.append({"id": key, "deleted": {}})
