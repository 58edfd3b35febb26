"""The one way in: from a path or an upload to text."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from io import StringIO
from itertools import chain
from pathlib import Path
from typing import TypeAlias
from unicodedata import normalize

import charset_normalizer

from workbook.errors import InputError

MAX_BYTES = 500_000_000


@dataclass(frozen=True)
class Upload:
    """A file that is already in memory, such as one from an upload box."""

    name: str
    content: bytes | memoryview = field(repr=False)


Source: TypeAlias = str | os.PathLike[str] | Upload


@dataclass(frozen=True)
class Text:
    """A file's text, each line ended by a line feed alone, and the name to blame in messages."""

    name: str
    content: str = field(repr=False)
    notices: list[str] = field(default_factory=list)

    @property
    def suffix(self) -> str:
        return Path(self.name).suffix.lower()

    def blocks(self) -> Iterator[str]:
        """Whole lines, some thousands at a time, so that splitting them takes little memory."""
        start = 0
        while start < len(self.content):
            end = self.content.find("\n", start + 100_000) + 1 or len(self.content)
            yield self.content[start:end]
            start = end

    def lines(self) -> Iterator[str]:
        return chain.from_iterable(map(StringIO, self.blocks()))

    def statements(self, first: int = 1) -> Iterator[tuple[int, str]]:
        """The number and text of each line that is neither blank nor a `#` comment."""
        numbered = enumerate(map(str.strip, self.lines()), first)
        return ((number, line) for number, line in numbered if line and line[0] != "#")

    def first_statement(self) -> str:
        return next(self.statements(), (0, ""))[1]

    def is_table(self) -> bool:
        """Whether the name says so or, where it says nothing, the first line has cells."""
        if self.suffix in (".csv", ".tsv", ".arff", ".rsf", ".mdg"):
            return self.suffix not in (".rsf", ".mdg")
        return re.match(r"[^\s,;]*+\s*+[,;]", self.first_statement()) is not None

    def notice(self, fact: str) -> None:
        self.notices.append(f"{self.name}: {fact}")

    def error(self, cause: str, line: int | None = None) -> InputError:
        return InputError(f"{self.name}, line {line}: {cause}" if line else f"{self.name}: {cause}")

    def blamed(self, error: InputError) -> InputError:
        """An error from code that knows nothing of files, with this file's name in front."""
        return self.error(str(error)[0].lower() + str(error)[1:])


def name_of(source: Source) -> str:
    if not isinstance(source, str | os.PathLike | Upload):
        raise InputError(f"Expected a file's path or an Upload, not a {type(source).__name__}.")
    return source.name if isinstance(source, Upload) else os.fspath(source)


def read_text(source: Source) -> Text:
    """Read UTF-8, UTF-16 with a byte-order mark, or Windows-1252."""
    name = name_of(source)
    content = decode(_bytes(source, name))
    if content is None or "\0" in content:
        raise InputError(f"{name}: this is not plain text; unpack it, or save it as UTF-8 text.")
    if not content or content.isspace():
        raise InputError(f"{name}: the file is empty.")
    # Files that were joined end to end have byte-order marks in the middle too.
    content = content.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
    # macOS stores é as two characters and Windows as one; they must be the same name.
    return Text(name, normalize("NFC", content))


def decode(data: bytes) -> str | None:
    # With a sample of one character nothing looks garbled, so the first encoding that fits all
    # the bytes wins. With the usual sample, short UTF-8 files are often taken for Windows-1252.
    match = charset_normalizer.from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=float("inf"),
        preemptive_behaviour=False,
    ).best()
    return None if match is None else str(match)


def _bytes(source: Source, name: str) -> bytes:
    if isinstance(source, Upload):
        _check_size(len(source.content), name)
        return bytes(source.content)
    data = bytearray()
    try:
        with open(os.path.expanduser(name), "rb") as file:
            _check_size(os.fstat(file.fileno()).st_size, name)
            while block := file.read(1 << 20):  # a pipe does not know its size
                data += block
                _check_size(len(data), name)
    except OSError as error:
        raise InputError(f"{name:.200}: cannot read it ({error.strerror}).") from None
    return bytes(data)


def _check_size(size: int, name: str) -> None:
    if size > MAX_BYTES:
        raise InputError(f"{name}: a file may hold at most {MAX_BYTES // 10**6} MB.")
