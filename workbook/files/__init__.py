"""One reader for each format, and the RSF writer. A source is a path or an `Upload`."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
