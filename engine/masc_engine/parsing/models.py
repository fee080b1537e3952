"""Finding a parser's model, and fetching it on first use."""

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
_PARTIAL = ".partial-"
_ABANDONED = 24 * 60 * 60  # seconds without a write


class ModelError(MascError):
    """A parser's model cannot be found, fetched or loaded."""

    @classmethod
    def unloadable(cls, folder: Path, error: Exception) -> "ModelError":
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        return cls(f"{folder}: this model cannot be loaded ({cause}); remove it, and get it anew")


@dataclass(frozen=True, slots=True)
class Model:
    """One of spaCy's English pipelines, as conda-forge packages it."""

    package: str
    build: str
    size: int
    sha256: str

    @property
    def release(self) -> str:
        return f"{self.package}-{VERSION}"


MODELS = {
    "sm": Model(
        "en_core_web_sm", "pyhd8ed1ab_0", 12733133, "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"
    ),
    "md": Model(
        "en_core_web_md", "pyhd8ed1ab_0", 30413130, "7f17980c348cfb26040533a7f94aa228740375c5645256b1861a52a546f14a6c"
    ),
    "trf": Model(
        "en_core_web_trf", "pyh55bf090_0", 450929867, "7e22de22a48a29d45fb04a372dd5d2dc25b969a4ffaade924d7c0a3c805f2eaf"
    ),
}


BENEPAR_MODEL = "benepar_en3"
BENEPAR_WEIGHTS = "benepar_model.bin"


@dataclass(frozen=True, slots=True)
class Choice:
    """The folders of the models that a parser's name stands for. They may not have been fetched yet."""

    pipeline: Path
    benepar: Path | None = None

    @property
    def signature(self) -> str:
        return "+".join(_signature(folder) for folder in (self.pipeline, self.benepar) if folder)

    @property
    def may_use_torch(self) -> bool:
        return self.pipeline.name not in (MODELS["sm"].release, MODELS["md"].release)

    def obtain(self) -> None:
        if self.pipeline.name == MODELS["trf"].release:
            _require("spacy_curated_transformers", "trf")
        if self.benepar:
            _require("benepar", "benepar")
            if not self.benepar.exists():
                from masc_engine.parsing.charts import fetch_published

                with _arriving(self.benepar, "benepar's server") as scratch:
                    fetch_published(BENEPAR_MODEL, scratch).rename(self.benepar)
        if not self.pipeline.exists():
            from rattler import Channel

            model = next(model for model in MODELS.values() if model.release == self.pipeline.name)
            fetch(model, f"{Channel('conda-forge').base_url}noarch/", self.pipeline)


def choose(name: str) -> Choice:
    if model := MODELS.get(name):
        return Choice(_installed(model.package) or _models_folder() / model.release)
    if name == "benepar":
        return Choice(choose("sm").pipeline, _models_folder() / BENEPAR_MODEL)
    if Path(name, BENEPAR_WEIGHTS).is_file():
        return Choice(choose("sm").pipeline, Path(name).resolve())
    if Path(name, "config.cfg").is_file():
        return Choice(Path(name).resolve())
    if folder := name.isidentifier() and _installed(name):
        return Choice(folder)
    raise ModelError(
        f"{name}: no such parser; give {', '.join(MODELS)}, benepar, an installed spaCy pipeline or a model's folder"
    )


def is_published(folder: Path) -> bool:
    return folder.name in (BENEPAR_MODEL, *(model.release for model in MODELS.values()))


def _models_folder() -> Path:
    return Path(os.environ.get("MASC_MODELS") or user_cache_path("masc-dsl") / "models")


def _signature(folder: Path) -> str:
    """A model that the user trains may change under the same name."""
    if is_published(folder):
        return folder.name
    files = [(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in sorted(folder.rglob("*"))]
    return f"{folder.name}@{crc32(ascii(files).encode()):08x}"


def _require(module: str, extra: str) -> None:
    if not find_spec(module):
        raise ModelError(
            f'this parser needs the extra `{extra}`; in a clone of masc-dsl, run: pip install ".[{extra}]"'
        )


def _installed(package: str) -> Path | None:
    spec = find_spec(package)
    configs = Path(spec.origin).parent.glob("*/config.cfg") if spec and spec.origin else ()
    return next((config.parent for config in configs), None)


def fetch(model: Model, address: str, folder: Path) -> None:
    from rattler.package_streaming import extract

    url = f"{address}spacy-model-{model.release}-{model.build}.conda"
    with _arriving(folder, url) as scratch:
        archive, unpacked = scratch / "model.conda", scratch / "unpacked"
        with archive.open("wb") as file:
            digest = _download(url, file, model)
        if digest != model.sha256:
            raise OSError("the download does not have the expected SHA-256 digest")
        extract(archive, unpacked)
        next(unpacked.rglob(f"{model.release}/config.cfg")).parent.rename(folder)


@contextmanager
def _arriving(folder: Path, source: str) -> Iterator[Path]:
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


def _download(url: str, file: BinaryIO, model: Model) -> str:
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

        # A notebook's thread already runs an event loop.
        with ThreadPoolExecutor() as pool:
            try:
                pool.submit(asyncio.run, download_to_writer(Client(), url, SimpleNamespace(write=write))).result()
            except RuntimeError as error:  # rattler's way to say that the server refused, or is out of reach
                raise OSError(error) from error
            finally:
                file.close()  # after Ctrl-C, this is what stops the other thread
    return digest.hexdigest()
