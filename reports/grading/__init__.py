"""The results of grading a class: marks, a page for each student, and one for the teacher."""
