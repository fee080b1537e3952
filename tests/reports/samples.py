"""Small rules and sentences, so that no test here depends on the shipped trims."""

BRIDGE = "The old bridge carries six lanes."
FERRY = "The new ferry passed the old lighthouse."
BOTH = "Police arrested the driver and seized the car."
PLAIN = "The river rose."
SENTENCES = [BRIDGE, FERRY, BOTH, PLAIN]

AGE = """
words age = old new

trim age
  "How old a thing is seldom matters."
  deps   {} >amod {lemma:%age}=adjective
  delete adjective
"""
OLD = """
trim old
  deps   {lemma:old}=adjective
  delete adjective
"""
UNICORN = """
trim unicorn
  deps   {lemma:unicorn}=beast
  delete beast
"""
EITHER = """
mcr either
  match  @VP=all < (CC < and) < @VP=one
  option keep one in all
"""
LANDMARK = """
guard landmark
  deps    {lemma:lighthouse}=noun >amod {}=adjective
  protect adjective with noun
"""
PHRASE = """
trim phrase
  match  @PP=phrase $-- __ > @VP|NP
  order  deepest rightmost phrase
  delete phrase
"""
PLURAL = """
repair plural
  deps {lemma:lighthouse}=noun !>amod {}
  set  noun Number=Plur
"""
RELABEL = """
rewrite adjectives
  match   JJ=tag
  relabel tag ADJ
"""
