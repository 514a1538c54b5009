"""Seeded arguments for an action, made from its input schema alone."""

import math
import random
from typing import Any

from rstr.xeger import Xeger

Schema = dict[str, Any]

TEXT = "a b&c=d+é"
FORMATS = {
    "date": "2024-02-29",
    "date-time": "2024-02-29T12:30:00Z",
    "email": "someone@example.com",
    "uri": "https://example.com/a?b=c",
    "uuid": "123e4567-e89b-42d3-a456-426614174000",
    "byte": "aGk=",
}
# Below this depth, an object gets its required fields only.
OPTIONAL_DEPTH = 2


class Cut(Exception):
    """The schema doesn't say what belongs here."""


class Arguments:
    def __init__(self, root: Schema, optional: bool) -> None:
        self.root = root
        self.optional = optional
        self.random = random.Random(1)

    def make(self) -> dict[str, Any]:
        return self.fields(self.root, 0)

    def flatten(self, schema: Schema) -> Schema:
        """One schema with its reference, its `allOf` and its first usable choice merged in."""
        if schema.get("$comment") == "cut":
            raise Cut
        parts = list(schema.get("allOf", []))
        if "$ref" in schema:
            parts.append(self.root["$defs"][schema["$ref"].rsplit("/", 1)[1]])
        parts += schema.get("anyOf", [])[:1]
        merged = dict(schema)
        for part in map(self.flatten, parts):
            properties = part.get("properties", {}) | merged.get("properties", {})
            required = part.get("required", []) + merged.get("required", [])
            merged = part | merged | {"properties": properties, "required": required}
        return merged

    def fields(self, schema: Schema, depth: int) -> dict[str, Any]:
        properties, required = schema.get("properties", {}), schema.get("required", [])
        made = {name: self.value(properties.get(name, {}), depth + 1) for name in required}
        if self.optional and depth < OPTIONAL_DEPTH:
            for name in (name for name in properties if name not in made):
                try:
                    made[name] = self.value(properties[name], depth + 1)
                except Cut:
                    continue
        return made

    def value(self, source: Schema, depth: int) -> Any:
        schema = self.flatten(source)
        if "const" in schema:
            return schema["const"]
        if "enum" in schema:
            return schema["enum"][0]
        kind = schema.get("type", "object" if schema.get("properties") else "string")
        match kind[0] if isinstance(kind, list) else kind:
            case "object":
                return self.fields(schema, depth)
            case "array":
                count = max(schema.get("minItems", 0), min(2, schema.get("maxItems", 2)))
                count = 1 if schema.get("uniqueItems") else count
                return [self.value(schema.get("items", {}), depth) for _ in range(count)]
            case "integer" | "number":
                low = schema.get("minimum", schema.get("exclusiveMinimum", 0) + 1)
                return min(math.ceil(low), schema.get("maximum", math.inf))
            case "boolean":
                return False
            case "null":
                return None
        if "pattern" in schema:
            return Xeger(self.random).xeger(schema["pattern"])
        plain = TEXT.ljust(schema.get("minLength", 0), "x")[: schema.get("maxLength")]
        return FORMATS.get(schema.get("format", ""), plain)
