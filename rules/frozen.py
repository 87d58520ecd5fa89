"""Released import path."""

from dataclasses import replace

__all__ = ["replace"]
