from rules.errors import Refusal
from rules.text import _


def in_file(file: object, refusal: Refusal) -> str:
    if refusal.move:
        return str(_("%(file)s, move %(n)s: %(why)s", file=file, n=refusal.move, why=refusal))
    return f"{file}: {refusal}"
