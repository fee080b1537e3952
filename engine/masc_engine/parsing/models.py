"""Where parsers keep their models, and how one is fetched on first use."""

import logging
import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import BinaryIO
from zlib import crc32

from platformdirs import user_cache_path

from masc_dsl.errors import MascError

VERSION = "3.8.0"
PATIENCE = 60  # seconds in which a download gets nothing, after which it is given up
_PARTIAL = ".partial-"
_ABANDONED = 24 * 60 * 60  # seconds without a write


class ModelError(MascError):
    """A parser's model cannot be found, fetched or loaded."""

    @classmethod
    def unloadable(cls, folder: Path, error: Exception) -> "ModelError":
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        return cls(f"{folder}: this model cannot be loaded ({cause}); remove it, and get it anew")


@dataclass(frozen=True, slots=True)
class CondaPackage:
    """One of spaCy's English pipelines, as conda-forge packages it."""

    name: str
    build: str
    size: int
    sha256: str

    @property
    def release(self) -> str:
        return f"{self.name}-{VERSION}"


def models_folder() -> Path:
    return Path(os.environ.get("MASC_MODELS") or user_cache_path("masc-dsl") / "models")


def signature_of_files(folder: Path) -> str:
    """For a model of the user's own, which may be trained again under the same name."""
    files = [(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in sorted(folder.rglob("*"))]
    return f"{folder.name}@{crc32(ascii(files).encode()):08x}"


def require_extra(extra: str, module: str) -> None:
    if not find_spec(module):
        raise ModelError(
            f'this parser needs the extra `{extra}`; in a clone of masc-dsl, run: pip install ".[{extra}]"'
        )


def conda_forge() -> str:
    from rattler import Channel

    return f"{Channel('conda-forge').base_url}noarch/"


def fetch(model: CondaPackage, address: str, folder: Path) -> None:
    from rattler.package_streaming import extract

    url = f"{address}spacy-model-{model.release}-{model.build}.conda"
    with downloading(folder, url) as scratch:
        archive, unpacked = scratch / "model.conda", scratch / "unpacked"
        with archive.open("wb") as file:
            digest = _download(url, file, model)
        if digest != model.sha256:
            raise OSError("the download does not have the expected SHA-256 digest")
        extract(archive, unpacked)
        next(unpacked.rglob(f"{model.release}/config.cfg")).parent.rename(folder)


@contextmanager
def downloading(folder: Path, source: str) -> Iterator[Path]:
    """A scratch folder beside a model's, from which it is renamed into place: it is either whole or absent."""
    logging.getLogger("masc").warning("fetching %s, once, into %s", folder.name, folder.parent)
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        _remove_abandoned(folder.parent)
        with tempfile.TemporaryDirectory(prefix=_PARTIAL, dir=folder.parent) as scratch:
            yield Path(scratch)
    except OSError as error:
        if not folder.exists():  # otherwise another process got there first
            raise ModelError(
                f"{folder}: cannot get this model from {source} ({' '.join(str(error).split())}); check the network, "
                "point MASC_MODELS at a writable folder, or give a model's folder with --parser"
            ) from error


def _remove_abandoned(models: Path) -> None:
    """What killed downloads left. A younger folder may be that of a download under way in another process."""
    for scratch in models.glob(f"{_PARTIAL}*"):
        with suppress(OSError):
            if all(time.time() - each.stat().st_mtime > _ABANDONED for each in (scratch, *scratch.rglob("*"))):
                shutil.rmtree(scratch)


def _download(url: str, file: BinaryIO, model: CondaPackage) -> str:
    import asyncio
    import hashlib
    from concurrent.futures import ThreadPoolExecutor
    from types import SimpleNamespace

    from rattler import Client
    from rattler.package_streaming import download_to_writer
    from rich.console import Console
    from rich.progress import Progress

    digest = hashlib.sha256()
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task(model.release, total=model.size)

        def write(chunk: bytes) -> None:
            file.write(chunk)
            digest.update(chunk)
            progress.advance(task, len(chunk))

        async def download() -> None:
            # rattler's own timeout is for the whole download, which may rightly take an hour on a slow line.
            work = asyncio.ensure_future(download_to_writer(Client(), url, SimpleNamespace(write=write)))
            while not work.done():
                received = file.tell()
                await asyncio.wait([work], timeout=PATIENCE)
                if not work.done() and file.tell() == received:
                    raise TimeoutError(f"nothing came for {PATIENCE} seconds")
            work.result()

        # A notebook's thread already runs an event loop.
        with ThreadPoolExecutor() as pool:
            try:
                pool.submit(asyncio.run, download()).result()
            except RuntimeError as error:  # rattler's way to say that the server refused, or is out of reach
                raise OSError(error) from error
            finally:
                file.close()  # after Ctrl-C, this is what stops the other thread
    return digest.hexdigest()
