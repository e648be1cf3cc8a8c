"""The work behind ``lstm-book assign``, ``grade`` and ``marks``. nbgrader runs and scores.

``folder`` has what is stored, and each command's flow over it is in the file of its name. The code
deals in keys: what a person reads is in ``wording/course.toml`` and ``templates/``.
"""

__all__: list[str] = []
