"""A thin client for one campaign's API, in process or against a real server."""

import httpx
from django.core.handlers.wsgi import WSGIHandler

from tests.wording import note_refusal

HESK = {"name": "Hesk", "rank": "master"}


def in_process():
    return httpx.Client(transport=httpx.WSGITransport(WSGIHandler()), base_url="http://localhost")


class Api:
    def __init__(self, http, token, path="/api/v1"):
        self.http, self.token, self.path = http, token, path

    def at(self, campaign):
        return Api(self.http, self.token, f"/api/v1/campaigns/{campaign}")

    def start(self, rules="middle-road", **fields):
        return self.at(self.post("/campaigns", name="The Marches", rules=rules, **fields)["id"])

    @property
    def url(self):
        """The path of the campaign's table."""
        return f"/c/{self.path.rpartition('/')[2]}/"

    def send(self, method, path, key=None, **options):
        headers = {"Authorization": f"Bearer {self.token}", **({"Idempotency-Key": key} if key else {})}
        return self.http.request(method, self.path + path, headers=headers, **options)

    def _accepted(self, method, path, **options):
        reply = self.send(method, path, **options)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def get(self, path="", **query):
        return self._accepted("GET", path, params=query)

    def post(self, path, /, **body):
        return self._accepted("POST", path, json=body)

    def patch(self, path, /, **body):
        return self._accepted("PATCH", path, json=body)

    def put(self, path, /, **body):
        return self._accepted("PUT", path, json=body)

    def upload(self, path, content):
        return self._accepted("POST", path, files=_file(content))

    def refused(self, path, method="POST", /, file=None, http_status=422, **body):
        """The call must be refused with this status, in the words that `wording.txt` has for the test."""
        reply = self.send(method, path, **({"json": body} if file is None else {"files": _file(file)}))
        assert reply.status_code == http_status, reply.text
        note_refusal(reply.status_code, None, reply.json()["detail"])
        return reply.json()["detail"]

    def add(self, name, calling="Fighter", **fields):
        return self.post("/characters", name=name, **{"class": calling}, **fields)["id"]

    def sheet(self, character):
        return self.get(f"/characters/{character}")

    def rank(self, character, skill="Tracking"):
        return self.sheet(character)["skills"].get(skill)

    def roll(self, character, skill="Tracking", chance="", **fields):
        return self.post("/rolls", character=character, skill=skill, chance=chance, **fields)

    def enrol(self, character, skill="Tracking", rank="", teacher=HESK, **fields):
        return self.post("/courses", character=character, skill=skill, rank=rank, teacher=teacher, **fields)

    def to_day(self, day):
        return self.post("/time", days=day - self.get()["day"])

    def log(self, **query):
        return [item["text"] for item in self.get("/log", limit=500, **query)["items"] if not item["void"]]


def _file(content):
    return {"file": ("file", content.encode() if isinstance(content, str) else content)}
