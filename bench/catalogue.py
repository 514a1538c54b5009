"""Seeded, varied data for the server's benchmarks: API documents, queries for them, and Functions."""

import itertools
import random
from typing import Any

VERBS = {
    "get": "list get search export download count".split(),
    "post": "create send add upload start approve cancel invite".split(),
    "patch": "update rename move assign".split(),
    "delete": "delete remove revoke".split(),
}
NOUNS = """user issue message file project comment invoice email customer repository order channel team payment event
contact task report product document account label webhook ticket branch subscription folder calendar record template
deployment member role alert dashboard campaign shipment refund release review secret domain certificate""".split()
FILLERS = "the a of to for and in with by this that is when all returns given specified authenticated".split()
SYLLABLES = [start + vowel + end for start in "bcdfglmnprstv" for vowel in "aeiou" for end in ("", "n", "r", "s")]


class Catalogue:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        rare = ["".join(self.random.choices(SYLLABLES, k=self.random.randint(2, 4))) for _ in range(30_000)]
        self.words = [*FILLERS, *NOUNS, *itertools.chain(*VERBS.values()), *rare]
        # Words follow Zipf's law, as those of real documents do.
        self.weights = list(itertools.accumulate(1 / rank for rank in range(1, len(self.words) + 1)))
        self.titles = list[str]()

    def prose(self, least: int, most: int) -> str:
        return " ".join(self.random.choices(self.words, cum_weights=self.weights, k=self.random.randint(least, most)))

    def noun(self) -> str:
        return NOUNS[int(len(NOUNS) * self.random.random() ** 2)]

    def document(self, actions: int, url: str) -> dict[str, Any]:
        paths = dict[str, Any]()
        for number in range(actions):
            method = self.random.choice(list(VERBS))
            verb, noun, parent = self.random.choice(VERBS[method]), self.noun(), self.noun()
            self.titles.append(f"{verb.title()} a {noun} of a {parent} {self.prose(0, 3)}".strip())
            parameter = {"name": "id", "in": "path", "required": True, "schema": {"type": "string"}}
            operation = {
                "operationId": f"{verb}{parent.title()}{noun.title()}{number}",
                "summary": self.titles[-1],
                "description": self.prose(8, 80),
                "tags": [parent],
                "parameters": [parameter],
            }
            paths[f"/{parent}s/{{id}}/{noun}s/{number}"] = {method: operation}
        info = {"title": self.random.choice(self.words[1000:]).title(), "version": "1"}
        return {"openapi": "3.1.0", "info": info, "servers": [{"url": url}], "paths": paths}

    def query(self) -> str:
        """One word, a short job, a long job, or an action's title. Most have words that thousands of actions share."""
        verb = self.random.choice(self.random.choice(list(VERBS.values())))
        job = f"{verb} a {self.noun()}"
        long = f"{job} for the {self.noun()} in my {self.noun()} {self.prose(2, 6)}"
        return self.random.choice([self.noun(), job, job, long, self.random.choice(self.titles)])[:200]

    def function(self, target: str, params: dict[str, Any]) -> dict[str, Any]:
        """A Function with a required `title` and up to five other inputs."""
        kinds = ["string", "string", "integer", "boolean"]
        inputs = [{"name": "title", "type": "string", "required": True, "description": self.prose(4, 12)}] + [
            {"name": name, "type": self.random.choice(kinds), "description": self.prose(4, 12)}
            for name in self.random.sample(NOUNS, self.random.randint(0, 5))
        ]
        name = f"Open a {self.noun()} issue {self.prose(1, 2)}"
        return {"name": name, "description": self.prose(10, 30), "inputs": inputs, "target": target, "params": params}
