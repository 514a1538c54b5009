"""Imports each document in a folder, and checks the result against the document itself.

Usage: check.py FOLDER_OF_DOCUMENTS FOLDER_OF_EXAMPLE_PROGRAMS
"""

import base64
import json
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from pathlib import Path
from typing import Any

import yaml
from jsonschema import Draft202012Validator

from arguments import Arguments
from built import Validator

Json = dict[str, Any]

METHODS = {"get", "put", "post", "delete", "options", "head", "patch", "trace"}
EXCEPTIONS = yaml.safe_load(Path(__file__).with_name("exceptions.yaml").read_text(encoding="utf-8"))


def run(program: Path, *arguments: str, stdin: str = "") -> str:
    done = subprocess.run([program, *arguments], input=stdin, capture_output=True, encoding="utf-8", check=False)
    if done.returncode != 0:
        sys.exit(f"{program.name} failed: {done.stderr}")
    return done.stdout


def resolve(document: Json, node: Json) -> Json:
    if "$ref" not in node:
        return node
    target = document
    for step in node["$ref"].split("/")[1:]:
        target = target[step]
    return resolve(document, target)


def unaccounted(document: Json, imported: Json) -> Iterator[str]:
    """Operations and parameters that are neither mapped nor reported."""
    actions = {f"{a['route']['method']} {a['route']['path']}": a for a in imported["app"]["actions"]}
    noted = {(note["at"], note["parameter"] or note["kind"]) for note in imported["report"]["notes"]}
    for path, item in document["paths"].items():
        for method in METHODS & item.keys():
            at, operation = f"{method.upper()} {path}", item[method]
            if at not in actions:
                if (at, "operation_skipped") not in noted:
                    yield f"{at} is lost"
                continue
            mapped = {(param["location"], param["name"]) for param in actions[at]["params"]}
            declared = [resolve(document, node) for node in item.get("parameters", []) + operation.get("parameters", [])]
            for node in (node for node in declared if node["in"] != "body"):
                place = (node["in"].replace("formData", "field"), node["name"])
                if place not in mapped and (at, node["name"]) not in noted:
                    yield f"{at}: the parameter {node['name']} is lost"
            has_body = "requestBody" in operation or any(node["in"] == "body" for node in declared)
            if has_body and actions[at]["route"]["body"] is None:
                yield f"{at}: the body is lost"


def auth_for(document: Json, app: Json, action: Json) -> tuple[str, Json] | None:
    operation = document["paths"][action["route"]["path"]][action["route"]["method"].lower()]
    wanted = [key for choice in operation.get("security", document.get("security", [])) for key in choice]
    for method in app["auth"]:
        if method["key"] in wanted:
            return method["key"], {"username": "u", "password": "p"} if method["type"] == "basic" else {"token": "t"}
    return None


def reason(error: BaseException) -> str:
    cause = f" <- {reason(error.__cause__)}" if error.__cause__ else ""
    return f"{type(error).__name__}: {str(error)[:300]}{cause}"


def check(file: Path, programs: Path) -> list[str]:
    sys.addaudithook(forbid_network)
    text = file.read_text(encoding="utf-8")
    document = json.loads(text) if file.suffix == ".json" else yaml.load(text, yaml.CSafeLoader)
    # YAML reads `200:` as a number and some examples as dates; validators expect JSON.
    document = json.loads(json.dumps(document, default=str))
    imported = json.loads(run(programs / "import", str(file)))
    app = imported["app"]
    faults = list(unaccounted(document, imported))

    calls = []
    for action in app["actions"]:
        for schema in filter(None, (action["inputSchema"], action["outputSchema"])):
            Draft202012Validator.check_schema(schema)
        # Once with the required arguments, and once with all.
        for optional in (False, True):
            params = Arguments(action["inputSchema"], optional).make()
            Draft202012Validator(action["inputSchema"]).validate(params)
            calls.append((action, {"action": action["key"], "params": params, "auth": auth_for(document, app, action)}))
    lines = run(programs / "requests", stdin=json.dumps({"app": app, "calls": [call for _, call in calls]})).splitlines()

    validate: Validator = import_module("swagger2" if "swagger" in document else "openapi3").validator(document)
    expected = {key: entry["error"] for entry in EXCEPTIONS.get(file.name, []) for key in entry["actions"]}
    excused = set()
    for (action, _), line in zip(calls, lines, strict=True):
        key, built = action["key"], json.loads(line)
        try:
            if "error" in built:
                raise ValueError(built["error"])
            validate(built, action["route"]["path"])
        except Exception as error:  # Each validator has exceptions of its own.
            if key in expected and expected[key] in reason(error):
                excused.add(key)
            else:
                faults.append(f"{key}: {reason(error)}")
    faults += [f"{key} is accepted now; remove it from exceptions.yaml" for key in expected.keys() - excused]

    # A validator that accepts a call without its required arguments would prove nothing.
    stripped = (
        (json.loads(line) | {"body": base64.b64encode(b"{}").decode()}, action["route"]["path"])
        for (action, _), line in zip(calls, lines)
        if any(param["required"] and param["location"] == "field" for param in action["params"])
    )
    try:
        for built, template in stripped:
            validate(built, template)
        faults.append("the validator refused no broken request")
    except Exception:
        pass

    report = imported["report"]
    print(f"{file.name}: {report['imported']} of {report['operations']} operations, {len(calls)} requests, "
          f"{len(excused)} listed exceptions, {len(faults)} faults")
    return faults


def forbid_network(event: str, _: tuple[object, ...]) -> None:
    """Validators fetch remote references by default."""
    if event in ("socket.getaddrinfo", "socket.gethostbyname", "socket.connect", "socket.sendto"):
        raise RuntimeError("this check uses no network")


def main() -> None:
    folder, programs = map(Path, sys.argv[1:])
    files = sorted(folder.iterdir())
    if not files:
        sys.exit(f"{folder} holds no documents")
    # A process for each document: loaded together, the two validators mix up their schema registries.
    with ProcessPoolExecutor(max_tasks_per_child=1) as pool:
        results = pool.map(check, files, [programs] * len(files))
        faults = [f"{file.name}: {fault}" for file, found in zip(files, results) for fault in found]
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
