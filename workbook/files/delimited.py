"""Where the header and the rows of a CSV, TSV or ARFF file are."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from unicodedata import normalize

from workbook.files.numbers import is_number
from workbook.files.source import Text

_SAMPLE_CHARACTERS, _SAMPLE_ROWS = 20_000, 100
_ATTRIBUTE = re.compile(r"""^[ \t]*@attribute[ \t]+('.*?'|".*?"|[^\s{]+)""", re.I | re.M)
_SEP = re.compile(r'"?sep=([,;\t|])"?(?=\n)', re.I)
_DATA = re.compile(r"^[ \t]*@data\b.*\n?", re.I | re.M)


@dataclass(frozen=True)
class Delimited:
    """Lines of delimited cells. The rows of data are those that end after line `header_line`."""

    text: Text
    delimiter: str
    quote: str = '"'
    escape: str | None = None
    header: tuple[str, ...] = ()
    header_line: int = 0

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        """The line number and cells of each row that is not blank."""
        reader = csv.reader(
            self.text.lines(),
            delimiter=self.delimiter,
            quotechar=self.quote,
            escapechar=self.escape,
            skipinitialspace=True,
            strict=True,
        )
        line, width, header_line = 0, len(self.header), self.header_line
        try:
            for row in reader:
                line = reader.line_num
                if line > header_line and ((row and row[0].strip()) or _width(row)):
                    if len(row) != width and width and not _width(row) <= width <= len(row):
                        raise self.text.error(
                            f"the header has {width} cells and this row has {len(row)}; fill in "
                            f"what is missing, or quote a cell that holds {self.delimiter!r}.",
                            line,
                        )
                    yield line, row
        except csv.Error as error:
            raise self.text.error(
                f"cannot split this row ({error}); check its quotes.", line + 1
            ) from None


def locate(text: Text, expected: Collection[str] = ()) -> Delimited:
    """Find a table's header and rows. A row with two `expected` column names is the header."""
    if text.suffix == ".arff" or _ATTRIBUTE.search(text.content, 0, _SAMPLE_CHARACTERS):
        return _arff(text)
    cells = _cells(text)
    top = list(islice(cells.rows(), _SAMPLE_ROWS))
    if not top:
        raise text.error("every cell is empty.")
    at = _header_position([row for _, row in top], expected)
    if at:
        lines = f"line {top[0][0]}" if at == 1 else f"lines {top[0][0]} to {top[at - 1][0]}"
        text.notice(f"skipped the title on {lines}.")
    line, row = top[at]
    return replace(cells, header=tuple(map(str.strip, row[: _width(row)])), header_line=line)


def folded(name: str) -> str:
    """A column's name whatever its letter case and spacing."""
    return " ".join(normalize("NFKC", str(name)).casefold().split())


def _cells(text: Text) -> Delimited:
    """Every row of a CSV or TSV file, with no header set apart."""
    if declared := _SEP.match(text.content):  # Excel's way to name the separator
        text, delimiter = replace(text, content=text.content[declared.end() :]), declared[1]
    else:
        delimiter = _delimiter(text)
    return Delimited(_tight_quotes(text, '"', delimiter), delimiter)


def _delimiter(text: Text) -> str:
    import clevercsv  # slow to import, and RSF files do not need it

    sample = text.content.lstrip()[:_SAMPLE_CHARACTERS].rsplit("\n", 1)[0].replace(" ", "")
    # The sniffer sees each word as one character: it can take minutes over a long dotted name.
    sample = re.sub(r'[^,;|"\t\n]+', lambda word: "1" if is_number(word[0]) else "x", sample)
    dialect = clevercsv.Sniffer().detect(sample or ",", delimiters=[",", ";", "\t", "|"])
    if dialect is None:
        raise text.error("cannot tell what separates the columns; save it as CSV with commas.")
    return dialect.delimiter or ","


def _header_position(rows: list[list[str]], expected: Collection[str]) -> int:
    """Failing the expected names, the header is the first row as wide as most rows are."""
    widths = list(map(_width, rows))
    usual = Counter(reversed(widths)).most_common(1)[0][0]
    at = next(i for i, width in enumerate(widths) if width >= usual)
    for i, row in enumerate(rows[: at + 5]):
        if sum(folded(cell) in expected for cell in row) >= 2:
            return i
    if at and widths[at - 1] > 1 and any(is_number(cell.strip()) for cell in rows[at]):
        return at - 1  # that row is data, under a header that is too short: `rows` will say so
    return at


def _arff(text: Text) -> Delimited:
    marker = _DATA.search(text.content)
    names = _ATTRIBUTE.findall(text.content, 0, marker.start()) if marker else []
    if not marker or not names:
        raise text.error("an ARFF file needs @attribute lines and then a @data line.")
    above = text.content.count("\n", 0, marker.start()) + 1
    data = text.content[marker.end() :]
    if "%" in data:  # a comment runs from a % outside quotes to the end of its line
        data = re.sub(r"""(?m)^((?:[^'"%\n]++|'[^'\n]*+'|"[^"\n]*+")*+)%.*""", r"\1", data)
    if data.lstrip().startswith("{"):
        raise text.error("sparse ARFF rows are not supported; save it as plain ARFF or as CSV.")
    quoted = re.search("['\"]", data)
    quote, delimiter = quoted[0] if quoted else "'", "," if "," in data else "\t"
    text = _tight_quotes(replace(text, content="\n" * above + data), quote, delimiter)
    return Delimited(text, delimiter, quote, "\\", tuple(n.strip("'\"") for n in names), above)


def _tight_quotes(text: Text, quote: str, delimiter: str) -> Text:
    """Remove stray spaces after a closing quote, which a strict CSV reader refuses."""
    if f"{quote} " not in text.content:
        return text
    pattern = f"(?m)({quote}[^{quote}]*+{quote})(?: ++(?=[{delimiter}]|$))?"
    return replace(text, content=re.sub(pattern, r"\1", text.content))


def _width(row: list[str]) -> int:
    """The number of cells, not counting blank ones at the end."""
    width = len(row)
    while width and not row[width - 1].strip():
        width -= 1
    return width
