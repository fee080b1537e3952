"""CoNLL-U: basic dependencies, a word a line. Enhanced dependencies and their empty nodes are passed over."""

import re
from collections.abc import Callable
from functools import cached_property
from itertools import repeat

import numpy as np

from masc_dsl.trees.cells import Cells
from masc_dsl.trees.columns import Column, Ints, Mask, Vocabulary, follow, offsets, owners
from masc_dsl.trees.faults import TreeFault
from masc_dsl.trees.forest import Field, Forest
from masc_dsl.trees.graphs import Graph
from masc_dsl.trees.tree import MAX_DEPTH, Scheme, Tree, Word

_WIDTH = 10
_ID, _HEAD, _MISC = 0, 6, 9
_POSITIONS: dict[Field, int] = {"text": 1, "lemma": 2, "pos": 3, "tag": 4, "morph": 5, "dep": 7}
_ABSENT, _RANGE, _EMPTY_NODE, _NO_NUMBER = -1, -2, -3, -4  # what a cell holds in place of a number
_SPACY_ONLY = frozenset({"ROOT", "dobj", "pobj", "prep", "nsubjpass", "auxpass", "npadvmod", "relcl", "poss", "attr"})
_SPACE_ESCAPES = {" ": "\\s", "\t": "\\t", "\n": "\\n", "\r": "\\r", "|": "\\p", "\\": "\\\\"}
_SPACE_MEANINGS = {escape: space for space, escape in _SPACE_ESCAPES.items()}
_BLANK_LINE = re.compile(r"\n[ \t]*(?=\n)")
_NUMBERING = re.compile(r"([0-9]{1,9})(?:(-)[0-9]{1,9}|(\.)[0-9]+)?")


def read_conllu(text: str) -> tuple[Forest, list[TreeFault]]:
    """The sound sentences of a text, and what is wrong with the others."""
    table = _Table(text.encode(errors="replace"))
    forest = table.forest()
    return forest, sorted(table.faults)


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


class _Table:
    """The lines of a text, numbered from 0. Each check leaves out the sentences that fail it."""

    def __init__(self, data: bytes) -> None:
        self.cells, self.faults = Cells(data), list[TreeFault]()
        self._bytes = raw = np.frombuffer(self.cells.data, np.uint8, len(data) + 1)
        self._edges = np.append(-1, ((raw == ord("\t")) | (raw == ord("\n"))).nonzero()[0])  # the byte before each cell
        self._first_cell = np.append(0, (raw[self._edges[1:]] == ord("\n")).nonzero()[0] + 1)
        starts = self._edges[self._first_cell] + 1
        opening = raw[starts[:-1]]
        blank = opening == ord("\n")
        for line in ((opening == ord(" ")) | (opening == ord("\t"))).nonzero()[0].tolist():
            blank[line] = data[starts[line] : starts[line + 1]].isspace()
        self._sentence = blank.cumsum()
        self._rows = (~blank & (opening != ord("#"))).nonzero()[0]

    def column(self, lines: Ints, position: int, absent: str = "_") -> Column:
        cells = self._first_cell[lines] + position
        starts, ends = self._edges[cells] + 1, self._edges[cells + 1]
        if not absent:
            ends = np.where((ends - starts == 1) & (self._bytes[starts] == ord("_")), starts, ends)
        return self.cells.column(starts, ends)

    def cell(self, line: int, position: int) -> str:
        cell = self._first_cell[line] + position
        return self.cells.data[self._edges[cell] + 1 : self._edges[cell + 1]].decode()

    def forest(self) -> Forest:
        lines, widths = self._rows, np.diff(self._first_cell)
        reason = f"CoNLL-U has {_WIDTH} columns with tabs between them, but this line has"
        lines = lines[self._sound(lines, widths[lines] != _WIDTH, lambda row: f"{reason} {widths[self._rows[row]]}")]
        forms = self._first_cell[lines] + _POSITIONS["text"]
        is_formless = self._edges[forms + 1] - self._edges[forms] == 1
        lines = lines[self._sound(lines, is_formless, lambda _: "the second column is empty; put the word there, or _")]
        words, tokens = self._words(lines)
        words, heads = self._attached(words)
        tokens = tokens[np.isin(self._sentence[tokens], self._sentence[words])]
        return _ConlluForest(self, words, tokens, self._starts(words), heads)

    def _words(self, lines: Ints) -> tuple[Ints, Ints]:
        """The lines of words, and those of multiword tokens."""
        numbers, starts = self._numbers(lines, _ID), self._starts(lines)
        is_word = (numbers != _RANGE) & (numbers != _EMPTY_NODE)
        before, sentence = offsets(is_word), owners(starts)
        due = before[1:] - before[starts][sentence]
        is_wordless = (np.diff(before[starts]) == 0)[sentence]

        def reason(row: int) -> str:
            if is_wordless[row]:
                return "this sentence has no words"
            remedy = "put a blank line between sentences" if numbers[row] == 1 else "number the words in order"
            return f"word {due[row]} should come here, not {self.cell(lines[row], _ID)[:20]!r}; {remedy}"

        sound = self._sound(lines, is_wordless | (is_word & (numbers != due)), reason)
        return lines[sound & is_word], lines[sound & (numbers == _RANGE)]

    def _attached(self, words: Ints) -> tuple[Ints, Ints]:
        """The words of the sentences that are trees, or have no heads at all, and the number in each HEAD."""
        heads, starts = self._numbers(words, _HEAD), self._starts(words)
        sentence = owners(starts)
        sizes, is_parsed = np.diff(starts)[sentence], (np.diff(offsets(heads != _ABSENT)[starts]) > 0)[sentence]
        strays = is_parsed & ((heads < 0) | (heads > sizes))
        above = _parents(starts, np.where(strays, 0, heads))
        for _ in range(MAX_DEPTH.bit_length()):
            if above.max(initial=-1) >= 0:
                above = follow(above, above)

        def reason(row: int) -> str:
            if strays[row]:
                return f"the head must be a number from 0 to {sizes[row]}, not {self.cell(words[row], _HEAD)[:20]!r}"
            return f"this word's heads run in a circle, or more than {MAX_DEPTH:,} deep; they must lead to 0"

        sound = self._sound(words, strays | (above >= 0), reason)
        return words[sound], heads[sound]

    def _sound(self, lines: Ints, faulty: Mask, reason: Callable[[int], str]) -> Mask:
        """Note the first fault of each sentence, and tell which lines belong to the others."""
        rows = faulty.nonzero()[0]
        sentences, firsts = np.unique(self._sentence[lines[rows]], return_index=True)
        self.faults += [TreeFault(int(lines[row]) + 1, reason(row)) for row in rows[firsts].tolist()]
        return ~np.isin(self._sentence[lines], sentences)

    def _starts(self, lines: Ints) -> Ints:
        return np.flatnonzero(np.diff(self._sentence[lines], prepend=-1, append=-2))

    def _numbers(self, lines: Ints, position: int) -> Ints:
        column = self.column(lines, position)
        numbers: Ints = np.fromiter(map(_number, column.vocabulary.values), np.intp)
        return numbers[column.ids]


