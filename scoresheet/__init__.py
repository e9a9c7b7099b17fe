"""The Django project and app."""

VERSION = "0.2.0"
