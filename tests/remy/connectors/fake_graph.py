"""Microsoft Graph, its sign-in and its download host, with the awkward habits of the real ones."""

import re
from datetime import datetime
from urllib.parse import quote

from tests.fakes import Fake
from tests.remy.connectors.fake_tenant import TENANT_ID, USER_ID, WELL_KNOWN, Tenant

SECRET = "Xq8~graph.secret-5d1f"
TOKEN = "eyj0.access.7b3e"
NAMELESS = "application/vnd.microsoft.graph.transcript+text"
USER = rf"/users/(?:u4711@bank\.example|{USER_ID})"  # Anna's address is not her principal name
DRIVE = rf"(?:{USER}|/sites/wealth)/drive"
ROUTES = {
    r"/users": "user_list",
    r"/users/([^/]+)": "user",
    rf"{USER}/mailFolders(?:/([^/]+)/childFolders)?": "child_folders",
    rf"{USER}/mailFolders/([^/]+)": "mail_folder",
    rf"{USER}/mailFolders/([^/]+)/messages/delta": "mail_delta",
    rf"{USER}/messages": "messages",
    rf"{USER}/messages/(.+?)(/\$value)?": "message",
    rf"{USER}/calendarView/delta": "calendar_delta",
    rf"{USER}/events/(.+)": "one_event",
    rf"{USER}/chats": "chat_list",
    r"/chats/([^/]+)/messages": "chat_messages",
    r"/chats/([^/]+)/messages/([^/]+)": "chat_message",
    rf"/users/{USER_ID}/onlineMeetings": "meeting",
    rf"/users/{USER_ID}/onlineMeetings/([^/]+)/transcripts(?:/([^/]+)/content)?": "transcript_list",
    rf"{DRIVE}/root/delta": "drive_delta",
    rf"{DRIVE}/root(?::/(.+))?": "by_path",
    rf"{DRIVE}/items/([^/]+)(/children|/content)?": "drive_item",
}


def error(status, code, inner=None, headers=None):
    body = {"code": code, "message": "Words of the service", "innerError": {"code": inner or str(status)}}
    return status, {"error": body}, headers or {}


GONE = error(404, "ErrorItemNotFound")


class Downloads(Fake):
    def __init__(self, contents):
        super().__init__()
        self.contents = contents

    def answer(self, request):
        return 200, self.contents[request.path[1:]]


