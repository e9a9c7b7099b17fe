"""The Django project and app."""

VERSION = "0.1.0"
