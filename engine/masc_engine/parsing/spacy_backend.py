"""spaCy as a parser of dependencies."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from masc_dsl.trees.tree import Tree
from masc_engine.parsing import models
from masc_engine.parsing.models import CondaPackage
from masc_engine.parsing.protocol import Request
from masc_engine.parsing.startup import collector_paused, environment_kept, import_spacy, spare_loaded_objects

PIPELINES = {
    "sm": CondaPackage(
        "en_core_web_sm", "pyhd8ed1ab_0", 12733133, "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"
    ),
    "md": CondaPackage(
        "en_core_web_md", "pyhd8ed1ab_0", 30413130, "7f17980c348cfb26040533a7f94aa228740375c5645256b1861a52a546f14a6c"
    ),
    "trf": CondaPackage(
        "en_core_web_trf", "pyh55bf090_0", 450929867, "7e22de22a48a29d45fb04a372dd5d2dc25b969a4ffaade924d7c0a3c805f2eaf"
    ),
}


@dataclass(frozen=True, slots=True)
class SpacyBackend:
    folder: Path  # of the pipeline, which may not have been fetched yet

    @classmethod
    def find(cls, name: str) -> "SpacyBackend | None":
        if name in PIPELINES:
            return cls.published(name)
        if Path(name, "config.cfg").is_file():
            return cls(Path(name).resolve())
        folder = _installed(name) if name.isidentifier() else None
        return cls(folder) if folder else None

    @classmethod
    def published(cls, name: str) -> "SpacyBackend":
        package = PIPELINES[name]
        return cls(_installed(package.name) or models.models_folder() / package.release)

    @property
    def signature(self) -> str:
        return self.folder.name if self._short_name else models.signature_of_files(self.folder)

    def parse(self, requests: Sequence[Request], entities: bool) -> list[Tree]:
        if self._short_name == "trf":
            models.require_extra("trf", "spacy_curated_transformers")
        if self._short_name and not self.folder.exists():
            models.fetch(PIPELINES[self._short_name], models.conda_forge(), self.folder)
        with environment_kept(), collector_paused():
            import_spacy(with_torch=self._short_name not in ("sm", "md"))
            from masc_engine.parsing.pipeline import load_pipeline

            pipeline = load_pipeline(self.folder, entities, bool(self._short_name))
            spare_loaded_objects()
        analysed = pipeline.analyse(requests, entities)
        return [Tree(request.text, words, scheme="spacy") for request, words in zip(requests, analysed, strict=True)]

    @property
    def _short_name(self) -> str | None:
        """Its name in `PIPELINES`, unless it is the user's own."""
        return next((name for name, package in PIPELINES.items() if package.release == self.folder.name), None)


def _installed(package: str) -> Path | None:
    spec = find_spec(package)
    configs = Path(spec.origin).parent.glob("*/config.cfg") if spec and spec.origin else ()
    return next((config.parent for config in configs), None)
