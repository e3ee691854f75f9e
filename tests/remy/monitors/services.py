"""Fakes of SearXNG and yente."""

from django.conf import settings
from django.utils import timezone

from tests.fakes import Fake


class Searxng(Fake):
    def __init__(self):
        super().__init__()
        self.pages = []
        self.json_is_on = True
        self.engines = ["bing news", "google news"]
        self.suspended = []

    def publish(self, title, url="https://news.example/a/1", content=""):
        self.pages.append({"url": url, "title": title, "content": content, "engine": "bing", "publishedDate": None})

    @property
    def queries(self):
        return [(request.query | request.form)["q"] for request in self.requests]

    def answer(self, request):
        asked = request.query | request.form
        if request.path != "/search" or not self.json_is_on or asked.get("format") != "json":
            return 403, b"Forbidden"
        if "!!" in asked["q"]:
            return 302, b"", {"Location": f"{self.url}/elsewhere"}
        answering = [engine for engine in self.engines if engine not in self.suspended]
        timings = ["total;dur=412.3", "render;dur=0"]
        timings += [f"total_{number}_{engine};dur=398.1" for number, engine in enumerate(answering)]
        unresponsive = [[engine, "Suspended: CAPTCHA"] for engine in self.suspended]
        results = self.pages if answering else []
        body = {"query": asked["q"], "results": results, "unresponsive_engines": unresponsive}
        return 200, body, {"Server-Timing": ", ".join(timings)}


class Yente(Fake):
    def __init__(self):
        super().__init__()
        self.entities = []
        self.is_stale = False
        self.datasets = [{"name": "default", "updated_at": f"{timezone.localdate()}T00:54:18"}]

    def list(self, id, name, topic="sanction", referents=(), **properties):
        properties = {"name": [name], "topics": [topic]} | {key: [value] for key, value in properties.items()}
        entity = {"id": id, "caption": name, "schema": "Person", "properties": properties, "target": True}
        self.entities = [
            entity | {"datasets": ["us_ofac_sdn"], "referents": [*referents], "score": 0.92, "match": True}
        ]

    def answer(self, request):
        if request.path == "/catalog":
            return 200, {"datasets": self.datasets, "current": ["default"], "index_stale": self.is_stale}
        if request.path != "/match/default":
            return 404, {"detail": "No such dataset."}
        queries = request.json["queries"]
        if not 0 < len(queries) <= 100:
            return 400, {"detail": "Too many queries."}
        limit = int(request.query.get("limit", 5))
        # By its manual, one core scores about 200 candidates a second, and there are ten for each result.
        if len(queries) * limit * 10 / 200 > settings.REMY_TIMEOUT:
            return 504, b"Gateway Timeout"
        responses = {}
        for key, query in queries.items():
            surname = query["properties"]["name"][0].split()[-1]
            results = [entity for entity in self.entities if surname in entity["caption"]]
            total = {"value": len(results), "relation": "eq"}
            responses[key] = {"status": 200, "total": total, "results": results[:limit]}
        return 200, {"limit": limit, "responses": responses}
