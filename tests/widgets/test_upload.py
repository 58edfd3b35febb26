from pathlib import Path

import pytest

from workbook.errors import InputError
from workbook.files import Upload
from workbook.widgets.upload import MAX_UPLOAD, FileChoice


def test_whichever_was_used_last_counts():
    control = FileChoice("File")
    box, button = control.children
    assert control.source is None
    box.value = ' "my results.csv" '
    assert control.source == "my results.csv"
    button._handle_custom_msg({"name": "a.csv", "size": 3}, [memoryview(b"a,b")])
    assert control.source == Upload("a.csv", b"a,b")
    assert (box.value, box.placeholder) == ("", "a.csv (loaded)")
    control.value = Path("b.csv")
    assert (control.source, box.value) == (Path("b.csv"), "b.csv")
    box.value = ""
    assert control.source is None


@pytest.mark.parametrize(
    ("size", "cause"), [(MAX_UPLOAD + 1, "larger than the 10 MB"), (5, "could not be read")]
)
def test_an_upload_that_was_not_sent_points_to_naming_the_file(size, cause):
    control = FileChoice("File", "old.csv")
    control.children[1]._handle_custom_msg({"name": "big.csv", "size": size}, [])
    with pytest.raises(InputError, match=f"big.csv .*{cause}.* Name the file instead"):
        _ = control.source
