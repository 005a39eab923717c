"""Line mode: for screen readers, pipes and scripts. Lines are only ever added, and none has an escape code."""

from numerica_client.plain.loop import run_lines

__all__ = ["run_lines"]
