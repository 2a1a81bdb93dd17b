"""Arrow's values that Python's own types, or Arrow's casts on some systems, cannot hold."""

import datetime
from typing import Any

import pyarrow as pa

from tabwib.errors import InputError

_EPOCH = datetime.datetime(1970, 1, 1)
_NANOSECONDS = {"s": 10**9, "ms": 10**6, "us": 10**3, "ns": 1}


def is_rich(type_: pa.DataType) -> bool:
    """Whether it has nanoseconds, a time zone or an extension such as UUID, at any depth."""
    if pa.types.is_dictionary(type_):
        return is_rich(type_.value_type)
    return (
        getattr(type_, "unit", None) == "ns"
        or bool(getattr(type_, "tz", None))
        or isinstance(type_, pa.BaseExtensionType)
        or any(is_rich(type_.field(at).type) for at in range(type_.num_fields))
    )


def python_value(scalar: pa.Scalar) -> Any:
    """A time that Python would have to round is its text, with every digit."""
    if not scalar.is_valid or not is_rich(scalar.type):
        return scalar.as_py()
    if pa.types.is_temporal(scalar.type):
        return _time(scalar.value * _NANOSECONDS[scalar.type.unit], scalar.type)
    if pa.types.is_dictionary(scalar.type):
        return python_value(scalar.value)
    if pa.types.is_struct(scalar.type):
        return {name: python_value(item) for name, item in scalar.items()}
    if isinstance(scalar, pa.ListScalar):
        return [python_value(item) for item in scalar.values]
    return scalar.as_py()


def _time(nanoseconds: int, type_: pa.DataType) -> Any:
    microseconds, rest = divmod(nanoseconds, 1000)
    try:
        span = datetime.timedelta(microseconds=microseconds)
        if pa.types.is_duration(type_):
            whole = span - datetime.timedelta(microseconds=span.microseconds)
            return f"{whole}.{span.microseconds:06}{rest:03}" if rest else span
        moment = _EPOCH + span
        if getattr(type_, "tz", None):
            # Through Python, since Arrow finds no time zones on Windows.
            zone = pa.lib.string_to_tzinfo(type_.tz)
            moment = moment.replace(tzinfo=datetime.UTC).astimezone(zone)
    except (OverflowError, ValueError, KeyError) as error:
        raise InputError(f"A column of type {type_} cannot be read: {error}.") from error
    if not rest:
        return moment.time() if pa.types.is_time(type_) else moment
    text = moment.isoformat(" ", "microseconds")
    return f"{text[11 if pa.types.is_time(type_) else 0 : 26]}{rest:03}{text[26:]}"