class FakeGraph(Tenant, Fake):
    def __init__(self):
        Fake.__init__(self)
        Tenant.__init__(self)
        self.downloads = Downloads(self.contents)
        self.tokens = []
        self.links = []
        self.faults = []
        self.forgotten = 0  # how many of the links, from the first
        self.expiry = "410"  # how a forgotten link is refused
        self.serves_users = self.serves_transcripts = self.names_speakers = True

    def address(self, **settings):
        settings = {"tenant": "bank", "client_id": "remy", "login": self.url} | settings
        return f"{self.url}/v1.0?" + "&".join(f"{name}={quote(value)}" for name, value in settings.items())

    def asked(self, ending):
        return [request for request in self.requests if request.path.endswith(ending)]

    def fail(self, ending, answer, *, after=0, times=1):
        """Give this answer to requests whose path has the ending. It may be a function, which may return None."""
        self.faults.append((ending, [None] * after + [answer] * times))

    def forget_links(self, expiry):
        self.forgotten = len(self.links)
        self.expiry = expiry

    def misdeeds(self):
        """Return the requests that write, or that take the token to the download host."""
        writes = [r for r in self.requests if r.method != "GET" and r.path != "/bank/oauth2/v2.0/token"]
        return writes + [r for r in self.downloads.requests if r.method != "GET" or "Authorization" in r.headers]

    def answer(self, request):
        for ending, answers in self.faults:
            if not answers or not request.path.endswith(ending):
                continue
            fault = answers.pop(0)
            if callable(fault):
                fault = fault()
            if fault:
                return fault
        if request.path == "/bank/oauth2/v2.0/token":
            return self.sign_in(request.form)
        if request.headers["Authorization"] not in [f"Bearer {token}" for token in self.tokens[-1:]]:
            return error(401, "InvalidAuthenticationToken")
        if request.path == "/v1.0/links('opaque')":
            number = int(request.query["$token"])
            return self.links[number](request, number < self.forgotten)
        for pattern, name in ROUTES.items():
            if match := re.fullmatch(f"/v1.0{pattern}", request.path):
                return getattr(self, name)(request, *match.groups())
        return error(403, "ErrorAccessDenied")

    def sign_in(self, form):
        expected = {"grant_type": "client_credentials", "client_id": "remy", "scope": f"{self.url}/.default"}
        if form != expected | {"client_secret": SECRET}:
            return 401, {"error": "invalid_client", "error_description": f"Invalid: {form.get('client_secret')}"}
        self.tokens.append(f"{TOKEN}.{len(self.tokens)}")
        return 200, {"token_type": "Bearer", "expires_in": 3599, "access_token": self.tokens[-1]}

    def link(self, follow):
        self.links.append(follow)
        return f"{self.url}/v1.0/links('opaque')?$token={len(self.links) - 1}"

    def paged(self, request, entries, end=None, show=lambda request, entry: entry):
        """Serve the entries in pages of two. The second of a delta is empty."""
        pages = [entries[n : n + 2] for n in range(0, len(entries), 2)] or [[]]
        if end:
            pages.insert(1, [])
        select = request.query.get("$select")

        def page(request, n):
            value = [selected(show(request, entry), select) for entry in pages[n]]
            more = n + 1 < len(pages) and {"@odata.nextLink": self.link(lambda request, _: page(request, n + 1))}
            return 200, {"value": value} | (more or end or {})

        return page(request, 0)

    def delta(self, first, entries, log, **options):
        """A first round has the entries, a later one what the log has gained. Each repeats its first item."""

        def serve(request, entries):
            request.query = first.query
            mark = len(log)

            def follow(request, is_forgotten):
                if not is_forgotten:
                    return serve(request, log[mark:])
                if self.expiry != "410":
                    return error(400, self.expiry)
                location = f"{self.url}{quote(first.path)}?$select={first.query['$select']}"
                return error(410, "resyncChangesApplyDifferences", headers={"Location": location})

            return self.paged(request, entries + entries[:1], {"@odata.deltaLink": self.link(follow)}, **options)

        return serve(first, entries)

    def user_list(self, request):
        if not self.serves_users:
            return error(403, "Authorization_RequestDenied")
        address = re.fullmatch(r"mail eq '(.+)'", request.query["$filter"])[1].replace("''", "'")
        return self.paged(request, [user for user in self.users if user["mail"].lower() == address.lower()])

    def user(self, request, name):
        if not self.serves_users:
            return error(403, "Authorization_RequestDenied")
        for user in self.users:
            if name in (user["id"], user["userPrincipalName"]):
                return 200, selected(user, request.query.get("$select"))
        return error(404, "Request_ResourceNotFound")

    def child_folders(self, request, parent):
        parents = list(self.folders.values())
        entries = [
            {"id": f"id-{name}", "displayName": name, "childFolderCount": parents.count(name)}
            for name, above in self.folders.items()
            if (above and f"id-{above}") == parent
        ]
        return self.paged(request, entries)

    def mail_folder(self, request, name):
        return (200, {"id": f"id-{name}"}) if name in WELL_KNOWN else GONE

    def mail_delta(self, request, folder):
        folder = folder.removeprefix("id-")
        entries = [mail for mail in self.mails.values() if mail["folder"] == folder]
        if "$filter" in request.query:
            entries = entries[:2]  # stands for the limit of 5,000
        stray = {"id": "never-seen", "folder": folder, "@removed": {"reason": "deleted"}}
        return self.delta(request, [*entries, stray], self.mail_log[folder], show=shown_mail)

    def messages(self, request):
        mails = list(self.mails.values())
        if wanted := re.fullmatch(r"internetMessageId eq '(.+)'", request.query.get("$filter", "")):
            mails = [mail for mail in mails if f"Message-ID: {wanted[1]}".encode() in mail["mime"]]
        return self.paged(request, mails, show=shown_mail)

    def message(self, request, mail_id, as_mime):
        for mail in self.mails.values():
            shown = shown_mail(request, mail)
            if shown["id"] != mail_id:
                continue
            if as_mime:
                return 200, mail["mime"]
            return 200, selected(shown, request.query.get("$select"))
        return GONE

    def calendar_delta(self, request):
        start, end = (request.query[name][:19] for name in ("startDateTime", "endDateTime"))
        if "$select" in request.query or (datetime.fromisoformat(end) - datetime.fromisoformat(start)).days > 1825:
            return error(400, "ErrorInvalidRequest")
        events = [e for e in self.events.values() if e["end"]["dateTime"] > start and e["start"]["dateTime"] < end]
        stray = {"id": "never-seen", "@removed": {"reason": "deleted"}}
        return self.delta(request, [*events[::-1], stray], [], show=shown_event)

    def one_event(self, request, event_id):
        event = self.events.get(event_id)
        return (200, selected(event, request.query.get("$select"))) if event else GONE

    def chat_list(self, request):
        hidden = {"messages"} if request.query.get("$expand") == "members" else {"messages", "members"}
        return self.paged(request, [without(chat, *hidden) for chat in self.chats.values()])

    def chat_messages(self, request, chat):
        if self.chats[chat]["tenantId"] != TENANT_ID:
            return error(403, "Forbidden")
        if int(request.query.get("$top", 20)) > 50:
            return error(400, "BadRequest")
        messages = sorted(self.chats[chat]["messages"], key=lambda one: one["lastModifiedDateTime"], reverse=True)
        if request.query.get("$orderby") == "lastModifiedDateTime desc" and "$filter" in request.query:
            since = request.query["$filter"].removeprefix("lastModifiedDateTime gt ")
            messages = [one for one in messages if one["lastModifiedDateTime"] > since]
        return self.paged(request, messages)

    def chat_message(self, request, chat, message_id):
        for message in self.chats[chat]["messages"]:
            if message["id"] == message_id:
                return 200, message
        return GONE

    def meeting(self, request):
        join_url = re.fullmatch(r"JoinWebUrl eq '(.+)'", request.query["$filter"])[1]
        return self.paged(request, [{"id": self.meetings[join_url]}]) if join_url in self.meetings else GONE

    def transcript_list(self, request, meeting, transcript):
        if not self.serves_transcripts:
            return error(403, "Forbidden", "GraphAccessToTranscriptsDisabled")
        if not transcript:
            return self.paged(request, self.transcripts[meeting])
        if request.headers["Accept"] == NAMELESS and "$format" not in request.query:
            return 200, re.sub(rb"WEBVTT\n\n|</?v[^>]*>", b"", self.contents[transcript])
        if not self.names_speakers:
            return error(403, "Forbidden", "SpeakerAttributionNotAllowed")
        return 200, self.contents[transcript]

    def drive_delta(self, request):
        return self.delta(request, list(self.items.values())[::-1], self.drive_log)

    def by_path(self, request, path):
        item = self.items["root"]
        for name in path.split("/") if path else ():
            item = item and next((one for one in self.children(item["id"]) if one["name"] == name), None)
        return (200, selected(item, request.query.get("$select"))) if item else GONE

    def drive_item(self, request, item_id, tail):
        if item_id not in self.items:
            return GONE
        if tail == "/content":
            return 302, b"", {"Location": f"{self.downloads.url}/{item_id}?tempauth={TOKEN}"}
        if tail:
            return self.paged(request, self.children(item_id))
        return 200, selected(self.items[item_id], request.query.get("$select"))


def without(entry, *names):
    return {name: value for name, value in entry.items() if name not in names}


def selected(entry, select):
    kept = ["id", "@removed", *select.split(",")] if select else entry
    return {name: value for name, value in entry.items() if name in kept}


def shown_mail(request, mail):
    is_immutable = 'IdType="ImmutableId"' in request.headers.get("Prefer", "")
    return without(mail, "mime", "folder") | {"id": mail["id"] if is_immutable else f"{mail['folder']}-{mail['id']}"}


def shown_event(request, event):
    event = without(event, "originalStart")
    if "body" not in event or 'outlook.body-content-type="text"' in request.headers.get("Prefer", ""):
        return event
    return event | {"body": {"contentType": "html", "content": f"<html><p>{event['body']['content']}</p></html>"}}
