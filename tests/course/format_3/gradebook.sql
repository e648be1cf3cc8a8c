BEGIN TRANSACTION;
CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL);
INSERT INTO "alembic_version" VALUES('e43177bfe90b');
CREATE TABLE assignment (
	id VARCHAR(32) NOT NULL, 
	name VARCHAR(128) NOT NULL, 
	duedate DATETIME, 
	course_id VARCHAR(128) NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (name), 
	FOREIGN KEY(course_id) REFERENCES course (id)
);
INSERT INTO "assignment" VALUES('7264bce364e24a0eab0822ab4b69e863','hw',NULL,'lstm');
CREATE TABLE base_cell (
	id VARCHAR(32) NOT NULL, 
	name VARCHAR(128) NOT NULL, 
	notebook_id VARCHAR(32) NOT NULL, 
	type VARCHAR(50), 
	PRIMARY KEY (id), 
	UNIQUE (name, notebook_id, type), 
	FOREIGN KEY(notebook_id) REFERENCES notebook (id)
);
INSERT INTO "base_cell" VALUES('3e0fafd22df34c10af5d909a3b7c4710','exercise-4-2','72ffb8e53fa34e539976a1f4f88badd1','GradeCell');
INSERT INTO "base_cell" VALUES('b492e5c50f3b41bcb50b0bb7526f55ff','exercise-4-2-written','72ffb8e53fa34e539976a1f4f88badd1','GradeCell');
INSERT INTO "base_cell" VALUES('a3092c21192d4e509fe75e6bec8c5a37','exercise-4-2-answer','72ffb8e53fa34e539976a1f4f88badd1','SolutionCell');
INSERT INTO "base_cell" VALUES('05e5f8b43c12404b803ac53175e8c4c2','exercise-4-2-written','72ffb8e53fa34e539976a1f4f88badd1','SolutionCell');
CREATE TABLE comment (
	id VARCHAR(32) NOT NULL, 
	notebook_id VARCHAR(32), 
	cell_id VARCHAR(32), 
	auto_comment TEXT, 
	manual_comment TEXT, 
	PRIMARY KEY (id), 
	UNIQUE (cell_id, notebook_id), 
	FOREIGN KEY(notebook_id) REFERENCES submitted_notebook (id), 
	FOREIGN KEY(cell_id) REFERENCES base_cell (id)
);
INSERT INTO "comment" VALUES('894631b1680b43d2b645339bc0b9325e','82cbf5760f694743a6246ed64833105e','a3092c21192d4e509fe75e6bec8c5a37',NULL,NULL);
INSERT INTO "comment" VALUES('4f9ddb09b68e46c086763d605dc43428','82cbf5760f694743a6246ed64833105e','05e5f8b43c12404b803ac53175e8c4c2',NULL,NULL);
CREATE TABLE course (
	id VARCHAR(128) NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (id)
);
INSERT INTO "course" VALUES('lstm');
INSERT INTO "course" VALUES('default_course');
CREATE TABLE grade (
	id VARCHAR(32) NOT NULL, 
	notebook_id VARCHAR(32), 
	cell_id VARCHAR(32), 
	auto_score FLOAT, 
	manual_score FLOAT, 
	extra_credit FLOAT, 
	needs_manual_grade BOOLEAN NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (cell_id, notebook_id), 
	FOREIGN KEY(notebook_id) REFERENCES submitted_notebook (id), 
	FOREIGN KEY(cell_id) REFERENCES base_cell (id)
);
INSERT INTO "grade" VALUES('cb63e6f679bf410f9578da65092bfbb5','82cbf5760f694743a6246ed64833105e','3e0fafd22df34c10af5d909a3b7c4710',3.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('e3b5aa6b89974ef9aa3036b6dae4ac29','82cbf5760f694743a6246ed64833105e','b492e5c50f3b41bcb50b0bb7526f55ff',NULL,0.5,NULL,0);
CREATE TABLE grade_cells (
	id VARCHAR(32) NOT NULL, 
	max_score FLOAT NOT NULL, 
	cell_type VARCHAR(8) NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(id) REFERENCES base_cell (id)
);
INSERT INTO "grade_cells" VALUES('3e0fafd22df34c10af5d909a3b7c4710',3.0,'code');
INSERT INTO "grade_cells" VALUES('b492e5c50f3b41bcb50b0bb7526f55ff',1.0,'markdown');
CREATE TABLE notebook (
	id VARCHAR(32) NOT NULL, 
	name VARCHAR(128) NOT NULL, 
	assignment_id VARCHAR(32), 
	kernelspec VARCHAR(1024), 
	PRIMARY KEY (id), 
	UNIQUE (name, assignment_id), 
	FOREIGN KEY(assignment_id) REFERENCES assignment (id)
);
INSERT INTO "notebook" VALUES('72ffb8e53fa34e539976a1f4f88badd1','hw','7264bce364e24a0eab0822ab4b69e863','{"display_name": "Python 3", "language": "python", "name": "python3"}');
CREATE TABLE solution_cells (
	id VARCHAR(32) NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(id) REFERENCES base_cell (id)
);
INSERT INTO "solution_cells" VALUES('a3092c21192d4e509fe75e6bec8c5a37');
INSERT INTO "solution_cells" VALUES('05e5f8b43c12404b803ac53175e8c4c2');
CREATE TABLE source_cell (
	id VARCHAR(32) NOT NULL, 
	name VARCHAR(128) NOT NULL, 
	cell_type VARCHAR(8) NOT NULL, 
	locked BOOLEAN NOT NULL, 
	source TEXT, 
	checksum VARCHAR(128), 
	notebook_id VARCHAR(32), 
	PRIMARY KEY (id), 
	UNIQUE (name, notebook_id), 
	FOREIGN KEY(notebook_id) REFERENCES notebook (id)
);
INSERT INTO "source_cell" VALUES('396f24d7529b4667852a1ee5f26ec3c4','imports','code',1,'import numpy as np

from lstm_book import worked
from lstm_book.course.handout import check
from lstm_book.scratch import sigmoid','746a1d3a9cf3fc30c8e2ab14a7e1867c','72ffb8e53fa34e539976a1f4f88badd1');
INSERT INTO "source_cell" VALUES('a213dfcbd09f4a7fa4ad61d6d1205e3a','exercise-4-2-answer','code',0,'c = ...  # c₁
f = ...  # f
net_f = ...  # net_f

# YOUR CODE HERE
raise NotImplementedError()','8d2763850fd2d2d47b53ee57e07b48f1','72ffb8e53fa34e539976a1f4f88badd1');
INSERT INTO "source_cell" VALUES('2586c667f58944a4ad6cce8d1b275d10','exercise-4-2','code',1,'check("4.2", c=c, f=f, net_f=net_f, variant=VARIANT)','c4d6f8b03301588830b200463d4099c4','72ffb8e53fa34e539976a1f4f88badd1');
INSERT INTO "source_cell" VALUES('199eb6524e714f2eb57046eccbd79405','exercise-4-2-written','markdown',0,'YOUR ANSWER HERE','1eda9e6e6cb1a5c46aad18794b3d5780','72ffb8e53fa34e539976a1f4f88badd1');
CREATE TABLE student (
	id VARCHAR(128) NOT NULL, 
	first_name VARCHAR(128), 
	last_name VARCHAR(128), 
	email VARCHAR(128), 
	lms_user_id VARCHAR(128), 
	PRIMARY KEY (id)
);
INSERT INTO "student" VALUES('007','Zoë','Müller',NULL,NULL);
INSERT INTO "student" VALUES('008','','Li',NULL,NULL);
CREATE TABLE submitted_assignment (
	id VARCHAR(32) NOT NULL, 
	assignment_id VARCHAR(32), 
	student_id VARCHAR(128), 
	timestamp DATETIME, 
	extension DATETIME, 
	PRIMARY KEY (id), 
	UNIQUE (assignment_id, student_id), 
	FOREIGN KEY(assignment_id) REFERENCES assignment (id), 
	FOREIGN KEY(student_id) REFERENCES student (id)
);
INSERT INTO "submitted_assignment" VALUES('71233b67d67e42aaa21ea0fcabc7782b','7264bce364e24a0eab0822ab4b69e863','007',NULL,NULL);
CREATE TABLE submitted_notebook (
	id VARCHAR(32) NOT NULL, 
	assignment_id VARCHAR(32), 
	notebook_id VARCHAR(32), 
	flagged BOOLEAN, 
	late_submission_penalty FLOAT, 
	PRIMARY KEY (id), 
	UNIQUE (notebook_id, assignment_id), 
	FOREIGN KEY(assignment_id) REFERENCES submitted_assignment (id), 
	FOREIGN KEY(notebook_id) REFERENCES notebook (id)
);
INSERT INTO "submitted_notebook" VALUES('82cbf5760f694743a6246ed64833105e','71233b67d67e42aaa21ea0fcabc7782b','72ffb8e53fa34e539976a1f4f88badd1',0,NULL);
CREATE TABLE task_cells (
	id VARCHAR(32) NOT NULL, 
	max_score FLOAT NOT NULL, 
	cell_type VARCHAR(8) NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(id) REFERENCES base_cell (id)
);
COMMIT;
