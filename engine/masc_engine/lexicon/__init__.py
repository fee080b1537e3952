"""Small tables derived from WordNet and VerbNet, each read on first use."""
