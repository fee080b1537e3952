"""CoNLL-U: basic dependencies, a word a line. Enhanced dependencies and their empty nodes are passed over."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from masc_dsl.trees.columns import Column, offsets
from masc_dsl.trees.faults import TreeFault
from masc_dsl.trees.forest import Field, Forest, joined_parents
from masc_dsl.trees.graphs import Graph
from masc_dsl.trees.tree import MAX_DEPTH, Scheme, Tree, Word

_WIDTH = 10
_ID, _FORM, _HEAD, _MISC = 0, 1, 6, 9
_POSITIONS: dict[Field, int] = {"lemma": 2, "pos": 3, "tag": 4, "morph": 5, "dep": 7}
_SPACY_ONLY = frozenset({"ROOT", "dobj", "pobj", "prep", "nsubjpass", "auxpass", "npadvmod", "relcl", "poss", "attr"})
_SPACE_ESCAPES = {" ": "\\s", "\t": "\\t", "\n": "\\n", "\r": "\\r", "|": "\\p", "\\": "\\\\"}
_SPACE_MEANINGS = {escape: space for space, escape in _SPACE_ESCAPES.items()}
_BLANK_LINE = re.compile(r"\n[ \t]*(?=\n)")
_RANGE = re.compile(r"([0-9]{1,9})-([0-9]{1,9})")
_EMPTY_NODE = re.compile(r"[0-9]+\.[0-9]+")


class _Sentence(NamedTuple):
    cells: list[str]  # ten for each word
    heads: list[int]  # empty where the sentence is not parsed


class _LineError(Exception):
    def __init__(self, row: str, reason: str) -> None:
        self.row, self.reason = row, reason


def read_conllu(text: str) -> tuple[Forest, list[TreeFault]]:
    """The sound sentences of a text, and what is wrong with the others."""
    sentences, faults, line = [], [], 1
    for block in _BLANK_LINE.split(text):
        lines = block.split("\n")
        if rows := [row for row in lines if row and row[0] != "#" and not row.isspace()]:
            try:
                sentences.append(_sentence(rows))
            except _LineError as error:
                faults.append(TreeFault(line + lines.index(error.row), error.reason))
        line += len(lines)
    return _ConlluForest(sentences), faults


def end_of_whole_sentences(text: str) -> int:
    """How much of the start of a longer text can be read by itself."""
    return text.rfind("\n\n") + 1 or max((found.end() for found in _BLANK_LINE.finditer(text)), default=0)


def write_conllu(tree: Tree) -> str:
    lines = [f"# text = {' '.join(tree.text.split())}"]
    for index, (word, after) in enumerate(zip(tree.words, tree.gaps(), strict=True)):
        notes = {
            "NER": word.ent,
            "SpaceAfter": "" if after else "No",
            "SpacesAfter": "" if after == " " else _escape_spaces(after),
            "SpacesBefore": "" if index else _escape_spaces(tree.text[: word.start]),
        }
        misc = "|".join(f"{key}={value}" for key, value in notes.items() if value)
        head = str(word.head + 1) if tree.scheme else ""
        cells = (str(index + 1), word.text, word.lemma, word.pos, word.tag, word.morph, head, word.dep, "", misc)
        lines.append("\t".join(re.sub(r"[\t\n\r]", " ", cell) or "_" for cell in cells))
    return "\n".join(lines) + "\n\n"


def _sentence(rows: list[str]) -> _Sentence:
    for row in rows:
        if (width := row.count("\t") + 1) != _WIDTH:
            raise _LineError(row, f"CoNLL-U has {_WIDTH} columns with tabs between them, but this line has {width}")
    cells = "\t".join(rows).split("\t")
    if cells[_ID::_WIDTH] != _numbers(len(rows)):
        rows, cells = _words_alone(rows)
    return _Sentence(cells, _heads(rows, cells[_HEAD::_WIDTH]))


def _numbers(count: int) -> list[str]:
    return list(map(str, range(1, count + 1)))


def _words_alone(rows: list[str]) -> tuple[list[str], list[str]]:
    """Drop empty nodes and multiword tokens, whose spacing passes to their words."""
    words: list[str] = []
    cells: list[str] = []
    token_end, token_misc = 0, ""
    for row in rows:
        own = row.split("\t")
        number = len(words) + 1
        if own[_ID] == str(number):
            if number <= token_end:
                own[_MISC] += "|" + (token_misc if number == token_end else "SpaceAfter=No")
            words.append(row)
            cells += own
        elif token := _RANGE.fullmatch(own[_ID]):
            token_end, token_misc = int(token[2]), own[_MISC]
        elif not _EMPTY_NODE.fullmatch(own[_ID]):
            remedy = "put a blank line between sentences" if own[_ID] == "1" else "number the words in order"
            raise _LineError(row, f"word {number} should come here, not {own[_ID][:20]!r}; {remedy}")
    if not words:
        raise _LineError(rows[0], "this sentence has no words")
    return words, cells


def _heads(rows: list[str], cells: list[str]) -> list[int]:
    if cells.count("_") == len(cells):
        return []
    heads = [int(cell) - 1 if cell.isdecimal() and len(cell) < 10 else len(cells) for cell in cells]
    if max(heads) >= len(cells):
        index = heads.index(max(heads))
        raise _LineError(rows[index], f"the head must be a number from 0 to {len(cells)}, not {cells[index][:20]!r}")
    above = [*heads, -1]
    for _ in range(MAX_DEPTH.bit_length()):
        if max(above := [above[head] for head in above]) < 0:
            return heads
    reason = f"this word's heads run in a circle, or more than {MAX_DEPTH:,} deep; they must lead to 0"
    raise _LineError(rows[max(above)], reason)


def _note(misc: str, *keys: str) -> str | None:
    notes = (note.partition("=") for note in misc.split("|"))
    return next((value for key, _, value in notes if key in keys), None)


def _entity(misc: str) -> str:
    return re.sub(r"^(?:[BIESLU]-|O$)", "", _note(misc, "NER", "ner", "NE") or "")


def _after(misc: str) -> str:
    spaces = _note(misc, "SpacesAfter")
    return _unescape_spaces(spaces) if spaces else "" if _note(misc, "SpaceAfter") == "No" else " "


def _escape_spaces(spaces: str) -> str:
    return spaces.translate(str.maketrans(_SPACE_ESCAPES))


def _unescape_spaces(spaces: str) -> str:
    return re.sub(r"\\.", lambda found: _SPACE_MEANINGS.get(found[0], found[0]), spaces)


class _ConlluForest(Forest):
    def __init__(self, sentences: list[_Sentence]) -> None:
        self._sentences = sentences
        starts = offsets([len(sentence.cells) // _WIDTH for sentence in sentences])
        has_deps = not sentences or any(sentence.heads for sentence in sentences)
        super().__init__(starts, has_phrases=not sentences, has_deps=has_deps)

    @cached_property
    def deps(self) -> Graph:
        heads = (sentence.heads or [-1] * (len(sentence.cells) // _WIDTH) for sentence in self._sentences)
        return Graph(self.word_starts, joined_parents(self.word_starts, chain.from_iterable(heads)))

    def _cells(self, position: int) -> Iterator[str]:
        return chain.from_iterable([sentence.cells[position::_WIDTH] for sentence in self._sentences])

    def _column(self, field: Field) -> Column:
        if field == "text":
            return Column.of(self._cells(_FORM))
        if field in _POSITIONS:
            return Column.of(self._cells(_POSITIONS[field])).map(lambda cell: "" if cell == "_" else cell)
        return Column.of(self._cells(_MISC)).map(_entity if field == "ent" else _after)

    def _tree(self, number: int) -> Tree:
        cells, heads = self._sentences[number]
        words = []
        for index, start in enumerate(range(0, len(cells), _WIDTH)):
            _, form, *given, misc = cells[start : start + _WIDTH]
            lemma, pos, tag, morph, _, dep, _ = ("" if cell == "_" else cell for cell in given)
            words.append(Word(form, 0, 0, lemma, tag, pos, morph, _entity(misc), heads[index] if heads else -1, dep))
        before = _unescape_spaces(_note(cells[_MISC], "SpacesBefore") or "")
        scheme: Scheme = "ud" if _SPACY_ONLY.isdisjoint(word.dep for word in words) else "spacy"
        gaps = [before, *map(_after, cells[_MISC:-1:_WIDTH])]
        return Tree.from_words(words, scheme=scheme if heads else None, gaps=gaps)
