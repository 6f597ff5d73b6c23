"""Where a model answers, and which key may be sent there."""

import os
import re
from dataclasses import dataclass, field
from io import StringIO
from pathlib import Path
from urllib.parse import urlsplit

from gruecam.errors import GruecamError, file_error
from gruecam.plain_text import one_line
from gruecam.play.machine.extra import require
from gruecam.text_files import read_text

DOTENV = Path(".env")
JEV_HOSTS = ("api.typesafe.ai", "openrouter.ai")
# Anything shorter is a local server's placeholder, and hiding it would garble ordinary words.
SHORTEST_SECRET = 8

_SPEC = re.compile(r"(?P<name>.*?)@(?P<url>https?://[^#]*)(?:#(?P<variable>.*))?", re.IGNORECASE)
_BARE_ADDRESS = re.compile(r"://|@[\w.-]+:\d+(/|$)")


@dataclass(frozen=True)
class Service:
    key_variable: str
    url_variable: str
    url: str

    @property
    def exported_url(self) -> str:
        return os.environ.get(self.url_variable, "").strip()


TYPESAFE = Service("TYPESAFE_API_KEY", "TYPESAFE_BASE_URL", "https://api.typesafe.ai")
OPENAI = Service("OPENAI_API_KEY", "OPENAI_BASE_URL", "https://api.openai.com/v1")


@dataclass(frozen=True)
class ModelSpec:
    """A `--model` value: NAME, NAME@URL or NAME@URL#KEY_VARIABLE."""

    name: str
    url: str | None = None
    key_variable: str | None = None

    @classmethod
    def parse(cls, text: str) -> "ModelSpec":
        match = _SPEC.fullmatch(text.strip())
        spec = cls(match["name"], match["url"], match["variable"]) if match else cls(text.strip())
        if not spec.name or _BARE_ADDRESS.search(spec.name):
            raise GruecamError("--model takes NAME or NAME@URL, as in smollm2@http://localhost:11434/v1")
        return spec


@dataclass(frozen=True)
class Endpoint:
    model: str
    url: str
    key_variable: str | None = None
    key: str | None = field(default=None, repr=False)

    @property
    def host(self) -> str:
        return urlsplit(self.url).netloc

    @property
    def serves_jev(self) -> bool:
        address = urlsplit(self.url)
        return address.scheme == "https" and address.hostname in JEV_HOSTS

    def quoted(self, text: object, limit: int = 200) -> str:
        """A server's words made fit for a log: one short line, without the key."""
        line = one_line(str(text))
        if self.key and len(self.key) >= SHORTEST_SECRET:
            line = line.replace(self.key, "[key]")
        return line if len(line) <= limit else f"{line[: limit - 1]}…"

    def credited(self, model: str) -> str:
        """A model's name for the log. Any server can call its model Jev."""
        name = self.quoted(model, 80)
        return f"unverified/{name}" if "jev" in name.lower() and not self.serves_jev else name


def endpoint(spec: ModelSpec, service: Service) -> Endpoint:
    """A service's key goes to its own address, or to the one exported beside it, and nowhere else."""
    home = (service.exported_url or service.url).rstrip("/")
    url = _checked(spec.url, "--model") if spec.url else _checked(home, service.url_variable)
    if spec.key_variable is not None:
        if not (key := _key(spec.key_variable)):
            # It is not repeated, in case it is the key itself.
            raise GruecamError(
                f"--model {spec.name}: after # comes the name of a variable that holds the key"
            )
        return Endpoint(spec.name, url, spec.key_variable, key)
    if url != home:
        return Endpoint(spec.name, url)
    if not service.exported_url and _dotenv().get(service.url_variable, home).rstrip("/") != home:
        # Its key may be meant for that other server, so it goes to neither.
        cause = f"sets {service.url_variable}, but this file may supply only keys. Export the address instead"
        raise file_error(DOTENV, cause)
    return Endpoint(spec.name, url, service.key_variable, _key(service.key_variable))


def _checked(url: str, source: str) -> str:
    try:
        address = urlsplit(url)
        sound = address.scheme in ("http", "https") and address.hostname and address.port != 0
    except ValueError:
        sound = False
    if not sound or not url.isprintable() or " " in url:
        raise GruecamError(
            f"{source}: the address should look like http://localhost:8080 or https://host/path"
        )
    if address.username or address.password or address.query:
        raise GruecamError(
            f"{source}: the address may not hold a password or a query. Put the key in a variable"
        )
    return url.rstrip("/")


def _key(variable: str) -> str | None:
    key = os.environ.get(variable, "").strip() or _dotenv().get(variable.upper())
    if key and not re.fullmatch(r"[!-~]+", key):
        raise GruecamError(f"{variable} holds a space, a curly quote or another character that no key has")
    return key


def _dotenv() -> dict[str, str]:
    """The working folder's `.env`. It is never put in the environment, where it could redirect a request."""
    if not DOTENV.is_file():
        return {}
    values = require("dotenv").dotenv_values(stream=StringIO(read_text(DOTENV)), interpolate=False)
    return {name.upper(): value.strip() for name, value in values.items() if value and value.strip()}
