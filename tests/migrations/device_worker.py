"""Stands in for the device's `worker.js`: opens a stored database, and answers a line with a line.

It runs the `scoresheet` that PYTHONPATH names, so the released one as well as today's.
"""

import json
import sys
from types import SimpleNamespace

from scoresheet.device import settings

settings.DATABASES["default"]["NAME"] = sys.argv[1]

from scoresheet.device import bridge  # noqa: E402

bridge.start()
bridge.migrate()
for line in sys.stdin:
    description, sent = json.loads(line)
    body = SimpleNamespace(to_bytes=bytes.fromhex(sent).__bytes__)
    head, content = bridge.respond(json.dumps(description), body)
    print(json.dumps([json.loads(head), content.hex()]), flush=True)
