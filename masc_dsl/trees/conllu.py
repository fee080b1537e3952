"""Reads CoNLL-U and CoNLL-U Plus straight into columns.

A forest holds the words and their basic dependencies; `enhanced` makes one of the empty nodes and DEPS too. Every line
stays in the sentence's `ConlluBlock`, from which `conllu_writing` writes it again.
"""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import repeat
from typing import NamedTuple

import numpy as np

from masc_dsl.trees.cells import Cells
from masc_dsl.trees.columns import Column, ColumnVocabulary, Ints, Mask, follow, offsets, owners, value_in
from masc_dsl.trees.forest import Field, Forest, TreeFault
from masc_dsl.trees.graphs import Graph
from masc_dsl.trees.tree import MAX_DEPTH, ConlluBlock, Scheme, Tree, Word

STANDARD_COLUMNS = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
COLUMN_OF: dict[Field, str] = {
    "text": "FORM",
    "lemma": "LEMMA",
    "pos": "UPOS",
    "tag": "XPOS",
    "morph": "FEATS",
    "dep": "DEPREL",
}
ENTITY_KEYS = ("NER", "ner", "NE")
DECLARATION = re.compile(r"^#[ \t]*global\.columns[ \t]*=(.*)", re.MULTILINE)

_ABSENT, _RANGE, _EMPTY_NODE, _NO_NUMBER = -1, -2, -3, -4  # what a cell holds in place of a number
_NUMBERING = re.compile(r"([0-9]{1,9})(?:(-)[0-9]{1,9}|(\.)[0-9]+)?")
_OPENING = re.compile(r"(?:\s|#.*\n)*+1(?:-\d+)?(?:\t[^\t\n]*){9}|\s*#\s*global\.columns\s*=")
_LAST_SENTENCE_END = re.compile(r"(?s:.*)^[^#\s].*\n[ \t]*(?=\n)", re.MULTILINE)

_SPACY_ONLY = ("ROOT", "prep", "pobj", "pcomp", "poss", "attr", "acomp", "relcl", "npadvmod", "dative", "agent")
_UD_ONLY = ("obj", "obl", "flat", "fixed", "mwe", "nmod:poss", "nmod:tmod", "acl:relcl", "nsubj:pass", "aux:pass")
_SPACY_AND_UD_1 = ("dobj", "nsubjpass", "auxpass")

_SPACE_ESCAPES = {" ": "\\s", "\t": "\\t", "\n": "\\n", "\r": "\\r", "|": "\\p", "\\": "\\\\"}
_SPACE_MEANINGS = {escape: space for space, escape in _SPACE_ESCAPES.items()}


class ConlluReader:
    """A file's columns and its label scheme carry over from one batch to the next."""

    suffixes: tuple[str, ...] = (".conllu", ".conllup", ".conll")
    stored_fields: tuple[Field, ...] = tuple(COLUMN_OF)

    def __init__(self, columns: Sequence[str] = STANDARD_COLUMNS, scheme: Scheme | None = None) -> None:
        self._columns, self._scheme = tuple(columns), scheme

    @staticmethod
    def recognises(opening: str) -> bool:
        return bool(_OPENING.match(opening))

    @staticmethod
    def end_of_whole_trees(text: str) -> int:
        found = _LAST_SENTENCE_END.match(text)
        return found.end() if found else 0

    def read(self, text: str) -> tuple["ConlluForest", list[TreeFault]]:
        self._table = _ConlluTable(text.encode(errors="replace"), self._columns)
        self._forest = ConlluForest(self._table, self._scheme)
        return self._forest, sorted(self._table.faults)

    def learnt(self) -> tuple[tuple[str, ...], Scheme | None]:
        forest = self._forest
        return self._table.layouts[-1], forest.scheme if forest.has_deps and len(forest) else self._scheme

    def extents(self) -> list[int]:
        has_one_layout = len(self._table.layouts) == 1
        return self._table.extents(self._forest.first_lines).ravel().tolist() if has_one_layout else []


def read_conllu(text: str) -> tuple["ConlluForest", list[TreeFault]]:
    """The sound sentences of a text, and what is wrong with the others."""
    return ConlluReader().read(text)


