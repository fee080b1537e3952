"""A vector for each word in its sentence, from a small pretrained encoder: like meanings get like vectors.

The encoder is all-MiniLM-L6-v2 (Reimers and Gurevych), quantized to 23 MB. It is fetched from the Hugging Face hub on
first use, and read from the hub's cache ever after.
"""

import logging
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from masc_engine.parsing.models import ModelError

if TYPE_CHECKING:
    from onnxruntime import InferenceSession
    from tokenizers import Tokenizer

MODEL = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
DIMENSIONS = 384
_FILES = "tokenizer.json", "onnx/model_quantized.onnx"
_MAX_PIECES = 512  # all the positions that the model has

Vectors = NDArray[np.float32]


def word_vectors(words: Sequence[str]) -> Vectors:
    """A row of length 1 for each word of one sentence, so that the product of two rows is their cosine.

    A word that the encoder does not see, being blank or past the end of a very long sentence, gets zeros.
    """
    return _encoded(tuple(words))


def unit_rows(rows: Vectors) -> Vectors:
    units: Vectors = rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(1e-9)
    return units


@lru_cache(maxsize=1024)  # some 40 MB; themes and then fusion ask for the same sentences
def _encoded(words: tuple[str, ...]) -> Vectors:
    """One sentence at a time: the model scales its numbers over a whole batch, so that neighbours would alter them."""
    tokenizer, session = _loaded()
    pieces = tokenizer.encode(list(words), is_pretokenized=True)
    ids = np.array([pieces.ids], np.int64)
    inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
    states = session.run(None, inputs)[0][0]
    owners = np.array([-1 if word is None else word for word in pieces.word_ids])
    sums = (np.arange(len(words))[:, None] == owners).astype(np.float32) @ states
    vectors = unit_rows(sums)
    vectors.flags.writeable = False
    return vectors


@cache
def _loaded() -> tuple["Tokenizer", "InferenceSession"]:
    from onnxruntime import InferenceSession, SessionOptions
    from tokenizers import Tokenizer

    vocabulary, weights = _model_files()
    options = SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1  # runs are parallel by process, with --jobs
    try:
        tokenizer = Tokenizer.from_file(vocabulary)
        session = InferenceSession(weights, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # neither library has a narrower class for a damaged file
        raise ModelError(
            f"{MODEL}: this model cannot be loaded ({_cause(error)}); remove it from the Hugging Face cache, "
            "and it is fetched anew"
        ) from error
    tokenizer.no_padding()
    tokenizer.enable_truncation(_MAX_PIECES)
    return tokenizer, session


def _model_files() -> list[str]:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    if not all(isinstance(try_to_load_from_cache(MODEL, name, revision=REVISION), str) for name in _FILES):
        logging.getLogger("masc").warning("fetching %s, once, into the Hugging Face cache", MODEL)
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)  # it reports each of its retries
    try:
        return [hf_hub_download(MODEL, name, revision=REVISION) for name in _FILES]
    except Exception as error:  # the hub passes on those of its HTTP client, which differs between its versions
        raise ModelError(
            f"{MODEL}: cannot get this model from the Hugging Face hub ({_cause(error)}); check the network, "
            "or point HF_HOME at a writable folder or at a copy of a cache that holds it"
        ) from error


def _cause(error: Exception) -> str:
    return str(error.__cause__ or error).strip().partition("\n")[0] or type(error).__name__
