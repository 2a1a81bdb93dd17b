"""The one way to save: a folder of arrays and a manifest, with no code in it."""

import dataclasses
import hashlib
import importlib
import io
import json
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from tabwib.atomic import new_folder
from tabwib.errors import ModelError, OutputError

FORMAT = 1
MANIFEST = "model.json"
_DAMAGE = (OSError, ValueError, TypeError, LookupError, AttributeError, RecursionError)


class Saved:
    """Marks a dataclass that `save` can write and `load` may rebuild.

    Its fields hold JSON scalars, NumPy or CSR arrays, lists of strings, other `Saved` objects,
    and tuples or string-keyed dicts of these. Class and field names are part of the format.
    """


T = TypeVar("T", bound=Saved)


def save(thing: Saved, folder: Path, about: Mapping[str, Any] | None = None) -> None:
    """Write `thing` to `folder`. `about` records its parameters and its data's hashes."""
    require_own(folder)
    with new_folder(folder) as draft:
        writer = _Writer(draft)
        content = writer.encode(thing)
        body = {"about": dict(about or {}), "files": writer.checksums, "content": content}
        manifest = {"tabwib_format": FORMAT, "checksum": _checksum(body), **body}
        text = json.dumps(manifest, ensure_ascii=False, indent=1) + "\n"
        (draft / MANIFEST).write_bytes(text.encode())


def require_own(folder: Path) -> None:
    """Refuse a path that holds anything but a saved model, since saving replaces it."""
    if not folder.exists():
        return
    try:
        own = {MANIFEST, *_manifest(folder)["files"]}
    except ModelError:
        own = set()
    if not folder.is_dir() or any(path.name not in own for path in folder.iterdir()):
        raise OutputError(
            f"{folder} holds something other than one whole saved model. Name a new folder."
        )


def load(folder: Path, kind: type[T]) -> T:
    """Rebuild what `save` wrote, refusing a damaged or newer folder by name."""
    manifest = _manifest(folder)
    try:
        thing = _Reader(folder, manifest["files"]).decode(manifest["content"])
    except (*_DAMAGE, ImportError) as error:
        raise ModelError(f"The model in {folder} is damaged: {error}.") from error
    if not isinstance(thing, kind):
        raise ModelError(f"{folder} holds a {type(thing).__name__}, not a {kind.__name__}.")
    return thing


def about(folder: Path) -> dict[str, Any]:
    """The parameters and hashes that were saved with the model."""
    return dict(_manifest(folder)["about"])


def column_hashes(columns: Mapping[str, list[Any]]) -> dict[str, str]:
    """Each column's SHA-256, to save with a model as a record of what it learnt from."""
    return {
        name: hashlib.sha256(json.dumps(cells, ensure_ascii=False).encode()).hexdigest()
        for name, cells in columns.items()
    }


def _checksum(body: Mapping[str, Any]) -> int:
    return zlib.crc32(json.dumps(body).encode())


def _manifest(folder: Path) -> dict[str, Any]:
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        version = manifest.pop("tabwib_format")
        if version > FORMAT:
            raise ModelError(
                f"The model in {folder} has format {version}, and this tabwib reads up to "
                f"{FORMAT}. Upgrade tabwib."
            )
        if manifest.pop("checksum") != _checksum(manifest):
            raise ValueError("its checksum differs")
    except (FileNotFoundError, NotADirectoryError) as error:
        raise ModelError(f"{folder} is not a saved model: it has no {MANIFEST}.") from error
    except _DAMAGE as error:
        raise ModelError(f"The model in {folder} is damaged: {MANIFEST}: {error}.") from error
    return dict(manifest)


class _Writer:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.checksums: dict[str, int] = {}

    def encode(self, value: Any) -> Any:
        if isinstance(value, Saved) and dataclasses.is_dataclass(value):
            name = f"{type(value).__module__}.{type(value).__name__}".removeprefix("tabwib.")
            fields = {f.name: getattr(value, f.name) for f in dataclasses.fields(value) if f.init}
            return {"class": name, "fields": self.encode(fields)["dict"]}
        if isinstance(value, np.ndarray):
            buffer = io.BytesIO()
            np.save(buffer, value, allow_pickle=False)
            return {"array": self._write("npy", buffer.getvalue())}
        if getattr(value, "format", None) == "csr":
            return {"csr": self.encode((value.data, value.indices, value.indptr, value.shape))}
        if isinstance(value, list):
            text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
            return {"list": self._write("json", text.encode())}
        if isinstance(value, dict):
            return {"dict": {key: self.encode(item) for key, item in value.items()}}
        if isinstance(value, tuple):
            return [self.encode(item) for item in value]
        return value.item() if isinstance(value, np.generic) else value

    def _write(self, suffix: str, content: bytes) -> str:
        name = f"{len(self.checksums):03}.{suffix}"
        (self.folder / name).write_bytes(content)
        self.checksums[name] = zlib.crc32(content)
        return name


class _Reader:
    def __init__(self, folder: Path, checksums: Mapping[str, int]) -> None:
        self.folder = folder
        self.checksums = checksums

    def decode(self, value: Any) -> Any:
        match value:
            case {"class": name, "fields": fields}:
                return _saved_class(name)(**self.decode({"dict": fields}))
            case {"array": name}:
                return np.load(io.BytesIO(self._read(name)), allow_pickle=False)
            case {"csr": parts}:
                from scipy.sparse import csr_array

                data, indices, indptr, shape = self.decode(parts)
                matrix = csr_array((data, indices, indptr), shape=shape)
                matrix.check_format()
                return matrix
            case {"list": name}:
                return json.loads(self._read(name))
            case {"dict": items}:
                return {key: self.decode(item) for key, item in items.items()}
            case list():
                return tuple(self.decode(item) for item in value)
        return value

    def _read(self, name: str) -> bytes:
        content = (self.folder / Path(name).name).read_bytes()
        if zlib.crc32(content) != self.checksums[name]:
            raise ValueError(f"{name} differs from the file that was saved")
        return content


def _saved_class(name: str) -> type[Saved]:
    """Only tabwib's own `Saved` classes can be named, so loading runs nothing from the folder."""
    module, _, attribute = name.rpartition(".")
    if not all(part.isidentifier() and part[0] != "_" for part in name.split(".")):
        raise ValueError(f"{name} is not a part of a model")
    found = getattr(importlib.import_module(f"tabwib.{module}"), attribute)
    if not (isinstance(found, type) and issubclass(found, Saved)):
        raise ValueError(f"{name} is not a part of a model")
    return found
