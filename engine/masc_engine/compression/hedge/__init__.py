"""HMM Hedge: compression as the decoding of a noisy channel (Zajic, Dorr and Schwartz 2002)."""
