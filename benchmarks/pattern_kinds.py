"""Patterns of many kinds, each timed: `python benchmarks/pattern_kinds.py [tuned|aside] [--tgrep] [--slowest]`.

Each template is filled three times with labels drawn by a fixed seed. Every third template is set aside: the matcher
was never profiled on those. Needs MASC_DATA. Between two versions, equal digests mean equal matches.
"""

import hashlib
import os
import random
import re
import sys
import time
from pathlib import Path

import masc_dsl

RUNS = 5
FILLINGS = {
    "P": ("NP", "VP", "S", "PP", "/^NP/", "/^S/", "/^(VP|S)$/", "NP|PP"),
    "R": ("SBAR", "ADVP", "ADJP", "WHNP", "QP", "PRN", "/^SQ/", "/^WH/", "FRAG|UCP"),
    "T": ("NN", "DT", "IN", "JJ", "NNS", "/^VB/", "/^NN/", "RB", "VBD|VBZ", "/^[.,:]$/"),
    "U": ("CC", "MD", "TO", "VBG", "CD", "POS", "/^JJ[RS]/", "/^PRP/", "WDT|WP"),
    "W": ("the", "of", "and", "that", "is|was", "/^(not|never)$/", "/ing$/", "/^[A-Z][a-z]+$/", "/^un/", "/[0-9]/"),
    "u": ("{cpos:NOUN}", "{cpos:VERB}", "{tag:/NN.*/}", "{cpos:ADJ}", "{tag:/VB[DZ]/}", "{cpos:PRON}"),
    "w": ("{lemma:be}", "{word:the}", "{lemma:/have|get/}", "{word:/.*ly/}", "{Number:Plur}", "{Tense:Past}"),
    "d": ("nsubj", "obj", "obl", "conj", "advmod", "/nmod.*/", "amod|det", "xcomp|ccomp"),
}
# nltk.tgrep reads these too.
COMMON = """
%P < %T ;; %P << %W ;; %T > %P ;; %T >> %R ;; %R <, %T ;; %P <- %R ;; %P <2 %T ;; %T >2 %P ;; %P <: %T ;; %T >: %P
%P <<, %T ;; %P <<- %T ;; %T >>, %P ;; %T >>- %R ;; %P <<: %W ;; %U $ %P ;; %T $. %T ;; %T $, %U ;; %P $.. %R
%P $,, %U ;; %T . %T ;; %U , %P ;; %U .. %R ;; %R ,, %U ;; %P !< %T ;; %P !<< %U ;; %T !> %P ;; %T !>> %R ;; %P !$ %P
%P < %T < %U ;; %P < (%P < (%P < %T)) ;; %P << (%R << %U) ;; %T < %W > (%P > %P) ;; __ < %W ;; __ < %U < %P
%R < __ ;; __ <: __ ;; __ < (__ < (__ < %W)) ;; __ $. %U ;; __ << %R ;; __ >> %R ;; %U . (__ . %T) ;; __ <, %T <- %T
%P [< %U | < %R] ;; %P < (%T $. (%T $. %T)) ;; %W . %W ;; %W .. %W ;; %W > (%T > (%P !< %U)) ;; %P < %P < %R !< %U
%P <-2 %T ;; %R > (__ > (__ > %P)) ;; %P !<< (%P << %R) ;; __ !< __ ;; %U $ (__ << %W) ;; %P <3 __ ;; %P <<, %W <<- %T
%T !. %T ;; %R , (%T , %T) ;; %P < (__ <: (__ < %W)) ;; %W >> (%R >> %R)
"""
TREGEX = """
%P <# %T ;; %P <<# %W ;; %T ># %P ;; %P <+(%P) %T ;; %T >+(%P) %P ;; %U .+(%T) %T ;; %P=a < ~a ;; __=a < ~a
__=a $ ~a ;; __=a << ~a ;; __=a <, (__ $++ ~a) ;; %P=a < (__ > =a) ;; __ <, __=a <- =a ;; __ < __=a < (__ $ =a)
%T < __=w .. (__ < ~w) ;; __=a . ~a ;; %P < __=a < (%T !== =a) ;; __=a !<< ~a > %P ;; %P=a >> (__ < (~a !== =a))
/^(.)/#1%x < /^(.)/#1%x ;; __#0%x $+ __#0%x ;; /-([0-9]+)$/#1%i .. /-([0-9]+)$/#1%i ;; @NP|VP < (@PP <<< %W)
%P <<<1 %W ;; %P <... { %T ; %T } ;; %P{length:>8} < %U ;; %P ?< %T=a ?< %U=b ;; %U : %R ;; %P=a << %T=b
%P{word:/.*s/} > %P ;; __=a < (__=b < %W) ;; %T=a .. %U=b ;; __=a < (%U $+ ~a) ;; __=a >> (%R < ~a) ;; %P <= %T
%R=a : (~a !== =a)
"""
SEMGREX = """
%u >%d {} ;; {} >%d %w ;; %w <%d %u ;; %u >> %w ;; %w << %u ;; {} >%d {} >%d {} ;; %u !>%d {} ;; %u . %u ;; %w .. %w
%u $++ %w ;; {}=a >%d ({} > ({} << {}=a)) ;; {} >%d {}=a > ({} !== {}=a) ;; {} >~r {}=a >~r ({} !== {}=a) ;; %u <> %w
{} 2,3>> %w ;; {$} >> ({} >%d %u) ;; %u >++ %u >-- %w ;; {}=a > ({} . {}=a) ;; {lemma:/(.*)/#1%l} .. {lemma:/(.*)/#1%l}
%u{length:>4} ;; {}=a >> {}=b ;; %u=a ?>%d {}=b ;; {} >%d ({} >%d ({} >%d {})) ;; %u [>%d {} | <%d {}]
"""
SETS = {"common": (COMMON, "tree"), "tregex": (TREGEX, "tree"), "semgrex": (SEMGREX, "deps")}
TREEBANKS = {
    "tuned": {"tree": "gum.ptb", "deps": "en_ewt-ud-dev.conllu"},
    "aside": {"tree": "anc.ptb", "deps": "en_ewt-ud-test.conllu"},
}


