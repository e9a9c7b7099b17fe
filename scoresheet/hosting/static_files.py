"""Static files, served by WhiteNoise straight from their folders, with no build step."""

from functools import lru_cache

from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers
from whitenoise.compress import Compressor
from whitenoise.middleware import WhiteNoiseMiddleware

from . import View

# The smaller first. Browsers ask for Brotli only over HTTPS, or on the machine itself.
_COMPRESSORS = {"br": Compressor.compress_brotli, "gzip": Compressor.compress_gzip}


class StaticFiles(WhiteNoiseMiddleware):  # type: ignore[misc]
    """WhiteNoise, compressing each file when it is first asked for."""

    get_response: View

    def __call__(self, request: HttpRequest) -> HttpResponse:
        address = request.path_info
        if address not in self.files:
            return self.get_response(request)
        # Never a range or a stream, which could not be compressed whole.
        found = self.files[address].get_response(request.method, request_headers={})
        response = HttpResponse(found.file or b"", status=found.status, headers=found.headers)
        # The fingerprint does their job, and they would add 2 kB to a first load.
        del response["ETag"]
        del response["Last-Modified"]
        # Styles and scripts are read in the page's own charset.
        response["Content-Type"] = response["Content-Type"].partition(";")[0]
        response["Cache-Control"] = "max-age=31536000, immutable"
        if response.content and Compressor().should_compress(address):
            _compress(response, request.headers.get("Accept-Encoding", ""))
        return response


def _compress(response: HttpResponse, accepted: str) -> None:
    """Not left to GZipMiddleware, which pads each reply to hide secrets that these do not have."""
    patch_vary_headers(response, ["Accept-Encoding"])
    offered = [name.strip() for name in accepted.split(",")]
    encoding = next((name for name in _COMPRESSORS if name in offered), None)
    if encoding:
        response.content = _compressed(response.content, encoding)
        response["Content-Encoding"] = encoding
        response["Content-Length"] = len(response.content)


@lru_cache(maxsize=256)
def _compressed(content: bytes, encoding: str) -> bytes:
    return bytes(_COMPRESSORS[encoding](content))
