"""A running `solve GAME serve`, asked as its page asks it."""

import http.client
import json
import subprocess
from pathlib import Path
from urllib.parse import urlsplit

from support import SOLVE

# Options under which each example's games are short.
SMALL = {"connect4": {"columns": 4, "rows": 4}, "coucou": {"size": 3}, "fourmi": {"size": 3},
         "fox-and-hounds": {"size": 4}, "hex": {"swap": "yes"}, "kalah": {"holes": 3, "seeds": 2},
         "quoridor": {"size": 3, "walls": 1}, "pig": {"goal": 10}, "ur": {"pieces": 2}}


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

    def peak_bytes(self):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) << 10

    def last(self, moves):
        return self.ask("line", moves=moves)["steps"][-1]


def steps_from(step):
    """The names of all that may follow: each move, and each outcome of each throw."""
    throws = step.get("throws", [])
    return [*(move for move in step["moves"] if all(one["choice"] != move for one in throws)),
            *(one["move"] for one in throws)]
