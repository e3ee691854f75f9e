"""Fakes of SearXNG and yente."""

from django.utils import timezone

from tests.fakes import Fake


class Searxng(Fake):
    def __init__(self):
        super().__init__()
        self.pages = []
        self.json_is_on = True
        self.unresponsive = []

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
        results = [] if self.unresponsive else self.pages
        return 200, {"query": asked["q"], "results": results, "unresponsive_engines": self.unresponsive}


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
        responses = {}
        for key, query in queries.items():
            surname = query["properties"]["name"][0].split()[-1]
            results = [entity for entity in self.entities if surname in entity["caption"]]
            responses[key] = {"status": 200, "total": {"value": len(results), "relation": "eq"}, "results": results}
        return 200, {"limit": 5, "responses": responses}
