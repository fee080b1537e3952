"""How learned parts are stored, loaded and run. `masc_engine.training` fits them."""