def label_scheme(labels: Column) -> Scheme:
    """The scheme that more of the labels belong to."""
    spacy, ud = int(labels.is_in(_SPACY_ONLY).sum()), int(labels.is_in(_UD_ONLY).sum())
    if spacy != ud:
        return "spacy" if spacy > ud else "ud"
    # spaCy has `case` only beside `poss`, so here it is the label that UD gives to a preposition.
    return "spacy" if labels.is_in(_SPACY_AND_UD_1).any() and not labels.is_in(["case"]).any() else "ud"


class _ConlluTable:
    """The lines of a text, numbered from 0. Each check leaves out the sentences that fail it."""

    def __init__(self, data: bytes, columns: tuple[str, ...]) -> None:
        self._cells, self.faults = Cells(data), list[TreeFault]()
        self._bytes = raw = np.frombuffer(self._cells.data, np.uint8, len(data) + 1)
        self._edges = np.append(-1, ((raw == ord("\t")) | (raw == ord("\n"))).nonzero()[0])  # the byte before each cell
        self._first_cell = np.append(0, (raw[self._edges[1:]] == ord("\n")).nonzero()[0] + 1)
        self._line_starts = starts = self._edges[self._first_cell] + 1
        opening = raw[starts[:-1]]
        self._blank = blank = opening == ord("\n")
        for line in ((opening == ord(" ")) | (opening == ord("\t"))).nonzero()[0].tolist():
            blank[line] = data[starts[line] : starts[line + 1]].isspace()
        self._sentence = blank.cumsum()
        self._rows = (~blank & (opening != ord("#"))).nonzero()[0]
        self.layouts = [columns]  # and then those that the text declares
        self._declarations = self._declare_layouts((opening == ord("#")).nonzero()[0])

    def _declare_layouts(self, comments: Ints) -> Ints:
        """Note the columns that each `# global.columns` names, and return those lines."""
        lines = []
        second, third = (self._bytes.take(self._line_starts[comments] + at, mode="clip") for at in (1, 2))
        for line in comments[(second == ord("g")) | (third == ord("g")) | (third == ord(" "))].tolist():
            if found := DECLARATION.match(self._text(line, line)):
                self.layouts.append(tuple(found[1].split()))
                lines.append(line)
        return np.array(lines, np.intp)

    def _by_layout(self, lines: Ints, values: list[int]) -> Ints:
        """For each line, the value that stands for its layout."""
        layout = self._declarations.searchsorted(lines) if len(self._declarations) else [0]
        return np.array(values, np.intp)[layout]

    def _text(self, first_line: int, last_line: int) -> str:
        return self._cells.data[self._line_starts[first_line] : self._line_starts[last_line + 1] - 1].decode()

    def _bounds(self, lines: Ints, name: str) -> tuple[Ints, Ints]:
        """Where a column's cells start and end. They are empty where the file lacks that column."""
        positions = self._by_layout(lines, [each.index(name) if name in each else -1 for each in self.layouts])
        cells = self._first_cell.take(lines) + np.maximum(positions, 0)
        starts, ends = self._edges.take(cells) + 1, self._edges[1:].take(cells)
        return starts, np.where(positions < 0, starts, ends) if (positions < 0).any() else ends

    def column(self, lines: Ints, name: str) -> Column:
        """`_` is the empty string, except as a word."""
        return self._cells.column(*self._bounds(lines, name), blank=b"" if name == "FORM" else b"_")

    def cell(self, line: int, name: str) -> str:
        columns = self._layout_at(line)
        return self._text(line, line).split("\t")[columns.index(name)] if name in columns else "_"

    def _layout_at(self, line: int) -> tuple[str, ...]:
        return self.layouts[self._declarations.searchsorted(line)]

    def block(self, line: int) -> ConlluBlock:
        """The sentence that a line belongs to, with any comments that stand apart above it."""
        number = self._all_sentences.searchsorted(self._sentence[line])
        first, last = self._block_bounds[0][number], self._block_bounds[1][number]
        return ConlluBlock(self._text(first, last), self._layout_at(last))

    def extents(self, lines: Ints) -> Ints:
        """For each line, where its block starts and ends among the bytes."""
        numbers, (firsts, lasts) = self.sentence_numbers(lines), self._block_bounds
        return np.column_stack((self._line_starts[firsts[numbers]], self._line_starts[lasts[numbers] + 1] - 1))

    @cached_property
    def _block_bounds(self) -> tuple[Ints, Ints]:
        filled = (~self._blank).nonzero()[0]
        ends = self._sentence[filled].searchsorted(self._all_sentences, "right")
        return filled[np.append(0, ends)[:-1]], filled[ends - 1]

    @cached_property
    def _all_sentences(self) -> Ints:
        sentences: Ints = self._sentence[self._rows[self.starts(self._rows)[:-1]]]
        return sentences

    def sentence_numbers(self, lines: Ints) -> Ints:
        """From 0, with the faulty sentences counted."""
        numbers: Ints = self._all_sentences.searchsorted(self._sentence[lines])
        return numbers

    def starts(self, lines: Ints) -> Ints:
        """Where among the lines each sentence starts, and last where they end."""
        return np.flatnonzero(np.diff(self._sentence[lines], prepend=-1, append=-2))

    def sound_lines(self) -> tuple[Ints, Ints, Ints]:
        """The lines of words, the number in the HEAD of each, and the lines of multiword tokens."""
        words, tokens = self._numbered(self._filled(self._rows))
        words, heads = self._attached(words)
        return words, heads, tokens[np.isin(self._sentence[tokens], self._sentence[words])]

    def node_lines(self, words: Ints) -> Ints:
        """The lines of these words, and of the empty nodes among them."""
        rows = self._rows[np.isin(self._sentence[self._rows], self._sentence[words])]
        lines: Ints = rows[self._numbers(rows, "ID") != _RANGE]
        return lines

    def _filled(self, rows: Ints) -> Ints:
        """The lines of the sentences that have all their cells."""
        usable = [int({"ID", "FORM"} <= set(each) and len(set(each)) == len(each)) for each in self.layouts]
        if not all(usable):
            reason = "`# global.columns` must name ID and FORM, and no column twice"
            rows = rows[self._sound(rows, self._by_layout(rows, usable) == 0, lambda _: reason)]
        widths = np.diff(self._first_cell)[rows]

        def wrong_width(row: int) -> str:
            layout = self._layout_at(rows[row])
            owner = "CoNLL-U" if layout == STANDARD_COLUMNS else "this file"
            return f"{owner} has {len(layout)} columns with tabs between them, but this line has {widths[row]}"

        lines = rows[self._sound(rows, widths != self._by_layout(rows, list(map(len, self.layouts))), wrong_width)]

        def no_form(row: int) -> str:
            column = "second" if self._layout_at(lines[row]).index("FORM") == 1 else "FORM"
            return f"the {column} column is empty; put the word there, or _"

        return lines[self._sound(lines, np.equal(*self._bounds(lines, "FORM")), no_form)]

    def _numbered(self, lines: Ints) -> tuple[Ints, Ints]:
        """The lines of words, and those of multiword tokens, in the sentences that are numbered in order."""
        numbers, starts = self._numbers(lines, "ID"), self.starts(lines)
        is_word = (numbers != _RANGE) & (numbers != _EMPTY_NODE)
        before, sentence = offsets(is_word), owners(starts)
        due = before[1:] - before[starts][sentence]
        is_wordless = (np.diff(before[starts]) == 0)[sentence]

        def reason(row: int) -> str:
            if is_wordless[row]:
                return "this sentence has no words"
            remedy = "put a blank line between sentences" if numbers[row] == 1 else "number the words in order"
            return f"word {due[row]} should come here, not {self.cell(lines[row], 'ID')[:20]!r}; {remedy}"

        sound = self._sound(lines, is_wordless | (is_word & (numbers != due)), reason)
        return lines[sound & is_word], lines[sound & (numbers == _RANGE)]

    def _attached(self, words: Ints) -> tuple[Ints, Ints]:
        """The words of the sentences that are trees, or have no heads at all, and the number in each HEAD."""
        heads, starts = self._numbers(words, "HEAD"), self.starts(words)
        sentence = owners(starts)
        sizes, is_parsed = np.diff(starts)[sentence], (np.diff(offsets(heads != _ABSENT)[starts]) > 0)[sentence]
        strays = is_parsed & ((heads < 0) | (heads > sizes))
        above = _parents(starts, np.where(strays, 0, heads))
        for _ in range(MAX_DEPTH.bit_length()):
            if above.max(initial=-1) >= 0:
                above = follow(above, above)

        def reason(row: int) -> str:
            if strays[row]:
                return f"the head must be a number from 0 to {sizes[row]}, not {self.cell(words[row], 'HEAD')[:20]!r}"
            return f"this word's heads run in a circle, or more than {MAX_DEPTH:,} deep; they must lead to 0"

        sound = self._sound(words, strays | (above >= 0), reason)
        return words[sound], heads[sound]

    def _sound(self, lines: Ints, faulty: Mask, reason: Callable[[int], str]) -> Mask:
        """Note the first fault of each sentence, and tell which lines belong to the others."""
        rows = faulty.nonzero()[0]
        if not len(rows):
            return ~faulty
        sentences, firsts = np.unique(self._sentence[lines[rows]], return_index=True)
        self.faults += [TreeFault(int(lines[row]) + 1, reason(row)) for row in rows[firsts].tolist()]
        return ~np.isin(self._sentence[lines], sentences)

    def _numbers(self, lines: Ints, name: str) -> Ints:
        column = self._cells.column(*self._bounds(lines, name))
        numbers: Ints = np.fromiter(map(_number, column.vocabulary.values), np.intp)
        return numbers[column.ids]


