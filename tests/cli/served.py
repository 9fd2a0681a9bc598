"""A running `solve GAME serve`, asked as its page asks it."""

import http.client
import json
import subprocess
from urllib.parse import urlsplit

from support import GAME_FILES, ODDS_GAME_FILES, SOLVE

# Options under which each example's games are short.
SMALL = {"connect4": {"columns": 4, "rows": 4}, "coucou": {"size": 3}, "fourmi": {"size": 3},
         "fox-and-hounds": {"size": 4}, "hex": {"swap": "yes"}, "kalah": {"holes": 3, "seeds": 2},
         "quoridor": {"size": 3, "walls": 1}}


class Served:
    def __init__(self, *args):
        self.process = subprocess.Popen([SOLVE, str(args[0]), "serve", *map(str, args[1:])],
                                        stdout=subprocess.PIPE, text=True)
        self.url = self.process.stdout.readline().strip()
        if "--json" in args:
            self.result = json.loads("{" + "".join(iter(self.process.stdout.readline, "}\n")) + "}")
            self.url = self.result["url"]
        self.port, self.path = urlsplit(self.url).port, urlsplit(self.url).path
        assert self.port, args

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.stdout.close()
        assert self.process.wait(60) == 0

    def request(self, method, path, body=None, **headers):
        """The status and the text of the response."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=300)
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        connection.request(method, path, body, {"Content-Type": "application/json"} | headers)
        response = connection.getresponse()
        text = response.read().decode()
        connection.close()
        return response.status, text

    def ask(self, name, status=200, **question):
        got, text = self.request("POST", self.path + name, json.dumps(question))
        assert got == status, text
        return json.loads(text)

    def last(self, moves):
        return self.ask("line", moves=moves)["steps"][-1]


def two_player_examples():
    return [path for path in sorted(GAME_FILES.glob("*.lua")) if path not in ODDS_GAME_FILES]
