import pyarrow as pa
import pytest

from tabwib.tables.cells import as_text, column_of, type_of
from tabwib.text.strings import to_buffer


@pytest.mark.parametrize("type_", [pa.null(), pa.string(), pa.int64(), pa.string_view()])
def test_a_column_with_no_values_is_empty_texts(type_):
    data, offsets = to_buffer(as_text(pa.chunked_array([pa.nulls(2, type_)])))
    assert (data.tolist(), offsets.tolist()) == ([], [0, 0, 0])


@pytest.mark.parametrize(
    "values", [["ق", None, ""], [2**53, None, 0], [1, None, -0.5], [True, None, False], [None], []]
)
def test_a_column_is_the_one_that_arrow_makes(values):
    column = column_of(values, type_of(values))
    column.validate(full=True)
    assert column.equals(pa.array(values))