def _number(cell: str) -> int:
    if not (found := _NUMBERING.fullmatch(cell)):
        return _ABSENT if cell == "_" else _NO_NUMBER
    return _RANGE if found[2] else _EMPTY_NODE if found[3] else int(cell)


def _parents(starts: Ints, heads: Ints) -> Ints:
    return np.where(heads > 0, heads - 1 + starts[owners(starts)], -1)


def _note(misc: str, *keys: str) -> str | None:
    notes = (note.partition("=") for note in misc.strip().split("|"))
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
    def __init__(self, table: _Table, words: Ints, tokens: Ints, starts: Ints, heads: Ints) -> None:
        self._table, self._words, self._tokens, self._heads = table, words, tokens, heads
        super().__init__(starts, has_phrases=not len(words), has_deps=not len(words) or bool(heads.max() >= 0))
        self.deps = Graph(starts, _parents(starts, heads))

    @cached_property
    def _misc(self) -> Column:
        return self._table.column(self._words, _MISC)

    def _column(self, field: Field) -> Column:
        if field in _POSITIONS:
            return self._table.column(self._words, _POSITIONS[field], absent="_" if field == "text" else "")
        return self._misc.map(_entity) if field == "ent" else self._spacing()

    def _spacing(self) -> Column:
        """Nothing parts the words of a multiword token, and what follows the token follows the last of them."""
        own = self._misc.map(_after)
        numbers = own.vocabulary.numbers
        for line, first in zip(self._tokens.tolist(), self._words.searchsorted(self._tokens).tolist(), strict=True):
            low, high = map(int, self._table.cell(line, _ID).split("-"))
            last = first + high - low
            if first <= last < len(self._words) and self.deps.tree[first] == self.deps.tree[last]:
                own.ids[first:last] = numbers.setdefault("", len(numbers))
                if (after := _after(self._table.cell(line, _MISC))) != " ":
                    own.ids[last] = numbers.setdefault(after, len(numbers))
        return Column(own.ids, Vocabulary(list(numbers)))

    def _tree(self, number: int) -> Tree:
        start, end = self.word_starts[number : number + 2].tolist()
        fields: tuple[Field, ...] = ("text", "lemma", "tag", "pos", "morph", "ent", "dep", "after")
        texts, *known, deps, afters = (self.column(field).strings(start, end) for field in fields)
        heads = np.maximum(self._heads[start:end] - 1, -1).tolist()
        words = list(map(Word, texts, repeat(0), repeat(0), *known, heads, deps))
        before = _unescape_spaces(_note(self._table.cell(self._words[start], _MISC), "SpacesBefore") or "")
        scheme: Scheme = "ud" if _SPACY_ONLY.isdisjoint(deps) else "spacy"
        return Tree.from_words(words, scheme=scheme if self._heads[start] >= 0 else None, gaps=[before, *afters[:-1]])
