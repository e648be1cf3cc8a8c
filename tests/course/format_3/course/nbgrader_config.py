c = get_config()  # noqa
c.CourseDirectory.course_id = "lstm"

try:
    from lstm_book.course.formgrader import configure
except ImportError:
    pass
else:
    configure(c, __file__)
