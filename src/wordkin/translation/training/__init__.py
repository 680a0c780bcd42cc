"""Training a translator. `job` is the way in; only this package loads PyTorch."""
