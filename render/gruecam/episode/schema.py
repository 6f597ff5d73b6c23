"""The episode format as a JSON Schema. `python -m gruecam.episode.schema` prints it."""

import json

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from gruecam.episode.model import FORMAT_VERSION, End, Run, Turn


class _WithoutFieldTitles(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        return False


def schema_text() -> str:
    schema = TypeAdapter(Run | Turn | End).json_schema(schema_generator=_WithoutFieldTitles)
    # A line with no type is a turn, so the other two must say theirs.
    for record in ("Run", "End"):
        schema["$defs"][record]["required"] = ["type"]
    head = {
        "$schema": GenerateJsonSchema.schema_dialect,
        "title": f"One line of a gruecam episode, format {FORMAT_VERSION}",
    }
    return json.dumps(head | schema, indent=2) + "\n"


if __name__ == "__main__":
    print(schema_text(), end="")