def _number(cell: str) -> int:
    if not (found := _NUMBERING.fullmatch(cell)):
        return _ABSENT if cell in ("_", "") else _NO_NUMBER
    return _RANGE if found[2] else _EMPTY_NODE if found[3] else int(cell)


def is_word_id(cell: str) -> bool:
    return _number(cell) > 0


def _parents(starts: Ints, heads: Ints) -> Ints:
    return np.where(heads > 0, heads - 1 + starts[owners(starts)], -1)


class _MultiwordToken(NamedTuple):
    """Such as "del", for the words "de" and "el"."""

    last_word: int
    form: str
    after: str


class ConlluForest(Forest):
    def __init__(self, table: _ConlluTable, earlier: Scheme | None) -> None:
        """`earlier` is the scheme of the first batch of the same file that has heads."""
        self._table, self._earlier = table, earlier
        self._words, self._heads, self._token_lines = table.sound_lines()
        starts, is_empty = table.starts(self._words), not len(self._words)
        has_heads = bool(self._heads.max(initial=-1) >= 0)
        super().__init__(starts, has_phrases=is_empty, has_deps=is_empty or has_heads or bool(earlier))
        self.deps = Graph(starts, _parents(starts, self._heads))
        if table.faults:
            self.numbers = table.sentence_numbers(self._words[starts[:-1]])

    @cached_property
    def scheme(self) -> Scheme:
        """One for the whole file."""
        return self._earlier or label_scheme(self.column("dep"))

    def cells(self, name: str) -> Column:
        """Any column of the file, such as DEPS or MISC, for each word."""
        return self.remember(("cells", name), lambda: self.cells_at(self._words, name))

    def cells_at(self, lines: Ints, name: str) -> Column:
        return self._table.column(lines, name)

    def node_lines(self) -> tuple[Ints, Mask, Ints]:
        """The lines of the words and the empty nodes, which of them are words, and where each sentence starts."""
        lines = self._table.node_lines(self._words)
        return lines, np.isin(lines, self._words), self._table.starts(lines)

    @property
    def first_lines(self) -> Ints:
        """The line of each sentence's first word."""
        return self._words[self.word_starts[:-1]]

    @cached_property
    def ids(self) -> list[str]:
        return [self._table.block(line).sent_id for line in self.first_lines.tolist()]

    @staticmethod
    def field_from(cells: Callable[[str], Column], field: Field) -> Column:
        if field in COLUMN_OF:
            return cells(COLUMN_OF[field])
        return cells("MISC").map(entity_in) if field == "ent" else cells("MISC")

    def _column(self, field: Field) -> Column:
        return self._spacing() if field == "after" else self.field_from(self.cells, field)

    @cached_property
    def _tokens(self) -> dict[int, _MultiwordToken]:
        """By their first words. A range that leaves its sentence or overlaps another is no token."""
        tokens, covered, lines = {}, 0, self._token_lines
        cells = [self._table.column(lines, name).strings(0, len(lines)) for name in ("ID", "FORM", "MISC")]
        for first, ids, form, misc in zip(self._words.searchsorted(lines).tolist(), *cells, strict=True):
            low, high = map(int, ids.split("-"))
            last = first + high - low
            if covered <= first < last < len(self._words) and self.deps.tree[first] == self.deps.tree[last]:
                tokens[first], covered = _MultiwordToken(last, form, _space_after(misc)), last + 1
        return tokens

    def _spacing(self) -> Column:
        """The words of a multiword token have no space between them, and the last takes the token's."""
        own = self.cells("MISC").map(_space_after)
        numbers = own.vocabulary.numbers
        for first, token in self._tokens.items():
            own.ids[first : token.last_word] = numbers.setdefault("", len(numbers))
            if token.after != " ":
                own.ids[token.last_word] = numbers.setdefault(token.after, len(numbers))
        return Column(own.ids, ColumnVocabulary(list(numbers)))

    def _tree(self, number: int) -> Tree:
        start, end = self.word_starts[number : number + 2].tolist()
        fields: tuple[Field, ...] = ("text", "lemma", "tag", "pos", "morph", "ent", "dep", "after")
        forms, *known, deps, afters = (self.column(field).strings(start, end) for field in fields)
        heads = np.maximum(self._heads[start:end] - 1, -1).tolist()
        text, starts, ends = self._laid_out(start, forms, afters)
        words = tuple(map(Word, forms, starts, ends, *known, heads, deps))
        scheme = self.scheme if self._heads[start] >= 0 else None
        return Tree(text, words, scheme=scheme, block=self._table.block(self._words[start]))

    def _laid_out(self, first_word: int, forms: list[str], afters: list[str]) -> tuple[str, list[int], list[int]]:
        """A sentence's text, and where each word starts and ends. "de" and "el" both stand where "del" does."""
        text = _unescape_spaces(value_in(self.cells("MISC").at(first_word), "SpacesBefore") or "")
        starts: list[int] = []
        ends: list[int] = []
        while (index := len(starts)) < len(forms):
            form, size = forms[index], 1
            if token := self._tokens.get(first_word + index):
                parts = forms[index : token.last_word - first_word + 1]
                if token.form not in ("_", "".join(parts)):
                    form, size = token.form, len(parts)
            starts += repeat(len(text), size)
            ends += repeat(len(text) + len(form), size)
            text += form + afters[index + size - 1]
        return text[: ends[-1]], starts, ends


def entity_in(misc: str) -> str:
    """PERSON for NER=B-PERSON."""
    return re.sub(r"^(?:[BIESLU]-|O$)", "", value_in(misc, *ENTITY_KEYS) or "")


def _space_after(misc: str) -> str:
    spaces = value_in(misc, "SpacesAfter")
    return _unescape_spaces(spaces) if spaces else "" if value_in(misc, "SpaceAfter") == "No" else " "


def escape_spaces(spaces: str) -> str:
    return re.sub(r"[\s|\\]", lambda found: _SPACE_ESCAPES.get(found[0]) or f"\\u{ord(found[0]):04X}", spaces)


def _unescape_spaces(spaces: str) -> str:
    def meaning(escape: re.Match[str]) -> str:
        return chr(int(escape["code"], 16)) if escape["code"] else _SPACE_MEANINGS.get(escape[0], escape[0])

    return re.sub(r"\\(?:u(?![dD][89a-fA-F])(?P<code>[0-9a-fA-F]{4})|.)", meaning, spaces)
