"""Running rules on parsed sentences: what trimming, anaphora and fusion all stand on."""
