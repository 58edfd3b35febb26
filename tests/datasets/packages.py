"""Small packages and wheels for tests to measure. Running any of their code fails."""

import hashlib
import zipfile

TRAP = "raise SystemExit('this package was run')\n"
SHOP = {
    "shop/__init__.py": TRAP + "__version__ = '1.0'\n",
    "shop/cart.py": "from shop.db import query\nimport shop.db.sql.text, os\ndef total(): return 1",
    "shop/db/__init__.py": "",
    "shop/db/query.py": "from .sql import text\nfrom . import query\nfrom shop import name\n",
    "shop/db/sql/__init__.py": '"""Only a docstring."""\n',
    "shop/db/sql/text.py": "QUOTE = 'x'\n",
    "shop/tests/__init__.py": "",
    "shop/tests/test_cart.py": "import shop.cart\n",
}


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())


def write_wheel(folder, name, version, files):
    """Make a wheel and return its SHA-256."""
    wheel = folder / f"{name}-{version}-py3-none-any.whl"
    info = f"{name}-{version}.dist-info"
    metadata = {
        f"{info}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n",
        f"{info}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        f"{info}/RECORD": "",
    }
    with zipfile.ZipFile(wheel, "w") as archive:
        for path, text in (files | metadata).items():
            archive.writestr(path, text)
    return hashlib.sha256(wheel.read_bytes()).hexdigest()
