"""The one way to save: a folder of arrays and a manifest, with no code in it."""

import dataclasses
import hashlib
import importlib
import io
import json
import pkgutil
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, ClassVar, TypeVar

import numpy as np

from tabwib.atomic import is_litter, new_folder
from tabwib.errors import ModelError, OutputError
from tabwib.migrations import migrated

FORMAT = 2
MANIFEST = "model.json"
_BLOCK_BYTES = 1 << 16
_DAMAGE = (OSError, ValueError, TypeError, LookupError, AttributeError, RecursionError)


class Saved:
    """Marks a dataclass that `save` can write and `load` may rebuild.

    Its fields hold JSON scalars, NumPy or CSR arrays, lists of strings, other `Saved` objects,
    and tuples or string-keyed dicts of these. Its tag and its fields' names are part of the
    format. The tag is by default its name in lower case, so a class that is renamed states it.
    """

    saved_as: ClassVar[str]

    def __init_subclass__(cls, tag: str = "", **options: Any) -> None:
        super().__init_subclass__(**options)
        cls.saved_as = tag or cls.__name__.lower()
        if _PARTS.setdefault(cls.saved_as, cls) is not cls:
            raise TypeError(f"Two classes are saved as {cls.saved_as}. Give one another tag.")

    def fingerprint(self) -> dict[str, str]:
        """Whatever it takes from the installed code, by name. A load refuses any change."""
        return {}


_PARTS: dict[str, type[Saved]] = {}
T = TypeVar("T", bound=Saved)


def save(thing: Saved, folder: Path, about: Mapping[str, Any] | None = None) -> None:
    """Write `thing` to `folder`. `about` records its parameters and its data's hashes."""
    require_own(folder)
    with new_folder(folder) as draft:
        writer = _Writer(draft)
        content = writer.encode(thing)
        body = {
            "about": dict(about or {}),
            "fingerprint": writer.fingerprint,
            "files": writer.checksums,
            "content": content,
        }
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
    if not folder.is_dir() or not all(p.name in own or is_litter(p) for p in folder.iterdir()):
        raise OutputError(
            f"{folder} holds something other than one whole saved model. Name a new folder."
        )


def load(folder: Path, kind: type[T]) -> T:
    """Rebuild what `save` wrote, refusing by name a folder that would not answer as it did."""
    manifest = _manifest(folder)
    try:
        reader = _Reader(folder, manifest["files"])
        thing = reader.decode(manifest["content"])
        _require_unchanged(folder, manifest["fingerprint"], reader.fingerprint)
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
        return migrated(manifest, version)
    except (FileNotFoundError, NotADirectoryError) as error:
        raise ModelError(f"{folder} is not a saved model: it has no {MANIFEST}.") from error
    except _DAMAGE as error:
        raise ModelError(f"The model in {folder} is damaged: {MANIFEST}: {error}.") from error


def _require_unchanged(folder: Path, saved: Mapping[str, str], now: Mapping[str, str]) -> None:
    changed = [
        f"{name}: {saved[name]} then, {value} now"
        for name, value in now.items()
        if saved.get(name, value) != value
    ]
    if changed:
        raise ModelError(
            f"The model in {folder} would answer wrongly, since texts are not read as when it was "
            f"saved ({'; '.join(changed)}). Install the versions that saved it, or train it again."
        )


class _Writer:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.checksums: dict[str, int] = {}
        self._arrays: dict[int, tuple[np.ndarray, str]] = {}
        self.fingerprint: dict[str, str] = {}

    def encode(self, value: Any) -> Any:
        if isinstance(value, Saved) and dataclasses.is_dataclass(value):
            self.fingerprint |= value.fingerprint()
            fields = {f.name: getattr(value, f.name) for f in dataclasses.fields(value) if f.init}
            return {"part": value.saved_as, "fields": self.encode(fields)["dict"]}
        if isinstance(value, np.ndarray):
            return {"array": self._write_once(value)}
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

    def _write_once(self, array: np.ndarray) -> str:
        """Several scorers may share a part. Holding the array keeps its id its own."""
        if id(array) not in self._arrays:
            buffer = io.BytesIO()
            np.save(buffer, array, allow_pickle=False)
            self._arrays[id(array)] = array, self._write("npy", buffer.getvalue())
        return self._arrays[id(array)][1]

    def _write(self, suffix: str, content: bytes) -> str:
        name = f"{len(self.checksums):03}.{suffix}"
        (self.folder / name).write_bytes(content)
        self.checksums[name] = zlib.crc32(content)
        return name


class _Reader:
    def __init__(self, folder: Path, checksums: Mapping[str, int]) -> None:
        self.folder = folder
        self.checksums = checksums
        self._arrays: dict[str, np.ndarray] = {}
        self.fingerprint: dict[str, str] = {}

    def decode(self, value: Any) -> Any:
        match value:
            case {"part": tag, "fields": fields}:
                part = _class_of(tag)(**self.decode({"dict": fields}))
                self.fingerprint |= part.fingerprint()
                return part
            case {"array": name}:
                if name not in self._arrays:
                    self._arrays[name] = np.load(self._verified(name), allow_pickle=False)
                return self._arrays[name]
            case {"csr": parts}:
                from scipy.sparse import csr_array

                data, indices, indptr, shape = self.decode(parts)
                matrix = csr_array((data, indices, indptr), shape=shape)
                matrix.check_format()
                return matrix
            case {"list": name}:
                return json.loads(self._verified(name).read_bytes())
            case {"dict": items}:
                return {key: self.decode(item) for key, item in items.items()}
            case list():
                return tuple(self.decode(item) for item in value)
        return value

    def _verified(self, name: str) -> Path:
        path = self.folder / Path(name).name
        checksum = 0
        with path.open("rb") as file:
            while block := file.read(_BLOCK_BYTES):
                checksum = zlib.crc32(block, checksum)
        if checksum != self.checksums[name]:
            raise ValueError(f"{name} differs from the file that was saved")
        return path


def _class_of(tag: str) -> type[Saved]:
    """Only `Saved` classes have tags, so loading runs nothing from the folder."""
    if tag not in _PARTS:
        # A part is imported by the one that holds it, unless it is one of many scorers or
        # featurizers. Those are sought first in the module that has their tag's name.
        modules = [
            module.name
            for package in ("models", "features", "classifier")
            for module in pkgutil.iter_modules(
                [str(Path(__file__).with_name(package))], f"{package}."
            )
        ]
        for name in sorted(modules, key=lambda name: not name.endswith(f".{tag}")):
            importlib.import_module(f".{name}", __package__)
            if tag in _PARTS:
                break
        else:
            raise ValueError(f"{tag} is not a part of a model")
    return _PARTS[tag]
