"""The most that a log may hold. Each is well above what real games bring."""

MAX_MEGABYTES = 200
MAX_TURNS = 50_000
MAX_LINE = 1_000_000
MAX_TEXT = 50_000
MAX_OPTIONS = 2_000
MAX_POINTS = 1_000_000_000
