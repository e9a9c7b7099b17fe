"""The app as a static site: the same Django project, run in the browser by Pyodide.

`site` and `runtime` write the site. `settings`, `bridge` and `scripts/` run on the device.
The server imports none of it.
"""
