"""Fitting the weights of the MASC selector to ROUGE-2, as in section 4 of the paper."""
