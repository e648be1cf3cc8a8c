"""What a learning platform writes into the names of the files in its download."""

import contextlib
import re
from dataclasses import dataclass
from datetime import datetime

import dateutil.parser

PATTERNS = {
    # Week 2_zmuller_attempt_2026-03-04-10-00-07_work.ipynb. "attempt" is translated.
    "blackboard": r"(?P<account>.+?_.+?)_[^\W\d_]+_(?P<time>\d{4}(-\d\d){5})(_(?P<file>.*)|\.txt)",
    # Zoë Müller_9101_assignsubmission_file/work.ipynb
    "moodle": r"(?P<name>.*?)_(?P<account>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)",
    # 4410-77 - Zoë Müller - Mar 4, 2026 1000 AM/work.ipynb
    "brightspace": r"(?P<account>\d+)-\d+ - (?P<name>.+?) ?- "
    r"(?P<time>.*?\d{4}.*?)( - (?P<file>.*))?",
    # mullerzoe_LATE_5521_98_work.ipynb, where 98 counts the uploads. Not so work_2026_03_04.zip
    "canvas": r"(?P<name>[^_\s]+)_(?P<late>(?i:late)_)?(?!20\d\d_\d\d?_)(?P<account>\d+)_"
    r"((?P<time>\d+)_(?P<file>.*\.\w+)|(text|link)\.html)",
}
# The kind of account that a platform puts into a file's name, if a person keeps it for good.
ACCOUNTS = {"canvas": "canvas", "blackboard": "username"}


@dataclass(frozen=True)
class Label:
    """Who handed a file in, and when. A student cannot choose these."""

    platform: str
    account: str  # Blackboard's has the assignment's title in front, until a receipt is read
    name: str
    time: float  # later is larger, and 0 is unknown
    file: str  # the student's own name for the file, unless this is a folder
    clock: str = ""  # such as "2027-03-04 23:59", if the name surely says so
    late: bool = False  # Canvas has no time, but says this


def read_label(part: str) -> Label | None:
    """``part`` is the name of one file or folder."""
    for platform, pattern in PATTERNS.items():
        if match := re.fullmatch(pattern, part):
            said = match.groupdict("")
            time = _time(platform, said.get("time", ""))
            who = platform, said["account"], said.get("name", "")
            clock = _clock(time, said.get("time", "")) if platform != "canvas" else ""
            return Label(*who, time, said["file"], clock, bool(said.get("late")))
    return None


def read_receipt(text: str) -> tuple[str, str, bool]:
    """From the .txt beside a Blackboard attempt: name, username, and whether they typed in it."""
    who = re.match(r"[^:：\n]*[:：]\s*(.*?)\s*\(([^()\n]*)\)\s*?$", text, re.MULTILINE)
    typed = re.search(
        r"^(Submission Field|Comments):\s*+(?!There (is|are) no |\w+:|\Z)", text, re.M
    )
    return (who[1], who[2], bool(typed)) if who else ("", "", bool(typed))


def _clock(time: float, text: str) -> str:
    """Without the month's name, or the year first, a date could be in either order."""
    with contextlib.suppress(ValueError):
        if time and re.search(r"[A-Za-z]{3}|^\d{4}", text):
            return f"{datetime.strptime(f'{time:.0f}', '%Y%m%d%H%M%S'):%Y-%m-%d %H:%M}"
    return ""


def _time(platform: str, text: str) -> float:
    if platform != "brightspace":
        return float(text.replace("-", "") or 0)
    # A file's name cannot hold the colon of 9:30 PM.
    clock = re.sub(r"(?<=\d{4}\D)(.*?)\b(\d?\d)[_.]?(\d\d)(?=\s*([AP]M)?$)", r"\1\2:\3", text)
    with contextlib.suppress(ValueError, OverflowError):
        return float(f"{dateutil.parser.parse(clock):%Y%m%d%H%M%S}")
    return 0