def patterns_of(templates, part):
    draw, found = random.Random(1), []
    for number, template in enumerate(re.split(r" ;; |\n", templates.strip())):
        filled = [re.sub(r"(?<![0-9])%(\w)", lambda slot: draw.choice(FILLINGS[slot[1]]), template) for _ in range(3)]
        if (number % 3 == 2) == (part == "aside"):
            found += dict.fromkeys(each.replace("}{", "; ") for each in filled)
    return found


def timed(path, patterns, on):
    """Each pattern's least time, over forests that are read anew and that all the patterns share; and the results."""
    best, digest, counts = [float("inf")] * len(patterns), hashlib.sha256(), []
    for _ in range(RUNS):
        forest, counts = masc_dsl.read_treebank(path), []
        for number, pattern in enumerate([masc_dsl.compile_pattern(each, on) for each in patterns]):
            started = time.process_time()
            counts.append(pattern.count(forest))
            best[number] = min(best[number], time.process_time() - started)
    some = forest[:150]
    for pattern in patterns:
        digest.update(repr(list(masc_dsl.compile_pattern(pattern, on).find(some))).encode())
    digest.update(repr(counts).encode())
    return best, digest.hexdigest()[:8]


def tgrep_seconds(path, patterns, one_in=40):
    """Estimated from every 40th tree."""
    from nltk import ParentedTree, tgrep

    trees = [ParentedTree.fromstring(line) for line in path.read_text("utf-8").splitlines()[::one_in]]
    compiled = [tgrep.tgrep_compile(re.sub(r"([<>])- ", r"\1' ", each)) for each in patterns]
    started = time.process_time()
    for pattern in compiled:
        list(tgrep.tgrep_positions(pattern, trees))
    return (time.process_time() - started) * one_in


def main():
    part = "aside" if "aside" in sys.argv else "tuned"
    for name, (templates, on) in SETS.items():
        path, patterns = Path(os.environ["MASC_DATA"], TREEBANKS[part][on]), patterns_of(templates, part)
        seconds, digest = timed(path, patterns, on)
        print(f"{len(patterns)} {name} patterns, {path.name}: {sum(seconds) * 1000:.1f} ms; digest {digest}")
        if "--tgrep" in sys.argv and name == "common":
            theirs = tgrep_seconds(path, patterns)
            print(f"  nltk.tgrep: {theirs:.0f} s; ours is {theirs / sum(seconds):,.0f} times as fast")
        for spent, pattern in sorted(zip(seconds, patterns, strict=True), reverse=True)[
            : 24 * ("--slowest" in sys.argv)
        ]:
            print(f"  {spent * 1000:7.2f} ms  {pattern}")


if __name__ == "__main__":
    main()
