"""A plain file host, which serves the site under a sub-path and notes every request."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer


class FileHost:
    """While `refused` names a file, the connection breaks when that is asked for.

    With `sends_404`, it sends the site's 404.html for what it lacks, as GitHub Pages does.
    """

    def __init__(self, root):
        self.folder, self.requests, self.refused = root / "dice", [], None
        self.sends_404 = False
        host = self

        class Handler(SimpleHTTPRequestHandler):
            def log_request(self, *arguments):
                host.requests.append((self.command, self.path, dict(self.headers)))

            def log_message(self, *arguments):
                pass

            def send_head(self):
                if self.path.rpartition("/")[2] == host.refused:
                    return None
                del self.headers["If-Modified-Since"]  # it goes by whole seconds; tests are quicker
                return super().send_head()

            def send_error(self, code, *arguments):
                if not host.sends_404:
                    return super().send_error(code, *arguments)
                self.send_response(code)
                self.send_header("Content-Type", "text/html")
                self.end_headers()
                return self.wfile.write((host.folder / "404.html").read_bytes())

        class Server(ThreadingHTTPServer):
            request_queue_size = 64

            def handle_error(self, *arguments):
                pass  # a browser that closes drops its connections

        self.server = Server(("127.0.0.1", 0), partial(Handler, directory=root))
        self.url = f"http://127.0.0.1:{self.server.server_port}/dice/"

    def __enter__(self):
        threading.Thread(target=self.server.serve_forever, daemon=True).start()
        return self

    def stop(self):
        self.server.shutdown()
        self.server.server_close()

    def __exit__(self, *exception):
        self.stop()
