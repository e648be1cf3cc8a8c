"""For instructors: the files that go between a learning platform and the three commands."""

from ..canvas import Drawing

STEPS = [
    ("assign", "class list", "one notebook", ""),
    ("grade", "submissions", "", "written answers\nto mark"),
    ("marks", "gradebook", "marks and feedback", ""),
]


def homework() -> Drawing:
    d = Drawing(290)
    platform = d.box(58, 145, "your\nlearning\nplatform", "h", w=100, h=270)
    for k, (name, given, returned, own) in enumerate(STEPS):
        y = 50 + 95 * k
        command = d.box(310, y, name, w=90, h=48)
        start, end, down = platform.right[0], command.left[0], 10 if returned else 0
        d.wire((start, y - down), (end, y - down))
        d.note((start + end) / 2, y - down - 13, given, "ink")
        if returned:
            d.wire((end, y + down), (start, y + down))
            d.note((start + end) / 2, y + down + 14, returned, "ink")
        if own:
            you = d.box(522, y, "you", "h", w=60, h=48)
            start, end = command.right[0], you.left[0]
            d.wire((start, y - 10), (end, y - 10))
            d.wire((end, y + 10), (start, y + 10))
            d.note((start + end) / 2, y - 32, own, "ink")
            d.note((start + end) / 2, y + 33, "marks and\ncomments", "ink")
    return d
