"""Finding a spaCy model, and fetching it on first use."""

import logging
import os
import tempfile
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import BinaryIO

from platformdirs import user_cache_path

from masc_dsl.errors import MascError

VERSION = "3.8.0"


class ModelError(MascError):
    """A parser's model cannot be found, fetched or loaded."""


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


def models_folder() -> Path:
    return Path(os.environ.get("MASC_MODELS") or user_cache_path("masc-dsl") / "models")


def locate(name: str) -> Path:
    """The folder of the pipeline that a short name, a package's name or a path stands for. It may not be there yet."""
    if model := MODELS.get(name):
        return _installed(model.package) or models_folder() / model.release
    if (Path(name) / "config.cfg").is_file():
        return Path(name).resolve()
    if folder := name.isidentifier() and _installed(name):
        return folder
    raise ModelError(
        f"{name}: no such parser; give {', '.join(MODELS)}, benepar, an installed spaCy pipeline or a model's folder"
    )


def obtain(name: str) -> Path:
    folder = locate(name)
    if not folder.exists():
        from rattler import Channel

        fetch(MODELS[name], f"{Channel('conda-forge').base_url}noarch/", folder)
    return folder


def _installed(package: str) -> Path | None:
    spec = find_spec(package)
    configs = Path(spec.origin).parent.glob("*/config.cfg") if spec and spec.origin else ()
    return next((config.parent for config in configs), None)


def fetch(model: Model, address: str, folder: Path) -> None:
    """Download and unpack beside `folder`, then rename, so that `folder` is either whole or absent."""
    from rattler.package_streaming import extract

    url = f"{address}spacy-model-{model.release}-{model.build}.conda"
    logging.getLogger("masc").warning("fetching %s (%d MB), once, into %s", model.release, model.size / 1e6, folder)
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".partial-", dir=folder.parent) as scratch:
            archive, unpacked = Path(scratch, "model.conda"), Path(scratch, "unpacked")
            with archive.open("wb") as file:
                digest = _download(url, file, model)
            if digest != model.sha256:
                raise OSError("the download does not have the expected SHA-256 digest")
            extract(archive, unpacked)
            next(unpacked.rglob(f"{model.release}/config.cfg")).parent.rename(folder)
    except OSError as error:
        if not folder.exists():  # otherwise another process got there first
            raise ModelError(
                f"{folder}: cannot get {model.release} from {url}: {error}; check the network, point MASC_MODELS "
                "at a writable folder, or give a model's folder with --parser"
            ) from error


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
            pool.submit(asyncio.run, download_to_writer(Client(), url, SimpleNamespace(write=write))).result()
    return digest.hexdigest()
